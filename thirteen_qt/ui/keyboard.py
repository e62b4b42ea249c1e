"""Finds the letter or digit of a key under any layout, such as Russian, Zhuyin or French."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

# What a US keyboard has in each place, by the PC's scan codes and by the Mac's key codes.
_PC_ROWS = {2: "1234567890", 16: "QWERTYUIOP", 30: "ASDFGHJKL", 44: "ZXCVBNM,./"}
_PC = {first + place: key for first, row in _PC_ROWS.items() for place, key in enumerate(row)}
_MAC = dict(enumerate("ASDFHGZXCV BQWERYT123465=97-80]OU[IP LJ'K;\\,/NM."))
_X11_OFFSET = 8


def key_of(event: QKeyEvent, platform: str = sys.platform) -> int:
    """Returns the key code. A Latin letter goes by its label; other alphabets and the digit row go by position."""
    key = event.key()
    if platform == "darwin":
        place = _MAC.get(event.nativeVirtualKey(), "")
    else:
        place = _PC.get(event.nativeScanCode() - (0 if platform == "win32" else _X11_OFFSET), "")
    is_foreign = 0x7F < key < Qt.Key.Key_Escape or key == Qt.Key.Key_unknown
    is_sign = key < 0x7F and not chr(key).isalnum()
    return ord(place) if place and (is_foreign or (is_sign and place.isdigit())) else key
