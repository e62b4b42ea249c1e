"""Reads what a host sends. A host is trusted no more than a guest: every reader may raise NonsenseError."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct, convert

from thirteen_qt.core.cards import Card, Cards
from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import Result, check_play, score_round
from thirteen_qt.core.setting import Play, check_hand, parse_play
from thirteen_qt.formats.fields import between
from thirteen_qt.formats.names import name_in, names
from thirteen_qt.match.players import MAX_NAME
from thirteen_qt.match.records import MAX_ROUNDS
from thirteen_qt.match.state import Phase
from thirteen_qt.net.protocol.limits import CLOCKS
from thirteen_qt.net.protocol.messages import NONSENSE, Json, Secret, checked_name, clean_avatar
from thirteen_qt.net.protocol.seats import LOBBY, Options, Presence, Role, SeatState

_Count = Annotated[int, between(0, 10**9)]
_MOST_PEOPLE = 1000


class _SentSeat(Struct):
    """A seat as the host sends it. A name or a face that makes no sense is left out, and refuses nothing."""

    kind: str
    presence: str
    ready: bool
    slow: bool
    stood_in: bool
    free: bool
    votes: tuple[_Count, ...]
    name: Any = ""
    names: Any = None
    avatar: Any = ""


class _SentScore(Struct):
    points: Annotated[int, between(-(10**12), 10**12)]
    rounds: _Count
    seat: _Count | None = None
    name: Any = ""
    names: Any = None
    avatar: Any = ""


class _SentState(Struct):
    """The keys of a `state` message that this game uses. See docs/protocol.md."""

    token: Secret
    seat: _Count
    phase: Literal["lobby", "setting", "result", "over"]
    match: _Count
    round: Annotated[int, between(1, 10**9)]
    rounds: Annotated[int, between(1, MAX_ROUNDS)] | None
    rules: Json
    hints: bool
    clock: Annotated[int, between(*CLOCKS)] | None
    seconds_left: _Count | None
    seats: Annotated[tuple[_SentSeat, ...], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    totals: tuple[Annotated[int, between(-(10**12), 10**12)], ...]
    banker: _Count | None
    hand: tuple[str, ...]
    hinted: bool
    played: str | None = None
    result: Json | None = None
    standings: Annotated[tuple[_SentScore, ...], Meta(max_length=_MOST_PEOPLE)] | None = None
    played_by: Any = None


class _SentResult(Struct):
    settings: tuple[str, ...]
    banker: _Count = 0


class NonsenseError(Exception):
    """Raised for a message that no real table would send."""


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


class HostScore(NamedTuple):
    """One line of the host's standings."""

    name: str
    avatar: str
    seat: int | None
    """This is their seat, or None if they have none any more."""
    points: int
    rounds: int


