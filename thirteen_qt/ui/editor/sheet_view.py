"""Shows the sheet that is being worked on, at any zoom, with the handles of the selected layer."""

from dataclasses import replace

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QHideEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPolygonF,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from thirteen_qt.render.geometry import CORNER_RADIUS
from thirteen_qt.render.pending import news
from thirteen_qt.studio import paint
from thirteen_qt.studio.places import is_on_cards
from thirteen_qt.studio.sheet import Sheet
from thirteen_qt.ui.editor import handles
from thirteen_qt.ui.editor.gestures import KNOB, Gestures
from thirteen_qt.ui.editor.state import PAINTING, EditorState, Tool
from thirteen_qt.ui.style import look

_MARGIN, _MOST_ZOOM, _MOST_PIXELS = 16, 4, 3_000_000
_SECOND_FRAME = 5
_GROUND, _GUIDE = QColor("#2a2c31"), "#ff5fb0"


class SheetView(QWidget):
    def __init__(self, state: EditorState, scale: float) -> None:
        super().__init__()
        self.state, self.gestures, self._unit = state, Gestures(state), scale
        self.zoom, self._middle = 1.0, QPointF()
        self.pen: QPointF | None = None
        """This is where the arrow keys have moved the pen, or None if they have not."""
        self._lifted: tuple[object, paint.Lifted] | None = None
        self._has_shown = False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        # Without this, every frame would start with the table under the panel.
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        news.arrived.connect(self._art_arrived)

    @property
    def most_zoom(self) -> float:
        """The highest zoom. It is limited because several copies of the sheet are kept as pixels."""
        sheet, fitted = self.state.sheet, self._fitted() * self.devicePixelRatioF()
        return handles.within((_MOST_PIXELS / (sheet.width() * sheet.height())) ** 0.5 / fitted, 1.5, _MOST_ZOOM)

    @property
    def placing(self) -> QTransform:
        """The transform from the sheet's coordinates to the widget's. The sheet starts on a whole device pixel."""
        ratio = self.devicePixelRatioF()
        factor = self._pixels() / ratio / self.state.sheet.height()
        corner = QRectF(self.rect()).center() - self._middle * factor
        return QTransform(factor, 0, 0, factor, round(corner.x() * ratio) / ratio, round(corner.y() * ratio) / ratio)

    def on_sheet(self, point: QPointF) -> QPointF:
        return self.placing.inverted()[0].map(point)

    def zoom_to(self, zoom: float, about: QPointF | None = None) -> None:
        """Zooms, keeping the point `about` where it is. Without it, the selected layer comes to the middle."""
        before, self.zoom = self.zoom, handles.within(zoom, 1, self.most_zoom)
        if about is not None:
            self.look_at(about + (self._middle - about) * (before / self.zoom))
        else:
            self.look_at(handles.centre(self.state.layer) if self.state.layer else self._middle)

    def slide(self, by: QPointF) -> None:
        """Scrolls the view by that many of the widget's pixels."""
        self.look_at(self._middle - by / self.placing.m11())

    def look_at(self, point: QPointF) -> None:
        sheet, factor, margin = self.state.sheet, self._fitted() * self.zoom, _MARGIN * self._unit
        across = min(sheet.width() / 2, (self.width() / 2 - margin) / factor)
        down = min(sheet.height() / 2, (self.height() / 2 - margin) / factor)
        self._middle = QPointF(
            handles.within(point.x(), across, sheet.width() - across),
            handles.within(point.y(), down, sheet.height() - down),
        )
        self.gestures.unit = self._unit / factor
        self.update()

    def keep_in_view(self, point: QPointF) -> None:
        if not QRectF(self.rect()).contains(self.placing.map(point)):
            self.look_at(point)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.zoom_to(self.zoom, self._middle)

    def hideEvent(self, event: QHideEvent) -> None:
        self._lifted = None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), _GROUND)
            painter.save()
            ratio, placing = self.devicePixelRatioF(), self.placing
            painter.setTransform(QTransform(1 / ratio, 0, 0, 1 / ratio, placing.dx(), placing.dy()))
            painter.setClipRect(painter.transform().inverted()[0].mapRect(QRectF(event.rect())).toAlignedRect())
            if self._has_shown:
                self._under_and_over().paint(painter, self.gestures.stroke or self.state.layer)
            else:
                # The page comes up in one frame and its sheet in the next, so that neither is long.
                self._has_shown = True
                QTimer.singleShot(_SECOND_FRAME, self, self.update)
            painter.restore()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._round_corners(painter)
            self._draw_guides(painter)
            self._draw_selection(painter)
            self._draw_pen(painter)
            if self.hasFocus():
                rim = QRectF(self.rect()).adjusted(1, 1, -1, -1)
                look.draw_plate(painter, rim, 0, QColor(0, 0, 0, 0), look.faded(look.FOCUS, 150), 2)

    def _fitted(self) -> float:
        sheet, margins = self.state.sheet, 2 * _MARGIN * self._unit
        return max(0.1, min((self.width() - margins) / sheet.width(), (self.height() - margins) / sheet.height()))

    def _pixels(self) -> int:
        return round(self.state.sheet.height() * self._fitted() * self.zoom * self.devicePixelRatioF())

    def _under_and_over(self) -> paint.Lifted:
        """Returns the images of what lies under and over the selected layer. They are cached while only that layer
        changes.
        """
        state = self.state
        design, face = state.design, state.face
        index, rest = (
            (len(face.layers), face) if state.selected is None else (state.selected, face.without(state.selected))
        )
        others = {place: other for place, other in design.faces.items() if place != state.place}
        key = (
            replace(design, name="", faces=others),
            rest,
            state.place,
            index,
            self._pixels(),
            Sheet(design, state.place, 1).has_banner,
        )
        if self._lifted is None or self._lifted[0] != key:
            self._lifted = None
            self._lifted = key, paint.Lifted(design, state.place, index, self._pixels(), state.mix_for(design))
        return self._lifted[1]

    def _art_arrived(self) -> None:
        self._lifted = None
        self.update()

    def _round_corners(self, painter: QPainter) -> None:
        if is_on_cards(self.state.place):
            card, outside = QRectF(QPointF(), self.state.sheet), QPainterPath()
            outside.addRect(card.adjusted(-2, -2, 2, 2))
            outside.addRoundedRect(card, CORNER_RADIUS, CORNER_RADIUS)
            painter.fillPath(self.placing.map(outside), _GROUND)

    def _draw_guides(self, painter: QPainter) -> None:
        (x, y), sheet = self.gestures.guides, self.state.sheet
        painter.setPen(QPen(QColor(_GUIDE), 1.5))
        if x is not None:
            painter.drawLine(self.placing.map(QLineF(x, 0, x, sheet.height())))
        if y is not None:
            painter.drawLine(self.placing.map(QLineF(0, y, sheet.width(), y)))

    def _draw_selection(self, painter: QPainter) -> None:
        if (layer := self.state.layer) is None:
            return
        placing, unit = self.placing, self._unit
        grips = {grip: placing.map(point) for grip, point in self.gestures.grips().items()}
        style = Qt.PenStyle.DashLine if self.state.tool is Tool.PAN else Qt.PenStyle.SolidLine
        painter.setBrush(Qt.BrushStyle.NoBrush)
        # The outline is light on dark, so that it shows on any photo.
        for pen in (QPen(look.GLASS, 3 * unit), QPen(QColor(look.FOCUS), 1.4 * unit, style)):
            painter.setPen(pen)
            painter.drawPolygon(placing.map(QPolygonF(list(layer.corners))))
            if KNOB in grips:
                painter.drawLine(grips[KNOB], placing.map(handles.grip_point(layer, (0, -1))))
        for grip, point in grips.items():
            radius = unit * (9 if grip == KNOB else 6 if grip in handles.CORNERS else 4.5)
            rect = QRectF(point.x() - radius, point.y() - radius, 2 * radius, 2 * radius)
            roundness = 2 * unit if grip in handles.SIDES else radius
            look.draw_plate(painter, rect, roundness, QColor("white"), "#17607f", 1.4 * unit)
            if grip == KNOB:
                look.draw_icon(painter, rect.adjusted(3 * unit, 3 * unit, -3 * unit, -3 * unit), "rotate", "#17607f")

    def _draw_pen(self, painter: QPainter) -> None:
        if self.pen is not None and self.hasFocus() and self.state.tool in PAINTING:
            point, radius = self.placing.map(self.pen), 7 * self._unit
            nib = QRectF(point.x() - radius, point.y() - radius, 2 * radius, 2 * radius)
            look.draw_plate(painter, nib, radius, QColor(0, 0, 0, 160 if self.gestures.stroke else 0), look.INK, 4)
            look.draw_plate(painter, nib, radius, QColor(0, 0, 0, 0), look.FOCUS, 2)
