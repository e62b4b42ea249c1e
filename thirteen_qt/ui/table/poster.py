"""Presents who has won, on a red poster that can be read from a sofa or copied into a group chat."""

import math
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter

from thirteen_qt.match.moods import Mood
from thirteen_qt.match.players import Player
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.text.evenings import winners_line
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import signed
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.stickers import around, draw_rays

WIDTH, HEIGHT = 848, 446
BODY = QRectF(22, 70, WIDTH - 44, HEIGHT - 90)
"""The part of the poster that lies under its heading."""
PLATE = QColor(0, 0, 0, 85)
_DARK_RED, _RED = "#5c0d16", "#9a1a2c"
_WINNERS_WIDTH, _GAP, _IN_A_COLUMN, _TALLEST = 300, 6, 6, 76
_MOST_NAMED, _MOST_FACES, _MOST_LINES = 3, 6, 24
_CONFETTI = (look.GOLD, look.GOLD_LIGHT, look.CREAM, "#ff8d7a")
_PIXELS_A_UNIT = 2


class Entrant(NamedTuple):
    player: Player
    points: int
    rounds: int


def cells(area: QRectF, count: int) -> list[QRectF]:
    """Shares an area among that many lines, in one column or else down two."""
    columns = 1 if count <= _IN_A_COLUMN else 2
    deep = max(1, math.ceil(count / columns))
    width, height = (area.width() + _GAP) / columns, min(_TALLEST, (area.height() + _GAP) / deep)
    top = area.center().y() - (deep * height - _GAP) / 2
    places = (divmod(place, deep) for place in range(count))
    return [QRectF(area.left() + width * x, top + height * y, width - _GAP, height - _GAP) for x, y in places]


