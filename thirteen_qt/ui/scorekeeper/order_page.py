"""Takes in the order of the players in each row, with any bonus hand, tie, foul or natural."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel, QMenu, QPushButton, QSizePolicy, QVBoxLayout

from thirteen_qt.core.order_entry import FOUL, OrderEntry, Special, Standing, hands_to_name
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import card_name, category_name, natural_name, row_name, signed
from thirteen_qt.ui.keyboard import key_of
from thirteen_qt.ui.scorekeeper.page import Advice, EntryPage
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.card_buttons import ArrowGrid

_HEADING, _WIDTH = 84, 824


class OrderPage(EntryPage[OrderEntry]):
    first_focus = "order:front:0"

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
        if rules.horse and entry.lacks_horse(rules):
            return Advice(tr("entry.horse_how", card=card_name(rules.horse)))
        return Advice(tr("entry.order_ready"))

    def build(self, column: QVBoxLayout) -> None:
        panel, grid, seats = self.panel, QGridLayout(), range(len(self.table.players))
        self._width = width = min(230, (_WIDTH - _HEADING) // len(seats) - 12)
        grid.setHorizontalSpacing(panel.px(12))
        grid.setVerticalSpacing(panel.px(8))
        self._places: dict[tuple[Row, int], QPushButton] = {}
        self._extras: dict[tuple[Row, int], QPushButton] = {}
        self._specials: list[QComboBox] = []
        self._horses: list[QPushButton] = []
        self._totals: list[QLabel] = []
        titles = [*map(row_name, Row), tr("entry.special")]
        if self.table.rules.horse:
            titles.append(tr("table.horse"))
        for line, title in enumerate([*titles, tr("showdown.total")], start=1):
            grid.addWidget(panel.short_label(title, "heading", _HEADING), line, 0)
        for seat in seats:
            grid.addLayout(self.name_plate(seat, width), 0, 1 + seat)
            grid.setColumnMinimumWidth(1 + seat, panel.px(width))
        for row in Row:
            for seat in seats:
                grid.addLayout(panel.line(*self._cell(row, seat), spacing=3), 1 + row, 1 + seat)
        for seat in seats:
            grid.addWidget(self._special(seat), 4, 1 + seat)
        for seat in seats if self.table.rules.horse else ():
            self._horses.append(panel.small_button(f"horse:{seat}", "", "", partial(self._give_horse, seat)))
            self._horses[-1].setCheckable(True)
            self._horses[-1].setText(tr("entry.has_horse"))
            self._horses[-1].setAccessibleName(f"{self.name(seat)}, {tr('entry.has_horse')}")
            grid.addWidget(self._horses[-1], 5, 1 + seat)
        for seat in seats:
            self._totals.append(panel.label("", "total", wrap=False))
            self._totals[-1].setAlignment(look.CENTRE)
            grid.addWidget(self._totals[-1], len(titles) + 1, 1 + seat)
        lines = [[one for seat in seats for one in (self._places[row, seat], self._extras[row, seat])] for row in Row]
        ArrowGrid(grid, lines)
        column.addLayout(panel.line(None, grid, None))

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
            for one in (button, self._extras[row, seat]):
                one.setEnabled(seat in entry.setters)
        for seat, box in enumerate(self._specials):
            box.blockSignals(True)
            box.setCurrentIndex(list(self._options).index(entry.specials[seat]))
            box.blockSignals(False)
        for seat, button in enumerate(self._horses):
            button.setChecked(seat == entry.horse)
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

    @property
    def _options(self) -> dict[Special, str]:
        naturals: dict[Special, str] = {kind: natural_name(kind) for kind, _ in self.table.rules.naturals}
        return {None: tr("entry.nothing_special"), FOUL: tr("showdown.foul"), **naturals}

    def _cell(self, row: Row, seat: int) -> tuple[QPushButton, QPushButton]:
        panel = self.panel
        place = panel.button(f"order:{row.key}:{seat}", "", lambda: self.apply(self.entry.picked(row, seat)))
        place.setCheckable(True)
        place.setProperty("large", True)
        place.setFixedSize(panel.px(self._width - 37), panel.px(54))
        more = panel.small_button(f"more:{row.key}:{seat}", "", "star", partial(self._offer_more, row, seat))
        more.setAccessibleName(f"{row_name(row)}, {self.name(seat)}: {tr('entry.more')}")
        more.setToolTip(tr("entry.more"))
        more.setProperty("bare", True)
        more.setFixedWidth(panel.px(34))
        more.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Minimum)
        self._places[row, seat], self._extras[row, seat] = place, more
        return place, more

    def _special(self, seat: int) -> QComboBox:
        box = self.panel.drop_down(
            f"special:{seat}", self._options, None, lambda special: self.apply(self.entry.with_special(seat, special))
        )
        box.setAccessibleName(f"{self.name(seat)}: {tr('entry.special')}")
        self._specials.append(box)
        return box

    def _give_horse(self, seat: int) -> None:
        self.apply(replace(self.entry, horse=None if self.entry.horse == seat else seat))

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
        for kind in hands_to_name(rules, row):
            words = category_name(kind) + (f"\t+{rules.bonus(row, kind)}" if rules.bonus(row, kind) else "")
            offer(words, standing._replace(made=kind), is_chosen=standing.made is kind)
        order = entry.with_standing(row, standing).order(row)
        if place := [one.seat for one in order].index(seat):
            ahead = order[place - 1]
            tied = standing._replace(ties=False) if standing.ties else Standing(seat, ahead.made, ties=True)
            menu.addSeparator()
            offer(tr("entry.ties_with", name=self.name(ahead.seat)), tied, is_chosen=standing.ties)
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))
