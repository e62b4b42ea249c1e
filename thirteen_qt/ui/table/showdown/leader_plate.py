"""Shows the crown on whoever leads the standings without being in the round on show."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import signed
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Box
from thirteen_qt.ui.table.scene import TableScene


class LeaderPlate(Box):
    bleed = 12.0

    def __init__(self, table: TableScene) -> None:
        super().__init__()
        self._catalogue, self.players, self._points = table.catalogue, table.best_absent, table.best_absent_points

    @property
    def spoken(self) -> str:
        return tr("news.leads", name=self._names, points=signed(self._points))

    @property
    def _names(self) -> str:
        return tr("finale.and").join(map(player_name, self.players))

    def draw(self, painter: QPainter) -> None:
        side = min(46, self.rect.height())
        rect = self.rect.adjusted(0, self.rect.height() - side, 0, 0)
        look.draw_plate(painter, rect, side / 2, self.colours.solid_glass, look.GOLD, 2)
        face = QRectF(2, rect.top() + 2, side - 4, side - 4)
        look.draw_portrait(painter, face, self.players[0], self._catalogue)
        name = QRectF(side + 4, rect.top() + 4, rect.width() - side - 14, side / 2 - 4)
        look.draw_text(painter, name, self._names, 13, align=look.LEFT, bold=True)
        score = name.translated(0, name.height())
        look.draw_text(painter, score.adjusted(0, 0, -20, 0), signed(self._points), 16, look.GOLD, look.LEFT, bold=True)
        look.draw_icon(painter, QRectF(score.right() - 19, score.top(), 18, 18), "crown", look.GOLD_LIGHT)
