"""The winner's screen has eight places, and a match may have had more players than that."""

from dataclasses import replace

from tests.matches import plan
from thirteen_qt.match.players import Kind, Participant
from thirteen_qt.match.records import Score
from thirteen_qt.match.start import new_match
from thirteen_qt.match.state import Match, Phase
from thirteen_qt.match.view import view_of
from thirteen_qt.runner.client import Screen
from thirteen_qt.ui.play.moment import Moment


def shown_after(points):
    """The people 1 and 5 have seats at this screen, in a match of four seats."""
    record = new_match(plan(people=(1, 5))).record
    standings = tuple(Score(Participant(Kind.PERSON, one), won, 1) for one, won in points.items())
    view = view_of(Match(replace(record, standings=standings), Phase.OVER), None)
    return Moment.of(view, Screen((0, 1), is_shared=True), None).players_on_table(view, view.record)


def test_it_shows_everybody_who_has_played_although_they_had_fewer_seats():
    assert shown_after({4: 9, 2: 3, 3: 1, 1: -6, 5: -7}) == (1, 5, 2, 3, 4)


def test_of_too_many_it_shows_the_winner_and_this_screens_people_ahead_of_the_others():
    points = {4: 9, 2: 8, 6: 7, 7: 6, 8: 5, 9: 4, 3: 1, 10: 0, 1: -19, 5: -21}
    assert shown_after(points) == (1, 5, 2, 4, 6, 7, 8, 9)
