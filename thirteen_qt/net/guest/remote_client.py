"""A client of a match that runs at another computer's table."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import reduce

from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.draft import Draft
from thirteen_qt.core.setting import parse_play
from thirteen_qt.match import commands, events
from thirteen_qt.match.commands import Command, HandCommand, Refusal, RefusedError, require
from thirteen_qt.match.events import Event
from thirteen_qt.match.handing_in import OwnHand
from thirteen_qt.match.hands import hand_after
from thirteen_qt.match.state import Hand, Phase
from thirteen_qt.match.view import View
from thirteen_qt.net.guest.guest_record import GuestRecord
from thirteen_qt.net.guest.own_real_cards import OwnCommand, OwnRealCards
from thirteen_qt.net.protocol.host_messages import HostState
from thirteen_qt.net.protocol.messages import NONSENSE, Json
from thirteen_qt.plugin_host.plugins import FindBot
from thirteen_qt.runner.client import Client, Screen


class RemoteClient(Client):
    """Makes its view from the host's last `state`. What the player does shows at once, and is sent until it arrives."""

    def __init__(self, state: HostState, saved: GuestRecord, bots: FindBot, send: Callable[[Json], object]) -> None:
        super().__init__(bots)
        self._state, self._saved, self._send_to_host = state, saved, send
        self._gone_on_from = 0
        self._real_cards = OwnRealCards()
        self._view = self._view_of(state, None)

    @property
    def screen(self) -> Screen:
        seats = () if self._state.seat is None else (self._state.seat,)
        return Screen(seats, is_online=True, allows_hints=self._state.options.hints, keeps_score=False)

    @property
    def view(self) -> View:
        if self._view.phase is Phase.ENTERING:
            return self._real_cards.shown_in(self._view, self._state.seat)
        if self._view.cards and not self._view.hand.play:
            return self._view
        return replace(self._view, seat=None, cards=None, hand=Hand())

    @property
    def unconfirmed_messages(self) -> list[Json]:
        """The messages for what the player has done, and the host's last state does not show."""
        state, play = self._state, self._view.hand.play
        if state.seat is None:
            return []
        if state.phase == Phase.ENTERING:
            return self._real_cards.messages(state)
        if play and not state.played:
            return [{"type": "play", "round": state.round, "play": str(play)}]
        if state.phase == Phase.RESULT and self._gone_on_from == state.round and not state.seats[state.seat].ready:
            return [{"type": "next", "round": state.round}]
        return []

    def follow(self, state: HostState) -> None:
        """Takes in a new state of the same match. It may raise StoreError."""
        before, after = self._view, self._view_of(state, self._view)
        happened: list[Event] = []
        if before.record.seated != after.record.seated:
            happened.append(events.SeatsChanged())
        if (state.phase, state.round, after.cards) != (self._state.phase, self._state.round, before.cards):
            if after.result:
                happened.append(events.RoundScored(after.result))
            elif after.phase is Phase.SETTING:
                happened.append(events.CardsDealt())
            elif after.phase is Phase.OVER:
                happened.append(events.MatchEnded())
        if (state.phase, state.round, state.seat) != (self._state.phase, self._state.round, self._state.seat):
            self._real_cards = OwnRealCards()
        if state.phase == Phase.ENTERING:
            # The round may have been undone, and then has another result.
            self._real_cards, self._gone_on_from = self._real_cards.following(state), 0
        self._state, self._view = state, after
        self._announce(happened)

    def send(self, *sent: Command) -> None:
        state, before = self._state, self._view
        view = before
        if own := [command for command in sent if isinstance(command, OwnCommand)]:
            self._enter(own)
            return
        for command in sent:
            view = self._view_after(view, command)
        if view == before:
            return
        hand = view.hand
        if view.cards:
            self._saved.note(
                dealt=state.round, draft=str(hand.draft or ""), play=str(hand.play or ""), hinted=hand.hinted
            )
        else:
            self._gone_on_from = state.round
        self._view = view
        if hand.hinted and not before.hand.hinted and state.options.hints:
            self._send_to_host({"type": "hint", "round": state.round})
        for message in self.unconfirmed_messages:
            self._send_to_host(message)
        self._announce([events.HandConfirmed(state.seat)] if hand.play and state.seat is not None else [])

    def go_on(self) -> None:
        """Goes on from a result. No round waits for an onlooker, who follows when the players do."""
        if self.screen.seats:
            super().go_on()

    def advance(self, *, one_by_one: bool = False) -> None:
        """Does nothing, since the bots are the host's."""

    def hands_entered_here(self) -> list[OwnHand]:
        return self._real_cards.hands(self._state, self._view)

    def _enter(self, sent: list[OwnCommand]) -> None:
        """Changes this guest's own real cards. Raises RefusedError."""
        state, before = self._state, self._real_cards
        require(state.phase == Phase.ENTERING, Refusal.WRONG_PHASE)
        own = [self._view.players[seat] for seat in self.screen.seats]
        require(all(isinstance(one, commands.KeepEntry) or one.player in own for one in sent), Refusal.NO_SUCH_SEAT)
        self._real_cards = reduce(OwnRealCards.after, sent, before)
        for message in self.unconfirmed_messages if self._real_cards.unconfirmed != before.unconfirmed else ():
            self._send_to_host(message)
        self._announce([])

    def _view_after(self, view: View, command: Command) -> View:
        """Returns the view as the host will have it once it has the command. Raises RefusedError."""
        if not isinstance(command, HandCommand | commands.GoOn) or command.seat != view.seat:
            raise RefusedError(Refusal.NO_SUCH_SEAT)
        seat = command.seat
        if isinstance(command, commands.GoOn):
            require(view.phase is Phase.RESULT, Refusal.WRONG_PHASE)
            return replace(view, ready=view.ready | {seat})
        if view.cards is None:
            raise RefusedError(Refusal.WRONG_PHASE)
        if isinstance(command, commands.Confirm) and command.play == view.hand.play:
            return view
        hand = hand_after(view.hand, view.cards, command)
        return replace(view, hand=hand, ready=view.ready | {seat} if hand.play else view.ready)

    def _view_of(self, state: HostState, before: View | None) -> View:
        if before and before.phase is Phase.OVER:
            # A finished match never changes, whoever leaves the table or comes to it.
            return before
        seat, record = state.seat, self._saved.match_of(state)
        ready = frozenset(place for place, one in enumerate(state.seats) if one.ready)
        if state.phase == Phase.ENTERING or (state.phase == Phase.SETTING and seat is None):
            return View(None, record, Phase(state.phase), state.round, ready, state.banker, clashing=state.clashing)
        if state.phase == Phase.SETTING and seat is not None:
            cards = SeatView(state.hand, record.rules, len(state.seats), is_banker=seat == state.banker)
            view = View(seat, record, Phase.SETTING, state.round, ready, state.banker, cards=cards)
            return self._with_own_moves(view, state, seat)
        if state.phase == Phase.OVER or state.result is None:
            return View(seat, record, Phase.OVER, record.played)
        # The same record as before, so that the showdown does not start again with each state.
        result = before.result if before and before.result and before.result.plays == state.result.plays else None
        result = result or self._saved.as_round(state, state.round, state.result, state.help_given, state.played_by)
        if self._gone_on_from == state.round and seat is not None:
            ready |= {seat}
        return View(seat, record, Phase.RESULT, state.round, ready, result.banker, result=result)

    def _with_own_moves(self, view: View, state: HostState, seat: int) -> View:
        """Adds what the player has done with this hand, by the host's word and by this computer's save."""
        notes = self._saved.notes
        is_noted = notes.dealt == state.round
        if state.help_given.hinted or (is_noted and notes.hinted):
            view = self._view_after(view, commands.TakeHint(seat))
        with suppress(RefusedError, *NONSENSE):
            if is_noted:
                view = self._view_after(view, commands.MoveCards(seat, Draft.parse(notes.draft)))
        with suppress(RefusedError, *NONSENSE):
            if is_noted or state.played:
                view = self._view_after(view, commands.Confirm(seat, state.played or parse_play(notes.play)))
        return view
