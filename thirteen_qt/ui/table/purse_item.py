"""Shows the purse and the nearest unlock. A click opens the designer."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from thirteen_qt.packs.outfit import Outfit
from thirteen_qt.packs.parts import Part
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import part_name
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Button
from thirteen_qt.ui.table.thumbnails import draw_thumbnail


class PurseItem(Button):
    def __init__(self, clicked: Callable[[], object], outfit: Outfit) -> None:
        super().__init__(clicked)
        self.outfit = outfit
        self.balance = self.price = 0
        self.why_no_coins = ""
        """The key of a phrase of two lines, while the hand earns nothing."""
        self.goal: Part | None = None

    @property
    def spoken(self) -> str:
        return f"{tr('purse.title')}: {tr('designer.purse', n=self.balance)}"

    def draw(self, painter: QPainter) -> None:
        face = self.draw_face(painter).adjusted(8, 5, -8, -7)
        line = QRectF(face.left(), face.top(), face.width(), 22)
        figure = min(look.text_width(str(self.balance), 15, bold=True) + 1, 44)
        coin = QRectF(line.right() - figure - 18, line.top() + 3, 15, 15)
        look.draw_text(painter, line.adjusted(0, 0, -figure - 20, 0), tr("purse.title"), 13, align=look.LEFT)
        look.draw_icon(painter, coin, "coin", look.GOLD)
        amount = line.adjusted(line.width() - figure, 0, 0, 0)
        look.draw_text(painter, amount, str(self.balance), 15, look.GOLD, look.RIGHT, bold=True)
        below = face.adjusted(0, 25, 0, 0)
        if below.height() < 30:
            # A low purse has room only for how near the next unlock is.
            if self.goal and not self.why_no_coins:
                look.draw_meter(painter, below.adjusted(0, 2, 0, -3), min(1, self.balance / self.price))
            return
        if self.why_no_coins:
            for place, words in enumerate(tr(self.why_no_coins).split("\n")):
                look.draw_text(
                    painter,
                    QRectF(below.left(), below.top() + 3 + 17 * place, below.width(), 17),
                    words,
                    11,
                    look.MUTED,
                )
            return
        if self.goal is None:
            look.draw_text(painter, below, tr("purse.complete"), 12, look.GOLD_LIGHT)
            return
        draw_thumbnail(painter, QRectF(below.left(), below.top() + 3, 42, 34), self.goal, self.outfit)
        text = QRectF(below.left() + 47, below.top(), below.width() - 47, 15)
        look.draw_text(painter, text, part_name(self.goal), 11, align=look.LEFT)
        status = tr("purse.ready") if self.lit else tr("purse.to_go", n=self.price - self.balance)
        look.draw_text(
            painter, text.translated(0, 15), status, 11, look.GOLD_LIGHT if self.lit else look.MUTED, look.LEFT
        )
        bar = QRectF(text.left(), below.bottom() - 5, text.width(), 4)
        look.draw_meter(painter, bar, min(1, self.balance / self.price))
