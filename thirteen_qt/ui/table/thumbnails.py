"""Thumbnails of the parts of theme packs, each shown together with the other parts that are in use."""

from collections.abc import Hashable

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QBrush, QColor, QImage, QPainter

from thirteen_qt.core.cards import Card, parse_cards
from thirteen_qt.packs.outfit import Outfit
from thirteen_qt.packs.parts import Animation, Background, Numerals, Part, Suits
from thirteen_qt.render import geometry
from thirteen_qt.render.cache import MEGABYTE, ImageCache
from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.render.card import card_image, draw_sheet
from thirteen_qt.render.scenery import background_image
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table import flight
from thirteen_qt.ui.table.layout import Pose
from thirteen_qt.ui.table.particles import draw_particles

SHAPE = QRectF(0, 0, 100, 81)
_KING = Card.parse("Kh")
_thumbnails = ImageCache(12 * MEGABYTE)


def thumbnail(part: Part | None, outfit: Outfit, width: int) -> QImage:
    """Returns the thumbnail of a part, or of the whole outfit if `part` is None."""
    worn = outfit.wearing(part) if part else outfit
    return _thumbnails.get(_key(part, outfit, width), lambda: _draw(part, worn, width))


def has_thumbnail(part: Part | None, outfit: Outfit, width: int) -> bool:
    return _key(part, outfit, width) in _thumbnails


def draw_thumbnail(painter: QPainter, rect: QRectF, part: Part | None, outfit: Outfit) -> None:
    look.draw_sharp(painter, rect, thumbnail(part, outfit, round(rect.width() * look.device_scale(painter))))


def _key(part: Part | None, outfit: Outfit, width: int) -> Hashable:
    return part, (outfit.wearing(part).mix if part else outfit), width


def _draw(part: Part | None, outfit: Outfit, width: int) -> QImage:
    scale = width / SHAPE.width()
    size = QSize(width, round(SHAPE.height() * scale))
    image = blank(size.width(), size.height())
    if part is None or isinstance(part, Background):
        image = background_image(outfit.backgrounds, size.width(), size.height())
    elif isinstance(part, Animation):
        image.fill(QColor("#151517"))
    with painting(image) as painter:
        painter.scale(scale, scale)
        if isinstance(part, Suits):
            _draw_pips(painter, outfit, scale)
        elif isinstance(part, Numerals):
            for place, card in enumerate(parse_cards("As 5h Tc Kd")):
                _draw_card(painter, outfit, card, Pose(52.5 + 24.5 * place, 73.5, 147))
        elif isinstance(part, Animation):
            _draw_motion(painter, outfit)
        elif isinstance(part, Background):
            _draw_card(painter, outfit, None, Pose(82, 58, 34))
        else:
            height = 81 if part else 68
            _draw_card(painter, outfit, None, Pose(50 - 0.26 * height, 40.5, height))
            _draw_card(painter, outfit, _KING, Pose(50 + 0.26 * height, 40.5, height))
    rounded = blank(size.width(), size.height())
    with painting(rounded) as painter:
        painter.setBrush(QBrush(image))
        painter.drawRoundedRect(QRectF(rounded.rect()), 4.5 * scale, 4.5 * scale)
    return rounded


def _draw_card(painter: QPainter, outfit: Outfit, card: Card | None, pose: Pose) -> None:
    look.draw_sharp(painter, pose.rect, card_image(outfit.mix, card, round(pose.height * look.device_scale(painter))))


def _draw_pips(painter: QPainter, outfit: Outfit, scale: float) -> None:
    """Draws the four suit symbols, each cut from the middle of that suit's three."""
    height = round(32 / geometry.PIP_SIZE * geometry.HEIGHT * scale)
    for place, card in enumerate(parse_cards("3s 3h 3d 3c")):
        sheet = draw_sheet(outfit.mix, card, height)
        middle = QRectF(0, 0, 50 * scale + 1, 40.5 * scale + 1)
        middle.moveCenter(QRectF(sheet.rect()).center())
        look.draw_sharp(painter, QRectF(50 * (place % 2), 40.5 * (place // 2), 50, 40.5), sheet.copy(middle.toRect()))


def _draw_motion(painter: QPainter, outfit: Outfit) -> None:
    """Draws a dealt card at five moments of its flight, with the celebration's particles over it."""
    style, end = outfit.animations, Pose(74, 56, 34)
    back = card_image(outfit.mix, None, round(2 * end.height * look.device_scale(painter)))
    start = flight.origin(style, Pose(18, 28, 34), end, SHAPE.adjusted(26, 36, -26, -26), 0)
    for progress in (0, 0.22, 0.46, 0.72, 1):
        pose = flight.in_flight(style, start, end, progress)
        if style.together:
            turn = 100 * (progress - 0.5)
            pose = Pose(50 + 0.42 * turn, 54 + turn * turn / 260, 34, turn)
        painter.save()
        painter.setOpacity(0.3 + 0.7 * progress)
        painter.translate(pose.x, pose.y)
        painter.rotate(pose.angle)
        painter.drawImage(Pose(0, 0, pose.height).rect, back)
        painter.restore()
    draw_particles(
        painter,
        SHAPE.adjusted(-8, -8, 8, 8),
        style,
        style.celebration,
        0.52,
        round(16_000 / style.particle_size**1.8) + 14,
        0.4,
    )
