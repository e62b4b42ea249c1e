"""Draws the cards and the background as two small files, for the phones of a hosted table."""

from functools import partial

from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QImage

from thirteen_qt.core.cards import FACES, JOKER, Card
from thirteen_qt.packs.parts import Background, Mix
from thirteen_qt.render.canvas import SMOOTH, painting
from thirteen_qt.render.card import draw_sheet
from thirteen_qt.render.geometry import card_width
from thirteen_qt.render.pending import finished
from thirteen_qt.render.scenery import background_image

SIDES: list[Card | None] = [*sorted(FACES, key=lambda card: (card.suit, card.rank)), None, JOKER]
ACROSS, DOWN = 9, 6
MOST_FOR_ART, _MOST_FOR_BACKGROUND = 315_000, 35_000
"""The bytes for both sheets, and for the background alone. With the page and a table of eight, that is 500 KB."""
_CARD_HEIGHT, _BACKGROUND_SIDE = 280, 900


def cards_sheet(mix: Mix, most: int) -> bytes:
    """Draws `SIDES` in a grid of at most that many bytes. The page rounds the corners. Raises ArtError."""
    width = card_width(_CARD_HEIGHT)
    sheet = QImage(ACROSS * width, DOWN * _CARD_HEIGHT, QImage.Format.Format_RGB32)
    sheet.fill(mix.picture.paper)
    with painting(sheet) as painter:
        for place, side in enumerate(SIDES):
            line, column = divmod(place, ACROSS)
            card = finished(partial(draw_sheet, mix, side, _CARD_HEIGHT))
            painter.drawImage(column * width, line * _CARD_HEIGHT, card)
    return webp_within(sheet, most)


def background_sheet(background: Background) -> bytes:
    """Draws the background as a square, which suits a phone held either way. Raises ArtError."""
    image = finished(partial(background_image, background, _BACKGROUND_SIDE, _BACKGROUND_SIDE))
    return webp_within(image, _MOST_FOR_BACKGROUND)


def webp_within(image: QImage, most: int) -> bytes:
    """Encodes the image as WebP of at most that many bytes. It gives up some quality first, and then some size."""
    while True:
        for quality in (80, 55, 45):
            buffer = QBuffer()
            buffer.open(QIODevice.OpenModeFlag.WriteOnly)
            image.save(buffer, "WEBP", quality)  # type: ignore[call-overload]
            if buffer.size() <= most:
                return bytes(buffer.data().data())
        image = image.scaledToWidth(image.width() * 4 // 5, SMOOTH)
