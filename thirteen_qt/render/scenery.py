"""Draws backgrounds and avatars."""

import random

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage

from thirteen_qt.packs.parts import Background
from thirteen_qt.render import first_frame
from thirteen_qt.render.art import rasterise
from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.render.colour import luminance

_GRAIN_TILE = 192
_LIGHTEST = 0.16


def background_image(background: Background, width: int, height: int) -> QImage:
    details = (background.colour, background.grain, width, height)
    return first_frame.recalled(background.image, details, lambda: _draw_background(background, width, height))


def _draw_background(background: Background, width: int, height: int) -> QImage:
    image = QImage(max(1, width), max(1, height), QImage.Format.Format_RGB32)
    image.fill(QColor(background.colour))
    with painting(image) as painter:
        if background.image:
            painter.drawImage(0, 0, rasterise(background.image, width, height))
        if background.grain:
            painter.fillRect(image.rect(), QBrush(_grain(background.grain)))
    _dim_for_text(image)
    return image


def _dim_for_text(image: QImage) -> None:
    """Darkens a light background until the table's cream text can be read on it."""
    coarse = image.scaled(48, 30).scaled(8, 5, mode=Qt.TransformationMode.SmoothTransformation)
    lightest = max(luminance(coarse.pixelColor(x, y)) for x in range(8) for y in range(5))
    if lightest > _LIGHTEST:
        with painting(image) as painter:
            painter.fillRect(image.rect(), QColor(0, 0, 0, round(255 * (1 - (_LIGHTEST / lightest) ** (1 / 2.15)))))


def _grain(strength: float) -> QImage:
    """Returns a tile of light and dark specks. Qt's SVG has no noise filter, and they also hide a gradient's bands."""
    noise = random.Random(0).randbytes(_GRAIN_TILE**2)
    tile = QImage(noise, _GRAIN_TILE, _GRAIN_TILE, _GRAIN_TILE, QImage.Format.Format_Indexed8)
    shade = [QColor(0, 0, 0, round((128 - level) * strength)).rgba() for level in range(128)]
    light = [QColor(255, 255, 255, round(level * strength * 0.4)).rgba() for level in range(128)]
    tile.setColorTable(shade + light)
    return tile.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def disc(square: QImage) -> QImage:
    image = blank(square.width(), square.height())
    with painting(image) as painter:
        painter.setBrush(QBrush(square))
        painter.drawEllipse(QRectF(image.rect()))
    return image