class Poster:
    def __init__(
        self, title: str, subtitle: str, entrants: Sequence[Entrant], catalogue: Catalogue, *, is_final: bool
    ) -> None:
        """Until it `is_final`, whoever has the most points only leads."""
        self._title, self._subtitle, self._is_final, self.catalogue = title, subtitle, is_final, catalogue
        self._entrants = sorted(entrants, key=lambda one: -one.points)
        self._leaders = [one for one in self._entrants if one.points == self._entrants[0].points]
        self.fallen = 1.0
        """This is how far the confetti has fallen, from 0 to 1."""

    @property
    def text(self) -> str:
        lines = [f"{self._place(one)}. {player_name(one.player)}  {signed(one.points)}" for one in self._entrants]
        return "\n".join([f"{tr('app.title')} · {self._title}", self._subtitle, "", self._verdict, *lines])

    def picture(self, more_height: float = 0, draw_more: Callable[[QPainter, QRectF], object] | None = None) -> QImage:
        """Draws the poster as an image. `draw_more` fills an area of that height under the standings."""
        whole = QRectF(0, 0, WIDTH, HEIGHT + more_height + 22)
        image = blank(WIDTH * _PIXELS_A_UNIT, round(whole.height() * _PIXELS_A_UNIT))
        # Chat apps show a transparent corner as black or white.
        image.fill(QColor(_DARK_RED))
        with painting(image) as painter:
            painter.scale(_PIXELS_A_UNIT, _PIXELS_A_UNIT)
            self._draw_frame(painter, whole)
            self._draw_standings(painter)
            if draw_more:
                draw_more(painter, QRectF(BODY.left(), BODY.bottom() + 14, BODY.width(), more_height - 14))
            foot = QRectF(BODY.left(), whole.bottom() - 34, BODY.width(), 20)
            look.draw_text(painter, foot, tr("app.title").replace("●", "・"), 13, look.GOLD, bold=True)
        return image

    def draw(self, painter: QPainter) -> None:
        self._draw_frame(painter, QRectF(0, 0, WIDTH, HEIGHT))
        self._draw_standings(painter)

    def draw_framed(self, painter: QPainter, draw_body: Callable[[QPainter, QRectF], object]) -> None:
        """Draws the poster's frame round something other than the standings."""
        self._draw_frame(painter, QRectF(0, 0, WIDTH, HEIGHT))
        draw_body(painter, BODY)

    def _draw_frame(self, painter: QPainter, whole: QRectF) -> None:
        """Draws the red ground, its golden edge and the heading."""
        red = QLinearGradient(whole.topLeft(), whole.bottomLeft())
        red.setColorAt(0, QColor(_RED))
        red.setColorAt(1, QColor(_DARK_RED))
        look.draw_plate(painter, whole, 12, red, None)
        look.draw_plate(painter, whole.adjusted(6, 6, -6, -6), 8, QColor(0, 0, 0, 0), look.faded(look.GOLD, 170), 1.2)
        room = min(400, look.text_width(self._subtitle, 15) + 4)
        title = QRectF(BODY.left(), 16, BODY.width() - room - 16, 38)
        look.draw_text(painter, title, self._title, 27, look.GOLD_LIGHT, look.LEFT, bold=True)
        look.draw_text(painter, QRectF(BODY.right() - room, 26, room, 24), self._subtitle, 15, align=look.RIGHT)
        look.draw_plate(painter, QRectF(BODY.left(), 60, BODY.width(), 1), 0, look.faded(look.GOLD, 120), None)

    @property
    def _verdict(self) -> str:
        names = [player_name(one.player) for one in self._leaders]
        if not names:
            return tr("scores.none_yet")
        if len(names) > _MOST_NAMED:
            return tr(
                "finale.wins" if self._is_final else "ledger.leads", n=len(names), names=tr("finale.many", n=len(names))
            )
        if self._is_final:
            return winners_line(names)
        return tr("ledger.leads", n=len(names), names=tr("finale.and").join(names))

    def _place(self, entrant: Entrant) -> int:
        return 1 + sum(other.points > entrant.points for other in self._entrants)

    def _draw_standings(self, painter: QPainter) -> None:
        if not self._entrants:
            look.draw_text(painter, BODY, self._verdict, 24)
            return
        self._draw_winners(painter, QRectF(BODY.left(), BODY.top(), _WINNERS_WIDTH, BODY.height()))
        shown = self._entrants[:_MOST_LINES]
        for entrant, cell in zip(shown, cells(BODY.adjusted(_WINNERS_WIDTH + 12, 0, 0, 0), len(shown)), strict=True):
            self._draw_line(painter, cell, entrant)

    def _draw_winners(self, painter: QPainter, area: QRectF) -> None:
        centre, faces = QPointF(area.center().x(), area.top() + 140), self._leaders[:_MOST_FACES]
        painter.save()
        painter.setClipRect(area.adjusted(-14, -8, 10, 10))
        draw_rays(painter, centre, 190, 130 if self._is_final else 60)
        if self._is_final:
            self._draw_confetti(painter, area)
        painter.restore()
        side = {1: 164, 2: 132}.get(len(faces), 96)
        step = min(side + 8, (area.width() - side) / max(1, len(faces) - 1))
        for place, entrant in enumerate(faces):
            face = around(centre + QPointF(step * (place - (len(faces) - 1) / 2), 0), side)
            look.draw_portrait(painter, face, entrant.player, self.catalogue, mood=Mood.PLEASED)
            crown = around(QPointF(face.center().x(), face.top() - 0.14 * side), 0.38 * side)
            look.draw_icon(painter, crown, "crown", look.GOLD_LIGHT)
        words = QRectF(area.left(), centre.y() + 96, area.width(), 50)
        size = 36 if look.text_width(self._verdict, 26, bold=True) <= words.width() else 28
        if look.text_width(self._verdict, 20, bold=True) > words.width():
            look.draw_paragraph(painter, words.adjusted(0, -14, 0, 8), self._verdict, 25, look.GOLD_LIGHT, look.CENTRE)
        else:
            look.draw_text(painter, words, self._verdict, size, look.GOLD_LIGHT, bold=True)
        points = self._leaders[0].points
        look.draw_text(painter, words.adjusted(0, 54, 0, 64), signed(points), 52, look.points_colour(points), bold=True)

    def _draw_confetti(self, painter: QPainter, area: QRectF) -> None:
        chance = Random(13)
        painter.setPen(Qt.PenStyle.NoPen)
        for piece in range(46):
            x, rest = chance.uniform(0, area.width()), chance.uniform(0, 0.62 * area.height())
            drop, turns = chance.uniform(260, 560), chance.uniform(2, 9)
            painter.save()
            painter.translate(area.left() + x, area.top() + rest - drop * (1 - self.fallen))
            painter.rotate(180 * turns * self.fallen)
            painter.setBrush(look.faded(_CONFETTI[piece % len(_CONFETTI)], 210))
            painter.drawRoundedRect(QRectF(-5, -2, 10, 4), 1, 1)
            painter.restore()

    def _draw_line(self, painter: QPainter, cell: QRectF, entrant: Entrant) -> None:
        is_leader, is_wide, height = entrant in self._leaders, cell.width() > 300, cell.height()
        look.draw_plate(painter, cell, 10, PLATE, look.GOLD if is_leader else None, 1.5)
        side = min(height - 10, 56 if is_wide else 42)
        rank = QRectF(cell.left() + 4, cell.top(), 30, height)
        look.draw_text(painter, rank, str(self._place(entrant)), min(22, round(0.6 * height)), look.GOLD, bold=True)
        face = around(QPointF(rank.right() + 2 + side / 2, cell.center().y()), side)
        look.draw_portrait(painter, face, entrant.player, self.catalogue)
        rest = QRectF(face.right() + 10, cell.top(), cell.right() - face.right() - 22, height)
        name, points, colour = player_name(entrant.player), signed(entrant.points), look.points_colour(entrant.points)
        rounds = tr("ledger.rounds", n=entrant.rounds)
        if is_wide:
            look.draw_text(painter, rest.adjusted(0, 0, -190, 0), name, 28, align=look.LEFT, bold=True)
            count = QRectF(rest.right() - 186, rest.top(), 80, height)
            look.draw_text(painter, count, rounds, 14, look.MUTED, look.RIGHT)
            total = QRectF(rest.right() - 100, rest.top(), 100, height)
            look.draw_text(painter, total, points, 34, colour, look.RIGHT, bold=True)
        elif height >= 48:
            upper, lower = rest.adjusted(0, 2, 0, -height / 2), rest.adjusted(0, height / 2 - 2, 0, -2)
            look.draw_text(painter, upper, name, 21, align=look.LEFT, bold=True)
            look.draw_text(painter, lower.adjusted(0, 0, -70, 0), points, 25, colour, look.LEFT, bold=True)
            look.draw_text(painter, lower.adjusted(rest.width() - 68, 4, 0, 0), rounds, 13, look.MUTED, look.RIGHT)
        else:
            size = min(18, round(0.62 * height))
            look.draw_text(painter, rest.adjusted(0, 0, -54, 0), name, size, align=look.LEFT, bold=True)
            look.draw_text(
                painter, rest.adjusted(rest.width() - 52, 0, 0, 0), points, size, colour, look.RIGHT, bold=True
            )
