"""Offers what was just installed, where the player is busy with another panel."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QVBoxLayout

from thirteen_qt.packs.outfit import Outfit
from thirteen_qt.packs.parts import Mix, Part
from thirteen_qt.render.card import card_image
from thirteen_qt.render.geometry import ASPECT
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.thumbnails import SHAPE, draw_thumbnail
from thirteen_qt.ui.text.language import tr
from thirteen_qt.ui.widgets.canvas import Canvas, draw_cards
from thirteen_qt.ui.widgets.panel import Panel

_WIDTH, _HEIGHT, _STEP = 432, 150, 50


class OfferPanel(Panel):
    sheet_width = 480

    def __init__(self, name: str, first: Part, outfit: Outfit, use: Callable[[], object]) -> None:
        super().__init__()
        self._name, self._first, self._outfit, self._use = name, first, outfit, use

    def build(self, column: QVBoxLayout) -> None:
        column.addWidget(self.label(tr("importing.offer", name=self._name), "title"))
        column.addWidget(Canvas(_WIDTH, _HEIGHT + 4, self.scale, self._draw))
        column.addWidget(self.label(tr("importing.offer_later"), "note"))
        later = self.button("cancel", tr("importing.not_now"), self.dismiss)
        column.addLayout(self.footer(tr("importing.use"), self._accept, later))

    def _draw(self, painter: QPainter) -> None:
        if self._first.kind in ("backgrounds", "animations"):
            size = SHAPE.size() * (_HEIGHT / SHAPE.height())
            rect = QRectF((_WIDTH - size.width()) / 2, 2, size.width(), size.height())
            draw_thumbnail(painter, rect, self._first, self._outfit)
        else:
            _draw_fan(painter, self._outfit.mix)

    def _accept(self) -> None:
        self.dismiss()
        self._use()


def _draw_fan(painter: QPainter, mix: Mix) -> None:
    left = (_WIDTH - 5 * _STEP - _HEIGHT * ASPECT) / 2
    back = card_image(mix, None, round(_HEIGHT * look.device_scale(painter)))
    look.draw_sharp(painter, QRectF(left, 2, _HEIGHT * ASPECT, _HEIGHT), back)
    draw_cards(painter, mix, "As Td Jc Qh Ks", left + _STEP, 2, _HEIGHT, _STEP)
