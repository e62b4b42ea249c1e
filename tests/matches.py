"""Plans and plays matches with no window."""

from thirteen_qt.match.commands import Confirm
from thirteen_qt.match.players import Kind, Seat
from thirteen_qt.match.records import MatchPlan, Mode
from thirteen_qt.rulebook.presets import preset

FIRST_OPPONENTS = (Seat(Kind.BOT, 2, "beginner"), Seat(Kind.BOT, 3, "casual"), Seat(Kind.BOT, 4, "regular"))


def plan(rules="classic", players=4, rounds=10, people=(1,)):
    seats = (*(Seat(Kind.PERSON, person) for person in people), *FIRST_OPPONENTS)[:players]
    return MatchPlan(preset(rules) if isinstance(rules, str) else rules, seats, rounds)


def evening(rules="taiwan", people=(1, 5, 6, 7)):
    seats = tuple(Seat(Kind.PERSON, person) for person in people)
    return MatchPlan(preset(rules) if isinstance(rules, str) else rules, seats, None, Mode.REAL_CARDS)


def play_round(runner, suggestion=0):
    """Each person lays out that suggestion. Returns the round."""
    runner.go_on()
    for seat in runner.record.plan.seats_of(Kind.PERSON):
        runner.send(Confirm(seat, runner.hints(seat).suggestions[suggestion].setting))
    runner.wait_for_bots()
    return runner.match.last
