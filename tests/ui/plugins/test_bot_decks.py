"""The window keeps an outside bot from a deck that it has not asked for."""

import pytest

from tests.sample_packs import write_plugin
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.system.paths import plugins_folder


@pytest.fixture
def with_bots(launch):
    write_plugin(plugins_folder(), "mine")
    write_plugin(plugins_folder(), "wild", fields="plays_copies=True, plays_jokers=True")
    table = launch(7)
    assert {"mine", "wild"} <= table.game.addons.plugins.all_bots().keys()
    return table


def barred(box):
    return [box.itemText(place) for place in range(box.count()) if not box.model().item(place).isEnabled()]


def test_a_new_match_does_not_start_with_a_bot_that_the_deck_has_outgrown(with_bots):
    table = with_bots
    table.keys("Ctrl+N")
    box = table.panel.named("sitter:1")
    assert barred(box) == []
    box.setCurrentIndex(box.count() - 2)
    table.choose("rules", "Fujian with jokers")
    [label] = barred(table.panel.named("sitter:2"))
    assert "Bot mine · does not play with jokers" in label
    table.press("primary")
    assert table.panel._fault == "Bot mine does not play with jokers. Choose another player for that seat."
    box = table.panel.named("sitter:1")
    box.setCurrentIndex(box.count() - 1)
    table.press("primary")
    table.agree_if_asked()
    assert (table.match.record.rules.jokers, table.match.record.seated[1].bot) == (2, "wild")


def test_the_master_stands_in_for_one_that_is_seated_all_the_same(with_bots):
    table, matches = with_bots, with_bots.game.matches
    matches.start(matches.setup.plan_for(preset("classic"), [1], ["mine", "wild", "safe", "casual"], 3), 7)
    table.settle()
    table.click(table.table.seats[2])
    assert barred(table.panel.named("bot")) == ["Bot mine · does not play with added suits"]
    table.keys("Esc", "A", "Return")
    assert [seating.stood_in for seating in table.match.view.result.seatings] == [False, True, False, False, False]
    assert "Bot mine does not play with added suits, so a built-in player set" in table.window.toast.text()
