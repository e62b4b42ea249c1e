"""Enters one player's real cards at a table where the others enter theirs on phones. It shows no other hand."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QVBoxLayout

from thirteen_qt.core.cards import HAND_SIZE
from thirteen_qt.core.entry import Entry
from thirteen_qt.match import commands
from thirteen_qt.match.commands import Command
from thirteen_qt.match.half_entry import HalfEntry
from thirteen_qt.match.handing_in import OwnHand
from thirteen_qt.runner.client import Client
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import card_name
from thirteen_qt.ui.scorekeeper.card_pad import CardPad
from thirteen_qt.ui.scorekeeper.page import Advice, RoundContext
from thirteen_qt.ui.widgets.panel import Panel

_BLANK = Entry.empty(1)


class HandPanel(Panel):
    sheet_width = 868
    padding = 18
    first_focus = CardPad.first_focus

    def __init__(
        self, client: Client, table: RoundContext, send: Callable[..., object], whole_round: Callable[[], object]
    ) -> None:
        """`send` sends commands to the client. `whole_round` opens the host's other ways to enter the round."""
        super().__init__()
        self._client, self._table, self._send, self._whole_round = client, table, send, whole_round
        self._players = [player.id for player in table.players]
        # The pad has one hand, and must still offer the cards of the whole table's deck.
        self._rules = replace(table.rules, extra_suits=table.rules.deck(len(table.players)).added_suits)
        view = client.view
        self._seats = range(len(self._players)) if client.screen.keeps_score else client.screen.seats
        awaited = [seat for seat in self._seats if seat not in view.ready]
        self._choose(next(iter([*self._awaited_here, *awaited, *self._seats])))

    @property
    def _awaited_here(self) -> list[int]:
        """The seats that are waited for, and whose players have no phone or had their cards entered here."""
        here = [*(own.seat for own in self._client.hands_entered_here()), *self._client.screen.seats]
        return [seat for seat in here if seat not in self._client.view.ready]

    @property
    def _clashing_hand(self) -> OwnHand | None:
        return next((own for own in self._client.hands_entered_here() if own.seat == self._seat and own.clashes), None)

    @property
    def _is_in(self) -> bool:
        view = self._client.view
        return self._seat in view.ready | view.clashing

    @property
    def _advice(self) -> Advice:
        pad, name = self.pad, self.pad.name(0)
        if own := self._clashing_hand:
            cards = tr("how.comma").join(card_name(clash.card) for clash in own.clashes)
            seats = sorted({seat for clash in own.clashes for seat in clash.seats})
            names = tr("evening_act.between_names").join(player_name(self._table.players[seat]) for seat in seats)
            return Advice(tr("entry.too_often", card=cards, names=names), is_fault=True)
        if pad.advice.is_fault:
            return pad.advice
        if self._is_in:
            return Advice(tr("own_hand.already_in", name=name))
        return Advice(tr("own_hand.check")) if self._is_full else pad.advice

    @property
    def _is_full(self) -> bool:
        return len(self.pad.entry.used) == HAND_SIZE and self.pad.deck.holds(self.pad.entry.used)

    def build(self, column: QVBoxLayout) -> None:
        column.setSpacing(self.px(6))
        names = {seat: tr("own_hand.of", name=player_name(self._table.players[seat])) for seat in self._seats}
        whose = self.drop_down("whose", names, self._seat, self._turn_to, 260)
        whose.setAccessibleName(tr("own_hand.whose"))
        whose.setEnabled(len(names) > 1)
        title = self.label(tr("entry.title", n=self._client.view.number), "title", wrap=False)
        top = self.line(title, whose, None, spacing=20)
        if self._client.screen.keeps_score:
            top.addWidget(
                self.small_button("whole_round", tr("own_hand.whole_round"), "scores", self._open_whole_round)
            )
        column.addLayout(top)
        self.message = self.label("")
        self.message.setFixedHeight(self.px(42))
        column.addWidget(self.message)
        self.pad.build(column)
        self._undo = self.button("undo", tr("action.undo"), self.pad.undo)
        self._clear = self.button("clear", tr("entry.clear"), self.pad.clear)
        close = self.button("cancel", tr("common.close"), self.dismiss)
        footer = self.footer(
            tr("own_hand.hand_in"), self._hand_in, *self.pad.tools(), self._clear, self._undo, None, close
        )
        footer.setStretch(0, 1)
        column.addLayout(footer)
        self.show_state()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.pad.take_key(event) and not self.pad.take_undo_key(event):
            super().keyPressEvent(event)

    def show_state(self) -> None:
        """Brings the widgets up to the pad and to the match."""
        pad, advice = self.pad, self._advice
        pad.show(None)
        self.message.setText(advice.text)
        self.restyle(self.message, "role", "error" if advice.is_fault else "")
        self._undo.setEnabled(pad.history.can_undo)
        self._clear.setEnabled(pad.entry != _BLANK or bool(pad.refusal))
        if primary := self.named("primary"):
            primary.setEnabled(self._is_full and not self._clashing_hand)

    def _choose(self, seat: int) -> None:
        """Gives the pad that seat's draft. A hand that is in stays hidden, unless it was entered here and clashes."""
        self._seat = seat
        alone = self._table._replace(players=[self._table.players[seat]], rules=self._rules)
        self.pad = CardPad(self, alone, _BLANK, self._keep)
        if own := self._clashing_hand:
            self.pad.entry = Entry.of([own.hand.play])
        elif not self._is_in:
            self.pad.entry = self._client.view.entry.for_players([self._players[seat]]).cards
        self._kept = self.pad.entry

    def _turn_to(self, seat: int) -> None:
        self._choose(seat)
        self.rebuild()

    def _keep(self) -> None:
        """Saves the draft. A hand that is being changed is taken back, so that the round is not scored from it."""
        if self.pad.entry != self._kept:
            self._kept = self.pad.entry
            taking_back: list[Command] = [commands.TakeBack(self._players[self._seat])] if self._is_in else []
            self._send(*taking_back, commands.KeepEntry(self._with_draft(self.pad.entry)))
        self.show_state()

    def _with_draft(self, draft: Entry) -> HalfEntry:
        half = self._client.view.entry
        return replace(half.with_entry(draft, [self._players[self._seat]], self._rules), way=half.way)

    def _hand_in(self) -> None:
        hand_in = commands.HandIn(self._players[self._seat], self.pad.entry.play(0, self._rules))
        self._send(commands.KeepEntry(self._with_draft(_BLANK)), hand_in)
        # The last hand closes the panel, since it ends the round.
        if not self.isVisible():
            return
        if self._seat in self._client.view.clashing:
            self.show_state()
        elif others := [seat for seat in self._awaited_here if seat != self._seat]:
            self._turn_to(others[0])
        else:
            self.dismiss()

    def _open_whole_round(self) -> None:
        self.dismiss()
        self._whole_round()
