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
"""Of 255: what compression and smoothing do to a flat colour."""
_EDGE, _BUSY_SHARE = 48, 0.04


def fit_bitmap(data: bytes, width: int, height: int, ink: str, fit: Fit) -> QImage:
    """Raises PhotoError."""
    target = place(bitmap_size(data).toSizeF(), width, height, fit)
    # With pixels to spare, as a JPEG that is read straight to a small size comes out coarse.
    source = read_bitmap(data, math.ceil(2 * max(target.width(), target.height(), 1)))
    image = placed(source, target, width, height)
    return in_ink(image, target.toRect(), ink) if fit is Fit.SUIT else image


def in_ink(suit: QImage, drawn: QRect, ink: str) -> QImage:
    """Tinted if the part that is `drawn` on is of one colour."""
    shape = one_colour_shape(suit.copy(drawn))
    if shape is None:
        return suit
    return placed(tinted(shape, ink), QRectF(drawn), suit.width(), suit.height())


def one_colour_shape(image: QImage) -> QImage | None:
    """Its shape, as opacity, if it is one colour on nothing, or black on white as a scan or a JPEG is."""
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
    """One colour all over, which is sharp at any size."""
    return len(set(_pixels(image.scaled(40, 40)))) == 1


def is_busy_in_corner(art: QImage) -> bool:
    """Whether, as a card's full art, it has edges where the rank and the suit go. A flat or shaded ground has none."""
    card = blank(geometry.WIDTH, geometry.HEIGHT)
    card.fill(0xFFFFFFFF)
    with painting(card) as painter:
        painter.drawImage(0, 0, fitted(art, geometry.WIDTH, geometry.HEIGHT, Fit.COVER))
    # The middle of the index: a border may run along its edge.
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
