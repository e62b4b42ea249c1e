"""Draws the tour's map: the island, the route over it, and a button for each stop."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen, QRegion
from PySide6.QtWidgets import QAbstractButton, QWidget

from thirteen_qt.career.tour import Progress, Stop, stops
from thirteen_qt.text.language import tr
from thirteen_qt.text.tour import localised, stop_title
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.canvas import Canvas
from thirteen_qt.ui.widgets.choice_group import ChoiceGroup
from thirteen_qt.ui.widgets.postcard import draw_art, draw_landmark, draw_star

WIDTH, HEIGHT = 470, 540
_BUTTON = QRectF(-58, -58, 116, 84)
"""A button's rectangle, measured from its stop's place, which is at the foot of the landmark."""
_FOREST, _VERMILION = "#1c3d36", "#c9452f"
_LANDMARK, _NAME_SIZE, _STAR = 52, 11, 13

DrawTraveller = Callable[[QPainter, QRectF], object]


class TourMap(Canvas):
    def __init__(
        self, progress: Progress, shown: Stop, scale: float, traveller: DrawTraveller, chosen: Callable[[Stop], object]
    ) -> None:
        super().__init__(WIDTH, HEIGHT, scale, self._draw_island)
        self._progress = progress
        self.setAccessibleName(tr("tour.map", n=progress.stars, most=progress.most_stars))
        buttons = [_StopButton(self, stop, progress, scale, traveller) for stop in stops()]
        for stop, button in zip(stops(), buttons, strict=True):
            button.setChecked(stop is shown)
            button.clicked.connect(lambda _=False, stop=stop: chosen(stop))
        ChoiceGroup(self, buttons)

    def _draw_island(self, painter: QPainter) -> None:
        progress = self._progress
        draw_art(painter, QRectF(0, 0, WIDTH, HEIGHT), "map.svg", 10)
        for start, end in pairwise(stops()):
            _draw_leg(painter, QPointF(*start.place), QPointF(*end.place), is_travelled=progress.is_open(end))
        look.draw_icon(painter, QRectF(18, 18, 26, 26), "star-won")
        look.draw_text(painter, QRectF(46, 19, 36, 26), str(progress.stars), 22, look.INK, look.LEFT, bold=True)
        look.draw_text(painter, QRectF(22, 47, 46, 16), f"/ {progress.most_stars}", 14, look.INK, bold=True)


def _draw_leg(painter: QPainter, start: QPointF, end: QPointF, *, is_travelled: bool) -> None:
    leg, along = QPainterPath(start), end - start
    leg.quadTo((start + end) / 2 + QPointF(-along.y(), along.x()) * 0.16, end)
    for colour, width in ((_FOREST, 5.6), ("#ffd84a", 3.8)) if is_travelled else ((_FOREST, 3.8), (look.CREAM, 2.4)):
        pen = QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap)
        pen.setDashPattern([0.01, 7 / width])
        painter.strokePath(leg, pen)


class _StopButton(QAbstractButton):
    def __init__(self, parent: QWidget, stop: Stop, progress: Progress, scale: float, traveller: DrawTraveller) -> None:
        super().__init__(parent)
        self._stop, self._progress, self._scale, self._traveller = stop, progress, scale, traveller
        area = _BUTTON.translated(*stop.place)
        self.setGeometry(QRectF(area.topLeft() * scale, area.size() * scale).toRect())
        self.setObjectName(f"stop:{stop.id}")
        self.setCheckable(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        state = "tour.stars_here" if progress.is_open(stop) else "tour.closed_here"
        self.setAccessibleName(tr(state, stop=stop_title(stop), n=progress.stars_at(stop)))
        self.setAccessibleDescription(localised(stop.twist))
        # The button is masked, since its corners lie over its neighbours.
        self.setMask(self._outline())

    @property
    def _name(self) -> str:
        return f"{self._stop.number} {localised(self._stop.name)}"

    @property
    def _plate(self) -> QRectF:
        lock = 0 if self._progress.is_open(self._stop) else 11
        name = look.text_width(self._name, _NAME_SIZE, bold=True) / look.text_scale()
        width = min(_BUTTON.width() - 4, name + 13 + lock)
        return QRectF(-width / 2, -4, width, 16)

    def _outline(self) -> QRegion:
        parts = (QRectF(-33, -58, 66, 84), self._plate.adjusted(-2, -2, 2, 2))
        placed = (part.translated(-_BUTTON.topLeft()) for part in parts)
        one, other = (
            QRectF(part.topLeft() * self._scale, part.size() * self._scale).toAlignedRect() for part in placed
        )
        return QRegion(one).united(other)

    def paintEvent(self, event: QPaintEvent) -> None:
        stop, progress = self._stop, self._progress
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self._scale, self._scale)
            painter.translate(-_BUTTON.topLeft())
            if self.isChecked():
                look.draw_plate(painter, QRectF(-30, -56, 60, 60), 30, QColor("#fbdc7a"), _VERMILION, 2.5)
            side = _LANDMARK + 4 if self.isChecked() or self.underMouse() else _LANDMARK
            draw_landmark(painter, QRectF(-side / 2, -side, side, side), stop)
            self._draw_name(painter)
            if won := progress.stars_at(stop):
                look.draw_plate(painter, QRectF(-22, 11, 44, 14), 7, QColor(_FOREST), None)
                for place in range(len(stop.goals)):
                    draw_star(painter, QRectF(_STAR * (place - 1.5), 11.5, _STAR, _STAR), is_won=place < won)
            if stop is progress.next_stop:
                self._traveller(painter, QRectF(-32, -29, 24, 24))

    def _draw_name(self, painter: QPainter) -> None:
        plate, is_open = self._plate, self._progress.is_open(self._stop)
        fill = _VERMILION if self.isChecked() else look.CREAM if is_open else _FOREST
        ink = _FOREST if fill == look.CREAM else "#ffffff" if self.isChecked() else look.CREAM
        has_ring = self.hasFocus() and self.property("keys")
        look.draw_plate(painter, plate, 8, QColor(fill), look.FOCUS if has_ring else ink, 2.5 if has_ring else 0.8)
        if not is_open:
            look.draw_icon(painter, QRectF(plate.left() + 5, plate.top() + 3, 10, 10), "lock", ink)
        words = plate.adjusted(4 if is_open else 15, 1.5, -4, -2)
        look.draw_text(painter, words, self._name, _NAME_SIZE, ink, bold=True)
