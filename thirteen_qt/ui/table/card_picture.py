"""A card that is only there to be looked at, and belongs to no hand."""

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyleOptionGraphicsItem, QWidget

from thirteen_qt.core.cards import Card
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.card_item import CardArt
from thirteen_qt.ui.table.sprites import sprite
from thirteen_qt.ui.table.stickers import Sticker, around


class CardPicture(Sticker):
    bleed = 16.0

    def __init__(self, art: CardArt, card: Card | None) -> None:
        """With no card, it shows the back."""
        super().__init__()
        self._art, self.card = art, card

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        if self.transform().isIdentity():
            super().paint(painter, option, widget)
        else:
            # While it is being turned over, the image is squeezed and not drawn again.
            image = self.drawn_at(self._art.scale)
            size = image.size().toSizeF() / self._art.scale
            painter.drawImage(around(self.rect.center(), size.width(), size.height()), image)

    def draw(self, painter: QPainter) -> None:
        height = max(8, round(self.rect.height() * look.device_scale(painter)))
        look.draw_sharp(painter, self.rect, sprite(self._art.mix, self.card, height))
