"""Lets guests in, and carries out what they ask of their tables. It lives on the tables' thread."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import NamedTuple

from thirteen_qt.ai.accuracy import is_rough
from thirteen_qt.core.cards import without
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.setting import Play, Setting
from thirteen_qt.match import commands
from thirteen_qt.match.commands import Refusal, RefusedError
from thirteen_qt.match.entries import entry_of, entry_text
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.match.state import Phase
from thirteen_qt.net.host import advice, entering, state_message
from thirteen_qt.net.host.admission import admitted, recognised
from thirteen_qt.net.host.channel import Channel
from thirteen_qt.net.host.explanations import explained
from thirteen_qt.net.host.older_copies import suits_older_copies
from thirteen_qt.net.host.rate_limit import RateLimit
from thirteen_qt.net.host.seating_plan import Member
from thirteen_qt.net.host.table import Table
from thirteen_qt.net.host.votes import Motion, Vote
from thirteen_qt.net.protocol import limits
from thirteen_qt.net.protocol.messages import FINAL, Code, Json, Refused, Request, encode
from thirteen_qt.net.protocol.seats import new_secret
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
            elif guest.is_current:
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
        if (guest := self._guests.pop(channel, None)) and guest.is_current:
            _log.info("%s: %r has lost the connection", guest.table.label, guest.name)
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
        suits = suits_older_copies(table.plan.lineup.seats, table.options)
        _need(suits or not request.is_from_older_copy, Code.WRONG_PROTOCOL)
        token = request.token or request.new_token or new_secret()
        known = recognised(table, request, token)
        is_back = known is not None and known.token == token and not known.has_left
        self._check_pace(table, table.plan.members.index(known) if is_back else None)
        if table.is_abandoned and not (known and known in table.plan.members):
            table.clear()
        plan = admitted(table, request, token, known)
        guest = self._guests[channel] = Guest(table, token, channel)
        try:
            table.connect(token, channel, plan, is_older_copy=request.is_from_older_copy)
        except (StoreError, RefusedError):
            del self._guests[channel]
            raise
        if guest.is_current:
            seat = table.plan.seat_of(guest.player)
            where = "watches" if seat is None else f"{'is back in' if is_back else 'takes'} seat {seat + 1}"
            _log.info("%s: %r %s", table.label, guest.name, where)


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
    def member(self) -> Member:
        if (member := self.table.plan.holder_of(self.token)) is None:
            raise Refused(Code.REMOVED)
        return member

    @property
    def player(self) -> int:
        return self.member.player

    @property
    def name(self) -> str:
        return self.table.store.identity_of(self.player).name

    @property
    def seat(self) -> int:
        """The guest's seat. It refuses the request of an onlooker."""
        if (seat := self.table.plan.seat_of(self.player)) is None:
            raise Refused(Code.NOT_ALLOWED)
        return seat

    @property
    def is_current(self) -> bool:
        """Says whether this is still the guest's connection. Another with the same token may have replaced it."""
        return self.table.guests.channel_of(self.token) is self.channel

    def carry_out(self, request: Request) -> None:
        handlers: dict[str, Callable[[Request], None]] = {
            "play": self._play,
            "enter": self._change_real_cards,
            "take_back": self._change_real_cards,
            "add_person": lambda request: entering.add_person(self.table, request.name),
            "remove_person": lambda request: entering.remove_person(self.table, request.player),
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
            "same": self._same,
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
        if play == self._confirmed_play(request.round):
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

    def _confirmed_play(self, number: int) -> Play | None:
        """Returns what this guest played in that finished round, or else has confirmed in the open one."""
        if scored := self.table.store.round(number):
            seat = self.table.roll.seat_in(self.player, scored)
            return None if seat is None or not scored.plays else scored.plays[seat]
        return self.table.runner.view(self.seat).hand.play if self.table.runner else None

    def _change_real_cards(self, request: Request) -> None:
        runner = self._runner(request, Phase.ENTERING)
        before = runner.match
        entering.change_hand(runner, self.table.roll, self.player, request.player or self.player, request.play)
        if runner.match == before:
            self.table.send_state(only=self.token)

    def _next(self, request: Request) -> None:
        runner = self.table.runner
        if runner and self.table.roll.is_result_left_to_onlookers and request.round == runner.record.played:
            self.table.stand_in(*self.table.plan.human_seats)
            return
        if runner and 0 < request.round <= runner.record.played:
            last, seat = runner.match.last, self.table.plan.seat_of(self.player)
            if last is None or last.number != request.round or seat is None or seat in runner.match.seen:
                self.table.send_state(only=self.token)
                return
        self._runner(request, Phase.RESULT).send(commands.GoOn(self.seat))
        if self.table.roll.is_result_done:
            self.table.advance()
        self.channel.exempt_last_message()

    def _again(self, request: Request) -> None:
        self.table.want_a_match(self.player)

    def _look(self, request: Request) -> None:
        if self.table.phase == Phase.ENTERING:
            answer = entering.looked(request.rows, self._runner(request, Phase.ENTERING).record)
        else:
            cards = self._cards(request)
            placed = [card for row in request.rows for card in row]
            _need(cards.deck.holds(placed), Code.BAD_MESSAGE)
            _need(not without(placed, cards.hand), Code.WRONG_CARDS)
            answer = advice.looked(cards.hand, request.rows, cards.rules, cards.deck)
        self.channel.send(encode({**answer, "round": request.round, "id": request.id}))

    def _explain(self, request: Request) -> None:
        table = self.table
        rules = (table.runner.record if table.runner else table.options).rules
        self.channel.send(explained(rules, len(table.plan.seated)))

    def _hint(self, request: Request) -> None:
        _need(self.table.options.hints, Code.NO_HINTS)
        self._runner(request, Phase.SETTING).send(commands.TakeHint(self.seat))
        self._answer_later(request, partial(advice.hints, self._cards(request)))

    def _review(self, request: Request) -> None:
        self._runner(request, Phase.RESULT, Phase.OVER)
        if (last := self.table.roll.shown_round) is None or not last.plays:
            raise Refused(Code.WRONG_PHASE)
        seat = self.seat
        is_own = self.table.roll.seat_in(self.player, last) == seat and not last.seatings[seat].stood_in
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
        table = self.table
        played = table.store.round(request.round)
        seat = table.roll.seat_in(self.player, played) if played else None
        if played is None or table.runner is None or not (request.any or (played.plays and seat is not None)):
            raise Refused(Code.WRONG_ROUND, round=request.round)
        recalled: Json = {"type": "recalled", "round": request.round}
        if played.plays:
            recalled["result"] = state_message.result_of(played, table.store)
        else:
            recalled |= {"entry": entry_text(entry_of(played)), "banker": played.banker}
        recalled["played_by"] = state_message.played_by(played, table.runner.record)
        is_hinted = seat is not None and played.seatings[seat].had_help
        help_given = {"hinted": is_hinted, "stood_in": [one.stood_in for one in played.seatings]}
        self.channel.send(encode(recalled | help_given))

    def _emote(self, request: Request) -> None:
        if self._is_due(request, limits.BETWEEN_EMOTES):
            self.table.emote(self.player, request.emote)

    def _nudge(self, request: Request) -> None:
        seats, own = self.table.seats, self.table.plan.seat_of(self.player)
        _need(request.seat != own and request.seat < len(seats), Code.NOT_ALLOWED)
        _need(self.table.is_playing and not seats[request.seat].ready, Code.NOT_ALLOWED)
        if self._is_due(request, limits.BETWEEN_NUDGES):
            self.table.nudge(request.seat, own)

    def _stand_in(self, request: Request) -> None:
        self._runner(request, Phase.SETTING, Phase.RESULT, Phase.OVER)
        self.table.vote(Motion(Vote.STAND_IN, request.seat), self.player)

    def _free(self, request: Request) -> None:
        _need(self.table.phase != Phase.SETTING, Code.WRONG_PHASE)
        self.table.vote(Motion(Vote.FREE, request.seat), self.player)

    def _same(self, request: Request) -> None:
        if not isinstance(request.id, int):
            raise Refused(Code.BAD_MESSAGE)
        self.table.vote(Motion(Vote.SAME, request.id), self.player, is_in_favour=request.yes)

    def _leave(self, request: Request) -> None:
        name = self.name
        self.table.leave(self.member)
        _log.info("%s: %r has left", self.table.label, name)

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
            elif self.is_current:
                self.channel.send(encode({**done.result(), "round": request.round}))

        advice.in_the_background(work).add_done_callback(lambda done: self.table.post(partial(answer, done)))
