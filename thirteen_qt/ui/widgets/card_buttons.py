"""Shows cards as buttons, which the keys and screen readers reach like any other."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton

from thirteen_qt.core.cards import Card, Suit
from thirteen_qt.packs.parts import Mix
from thirteen_qt.render.art import layer
from thirteen_qt.render.card import suit_image, suit_ink
from thirteen_qt.render.fitting import Fit
from thirteen_qt.render.geometry import RANK_BOX
from thirteen_qt.render.joker import CAP, STAR
from thirteen_qt.render.numerals import numeral_image
from thirteen_qt.ui.actions import ARROWS, action_for
from thirteen_qt.ui.style import look


class CardButton(QAbstractButton):
    """Shows a card's corner, enlarged, or an empty place if it has no card."""

    def __init__(self, mix: Mix, width: int, height: int, clicked: Callable[[], object]) -> None:
        super().__init__()
        self._mix = mix
        self.card: Card | None = None
        self.is_taken = self.is_next = False
        self._left = self._copies = 1
        self.setFixedSize(width, height)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: clicked())

    def show_card(self, card: Card | None, words: str, *, is_taken: bool = False, is_next: bool = False) -> None:
        # A big table has over 150 of these, and a click changes three.
        if (card, is_taken, is_next) != (self.card, self.is_taken, self.is_next):
            self.card, self.is_taken, self.is_next = card, is_taken, is_next
            self.update()
        if words != self.accessibleName():
            self.setAccessibleName(words)

    def show_copies(self, left: int, copies: int) -> None:
        """Gives a card that the deck has several of a dot for each, which is filled while that copy is left."""
        if (left, copies) != (self._left, self._copies):
            self._left, self._copies = left, copies
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            rect = QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5)
            if self.card:
                painter.setOpacity(0.33 if self.is_taken else 1)
                # Dark paper would be lost on a dark panel without its edge.
                look.draw_plate(painter, rect, 4, QColor(self._mix.picture.paper), look.MUTED)
                painter.setOpacity(0.7 if self.is_taken else 1)
                self._draw_index(painter, rect, self.card)
                if self._copies > 1:
                    self._draw_dots(painter, rect)
                painter.setOpacity(1)
                if self.is_next:
                    look.draw_plate(painter, rect, 4, look.faded(look.GOLD, 70), look.GOLD_DEEP, 3)
            else:
                edge = look.faded(look.GOLD, 255 if self.is_next else 70)
                fill = look.faded(look.GOLD, 50 if self.is_next else 0)
                look.draw_plate(painter, rect, 4, fill, edge, 2 if self.is_next else 1)
            if self.hasFocus():
                look.draw_plate(painter, rect, 4, QColor(0, 0, 0, 0), look.FOCUS, 3)

    def _draw_index(self, painter: QPainter, rect: QRectF, card: Card) -> None:
        """Draws the rank over the suit, or beside it where there is room. A joker has a cap and a star."""
        mix, side = self._mix, 0.46 * rect.height()
        pixels = round(side * self.devicePixelRatioF())
        apart = QPointF(0.52 * side, 0) if rect.width() > rect.height() else QPointF(0, 0.48 * side)
        pip = round(0.85 * pixels)
        if card.suit is None:
            rank = layer(CAP, pixels, pixels, suit_ink(mix, Suit.HEARTS), Fit.CONTAIN)
            suit = layer(STAR, pip, pip, suit_ink(mix, Suit.SPADES), Fit.CONTAIN)
        else:
            ink, width = suit_ink(mix, card.suit), round(pixels * RANK_BOX.width() / RANK_BOX.height())
            rank = numeral_image(mix.numerals, card.rank, width, pixels, ink)
            suit = suit_image(mix, card.suit, pip, ink)
        look.draw_sharp(painter, rect.translated(-apart), rank)
        look.draw_sharp(painter, rect.translated(apart), suit)

    def _draw_dots(self, painter: QPainter, rect: QRectF) -> None:
        ink, side = suit_ink(self._mix, Suit.SPADES), rect.height() / 9
        for number in range(self._copies):
            dot = QRectF(rect.right() - 1.6 * side * (number + 1), rect.bottom() - 1.5 * side, side, side)
            if rect.height() > rect.width():
                dot.moveTo(rect.right() - 1.6 * side, rect.bottom() - 1.6 * side * (number + 1))
            look.draw_plate(painter, dot, side / 2, look.faded(ink, 200 if number < self._left else 0), ink, 0.8)


class ArrowGrid(QObject):
    """Makes a grid of buttons one stop for Tab, with the arrows moving among them."""

    def __init__(self, parent: QObject, lines: Sequence[Sequence[QAbstractButton]]) -> None:
        super().__init__(parent)
        self._lines = lines
        self._places = {button: (y, x) for y, line in enumerate(lines) for x, button in enumerate(line)}
        for button in self._places:
            button.installEventFilter(self)
        self.stop_at(lines[0][0])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(watched, QAbstractButton):
            return False
        if event.type() is QEvent.Type.FocusIn:
            self.stop_at(watched)
        is_key = isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress
        if not (step := ARROWS.get(action_for(event)) if is_key and isinstance(event, QKeyEvent) else None):
            return False
        y, x = self._places[watched]
        line = self._lines[(y + step[1]) % len(self._lines)]
        onward = (line[(min(x, len(line) - 1) + step[0] * far) % len(line)] for far in range(1, len(line) + 1))
        next((button for button in onward if button.isEnabled()), watched).setFocus()
        return True

    def stop_at(self, stop: QAbstractButton) -> None:
        for button in self._places:
            button.setFocusPolicy(Qt.FocusPolicy.StrongFocus if button is stop else Qt.FocusPolicy.ClickFocus)
