"""Contrast, as WCAG 2 defines it."""

from functools import lru_cache

from PySide6.QtGui import QColor

MIN_CONTRAST = 4.5


def luminance(colour: QColor) -> float:
    red, green, blue = (
        channel / 12.92 if channel <= 0.04045 else ((channel + 0.055) / 1.055) ** 2.4
        for channel in (colour.redF(), colour.greenF(), colour.blueF())
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(one: QColor, other: QColor) -> float:
    dark, light = sorted((luminance(one), luminance(other)))
    return (light + 0.05) / (dark + 0.05)


@lru_cache(maxsize=256)
def readable(ink: str, paper: str) -> str:
    """`ink`, darkened or lightened just enough to be read on `paper`."""
    colour, ground = QColor(ink), QColor(paper)
    step = -3 if contrast(QColor("black"), ground) >= contrast(QColor("white"), ground) else 3
    hue, saturation, lightness = colour.hslHue(), colour.hslSaturation(), colour.lightness()
    while contrast(colour, ground) < MIN_CONTRAST:
        lightness = max(0, min(255, lightness + step))
        colour = QColor(QColor.fromHsl(hue, saturation, lightness).name())
    return colour.name()
