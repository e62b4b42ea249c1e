"""The base class of the entry panel's pages. Each page is one way to enter a round."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtGui import QKeyEvent, QPixmap
from PySide6.QtWidgets import QHBoxLayout, QLabel, QVBoxLayout, QWidget

from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.undo import History
from thirteen_qt.match.entries import AnyEntry
from thirteen_qt.match.players import Player
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.packs.parts import Mix
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.ui.actions import Action, action_for
from thirteen_qt.ui.widgets.listing import portrait_of
from thirteen_qt.ui.widgets.panel import Panel

E = TypeVar("E", bound=AnyEntry)


class RoundContext(NamedTuple):
    """Says who played the round, by which rules, and the art to draw their cards and faces with."""

    players: Sequence[Player]
    rules: Rules
    mix: Mix
    catalogue: Catalogue


class Advice(NamedTuple):
    """The line of text that tells the user what to enter next, or what is wrong."""

    text: str
    is_fault: bool = False


class EntryPage(Generic[E]):
    first_focus = ""

    def __init__(self, panel: Panel, table: RoundContext, empty: E, changed: Callable[[], object]) -> None:
        self.panel, self.table, self.empty, self.changed = panel, table, empty, changed
        self.entry, self.history = empty, History[E]()
        self.refusal = ""
        """This is why the last thing that was typed was not taken."""

    @property
    def advice(self) -> Advice:
        raise NotImplementedError

    @property
    def is_big_table(self) -> bool:
        """Says whether there are too many players for the page's usual layout."""
        return len(self.table.players) > USUAL_PLAYERS

    @property
    def can_score(self) -> bool:
        return True

    def build(self, column: QVBoxLayout) -> None:
        raise NotImplementedError

    def tools(self) -> list[QWidget]:
        """Makes the widgets that this page adds to the panel's footer."""
        return []

    def show(self, totals: Sequence[int] | None) -> None:
        """Updates the page's widgets to show the entry. `totals` is None until the entry is complete."""
        raise NotImplementedError

    def take_key(self, event: QKeyEvent) -> bool:
        """Handles a key that has a meaning on this page, and says whether it had one."""
        return False

    def take_undo_key(self, event: QKeyEvent) -> bool:
        """Undoes or redoes a step if that is the key for it, and says whether it was."""
        action = action_for(event)
        if action is Action.UNDO:
            self.undo()
        elif action is Action.REDO:
            self.redo()
        return action in (Action.UNDO, Action.REDO)

    def apply(self, entry: E, refusal: str = "") -> None:
        """Makes that the page's entry, as a step that can be undone."""
        self.refusal = refusal
        if entry != self.entry:
            self.history.leave(self.entry)
            self.entry = entry
        self.changed()

    def start_over(self) -> None:
        """Resets the page's widgets after the entry was replaced as a whole."""

    def undo(self) -> None:
        self._replace_entry(self.history.undo(self.entry))

    def redo(self) -> None:
        self._replace_entry(self.history.redo(self.entry))

    def clear(self) -> None:
        if self.entry != self.empty:
            self.history.leave(self.entry)
        self._replace_entry(self.empty)

    def _replace_entry(self, entry: E) -> None:
        self.entry, self.refusal = entry, ""
        self.start_over()
        self.changed()

    def name(self, seat: int) -> str:
        return player_name(self.table.players[seat])

    def names(self, seats: Sequence[int]) -> str:
        return tr("evening_act.between_names").join(map(self.name, seats))

    def name_plate(self, seat: int, width: int, side: int = 32, *, is_small: bool = False) -> QHBoxLayout:
        panel, face = self.panel, QLabel()
        face.setPixmap(QPixmap.fromImage(portrait_of(self.table.players[seat], self.table.catalogue, panel, side)))
        face.setFixedWidth(panel.px(side))
        role, size = ("heading", 14) if is_small else ("name", 17)
        return panel.line(face, panel.short_label(self.name(seat), role, width - side - 8, size))
