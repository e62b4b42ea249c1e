"""Draws text so that it fits its box: it shrinks, narrows, wraps, or runs downwards, and is never cut off."""

import math
import re
import threading
from dataclasses import dataclass, field
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPolygonF, QTextLayout, QTransform

from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.studio.layers import TextLayer, round_pen
from thirteen_qt.studio.pixels import cached, stepped

LONGEST_TEXT = 200
BANNERS = ("ribbon", "plate", "scroll", "pill")
_EM, _MIDDLE, _LEADING, _NARROWEST, _MOST_LINES = 100, -37, 112, 0.78, 8
_WIDE = "\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_PICTURE = "(?:[\U0001f300-\U0001faff\u2600-\u27bf\u2b50][\ufe0f\U0001f3fb-\U0001f3ff]*)"
_EMOJI = re.compile(f"([\U0001f1e6-\U0001f1ff]{{2}}|{_PICTURE}(?:\u200d{_PICTURE})*)")
_EMOJI_SIZE, _OVERSAMPLING, _MOST_PIXELS = 84, 1.4, 3_000_000
_SANS = (
    *("Noto Sans CJK TC", "Segoe UI", "Microsoft JhengHei", "Microsoft YaHei"),
    *("Helvetica Neue", "PingFang TC", "PingFang SC"),
)
_SERIF = ("Georgia", "Noto Serif CJK TC", "Songti TC", "Songti SC", "PMingLiU", "SimSun", *_SANS)


@dataclass(frozen=True)
class Typeface:
    """A style of lettering. Each is made from the two families that every system has for Chinese, so it works
    everywhere.
    """

    families: tuple[str, ...]
    is_bold: bool = True
    swell: float = 0
    """A round pen of this width is run along each letter."""
    slant: float = 0
    bounce: float = 0
    """Letters lean this way and that by this many degrees."""


_TYPEFACES = {
    "sans": Typeface(_SANS),
    "serif": Typeface(_SERIF),
    "rounded": Typeface(_SANS, is_bold=False, swell=3.4),
    "slanted": Typeface(_SERIF, slant=0.22),
    "playful": Typeface(_SANS, is_bold=False, swell=3, bounce=6),
    "light": Typeface(_SANS, is_bold=False),
}
TYPEFACES = tuple(_TYPEFACES)


def paint_text(painter: QPainter, layer: TextLayer, colour: str, outline: str | None, banner_colour: str) -> None:
    """Paints a text layer in its own box. The colours are the layer's, with the suit's ink already put in."""
    room = _paint_banner(painter, layer.banner, layer.box, QColor(banner_colour)) if layer.banner else layer.box
    if not layer.text.strip() or room.isEmpty():
        return
    swell = _TYPEFACES[layer.typeface].swell
    halo = swell + 17 if outline else swell
    text, thread = layer.text[:LONGEST_TEXT], threading.get_ident()
    setting, fit = _fitted(_settings(text, layer.typeface, thread), room.width(), room.height(), halo)
    painter.setTransform(fit, combine=True)
    # Running a pen round Chinese letters takes longer than a frame, so they are kept as pixels.
    span = setting.span.adjusted(-halo, -halo, halo, halo).adjusted(-8, -8, 8, 8)
    wanted = _OVERSAMPLING * math.hypot(painter.transform().m21(), painter.transform().m22())
    scale = min(stepped(wanted), math.sqrt(_MOST_PIXELS / (span.width() * span.height())))

    def draw() -> QImage:
        image = blank(math.ceil(span.width() * scale), math.ceil(span.height() * scale))
        with painting(image) as own:
            own.scale(image.width() / span.width(), image.height() / span.height())
            own.translate(-span.topLeft())
            _paint_setting(own, setting, colour, swell, outline, halo)
        return image

    painter.drawImage(span, cached((text, layer.typeface, span.getRect(), colour, outline, scale), draw))


def _paint_setting(
    painter: QPainter, setting: "_Setting", colour: str, swell: float, outline: str | None, halo: float
) -> None:
    for ink, thickness in ((outline, halo), (colour, swell)):
        if ink:
            painter.fillPath(setting.letters, QColor(ink))
            if thickness:
                painter.strokePath(setting.letters, round_pen(ink, thickness))
    painter.setFont(_font(_TYPEFACES["light"], _EMOJI_SIZE))
    painter.setPen(QColor(colour))
    for emoji, box in setting.emoji:
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, emoji)


@dataclass
class _Setting:
    """Holds text as outlines, at a size of `_EM`. Emoji have no outlines, so each has a box to be drawn in."""

    letters: QPainterPath = field(default_factory=QPainterPath)
    emoji: list[tuple[str, QRectF]] = field(default_factory=list)
    span: QRectF = field(default_factory=QRectF)

    def add(self, other: "_Setting", shift: QPointF) -> None:
        self.letters.addPath(other.letters.translated(shift))
        self.letters.setFillRule(Qt.FillRule.WindingFill)
        self.emoji += [(emoji, box.translated(shift)) for emoji, box in other.emoji]
        self.span |= other.span.translated(shift)


def _fitted(settings: list[_Setting], width: float, height: float, halo: float) -> tuple[_Setting, QTransform]:
    best, largest = (settings[0], QTransform()), 0.0
    for setting in settings:
        across, down = width / (setting.span.width() + halo), height / (setting.span.height() + halo)
        size, middle = min(down, across / _NARROWEST), setting.span.center()
        # Another line is used only if it makes the text clearly larger.
        if size > 1.12 * largest:
            fit = QTransform().scale(min(size, across), size).translate(-middle.x(), -middle.y())
            best, largest = (setting, fit), size
    return best


