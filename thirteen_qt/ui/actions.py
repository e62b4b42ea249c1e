"""Everything a player can ask for, with its keys. Buttons, menus and the list of keys all read this."""

import sys
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

KEYS: dict[str, tuple[str, ...]] = {
    "arrange": ("A",),
    "advance": ("Return", "Enter"),
    "next_suggestion": ("N",),
    "hint": ("I",),
    "declare": ("V",),
    "review": ("O",),
    "correct": ("E",),
    "left": ("Left",),
    "right": ("Right",),
    "up": ("Up",),
    "down": ("Down",),
    "select": ("Space",),
    "deselect": ("Esc",),
    "to_front": ("1",),
    "to_middle": ("2",),
    "to_back": ("3",),
    "to_hand": ("0", "Backspace", "Del"),
    "swap_cards": ("X",),
    "swap_rows": ("W",),
    "sort": ("S",),
    "clear": ("C",),
    "clear_front": ("Ctrl+1",),
    "clear_middle": ("Ctrl+2",),
    "clear_back": ("Ctrl+3",),
    "undo": ("Ctrl+Z",),
    "redo": ("Ctrl+Y", "Ctrl+Shift+Z"),
    "pair": ("P",),
    "two_pair": ("D",),
    "three_of_a_kind": ("T",),
    "straight": ("R",),
    "flush": ("F",),
    "full_house": ("H",),
    "four_of_a_kind": ("Q",),
    "straight_flush": ("G",),
    "game_menu": ("F10", "M"),
    "help_menu": ("Shift+F1",),
    "how_to_play": ("F1",),
    "keys": ("K",),
    "about": ("Ctrl+I",),
    "new_match": ("Ctrl+N",),
    "scorekeeper": ("Ctrl+K",),
    "practice": ("Ctrl+T",),
    "end_match": ("Ctrl+E",),
    "record": ("Ctrl+R",),
    "people": ("Ctrl+L",),
    "house_rules": ("Ctrl+G",),
    "backup": ("Ctrl+B",),
    "earlier_match": ("B",),
    "scores": ("L",),
    "players": ("F2",),
    "designer": ("Ctrl+D",),
    "next_unlock": ("U",),
    "plugins": ("Ctrl+P",),
    "mute": ("Ctrl+M",),
    "settings": ("Ctrl+,",),
    "full_screen": ("F11",),
    "quit": ("Ctrl+Q",),
}
# Qt reads Ctrl as ⌘ there, and Meta as Control. The system keeps ⌘M and F11, and laptops hide the other F keys.
MAC_KEYS = {
    "redo": ("Ctrl+Shift+Z", "Ctrl+Y"),
    "game_menu": ("M", "F10"),
    "how_to_play": ("Ctrl+/", "F1"),
    "players": ("Ctrl+U", "F2"),
    "mute": ("Ctrl+Shift+M",),
    "full_screen": ("Ctrl+Meta+F",),
    "quit": ("Ctrl+Q", "Ctrl+W"),
}
if sys.platform == "darwin":
    KEYS |= MAC_KEYS
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
REPEATING = {*ARROWS, "undo", "redo"}
"""Holding any other key does it once: a held Enter must not play through a match."""

MENUS = {
    "game_menu": (
        *("new_match", "scorekeeper", "practice", "end_match", ""),
        *("scores", "record", "people", "players", ""),
        *("designer", "house_rules", "plugins", "backup", ""),
        *("settings", "full_screen", "quit"),
    ),
    "help_menu": ("how_to_play", "keys", "", "about"),
}
_SHOWN_AS = {"Return": "Enter", "Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}


def key_label(action: str) -> str:
    key = KEYS[action][0]
    native = QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
    return _SHOWN_AS.get(key, native)


def action_for(event: QKeyEvent) -> str | None:
    modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    # Shift counts only where a key names it: some layouts need it for digits, and A is a as well.
    for held in (modifiers, modifiers & ~Qt.KeyboardModifier.ShiftModifier):
        if action := _by_key().get(event.key() | held.value):
            return action if not event.isAutoRepeat() or action in REPEATING else None
    return None


@cache
def _by_key() -> dict[int, str]:
    return {
        QKeySequence(key)[0].toCombined(): action  # type: ignore[index]
        for action, keys in KEYS.items()
        for key in keys
    }
