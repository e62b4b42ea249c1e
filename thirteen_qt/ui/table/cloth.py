"""A surface that cards can be dealt on: the table, or the designer's preview."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QObject, QRect, QRectF, QSize, QTimer, Signal
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene

from thirteen_qt.packs.outfit import Outfit
from thirteen_qt.render.scenery import background_image
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.card_item import CardArt
from thirteen_qt.ui.table.items import Box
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
        self._chores: list[Callable[[], object]] = []
        self._between_frames = QTimer(self, interval=1)
        self._between_frames.timeout.connect(self._do_a_chore)

    def dress(self, outfit: Outfit) -> None:
        """Changes the art, and moves no card."""
        self.art.mix, self.animation = outfit.mix, outfit.animations
        if outfit.backgrounds is not self.background:
            self.background = outfit.backgrounds
            self._draw_ground(self._ground.size())
        self.redraw()

    def redraw(self) -> None:
        """After a change that the furniture cannot see in its own attributes: of art, language or names."""
        for item in self.items():
            if isinstance(item, Box):
                item.redraw()
        self.update()

    def sound(self, name: str, *, in_passing: bool = True) -> None:
        """A sound made in passing is left out when its motion is skipped."""
        if not (in_passing and self.animator.is_skipping):
            self.sounded.emit(name)

    def discard(self, item: QGraphicsItem) -> None:
        """An item may be removed by its own click, so it is kept until that event is over."""
        self.removeItem(item)
        if isinstance(item, Box):
            # Its image goes now: Python cannot see how large that is, and might keep the item for long.
            item.redraw()
        if not self._discarded:
            QTimer.singleShot(0, self, self._discarded.clear)
        self._discarded.append(item)

    def when_still(self, chores: Iterable[Callable[[], object]]) -> None:
        """Does them one at a time until something moves, in place of any that were still to do."""
        self._chores = list(chores)[::-1]
        self._between_frames.start()

    def _do_a_chore(self) -> None:
        if self._chores and not self.animator.is_running:
            self._chores.pop()()
        else:
            self._between_frames.stop()

    def rasterise_for(self, pixels: QSize, scale: float) -> None:
        self.art.scale, self.art.is_stretched = scale, False
        if self._ground.size() != pixels:
            self._draw_ground(pixels)
        self.update()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        mismatch = self.sceneRect().size() * look.device_scale(painter) - self._ground.size().toSizeF()
        if abs(mismatch.width()) < 1.5 and abs(mismatch.height()) < 1.5:
            painter.save()
            painter.resetTransform()
            look.stamp(painter, self._ground, 0, 0)
            painter.restore()
        else:
            painter.drawImage(self.sceneRect().adjusted(-2, -2, 2, 2), self._ground)

    def _draw_ground(self, pixels: QSize) -> None:
        if not pixels.isEmpty():
            self._ground = background_image(self.background, pixels.width(), pixels.height())
