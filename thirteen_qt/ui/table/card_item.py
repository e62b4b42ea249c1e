"""Draws, moves and turns one card on the table."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform
from PySide6.QtWidgets import QGraphicsRectItem, QStyleOptionGraphicsItem, QWidget

from thirteen_qt.core.cards import Card
from thirteen_qt.packs.parts import Animation, Mix
from thirteen_qt.render import geometry
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table import flight
from thirteen_qt.ui.table.layout import DECK_POSE, Pose
from thirteen_qt.ui.table.motion import Animator
from thirteen_qt.ui.table.sprites import SHADOW, sprite, tilted

_RING_ROOM = 7
_SHARP_WHEN_TILTED = 150
_RUSH = 1.5
"""A card that moves by more table units and degrees than this in one frame is drawn without smoothing."""
_SMOOTH_IMAGES = QPainter.RenderHint.SmoothPixmapTransform
# Antialiasing is left off for cards, since a sprite's own transparent margin smooths its edges.
_SMOOTHING = _SMOOTH_IMAGES | QPainter.RenderHint.Antialiasing


@dataclass
class CardArt:
    """Holds what all the cards of a table share."""

    mix: Mix
    scale: float = 1
    """The number of device pixels in a table unit."""
    is_stretched: bool = False
    """This says whether the old art is being stretched, because `scale` has not caught up with a resize yet."""


class CardItem(QGraphicsRectItem):
    def __init__(self, art: CardArt, animator: Animator) -> None:
        super().__init__()
        self._art, self._animator = art, animator
        self.card: Card | None = None
        """The card that this shows, which may be a later copy, or None while the player may not know it."""
        self.stands_for: Card | None = None
        """The card that this shows in small, if it is a joker in a row."""
        self.tucked_at: float | None = None
        """The height on the table below which nothing of the card is drawn, as if it stood in a pocket."""
        self.pose = self.destination = Pose(0, 0, 0)
        self.turn = 0.0
        """This is how far the card has turned, from 0 for face down to 1 for face up."""
        self._shows_face = False
        self.rings: tuple[str, ...] = ()
        self._is_rushing = False
        self._last_tilted: tuple[object, QImage] | None = None
        self.setPen(Qt.PenStyle.NoPen)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.jump(DECK_POSE)

    @property
    def pixels(self) -> int:
        """The height in pixels that the card's art is drawn at."""
        return self._pixels_at(self.destination)

    def jump(self, pose: Pose) -> None:
        self._animator.drop((self, "move"))
        self.destination = pose
        self._show_at(pose)
        self._is_rushing = False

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

    def turn_down(self, duration: float) -> None:
        def step(progress: float) -> None:
            self._show_turned("flip", 1 - progress)
            if progress == 1:
                self.card = None

        self._animator.play((self, "turn"), duration, step, easing="in-out")

    def lay(self, card: Card | None) -> None:
        """Shows that card face up at once, or with None turns this one face down."""
        self._animator.drop((self, "turn"))
        self.card = card
        self._show_turned("flip", 0 if card is None else 1)

    def stand_for(self, card: Card | None) -> None:
        """Sets the card that a joker stands for, or with None takes it away. Any other card ignores it."""
        if card != self.stands_for:
            self.stands_for = card
            if self.card and self.card.is_joker:
                self.update()

    def tuck(self, y: float | None) -> None:
        """Hides whatever of the card lies below that height on the table, or with None shows all of it."""
        if y != self.tucked_at:
            self.tucked_at = y
            self.update()

    def ring(self, *colours: str) -> None:
        """Draws a ring round the card for each colour, the first innermost."""
        if colours != self.rings:
            self.rings = colours
            self.update()

    def warm_up(self, card: Card | None, pose: Pose) -> None:
        """Draws the card as it will lie, so that no frame has to."""
        sprite(self._art.mix, card and card.face, self._pixels_at(pose))

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        (_, _, height, angle), (_, _, last_height, last_angle), art = self.pose, self.destination, self._art
        if self.tucked_at is not None:
            self._clip_at(painter, self.tucked_at)
        if self.rings:
            self._draw_rings(painter)
        pixels = self._pixels_at(self.destination)
        face = self.card.face if self.card and self._shows_face else None
        image = sprite(art.mix, face, pixels, self.stands_for if face and face.is_joker else None)
        looks_as_it_will_lie = abs(height - last_height) < 1 and (angle - last_angle + 1) % 360 < 2
        if looks_as_it_will_lie and self.turn in (0, 1) and not art.is_stretched:
            if last_angle:
                image = self._tilted(image, last_angle, last_height * art.scale / pixels)
            look.stamp(painter, image, -image.width() / 2, -image.height() / 2)
            return
        # Smoothing takes four times as long, and no eye sees it on a card that rushes by.
        painter.setRenderHints(_SMOOTHING, False)
        if not self._is_rushing and self.turn in (0, 1):
            painter.setRenderHint(_SMOOTH_IMAGES)
        across, down = image.width() * height / pixels, image.height() * height / pixels
        painter.drawImage(QRectF(-across / 2, -down / 2, across, down), image)

    def _clip_at(self, painter: QPainter, y: float) -> None:
        own, room = painter.worldTransform(), self.sceneBoundingRect()
        room.setBottom(max(y, room.top()))
        pixels = (self.sceneTransform().inverted()[0] * own).mapRect(room).toAlignedRect()
        painter.setWorldTransform(QTransform())
        painter.setClipRect(pixels, Qt.ClipOperation.IntersectClip)
        painter.setWorldTransform(own)

    def _pixels_at(self, pose: Pose) -> int:
        """Returns the height of the art for a pose. A small tilted card is drawn at twice the size, to stay sharp."""
        pixels = max(8, round(pose.height * self._art.scale))
        return 2 * pixels if pose.angle and pixels < _SHARP_WHEN_TILTED else pixels

    def _tilted(self, upright: QImage, angle: float, scale: float) -> QImage:
        key = (upright.cacheKey(), angle, scale)
        if self._last_tilted is None or self._last_tilted[0] != key:
            self._last_tilted = key, tilted(upright, angle, scale)
        return self._last_tilted[1]

    def _draw_rings(self, painter: QPainter) -> None:
        rect = Pose(0, 0, self.pose.height).rect
        radius = geometry.CORNER_RADIUS * self.pose.height / geometry.HEIGHT
        for place, colour in reversed(list(enumerate(self.rings, start=1))):
            grown = 3 * place
            look.draw_plate(painter, rect.adjusted(-grown, -grown, grown, grown), radius + grown, QColor(colour), None)

    def _show_at(self, pose: Pose) -> None:
        before, self.pose = self.pose, pose
        x, y, height, angle = pose
        self._is_rushing = abs(x - before.x) + abs(y - before.y) + abs(angle - before.angle) > _RUSH
        if height != before.height:
            room = max(_RING_ROOM, height * SHADOW + 2)
            across, down = height * geometry.ASPECT / 2 + room, height / 2 + room
            self.setRect(-across, -down, 2 * across, 2 * down)
        if angle != before.angle:
            self.setRotation(angle)
        self.setPos(x, y)

    def _show_turned(self, reveal: str, turn: float) -> None:
        shape, self._shows_face = flight.turning(reveal, turn, self.pose.height)
        self.turn = turn
        self.setTransform(shape if 0 < turn < 1 else QTransform())
        self.update()
