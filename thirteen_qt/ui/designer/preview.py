"""The designer's preview: the chosen cards on the chosen background, dealt with the chosen animation."""

from collections.abc import Iterator
from itertools import chain

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsView

from thirteen_qt.core.cards import Card, parse_cards
from thirteen_qt.packs.outfit import Outfit
from thirteen_qt.render.card import draw_sheet
from thirteen_qt.ui.table import effects
from thirteen_qt.ui.table.card_item import CardItem
from thirteen_qt.ui.table.cloth import Cloth
from thirteen_qt.ui.table.dealing import Dealt, deal
from thirteen_qt.ui.table.layout import Pose

ROOM = QRectF(-186, 0, 372, 330)
_FAN = parse_cards("2c 5d 7s Th As Jk")
_COURT = Card.parse("Qh")
_LARGE, _SMALL = 184, 100


class Preview(QGraphicsView):
    card_clicked = Signal(object)
    """Carries the card that was clicked, or None for the back."""

    def __init__(self, outfit: Outfit, scale: float, speed: float, *, bare_at_first: bool) -> None:
        """With `bare_at_first`, the cards appear only after the first frame, so that they do not delay it."""
        super().__init__()
        self._is_bare = bare_at_first
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.cloth = cloth = Cloth(outfit, self)
        cloth.setSceneRect(ROOM)
        cloth.animator.speed = speed
        self.setScene(cloth)
        self.setObjectName("preview")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self.setFixedSize((ROOM.size() * scale).toSize())
        self.scale(scale, scale)
        ratio = self.devicePixelRatioF()
        cloth.rasterise_for(self.size() * ratio, scale * ratio)

        def lay(card: Card | None, pose: Pose) -> Dealt:
            item = CardItem(cloth.art, cloth.animator)
            cloth.addItem(item)
            item.jump(pose)
            item.lay(card)
            item.setVisible(not bare_at_first)
            return Dealt(item, pose, card)

        offsets = [place - (len(_FAN) - 1) / 2 for place in range(len(_FAN))]
        fan = [Pose(50 * n, 259 + 1.5 * n * n, _SMALL, 3.5 * n) for n in offsets]
        self._hands = [
            [lay(None, Pose(-73, 106, _LARGE)), lay(_COURT, Pose(73, 106, _LARGE))],
            [lay(card, pose) for card, pose in zip(_FAN, fan, strict=True)],
        ]

    def warm_up(self, outfit: Outfit) -> Iterator[None]:
        """Draws the preview's cards in that outfit, one a step, so that their art is cached before it is shown."""
        for item, _, face in chain(*self._hands):
            draw_sheet(outfit.mix, face, item.pixels)
            yield

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._is_bare:
            self._is_bare = False
            QTimer.singleShot(1, self, self._show_cards)

    def _show_cards(self) -> None:
        for item, _, _ in chain(*self._hands):
            item.show()

    def play(self) -> None:
        cloth = self.cloth
        cloth.animator.finish()
        duration = deal(cloth, Pose(0, 165, _SMALL), self._hands)
        cloth.animator.after(duration, lambda: effects.celebrate(cloth, ROOM, 1700))

    def announce(self, text: str, note: str) -> None:
        self.cloth.animator.finish()
        effects.celebrate(self.cloth, ROOM, 2400)
        effects.call_out(self.cloth, text, note, ROOM.adjusted(0, 200, 0, 0).center(), 2400)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self.mapToScene(event.position().toPoint())
        under = [dealt for dealt in chain(*self._hands) if dealt.pose.contains(point)]
        if under:
            self.card_clicked.emit(under[-1].face)
        else:
            self.play()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Does nothing, so that the preview never scrolls."""
