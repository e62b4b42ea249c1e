"""Cached images of cards with their shadows. A live shadow effect would make a frame thirty times as slow."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QTransform

from thirteen_qt.core.cards import Card
from thirteen_qt.packs.parts import Mix
from thirteen_qt.render import geometry
from thirteen_qt.render.cache import MEGABYTE, ImageCache
from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.render.card import draw_card
from thirteen_qt.render.geometry import card_width

SHADOW = 0.06
_sprites = ImageCache(32 * MEGABYTE)


def tilted(upright: QImage, angle: float, scale: float) -> QImage:
    turn = QTransform().rotate(angle).scale(scale, scale)
    centred = QRectF(upright.rect()).translated(-upright.width() / 2, -upright.height() / 2)
    size = turn.mapRect(centred).size().toSize()
    image = blank(size.width(), size.height())
    with painting(image) as painter:
        painter.setWorldTransform(turn * QTransform.fromTranslate(size.width() / 2, size.height() / 2))
        painter.drawImage(centred, upright)
    return image


def sprite(mix: Mix, card: Card | None, height: int, stands_for: Card | None = None) -> QImage:
    """Returns a card, or the back for None, on its shadow. A joker shows the card that it `stands_for`."""

    def make() -> QImage:
        image = _sprites.get(height, lambda: _shadow(height)).copy()
        margin = (image.height() - height) // 2
        with painting(image) as painter:
            painter.drawImage(margin, margin, draw_card(mix, card, height, stands_for))
        return image

    return _sprites.get((mix, card, height, stands_for), make)


def _shadow(height: int) -> QImage:
    margin, steps = math.ceil(height * SHADOW), 6
    image = blank(card_width(height) + 2 * margin, height + 2 * margin)
    card = QRectF(margin, margin * 1.25, card_width(height), height)
    with painting(image) as painter:
        painter.setBrush(QColor(0, 0, 0, 13))
        for step in range(steps):
            grown = 0.7 * margin * (step / (steps - 1)) ** 1.5
            radius = geometry.CORNER_RADIUS * height / geometry.HEIGHT + grown
            painter.drawRoundedRect(card.adjusted(-grown, -grown, grown, grown), radius, radius)
    return image
