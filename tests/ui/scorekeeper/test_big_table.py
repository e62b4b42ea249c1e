from collections import Counter
from dataclasses import replace

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel

from tests.big_rounds import OURS, round_with
from tests.core.test_order_entry import as_an_order
from tests.ui.pairs import with_each_language
from tests.ui.scorekeeper.test_evening import at_the_table, by_points, check_each_page, name_hand, scores
from tests.ui.test_fit import check_panel, squeezed
from thirteen_qt.core.cards import JOKER, Card, faces
from thirteen_qt.core.scoring import score_round
from thirteen_qt.core.setting import Declaration, Row
from thirteen_qt.text.phrasing import category_name, natural_name

SIX_MORE = "阿嬤,Bo,Lan,Kai,Yu,Mei"
LONG_NAMES = ",".join(f"{name} from Tainan" for name in ("Grandmother", "Uncle", "Auntie", "表哥", "Bo", "Lan", "Kai"))


def words_on(table):
    return " ".join(label.text() for label in table.panel.sheet.findChildren(QLabel))


def set_up(table, names, rules=OURS):
    table.game.saving.store.save_rules(rules)
    table.keys("Ctrl+K")
    table.type("name", names)
    table.choose("rules", "Ours")
    table.press("primary")


@pytest.fixture
def seven(table):
    set_up(table, SIX_MORE)
    table.press("primary")
    return table


def by_order(table, plays):
    entry = as_an_order(plays, OURS)
    table.keys("Return")
    table.press("way:order")
    for seat, special in enumerate(entry.specials):
        if special:
            table.choose(f"special:{seat}", natural_name(special))
    for row in Row:
        table.keys(*(str(one.seat + 1) for one in entry.order(row)[:-1]))
        for one in entry.order(row):
            if one.made:
                name_hand(table, f"more:{row.key}:{one.seat}", category_name(one.made))
            if one.ties:
                name_hand(table, f"more:{row.key}:{one.seat}", "Ties with")
    assert not table.panel.named("primary").isEnabled()
    for seat in entry.horses or ["nobody"]:
        table.press(f"horse:{seat}")
    table.press("primary")
    table.settle()


def by_cards(table, plays):
    """All but the last hand are pasted, and that is clicked."""
    table.keys("Return")
    table.press("way:cards")
    QGuiApplication.clipboard().setText("\n".join(map(str, plays[:-1])))
    table.keys("Ctrl+V", "Return")
    for card in plays[-1].cards:
        table.press(f"card:{card}")
    if isinstance(plays[-1], Declaration):
        table.press(f"declare:{len(plays) - 1}")
    table.press("primary")
    table.match.go_on()


def resize(table, seats):
    table.keys("J")
    table.press(f"seats:{seats}")
    table.press("primary")


def test_five_or_more_are_asked_how_they_play_and_told_their_deck(table):
    set_up(table, SIX_MORE)
    assert table.panel.named("seats:8").isChecked()
    assert "93 cards: one deck with a second set of spades, hearts and clubs, plus 2 jokers." in words_on(table)
    table.press("seats:5")
    assert "67 cards" in words_on(table)
    table.press("primary")
    assert len(at_the_table(table)) == 5
    by_points(table, 1, 1, 1, 1)
    table.keys("Ctrl+K")
    assert table.panel.named("seats:5").isChecked()


def test_a_family_of_seven_enters_rounds_in_every_way_while_the_table_changes_size(seven):
    def play(enter, players, horses):
        names, plays = at_the_table(seven), round_with(players, horses, first_deal=10 * seven.match.record.played)
        totals = score_round(plays, OURS).totals
        enter(seven, plays) if enter is not by_points else by_points(seven, *totals[:-1])
        owed.update(dict(zip(names, totals, strict=True)))
        assert scores(seven) == owed

    owed = Counter()
    play(by_order, 7, 2)
    play(by_cards, 7, 2)
    play(by_points, 7, 1)
    resize(seven, 4)
    play(by_order, 4, 0)
    resize(seven, 6)
    play(by_cards, 6, 1)
    seven.keys(*["Ctrl+Z"] * 4)
    assert len(at_the_table(seven)) == 7
    seven.keys(*["Ctrl+Y"] * 4)
    assert scores(seven) == owed

    # The round of seven keeps its own deck, though six play now.
    before = seven.game.saving.store.round(seven.match.record.id, 2)
    seven.keys("L", "Down", "Down", "Down")
    seven.press("correct")
    seven.press("swap_rows:6")
    seven.press("primary")
    after = seven.game.saving.store.round(seven.match.record.id, 2)
    assert after.totals == score_round(after.plays, OURS.pricing_fouls()).totals != before.totals
    assert after.result.has_fouled(6)


def test_a_key_enters_each_copy_and_then_says_who_holds_them(seven):
    seven.keys("Return")
    seven.press("way:cards")
    for name in ("card:As", "card:Ad", "card:Jk", "slot:2:back:0", "card:As", "card:As"):
        seven.press(name)
    assert "Player, Bo" in seven.panel.message.text() and len(seven.panel.page.entry.used) == 4
    assert seven.panel.named("card:Jk").accessibleName() == "Joker, Player, 1 left"
    seven.press("card:Ad")
    assert faces(seven.panel.page.entry.cards(0)) == (Card.parse("As"), JOKER)


def test_cards_that_a_smaller_table_has_too_few_of_are_named_and_kept(seven):
    seven.keys("Return")
    seven.press("way:cards")
    for name in ("slot:5:front:0", "card:Kc", "slot:6:front:0", "card:Kc"):
        seven.press(name)
    seven.keys("Esc")
    resize(seven, 6)
    seven.keys("Return")
    assert "K of clubs is entered more often" in seven.panel.message.text()
    assert "Yu, Mei" in seven.panel.message.text()


def test_a_natural_that_was_named_at_a_bigger_table_comes_back_with_undo(seven):
    seven.keys("Return")
    seven.choose("special:6", "Seven of a kind")
    seven.keys("Esc")
    resize(seven, 5)
    seven.keys("Return")
    seven.choose("special:4", "None")
    for name in ("way:points", "way:order", "undo"):
        seven.press(name)
    assert seven.panel.named("special:4").currentText() == "Seven of a kind"


@pytest.mark.parametrize(
    ("language", "size", "text"), with_each_language([(800, 500), "larger"], [(780, 460), "normal"])
)
def test_eight_long_names_fit_every_panel_and_every_button_is_named(launch, language, size, text):
    table = squeezed(launch(7, language), size, text)
    set_up(table, LONG_NAMES, replace(OURS, banker=True))
    check_each_page(table)
    table.press("primary")
    by_points(table, 9999, -1200, -9000, 1, 2, 3, 4)
    table.keys("Return")
    check_each_page(table, "way:order", "way:cards")
    QGuiApplication.clipboard().setText("2h 3c 4d 5s 6h 7c 8d 9s Th Jc Qd Ks Ah")
    table.keys("Ctrl+V", "Return")
    assert table.panel.named("declare:0").isVisible()
    check_panel(table)
    for key, buttons in {"J": ["seats:5"], "Y": [], "Ctrl+R": ["page:album"]}.items():
        table.window.close_panels()
        table.keys(key)
        check_each_page(table, *buttons)
