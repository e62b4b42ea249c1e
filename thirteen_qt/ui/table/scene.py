"""The table: its cloth, cards, seats and top bar, and the stage that is playing on it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QGraphicsSceneMouseEvent

from thirteen_qt.core.cards import HAND_SIZE
from thirteen_qt.core.deal import MAX_PLAYERS
from thirteen_qt.core.records import Player
from thirteen_qt.render.scenery import background_image
from thirteen_qt.themes.catalogue import Catalogue
from thirteen_qt.themes.parts import Animation, Background, Mix
from thirteen_qt.ui import look
from thirteen_qt.ui.language import tr
from thirteen_qt.ui.table.card_item import CardArt, CardItem
from thirteen_qt.ui.table.layout import HEIGHT, MIN_WIDTH, Layout
from thirteen_qt.ui.table.motion import Animator
from thirteen_qt.ui.table.seat_item import SeatItem
from thirteen_qt.ui.table.stage import Stage

CARDS_Z, EFFECTS_Z = 10, 500


class TableScene(QGraphicsScene):
    """Shows a state and reports what the player wants; it is never the model."""

    requested = Signal(str)
    """An action of `actions.KEYS`."""
    seat_clicked = Signal(int)

    def __init__(self, catalogue: Catalogue, parent: QObject) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setSceneRect(-MIN_WIDTH / 2, 0, MIN_WIDTH, HEIGHT)
        self.catalogue = catalogue
        self.art = CardArt(catalogue.mix())
        self.background, self.animation = catalogue.get(Background), catalogue.get(Animation)
        self.animator = Animator(self)
        self.seats: list[SeatItem] = []
        self.cards = [[CardItem(self.art, self.animator) for _ in range(HAND_SIZE)] for _ in range(MAX_PLAYERS)]
        for item in (item for hand in self.cards for item in hand):
            item.hide()
            self.addItem(item)
        self._cloth = QImage()
        self._discarded: list[QGraphicsItem] = []
        self.stage = Stage(self)
        self.bar = Stage(self)
        for action, icon in (("game_menu", "menu"), ("how_to_play", "help"), ("help_menu", ""), ("scores", "scores")):
            self.bar.add_button(action, icon)
        self.bar.buttons["scores"].hide()

    def play(self, stage: Stage) -> None:
        self.settle()
        self.stage.leave()
        self.stage = stage
        for seat, hand in enumerate(self.cards):
            for item in hand:
                item.ring()
                item.setVisible(seat < len(self.seats))
        stage.enter()

    def settle(self) -> None:
        """Ends any drag and any motion."""
        self.stage.interrupt()
        self.animator.finish()

    def discard(self, item: QGraphicsItem) -> None:
        """An item may be removed by its own click, so it is kept until that event is over."""
        self.removeItem(item)
        if not self._discarded:
            QTimer.singleShot(0, self, self._discarded.clear)
        self._discarded.append(item)

    def seat_players(self, players: Sequence[Player]) -> None:
        if len(players) != len(self.seats):
            self.settle()
            for old in self.seats:
                self.discard(old)
            self.seats = [
                SeatItem(player, self.catalogue, partial(self.seat_clicked.emit, seat))
                for seat, player in enumerate(players)
            ]
            for item in self.seats:
                item.setZValue(1)
                self.addItem(item)
        for item, player in zip(self.seats, players, strict=True):
            item.change(player=player)

    def show_scores(self, totals: Sequence[int], gains: Sequence[int] | None = None) -> None:
        for seat, (item, total) in enumerate(zip(self.seats, totals, strict=True)):
            leading = total == max(totals) > 0
            item.change(score=total, gain=gains[seat] if gains else None, leading=leading)

    def move_seat(self, seat: int, frame: QRectF, duration: float = 0) -> None:
        item = self.seats[seat]
        start = item.frame if duration and not item.rect.isNull() else frame

        def step(progress: float) -> None:
            corner = start.topLeft() + (frame.topLeft() - start.topLeft()) * progress
            item.place(QRectF(corner, start.size() + (frame.size() - start.size()) * progress))

        self.animator.drop(item)
        if start == frame:
            item.place(frame)
        else:
            self.animator.play(item, duration, step)

    def show_status(self, text: str, note: str) -> None:
        self.bar.buttons["scores"].change(note=note)
        self.bar.name_button("scores", text, tr("action.scores"))
        self.bar.buttons["scores"].show()

    def dress(self, mix: Mix) -> None:
        """Changes the cards' art, and moves none."""
        self.art.mix = mix
        self.update()

    def refresh(self) -> None:
        self.settle()
        layout = Layout(self.sceneRect().width(), MAX_PLAYERS)
        left = -layout.edge
        for action, width in (("game_menu", 76), ("how_to_play", 112), ("help_menu", 56)):
            self.bar.name_button(action, tr(f"action.{action}"))
            self.bar.buttons[action].place(QRectF(left, 12, width, 32))
            left += width + 6
        self.bar.buttons["scores"].place(layout.right_column(12, 44, 190))
        for seat in self.seats:
            seat.setToolTip(tr("table.seat_tip"))
        self.stage.refresh()
        self.animator.finish()
        self.update()

    def rasterise_for(self, pixels: QSize, scale: float) -> None:
        self.art.scale = scale
        if self._cloth.size() != pixels:
            self._cloth = background_image(self.background, pixels.width(), pixels.height())
        self.update()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if abs(self.sceneRect().width() * look.device_scale(painter) - self._cloth.width()) < 1.5 and (
            abs(self.sceneRect().height() * look.device_scale(painter) - self._cloth.height()) < 1.5
        ):
            painter.save()
            painter.resetTransform()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
            painter.scale(1 / look.device_scale(painter), 1 / look.device_scale(painter))
            painter.drawImage(0, 0, self._cloth)
            painter.restore()
        else:
            painter.drawImage(self.sceneRect().adjusted(-2, -2, 2, 2), self._cloth)

    def mousePressEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        super().mousePressEvent(event)
        self._offer_press(event, double=False)

    def mouseDoubleClickEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        super().mouseDoubleClickEvent(event)
        self._offer_press(event, double=True)

    def mouseMoveEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self.stage.move(event.scenePos(), held=bool(event.buttons() & Qt.MouseButton.LeftButton))

    def mouseReleaseEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() is Qt.MouseButton.LeftButton:
            self.stage.release(event.scenePos())

    def _offer_press(self, event: QGraphicsSceneMouseEvent, *, double: bool) -> None:
        if self.mouseGrabberItem() is None and event.button() in (
            Qt.MouseButton.LeftButton,
            Qt.MouseButton.RightButton,
        ):
            event.accept()
            self.stage.press(event.scenePos(), secondary=event.button() is Qt.MouseButton.RightButton, double=double)
