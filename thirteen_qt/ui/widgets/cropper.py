"""Moves and zooms a photo inside the circle that it will be shown in."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QWidget

from thirteen_qt.render.bitmaps import encode
from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.ui.actions import ARROWS, action_for
from thirteen_qt.ui.style import look

MAX_ZOOM = 6.0
_SAVED_SIDE = 384


@dataclass
class Crop:
    """A square of a photo, which never reaches past its edges."""

    photo: QImage
    centre: QPointF
    zoom: float = 1

    @staticmethod
    def of(photo: QImage) -> "Crop":
        return Crop(photo, QRectF(photo.rect()).center())

    @property
    def square(self) -> QRectF:
        side = min(self.photo.width(), self.photo.height()) / self.zoom
        left = min(max(0, self.centre.x() - side / 2), self.photo.width() - side)
        top = min(max(0, self.centre.y() - side / 2), self.photo.height() - side)
        return QRectF(left, top, side, side)

    def pan(self, by: QPointF) -> None:
        """Moves the photo, by shares of the square's side."""
        self.centre = self.square.center() - by * self.square.width()

    def image(self, side: int) -> QImage:
        """Returns the cropped square as a new image, which carries none of the photo's metadata."""
        image = blank(side, side)
        image.fill(QColor(look.CREAM))
        piece = self.photo.copy(self.square.toAlignedRect() & self.photo.rect())
        with painting(image) as painter:
            painter.drawImage(0, 0, piece.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation))
        return image

    def png(self) -> bytes:
        return encode(self.image(_SAVED_SIDE))


class Cropper(QWidget):
    zoomed = Signal(float)

    def __init__(self, crop: Crop, side: int) -> None:
        super().__init__()
        self._crop, self._grip = crop, QPointF()
        self.setObjectName("cropper")
        self.setFixedSize(side, side)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def zoom_to(self, zoom: float) -> None:
        self._crop.centre = self._crop.square.center()
        self._crop.zoom = min(max(1, zoom), MAX_ZOOM)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, whole = QPainter(self), QRectF(self.rect())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.drawImage(whole, self._crop.image(round(self.width() * self.devicePixelRatioF())))
        corners = QPainterPath()
        corners.addRect(whole)
        corners.addEllipse(whole)
        painter.fillPath(corners, QColor(0, 0, 0, 190))
        painter.setPen(QPen(QColor(look.FOCUS if self.hasFocus() else look.GOLD), 3))
        painter.drawEllipse(whole.adjusted(1.5, 1.5, -1.5, -1.5))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._crop.pan((event.position() - self._grip) / self.width())
        self._grip = event.position()
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_to(self._crop.zoom * 1.001 ** event.angleDelta().y())
        self.zoomed.emit(self._crop.zoom)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := ARROWS.get(action_for(event)):
            self._crop.pan(QPointF(*step) * 0.05)
            self.update()
        else:
            event.ignore()
