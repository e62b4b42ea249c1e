"""Defines the table's basic items: their base class, buttons and plain text."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import (
    QGraphicsRectItem,
    QGraphicsSceneHoverEvent,
    QGraphicsSceneMouseEvent,
    QStyleOptionGraphicsItem,
    QWidget,
)

from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.ui.style import look
from thirteen_qt.ui.style.palette import Palette, palette_of


class Box(QGraphicsRectItem):
    """A rectangle that draws itself from its attributes, once for each change of them.

    It is a QGraphicsRectItem because Qt then knows its bounds, which spares several calls into Python for each frame.
    """

    bleed = 6.0
    """It may draw this far beyond its rectangle."""

    def __init__(self) -> None:
        super().__init__()
        self.rect: QRectF = QRectF()  # type: ignore[assignment]
        self._drawn: QImage | None = None
        self._drawn_scale = 0.0
        self.setPen(Qt.PenStyle.NoPen)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    @property
    def frame(self) -> QRectF:
        """Gives its rectangle in the table's coordinates."""
        return self.rect.translated(self.pos())

    @property
    def colours(self) -> Palette:
        """Gives the colours of the background that it lies on."""
        return palette_of(getattr(self.scene(), "background", None))

    @property
    def spoken(self) -> str:
        """Gives what a screen reader says of it, which is empty for an ornament."""
        return ""

    def place(self, frame: QRectF) -> None:
        if frame.size() != self.rect.size():
            self.rect = QRectF(0, 0, frame.width(), frame.height())
            self.setRect(self.rect.adjusted(-self.bleed, -self.bleed, self.bleed, self.bleed))
            self.redraw()
        self.setPos(frame.topLeft())

    def change(self, **attributes: Any) -> None:
        """Sets attributes, and redraws if any differs."""
        for name, value in attributes.items():
            if getattr(self, name) != value:
                setattr(self, name, value)
                self.redraw()

    def redraw(self) -> None:
        self._drawn = None
        self.update()

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        scale = look.device_scale(painter)
        margin = int(self.bleed * scale)
        look.stamp(painter, self.drawn_at(scale), -margin, -margin)

    def drawn_at(self, scale: float) -> QImage:
        if self._drawn is None or scale != self._drawn_scale:
            margin = int(self.bleed * scale)
            size = self.rect.size() * scale
            self._drawn = blank(round(size.width()) + 2 * margin, round(size.height()) + 2 * margin)
            self._drawn_scale = scale
            with painting(self._drawn) as own:
                own.translate(margin, margin)
                own.scale(scale, scale)
                self.draw(own)
        return self._drawn

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError


class Clickable(Box):
    bleed = 2.5

    def __init__(self, clicked: Callable[[], object]) -> None:
        super().__init__()
        self.clicked = clicked
        self.hovered = self.pressed = self.focused = False
        self.usable = True
        self.takes_double_click = True
        self.setAcceptedMouseButtons(Qt.MouseButton.LeftButton)
        self.setAcceptHoverEvents(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        if self.focused:
            look.draw_plate(painter, self.rect, min(11, self.rect.height() / 2), QColor(0, 0, 0, 0), look.FOCUS, 4)
        super().paint(painter, option, widget)

    def hoverEnterEvent(self, event: QGraphicsSceneHoverEvent) -> None:
        self.change(hovered=True)

    def hoverLeaveEvent(self, event: QGraphicsSceneHoverEvent) -> None:
        self.change(hovered=False)

    def mousePressEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        self.change(pressed=True)

    def mouseDoubleClickEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        self.change(pressed=self.takes_double_click)

    def mouseReleaseEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        was_pressed = self.pressed
        self.change(pressed=False)
        if was_pressed and self.rect.contains(event.pos()):
            self.clicked()


class Button(Clickable):
    """A button on the table. One that is not `usable` looks grey, but still reports a click so that the user is told
    why.
    """

    def __init__(self, clicked: Callable[[], object], icon: str = "", *, primary: bool = False) -> None:
        super().__init__(clicked)
        self.icon, self.primary = icon, primary
        self.text = self.note = ""
        self.size = 15 if primary else 13
        self.lit = False
        # The main button means something new after each click.
        self.takes_double_click = not primary

    @property
    def spoken(self) -> str:
        return f"{self.text} {self.note}".strip() or self.toolTip()

    def draw(self, painter: QPainter) -> None:
        golden = self.primary and self.usable
        face = self.draw_face(painter, golden=golden)
        ink = look.INK if golden else look.GOLD_LIGHT if self.lit else look.CREAM
        side = min(16.0, face.height() - 8) if self.icon else 0
        gap = 6 if self.icon and self.text else 0
        width = min(look.text_width(self.text, self.size, bold=self.primary) + 0.5, face.width() - side - gap - 8)
        left = face.center().x() - (side + gap + width) / 2
        line = face.adjusted(0, 0, 0, -13) if self.note else face
        if self.icon:
            look.draw_icon(painter, QRectF(left, line.center().y() - side / 2, side, side), self.icon, ink)
        if self.text:
            place = QRectF(left + side + gap, line.top(), width, line.height())
            look.draw_text(painter, place, self.text, self.size, ink, bold=self.primary)
        if self.note:
            place = QRectF(face.left() + 8, face.center().y() + 3, face.width() - 16, 16)
            look.draw_text(painter, place, self.note, 11, "#5c430f" if golden else look.MUTED)

    def draw_face(self, painter: QPainter, *, golden: bool = False) -> QRectF:
        active = self.usable and self.hovered
        face = self.rect.translated(0, 1 if self.pressed and self.usable else 0)
        radius = min(9, face.height() / 2)
        if golden:
            look.draw_plate(painter, self.rect.translated(0, 2), radius, QColor(0, 0, 0, 90), None)
            look.draw_plate(painter, face, radius, look.gold_fill(face, bright=active), look.GOLD_LIGHT)
        else:
            painter.setOpacity(painter.opacity() * (1 if self.usable else 0.42))
            fill = look.faded(self.colours.hovered, 225) if active or self.lit else self.colours.glass
            edge = look.GOLD if self.lit else look.faded(look.GOLD, 190 if active else 80)
            look.draw_plate(painter, face, radius, fill, edge, 2 if self.lit else 1)
        return face


class Caption(Box):
    """A line of text. With a `tone`, it sits on a plate of its own."""

    def __init__(self, size: int = 13, colour: str = look.CREAM, *, bold: bool = False) -> None:
        super().__init__()
        self.text = self.tone = ""
        self.size, self.colour, self.bold = size, colour, bold

    @property
    def spoken(self) -> str:
        return self.text

    def draw(self, painter: QPainter) -> None:
        place = self.rect
        if self.tone and self.text:
            is_foul = self.tone == "foul"
            icon = 22 if is_foul else 0
            width = min(place.width(), look.text_width(self.text, self.size) + 25 + icon)
            plate = QRectF(place.center().x() - width / 2, place.top(), width, place.height())
            fill = QColor(104, 24, 22, 235) if is_foul else self.colours.solid_glass
            look.draw_plate(painter, plate, place.height() / 2, fill, look.LOSS if is_foul else look.GOLD)
            if is_foul:
                look.draw_icon(painter, QRectF(plate.left() + 11, plate.center().y() - 8, 16, 16), "foul")
            place = plate.adjusted(12 + icon, 0, -12, 0)
        look.draw_text(painter, place, self.text, self.size, self.colour, bold=self.bold)
