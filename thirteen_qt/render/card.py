"""The one way a card is drawn: paper, picture, pips, corner index."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen

from thirteen_qt.core.cards import ACE, JACK, JOKER, Card, Suit
from thirteen_qt.packs.bases import as_deck
from thirteen_qt.packs.parts import Deck, Mix, Pip, rank_art
from thirteen_qt.render import geometry, joker
from thirteen_qt.render.art import layer, layer_if_any
from thirteen_qt.render.cache import MEGABYTE, ImageCache
from thirteen_qt.render.canvas import SMOOTH, blank, painting
from thirteen_qt.render.colour import luminance, readable
from thirteen_qt.render.fitting import Fit
from thirteen_qt.render.frame import clear_corners, draw_frame
from thirteen_qt.render.geometry import card_width
from thirteen_qt.render.numerals import numeral_image
from thirteen_qt.system.paths import RESOURCES

FAINT = 0.2
"""The opacity, under a number card's pips, of an image that serves for the whole deck."""
_HALF_TURN = Qt.Orientation.Horizontal | Qt.Orientation.Vertical
# A card's edge sets it off from the card under it: dark on a light card, and light on a dark one.
_DARK_EDGE, _LIGHT_EDGE = QColor(0, 0, 0, 70), QColor(255, 255, 255, 205)
_PLAIN_SUITS = RESOURCES / "art" / "suits" / "classic"
_cards = ImageCache(14 * MEGABYTE)


def card_image(mix: Mix, card: Card | None, height: int, stands_for: Card | None = None) -> QImage:
    """Returns a card's face, or the back for None, `height` device pixels tall. The image is cached.

    A joker shows the card that it `stands_for` under its cap. Any other card ignores it.
    """
    face = card and card.face
    played = stands_for.face if stands_for and face == JOKER else None
    return _cards.get((mix, face, height, played), lambda: draw_card(mix, face, height, played))


def suit_ink(mix: Mix, suit: Suit) -> str:
    picture = mix.picture
    ink = picture.red if suit.is_red else picture.black
    if mix.suits.four_colour:
        ink = {Suit.DIAMONDS: picture.blue, Suit.CLUBS: picture.green}.get(suit, ink)
    return readable(ink, picture.paper)


def side_ink(mix: Mix, side: Card | None) -> str:
    """Returns the ink of a card's art and rank: its suit's, red for a joker, and black for the back."""
    return suit_ink(mix, (side.suit or Suit.HEARTS) if side else Suit.SPADES)


def suit_image(mix: Mix, suit: Suit, side: int, ink: str) -> QImage:
    name, how = suit.name.lower(), (side, side, ink, Fit.SUIT)
    return layer_if_any(getattr(mix.suits, name), *how) or layer(_PLAIN_SUITS / f"{name}.svg", *how)


def draw_card(mix: Mix, card: Card | None, height: int, stands_for: Card | None = None) -> QImage:
    """Does what `card_image` does without caching, for a card that is seen once."""
    image = blank(card_width(height), height)
    sheet = draw_sheet(mix, card, height)
    if card and card.is_joker and stands_for and not stands_for.is_joker:
        with painting(sheet) as painter:
            _CardPainter(painter, mix, card, height).draw_stands_for(stands_for)
    with painting(image) as painter:
        cut_out(painter, sheet)
    return image


def draw_sheet(mix: Mix, card: Card | None, height: int) -> QImage:
    """Draws the card with square corners and no edge, as it is before it is cut out."""
    sheet = blank(card_width(height), height)
    sheet.fill(QColor(mix.picture.paper))
    with painting(sheet) as painter:
        draw_art(painter, mix, card, height)
        draw_marks(painter, mix, card, height)
    return sheet


def draw_art(painter: QPainter, mix: Mix, card: Card | None, height: int) -> None:
    _CardPainter(painter, mix, card, height).draw_art()


def draw_marks(
    painter: QPainter,
    mix: Mix,
    card: Card | None,
    height: int,
    symbol: QImage | None = None,
    *,
    with_symbols: bool = True,
) -> None:
    """Draws the frame, the pips and the index over the art. `symbol`, if given, replaces the suit's image."""
    _CardPainter(painter, mix, card, height, symbol).draw_marks(with_symbols=with_symbols)


def number_pips(rank: int, *, is_framed: bool) -> list[Pip]:
    # A frame's line runs round the index, where the outer pips would be.
    snug, middle = 0.88 if is_framed else 1, geometry.WIDTH / 2
    return [(middle + (x - middle) * snug, y, geometry.PIP_SIZE * snug) for x, y in geometry.PIPS[rank]]


