"""Shows the family's cards large, one after another, and the code by which somebody who is late can join."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QTransform

from thirteen_qt.core.cards import FACES, Card
from thirteen_qt.packs.parts import Picture
from thirteen_qt.text.language import tr
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.card_picture import CardPicture
from thirteen_qt.ui.table.items import Clickable
from thirteen_qt.ui.table.motion import Animator
from thirteen_qt.ui.together.code import draw_code

_JACK, _TURN, _CAPTION = 11, 360, 30


def cards_on_show(picture: Picture) -> list[Card | None]:
    """Lists the cards that have a picture, and then the back. The order never depends on a deal."""
    cards = [card for card in FACES if card.rank >= _JACK or card in picture.cards]
    return [*sorted(cards, key=lambda card: (card.rank not in range(_JACK, _JACK + 3), card.suit, -card.rank)), None]


def turn_to(item: CardPicture, card: Card | None, animator: Animator) -> None:
    """Turns a card over, to show another."""

    def step(progress: float) -> None:
        middle, width = item.rect.center().x(), max(0.02, abs(1 - 2 * progress))
        if progress >= 0.5:
            item.change(card=card)
        item.setTransform(QTransform().translate(middle, 0).scale(width, 1).translate(-middle, 0))

    animator.play(item, _TURN, step, easing="in-out")


class CodePlate(Clickable):
    link = ""

    @property
    def spoken(self) -> str:
        return tr("news.scan")

    def draw(self, painter: QPainter) -> None:
        rect = self.rect
        side = rect.height() - _CAPTION - 14
        look.draw_plate(painter, rect, 16, self.colours.glass, look.faded(look.GOLD, 220 if self.hovered else 80))
        draw_code(painter, QRectF((rect.width() - side) / 2, 12, side, side), self.link)
        look.draw_text(
            painter, QRectF(8, side + 12, rect.width() - 16, _CAPTION), self.spoken, 16, look.GOLD, bold=True
        )
