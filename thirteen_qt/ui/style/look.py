"""The colours, type and icons that the table and the panels share."""

from functools import lru_cache

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QGuiApplication,
    QImage,
    QLinearGradient,
    QPainter,
    QPen,
    QTransform,
)

from thirteen_qt.match.moods import Mood
from thirteen_qt.match.players import Player
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.packs.parts import Avatar
from thirteen_qt.render.art import CONTAIN, layer
from thirteen_qt.render.cache import MEGABYTE, ImageCache
from thirteen_qt.render.scenery import disc
from thirteen_qt.system.paths import RESOURCES
from thirteen_qt.text.language import current_language

CREAM, MUTED, INK = "#f8f1de", "#cbc6b9", "#2b1d05"
GOLD, GOLD_LIGHT, GOLD_DEEP = "#eec875", "#fbe3a4", "#d9a441"
WIN, LOSS, FOCUS = "#9be8b0", "#ffab9c", "#7fd8ff"
HORSE = "#ff7a45"
LIGHT_INKS = (CREAM, MUTED, GOLD, GOLD_LIGHT, WIN, LOSS, FOCUS)
# These have no hue of their own, and take that of the panel or the table under them. See also `palette`.
WELL = QColor(0, 0, 0, 110)
GLASS = QColor(0, 0, 0, 150)
SOLID_GLASS = QColor(12, 12, 12, 222)
HAIRLINE = QColor(248, 241, 222, 46)

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter

# One character has different shapes in Taiwan and in China, so each language asks for its own font.
_TAIWAN_FONTS = ["Microsoft JhengHei UI", "PingFang TC", "Noto Sans CJK TC", "Noto Sans TC"]
_CHINA_FONTS = ["Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC", "Noto Sans SC"]
TEXT_SIZES = {"normal": 1.0, "large": 1.2, "larger": 1.4}
_text_scale = 1.0
_SMALLEST_SHARE = 0.72
_portraits = ImageCache(6 * MEGABYTE)


def font_families() -> list[str]:
    system, language = QGuiApplication.font().family(), current_language()
    if language == "en":
        # Where Linux has only DejaVu, which is very wide, Noto's Latin letters sit better.
        return [system, *_TAIWAN_FONTS] if system not in ("Sans Serif", "DejaVu Sans") else [*_TAIWAN_FONTS[2:], system]
    return [*(_CHINA_FONTS if language == "zh_CN" else _TAIWAN_FONTS), system]


def font(size: int, *, bold: bool = False) -> QFont:
    return _font(size, bold, current_language())


@lru_cache(maxsize=128)
def _font(size: int, bold: bool, _language: str) -> QFont:
    made = QFont(font_families())
    made.setPixelSize(size)
    made.setBold(bold)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return made


def text_scale() -> float:
    return _text_scale


def set_text_scale(scale: float) -> None:
    global _text_scale
    _text_scale = scale


def text_width(text: str, size: int, *, bold: bool = False) -> float:
    """Measures the text at the text size that the player chose."""
    return _width(text, round(size * _text_scale), bold)


def _width(text: str, size: int, bold: bool) -> float:
    return QFontMetricsF(font(size, bold=bold)).horizontalAdvance(text)


@lru_cache(maxsize=1024)
def fit_text(text: str, width: float, size: int, largest: int, bold: bool, _language: str) -> tuple[int, str]:
    """Returns the size at which `text` fits, and the text. That is cut short only if it is too long even when small."""
    smallest, size = round(size * _SMALLEST_SHARE), largest
    while size > smallest and _width(text, size, bold) > width:
        size -= 1
    if _width(text, size, bold) > width:
        text = QFontMetricsF(font(size, bold=bold)).elidedText(text, Qt.TextElideMode.ElideRight, width)
    return size, text


def draw_paragraph(
    painter: QPainter, rect: QRectF, text: str, size: int, colour: str = CREAM, align: Qt.AlignmentFlag = LEFT
) -> None:
    """Draws wrapped text, as small as it must be to fit."""
    flags, size = align | Qt.TextFlag.TextWordWrap, round(size * _text_scale)
    while size > 8 and QFontMetricsF(font(size)).boundingRect(rect, flags, text).height() > rect.height():
        size -= 1
    painter.setFont(font(size))
    painter.setPen(QColor(colour))
    painter.drawText(rect, flags, text)


def draw_text(
    painter: QPainter,
    rect: QRectF,
    text: str,
    size: int,
    colour: str = CREAM,
    align: Qt.AlignmentFlag = CENTRE,
    *,
    bold: bool = False,
) -> None:
    largest = max(size, int(min(size * _text_scale, 0.95 * rect.height())))
    size, text = fit_text(text, rect.width(), size, largest, bold, current_language())
    painter.setFont(font(size, bold=bold))
    painter.setPen(QColor(colour))
    painter.drawText(rect, align | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip, text)


