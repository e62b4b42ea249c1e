"""Enters or corrects a round of real cards, in any of three ways."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout

from thirteen_qt.core.entry import Entry
from thirteen_qt.core.order_entry import OrderEntry
from thirteen_qt.core.points_entry import PointsEntry
from thirteen_qt.match.entries import AnyEntry, Way, score_entry
from thirteen_qt.match.half_entry import HalfEntry
from thirteen_qt.match.players import Player
from thirteen_qt.text.language import tr
from thirteen_qt.ui.actions import Action, key_label
from thirteen_qt.ui.scorekeeper.card_pad import CardPad
from thirteen_qt.ui.scorekeeper.order_page import OrderPage
from thirteen_qt.ui.scorekeeper.page import EntryPage, RoundContext
from thirteen_qt.ui.scorekeeper.points_page import PointsPage
from thirteen_qt.ui.widgets.panel import Panel

_PAGE_HEIGHT = 398


class EntryPanel(Panel):
    sheet_width = 868
    padding = 18

    def __init__(
        self,
        title: str,
        table: RoundContext,
        entry: HalfEntry,
        banker: int | None,
        *,
        done: Callable[[AnyEntry, int | None], object],
        keep: Callable[[HalfEntry], object] | None = None,
        delete: Callable[[], object] | None = None,
        change_players: Callable[[], object] | None = None,
    ) -> None:
        """`keep` is called to save each change; without it, leaving asks first. `done` gets the entry and the banker's
        seat.
        """
        seats = len(table.players)
        super().__init__()
        self._title, self._table, self._banker = title, table, banker
        self._done, self._keep, self._delete, self._change_players = done, keep, delete, change_players
        self._players, self._entry = [player.id for player in table.players], entry
        self._card_pad = CardPad(self, table, Entry.empty(seats), self._follow)
        self._card_pad.typed = entry.typed
        self._pages: dict[Way, EntryPage[Any]] = {
            Way.POINTS: PointsPage(self, table, PointsEntry.empty(seats), self._follow),
            Way.ORDER: OrderPage(self, table, OrderEntry.empty(seats), self._follow),
            Way.CARDS: self._card_pad,
        }
        for way, page in self._pages.items():
            page.entry = entry.for_players(self._players).entry(way)
        self._way = entry.way or Way.ORDER
        self._as_opened = self._contents
        self.first_focus = self._focus_name = self.page.first_focus

    @property
    def page(self) -> EntryPage[Any]:
        return self._pages[self._way]

    @property
    def players(self) -> Sequence[Player]:
        return self._table.players

    def seat(self, players: Sequence[Player]) -> None:
        """Gives what is entered for each seat, in every way, to those players."""
        self._table, self._players = self._table._replace(players=players), [player.id for player in players]
        for page in self._pages.values():
            page.table = self._table
        self.rebuild()

    @property
    def has_unsaved_work(self) -> bool:
        return self._keep is None and self._contents != self._as_opened

    @property
    def _contents(self) -> list[object]:
        return [*(page.entry for page in self._pages.values()), self._card_pad.typed, self._banker, self._players]

    def build(self, column: QVBoxLayout) -> None:
        column.setSpacing(self.px(4))
        ways = self.choices("way", {way: tr(f"entry.by_{way}") for way in self._pages}, self._way, self._turn_to)
        top = self.line(self.label(self._title, "title", wrap=False), spacing=24)
        top.addLayout(ways, 1)
        if self._delete:
            top.addWidget(self.small_button("delete", tr("entry.delete"), "trash", partial(self._leave, self._delete)))
        column.addLayout(top)
        column.addLayout(self._message_line())
        page = self.column(None, spacing=4)
        self.page.build(page)
        page.addStretch()
        body = self.line(page)
        body.addStrut(self.px(_PAGE_HEIGHT))
        column.addLayout(body)
        tools = self.page.tools()
        self._undo = self.button("undo", tr("action.undo"), self.page.undo)
        self._redo = self.button("redo", tr("action.redo"), self.page.redo)
        for action, button in ((Action.UNDO, self._undo), (Action.REDO, self._redo)):
            button.setToolTip(f"{button.text()}  [{key_label(action)}]")
        self._clear = self.button("clear", tr("entry.clear"), self.page.clear)
        cancel = self.button("cancel", tr("common.close" if self._keep else "common.cancel"), self.leave)
        footer = self.footer(tr("entry.score"), self._score, *tools, self._clear, self._undo, self._redo, None, cancel)
        if tools and isinstance(tools[0], QLineEdit):
            footer.setStretch(0, 1)
        column.addLayout(footer)
        self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.page.take_key(event) and not self.page.take_undo_key(event):
            super().keyPressEvent(event)

    def _message_line(self) -> QHBoxLayout:
        self.message = self.label("")
        self.message.setFixedHeight(self.px(42))
        line = self.line(spacing=12)
        line.addWidget(self.message, 1)
        if self._change_players:
            line.addWidget(self.small_button("who_played", tr("entry.who_played"), "swap", self._change_players))
        if self._banker is not None:
            names = {seat: tr("entry.banker", name=self.page.name(seat)) for seat in range(len(self._table.players))}
            box = self.drop_down("banker", names, self._banker, self._pass_bank, 190)
            box.setAccessibleName(tr("table.has_bank"))
            line.addWidget(box)
        return line

    def _turn_to(self, way: Way) -> None:
        self._way = way
        self.first_focus = self.page.first_focus
        self.rebuild()
        if not self._by_keys and (first := self.named(self.first_focus)):
            first.setFocus()
        self._follow()

    def _pass_bank(self, seat: int) -> None:
        self._banker = seat
        self._entry = replace(self._entry, banker=self._players[seat])
        self._follow()

    def _follow(self) -> None:
        self._show()
        half = self._entry.with_entry(self.page.entry, self._players, self._table.rules)
        self._entry = replace(half, typed=self._card_pad.typed)
        if self._keep:
            self._keep(self._entry)

    def _show(self) -> None:
        page = self.page
        scored = score_entry(page.entry, self._table.rules, self._banker or 0) if page.can_score else None
        page.show(scored.totals if scored else None)
        self.message.setText(page.advice.text)
        self.restyle(self.message, "role", "error" if page.advice.is_fault else "")
        self._undo.setEnabled(page.history.can_undo)
        self._redo.setEnabled(page.history.can_redo)
        self._clear.setEnabled(page.entry != page.empty or bool(page.refusal))
        if primary := self.named("primary"):
            primary.setEnabled(scored is not None)

    def _score(self) -> None:
        self._leave(partial(self._done, self.page.entry, self._banker))

    def _leave(self, then: Callable[[], object]) -> None:
        self.dismiss()
        then()
