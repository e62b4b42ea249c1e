"""A round that names the wrong player, and rules that change during an evening."""

from dataclasses import replace

import pytest

from tests.matches import evening
from tests.samples import BO, KAI, LAN, MEI
from tests.ui.scorekeeper.test_evening import IN_ORDER, OURS, by_cards, by_order, by_points, scores
from tests.ui.test_fit import check_panel
from thirteen_qt.store.statistics import Statistics

WAYS = {
    "points": lambda table: by_points(table, 6, -2, -1),
    "order": lambda table: by_order(table, (IN_ORDER[0],) * 3, horse=0),
    "cards": lambda table: by_cards(table, MEI, BO, LAN, KAI),
}


@pytest.fixture
def five(table):
    table.add_people("Bo", "Lan", "Kai", "Yu")
    table.game.saving.store.save_rules(OURS)
    table.game.matches.start(evening(OURS, (1, 5, 6, 7, 8)))
    return table


@pytest.mark.parametrize("way", WAYS)
def test_a_round_goes_to_whoever_really_played_it_and_undo_gives_it_back(five, way):
    WAYS[way](five)
    five.settle()
    before, store = scores(five), five.game.saving.store
    five.click("scores")
    five.press("correct")
    five.press("who_played")
    five.choose("player:0", "Yu")
    five.choose("player:1", "Kai")
    check_panel(five)
    five.press("primary")
    five.press("primary")
    five.window.close_panels()
    assert before["Player"] and before["Bo"] != before["Kai"]
    assert scores(five) == before | {"Player": 0, "Yu": before["Player"], "Bo": before["Kai"], "Kai": before["Bo"]}
    assert [seat.who for seat in next(store.rounds(five.match.record.id)).seatings][::3] == ["person:8", "person:5"]
    assert "person:1" not in Statistics(store).tallies()
    five.keys("Ctrl+Z")
    assert scores(five) == before


def raise_a_bonus(table):
    table.keys("Ctrl+G")
    table.press("edit")
    table.press("middle:four_of_a_kind")
    table.settle()
    table.keys("9", "9", "Return")


@pytest.mark.parametrize(("answer", "changes"), [("primary", True), ("answer:0", False)])
def test_editing_the_evenings_rules_asks_and_earlier_rounds_keep_theirs(five, answer, changes):
    by_points(five, 6, -2, -1)
    before, playing = scores(five), five.match.record.lineup.playing
    raise_a_bonus(five)
    assert five.panel.title == "Use “Ours” from the next round?"
    five.press(answer)
    five.window.close_panels()
    assert (scores(five), five.match.record.lineup.playing) == (before, playing)
    by_points(five, 1, 1, 1)
    store = five.game.saving.store
    assert [played.rules for played in store.rounds()] == [OURS, store.own_rules()[OURS.id] if changes else OURS]


def test_an_evening_that_is_off_the_table_takes_edited_rules_and_stays_off_it(five):
    five.game.matches.setup.remember_rules(OURS)
    five.keys("Home")
    raise_a_bonus(five)
    five.press("primary")
    store = five.game.saving.store
    assert five.match is None
    assert [one.rules for one in store.open_matches() if one.real_cards] == [store.own_rules()[OURS.id]] != [OURS]


def test_an_evening_opens_with_the_rules_last_played_as_they_now_are(table, launch):
    table.game.saving.store.save_rules(OURS)
    table.keys("Ctrl+K")
    table.type("name", "Bo")
    table.choose("rules", "Ours")
    table.press("primary")
    table.game.saving.store.save_rules(replace(OURS, cap=9))
    table.window.close()
    assert launch().game.matches.setup.last_rules == replace(OURS, cap=9)