def draw_plate(
    painter: QPainter,
    rect: QRectF,
    radius: float,
    fill: QColor | QLinearGradient = GLASS,
    edge: QColor | str | None = HAIRLINE,
    line: float = 1,
) -> None:
    painter.setBrush(fill)
    painter.setPen(Qt.PenStyle.NoPen if edge is None else QPen(QColor(edge), line))
    painter.drawRoundedRect(rect, radius, radius)


def draw_meter(painter: QPainter, rect: QRectF, share: float) -> None:
    draw_plate(painter, rect, rect.height() / 2, HAIRLINE, None)
    draw_plate(painter, rect.adjusted(0, 0, rect.width() * (share - 1), 0), rect.height() / 2, QColor(GOLD), None)


def gold_fill(rect: QRectF, *, bright: bool = False) -> QLinearGradient:
    fill = QLinearGradient(rect.topLeft(), rect.bottomLeft())
    fill.setColorAt(0, QColor("#fff0c4" if bright else GOLD_LIGHT))
    fill.setColorAt(1, QColor(GOLD if bright else GOLD_DEEP))
    return fill


def faded(colour: str, alpha: int) -> QColor:
    made = QColor(colour)
    made.setAlpha(alpha)
    return made


def points_colour(points: float) -> str:
    return WIN if points > 0 else LOSS if points < 0 else MUTED


def device_scale(painter: QPainter) -> float:
    """Returns the number of device pixels in one unit of an upright painter."""
    return painter.deviceTransform().m22()


def draw_sharp(painter: QPainter, rect: QRectF, image: QImage) -> None:
    """Centres an image that was made in device pixels on `rect`, pixel for pixel."""
    device = painter.deviceTransform()
    centre = device.map(rect.center())
    left, top = round(centre.x() - image.width() / 2), round(centre.y() - image.height() / 2)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.drawImage(device.inverted()[0].mapRect(QRectF(left, top, image.width(), image.height())), image)
    painter.restore()


def stamp(painter: QPainter, image: QImage, left: float, top: float) -> None:
    """Copies an image pixel for pixel, that many pixels from the painter's origin, and leaves the painter in pixels.

    This is ten times as fast as any drawing that scales or turns.
    """
    world, ratio = painter.worldTransform(), painter.device().devicePixelRatioF()
    painter.setWorldTransform(_in_pixels(ratio))
    painter.drawImage(QPoint(round(world.dx() * ratio + left), round(world.dy() * ratio + top)), image)


@lru_cache(maxsize=8)
def _in_pixels(ratio: float) -> QTransform:
    return QTransform.fromScale(1 / ratio, 1 / ratio)


def icon_image(name: str, side: int, colour: str) -> QImage:
    return layer(RESOURCES / "icons" / f"{name}.svg", side, side, colour, CONTAIN)


def draw_icon(painter: QPainter, rect: QRectF, name: str, colour: str = CREAM) -> None:
    draw_sharp(painter, rect, icon_image(name, max(1, round(rect.height() * device_scale(painter))), colour))


def draw_portrait(
    painter: QPainter, rect: QRectF, player: Player, catalogue: Catalogue, ring: str = GOLD, *, mood: Mood | None = None
) -> None:
    """Draws a player's face in a ring. A photo, or an avatar with no face for the mood, shows the mood by a badge."""
    side = max(1, round(rect.height() * device_scale(painter)))
    avatars = catalogue.all(Avatar)
    # While its pack is away, each player has the avatar that they started with.
    avatar = next((avatar for avatar in avatars if avatar.id == player.avatar), avatars[(player.id - 1) % len(avatars)])
    face = {Mood.PLEASED: avatar.pleased, Mood.DISMAYED: avatar.dismayed}[mood] if mood and not player.photo else None

    def make() -> QImage:
        photo = QImage.fromData(player.photo) if player.photo else QImage()
        if photo.isNull():
            return disc(layer(face or avatar.image, side, side))
        return disc(photo.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation))

    draw_sharp(painter, rect, _portraits.get((avatar, face, player.photo, side), make))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(QColor(ring), max(1.5, rect.height() / 36)))
    painter.drawEllipse(rect)
    if mood and not face:
        size = min(0.45 * rect.height(), 10 + 0.22 * rect.height())
        badge = QRectF(rect.right() - size + 2, rect.top() - 2, size, size)
        draw_plate(painter, badge, size / 2, QColor(GOLD_LIGHT if mood is Mood.PLEASED else FOCUS), INK)
        draw_icon(painter, badge.adjusted(size / 8, size / 8, -size / 8, -size / 8), mood, INK)
