"""The winner's screen has four places, and a match may have had more players than that."""

from dataclasses import replace

from tests.matches import FIRST_OPPONENTS, plan
from thirteen_qt.match.start import new_match
from thirteen_qt.match.state import Match, Phase
from thirteen_qt.match.view import view_of
from thirteen_qt.runner.client import Screen
from thirteen_qt.ui.play.moment import Moment


def test_it_shows_the_winner_and_everybody_who_took_turns_ahead_of_other_opponents():
    record = new_match(plan(people=(1, 5))).record.including(FIRST_OPPONENTS[2])
    points = {4: 9, 2: 3, 3: 1, 1: -6, 5: -7}
    standings = tuple(score._replace(points=points[score.player], rounds=1) for score in record.standings)
    view = view_of(Match(replace(record, standings=standings), Phase.OVER), None)
    assert Moment.of(view, Screen((0, 1), is_shared=True), None).players_on_table(view) == (1, 5, 2, 4)
