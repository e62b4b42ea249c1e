"""Changes one set of rules. It works on the table of their file, so it can make only what a file can hold."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QSpinBox, QVBoxLayout

from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import FRONT_CATEGORIES, MULTIPLIERS, POINTS, Rules
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category
from thirteen_qt.rulebook.house_rules import MAX_NAME
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.text import rules as wording
from thirteen_qt.ui.text.language import tr
from thirteen_qt.ui.text.phrasing import category_name, natural_name, row_name, rules_name
from thirteen_qt.ui.widgets import inputs
from thirteen_qt.ui.widgets.panel import Panel

_NEEDS = (None, "all", "unbeaten", "majority")


class RulesEditor(Panel):
    sheet_width = 800
    padding = 20
    first_focus = "name"

    def __init__(self, window: Window, rules: Rules, taken: Collection[str], saved: Callable[[Rules], object]) -> None:
        super().__init__()
        self._window, self._first, self._taken, self._saved = window, rules, taken, saved
        self._table, self._name, self._tab, self._is_taken = rules.to_table(), rules_name(rules), "bonuses", False
        self._sweep = {"needs": None, "points": 0, "multiplier": 2, "home_run_multiplier": 1} | self._table.pop(
            "sweep", {}
        )

    @property
    def has_unsaved_work(self) -> bool:
        return self._result() != self._first

    def build(self, column: QVBoxLayout) -> None:
        table = self._table
        column.setSpacing(self.px(7))
        name = inputs.name_field(rules_name(self._first), self._name, partial(setattr, self, "_name"), MAX_NAME)
        name.setFixedWidth(self.px(330))
        title = self.label(tr("rules.editor"), "title", wrap=False)
        column.addLayout(self.line(title, None, self.label(tr("editor.name"), "heading", wrap=False), name))
        flushes = {False: tr("match.flush_off"), True: tr("match.flush_on")}
        wheels = {"lowest": tr("rules.lowest"), "second": tr("rules.second")}
        flush = self.choices("flush", flushes, table["flush"], partial(self._set, table, "flush"))
        wheel = self.choices("wheel", wheels, table["wheel"], partial(self._set, table, "wheel"))
        headings = [self.label(text, "heading", wrap=False) for text in (tr("category.flush"), "A-2-3-4-5")]
        column.addLayout(self.line(headings[0], flush, headings[1], wheel, spacing=14))
        pages = {"bonuses": self._bonuses, "sweeps": self._sweeps, "naturals": self._naturals}
        column.addLayout(self.choices("tab", {tab: tr(f"rules.{tab}") for tab in pages}, self._tab, self._open_tab))
        page = self.line(pages[self._tab]())
        page.addStrut(self.px(316))
        column.addLayout(page)
        note = self.label(tr("designer.name_taken") if self._is_taken else tr(f"rules.{self._tab}_note"), "note")
        note.setProperty("role", "error" if self._is_taken else "note")
        footer = self.footer(tr("common.save"), self._save, self.button("cancel", tr("common.cancel"), self._leave))
        footer.takeAt(0)
        footer.insertWidget(0, note, 1)
        column.addLayout(footer)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._leave()
        else:
            super().keyPressEvent(event)

    def _bonuses(self) -> QLayout:
        grid = QGridLayout()
        grid.setSpacing(self.px(3))
        kinds = [kind for kind in reversed(Category) if self._table["flush"] or kind is not Category.FLUSH]
        for line, kind in enumerate(kinds, start=1):
            grid.addWidget(self.label(category_name(kind), wrap=False), line, 0)
        for row in Row:
            grid.addWidget(self.label(row_name(row), "heading", wrap=False), 0, 1 + row, Qt.AlignmentFlag.AlignCenter)
            for line, kind in enumerate(kinds, start=1):
                if row is not Row.FRONT or kind in FRONT_CATEGORIES:
                    words = f"{row_name(row)}, {category_name(kind)}"
                    grid.addWidget(self._number(self._table["bonus"][row.key], kind.key, words, row.key), line, 1 + row)
        return grid

    def _sweeps(self) -> QLayout:
        sweep, names = self._sweep, {needs: tr(f"rules.when_{needs or 'never'}") for needs in _NEEDS}
        page = self.column(self.choices("needs", names, sweep["needs"], partial(self._set, sweep, "needs")), spacing=12)
        page.setContentsMargins(0, self.px(10), 0, 0)
        said = self.label(wording.sweeps(self._result()), "heading")
        for key in ("multiplier", "points", "home_run_multiplier"):
            words = tr(f"rules.field_{key}")
            box = self._number(sweep, key, words, "sweep", POINTS if key == "points" else MULTIPLIERS)
            box.setFixedWidth(self.px(110))
            box.setEnabled(sweep["needs"] is not None)
            box.valueChanged.connect(lambda _: said.setText(wording.sweeps(self._result())))
            page.addLayout(self.line(box, self.label(words, wrap=False), None, spacing=14))
        page.addWidget(said)
        page.addStretch()
        return page

    def _naturals(self) -> QLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(self.px(10))
        grid.setVerticalSpacing(self.px(4))
        for number, natural in enumerate(Natural):
            side, line = divmod(number, 7)
            box = self._number(self._table["naturals"], natural.value, natural_name(natural), "natural")
            box.setFixedWidth(self.px(70))
            means = self.label(tr(f"natural_means.{natural}"), "note", wrap=False)
            grid.addWidget(box, line, 2 * side)
            grid.addLayout(
                self.column(self.label(natural_name(natural), wrap=False), means, spacing=0), line, 2 * side + 1
            )
            grid.setColumnStretch(2 * side + 1, 1)
        return grid

    def _number(
        self, table: dict[str, Any], key: str, words: str, group: str, span: tuple[int, int] = POINTS
    ) -> QSpinBox:
        box = self.number(f"{group}:{key}", span, table.get(key, 0), partial(table.__setitem__, key))
        box.setProperty("small", True)
        box.setAccessibleName(words)
        return box

    def _set(self, table: dict[str, Any], key: str, value: object) -> None:
        table[key] = value
        self.rebuild()

    def _open_tab(self, tab: str) -> None:
        self._tab = tab
        self.rebuild()

    def _result(self) -> Rules:
        name, table = inputs.tidy_name(self._name) or rules_name(self._first), dict(self._table)
        if name != rules_name(self._first):
            table["name"] = name
        if self._sweep["needs"]:
            table["sweep"] = self._sweep
        return Rules.from_table(table)

    def _leave(self) -> None:
        if self.has_unsaved_work:
            self._window.confirm_discard(self.dismiss)
        else:
            self.dismiss()

    def _save(self) -> None:
        self._is_taken = rules_name(self._result()) in self._taken
        if self._is_taken:
            self.rebuild()
        else:
            self.dismiss()
            self._saved(self._result())
