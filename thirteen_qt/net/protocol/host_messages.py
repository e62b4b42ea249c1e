"""Reads what a host sends. A host is trusted no more than a guest: every reader may raise NonsenseError."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct, convert

from thirteen_qt.core.cards import Card, Cards
from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import Payment, Result, check_play, score_round
from thirteen_qt.core.setting import Play, check_hand, parse_play
from thirteen_qt.formats.fields import between
from thirteen_qt.formats.names import name_in, names
from thirteen_qt.formats.typed_names import clean_name
from thirteen_qt.match.entries import entry_text, parse_entry, score_entry
from thirteen_qt.match.handed_in import Clash
from thirteen_qt.match.lineup import MAX_PEOPLE
from thirteen_qt.match.players import MAX_NAME
from thirteen_qt.match.records import MAX_ROUNDS
from thirteen_qt.match.settlement import Transfer, parse_stake
from thirteen_qt.match.state import Phase
from thirteen_qt.net.protocol.limits import CLOCKS
from thirteen_qt.net.protocol.messages import NONSENSE, Json, Secret, checked_name, clean_avatar
from thirteen_qt.net.protocol.seats import LOBBY, Options, Presence, Role, SeatState

_Count = Annotated[int, between(0, 10**9)]
_Id = Annotated[int, between(-(2**62), 2**62)]
_Points = Annotated[int, between(-(10**12), 10**12)]
_MOST_PEOPLE, _LONGEST_WORDS = 1000, 200


class _SentPlayer(Struct, kw_only=True):
    """A name or a face that makes no sense is left out, and refuses nothing."""

    id: _Id | None = None
    name: Any = ""
    names: Any = None
    avatar: Any = ""


class _SentSeat(_SentPlayer):
    kind: str
    presence: str
    ready: bool
    slow: bool
    stood_in: bool
    free: bool
    votes: tuple[_Count, ...]


class _SentPerson(_SentPlayer):
    kind: str
    presence: str
    seat: _Count | None
    wait: _Count | None
    stays: bool


class _SentScore(_SentPlayer):
    points: _Points
    rounds: _Count
    seat: _Count | None = None


class _SentPayment(Struct, rename={"payer": "from", "payee": "to"}):
    payer: _Id
    payee: _Id
    points: _Points


class _SentEvening(Struct):
    name: Any
    finished: _Count
    ended: bool
    standings: Annotated[tuple[_SentScore, ...], Meta(max_length=_MOST_PEOPLE)]
    settlement: Annotated[tuple[_SentPayment, ...], Meta(max_length=_MOST_PEOPLE)] = ()
    stake: str | None = None
    note: Any = None


class _SentClash(Struct):
    card: str
    players: tuple[_Id, ...]


class _SentHand(Struct):
    id: _Id
    play: str
    clashes: tuple[_SentClash, ...]


class _SentEntering(Struct):
    hands: tuple[_SentHand, ...] = ()
    clashing: frozenset[_Count] = frozenset()


class _SentState(Struct):
    """The keys of a `state` message that this game uses. See docs/protocol.md."""

    token: Secret
    seat: _Count | None
    phase: Literal["lobby", "setting", "entering", "result", "over"]
    match: _Count
    round: Annotated[int, between(1, 10**9)]
    rounds: Annotated[int, between(1, MAX_ROUNDS)] | None
    rules: Json
    hints: bool
    clock: Annotated[int, between(*CLOCKS)] | None
    seconds_left: _Count | None
    seats: Annotated[tuple[_SentSeat, ...], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    totals: tuple[_Points, ...]
    banker: _Count | None
    hand: tuple[str, ...]
    hinted: bool
    played: str | None = None
    result: Json | None = None
    standings: Annotated[tuple[_SentScore, ...], Meta(max_length=_MOST_PEOPLE)] | None = None
    played_by: Any = None
    me: _Count | None = None
    finished: _Count | None = None
    people: Annotated[tuple[_SentPerson, ...], Meta(max_length=MAX_PEOPLE + MAX_PLAYERS)] | None = None
    real_cards: bool = False
    evening: _SentEvening | None = None
    entering: _SentEntering | None = None
    versions: tuple[Annotated[str, Meta(pattern=r"\A\w{1,32}\Z")], ...] = ()


class _SentResult(Struct):
    settings: Annotated[tuple[str, ...], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    banker: _Count = 0


class _SentEntry(Struct):
    entry: str
    banker: _Count | None
    played_by: Annotated[tuple[_Count, ...], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]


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
    def seen_from(seat: int | None, hinted: bool, stood_in: Iterable[object]) -> "HelpGiven":
        """Reads the host's flags. It also calls a stand-in's hand hinted, so that no client rates one."""
        seats = frozenset(place for place, is_marked in enumerate(stood_in) if is_marked)
        return HelpGiven(hinted and seat not in seats, seats)


class CardlessResult(NamedTuple):
    """A round of real cards that the host entered by its order or its points. It reads like a `Result`."""

    totals: tuple[int, ...]
    payments: tuple[Payment, ...]
    banker: int | None
    entry: str
    plays: tuple[Play, ...] = ()


class HostScore(NamedTuple):
    """One line of the host's standings."""

    name: str
    avatar: str
    points: int
    rounds: int
    id: int | None = None


