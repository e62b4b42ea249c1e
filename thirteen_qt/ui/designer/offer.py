"""Offers a gift, or any pack that was added while the player is busy with another panel."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath
from PySide6.QtWidgets import QVBoxLayout

from thirteen_qt.packs.offers import Offer
from thirteen_qt.packs.outfit import Outfit
from thirteen_qt.packs.parts import Animation, Part
from thirteen_qt.render.card import card_image
from thirteen_qt.render.geometry import ASPECT
from thirteen_qt.render.scenery import background_image
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import part_name
from thirteen_qt.ui.shell.collection import CardCollection
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.thumbnails import SHAPE, draw_thumbnail
from thirteen_qt.ui.widgets.canvas import Canvas, draw_cards
from thirteen_qt.ui.widgets.panel import Panel

_TABLE, _CARD, _STEP = QRectF(0, 0, 552, 190), 156, 82


class OfferPanel(Panel):
    sheet_width = 600

    def __init__(
        self, title: str, note: str, offer: Offer, collection: CardCollection, used: Callable[[], object]
    ) -> None:
        super().__init__()
        self._title, self._note, self._offer, self._collection, self._used = title, note, offer, collection, used
        self._choice = {**collection.choice, **{part.kind: part.id for part in offer.usable}}

    def build(self, column: QVBoxLayout) -> None:
        column.addWidget(self.label(self._title, "title"))
        column.addWidget(Canvas(_TABLE.width(), _TABLE.height(), self.scale, self._draw))
        for name, text in {"locked": "\n".join(map(self._lock_note, self._offer.locked)), "note": self._note}.items():
            if text:
                column.addWidget(label := self.label(text, "note"))
                label.setObjectName(name)
        if self._offer.usable:
            later = self.button("cancel", tr("importing.not_now"), self.dismiss)
            column.addLayout(self.footer(tr("importing.use"), self._accept, later))
        else:
            column.addLayout(self.footer(tr("common.close"), self.dismiss))

    def _lock_note(self, part: Part) -> str:
        collection = self._collection
        stands_in = any(other.kind == part.kind for other in self._offer.usable)
        return tr(
            "gift.locked_base" if stands_in else "gift.locked",
            kind=tr(f"kind.{part.kind}"),
            name=part_name(collection.for_sale(part)),
            n=collection.price(part),
        )

    def _draw(self, painter: QPainter) -> None:
        outfit, scale = Outfit.of(self._choice, self._collection.catalogue), look.device_scale(painter)
        if isinstance(first := self._offer.wanted[0], Animation):
            size = SHAPE.size() * (_TABLE.height() / SHAPE.height())
            draw_thumbnail(painter, QRectF((_TABLE.width() - size.width()) / 2, 0, *size.toTuple()), first, outfit)
            return
        cloth, pixels = QPainterPath(), (_TABLE.size() * scale).toSize()
        cloth.addRoundedRect(_TABLE, 10, 10)
        painter.setClipPath(cloth)
        look.draw_sharp(painter, _TABLE, background_image(outfit.backgrounds, pixels.width(), pixels.height()))
        left, top = (_TABLE.width() - 5 * _STEP - _CARD * ASPECT) / 2, (_TABLE.height() - _CARD) / 2
        back = card_image(outfit.mix, None, round(_CARD * scale))
        look.draw_sharp(painter, QRectF(left, top, _CARD * ASPECT, _CARD), back)
        draw_cards(painter, outfit.mix, "As Td Jc Qh Ks", left + _STEP, top, _CARD, _STEP)

    def _accept(self) -> None:
        self.dismiss()
        self._collection.wear(self._choice)
        self._used()
