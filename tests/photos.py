import struct
from random import Random

import numpy as np
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage

from thirteen_qt.render.canvas import SMOOTH, painting


def halves(width=400, height=200):
    """Red on the left, blue on the right."""
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor("blue"))
    with painting(image) as painter:
        painter.fillRect(0, 0, width // 2, height, QColor("red"))
    return image


def noise():
    return QImage(Random(0).randbytes(4 * 200 * 200), 200, 200, QImage.Format.Format_RGB32).copy()


def encoded(image, kind="JPEG"):
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    assert image.save(buffer, kind)
    return bytes(buffer.data().data())


def turned_by_the_phone(jpeg):
    """With EXIF that says: turn a quarter clockwise. SECRET stands for a location."""
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x0112, 3, 1, 6, 0, 0) + b"SECRET"
    return jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + jpeg[2:]


def hue(image, across, down):
    colour = image.pixelColor(int(across * image.width()), int(down * image.height()))
    return "red" if colour.red() > colour.blue() + 100 else "blue" if colour.blue() > colour.red() + 100 else "other"


def share_unlike(one, other, reach=1):
    """Of the pixels, on white and halved: those over 32 levels outside what the other image has within `reach`."""

    def levels(image):
        flat = QImage(image.size(), QImage.Format.Format_RGB32)
        flat.fill(QColor("white"))
        with painting(flat) as painter:
            painter.drawImage(0, 0, image)
        half = flat.scaled(flat.size() / 2, mode=SMOOTH)
        return np.frombuffer(half.constBits(), np.uint8).reshape(half.height(), half.width(), 4).astype(np.int16)

    def strays(pixels, around):
        padded, (height, width, _) = np.pad(around, ((reach, reach), (reach, reach), (0, 0)), "edge"), around.shape
        near = [padded[y : y + height, x : x + width] for y in range(2 * reach + 1) for x in range(2 * reach + 1)]
        return ((pixels < np.min(near, axis=0) - 32) | (pixels > np.max(near, axis=0) + 32)).any(axis=2)

    one, other = levels(one), levels(other)
    return (strays(one, other) | strays(other, one)).mean()


def pixels_of(image):
    """Rows of red, green and blue."""
    plain = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return np.frombuffer(plain.constBits(), np.uint8).reshape(plain.height(), plain.width(), 4)[..., :3].astype(int)
