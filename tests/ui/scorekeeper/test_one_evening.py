"""Real cards in an evening that began on phones, and the winner's screen that ends it."""

from decimal import Decimal

import pytest

from tests.evenings import AMY, BO, CY, GUEST_KAI, GUEST_MEI, add_family, hosted_match, score
from tests.matches import evening
from tests.ui.scorekeeper.test_evening import by_points, scores
from thirteen_qt.store.evenings import going_evening, load_evening
from thirteen_qt.text.names import plain_name


@pytest.fixture
def phones(table):
    """Kai wins on a phone, and goes home."""
    store = table.game.saving.store
    add_family(store)
    table.game.saving.roster.players |= store.players()
    return hosted_match(store, (AMY, BO, GUEST_MEI, GUEST_KAI), (-3, -8, 2, 9))


def totals(table):
    return sorted((plain_name(line.player), line.score) for line in table.stage.lines)


@pytest.mark.parametrize(("answer", "meis"), [("answer:0", [("Mei", 6)]), ("answer:1", [("Mei", 2), ("Mei", 4)])])
def test_a_guest_who_sits_down_to_real_cards_has_one_total_if_the_host_says_so(table, phones, answer, meis):
    table.keys("Ctrl+K")
    table.press(f"guest:{GUEST_MEI}")
    table.press("primary")
    table.press(answer)
    by_points(table, 1, -5)
    assert totals(table) == [("Amy", -2), ("Bo", -13), ("Kai", 9), *meis]


def test_a_new_evening_starts_from_zero_after_a_question(table, phones):
    table.keys("Ctrl+K")
    table.choose("evening", "A new evening, from zero")
    table.press("primary")
    table.press("answer:0")
    assert set(scores(table).values()) == {0}
    assert load_evening(table.game.saving.store, phones).ended


def test_somebody_who_left_early_shares_the_win_and_an_unclear_stake_is_asked_about(table, phones):
    store = table.game.saving.store
    score(table.game.matches.start(evening(people=(AMY, CY))), (-9, 9))
    table.keys("Y")
    table.type("stake", "10.000")
    assert table.panel.named("copy_text") is None
    table.press("large")
    table.press("end")
    assert "Kai & Cy share the win!" in table.panel.poster.text
    paid = {"Amy → Kai: 90,000", "Amy → Mei: 20,000", "Amy → Cy: 10,000", "Bo → Cy: 80,000"}
    assert set(table.panel.payments.text.splitlines()[1:]) == paid
    assert (going_evening(store), load_evening(store, phones).stake) == (None, Decimal(10000))
    table.keys("Esc", "Ctrl+Z")
    assert going_evening(store).id == phones
