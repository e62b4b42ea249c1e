"""Chooses the joker to import, where a deck has several or something else goes by that name."""

from collections.abc import Mapping
from typing import TypeVar

from PySide6.QtGui import QImage

from thirteen_qt.installer.loose.pixels import area, bounds, channels, on_white, solid_part, unlike
from thirteen_qt.render.canvas import SMOOTH

K = TypeVar("K")
MOST_JOKERS = 4
"""No more than this many images are read to choose among them."""
_WIDTH, _HEIGHT, _RIM = 50, 70, 4
_SHAPE_SLACK, _LEAST_DRAWN = 0.15, 0.01


def best_joker(images: Mapping[K, QImage], face: QImage) -> K | None:
    """Returns the key of the most colourful image that could be a card beside that face, or the first of equals."""
    cards = [key for key, image in images.items() if _is_shaped_like(image, face) and _has_a_picture(image)]
    return max(cards, key=lambda key: _colourfulness(images[key]), default=None)


def _is_shaped_like(image: QImage, face: QImage) -> bool:
    """Tells a card from a logo, or from one piece of a joker's drawing."""
    stretch = image.width() * face.height() / (image.height() * face.width())
    return abs(stretch - 1) < _SHAPE_SLACK and _solid_share(image) > _solid_share(face) - _SHAPE_SLACK


def _solid_share(image: QImage) -> float:
    """Returns the share of the image that is opaque, within any transparent margin."""
    solid = solid_part(image.scaled(_WIDTH, _HEIGHT))
    box = bounds(solid)
    return area(solid) / max(1, box.width() * box.height())


def _has_a_picture(image: QImage) -> bool:
    """Tells a joker from the blank card that some decks have in its place."""
    planes = _inside(image)
    drawn = unlike(planes, [plane[0] for plane in planes], 24, _WIDTH - 2 * _RIM)
    return area(drawn) > _LEAST_DRAWN * len(planes[0])


def _colourfulness(image: QImage) -> int:
    return sum(max(pixel) - min(pixel) for pixel in zip(*_inside(image), strict=True))


def _inside(image: QImage) -> list[bytes]:
    """Returns the red, green and blue planes of a small copy, without the card's outline."""
    small = on_white(image.scaled(_WIDTH, _HEIGHT, mode=SMOOTH))
    return channels(small.copy(small.rect().adjusted(_RIM, _RIM, -_RIM, -_RIM)))[:3]
