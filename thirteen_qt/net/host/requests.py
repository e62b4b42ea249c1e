"""Lets guests in, and carries out what they ask of their tables. It lives on the tables' thread."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf
from typing import NamedTuple

from thirteen_qt.ai.accuracy import is_rough
from thirteen_qt.core.cards import without
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.setting import Setting
from thirteen_qt.formats.typed_names import look_alike
from thirteen_qt.match import commands
from thirteen_qt.match.commands import Refusal, RefusedError
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.match.state import Phase
from thirteen_qt.net.host import advice, state_message
from thirteen_qt.net.host.channel import Channel
from thirteen_qt.net.host.explanations import explained
from thirteen_qt.net.host.older_copies import suits_older_copies
from thirteen_qt.net.host.rate_limit import RateLimit
from thirteen_qt.net.host.saved_table import Occupant
from thirteen_qt.net.host.table import Table
from thirteen_qt.net.host.votes import Motion, Vote
from thirteen_qt.net.protocol import limits
from thirteen_qt.net.protocol.messages import FINAL, Code, Json, Refused, Request, encode
from thirteen_qt.net.protocol.seats import Role, new_secret
from thirteen_qt.runner.runner import Runner
from thirteen_qt.store.errors import StoreError
from thirteen_qt.system import log
from thirteen_qt.text.language import LANGUAGES, phrases

_log = logging.getLogger(__name__)
_CODES = {
    Refusal.WRONG_PHASE: Code.WRONG_PHASE,
    Refusal.WRONG_CARDS: Code.WRONG_CARDS,
    Refusal.ALREADY_PLAYED: Code.ALREADY_PLAYED,
}


def _need(holds: object, code: Code) -> None:
    if not holds:
        raise Refused(code)


def refuse(channel: Channel, refused: Refused, about: str | None = None) -> None:
    """Sends the guest an error, and closes the connection if the error is final or the guest is too fast."""
    channel.send(encode(refused.as_message(about)))
    if refused.code in (*FINAL, Code.TOO_FAST):
        channel.close()


class RequestHandler:
    def __init__(self, tables: Sequence[Table]) -> None:
        self._tables = tables
        self._guests: dict[Channel, Guest] = {}
        self._joins: dict[tuple[Table, int | None], RateLimit] = {}
        # Read now, so that no table waits for the files at the first foul.
        for language in LANGUAGES:
            phrases(language)

    def receive(self, channel: Channel, request: Request) -> None:
        """Carries out a request. It never raises: a fault in the game costs only that guest their connection."""
        guest = self._guests.get(channel)
        try:
            if request.type == "join":
                _need(guest is None, Code.ALREADY_JOINED)
                self._join(channel, request)
            elif guest is None:
                raise Refused(Code.NOT_JOINED)
            elif guest.holds_the_seat:
                guest.carry_out(request)
        except Refused as refused:
            refuse(channel, refused, request.type)
        except RefusedError as error:
            refuse(channel, Refused(_CODES.get(error.refusal, Code.NOT_ALLOWED)), request.type)
        except StoreError as error:
            refuse(channel, Refused(Code.NOT_SAVED), request.type)
            if table := guest.table if guest else self._table_of(request):
                table.on_save_error(error)
        except Exception as error:
            _log.error("a guest's %s failed; see %s", request.type, log.record(log.describe(error))[1])
            channel.close()

    def disconnect(self, channel: Channel) -> None:
        if (guest := self._guests.pop(channel, None)) and guest.holds_the_seat:
            _log.info("%s: seat %d has lost its connection", guest.table.label, guest.seat + 1)
            guest.table.disconnect(guest.token)

    def tick(self) -> None:
        """Runs the tables' clocks, and sends the reviews that waited for the coach. Call it about once a second."""
        for table in self._tables:
            table.tick()
        for guest in self._guests.values():
            guest.send_pending_review()

    def _table_of(self, request: Request) -> Table | None:
        for table in self._tables:
            saved = table.saved
            if request.table == saved.secret or (request.token and request.table in saved.old_secrets):
                return None if table.is_closed else table
        return None

    def _check_pace(self, table: Table, returning_to: int | None) -> None:
        """Refuses joins that come too fast. A connection's own limit does nothing against a stream of new ones."""
        limit = limits.NEW_SEATS if returning_to is None else limits.RETURNS
        _need(self._joins.setdefault((table, returning_to), RateLimit(*limit)).take(table.now()), Code.TOO_FAST)

    def _join(self, channel: Channel, request: Request) -> None:
        if (table := self._table_of(request)) is None:
            raise Refused(Code.NO_TABLE)
        saved, token = table.saved, request.token or request.new_token or new_secret()
        _need(not request.is_from_older_copy or suits_older_copies(saved), Code.WRONG_PROTOCOL)
        own = saved.seat_of(token)
        _need(own is not None or not request.token, Code.BAD_TOKEN)
        if own is None and table.is_abandoned:
            self._check_pace(table, None)
            table.clear()
            saved = table.saved
        if (seat := next(iter(table.free_seats), None) if own is None else own) is None:
            raise Refused(Code.TABLE_FULL)
        occupant = replace(saved.occupants[seat], token=token, has_left=False, is_free=False)
        if own is None and not look_alike(request.name, occupant.name):
            occupant = Occupant(Role.GUEST, request.name, request.avatar, token, occupant.person)
        self._check_pace(table, seat if occupant == saved.occupants[seat] else None)
        self._guests[channel] = Guest(table, token, channel)
        try:
            table.connect(token, channel, saved.seating(seat, occupant), is_older_copy=request.is_from_older_copy)
        except StoreError:
            del self._guests[channel]
            raise
        _log.info("%s: %r %s seat %d", table.label, occupant.name, "takes" if own is None else "is back in", seat + 1)


