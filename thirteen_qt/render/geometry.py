"""Where things are on a card, in the 250 × 350 units that pictures are drawn in."""

from PySide6.QtCore import QRectF, QSizeF

WIDTH, HEIGHT = 250, 350
ASPECT = WIDTH / HEIGHT
CORNER_RADIUS = 18
CARD_MM = QSizeF(63.5, 88.9)
PRINT_HEIGHT = 1050
"""The height in pixels of a printed card: 3.5 inches at 300 dpi."""

# The top-left index. The other is the same, turned half a circle about the card's centre.
RANK_BOX = QRectF(7, 12, 52, 60)
SUIT_BOX = QRectF(14, 76, 38, 38)
INDEX_ZONE = QRectF(5, 9, 56, 111)
"""Pictures keep their art out of here."""
CAP_BOX = QRectF(6, 12, 54, 58)
"""A joker has a jester's cap in place of a rank."""

# The card that a joker stands for is on a chip under the cap, in the strip that overlapping cards leave bare.
CHIP = QRectF(5, 75, 56, 101)
CHIP_RANK_BOX = QRectF(10, 81, 46, 53)
CHIP_SUIT_BOX = QRectF(15.5, 135, 35, 35)

PIP_SIZE = 48
_LEFT, _MIDDLE, _RIGHT = 87, 125, 163
_TOP, _CENTRE, _BOTTOM = 66, 175, 284


def _pairs(*heights: float) -> list[tuple[float, float]]:
    return [(x, y) for y in heights for x in (_LEFT, _RIGHT)]


def _singles(*heights: float) -> list[tuple[float, float]]:
    return [(_MIDDLE, y) for y in heights]


PIPS: dict[int, list[tuple[float, float]]] = {
    2: _singles(_TOP, _BOTTOM),
    3: _singles(_TOP, _CENTRE, _BOTTOM),
    4: _pairs(_TOP, _BOTTOM),
    5: _pairs(_TOP, _BOTTOM) + _singles(_CENTRE),
    6: _pairs(_TOP, _CENTRE, _BOTTOM),
    7: _pairs(_TOP, _CENTRE, _BOTTOM) + _singles(120.5),
    8: _pairs(_TOP, _CENTRE, _BOTTOM) + _singles(120.5, 229.5),
    9: _pairs(_TOP, 138.7, 211.3, _BOTTOM) + _singles(_CENTRE),
    10: _pairs(_TOP, 138.7, 211.3, _BOTTOM) + _singles(102.3, 247.7),
}
"""The centres of each number card's pips. Those below the middle are drawn upside down."""


def card_width(height: int) -> int:
    return round(height * ASPECT)
