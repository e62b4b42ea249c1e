"""The pictures on the home screen's tiles, made of the player's own cards and the players' avatars."""

from collections.abc import Sequence
from math import cos, radians, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from thirteen_qt.core.cards import Card
from thirteen_qt.match.players import Player
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.packs.parts import Mix
from thirteen_qt.render.card import card_image
from thirteen_qt.render.geometry import ASPECT
from thirteen_qt.ui.style import look

_PAPER, _RED, _PENCIL = "#fbf3dc", "#b3202c", "#33302a"


def fan(cards: Sequence[tuple[Mix, Card | None]], painter: QPainter, rect: QRectF) -> None:
    height = min(0.86 * rect.height(), rect.width() / (1.02 + 0.22 * len(cards)))
    spread, radius = 11, 1.3 * height
    pixels = round(1.5 * height * look.device_scale(painter))
    for place, (mix, card) in enumerate(cards):
        angle, face = (
            spread * (place - (len(cards) - 1) / 2),
            QRectF(-height * ASPECT / 2, -height / 2, height * ASPECT, height),
        )
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.translate(
            rect.center().x() + radius * sin(radians(angle)),
            rect.top() + 0.5 * rect.height() + radius * (1 - cos(radians(angle))),
        )
        painter.rotate(angle)
        look.draw_plate(painter, face.adjusted(-1.5, -0.5, 1, 2), height / 18, QColor(0, 0, 0, 70), None)
        painter.drawImage(face, card_image(mix, card, pixels))
        painter.restore()


def faces(players: Sequence[Player], catalogue: Catalogue, painter: QPainter, rect: QRectF) -> None:
    """Draws the players' faces in a line, or in two lines if there are more than three."""
    if len(players) > 3:
        _draw_group(players, catalogue, painter, rect)
        return
    side = min(0.74 * rect.height(), (rect.width() - 16) / (1 + 0.8 * (len(players) - 1)))
    for place, player in enumerate(players):
        middle = rect.center() + QPointF(
            0.8 * side * (place - (len(players) - 1) / 2), side * (0.07 if place % 2 else -0.05)
        )
        look.draw_portrait(painter, QRectF(middle.x() - side / 2, middle.y() - side / 2, side, side), player, catalogue)


def _draw_group(players: Sequence[Player], catalogue: Catalogue, painter: QPainter, rect: QRectF) -> None:
    behind, in_front = players[: len(players) // 2], players[len(players) // 2 :]
    side = min(0.46 * rect.height(), (rect.width() - 16) / len(in_front))
    for line, down in ((behind, -0.45), (in_front, 0.45)):
        for place, player in enumerate(line):
            corner = rect.center() + QPointF(side * (place - len(line) / 2), side * (down - 0.5))
            look.draw_portrait(painter, QRectF(corner.x(), corner.y(), side, side), player, catalogue)


def score_pad(mix: Mix, painter: QPainter, rect: QRectF) -> None:
    fan(
        [(mix, None)] * 3,
        painter,
        QRectF(rect.left(), rect.top(), 0.8 * rect.width(), rect.height()),
    )
    pad = _sheet(painter, rect.translated(0.13 * rect.width(), 0), 5)
    for line, points in enumerate(("+12", "−5", "−7")):
        row = QRectF(
            pad.left() + 7, pad.top() + pad.height() * (0.24 + 0.23 * line), pad.width() - 14, 0.22 * pad.height()
        )
        look.draw_plate(
            painter, QRectF(row.left(), row.center().y() - 1.5, 0.3 * row.width(), 3), 1.5, QColor("#b9ad8f"), None
        )
        painter.setFont(look.font(round(0.19 * pad.height()), bold=True))
        painter.setPen(QColor(_PENCIL if line else _RED))
        painter.drawText(row, look.RIGHT | Qt.TextFlag.TextDontClip, points)
    painter.restore()


def calendar_leaf(day: int, painter: QPainter, rect: QRectF) -> None:
    leaf = _sheet(painter, rect, -4)
    painter.setFont(look.font(round(0.52 * leaf.height()), bold=True))
    painter.setPen(QColor(_RED))
    painter.drawText(leaf.adjusted(0, 0.16 * leaf.height(), 0, 0), look.CENTRE | Qt.TextFlag.TextDontClip, str(day))
    painter.restore()


def podium(painter: QPainter, rect: QRectF) -> None:
    width = 0.36 * rect.height()
    for place, share in enumerate((0.4, 0.6, 0.27)):
        step = QRectF(
            rect.center().x() + (width + 3) * (place - 1) - width / 2,
            rect.bottom() - share * rect.height(),
            width,
            rect.height(),
        )
        look.draw_plate(painter, step, 5, look.gold_fill(step, bright=place == 1), None)
        painter.setFont(look.font(round(0.5 * width), bold=True))
        painter.setPen(QColor("#7a5512"))
        painter.drawText(
            QRectF(step.left(), step.top(), width, 0.72 * width), look.CENTRE | Qt.TextFlag.TextDontClip, "213"[place]
        )
    side = 0.3 * rect.height()
    look.draw_icon(
        painter,
        QRectF(rect.center().x() - side / 2, rect.top() + 0.09 * rect.height(), side, side),
        "crown",
        look.GOLD_LIGHT,
    )


def _sheet(painter: QPainter, rect: QRectF, angle: float) -> QRectF:
    """Draws a tilted sheet of paper with a red top, and returns its rectangle.

    The painter is left turned with the sheet, and the caller must restore it.
    """
    height = 0.76 * rect.height()
    leaf = QRectF(-0.46 * height, -height / 2, 0.92 * height, height)
    painter.save()
    painter.translate(rect.center())
    painter.rotate(angle)
    look.draw_plate(painter, leaf.translated(1.5, 3), 5, QColor(0, 0, 0, 80), None)
    look.draw_plate(painter, leaf, 5, QColor(_PAPER), None)
    look.draw_plate(painter, QRectF(leaf.left(), leaf.top(), leaf.width(), 0.2 * height), 5, QColor(_RED), None)
    painter.setPen(QPen(QColor(look.GOLD), 3, c=Qt.PenCapStyle.RoundCap))
    for across in (-0.24, 0.24):
        painter.drawLine(QPointF(across * height, leaf.top() - 3), QPointF(across * height, leaf.top() + 0.08 * height))
    return leaf
