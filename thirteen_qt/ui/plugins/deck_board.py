"""Shows a download's images where they were understood to belong, and lets two of them, or two suits, swap."""

from enum import Enum

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter

from thirteen_qt.core.cards import JOKER, Card, Suit, rank_label
from thirteen_qt.installer.loose.card_set import OWN_BACK, OWN_JOKER, RANK_ORDERS, Art, CardSet, Run
from thirteen_qt.installer.loose.pictures import Pictures
from thirteen_qt.packs.parts import Deck, Suits
from thirteen_qt.render.art import layer
from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.render.card import cut_out
from thirteen_qt.render.fitting import Fit, fitted
from thirteen_qt.render.geometry import ASPECT, card_width
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import card_name
from thirteen_qt.ui.actions import ARROWS, action_for
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.canvas import Canvas


class More(Enum):
    SPARE = "more"


Place = Card | Suit | Art | More | None
"""A spot on the board: a card, a suit's whole line, a spare image, the button for more spares, or None for the back."""

_HEIGHT, _ACROSS, _DOWN, _LEFT, _TOP, _GAP = 60, 46, 65, 38, 20, 24
_SPARE_SHOWN, _DRAG = 10, 8
WIDTH, HEIGHT = _LEFT + 13 * _ACROSS + 2, _TOP + 5 * _DOWN + _GAP


class CardArrangement:
    """Holds what the board shows. It outlasts the board, which is built anew for each size."""

    def __init__(self, cards: CardSet) -> None:
        self.cards = cards
        self.place: Place = next(iter([*cards.missing, *cards.rivals]), Card.parse("As"))
        self.changing: list[Place] = []
        """The place for which a picture is being chosen, if there is one."""
        self._page = 0

    @property
    def lines(self) -> list[list[Place]]:
        faces: list[list[Place]] = [[suit, *(Card(rank, suit) for rank in RANK_ORDERS["A-K"])] for suit in Run.suits]
        spare = self._spare()
        shown = spare[self._page * _SPARE_SHOWN :][:_SPARE_SHOWN]
        more = [More.SPARE] if len(spare) > _SPARE_SHOWN else []
        return [*faces, [None, JOKER, *shown, *more]]

    @property
    def rivals(self) -> tuple[Art, ...]:
        """The images that all claim to be the card in question."""
        card = self.changing[0] if self.changing else self.place
        return self.cards.rivals.get(card, ()) if isinstance(card, Card) else ()

    def art(self, place: Place) -> Art | None:
        if isinstance(place, Suit | More):
            return None
        if place == JOKER:
            return self.cards.joker or OWN_JOKER
        return place if isinstance(place, Art) else self.cards.art(place)

    def turn_page(self) -> None:
        self._page = self._page + 1 if (self._page + 1) * _SPARE_SHOWN < len(self._spare()) else 0

    def exchange(self, one: Place, other: Place) -> None:
        """Swaps the images of two places, or two whole suits. Places that cannot be swapped are left as they are."""
        self.changing = []
        suits = [place.suit if isinstance(place, Card) else place for place in (one, other)]
        if isinstance(one, Suit) or isinstance(other, Suit):
            if isinstance(suits[0], Suit) and isinstance(suits[1], Suit):
                self.cards, self.place = self.cards.swapping(suits[0], suits[1]), suits[0]
            return
        for side, source in ((one, other), (other, one)):
            if (side is None or isinstance(side, Card)) and (art := self.art(source)):
                self.put(art, side)
                return

    def put(self, art: Art, side: Card | None) -> None:
        self.cards, self.place, self._page = self.cards.placing(art, side), side, 0

    def _spare(self) -> list[Art]:
        """Returns the unused images, starting with those that claim a card, which the player is asked about."""
        claiming = [art for arts in self.cards.rivals.values() for art in arts if art in self.cards.spare]
        offered = dict.fromkeys([*claiming, *self.cards.spare, OWN_BACK, OWN_JOKER])
        return [art for art in offered if art not in (self.art(None), self.art(JOKER))]


def place_name(place: Place) -> str:
    if isinstance(place, Card):
        return card_name(place)
    if isinstance(place, Suit):
        return tr("importing.whole_suit", suit=tr(f"suit.{place.name.lower()}"))
    return tr("importing.more" if place is More.SPARE else "importing.spare" if place else "place.back")


def art_name(art: Art | None) -> str:
    if art in (OWN_BACK, OWN_JOKER):
        return tr("importing.own_back" if art == OWN_BACK else "importing.own_joker")
    return art.label if art else ""


