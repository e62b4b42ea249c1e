"""Tells the player what the deck holds beyond the usual 52 cards."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from thirteen_qt.core.cards import SUITS_AS_SHOWN
from thirteen_qt.core.deck import Deck
from thirteen_qt.packs.parts import Mix
from thirteen_qt.render.art import CONTAIN, layer
from thirteen_qt.render.card import suit_image, suit_ink
from thirteen_qt.system.paths import RESOURCES
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import deck_sentence
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.card_item import CardArt
from thirteen_qt.ui.table.items import Box

_LINE, _MARGIN, _CHIP_WIDTH = 18, 3, 15
_CAP = RESOURCES / "art" / "joker" / "cap.svg"


class DeckPlate(Box):
    """Has a line for the added suits and one for the jokers, so that two aces of spades do not look like a fault."""

    def __init__(self, deck: Deck, art: CardArt) -> None:
        super().__init__()
        self._deck, self._art = deck, art
        self._suits = SUITS_AS_SHOWN[: deck.added_suits]

    @property
    def spoken(self) -> str:
        holds = deck_sentence(self._deck)
        return f"{holds}\n{tr('deck_plate.jokers_tip')}" if self._deck.jokers else holds

    def draw(self, painter: QPainter) -> None:
        look.draw_plate(painter, self.rect, 9, QColor(0, 0, 0, 76), None)
        line = QRectF(7, _MARGIN, self.rect.width() - 13, _LINE)
        if self._suits:
            self._draw_suits(painter, line, self._art.mix)
            line.translate(0, _LINE)
        if self._deck.jokers:
            side = round(_CHIP_WIDTH * look.device_scale(painter))
            look.draw_sharp(painter, _chip(line, 0), layer(_CAP, side, side, look.GOLD, CONTAIN))
            _draw_words(painter, line, 1, tr("deck_plate.jokers", n=self._deck.jokers))

    def _draw_suits(self, painter: QPainter, line: QRectF, mix: Mix) -> None:
        side = round(11 * look.device_scale(painter))
        for place, suit in enumerate(self._suits):
            look.draw_plate(painter, _chip(line, place), 3, QColor(mix.picture.paper), None)
            look.draw_sharp(painter, _chip(line, place), suit_image(mix, suit, side, suit_ink(mix, suit)))
        _draw_words(painter, line, len(self._suits), tr("deck_plate.copies", n=len(self._suits)))


def _chip(line: QRectF, place: int) -> QRectF:
    return QRectF(line.left() + _CHIP_WIDTH * place, line.top() + 1, _CHIP_WIDTH - 1.5, _LINE - 2)


def _draw_words(painter: QPainter, line: QRectF, chips: int, words: str) -> None:
    look.draw_text(painter, line.adjusted(_CHIP_WIDTH * chips + 4, 0, 0, 0), words, 12, look.CREAM, look.LEFT)
