"""Enters or corrects a round of real cards, in any of three ways."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout

from thirteen_qt.core.entry import Entry
from thirteen_qt.core.order_entry import OrderEntry
from thirteen_qt.core.points_entry import PointsEntry
from thirteen_qt.match.entries import AnyEntry, score_entry
from thirteen_qt.text.language import tr
from thirteen_qt.ui.actions import Action, action_for
from thirteen_qt.ui.scorekeeper.card_pad import CardPad
from thirteen_qt.ui.scorekeeper.order_page import OrderPage
from thirteen_qt.ui.scorekeeper.page import Page, Table
from thirteen_qt.ui.scorekeeper.points_page import PointsPage
from thirteen_qt.ui.widgets.panel import Panel

_PAGE_HEIGHT = 398


class EntryPanel(Panel):
    sheet_width = 868
    padding = 18

    def __init__(
        self,
        title: str,
        table: Table,
        entry: AnyEntry,
        banker: int | None,
        *,
        done: Callable[[AnyEntry, int | None], object],
        changed: Callable[[AnyEntry], object] = lambda entry: None,
        delete: Callable[[], object] | None = None,
    ) -> None:
        """It opens on the page of `entry`. `done` is also told the banker's seat."""
        seats = len(table.players)
        super().__init__()
        self._title, self._table, self._banker = title, table, banker
        self._done, self._changed, self._delete = done, changed, delete
        self._pages: dict[str, Page[Any]] = {
            "points": PointsPage(self, table, PointsEntry.empty(seats), self._follow),
            "order": OrderPage(self, table, OrderEntry.empty(seats), self._follow),
            "cards": CardPad(self, table, Entry.empty(seats), self._follow),
        }
        self._way = next(way for way, page in self._pages.items() if type(page.empty) is type(entry))
        self.page.entry = entry
        self.first_focus = self._focus_name = self.page.first_focus

    @property
    def page(self) -> Page[Any]:
        return self._pages[self._way]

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
        self._clear = self.button("clear", tr("entry.clear"), self.page.clear)
        footer = self.footer(
            tr("entry.score"), self._score, *tools, self._clear, self._undo, None, self.cancel_button()
        )
        if tools and isinstance(tools[0], QLineEdit):
            footer.setStretch(0, 1)
        column.addLayout(footer)
        self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.page.take_key(event):
            return
        if action_for(event) is Action.UNDO:
            self.page.undo()
        else:
            super().keyPressEvent(event)

    def _message_line(self) -> QHBoxLayout:
        self.message = self.label("")
        self.message.setFixedHeight(self.px(40))
        line = self.line(spacing=12)
        line.addWidget(self.message, 1)
        if self._banker is not None:
            names = {seat: tr("entry.banker", name=self.page.name(seat)) for seat in range(len(self._table.players))}
            box = self.drop_down("banker", names, self._banker, self._pass_bank, 190)
            box.setAccessibleName(tr("table.has_bank"))
            line.addWidget(box)
        return line

    def _turn_to(self, way: str) -> None:
        self._way = way
        self.first_focus = self.page.first_focus
        self.rebuild()
        if not self._by_keys and (first := self.named(self.first_focus)):
            first.setFocus()

    def _pass_bank(self, seat: int) -> None:
        self._banker = seat
        self._show()

    def _follow(self) -> None:
        self._show()
        self._changed(self.page.entry)

    def _show(self) -> None:
        page = self.page
        scored = score_entry(page.entry, self._table.rules, self._banker or 0) if page.can_score else None
        page.show(scored.totals if scored else None)
        self.message.setText(page.advice.text)
        self.restyle(self.message, "role", "error" if page.advice.is_fault else "")
        self._undo.setEnabled(page.history.can_undo)
        self._clear.setEnabled(page.entry != page.empty or bool(page.refusal))
        if primary := self.named("primary"):
            primary.setEnabled(scored is not None)

    def _score(self) -> None:
        self._leave(partial(self._done, self.page.entry, self._banker))

    def _leave(self, then: Callable[[], object]) -> None:
        self.dismiss()
        then()
