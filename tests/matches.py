"""Plans and plays matches with no window."""

from thirteen_qt.core.points_entry import PointsEntry
from thirteen_qt.match.commands import Confirm, EnterRound
from thirteen_qt.match.players import Kind, Participant
from thirteen_qt.match.records import MatchPlan
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.store.rows import now

FIRST_OPPONENTS = (
    Participant(Kind.BOT, 2, "beginner"),
    Participant(Kind.BOT, 3, "casual"),
    Participant(Kind.BOT, 4, "regular"),
)


def plan(rules="classic", players=4, rounds=10, people=(1,)):
    seats = (*(Participant(Kind.PERSON, person) for person in people), *FIRST_OPPONENTS)[:players]
    return MatchPlan(preset(rules) if isinstance(rules, str) else rules, seats, rounds)


def evening(rules="taiwan", people=(1, 5, 6, 7)):
    seats = tuple(Participant(Kind.PERSON, person) for person in people)
    return MatchPlan(preset(rules) if isinstance(rules, str) else rules, seats, None, real_cards=True)


def hints_for(client, seat):
    return client.hints(client.runner.match.seat_view(seat))


def wait_for_bots(client):
    for turn in client.runner.ask_bots().values():
        turn.result()
    client.advance()


def play_round(client, suggestion=0):
    """Each person lays out that suggestion. Returns the round."""
    client.go_on()
    for seat in client.record.seats_of(Kind.PERSON):
        client.send(Confirm(seat, hints_for(client, seat).suggestions[suggestion].setting))
    wait_for_bots(client)
    return client.runner.match.last


def long_evening(matches, rounds):
    """The first person wins 0, 1, 2 and so on."""
    client = matches.start(evening(people=(1, 5)))
    client.send(*(EnterRound(PointsEntry((points, None)), now()) for points in range(rounds)))
    return client


def zero_a_page_of_rounds(save):
    """Returns how many rounds it held."""
    data = bytearray(save.read_bytes())
    start = data.index(b'{"points": [40, null]}') // 4096 * 4096
    count = int.from_bytes(data[start + 3 : start + 5])
    data[start : start + 4096] = bytes(4096)
    save.write_bytes(data)
    return count
