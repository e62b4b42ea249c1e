"""Takes in the order of the players in each row, with any bonus hand, tie, foul or natural."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel, QMenu, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.order_entry import (
    FOUL,
    OrderEntry,
    Special,
    Standing,
    hands_to_name,
    horse_copies,
    horse_may_be_undealt,
    naturals_to_name,
)
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import card_name, category_name, natural_name, row_name, signed
from thirteen_qt.ui.keyboard import key_of
from thirteen_qt.ui.scorekeeper.page import Advice, EntryPage
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.card_buttons import ArrowGrid

_HEADING, _WIDTH = 84, 824
_BIG_NAME, _BIG_ROWS, _BIG_SPECIAL, _BIG_HORSE, _BIG_TOTAL = 136, 374, 126, 50, 72
"""These are the widths of a big table's columns. The rows take the horse's where there is none."""


class OrderPage(EntryPage[OrderEntry]):
    first_focus = "order:front:0"
    _undealt: QPushButton | None = None
    _named: tuple[Natural, ...] = ()
    """The naturals that the entry has held. One that was named at a bigger table must stay on the list."""

    @property
    def advice(self) -> Advice:
        entry, rules = self.entry, self.table.rules
        if clash := entry.clash:
            names = {"ahead": self.name(clash.ahead.seat), "behind": self.name(clash.behind.seat)}
            made = category_name(max(clash.ahead.made, clash.behind.made)).lower()
            key = "entry.clash_tie" if clash.behind.ties else "entry.clash"
            return Advice(tr(key, row=row_name(clash.row), made=made, **names), is_fault=True)
        if (row := entry.open_row) is not None:
            return Advice(tr("entry.order_how", row=row_name(row)))
        copies = horse_copies(rules, len(entry.specials))
        if rules.horse and len(entry.horses) > copies:
            holders = self.names(entry.horses)
            return Advice(tr("entry.too_often", card=card_name(rules.horse), names=holders), is_fault=True)
        if rules.horse and entry.lacks_horse(rules):
            return Advice(tr("entry.horses_how" if copies > 1 else "entry.horse_how", card=card_name(rules.horse)))
        if rules.horse and 0 < len(entry.horses) < copies:
            return Advice(tr("entry.second_horse", card=card_name(rules.horse)))
        return Advice(tr("entry.order_ready"))

    def build(self, column: QVBoxLayout) -> None:
        rules, grid = self.table.rules, QGridLayout()
        self._places: dict[tuple[Row, int], QPushButton] = {}
        self._extras: dict[tuple[Row, int], QPushButton] = {}
        self._specials: list[QComboBox] = []
        self._horses: list[QPushButton] = []
        self._totals: list[QLabel] = []
        self._named += tuple(one for one in self.entry.specials if isinstance(one, Natural))
        naturals = (*naturals_to_name(rules, len(self.table.players)), *self._named)
        self._options: dict[Special, str] = {None: tr("entry.nothing_special"), FOUL: tr("showdown.foul")}
        self._options |= {one: natural_name(one) for one in naturals}
        if self.is_big_table:
            self._lay_out_in_lines(grid)
        else:
            self._lay_out_in_columns(grid)
        column.addLayout(self.panel.line(None, grid, None))

    def tools(self) -> list[QWidget]:
        if not horse_may_be_undealt(self.table.rules, len(self.table.players)):
            return []
        self._undealt = self.panel.button(
            "horse:nobody", tr("entry.horse_undealt"), lambda: self.apply(self.entry.with_undealt_toggled())
        )
        self._undealt.setCheckable(True)
        return [self._undealt]

    def show(self, totals: Sequence[int] | None) -> None:
        entry = self.entry
        for (row, seat), button in self._places.items():
            place, standing = entry.place(row, seat), entry.standing(row, seat)
            is_tied = place and sum(entry.place(row, other) == place for other in entry.setters) > 1
            made = category_name(standing.made) if standing and standing.made is not Category.HIGH_CARD else ""
            if place:
                words = tr(f"entry.place_{place}") + (" =" if is_tied else "")
            else:
                words = "?" if seat in entry.setters else "–"
            button.setText(f"{words}\n{made}" if made else words)
            self.panel.restyle(button, "twoLines", bool(made))
            self.panel.restyle(button, "quiet", place != 1)
            button.setChecked(place is not None)
            button.setAccessibleName(
                ", ".join(filter(None, (row_name(row), self.name(seat), words if place else "", made)))
            )
            for one in self._buttons(row, seat):
                one.setEnabled(seat in entry.setters)
        for seat, box in enumerate(self._specials):
            box.blockSignals(True)
            box.setCurrentIndex(list(self._options).index(entry.specials[seat]))
            box.blockSignals(False)
            box.setToolTip(box.currentText() if entry.specials[seat] else "")
        for seat, button in enumerate(self._horses):
            button.setChecked(seat in entry.horses)
            button.setIconSize(QSize(1, 1) * self.panel.px(18 if seat in entry.horses else 0))
        if self._undealt:
            self._undealt.setChecked(entry.horse_undealt)
        for seat, label in enumerate(self._totals):
            label.setText(signed(totals[seat]) if totals else "·")
            label.setAccessibleName(tr("spoken.seat", name=self.name(seat), points=label.text()) if totals else " ")
            label.setStyleSheet(f"color: {look.points_colour(totals[seat] if totals else 0)}")

    def take_key(self, event: QKeyEvent) -> bool:
        """Gives the next place in the open row to the player whose number was pressed."""
        seat, row = key_of(event) - Qt.Key.Key_1, self.entry.open_row
        if not 0 <= seat < len(self.table.players) or row is None or event.isAutoRepeat():
            return False
        self.apply(self.entry.picked(row, seat))
        return True

    def _lay_out_in_columns(self, grid: QGridLayout) -> None:
        """Gives each player a column."""
        panel, seats = self.panel, range(len(self.table.players))
        width = min(230, (_WIDTH - _HEADING) // len(seats) - 12)
        grid.setHorizontalSpacing(panel.px(12))
        grid.setVerticalSpacing(panel.px(8))
        for line, title in enumerate(self._titles, start=1):
            grid.addWidget(panel.short_label(title, "heading", _HEADING), line, 0)
        for seat in seats:
            grid.addLayout(self.name_plate(seat, width), 0, 1 + seat)
            grid.setColumnMinimumWidth(1 + seat, panel.px(width))
        for row in Row:
            for seat in seats:
                grid.addLayout(panel.line(*self._cell(row, seat, width - 37, 34, 54), spacing=3), 1 + row, 1 + seat)
        for line, make in enumerate(self._makers, start=1 + len(Row)):
            for seat in seats:
                grid.addWidget(make(seat), line, 1 + seat)
        ArrowGrid(grid, [[one for seat in seats for one in self._buttons(row, seat)] for row in Row])

    def _lay_out_in_lines(self, grid: QGridLayout) -> None:
        """Gives each player a line, which starts with the number key that picks them."""
        panel, seats = self.panel, range(len(self.table.players))
        widths = [_BIG_SPECIAL, _BIG_HORSE, _BIG_TOTAL] if self.table.rules.horse else [_BIG_SPECIAL, _BIG_TOTAL]
        width = (_BIG_ROWS + (0 if self.table.rules.horse else _BIG_HORSE)) // len(Row)
        height = min(54, 368 // len(seats) - 3)
        grid.setHorizontalSpacing(panel.px(7))
        grid.setVerticalSpacing(panel.px(3))
        for column, title in enumerate(self._titles, start=1):
            grid.addWidget(panel.label(title, "heading", wrap=False), 0, column, look.CENTRE)
        for seat in seats:
            key = panel.line(spacing=5)
            key.addWidget(panel.label(str(seat + 1), "key", wrap=False), 0, look.CENTRE)
            key.addLayout(self.name_plate(seat, _BIG_NAME, 28, is_small=True))
            grid.addLayout(key, 1 + seat, 0)
            grid.setRowMinimumHeight(1 + seat, panel.px(height))
        for row in Row:
            for seat in seats:
                cell = self._cell(row, seat, width - 28, 26, height)
                grid.addLayout(panel.line(*cell, spacing=2), 1 + seat, 1 + row)
        for column, (make, room) in enumerate(zip(self._makers, widths, strict=True), start=1 + len(Row)):
            for seat in seats:
                grid.addWidget(widget := make(seat), 1 + seat, column)
                widget.setFixedWidth(panel.px(room))
            grid.setColumnMinimumWidth(column, panel.px(room))
        ArrowGrid(grid, [[one for row in Row for one in self._buttons(row, seat)] for seat in seats])

    @property
    def _titles(self) -> list[str]:
        horse = [tr("table.horse")] if self.table.rules.horse else []
        return [*map(row_name, Row), tr("entry.special"), *horse, tr("showdown.total")]

    @property
    def _makers(self) -> list[Callable[[int], QWidget]]:
        """The functions that make a seat's widgets after its three rows."""
        return [self._special, self._horse, self._total] if self.table.rules.horse else [self._special, self._total]

    def _buttons(self, row: Row, seat: int) -> tuple[QPushButton, QPushButton]:
        return self._places[row, seat], self._extras[row, seat]

    def _cell(self, row: Row, seat: int, width: int, star_width: int, height: int) -> tuple[QPushButton, QPushButton]:
        panel = self.panel
        place = panel.button(f"order:{row.key}:{seat}", "", lambda: self.apply(self.entry.picked(row, seat)))
        place.setCheckable(True)
        place.setProperty("medium" if self.is_big_table else "large", True)
        place.setFixedSize(panel.px(width), panel.px(height))
        place.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Minimum)
        more = panel.small_button(f"more:{row.key}:{seat}", "", "star", partial(self._offer_more, row, seat))
        more.setAccessibleName(f"{row_name(row)}, {self.name(seat)}: {tr('entry.more')}")
        more.setToolTip(tr("entry.more"))
        more.setProperty("bare", True)
        more.setFixedWidth(panel.px(star_width))
        more.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Minimum)
        self._places[row, seat], self._extras[row, seat] = place, more
        return place, more

    def _special(self, seat: int) -> QComboBox:
        box = self.panel.drop_down(
            f"special:{seat}", self._options, None, lambda special: self.apply(self.entry.with_special(seat, special))
        )
        box.setAccessibleName(f"{self.name(seat)}: {tr('entry.special')}")
        box.view().setMinimumWidth(self.panel.px(210))
        self._specials.append(box)
        return box

    def _horse(self, seat: int) -> QPushButton:
        words, icon = ("", "check") if self.is_big_table else (tr("entry.has_horse"), "")
        button = self.panel.small_button(
            f"horse:{seat}", words, icon, lambda: self.apply(self.entry.with_horse_toggled(seat, self.table.rules))
        )
        button.setCheckable(True)
        button.setAccessibleName(f"{self.name(seat)}, {tr('entry.has_horse')}")
        self._horses.append(button)
        return button

    def _total(self, seat: int) -> QLabel:
        label = self.panel.label("", "name" if self.is_big_table else "total", wrap=False)
        label.setAlignment(look.CENTRE)
        self._totals.append(label)
        return label

    def _offer_more(self, row: Row, seat: int) -> None:
        def offer(text: str, changed: Standing, *, is_chosen: bool) -> None:
            item = menu.addAction(text.replace("&", "&&"))
            item.setCheckable(True)
            item.setChecked(is_chosen)
            item.triggered.connect(lambda: self.apply(entry.with_standing(row, changed)))

        entry, rules, button = self.entry, self.table.rules, self._extras[row, seat]
        standing = entry.standing(row, seat) or Standing(seat)
        menu = QMenu(button)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        offer(tr("entry.no_bonus"), standing._replace(made=Category.HIGH_CARD), is_chosen=not standing.made)
        for kind in hands_to_name(rules, len(entry.specials), row):
            words = category_name(kind) + (f"\t+{rules.bonus(row, kind)}" if rules.bonus(row, kind) else "")
            offer(words, standing._replace(made=kind), is_chosen=standing.made is kind)
        order = entry.with_standing(row, standing).order(row)
        if place := [one.seat for one in order].index(seat):
            ahead = order[place - 1]
            tied = standing._replace(ties=False) if standing.ties else Standing(seat, ahead.made, ties=True)
            menu.addSeparator()
            offer(tr("entry.ties_with", name=self.name(ahead.seat)), tied, is_chosen=standing.ties)
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))
