"""Prints a box for a deck: its back, a fan of its courts, and its name."""

from collections import Counter
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPen, QPolygonF

from thirteen_qt.core.cards import Suit, parse_cards
from thirteen_qt.packs.parts import Mix
from thirteen_qt.render import box_net as net
from thirteen_qt.render.bleed import draw_with_bleed
from thirteen_qt.render.card import draw_card, suit_image
from thirteen_qt.render.colour import contrast, readable
from thirteen_qt.render.geometry import CARD_MM, PRINT_HEIGHT
from thirteen_qt.render.pdf import BLEED, BLEED_PIXELS, Pdf, centred, writing_pdf
from thirteen_qt.render.pending import until_drawn
from thirteen_qt.system.steps import Steps

Lettering = list[list[tuple[float, float]]]
"""The outlines of some text. They need no font, which a process without a window may lack."""

_INK = "#fff6e0"
_GREY = "#b4b4b4"
"""The colour of the cut and fold lines, which shows both on the dark box and on a white margin."""
_FAN, _FAN_CARD = "Jc Qh Ks", CARD_MM * 0.56
_LONGEST_NAME = 40


def lettering(text: str, font: QFont) -> Lettering:
    large, path, line = QFont(font), QPainterPath(), " ".join(text.split())
    large.setPixelSize(400)
    path.addText(0, 0, large, line if len(line) <= _LONGEST_NAME else f"{line[: _LONGEST_NAME - 1]}…")
    return [[(point.x(), point.y()) for point in outline.toList()] for outline in path.toSubpathPolygons()]


def export_box(mix: Mix, path: Path, name: Lettering, paper: str = "a4", *, for_a_shop: bool = False) -> Steps[None]:
    """Writes the box as a PDF. For a shop, the cut and fold lines get their own page. Raises OSError or ArtError."""
    back = yield from until_drawn(partial(draw_with_bleed, mix, None, PRINT_HEIGHT, BLEED_PIXELS))
    fan = yield from until_drawn(lambda: [draw_card(mix, card, 700) for card in parse_cards(_FAN)])
    suits = yield from until_drawn(lambda: [suit_image(mix, suit, 160, _INK) for suit in reversed(Suit)])
    with writing_pdf(path, paper) as pdf:
        pdf.painter.translate(-net.outline().boundingRect().center())
        ground = _ground_colour(back)
        _draw_ground(pdf, ground, back)
        _draw_front(pdf.painter, fan, name)
        for side, turn in zip(net.SIDES, (-90, 90), strict=True):
            _draw_name(pdf.painter, name, side.center(), QSizeF(net.HEIGHT - 16, 7), turn)
        _draw_suits(pdf.painter, suits, net.LID.center(), 180)
        _draw_suits(pdf.painter, suits, net.BASE.center(), 0)
        if for_a_shop:
            pdf.writer.newPage()
            _draw_lines(pdf.painter, cut=QColor("#ec008c"), fold=QColor("#00aeef"))
        else:
            _draw_lines(pdf.painter, cut=QColor(_GREY), fold=QColor(_GREY))


def _ground_colour(back: QImage) -> QColor:
    """Picks the box's colour: a common one of the card back, darkened if need be so that the name can be read."""
    small = back.scaled(40, 56)
    colours = [small.pixelColor(x, y) for x in range(3, 37) for y in range(3, 53)]
    alike = Counter((colour.red() // 32, colour.green() // 32, colour.blue() // 32) for colour in colours)

    def merit(colour: QColor) -> float:
        count = alike[colour.red() // 32, colour.green() // 32, colour.blue() // 32]
        return count * min(contrast(colour, QColor(_INK)), 3) ** 2

    return QColor(readable(max(colours, key=merit).name(), _INK))


def _draw_ground(pdf: Pdf, colour: QColor, back: QImage) -> None:
    painter = pdf.painter
    painter.setPen(QPen(colour, 2 * BLEED, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(colour)
    painter.drawPath(net.outline())
    painter.save()
    painter.translate(net.BACK.center())
    painter.setClipRect(centred(net.BACK.size()).adjusted(-2, 0, 0, BLEED))
    painter.drawImage(centred(back.size().toSizeF() * (net.HEIGHT / PRINT_HEIGHT)), back)
    painter.restore()
    # Glue holds better on bare card.
    painter.setClipPath(net.outline())
    painter.fillRect(net.GLUE.adjusted(0, 0, -2, 0), QColor("white"))
    painter.setClipping(False)


def _draw_front(painter: QPainter, fan: list[QImage], name: Lettering) -> None:
    middle = net.FRONT.center().x()
    for place, card in enumerate(fan, start=-1):
        painter.save()
        painter.translate(middle + 8.5 * place, 41.5 + 1.2 * abs(place))
        painter.rotate(8 * place)
        painter.drawImage(centred(_FAN_CARD), card)
        painter.restore()
    _draw_name(painter, name, QPointF(middle, 78.5), QSizeF(net.WIDTH - 12, 8), 0)


def _draw_name(painter: QPainter, name: Lettering, centre: QPointF, room: QSizeF, turn: int) -> None:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for outline in name:
        path.addPolygon(QPolygonF([QPointF(*point) for point in outline]))
    if (bounds := path.boundingRect()).isEmpty():
        return
    scale = min(room.width() / bounds.width(), room.height() / bounds.height())
    painter.save()
    painter.translate(centre)
    painter.rotate(turn)
    painter.scale(scale, scale)
    painter.fillPath(path.translated(-bounds.center()), QColor(_INK))
    painter.restore()


def _draw_suits(painter: QPainter, suits: list[QImage], centre: QPointF, turn: int) -> None:
    painter.save()
    painter.translate(centre)
    painter.rotate(turn)
    for place, suit in enumerate(suits):
        painter.drawImage(QRectF(12 * place - 22, -4, 8, 8), suit)
    painter.restore()


def _draw_lines(painter: QPainter, *, cut: QColor, fold: QColor) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(cut, 0.25))
    painter.drawPath(net.outline())
    painter.drawLines(net.slits())
    dashed = QPen(fold, 0.2)
    dashed.setDashPattern([6, 10])
    painter.setPen(dashed)
    painter.drawLines(net.folds())
