"""A surface that cards can be dealt on: the table, or the designer's preview."""

from PySide6.QtCore import QObject, QRect, QRectF, QSize, QTimer, Signal
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene

from thirteen_qt.render.scenery import background_image
from thirteen_qt.themes.outfit import Outfit
from thirteen_qt.ui import look
from thirteen_qt.ui.table.card_item import CardArt
from thirteen_qt.ui.table.motion import Animator

CARDS_Z, EFFECTS_Z = 10, 500


class Cloth(QGraphicsScene):
    sounded = Signal(str)
    """The name of a file in resources/sounds."""

    def __init__(self, outfit: Outfit, parent: QObject) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.art = CardArt(outfit.mix)
        self.background, self.animation = outfit.backgrounds, outfit.animations
        self.animator = Animator(self)
        self._ground = QImage()
        self._discarded: list[QGraphicsItem] = []

    def dress(self, outfit: Outfit) -> None:
        """Changes the art, and moves no card."""
        self.art.mix, self.animation = outfit.mix, outfit.animations
        if outfit.backgrounds is not self.background:
            self.background = outfit.backgrounds
            self._draw_ground(self._ground.size())
        self.update()

    def sound(self, name: str, *, in_passing: bool = True) -> None:
        """A sound made in passing is left out when its motion is skipped."""
        if not (in_passing and self.animator.is_skipping):
            self.sounded.emit(name)

    def discard(self, item: QGraphicsItem) -> None:
        """An item may be removed by its own click, so it is kept until that event is over."""
        self.removeItem(item)
        if not self._discarded:
            QTimer.singleShot(0, self, self._discarded.clear)
        self._discarded.append(item)

    def rasterise_for(self, pixels: QSize, scale: float) -> None:
        self.art.scale = scale
        if self._ground.size() != pixels:
            self._draw_ground(pixels)
        self.update()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        mismatch = self.sceneRect().size() * look.device_scale(painter) - self._ground.size().toSizeF()
        if abs(mismatch.width()) < 1.5 and abs(mismatch.height()) < 1.5:
            painter.save()
            painter.resetTransform()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
            painter.scale(1 / look.device_scale(painter), 1 / look.device_scale(painter))
            painter.drawImage(0, 0, self._ground)
            painter.restore()
        else:
            painter.drawImage(self.sceneRect().adjusted(-2, -2, 2, 2), self._ground)

    def _draw_ground(self, pixels: QSize) -> None:
        if not pixels.isEmpty():
            self._ground = background_image(self.background, pixels.width(), pixels.height())