@dataclass(frozen=True)
class HostState:
    """A `state` message that has been checked."""

    token: str = field(repr=False)
    seat: int
    phase: str
    match: int
    round: int
    options: Options
    seats: tuple[SeatState, ...]
    standings: tuple[HostScore, ...]
    """One score for each seat, in the seats' order, and then one for each player who has lost theirs."""
    sent_order: tuple[int, ...]
    """The index in `standings` of each line that the host sent. It is empty if the host sends no standings."""
    played_by: tuple[int, ...]
    """For each seat of the result, the index in `standings` of whoever played it."""
    banker: int | None
    seconds_left: int | None
    hand: Cards
    played: Play | None
    hinted: bool
    result: Result | None

    @property
    def finished(self) -> int:
        """Says how many rounds of the match have been scored."""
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
    """Reads a `state` message, with the bots' names in that language."""
    sent = convert(message, _SentState)
    players, rules = len(sent.seats), Rules.from_table(sent.rules)
    phase = LOBBY if sent.phase == LOBBY else Phase(sent.phase)
    hand, played = tuple(map(Card.parse, sent.hand)), parse_play(sent.played) if sent.played else None
    banker = sent.banker if rules.banker else None
    voters = [voter for seat in sent.seats for voter in seat.votes]
    last_seat = max(sent.seat, banker or 0, *voters, *(one.seat or 0 for one in sent.standings or ()))
    if len(sent.totals) != players or last_seat >= players or (phase == LOBBY) != (sent.match == 0):
        raise ValueError("it does not fit together")
    if phase == Phase.SETTING:
        check_hand(hand, rules.deck(players))
    if played:
        check_hand(played.cards, rules.deck(players))
        check_play(played, rules)
    has_result = phase == Phase.RESULT or (phase == Phase.OVER and sent.result is not None)
    next_unseated = count(players)
    sent_order = tuple(next(next_unseated) if one.seat is None else one.seat for one in sent.standings or ())
    return HostState(
        token=sent.token,
        seat=sent.seat,
        phase=phase,
        match=sent.match,
        round=sent.round,
        options=Options(rules, sent.rounds, sent.hints, sent.clock),
        seats=tuple(_seat(seat, language) for seat in sent.seats),
        standings=_standings(sent, sent.round if has_result else sent.round - 1, language),
        sent_order=sent_order,
        played_by=read_played_by(sent.played_by, sent_order, players),
        banker=banker,
        seconds_left=sent.seconds_left,
        hand=hand,
        played=played,
        hinted=sent.hinted,
        result=read_result(sent.result, rules, players) if has_result else None,
    )


@_reading()
def read_played_by(sent: Any, sent_order: tuple[int, ...], players: int) -> tuple[int, ...]:
    """Reads who played each seat of a round. Where the host names no player for each, it is those who sit there now."""
    lines = tuple(sent_order[line] for line in convert(sent or (), tuple[_Count, ...]))
    return lines if len(set(lines)) == len(lines) == players else tuple(range(players))


@_reading()
def read_result(result: Any, rules: Rules, players: int) -> Result:
    """Scores a round again from its cards, so that the record holds nothing that they do not bear out."""
    sent = convert(result, _SentResult)
    if len(sent.settings) != players or sent.banker >= players:
        raise ValueError("the hands are not the seats'")
    return score_round(list(map(parse_play, sent.settings)), rules, sent.banker)


def _seat(seat: _SentSeat, language: str) -> SeatState:
    """Reads a seat. What a later version may add, such as another kind, is taken for the nearest that is known."""
    return SeatState(
        next((role for role in Role if role == seat.kind), Role.GUEST),
        _name(seat, language),
        clean_avatar(seat.avatar),
        next((presence for presence in Presence if presence == seat.presence), Presence.HERE),
        ready=seat.ready,
        slow=seat.slow,
        stood_in=seat.stood_in,
        free=seat.free,
        votes=seat.votes[:MAX_PLAYERS],
    )


def _standings(sent: _SentState, finished: int, language: str) -> tuple[HostScore, ...]:
    """Reads the standings. They are optional in the protocol, and without them the seats have played every round."""
    rounds = {score.seat: score.rounds for score in sent.standings or ()}
    usual = finished if sent.standings is None else 0
    seated = [
        HostScore(_name(one, language), clean_avatar(one.avatar), seat, points, rounds.get(seat, usual))
        for seat, (one, points) in enumerate(zip(sent.seats, sent.totals, strict=True))
    ]
    gone = [
        HostScore(_name(one, language), clean_avatar(one.avatar), None, one.points, one.rounds)
        for one in sent.standings or ()
        if one.seat is None
    ]
    return (*seated, *gone)


def _name(sent: _SentSeat | _SentScore, language: str) -> str:
    """Returns the name in that language, or an empty one if it makes no sense."""
    with suppress(ValueError, TypeError, LookupError):
        typed = sent.name if sent.names is None else name_in(names(sent.names), language)
        return checked_name(typed[:MAX_NAME])
    return ""