class EveningEnd(NamedTuple):
    """The host's evening once it has ended."""

    name: str
    rounds: int
    standings: tuple[HostScore, ...]
    payments: tuple[Transfer, ...]
    """Each payer and payee is an index in `standings`."""
    stake: Decimal | None
    has_bots: bool


@dataclass(frozen=True)
class HostState:
    """A `state` message that has been checked."""

    token: str = field(repr=False)
    seat: int | None
    """This is None for an onlooker."""
    phase: str
    match: int
    round: int
    finished: int
    """This is how many rounds of the match have been scored."""
    recalls_any_round: bool
    """An older host tells a guest only of their own rounds."""
    options: Options
    seats: tuple[SeatState, ...]
    people: tuple[SeatState, ...]
    standings: tuple[HostScore, ...]
    """The host's lines, and then one for each seat whose player has none."""
    seated: tuple[int, ...]
    """For each seat, the index in `standings` of whoever sits there."""
    me: int | None
    """This guest's index in `standings`. They have none if they came to watch after the match had ended."""
    played_by: tuple[int, ...]
    """For each seat of the result, the index in `standings` of whoever played it."""
    evening_end: EveningEnd | None
    banker: int | None
    seconds_left: int | None
    hand: Cards
    played: Play | None
    hinted: bool
    result: Result | None
    entered: Play | None
    """This guest's real cards, as the host has them while the round is entered."""
    clashes: tuple[Clash, ...]
    """Those of them that too many players claim."""
    clashing: frozenset[int]
    """Every seat that holds such a card."""
    versions: tuple[str, ...]
    """With real cards, a text for each finished round, which changes when that round does."""

    @property
    def help_given(self) -> HelpGiven:
        """The help that has been given in this round."""
        return HelpGiven.seen_from(self.seat, self.hinted, (seat.stood_in for seat in self.seats))


@_reading()
def read_recalled_help(message: Json, seat: int | None) -> HelpGiven:
    """Reads who had help in the round of a `recalled` message."""
    return HelpGiven.seen_from(seat, bool(message.get("hinted")), message.get("stood_in", ()))


@_reading()
def read_state(message: Json, language: str) -> HostState:
    """Reads a `state` message, with the bots' names in that language."""
    sent = convert(message, _SentState)
    players, rules = len(sent.seats), Rules.from_table(sent.rules)
    phase = LOBBY if sent.phase == LOBBY else Phase(sent.phase)
    hand, played = tuple(map(Card.parse, sent.hand)), parse_play(sent.played) if sent.played else None
    scoring = rules.pricing_fouls() if sent.real_cards else rules
    banker = sent.banker if rules.banker else None
    voters = [voter for seat in sent.seats for voter in seat.votes]
    others = [one.seat or 0 for one in sent.standings or ()] + [one.seat or 0 for one in sent.people or ()]
    last_seat = max(sent.seat or 0, banker or 0, *voters, *others)
    if len(sent.totals) != players or last_seat >= players or (phase == LOBBY) != (sent.match == 0):
        raise ValueError("it does not fit together")
    if phase == Phase.SETTING and sent.seat is not None:
        check_hand(hand, rules.deck(players))
    if played:
        check_hand(played.cards, rules.deck(players))
        check_play(played, scoring)
    has_result = phase == Phase.RESULT or (phase == Phase.OVER and sent.result is not None)
    result = read_result(sent.result, scoring) if has_result else None
    finished = sent.finished if sent.finished is not None else sent.round if result else sent.round - 1
    standings, seated = _standings(sent, finished, language)
    me = sent.me if sent.seat is None else seated[sent.seat]
    if (result and len(result.plays) != players) or (me or 0) >= len(standings) or finished > sent.round:
        raise ValueError("it does not fit together")
    seats = tuple(_seat(one, seat, language) for seat, one in enumerate(sent.seats))
    entering = sent.entering or _SentEntering()
    own = next((one for one in entering.hands if sent.seat is not None and one.id == sent.seats[sent.seat].id), None)
    return HostState(
        token=sent.token,
        seat=sent.seat,
        phase=phase,
        match=sent.match,
        round=sent.round,
        finished=finished,
        recalls_any_round=sent.finished is not None,
        options=Options(rules, sent.rounds, sent.hints, sent.clock, real_cards=sent.real_cards),
        seats=seats,
        people=_people(sent, seats, language),
        standings=standings,
        seated=seated,
        me=me,
        played_by=read_played_by(sent.played_by or seated, len(standings), players),
        evening_end=_evening_end(sent.evening, language) if sent.evening and sent.evening.ended else None,
        banker=banker,
        seconds_left=sent.seconds_left,
        hand=hand,
        played=played,
        hinted=sent.hinted,
        result=result,
        entered=parse_play(own.play) if own else None,
        clashes=tuple(_clash(one, sent) for one in own.clashes) if own else (),
        clashing=entering.clashing,
        versions=sent.versions,
    )


