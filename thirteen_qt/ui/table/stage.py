"""The base class of what the table shows at one time, such as setting a hand, the showdown or the winner."""

from typing import Protocol, TypeVar

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QGraphicsItem

from thirteen_qt.text.phrasing import card_name
from thirteen_qt.ui.actions import Action, key_label
from thirteen_qt.ui.table.card_item import CardItem
from thirteen_qt.ui.table.items import Button

Item = TypeVar("Item", bound=QGraphicsItem)


class Surface(Protocol):
    """Lists what any stage needs of the table."""

    def addItem(self, item: QGraphicsItem, /) -> None: ...
    def discard(self, item: QGraphicsItem) -> None: ...
    def request(self, action: Action) -> None: ...


class Stage:
    """A plain Stage is an empty table.

    The cards and seats are the scene's; a stage moves them and adds its own items.
    """

    is_over = True
    """This says whether the stage's opening animation has ended. Until then, Enter only skips to the end."""
    undo_repeats = True
    """This says whether holding the key of Undo or Redo repeats it."""

    def __init__(self, table: Surface) -> None:
        self._surface = table
        self.buttons: dict[Action, Button] = {}
        self._items: list[QGraphicsItem] = []

    def add(self, item: Item, z: float = 0) -> Item:
        """Adds an item to the scene until the stage is left."""
        item.setZValue(z)
        self._surface.addItem(item)
        self._items.append(item)
        return item

    def remove(self, item: QGraphicsItem) -> None:
        self._items.remove(item)
        self._surface.discard(item)

    def add_button(self, action: Action, icon: str = "", *, primary: bool = False) -> Button:
        button = self.add(Button(lambda: self._surface.request(action), icon, primary=primary), 1)
        self.buttons[action] = button
        return button

    def name_button(self, action: Action, text: str, tip: str = "") -> None:
        self.buttons[action].change(text=text)
        self.buttons[action].setToolTip(f"{tip or text}  [{key_label(action)}]")

    def leave(self) -> None:
        for item in self._items:
            self._surface.discard(item)
        self._items.clear()
        self.buttons.clear()

    @property
    def announcement(self) -> str:
        """Gives the text that a screen reader is told whenever it changes."""
        return ""

    def card_words(self, item: CardItem) -> str:
        """Returns what a screen reader says of that card."""
        return card_name(item.card) if item.card else ""

    def enter(self) -> None:
        """Starts the stage's opening animation."""
        self.refresh()

    def refresh(self) -> None:
        """Puts everything in its place and into words, after a change of size, language or player."""

    def tell(self, notice: str, **values: object) -> None:
        """Shows a phrase in the line of advice, on a stage that has one."""

    def perform(self, action: Action) -> None:
        """Carries out an action, or ignores it if it means nothing on this stage."""

    def press(self, point: QPointF, *, secondary: bool = False, double: bool = False) -> None:
        """Handles a mouse press on anything but a button or a seat."""

    def move(self, point: QPointF, *, held: bool) -> None:
        pass

    def release(self, point: QPointF) -> None:
        pass

    def interrupt(self) -> None:
        """Cancels any drag, because the pointer was lost or something else is about to happen."""
