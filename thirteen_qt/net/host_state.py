"""Reads what a host sends. A host is trusted no more than a guest: every reader may raise NonsenseError."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from thirteen_qt.core import validate as check
from thirteen_qt.core.cards import Card, Cards
from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import Result, check_play, score_round
from thirteen_qt.core.setting import Play, check_hand, parse_play
from thirteen_qt.match.players import MAX_NAME
from thirteen_qt.match.records import MAX_ROUNDS
from thirteen_qt.match.state import Phase
from thirteen_qt.net.limits import CLOCKS
from thirteen_qt.net.messages import NONSENSE, Json, clean_avatar, clean_name, read_secret
from thirteen_qt.net.seating import LOBBY, Options, Presence, Role, SeatState

_count = check.whole(0, 10**9)
_points = check.whole(-(10**12), 10**12)


class NonsenseError(Exception):
    """No table would send that."""


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except NONSENSE as error:
        raise NonsenseError(str(error)) from error


class HelpGiven(NamedTuple):
    """Says which hands of a round were not their players' own work."""

    hinted: bool
    """This guest took a hint."""
    stood_in: frozenset[int]
    """The seats whose hands a stand-in set."""

    @staticmethod
    def seen_from(seat: int, hinted: bool, stood_in: Iterable[object]) -> "HelpGiven":
        """Reads the host's flags. It also calls a stand-in's hand hinted, so that no client rates one."""
        seats = frozenset(place for place, is_marked in enumerate(stood_in) if is_marked)
        return HelpGiven(hinted and seat not in seats, seats)


@dataclass(frozen=True)
class HostState:
    token: str = field(repr=False)
    seat: int
    phase: str
    match: int
    round: int
    options: Options
    seats: tuple[SeatState, ...]
    totals: tuple[int, ...]
    banker: int | None
    seconds_left: int | None
    hand: Cards
    played: Play | None
    hinted: bool
    result: Result | None

    @property
    def finished(self) -> int:
        """How many rounds of the match have been scored."""
        return self.round if self.result else self.round - 1

    @property
    def help_given(self) -> HelpGiven:
        """The help that has been given in this round."""
        return HelpGiven.seen_from(self.seat, self.hinted, (seat.stood_in for seat in self.seats))


@_reading()
def read_recalled_help(message: Json, seat: int) -> HelpGiven:
    """Reads who had help in the round of a `recalled` message."""
    return HelpGiven.seen_from(seat, bool(message.get("hinted")), message.get("stood_in", ()))


@_reading()
def read_state(message: Json, language: str) -> HostState:
    players = check.whole(MIN_PLAYERS, MAX_PLAYERS)(len(message["seats"]))
    a_seat, rules = check.whole(0, players - 1), Rules.from_table(message["rules"])
    phase = check.one_of(LOBBY, Phase.SETTING, Phase.RESULT, Phase.OVER)(message["phase"])
    totals, hand = tuple(map(_points, message["totals"])), tuple(map(Card.parse, message["hand"]))
    played = parse_play(message["played"]) if message.get("played") else None
    has_result = phase == Phase.RESULT or (phase == Phase.OVER and "result" in message)
    if len(totals) != players or (phase == LOBBY) != (message["match"] == 0):
        raise ValueError("it does not fit together")
    if phase == Phase.SETTING:
        check_hand(hand)
    if played:
        check_play(played, rules)
    rounds = _optional(check.whole(1, MAX_ROUNDS), message["rounds"])
    return HostState(
        token=read_secret(message["token"]),
        seat=a_seat(message["seat"]),
        phase=phase,
        match=_count(message["match"]),
        round=check.whole(1, 10**9)(message["round"]),
        options=Options(rules, rounds, bool(message["hints"]), _optional(check.whole(*CLOCKS), message["clock"])),
        seats=tuple(_seat(seat, a_seat, language) for seat in message["seats"]),
        totals=totals,
        banker=_optional(a_seat, message["banker"]) if rules.banker else None,
        seconds_left=_optional(_count, message["seconds_left"]),
        hand=hand,
        played=played,
        hinted=bool(message["hinted"]),
        result=read_result(message["result"], rules, players) if has_result else None,
    )


@_reading()
def read_result(result: Any, rules: Rules, players: int) -> Result:
    """Scored again here, so that the record holds nothing that the cards do not bear out."""
    plays = [parse_play(play) for play in result["settings"]]
    if len(plays) != players:
        raise ValueError("the hands are not the seats'")
    return score_round(plays, rules, check.whole(0, players - 1)(result.get("banker", 0)))


def _seat(seat: Json, a_seat: check.Reader[int], language: str) -> SeatState:
    """What a later version may add, such as another kind, is taken for the nearest that is known."""
    name = ""
    with suppress(*NONSENSE):
        typed = check.name_in(check.names(seat["names"]), language) if "names" in seat else seat["name"]
        name = clean_name(typed[:MAX_NAME])
    return SeatState(
        next((role for role in Role if role == seat["kind"]), Role.GUEST),
        name,
        clean_avatar(seat.get("avatar")),
        next((presence for presence in Presence if presence == seat["presence"]), Presence.HERE),
        ready=bool(seat["ready"]),
        slow=bool(seat["slow"]),
        stood_in=bool(seat["stood_in"]),
        free=bool(seat["free"]),
        votes=tuple(map(a_seat, seat["votes"][:MAX_PLAYERS])),
    )


def _optional(read: check.Reader[int], value: Any) -> int | None:
    return None if value is None else read(value)
