"""The window passes no verdict under house rules until the coach has been tuned to them."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QLabel

from tests.house_rules import FAR, finish_tuning
from tests.matches import evening, plan
from tests.samples import BO, KAI, LAN, MEI, plays
from tests.ui.together.guests import until
from thirteen_qt.core.entry import Entry
from thirteen_qt.match.commands import EnterRound
from thirteen_qt.plugin_host.bots import absent_bot
from thirteen_qt.store.rows import now
from thirteen_qt.store.statistics import Statistics
from thirteen_qt.text.phrasing import rules_name
from thirteen_qt.ui.widgets.canvas import Canvas


@pytest.fixture
def tuners(monkeypatch):
    """Stands in for the child processes, so that a test says when the tuning ends."""
    started = []

    class SlowTuner:
        def __init__(self, rules, players, changed):
            self.rules, self._changed, self.percent, self.failure = rules, changed, 40, ""
            self.is_stopped = False
            self.players = players
            started.append(self)

        def serves(self, rules, players):
            return (rules, players) == (self.rules, self.players)

        def stop(self):
            self.is_stopped = True

        def finish(self):
            finish_tuning(self.rules)
            self.percent = None
            self._changed(self)

    monkeypatch.setattr("thirteen_qt.ai.tuner.Tuner", SlowTuner)
    return started


def test_the_tuning_is_for_the_size_of_the_table(tuners, table):
    setup = table.game.matches.setup
    table.game.matches.start(setup.plan_for(FAR, [1], setup.last_bots[:5], 1), 7)
    assert [tuner.players for tuner in tuners] == [6]


def test_the_review_waits_for_the_tuning_and_the_hand_stays_unrated(tuners, table):
    table.game.matches.start(plan(FAR), 7)
    table.set_back_first()
    table.keys("Return", "Return")
    assert table.stage.buttons["review"].spoken.startswith("Coach. The coach is still learning")
    table.click("review")
    assert not table.panel.findChildren(Canvas)
    tuners[0].finish()
    until(lambda: len(table.panel.findChildren(Canvas)) == 2)
    assert table.stage.buttons["review"].spoken.startswith("Coach · ")
    tallies = Statistics(table.game.saving.store).tallies()
    assert (tallies["person:1"]["rounds"], [tally["rated"] for tally in tallies.values()]) == (1, [0] * 4)


def test_suggestions_carry_no_standing_and_no_figures_meanwhile(tuners, table):
    table.game.matches.start(plan(FAR), 7)
    table.settle()
    table.keys("A")
    table.settle()
    said = [button.spoken for button in table.stage.controls.suggestions if button.isVisible()]
    assert said
    assert all(words.startswith("Suggestion. ") and "%" not in words for words in said)
    assert [row.chance for row in table.stage.controls.rows] == [None] * 3


def test_house_rules_under_a_presets_id_are_tuned_too(tuners, table):
    table.game.matches.start(plan(rules := replace(FAR, id="taiwan")))
    assert [tuner.rules for tuner in tuners] == [rules]


def test_the_tuning_goes_on_at_home_and_beside_a_match_by_a_preset(tuners, table):
    table.game.matches.start(plan(FAR))
    table.game.matches.put_away()
    table.game.matches.start(plan("taiwan"))
    assert [tuner.is_stopped for tuner in tuners] == [False]
    table.window.close()
    assert tuners[0].is_stopped


def test_the_coach_passes_no_verdict_on_a_stand_ins_hand(table, monkeypatch):
    monkeypatch.setitem(table.game.plugins.builtin_bots, "beginner", absent_bot("beginner"))
    table.game.matches.start(plan(), 8)
    table.set_back_first()
    table.keys("Return", "Return")
    assert ["stand-in" in plate.spoken for plate in table.stage.plates] == [False, True, False, False]
    table.click("review")
    table.press("seat:1")
    assert "Set by a stand-in" in [label.text() for label in table.panel.findChildren(QLabel)]


def test_a_replay_of_real_cards_starts_no_tuning(tuners, table):
    table.add_people("B", "C", "D")
    client = table.game.matches.start(evening(FAR))
    client.send(EnterRound(Entry.of(plays(MEI, BO, LAN, KAI)), now()))
    table.keys("Ctrl+R")
    table.press("replay")
    assert (table.table.bar.buttons["scores"].text, tuners) == ("Replay of round 1", [])


def test_the_scoreboard_names_its_rules_while_they_are_tuned_for_another_match(tuners, table):
    table.add_people("B", "C", "D")
    table.game.matches.start(plan(FAR))
    assert "40%" in table.table.bar.buttons["scores"].note
    table.game.matches.start(evening(FAR))
    assert table.table.bar.buttons["scores"].note == rules_name(FAR)
