from dataclasses import replace

from tests.matches import plan
from tests.ui.test_access import spoken
from tests.ui.test_fit import check_table
from thirteen_qt.core.cards import Card
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.arranging import ArrangingStage


def test_a_foul_that_has_a_price_is_confirmed_only_after_a_warning(table):
    table.game.matches.start(plan("mau-binh"), 7)
    table.keys("A", "W", "Return")
    assert table.panel.text.endswith("It pays 6 to every player who sets legally.")
    table.keys("Return")
    assert (type(table.stage), table.match.record.played) == (ArrangingStage, 0)
    table.keys("Return")
    table.press("answer:0")
    assert (table.stage.result.has_fouled(0), table.match.record.totals[0]) == (True, -18)


def test_the_table_shows_who_holds_the_bank_and_it_passes_on(table):
    table.game.matches.start(plan("pusoy"))
    bankers = []
    for _ in range(3):
        (banker,) = (seat for seat, item in enumerate(table.table.seats) if item.is_banker)
        assert "Holds the bank." in table.table.seats[banker].spoken
        table.keys("A", "Return", "Return")
        assert table.stage.result.banker == banker
        bankers.append(banker)
        table.keys("Return")
    assert bankers == [(bankers[0] + later) % 4 for later in range(3)]


def test_the_table_names_the_horse_and_marks_it_in_the_hand(table):
    table.game.matches.start(plan(replace(preset("classic"), horse=Card.parse("Ks"))), 7)
    check_table(table)
    assert "You hold the horse, the K of spades. You win and lose double this round." in spoken(table)[0]
    assert [str(item.card) for item in table.table.cards[0] if look.HORSE in item.rings] == ["Ks"]
