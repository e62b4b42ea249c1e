"""Draws the words round a big table's result: the verdict, the headings of the lanes, and a character's remark."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from thirteen_qt.core.scoring import Result
from thirteen_qt.core.setting import Row
from thirteen_qt.match.moods import round_moods
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import row_name
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Box
from thirteen_qt.ui.table.scene import TableScene
from thirteen_qt.ui.table.showdown.big.layout import HandColumns
from thirteen_qt.ui.table.showdown.verdict import Headline


class VerdictBanner(Headline):
    def draw(self, painter: QPainter) -> None:
        self.draw_headline(painter, self.rect)


class Headings(Box):
    """Names the columns of the lanes."""

    bleed = 1.0

    def __init__(self, table: TableScene) -> None:
        super().__init__()
        self._table = table
        self.card_height = 0.0
        self.shows_match = True
        self.chosen: int | None = None

    def draw(self, painter: QPainter) -> None:
        parts = HandColumns.of(self.rect.adjusted(0, 1, 0, -1))
        look.draw_plate(painter, self.rect.adjusted(0, 0, 0, -1), 6, self.colours.solid_glass, None)
        names = [(parts.row(row, self.card_height).adjusted(0, -3, 0, 2), row_name(row)) for row in Row]
        if self.chosen is None:
            hint = parts.place.united(parts.name).adjusted(4, 0, -2, 0)
            look.draw_text(painter, hint, tr("ladder.hint"), 11, look.MUTED, look.LEFT)
            names.append((parts.round if self.shows_match else parts.round.united(parts.match), tr("ladder.round")))
            if self.shows_match:
                names.append((parts.match, tr("ladder.match")))
        else:
            whose = tr("ladder.seen_by", name=player_name(self._table.seats[self.chosen].player))
            room = parts.notes.united(parts.match).adjusted(0, 0, -10, 0)
            look.draw_text(painter, room, whose, 12, look.GOLD, look.RIGHT, bold=True)
        for room, name in names:
            look.draw_text(painter, room, name, 12, look.GOLD, bold=True)


class RemarkItem(Box):
    """Shows what a character says of the round, beside its face. The lanes leave no room for a speech bubble."""

    def __init__(self, table: TableScene, result: Result) -> None:
        super().__init__()
        self._table, self._result = table, result

    def draw(self, painter: QPainter) -> None:
        if (said := self._table.reactions.said) is None:
            return
        (seat, line), side = said, self.rect.height()
        look.draw_plate(painter, self.rect, side / 2, QColor(look.CREAM), look.GOLD_DEEP, 1.2)
        player, mood = self._table.seats[seat].player, round_moods(self._result.totals)[seat]
        look.draw_portrait(painter, QRectF(2, 2, side - 4, side - 4), player, self._table.catalogue, mood=mood)
        look.draw_paragraph(painter, self.rect.adjusted(side + 5, 2, -12, -2), line, 14, look.INK)
