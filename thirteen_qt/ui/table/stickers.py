"""Defines pictures and lettering that are drawn once, and then moved, turned and scaled."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF, QRadialGradient
from PySide6.QtWidgets import QStyleOptionGraphicsItem, QWidget

from thirteen_qt.render.art import CONTAIN, layer
from thirteen_qt.system.paths import RESOURCES
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.cloth import Cloth
from thirteen_qt.ui.table.items import Box

CRIMSON, DEEP_CRIMSON = "#a81a28", "#560b14"
PROPS = RESOURCES / "moments"


def around(centre: QPointF, width: float, height: float | None = None) -> QRectF:
    height = height or width
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)


def draw_rays(painter: QPainter, centre: QPointF, reach: float, alpha: int, count: int = 18) -> None:
    glow = QRadialGradient(centre, reach)
    glow.setColorAt(0.15, look.faded(look.GOLD, alpha))
    glow.setColorAt(1, look.faded(look.GOLD, 0))
    painter.setBrush(glow)
    painter.setPen(Qt.PenStyle.NoPen)
    for ray in range(count):
        edges = [(ray + half) * math.tau / count for half in (-0.25, 0.25)]
        painter.drawPolygon(QPolygonF([centre, *(centre + QPointF(math.sin(a), math.cos(a)) * reach for a in edges)]))


class Sticker(Box):
    """An item that, unlike the table's others, can be turned and scaled without being drawn again."""

    def pose(self, centre: QPointF | None = None, zoom: float = 1, angle: float = 0) -> None:
        if centre is not None:
            self.setPos(centre - self.rect.center())
        self.setTransformOriginPoint(self.rect.center())
        self.setScale(max(0.01, zoom))
        self.setRotation(angle)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        cloth = self.scene()
        if (self.scale(), self.rotation()) == (1, 0) or not isinstance(cloth, Cloth):
            super().paint(painter, option, widget)
            return
        image = self.drawn_at(cloth.art.scale)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        # Smoothing takes four times as long, and no eye sees it on something that is popping up.
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self.scale() == 1)
        size = image.size().toSizeF() / cloth.art.scale
        painter.drawImage(around(self.rect.center(), size.width(), size.height()), image)


class Prop(Sticker):
    """A square picture from resources/moments."""

    bleed = 1.0

    def __init__(self, name: str, ink: str = look.INK, *, mirrored: bool = False) -> None:
        super().__init__()
        self._file, self._ink, self._mirrored = PROPS / f"{name}.svg", ink, mirrored

    def draw(self, painter: QPainter) -> None:
        side = max(1, round(self.rect.height() * look.device_scale(painter)))
        image = layer(self._file, side, side, self._ink, CONTAIN)
        look.draw_sharp(painter, self.rect, image.flipped(Qt.Orientation.Horizontal) if self._mirrored else image)


class Lettering(Sticker):
    """Shows a word in gold, as large as its rectangle allows, over a line that says what it means."""

    _NOTE = 32

    def __init__(self, text: str, note: str, outline: str = DEEP_CRIMSON) -> None:
        super().__init__()
        self.text, self.note, self._outline = text, note, outline

    def draw(self, painter: QPainter) -> None:
        room = self.rect.adjusted(8, 6, -8, -8 - (self._NOTE if self.note else 0))
        font, path = look.font(64, bold=True), QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        path.addText(0, 0, font, self.text)
        ink = path.boundingRect()
        zoom = min(room.width() / ink.width(), room.height() / max(ink.height(), QFontMetricsF(font).capHeight() + 12))
        painter.save()
        painter.translate(room.center())
        painter.scale(zoom, zoom)
        painter.translate(-ink.center())
        pen = QPen(QColor(self._outline), 10)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.strokePath(path.translated(0, 3), pen)
        painter.strokePath(path, pen)
        painter.fillPath(path, look.gold_fill(ink, bright=True))
        painter.restore()
        if self.note:
            width = min(self.rect.width(), look.text_width(self.note, 16) + 34)
            plate = around(QPointF(room.center().x(), self.rect.bottom() - self._NOTE / 2), width, self._NOTE - 2)
            look.draw_plate(painter, plate, plate.height() / 2, QColor(self._outline), look.GOLD)
            look.draw_text(painter, plate.adjusted(14, 0, -14, 0), self.note, 16)


class Ribbon(Sticker):
    """Shows a smaller announcement, on a swallow-tailed band."""

    def __init__(self, text: str, note: str) -> None:
        super().__init__()
        self.text, self.note = text, note

    def draw(self, painter: QPainter) -> None:
        band = self.rect.adjusted(24, 0, -24, -10)
        painter.setPen(QPen(QColor(look.GOLD_DEEP), 1.5))
        painter.setBrush(QColor("#74101b"))
        for end, inward in ((self.rect.left(), 1), (self.rect.right(), -1)):
            top, bottom = band.top() + 16, self.rect.bottom()
            corners = ((44, top), (0, top), (15, (top + bottom) / 2), (0, bottom), (44, bottom))
            painter.drawPolygon(QPolygonF([QPointF(end + inward * x, y) for x, y in corners]))
        look.draw_plate(painter, band, 6, QColor(CRIMSON), look.GOLD, 2)
        look.draw_plate(painter, band.adjusted(4, 4, -4, -4), 3, QColor(0, 0, 0, 0), look.faded(look.GOLD, 110))
        inner = band.adjusted(12, 6, -12, -7)
        look.draw_text(painter, inner.adjusted(0, 0, 0, -21), self.text, 24, look.GOLD_LIGHT, bold=True)
        look.draw_text(painter, inner.adjusted(0, inner.height() - 21, 0, 0), self.note, 14)
