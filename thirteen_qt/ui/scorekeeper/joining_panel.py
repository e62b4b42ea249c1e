"""The base of the panels in which people join an evening by typing their names."""

import re

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit

from thirteen_qt.formats.typed_names import look_alike
from thirteen_qt.match.lineup import MAX_PEOPLE
from thirteen_qt.match.players import MAX_NAME, Player
from thirteen_qt.packs.parts import Avatar
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import plain_name
from thirteen_qt.ui.actions import Action, action_for
from thirteen_qt.ui.shell.services import Services
from thirteen_qt.ui.widgets.inputs import tidy_name
from thirteen_qt.ui.widgets.panel import Panel


class JoiningPanel(Panel):
    """Adds people by name. A name that one of this computer's people already has means that person."""

    def __init__(self, services: Services) -> None:
        super().__init__()
        self.services = services
        self.fault = self._typed = ""

    def has_room_for(self, person: Player | None) -> bool:
        """Says whether that person can join. None stands for somebody new."""
        raise NotImplementedError

    def join(self, person: Player) -> None:
        raise NotImplementedError

    def name_field(self) -> QHBoxLayout:
        field = QLineEdit(self._typed, maxLength=MAX_PEOPLE * (MAX_NAME + 2), placeholderText=tr("evening.type_name"))
        field.setObjectName("name")
        field.setAccessibleName(tr("evening.type_name"))
        field.textChanged.connect(lambda typed: setattr(self, "_typed", typed))
        line = self.line(self.button("add", tr("evening.add"), self.take_names))
        line.insertWidget(0, field, 1)
        return line

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if action_for(event) is Action.ADVANCE and self._typed.strip() and isinstance(self.focusWidget(), QLineEdit):
            self.take_names()
        else:
            super().keyPressEvent(event)

    def take_name(self, name: str) -> None:
        """Adds somebody as if their name had been typed."""
        self._typed = f"{self._typed}, {name}"
        self.take_names()

    def take_names(self) -> None:
        self.fault = ""
        self.services.saving.attempt(self._take_names)
        self.rebuild()

    def _take_names(self) -> None:
        """Adds the people who are named in the field. The names of those who cannot join stay there."""
        roster, faces = self.services.saving.roster, self.services.window.table.catalogue.all(Avatar)
        names = list(filter(None, map(tidy_name, re.split(r"[,，、;；]", self._typed))))
        while names:
            known = next((one for one in roster.people if look_alike(plain_name(one), names[0])), None)
            if len(names[0]) > MAX_NAME:
                self.fault = tr("evening.long_name", n=MAX_NAME)
            elif not self.has_room_for(known):
                self.fault = tr("evening.too_many", n=MAX_PEOPLE)
            if self.fault:
                break
            self.join(known or roster.add_person(names[0], [face.id for face in faces]))
            del names[0]
        self._typed = ", ".join(names)