class _Review(NamedTuple):
    """A guest's request for the verdict on a hand."""

    request: Request
    played: RoundRecord
    seat: int
    is_own: bool

    def answer(self) -> Json:
        played, seat = self.played, self.seat
        verdict = advice.verdict(played.plays[seat], played.rules, len(played.plays), seat == played.banker)
        return {**verdict, "own": self.is_own}


@dataclass
class Guest:
    """Carries out the requests of one connection that has joined."""

    table: Table
    token: str = field(repr=False)
    channel: Channel
    _last_time: dict[str, float] = field(default_factory=dict)
    _pending_review: _Review | None = None

    @property
    def seat(self) -> int:
        if (seat := self.table.saved.seat_of(self.token)) is None:
            raise Refused(Code.REMOVED)
        return seat

    @property
    def holds_the_seat(self) -> bool:
        """Says whether this is still the seat's connection. Another with the same token may have replaced it."""
        return self.table.guests.channel_of(self.token) is self.channel

    def carry_out(self, request: Request) -> None:
        handlers: dict[str, Callable[[Request], None]] = {
            "play": self._play,
            "next": self._next,
            "again": self._again,
            "look": self._look,
            "explain": self._explain,
            "hint": self._hint,
            "review": self._review,
            "recall": self._recall,
            "emote": self._emote,
            "nudge": self._nudge,
            "stand_in": self._stand_in,
            "free": self._free,
            "leave": self._leave,
        }
        handlers[request.type](request)

    def _runner(self, request: Request, *phases: Phase) -> Runner:
        runner = self.table.runner
        if runner is None:
            raise Refused(Code.WRONG_PHASE)
        _need(request.round == runner.view(None).number, Code.WRONG_ROUND)
        _need(runner.match.phase in phases, Code.WRONG_PHASE)
        return runner

    def _cards(self, request: Request) -> SeatView:
        return self._runner(request, Phase.SETTING).match.seat_view(self.seat)

    def _play(self, request: Request) -> None:
        table, play = self.table, request.play
        if play is None:
            raise Refused(Code.BAD_PLAY)
        scored = table.store.round(request.round)
        if play == (scored.plays[self.seat] if scored else table.runner and table.runner.view(self.seat).hand.play):
            table.send_state(only=self.token)
            return
        runner = self._runner(request, Phase.SETTING)
        _need(self._cards(request).deck.holds(play.cards), Code.BAD_PLAY)
        try:
            runner.send(commands.Confirm(self.seat, play))
        except RefusedError as error:
            if error.refusal is not Refusal.ILLEGAL:
                raise
            if isinstance(play, Setting):
                raise Refused(Code.FOUL, foul=advice.foul_in(play.rows, runner.record.rules.ranking)) from None
            raise Refused(Code.NO_NATURAL) from None
        self.channel.exempt_last_message()

    def _next(self, request: Request) -> None:
        runner = self.table.runner
        if runner and 0 < request.round <= runner.record.played:
            last = runner.match.last
            if last is None or last.number != request.round or self.seat in runner.match.seen:
                self.table.send_state(only=self.token)
                return
        self._runner(request, Phase.RESULT).send(commands.GoOn(self.seat))
        self.channel.exempt_last_message()

    def _again(self, request: Request) -> None:
        self.table.want_a_match(self.seat)

    def _look(self, request: Request) -> None:
        cards = self._cards(request)
        placed = [card for row in request.rows for card in row]
        _need(cards.deck.holds(placed), Code.BAD_MESSAGE)
        _need(not without(placed, cards.hand), Code.WRONG_CARDS)
        answer = advice.looked(cards.hand, request.rows, cards.rules, cards.deck)
        self.channel.send(encode({**answer, "round": request.round, "id": request.id}))

    def _explain(self, request: Request) -> None:
        table = self.table
        rules = (table.runner.record if table.runner else table.options).rules
        self.channel.send(explained(rules, len(table.saved.occupants)))

    def _hint(self, request: Request) -> None:
        _need(self.table.options.hints, Code.NO_HINTS)
        self._runner(request, Phase.SETTING).send(commands.TakeHint(self.seat))
        self._answer_later(request, partial(advice.hints, self._cards(request)))

    def _review(self, request: Request) -> None:
        self._runner(request, Phase.RESULT, Phase.OVER)
        if (last := self.table.last) is None:
            raise Refused(Code.WRONG_PHASE)
        seat = self.seat
        is_own = self.table.has_played(seat, last) and not last.seatings[seat].stood_in
        self._pending_review = _Review(request, last, seat, is_own)
        if is_rough(last.rules, len(last.plays)):
            self.channel.send(encode({"type": "learning", "round": request.round}))
        self.send_pending_review()

    def send_pending_review(self) -> None:
        """Answers the guest's last `review`, unless the coach is still being tuned to the table's rules."""
        pending = self._pending_review
        if pending is None or is_rough(pending.played.rules, len(pending.played.plays)):
            return
        self._pending_review = None
        # The next match counts its rounds from 1 again.
        if pending.played.match == self.table.saved.match:
            self._answer_later(pending.request, pending.answer)

    def _recall(self, request: Request) -> None:
        table, seat = self.table, self.seat
        played = table.store.round(request.round)
        if played is None or table.runner is None or not table.has_played(seat, played):
            raise Refused(Code.WRONG_ROUND, round=request.round)
        result = state_message.result_of(played, table.store)
        recalled = {"type": "recalled", "round": request.round, "result": result}
        recalled["played_by"] = state_message.played_by(played, table.runner.record)
        help_given = {"hinted": played.seatings[seat].had_help, "stood_in": [one.stood_in for one in played.seatings]}
        self.channel.send(encode(recalled | help_given))

    def _emote(self, request: Request) -> None:
        if self._is_due(request, limits.BETWEEN_EMOTES):
            self.table.emote(self.seat, request.emote)

    def _nudge(self, request: Request) -> None:
        self._check_other(request.seat)
        _need(self.table.is_playing and not self.table.seats[request.seat].ready, Code.NOT_ALLOWED)
        if self._is_due(request, limits.BETWEEN_NUDGES):
            self.table.nudge(request.seat, self.seat)

    def _stand_in(self, request: Request) -> None:
        self._runner(request, Phase.SETTING, Phase.RESULT, Phase.OVER)
        self.table.vote(Motion(Vote.STAND_IN, request.seat), self.seat)

    def _free(self, request: Request) -> None:
        _need(self.table.phase != Phase.SETTING, Code.WRONG_PHASE)
        self.table.vote(Motion(Vote.FREE, request.seat), self.seat)

    def _leave(self, request: Request) -> None:
        table, seat = self.table, self.seat
        table.leave(seat)
        _log.info("%s: seat %d has left", table.label, seat + 1)

    def _check_other(self, seat: int) -> None:
        _need(seat != self.seat and seat < len(self.table.saved.occupants), Code.NOT_ALLOWED)

    def _is_due(self, request: Request, pause: float) -> bool:
        """Says whether that many seconds have passed since the last such request that counted."""
        now, key = self.table.now(), f"{request.type} {request.seat}"
        if now - self._last_time.get(key, -inf) < pause:
            return False
        self._last_time[key] = now
        return True

    def _answer_later(self, request: Request, work: Callable[[], Json]) -> None:
        def answer(done: Future[Json]) -> None:
            if error := done.exception():
                log.record(log.describe(error))
            elif self.holds_the_seat:
                self.channel.send(encode({**done.result(), "round": request.round}))

        advice.in_the_background(work).add_done_callback(lambda done: self.table.post(partial(answer, done)))
