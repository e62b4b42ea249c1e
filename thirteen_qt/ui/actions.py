"""Everything a player can ask for, with its keys. Buttons, menus and the list of keys all read this one table."""

import sys
from enum import Enum, StrEnum, auto
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from thirteen_qt.ui.keyboard import key_of


class Action(StrEnum):
    ARRANGE = auto()
    ADVANCE = auto()
    NEXT_SUGGESTION = auto()
    HINT = auto()
    DECLARE = auto()
    DETAILS = auto()
    REVIEW = auto()
    CORRECT = auto()
    LINEUP = auto()
    SETTLE = auto()
    REOPEN = auto()
    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    SELECT = auto()
    DESELECT = auto()
    TO_FRONT = auto()
    TO_MIDDLE = auto()
    TO_BACK = auto()
    TO_HAND = auto()
    SWAP_CARDS = auto()
    SWAP_ROWS = auto()
    SORT = auto()
    CLEAR = auto()
    CLEAR_FRONT = auto()
    CLEAR_MIDDLE = auto()
    CLEAR_BACK = auto()
    UNDO = auto()
    REDO = auto()
    PAIR = auto()
    TWO_PAIR = auto()
    THREE_OF_A_KIND = auto()
    STRAIGHT = auto()
    FLUSH = auto()
    FULL_HOUSE = auto()
    FOUR_OF_A_KIND = auto()
    STRAIGHT_FLUSH = auto()
    FIVE_OF_A_KIND = auto()
    HOME = auto()
    GAME_MENU = auto()
    HELP_MENU = auto()
    HOW_TO_PLAY = auto()
    KEYS = auto()
    ABOUT = auto()
    NEW_MATCH = auto()
    TOGETHER = auto()
    TOUR = auto()
    SCOREKEEPER = auto()
    PRACTICE = auto()
    END_MATCH = auto()
    RECORD = auto()
    PEOPLE = auto()
    HOUSE_RULES = auto()
    BACKUP = auto()
    EARLIER_MATCH = auto()
    SCORES = auto()
    PLAYERS = auto()
    DESIGNER = auto()
    NEXT_UNLOCK = auto()
    PLUGINS = auto()
    MUTE = auto()
    SETTINGS = auto()
    FULL_SCREEN = auto()
    QUIT = auto()


class Scope(Enum):
    """Says who carries an action out, and when it is on offer."""

    STAGE = auto()
    """The stage that is on the table carries it out."""
    WINDOW = auto()
    """The navigator carries it out, at any time."""
    MATCH = auto()
    """The navigator carries it out, after ending any practice or replay."""
    BUTTON = auto()
    """The navigator carries it out, but only while the stage has a button for it."""


class Binding(NamedTuple):
    """The keys and the scope of one action."""

    keys: tuple[str, ...]
    scope: Scope = Scope.STAGE
    mac_keys: tuple[str, ...] = ()
    """The keys on macOS, where Qt reads Ctrl as ⌘ and Meta as Control. macOS keeps ⌘M and F11, and laptops hide F keys.
    """
    repeats: bool = False
    """This says whether holding the key repeats the action. Most do not, since a held Enter must not play through a
    match.
    """