@lru_cache(maxsize=64)
def _settings(text: str, typeface: str, thread: int) -> list[_Setting]:
    """Lays the text out once for each way to break it into lines.

    `thread` keys the cache: threads cannot share a path.
    """
    settings = []
    for lines in _breaks(text.strip()):
        settings.append(setting := _Setting())
        for number, words in enumerate(lines):
            line = _line(words, _TYPEFACES[typeface])
            setting.add(line, QPointF(-line.span.center().x(), number * _LEADING))
    return settings


def _breaks(text: str) -> list[list[str]]:
    if "\n" in text:
        return [text.splitlines()]
    words = re.findall(rf"[{_WIDE}][，。！？、」）]?\s*|[^\s{_WIDE}]+\s*", text)
    ways = []
    for count in range(1, min(len(words), _MOST_LINES) + 1):
        lines, done = [""] * count, 0
        for word in words:
            lines[min(count - 1, int((done + len(word) / 2) * count / len(text)))] += word
            done += len(word)
        ways.append([line.strip() for line in lines if line])
    return ways


def _line(text: str, typeface: Typeface) -> _Setting:
    line, left = _Setting(), 0.0
    for number, piece in enumerate(_EMOJI.split(text)):
        # A line keeps its height, so that names with and without tall letters match.
        box = QRectF(0, _MIDDLE - _EM / 2, _EM * 1.1, _EM)
        if number % 2:
            line.add(_Setting(emoji=[(piece, box)], span=box), QPointF(left, 0))
            left += box.width()
        elif piece:
            letters, advance = _outlines(piece, typeface)
            inked = letters.boundingRect()
            line.add(_Setting(letters, span=inked | QRectF(inked.x(), box.y(), 1, _EM)), QPointF(left, 0))
            left += advance
    return line


def _font(typeface: Typeface, size: int) -> QFont:
    font = QFont(list(typeface.families))
    font.setPixelSize(size)
    font.setBold(typeface.is_bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def _outlines(text: str, typeface: Typeface) -> tuple[QPainterPath, float]:
    """Returns the text's outlines on a baseline at 0, and their width."""
    font = _font(typeface, _EM)
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 2 + typeface.swell)
    layout = QTextLayout(text, font)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    path = QPainterPath()
    for run in layout.glyphRuns():
        glyphs = run.rawFont()
        for number, (glyph, place) in enumerate(zip(run.glyphIndexes(), run.positions(), strict=True)):
            shape, sway = glyphs.pathForGlyph(glyph), typeface.bounce * (-1, 0.8, -0.4, 1)[number % 4]
            middle = shape.boundingRect().center()
            put = QTransform().translate(place.x(), place.y() - line.ascent() + sway / 2).shear(-typeface.slant, 0)
            path.addPath(put.translate(*middle.toTuple()).rotate(sway).map(shape.translated(-middle)))
    return path, line.horizontalAdvance()


def _paint_banner(painter: QPainter, banner: str, box: QRectF, colour: QColor) -> QRectF:
    """Paints a banner, and returns the centred room that is left for the text."""
    painter.save()
    is_upright = box.height() > box.width()
    if is_upright:
        painter.rotate(90)
        box = QRectF(box.y(), box.x(), box.height(), box.width())
    unit, edge = box.height(), colour.darker(190) if colour.lightness() > 90 else colour.lighter(260)
    line = min(1.2, unit / 24)
    box = box.adjusted(line, line, -line, -line)
    end = min(unit * 0.55, box.width() / 6)
    painter.setPen(round_pen(edge.name(), line))
    painter.setBrush(colour.darker(122))
    if banner == "ribbon":
        panel = box.adjusted(end, unit * 0.1, -end, -unit * 0.1)
        for side in (-1, 1):
            outer, inner = side * box.right(), side * (panel.right() - end / 2)
            top, bottom = panel.top() + unit * 0.16, box.bottom()
            tail = [(inner, top), (outer, top), (outer - side * end / 2, (top + bottom) / 2), (outer, bottom)]
            painter.drawPolygon(QPolygonF([QPointF(*point) for point in (*tail, (inner, bottom))]))
        painter.setBrush(colour)
        painter.drawRect(panel)
    elif banner == "scroll":
        panel = box.adjusted(end / 2, unit * 0.09, -end / 2, -unit * 0.09)
        painter.setBrush(colour)
        painter.drawRect(panel)
        painter.setBrush(colour.darker(135))
        for left in (box.left(), panel.right()):
            painter.drawRoundedRect(QRectF(left, box.top(), end / 2, box.height()), end / 4, end / 4)
    else:
        radius, inset = unit / 2 if banner == "pill" else unit / 10, unit * 0.08
        painter.setBrush(colour)
        painter.drawRoundedRect(box, radius, radius)
        painter.setPen(round_pen(edge.name(), line / 2))
        painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), radius - inset, radius - inset)
        panel = box.adjusted(radius / 2, inset, -radius / 2, -inset)
    painter.restore()
    room = panel.adjusted(end / 3, unit * 0.08, -end / 3, -unit * 0.08)
    return QRectF(room.y(), room.x(), room.height(), room.width()) if is_upright else room
