"""What can be told from an image's pixels: whether it is of one colour, and whether it leaves room for the index."""

import math

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage

from thirteen_qt.render import geometry
from thirteen_qt.render.bitmaps import bitmap_size, read_bitmap
from thirteen_qt.render.canvas import SMOOTH, blank, bytes_of, painting, tinted
from thirteen_qt.render.fitting import Fit, fitted, place, placed

Pixel = tuple[int, int, int, int]
_ALIKE = 28
"""How far, out of 255, compression and smoothing may shift a channel of a flat colour."""
_EDGE, _BUSY_SHARE = 48, 0.04


def fit_bitmap(data: bytes, width: int, height: int, ink: str, fit: Fit) -> QImage:
    """Decodes a bitmap and fits it into an image of that size. Raises PhotoError."""
    target = place(bitmap_size(data).toSizeF(), width, height, fit)
    # It is read at twice the size, as a JPEG that is read straight to a small size comes out coarse.
    source = read_bitmap(data, math.ceil(2 * max(target.width(), target.height(), 1)))
    image = placed(source, target, width, height)
    return in_ink(image, target.toRect(), ink) if fit is Fit.SUIT else image


def in_ink(suit: QImage, drawn: QRect, ink: str) -> QImage:
    """Recolours a suit symbol with `ink` if its `drawn` part is of one colour. Any other is left as it is."""
    shape = one_colour_shape(suit.copy(drawn))
    if shape is None:
        return suit
    return placed(tinted(shape, ink), QRectF(drawn), suit.width(), suit.height())


def one_colour_shape(image: QImage) -> QImage | None:
    """Returns the shape as opacity if it is one colour on transparency, or black on white. Otherwise returns None."""
    pixels = _pixels(image.scaled(40, 40))
    solid = [pixel for pixel in pixels if pixel[3] > 96]
    if not solid:
        return None
    if all(max(channel) - min(channel) <= _ALIKE for channel in list(zip(*solid, strict=True))[:3]):
        return image
    is_grey = all(max(pixel[:3]) - min(pixel[:3]) <= _ALIKE for pixel in solid)
    if not (is_grey and len(solid) == len(pixels) and min(pixels[0]) > 255 - _ALIKE):
        return None
    darkness = image.convertToFormat(QImage.Format.Format_Grayscale8)
    darkness.invertPixels()
    shape = blank(image.width(), image.height())
    shape.fill(0xFF000000)
    shape.setAlphaChannel(darkness)
    return shape


def is_flat(image: QImage) -> bool:
    """Returns whether the image is one colour all over, and so is sharp at any size."""
    return len(set(_pixels(image.scaled(40, 40)))) == 1


def is_busy_in_corner(art: QImage) -> bool:
    """Returns whether the art, filling a card, has sharp detail where the corner rank and suit go."""
    card = blank(geometry.WIDTH, geometry.HEIGHT)
    card.fill(0xFFFFFFFF)
    with painting(card) as painter:
        painter.drawImage(0, 0, fitted(art, geometry.WIDTH, geometry.HEIGHT, Fit.COVER))
    # Only the middle of the index is examined, since a border may run along its edge.
    zone = (geometry.RANK_BOX | geometry.SUIT_BOX).adjusted(9, 6, -6, -4).toRect()
    opposite = QRect(
        geometry.WIDTH - zone.right() - 1, geometry.HEIGHT - zone.bottom() - 1, zone.width(), zone.height()
    )
    return any(_share_of_edges(card.copy(corner)) > _BUSY_SHARE for corner in (zone, opposite))


def _share_of_edges(image: QImage) -> float:
    across = image.width() // 2
    pixels = _pixels(image.scaled(across, image.height() // 2, mode=SMOOTH))

    def differ(one: int, other: int) -> bool:
        return max(abs(a - b) for a, b in zip(pixels[one], pixels[other], strict=True)) > _EDGE

    inner = [at for at in range(len(pixels) - across) if (at + 1) % across]
    return sum(differ(at, at + 1) or differ(at, at + across) for at in inner) / len(inner)


def _pixels(image: QImage) -> list[Pixel]:
    data = bytes_of(image, QImage.Format.Format_RGBA8888)
    return list(zip(data[::4], data[1::4], data[2::4], data[3::4], strict=True))
