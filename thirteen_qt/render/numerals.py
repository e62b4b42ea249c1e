"""One rank's numeral, from a sheet or from a font."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainterPath, QRawFont

from thirteen_qt.core.cards import ACE, rank_label
from thirteen_qt.packs.parts import Numerals
from thirteen_qt.render.art import STRETCH, layer, layer_if_any
from thirteen_qt.render.canvas import blank, painting, tinted
from thirteen_qt.system.paths import RESOURCES

_NEEDED = "AKQJ0123456789"
_MAX_FONT_MEGABYTES = 32
_PLAIN = RESOURCES / "art" / "numerals" / "serif.svg"


def numeral_image(numerals: Numerals, rank: int, width: int, height: int, ink: str) -> QImage:
    if numerals.sheet:
        how = (13 * width, height, "#000000", STRETCH)
        sheet = layer_if_any(numerals.sheet, *how) or layer(_PLAIN, *how)
        return tinted(sheet.copy((0 if rank == ACE else rank - 1) * width, 0, width, height), ink)
    image, outlines = blank(width, height), _outlines(numerals)
    if outlines:
        whole = QRectF()
        for outline in outlines.values():
            whole |= outline.boundingRect()
        own, scale = outlines[rank].boundingRect(), 0.96 * height / max(1, whole.height())
        with painting(image) as painter:
            painter.translate(width / 2, height / 2)
            # A 10 is narrowed to fit.
            painter.scale(min(scale, 0.94 * width / max(1, own.width())), scale)
            painter.translate(-own.center().x(), -whole.center().y())
            painter.fillPath(outlines[rank], QColor(ink))
    return image


def font_fault(file: Path) -> str | None:
    if file.stat().st_size > _MAX_FONT_MEGABYTES << 20:
        return f"is over the limit of {_MAX_FONT_MEGABYTES} MB"
    font = QRawFont(str(file), 100)
    if not font.isValid():
        return "is not a TrueType or OpenType font"
    missing = [letter for letter, glyph in zip(_NEEDED, font.glyphIndexesForString(_NEEDED), strict=True) if not glyph]
    return f"has no {', '.join(missing)}" if missing else None


@lru_cache(maxsize=32)
def _outlines(numerals: Numerals) -> dict[int, QPainterPath]:
    font = QRawFont(str(numerals.font), 100)
    outlines = {}
    for rank in range(2, ACE + 1) if font.isValid() else ():
        outlines[rank], left = QPainterPath(), 0.0
        for glyph in font.glyphIndexesForString(rank_label(rank)):
            shape = font.pathForGlyph(glyph)
            outlines[rank].addPath(shape.translated(left - shape.boundingRect().left(), 0))
            left += shape.boundingRect().width() + 5
    return outlines
