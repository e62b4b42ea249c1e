"""Asks for the link of a table at another computer, and who is to play there."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QVBoxLayout

from thirteen_qt.net.protocol.links import parse_link
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.ui.shell.services import Services
from thirteen_qt.ui.widgets.panel import Panel

_LONGEST = 2000


class JoinPanel(Panel):
    sheet_width = 640
    first_focus = "link"

    def __init__(
        self, services: Services, join: Callable[[str, int], object], person: int, typed: str = "", fault: str = ""
    ) -> None:
        """`fault` is the phrase that says why the last try failed."""
        super().__init__()
        self._services, self._join, self._person, self._typed, self._fault = services, join, person, typed, fault

    def build(self, column: QVBoxLayout) -> None:
        column.addWidget(self.label(tr("together.join"), "title"))
        column.addWidget(self.label(tr("joining.how")))
        link = QLineEdit(self._typed, maxLength=_LONGEST, placeholderText="http://…")
        link.setObjectName("link")
        link.setAccessibleName(tr("together.link"))
        link.textChanged.connect(partial(setattr, self, "_typed"))
        paste = self.button("paste", tr("joining.paste"), lambda: link.setText(QGuiApplication.clipboard().text()))
        column.addLayout(self.field(tr("together.link"), self.line(link, paste)))
        people = {person.id: player_name(person) for person in self._services.saving.roster.people}
        self._person = self._person if self._person in people else next(iter(people))
        box = self.drop_down("person", people, self._person, partial(setattr, self, "_person"))
        box.setAccessibleName(tr("joining.as"))
        column.addLayout(self.field(tr("joining.as"), self.line(self.column(box))))
        column.addLayout(self.note(tr("joining.as_note")))
        if self._fault:
            fault = self.label(tr(self._fault), "error")
            fault.setObjectName("fault")
            column.addWidget(fault)
        column.addLayout(self.footer(tr("joining.join"), self._accept, self.cancel_button()))

    def _accept(self) -> None:
        try:
            parse_link(self._typed)
        except ValueError:
            self._fault = "joining.not_a_link"
            self.rebuild()
        else:
            self.dismiss()
            self._join(self._typed, self._person)