ACTIONS: dict[Action, Binding] = {
    Action.ARRANGE: Binding(("A",)),
    Action.ADVANCE: Binding(("Return", "Enter")),
    Action.NEXT_SUGGESTION: Binding(("N",)),
    Action.HINT: Binding(("I",)),
    Action.DECLARE: Binding(("V",)),
    Action.DETAILS: Binding(("Z",)),
    Action.REVIEW: Binding(("O",), Scope.BUTTON),
    Action.CORRECT: Binding(("E",), Scope.BUTTON),
    Action.LINEUP: Binding(("J",), Scope.BUTTON),
    Action.SETTLE: Binding(("Y",), Scope.BUTTON),
    Action.REOPEN: Binding(("Ctrl+Shift+E",), Scope.BUTTON),
    Action.LEFT: Binding(("Left",), repeats=True),
    Action.RIGHT: Binding(("Right",), repeats=True),
    Action.UP: Binding(("Up",), repeats=True),
    Action.DOWN: Binding(("Down",), repeats=True),
    Action.SELECT: Binding(("Space",)),
    Action.DESELECT: Binding(("Esc",)),
    Action.TO_FRONT: Binding(("1",)),
    Action.TO_MIDDLE: Binding(("2",)),
    Action.TO_BACK: Binding(("3",)),
    Action.TO_HAND: Binding(("0", "Backspace", "Del")),
    Action.SWAP_CARDS: Binding(("X",)),
    Action.SWAP_ROWS: Binding(("W",)),
    Action.SORT: Binding(("S",)),
    Action.CLEAR: Binding(("C",)),
    Action.CLEAR_FRONT: Binding(("Ctrl+1",)),
    Action.CLEAR_MIDDLE: Binding(("Ctrl+2",)),
    Action.CLEAR_BACK: Binding(("Ctrl+3",)),
    Action.UNDO: Binding(("Ctrl+Z",), repeats=True),
    Action.REDO: Binding(("Ctrl+Y", "Ctrl+Shift+Z"), mac_keys=("Ctrl+Shift+Z", "Ctrl+Y"), repeats=True),
    Action.PAIR: Binding(("P",)),
    Action.TWO_PAIR: Binding(("D",)),
    Action.THREE_OF_A_KIND: Binding(("T",)),
    Action.STRAIGHT: Binding(("R",)),
    Action.FLUSH: Binding(("F",)),
    Action.FULL_HOUSE: Binding(("H",)),
    Action.FOUR_OF_A_KIND: Binding(("Q",)),
    Action.STRAIGHT_FLUSH: Binding(("G",)),
    Action.FIVE_OF_A_KIND: Binding(("5",)),
    Action.HOME: Binding(("Home", "Ctrl+H"), Scope.MATCH, mac_keys=("Ctrl+Shift+H", "Home")),
    Action.GAME_MENU: Binding(("F10", "M"), Scope.WINDOW, mac_keys=("M", "F10")),
    Action.HELP_MENU: Binding(("Shift+F1",), Scope.WINDOW),
    Action.HOW_TO_PLAY: Binding(("F1",), Scope.WINDOW, mac_keys=("Ctrl+/", "F1")),
    Action.KEYS: Binding(("K",), Scope.WINDOW),
    Action.ABOUT: Binding(("Ctrl+I",), Scope.WINDOW),
    Action.NEW_MATCH: Binding(("Ctrl+N",), Scope.MATCH),
    Action.TOGETHER: Binding(("Ctrl+O",), Scope.MATCH),
    Action.TOUR: Binding(("Ctrl+J",), Scope.MATCH),
    Action.SCOREKEEPER: Binding(("Ctrl+K",), Scope.MATCH),
    Action.PRACTICE: Binding(("Ctrl+T",), Scope.MATCH),
    Action.END_MATCH: Binding(("Ctrl+E",), Scope.MATCH),
    Action.RECORD: Binding(("Ctrl+R",), Scope.MATCH),
    Action.PEOPLE: Binding(("Ctrl+L",), Scope.MATCH),
    Action.HOUSE_RULES: Binding(("Ctrl+G",), Scope.WINDOW),
    Action.BACKUP: Binding(("Ctrl+B",), Scope.WINDOW),
    Action.EARLIER_MATCH: Binding(("B",), Scope.BUTTON),
    Action.SCORES: Binding(("L",), Scope.MATCH),
    Action.PLAYERS: Binding(("F2",), Scope.MATCH, mac_keys=("Ctrl+U", "F2")),
    Action.DESIGNER: Binding(("Ctrl+D",), Scope.WINDOW),
    Action.NEXT_UNLOCK: Binding(("U",), Scope.WINDOW),
    Action.PLUGINS: Binding(("Ctrl+P",), Scope.WINDOW),
    Action.MUTE: Binding(("Ctrl+M",), Scope.WINDOW, mac_keys=("Ctrl+Shift+M",)),
    Action.SETTINGS: Binding(("Ctrl+,",), Scope.WINDOW),
    Action.FULL_SCREEN: Binding(("F11",), Scope.WINDOW, mac_keys=("Ctrl+Meta+F",)),
    Action.QUIT: Binding(("Ctrl+Q",), Scope.WINDOW, mac_keys=("Ctrl+Q", "Ctrl+W")),
}
ARROWS: dict[Action | None, tuple[int, int]] = {
    Action.LEFT: (-1, 0),
    Action.RIGHT: (1, 0),
    Action.UP: (0, -1),
    Action.DOWN: (0, 1),
}
MENUS: dict[Action, tuple[tuple[Action, ...], ...]] = {
    Action.GAME_MENU: (
        (Action.NEW_MATCH, Action.TOGETHER, Action.TOUR, Action.SCOREKEEPER, Action.PRACTICE, Action.END_MATCH),
        (Action.SCORES, Action.RECORD, Action.PEOPLE, Action.PLAYERS),
        (Action.DESIGNER, Action.HOUSE_RULES, Action.PLUGINS, Action.BACKUP),
        (Action.SETTINGS, Action.FULL_SCREEN, Action.QUIT),
    ),
    Action.HELP_MENU: ((Action.HOW_TO_PLAY, Action.KEYS), (Action.ABOUT,)),
}
"""The actions of each menu, in groups that are shown with a line between them."""
_SHOWN_AS = {"Return": "Enter", "Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}


def keys_of(action: Action, platform: str = sys.platform) -> tuple[str, ...]:
    return (platform == "darwin" and ACTIONS[action].mac_keys) or ACTIONS[action].keys


def key_label(action: Action) -> str:
    key = keys_of(action)[0]
    native = QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
    return _SHOWN_AS.get(key, native)


def action_for(event: QKeyEvent) -> Action | None:
    """Returns the action of a key press, or None if it has none or is a repeat that does not count."""
    modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    # Shift counts only where a binding names it, since some layouts need it for digits, and "A" also means "a".
    for held in (modifiers, modifiers & ~Qt.KeyboardModifier.ShiftModifier):
        if action := _by_key().get(key_of(event) | held.value):
            return action if not event.isAutoRepeat() or ACTIONS[action].repeats else None
    return None


@cache
def _by_key() -> dict[int, Action]:
    return {
        QKeySequence(key)[0].toCombined(): action  # type: ignore[index]
        for action in Action
        for key in keys_of(action)
    }