def _clash(clash: _SentClash, sent: _SentState) -> Clash:
    return Clash(Card.parse(clash.card), tuple(seat for seat, one in enumerate(sent.seats) if one.id in clash.players))


@_reading()
def read_played_by(sent: Any, lines: int, players: int) -> tuple[int, ...]:
    """Reads who played each seat of a round, as indices in standings of that many lines."""
    played_by = convert(sent, tuple[_Count, ...])
    if not len(set(played_by)) == len(played_by) == players or max(played_by) >= lines:
        raise ValueError("the hands are not the players'")
    return tuple(played_by)


@_reading()
def read_recalled(message: Json, options: Options) -> Result | CardlessResult:
    """Scores the round of a `recalled` message again, from its cards or from what was entered in their place."""
    if not options.real_cards:
        return read_result(message.get("result"), options.rules)
    if "result" in message:
        return read_result(message["result"], options.rules.pricing_fouls())
    sent = convert(message, _SentEntry)
    seats = range(len(sent.played_by))
    entry, banker = parse_entry(sent.entry, len(seats)), seats[sent.banker or 0]
    if entry is None or (scored := score_entry(entry, options.rules, banker)) is None or scored.plays:
        raise ValueError("it is no whole round")
    totals = convert(scored.totals, tuple[_Points, ...])
    return CardlessResult(totals, scored.payments, banker if options.rules.banker else None, entry_text(entry))


@_reading()
def read_result(result: Any, rules: Rules) -> Result:
    """Scores a round again from its cards, so that the record holds nothing that they do not bear out."""
    sent = convert(result, _SentResult)
    if sent.banker >= len(sent.settings):
        raise ValueError("the banker has no seat")
    return score_round(list(map(parse_play, sent.settings)), rules, sent.banker)


def _player(sent: _SentSeat | _SentPerson, language: str) -> SeatState:
    """Reads a player. What a later version may add, such as another kind, is taken for the nearest that is known."""
    return SeatState(
        next((role for role in Role if role == sent.kind), Role.GUEST),
        _name(sent, language),
        clean_avatar(sent.avatar),
        next((presence for presence in Presence if presence == sent.presence), Presence.HERE),
        id=sent.id or 0,
    )


def _seat(sent: _SentSeat, seat: int, language: str) -> SeatState:
    return _player(sent, language)._replace(
        ready=sent.ready,
        slow=sent.slow,
        stood_in=sent.stood_in,
        free=sent.free,
        votes=sent.votes[:MAX_PLAYERS],
        id=sent.id or -1 - seat,
        seat=seat,
    )


def _people(sent: _SentState, seats: tuple[SeatState, ...], language: str) -> tuple[SeatState, ...]:
    """Reads who is at the table. At an older host, that is whoever has a seat."""
    if sent.people is None:
        return tuple(seat for seat in seats if seat.kind is not Role.OPEN)
    return tuple(
        (_player(one, language) if one.seat is None else seats[one.seat])._replace(wait=one.wait, stays=one.stays)
        for one in sent.people
    )


def _standings(sent: _SentState, finished: int, language: str) -> tuple[tuple[HostScore, ...], tuple[int, ...]]:
    """Reads the standings, and each seat's index in them. Where the host sends none, the seats played every round."""
    lines = [_score(one, language) for one in sent.standings or ()]
    seated = {one.seat: line for line, one in enumerate(sent.standings or ())}
    for seat, (one, points) in enumerate(zip(sent.seats, sent.totals, strict=True)):
        if seat not in seated:
            seated[seat], rounds = len(lines), finished if sent.standings is None else 0
            lines.append(HostScore(_name(one, language), clean_avatar(one.avatar), points, rounds))
    return tuple(lines), tuple(seated[seat] for seat in range(len(sent.seats)))


def _score(sent: _SentScore, language: str) -> HostScore:
    return HostScore(_name(sent, language), clean_avatar(sent.avatar), sent.points, sent.rounds, sent.id)


def _evening_end(sent: _SentEvening, language: str) -> EveningEnd:
    name = clean_name(name_in(convert(sent.name, dict[str, str]), language)[:_LONGEST_WORDS])
    line_of = [one.id for one in sent.standings].index
    payments = tuple(Transfer(line_of(one.payer), line_of(one.payee), one.points) for one in sent.settlement)
    standings = tuple(_score(one, language) for one in sent.standings)
    stake = parse_stake(sent.stake or "")
    return EveningEnd(name, sent.finished, standings, payments, stake, sent.note is not None)


def _name(sent: _SentPlayer, language: str) -> str:
    """Returns the name in that language, or an empty one if it makes no sense."""
    with suppress(ValueError, TypeError, LookupError):
        typed = sent.name if sent.names is None else name_in(names(sent.names), language)
        return checked_name(typed[:MAX_NAME])
    return ""
