"""Shows who won the last round and its highlights, in one line."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from thirteen_qt.match.players import Player
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.round_news import round_news
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Box

_SIZE, _BETWEEN = 19, "   ·   "


class NewsStrip(Box):
    bleed = 1.0

    def __init__(self) -> None:
        super().__init__()
        self.played: RoundRecord | None = None
        self.players: Sequence[Player] = ()
        """They are by their seats in that round."""

    @property
    def spoken(self) -> str:
        return ". ".join([self._title, *self._news]) if self.played else ""

    @property
    def _title(self) -> str:
        return tr("news.round", n=self.played.number) if self.played else ""

    @property
    def _news(self) -> list[str]:
        return round_news(self.played, list(map(player_name, self.players))) if self.played else []

    def draw(self, painter: QPainter) -> None:
        rect, news = self.rect, self._news
        look.draw_plate(painter, rect, 9, self.colours.glass, look.faded(look.GOLD, 60))
        title = QRectF(14, 0, look.text_width(self._title, 15, bold=True) + 2, rect.height())
        look.draw_text(painter, title, self._title, 15, look.GOLD, look.LEFT, bold=True)
        room = rect.adjusted(title.right() + 14, 0, -12, 0)
        # What does not fit is left out whole, from the smallest highlight up.
        while len(news) > 1 and look.text_width(_BETWEEN.join(news), _SIZE - 3) / look.text_scale() > room.width():
            news.pop()
        look.draw_text(painter, room, _BETWEEN.join(news), _SIZE, align=look.LEFT)