class Board(Canvas):
    changed = Signal()

    def __init__(self, layout: CardArrangement, pictures: Pictures, suits: Suits, scale: float) -> None:
        super().__init__(WIDTH, HEIGHT, scale, self._draw_all)
        self._layout, self._pictures, self._suits = layout, pictures, suits
        self._cut: dict[tuple[int, int], QImage] = {}
        self._pressed: QPointF | None = None
        self._dragged_to: QPointF | None = None
        self.setObjectName("board")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def rects(self) -> dict[Place, QRectF]:
        *faces, last = self._layout.lines
        card, rects = QRectF(_LEFT, _TOP, _HEIGHT * ASPECT, _HEIGHT), {}
        for line, (suit, *cards) in enumerate(faces):
            rects[suit] = QRectF(3, _TOP + _DOWN * line, _LEFT - 8, _HEIGHT)
            rects |= {one: card.translated(_ACROSS * at, _DOWN * line) for at, one in enumerate(cards)}
        below = card.translated(0, 4 * _DOWN + _GAP)
        # The back and the joker stand apart from the spare images.
        rects |= {one: below.translated((_ACROSS + 12) * at - _LEFT + 3, 0) for at, one in enumerate(last[:2])}
        return rects | {one: below.translated(_ACROSS * at, 0) for at, one in enumerate(last[2:], start=2)}

    def toggle_changing(self) -> None:
        layout = self._layout
        layout.changing = [] if layout.changing or layout.place is More.SPARE else [layout.place]
        self.setFocus()
        self.changed.emit()

    def draw_place(self, painter: QPainter, rect: QRectF, place: Place) -> None:
        art, unit = self._layout.art(place), rect.height() / _HEIGHT
        middle = QRectF(0, 0, 21 * unit, 21 * unit)
        middle.moveCenter(rect.center())
        if art and (image := self._card(art, round(rect.height() * look.device_scale(painter)))):
            look.draw_sharp(painter, rect, image)
        elif isinstance(place, Suit):
            look.draw_plate(painter, rect, 4 * unit, QColor(look.CREAM), None)
            side, ink = round(middle.width() * look.device_scale(painter)), Deck.red if place.is_red else Deck.black
            look.draw_sharp(
                painter, middle, layer(getattr(self._suits, place.name.lower()), side, side, ink, Fit.CONTAIN)
            )
        elif place is More.SPARE:
            look.draw_plate(painter, rect, 4 * unit, look.WELL)
            look.draw_icon(painter, middle, "next")
        elif art and art not in self._pictures.faults:
            look.draw_plate(painter, rect, 4 * unit, look.WELL)
        else:
            look.draw_plate(painter, rect, 4 * unit, look.WELL, look.LOSS, 1.5)
            look.draw_icon(painter, middle, "foul" if art else "plus", look.LOSS)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position() / self._scale
        for place in self._under(point):
            self._pressed = None if self._layout.changing or place is More.SPARE else point
            self._choose(place)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position() / self._scale
        if self._pressed and (self._dragged_to or (point - self._pressed).manhattanLength() > _DRAG):
            self._dragged_to = point
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        for place in self._under(self._dragged_to) if self._dragged_to else ():
            if place != self._layout.place:
                self._layout.exchange(place, self._layout.place)
        self._pressed = self._dragged_to = None
        self.changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        layout, key = self._layout, event.key()
        is_busy = layout.changing or layout.place is More.SPARE
        if step := ARROWS.get(action_for(event)):
            lines = layout.lines
            line = next((number for number, places in enumerate(lines) if layout.place in places), None)
            at = 0 if line is None else lines[line].index(layout.place)
            places = lines[((line or 0) + step[1]) % len(lines)]
            layout.place = places[(at + step[0]) % len(places) if step[0] else min(at, len(places) - 1)]
            self.changed.emit()
        elif is_busy and key in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(layout.place)
        elif key == Qt.Key.Key_Space or (key == Qt.Key.Key_Escape and layout.changing):
            self.toggle_changing()
        else:
            event.ignore()

    def _choose(self, place: Place) -> None:
        layout = self._layout
        layout.place = place
        if place is More.SPARE:
            layout.turn_page()
        elif layout.changing:
            layout.exchange(layout.changing[0], place)
        self.changed.emit()

    def _under(self, point: QPointF) -> list[Place]:
        return [place for place, rect in self.rects().items() if rect.adjusted(-2, -3, 2, 3).contains(point)][:1]

    def _draw_all(self, painter: QPainter) -> None:
        layout, rects = self._layout, self.rects()
        for at, rank in enumerate(RANK_ORDERS["A-K"]):
            above = QRectF(_LEFT + _ACROSS * at, 0, _HEIGHT * ASPECT, _TOP - 3)
            look.draw_text(painter, above, rank_label(rank), 13, look.MUTED, bold=True)
        captions = (tr("deck.tag_back"), tr("deck.tag_joker"), tr("importing.spare"))
        for place, text in zip(layout.lines[-1], captions, strict=False):
            caption = QRectF(rects[place].left(), rects[place].top() - 22, 6 * _ACROSS, 18)
            look.draw_text(painter, caption, text, 12, look.MUTED, look.LEFT)
        targets = self._under(self._dragged_to) if self._dragged_to else []
        for place, rect in rects.items():
            is_marked = place in layout.changing or place in targets
            if is_marked or place == layout.place:
                ring = QColor(look.GOLD if is_marked else look.FOCUS)
                look.draw_plate(painter, rect.adjusted(-2.2, -2.2, 2.2, 2.2), 6, QColor(0, 0, 0, 0), ring, 2.4)
            self.draw_place(painter, rect, place)
            if place in layout.cards.rivals or place in layout.rivals:
                badge = QRectF(rect.right() - 17, rect.top() + 1, 16, 16)
                look.draw_plate(painter, badge, 8, QColor(look.GOLD), look.INK)
                look.draw_text(painter, badge, "?", 12, look.INK, bold=True)
        if self._pressed and self._dragged_to:
            painter.setOpacity(0.9)
            self.draw_place(painter, rects[layout.place].translated(self._dragged_to - self._pressed), layout.place)

    def _card(self, art: Art, height: int) -> QImage | None:
        """Returns the image cut to a card, as the table will show it, or None until it has been read."""
        if not (proof := self._pictures.proofs.get(art)):
            return None
        if (key := (proof.cacheKey(), height)) not in self._cut:
            sheet, card = blank(card_width(height), height), blank(card_width(height), height)
            sheet.fill(QColor(Deck.paper))
            with painting(sheet) as painter:
                painter.drawImage(0, 0, fitted(proof, sheet.width(), height, Fit.FACE))
            with painting(card) as painter:
                cut_out(painter, sheet)
            if height > 2 * _HEIGHT * self._scale * self.devicePixelRatioF():
                # The large one is not worth keeping.
                return card
            self._cut[key] = card
        return self._cut[key]
