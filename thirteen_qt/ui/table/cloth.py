"""Defines the surface that cards are dealt on, which is the table or the designer's preview."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QObject, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene

from thirteen_qt.packs.outfit import Outfit
from thirteen_qt.render.pending import BATCH, Gaps, news, watching
from thirteen_qt.render.scenery import background_image
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.card_item import CardArt
from thirteen_qt.ui.table.items import Box
from thirteen_qt.ui.table.motion import Animator

SEATS_Z, CARDS_Z, EFFECTS_Z = 1, 10, 500


class Cloth(QGraphicsScene):
    sounded = Signal(str)
    """Asks for a sound, by the name of its file in resources/sounds."""

    def __init__(self, outfit: Outfit, parent: QObject) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.art = CardArt(outfit.mix)
        self.background, self.animation = outfit.backgrounds, outfit.animations
        self.animator = Animator(self)
        self._ground, self._ground_pixels, self._ground_gaps = QImage(), QSize(), Gaps()
        self._art_came = QTimer(self, singleShot=True, interval=BATCH)
        self._art_came.timeout.connect(self._show_new_art)
        news.arrived.connect(self._expect_art, Qt.ConnectionType.QueuedConnection)
        self._discarded: list[QGraphicsItem] = []
        self._chores: list[Callable[[], object]] = []
        self._between_frames = QTimer(self, interval=1)
        self._between_frames.timeout.connect(self._do_a_chore)
        self.animator.stopped.connect(self._resume_chores)

    def show_outfit(self, outfit: Outfit) -> None:
        """Changes the art, and moves no card."""
        self.art.mix, self.animation = outfit.mix, outfit.animations
        if outfit.backgrounds is not self.background:
            self.background, self._ground = outfit.backgrounds, QImage()
            self._draw_ground()
        self.redraw()

    def redraw(self) -> None:
        """Redraws every item after a change that items cannot see in their own attributes: of art,
        language or names.
        """
        for item in self.items():
            if isinstance(item, Box):
                item.redraw()
        self.update()

    def sound(self, name: str, *, in_passing: bool = True) -> None:
        """Asks for a sound. One that is `in_passing` is left out when its animation is skipped."""
        if not (in_passing and self.animator.is_skipping):
            self.sounded.emit(name)

    def discard(self, item: QGraphicsItem) -> None:
        """Removes an item. Its own click may be removing it, so it is kept alive until that event is over."""
        self.removeItem(item)
        if isinstance(item, Box):
            # Its image goes now: Python cannot see how large that is, and might keep the item for long.
            item.redraw()
        if not self._discarded:
            QTimer.singleShot(0, self, self._discarded.clear)
        self._discarded.append(item)

    def when_still(self, chores: Iterable[Callable[[], object]]) -> None:
        """Does those chores one at a time while nothing moves, in place of any that were still waiting."""
        self._chores = list(chores)[::-1]
        self._between_frames.start()

    def _resume_chores(self) -> None:
        if self._chores:
            self._between_frames.start()

    def _do_a_chore(self) -> None:
        if self._chores and not self.animator.is_running:
            self._chores.pop()()
        else:
            self._between_frames.stop()

    def rasterise_for(self, pixels: QSize, scale: float) -> None:
        self.art.scale, self.art.is_stretched = scale, False
        if self._ground_pixels != pixels:
            self._ground_pixels = pixels
            self._draw_ground()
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

    def _draw_ground(self) -> None:
        if not self._ground_pixels.isEmpty():
            with watching() as self._ground_gaps:
                ground = background_image(self.background, self._ground_pixels.width(), self._ground_pixels.height())
            # After a resize, the old one is sharper than a stand-in.
            if self._ground.isNull() or not self._ground_gaps.awaited:
                self._ground = ground

    def _expect_art(self) -> None:
        if not self._art_came.isActive():
            self._art_came.start()

    def _show_new_art(self) -> None:
        if self._ground_gaps.can_be_filled:
            self._draw_ground()
        self.redraw()
