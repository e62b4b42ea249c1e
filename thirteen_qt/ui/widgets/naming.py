"""Asks for a name."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtWidgets import QVBoxLayout

from thirteen_qt.formats.typed_names import look_alike
from thirteen_qt.text.language import tr
from thirteen_qt.ui.widgets import inputs
from thirteen_qt.ui.widgets.panel import Panel


class NamingPanel(Panel):
    sheet_width = 460
    first_focus = "name"

    def __init__(
        self, title: str, suggested: str, taken: Collection[str], named: Callable[[str], object], typed: str = ""
    ) -> None:
        super().__init__()
        self._title, self._suggested, self._taken, self._named = title, suggested, taken, named
        self._typed, self._is_taken = typed, False

    def build(self, column: QVBoxLayout) -> None:
        column.addWidget(self.label(self._title, "title"))
        column.addWidget(inputs.name_field(self._suggested, self._typed, partial(setattr, self, "_typed")))
        if self._is_taken:
            column.addWidget(self.label(tr("designer.name_taken"), "error"))
        column.addLayout(self.footer(tr("common.save"), self._accept, self.cancel_button()))

    def _accept(self) -> None:
        name = inputs.tidy_name(self._typed) or self._suggested
        self._is_taken = any(look_alike(name, other) for other in self._taken)
        if self._is_taken:
            self.rebuild()
        else:
            self.dismiss()
            self._named(name)