def cut_out(painter: QPainter, sheet: QImage) -> None:
    """Paints a sheet at the origin, with round corners and an edge."""
    scale = sheet.height() / geometry.HEIGHT
    radius, line = geometry.CORNER_RADIUS * scale, max(1.0, scale)
    painter.setBrush(QBrush(sheet))
    painter.drawRoundedRect(QRectF(sheet.rect()), radius, radius)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(_LIGHT_EDGE if _is_dark(sheet) else _DARK_EDGE, line))
    edge = QRectF(sheet.rect()).adjusted(line / 2, line / 2, -line / 2, -line / 2)
    painter.drawRoundedRect(edge, radius - line / 2, radius - line / 2)


def _is_dark(sheet: QImage) -> bool:
    """Returns whether the card is dark at its rim, or just inside a thin coloured rim."""
    rim = luminance(sheet.pixelColor(0, 0))
    inside = luminance(sheet.pixelColor(sheet.width() // 30, sheet.height() // 3))
    return rim <= 0.06 or (rim < 0.5 and inside <= 0.06)


class _CardPainter:
    """Paints one face or back. Layers land on whole pixels, so that a small card is as sharp as a large one."""

    def __init__(
        self, painter: QPainter, mix: Mix, card: Card | None, height: int, symbol: QImage | None = None
    ) -> None:
        card = card and card.face
        if mix.picture.deck and not mix.picture.art_for(card):
            mix = replace(mix, picture=as_deck(mix.picture))
        if card == JOKER and isinstance(deck := mix.picture, Deck) and not (deck.index or card in deck.decorations):
            mix = replace(mix, picture=joker.in_its_own_colours(deck))
        self.painter, self.mix, self.card, self.symbol = painter, mix, card, symbol
        self.width, self.height = card_width(height), height
        self.scale = height / geometry.HEIGHT
        self.suit = card.suit if card else None
        self.ink = side_ink(mix, card)

    def draw_art(self) -> None:
        picture, card = self.mix.picture, self.card
        if card is None:
            is_deck = isinstance(picture, Deck)
            if not self._art(picture.back or picture.image, Fit.BACK if is_deck else Fit.COVER):
                self._lattice()
        elif card == JOKER and not picture.art_for(JOKER):
            self._plain_joker()
        elif isinstance(picture, Deck):
            self._art(picture.cards[card], Fit.FACE)
        else:
            drawn, stand_in = self._art_of_rank(card.rank)
            self._art(picture.face)
            self.painter.setOpacity(FAINT if stand_in and card.rank < JACK and card not in picture.cards else 1)
            self._art(picture.cards.get(card) or drawn or stand_in)
            self.painter.setOpacity(1)
        for decoration in picture.decorations.get(card, ()):
            self._art(decoration)

    def draw_marks(self, *, with_symbols: bool) -> None:
        picture, card = self.mix.picture, self.card
        draw_frame(self.painter, picture, self.height)
        if card is None:
            return
        if isinstance(picture, Deck):
            face = picture.cards.get(card)
            is_bare = not (face and layer_if_any(face, self.width, self.height, self.ink, Fit.FACE))
            lacks_index = picture.index or (card == JOKER and not joker.has_its_own_index(picture))
            # A decoration may hide the card's own index.
            if not (is_bare or lacks_index or card in picture.decorations):
                return
            clear_corners(self.painter, picture, self.height)
            usual = self._pips(card.rank, is_bare=True, is_stand_in=False) if is_bare else []
        else:
            drawn, stand_in = self._art_of_rank(card.rank)
            if picture.clear_corners or stand_in or card in picture.cards or picture.frame:
                clear_corners(self.painter, picture, self.height)
            is_bare = not (drawn or stand_in)
            usual = [] if card in picture.cards else self._pips(card.rank, is_bare=is_bare, is_stand_in=bool(stand_in))
        if with_symbols:
            for x, y, size in picture.pips.get(card, usual):
                self._pip(x, y, size)
            self._index(card.rank)

    def draw_stands_for(self, card: Card) -> None:
        """Draws, on a finished joker, a chip with the rank and suit of the card that it stands for."""
        if isinstance(self.mix.picture, Deck):
            # What the chip leaves of a deck's own "JOKER" would read as a jack.
            self.painter.setClipRect(0, 0, self.width // 2, self.height)
            clear_corners(self.painter, self.mix.picture, self.height)
            self._index(JOKER.rank)
        _CardPainter(self.painter, self.mix, card, self.height)._chip(card.rank)

    def _chip(self, rank: int) -> None:
        painter, line, radius = self.painter, max(1, round(3 * self.scale)), 12 * self.scale
        chip = QRectF(QRectF(geometry.CHIP.topLeft() * self.scale, geometry.CHIP.size() * self.scale).toRect())
        painter.setPen(QPen(QColor(self.ink), line))
        painter.setBrush(QColor(self.mix.picture.paper))
        painter.drawRoundedRect(chip.adjusted(line / 2, line / 2, -line / 2, -line / 2), radius, radius)
        for image, corner in self._index_marks(rank, geometry.CHIP_RANK_BOX, geometry.CHIP_SUIT_BOX):
            painter.drawImage(corner, image)

    def _art_of_rank(self, rank: int) -> tuple[Path | None, Path | None]:
        """Returns the art made for that rank and None, or else None and the picture's general image, if any."""
        picture = self.mix.picture
        drawn = getattr(picture, rank_art(rank))
        return drawn, None if drawn else picture.image

    def _pips(self, rank: int, *, is_bare: bool, is_stand_in: bool) -> list[Pip]:
        picture, centre = self.mix.picture, (geometry.WIDTH / 2, geometry.HEIGHT / 2)
        if rank == JOKER.rank:
            return []
        if rank < JACK:
            return number_pips(rank, is_framed=bool(picture.frame))
        if is_bare:
            return [(*centre, picture.ace_pip or 2 * geometry.PIP_SIZE)]
        if rank == ACE:
            return [(*centre, picture.ace_pip)] if picture.ace_pip and not is_stand_in else []
        if picture.court_pip:
            x, y, size = picture.court_pip
            return [(x, y, size), (geometry.WIDTH - x, geometry.HEIGHT - y, size)]
        return []

    def _art(self, path: Path | None, fit: Fit = Fit.COVER) -> bool:
        """Draws an image file over the whole card. Returns whether there was anything to draw."""
        art = layer_if_any(path, self.width, self.height, self.ink, fit) if path else None
        if art:
            self.painter.drawImage(0, 0, art)
        return bool(art)

    def _plain_joker(self) -> None:
        """Draws the game's own joker, on what the picture's number cards have under their pips."""
        picture = self.mix.picture
        if isinstance(picture, Deck):
            picture = joker.in_its_own_colours(picture)
            self.painter.fillRect(0, 0, self.width, self.height, QColor(picture.paper))
        self._art(picture.face)
        self.painter.setOpacity(FAINT)
        self._art(picture.image)
        self.painter.setOpacity(1)
        joker.draw_plain_figure(self.painter, picture, self.height)

    def _lattice(self) -> None:
        """Draws a lattice as the back of a picture that has none, since bare paper would look like a face."""
        picture, painter = self.mix.picture, self.painter
        painter.fillRect(0, 0, self.width, self.height, QColor(readable(picture.red, picture.paper)))
        painter.save()
        painter.translate(self.width / 2, self.height / 2)
        painter.scale(self.scale, self.scale)
        painter.rotate(45)
        painter.setPen(QPen(QColor(picture.paper), 1.6))
        painter.setOpacity(0.55)
        for line in range(-210, 211, 20):
            painter.drawLine(line, -220, line, 220)
            painter.drawLine(-220, line, 220, line)
        painter.restore()

    def _suit(self, size: float) -> QImage:
        side = max(1, round(size * self.scale))
        if self.symbol:
            return self.symbol.scaled(side, side, mode=SMOOTH)
        if self.suit is None:
            return layer(joker.STAR, side, side, suit_ink(self.mix, Suit.SPADES), Fit.CONTAIN)
        return suit_image(self.mix, self.suit, side, self.ink)

    def _pip(self, x: float, y: float, size: float) -> None:
        pip = self._suit(size)
        if y > geometry.HEIGHT / 2:
            self._stamp_turned(pip, self._corner(pip, geometry.WIDTH - x, geometry.HEIGHT - y))
        else:
            self.painter.drawImage(self._corner(pip, x, y), pip)

    def _index(self, rank: int) -> None:
        box = geometry.CAP_BOX if rank == JOKER.rank else geometry.RANK_BOX
        for image, corner in self._index_marks(rank, box, geometry.SUIT_BOX):
            self.painter.drawImage(corner, image)
            self._stamp_turned(image, corner)

    def _index_marks(self, rank: int, box: QRectF, suit_box: QRectF) -> list[tuple[QImage, QPoint]]:
        """Returns the images of the rank and the suit for those boxes, each with its top-left corner."""
        width, height = max(1, round(box.width() * self.scale)), max(1, round(box.height() * self.scale))
        if rank == JOKER.rank:
            numeral = layer(joker.CAP, width, height, self.ink, Fit.CONTAIN)
        else:
            numeral = numeral_image(self.mix.numerals, rank, width, height, self.ink)
        marks = ((numeral, box), (self._suit(suit_box.width()), suit_box))
        return [(image, self._corner(image, place.center().x(), place.center().y())) for image, place in marks]

    def _corner(self, image: QImage, x: float, y: float) -> QPoint:
        return QPoint(round(x * self.scale - image.width() / 2), round(y * self.scale - image.height() / 2))

    def _stamp_turned(self, image: QImage, corner: QPoint) -> None:
        opposite = QPoint(self.width - image.width(), self.height - image.height()) - corner
        self.painter.drawImage(opposite, image.flipped(_HALF_TURN))
