"""A card on the table."""

import math
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from thirteen_qt.core.cards import Card
from thirteen_qt.render import geometry
from thirteen_qt.render.art import blank, painting
from thirteen_qt.render.cache import MEGABYTE, ImageCache
from thirteen_qt.render.card import cut_out, draw_sheet
from thirteen_qt.render.geometry import card_width
from thirteen_qt.themes.parts import Animation, Mix
from thirteen_qt.ui import look
from thirteen_qt.ui.table import flight
from thirteen_qt.ui.table.layout import DECK_POSE, Pose
from thirteen_qt.ui.table.motion import Animator

_SHADOW = 0.06
_RING_ROOM = 7
_SHARP_WHEN_TILTED = 150
_sprites = ImageCache(32 * MEGABYTE)


@dataclass
class CardArt:
    """What all the cards of a table share."""

    mix: Mix
    scale: float = 1
    """Device pixels to a table unit. It lags behind a resize, which stretches the old art meanwhile."""


class CardItem(QGraphicsItem):
    def __init__(self, art: CardArt, animator: Animator) -> None:
        super().__init__()
        self._art, self._animator = art, animator
        self.card: Card | None = None
        """None while the player may not know it."""
        self.pose = self.destination = DECK_POSE
        self.turn = 0.0
        """From 0, face down, to 1, face up."""
        self._shows_face = False
        self.rings: tuple[str, ...] = ()
        self._bounds = QRectF()
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.jump(DECK_POSE)

    @property
    def pixels(self) -> int:
        """The height of its art. A small tilted card is drawn at twice the size and averaged down, to stay sharp."""
        pixels = max(8, round(self.destination.height * self._art.scale))
        return 2 * pixels if self.destination.angle and pixels < _SHARP_WHEN_TILTED else pixels

    def jump(self, pose: Pose) -> None:
        self._animator.drop((self, "move"))
        self.destination = pose
        self._show_at(pose)

    def move(self, to: Pose, duration: float, *, delay: float = 0, style: Animation | None = None) -> None:
        if to == self.destination:
            return
        start, self.destination = self.pose, to

        def step(progress: float) -> None:
            on_the_way = flight.in_flight(style, start, to, progress) if style else flight.between(start, to, progress)
            self._show_at(to if progress == 1 else on_the_way)

        self._animator.play((self, "move"), duration, step, delay=delay, easing=style.easing if style else "out")

    def turn_up(self, card: Card, style: Animation) -> None:
        self.card = card
        self._animator.play((self, "turn"), style.flip, partial(self._show_turned, style.reveal), easing="in-out")

    def lay(self, card: Card | None) -> None:
        """Face up at once; with None, face down."""
        self._animator.drop((self, "turn"))
        self.card = card
        self._show_turned("flip", 0 if card is None else 1)

    def ring(self, *colours: str) -> None:
        if colours != self.rings:
            self.rings = colours
            self.update()

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        pose, at_rest = self.pose, self.pose == self.destination and self.turn in (0, 1)
        rect = Pose(0, 0, pose.height).rect
        radius = geometry.CORNER_RADIUS * pose.height / geometry.HEIGHT
        for place, colour in reversed(list(enumerate(self.rings, start=1))):
            grown = 3 * place
            look.draw_plate(painter, rect.adjusted(-grown, -grown, grown, grown), radius + grown, QColor(colour), None)

        pixels = self.pixels
        sprite = _sprite(self._art.mix, self.card if self._shows_face else None, pixels)
        if at_rest and not pose.angle and abs(look.device_scale(painter) - self._art.scale) < 1e-3:
            look.draw_sharp(painter, rect, sprite)
            return
        unit = pose.height / pixels
        width, height = sprite.width() * unit, sprite.height() * unit
        # The sprite's own clear margin smooths its edges.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawImage(QRectF(-width / 2, -height / 2, width, height), sprite)

    def _show_at(self, pose: Pose) -> None:
        if pose.height != self.pose.height or self._bounds.isNull():
            self.prepareGeometryChange()
            room = max(_RING_ROOM, pose.height * _SHADOW + 2)
            self._bounds = Pose(0, 0, pose.height).rect.adjusted(-room, -room, room, room)
        self.pose = pose
        self.setPos(pose.x, pose.y)
        self.setRotation(pose.angle)
        self.update()

    def _show_turned(self, reveal: str, turn: float) -> None:
        shape, self._shows_face = flight.turning(reveal, turn, self.pose.height)
        self.turn = turn
        self.setTransform(shape if 0 < turn < 1 else QTransform())
        self.update()


def _sprite(mix: Mix, card: Card | None, height: int) -> QImage:
    """The card on its shadow. A live shadow effect would cost thirty times the frame."""

    def make() -> QImage:
        sprite = _sprites.get(height, lambda: _shadow(height)).copy()
        margin = (sprite.height() - height) // 2
        with painting(sprite) as painter:
            painter.translate(margin, margin)
            cut_out(painter, draw_sheet(mix, card, height))
        return sprite

    return _sprites.get((mix, card, height), make)


def _shadow(height: int) -> QImage:
    margin, steps = math.ceil(height * _SHADOW), 6
    image = blank(card_width(height) + 2 * margin, height + 2 * margin)
    card = QRectF(margin, margin * 1.25, card_width(height), height)
    with painting(image) as painter:
        painter.setBrush(QColor(0, 0, 0, 13))
        for step in range(steps):
            grown = 0.7 * margin * (step / (steps - 1)) ** 1.5
            radius = geometry.CORNER_RADIUS * height / geometry.HEIGHT + grown
            painter.drawRoundedRect(card.adjusted(-grown, -grown, grown, grown), radius, radius)
    return image
