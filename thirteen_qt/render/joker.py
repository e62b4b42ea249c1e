"""Supplies what the game adds to a joker: its corner marks, a plain figure, and colours that suit a deck."""

import re
from collections import Counter
from dataclasses import replace

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from thirteen_qt.core.cards import JOKER, Card
from thirteen_qt.packs.parts import Deck, Picture
from thirteen_qt.render.art import layer
from thirteen_qt.render.canvas import blank, bytes_of, painting
from thirteen_qt.render.colour import luminance, readable
from thirteen_qt.render.fitting import Fit
from thirteen_qt.render.geometry import card_width
from thirteen_qt.system.paths import RESOURCES

Rgb = tuple[int, int, int]

CAP, STAR, PLAIN_FIGURE = (RESOURCES / "art" / "joker" / f"{name}.svg" for name in ("cap", "star", "plain"))
_SAMPLE_HEIGHT = 140
_MIDDLE = QRect(20, 10, 60, 120)
"""This is where a sample has its pips."""
_DOWN_THE_CORNER = (QRect(4, 6, 13, 16), QRect(4, 27, 13, 14))
_UNLIKE = 90
"""An ink differs from the paper by more than this, out of 255, in some channel."""
_INDEX_SHARE = (0.08, 0.6)
"""An index inks this share of its corner. With less the corner is bare, and with more the picture runs through it."""


def draw_plain_figure(painter: QPainter, picture: Picture, height: int) -> None:
    """Draws the game's own jester in the picture's paper and inks, on a card of that height."""
    paper, black, red = picture.paper, readable(picture.black, picture.paper), readable(picture.red, picture.paper)
    # On dark paper the face stays light, and does not become a negative.
    dark, light = sorted((paper, black), key=lambda colour: luminance(QColor(colour)))
    colours = {Picture.paper: paper, Picture.black: black, Picture.red: red, "#000000": dark, "#ffffff": light}
    svg = re.sub("|".join(colours), lambda colour: colours[colour[0]], PLAIN_FIGURE.read_text(encoding="utf-8"))
    QSvgRenderer(svg.encode()).render(painter, QRectF(0, 0, card_width(height), height))


def in_its_own_colours(deck: Deck) -> Deck:
    """Returns the deck with the paper and the inks that its sevens are printed in."""
    spades, hearts = (_pixels(deck, Card.parse(card), _MIDDLE) for card in ("7s", "7h"))
    black, red = _ink_among(spades), _ink_among(hearts)
    return replace(
        deck,
        paper=_commonest(spades).name(),
        black=_commonest(black).name() if black else deck.black,
        red=_commonest(red).name() if red else deck.red,
    )


def has_its_own_index(deck: Deck) -> bool:
    """Says whether the deck brings a joker with marks all down the corner that a fan shows, such as J-O-K-E-R.

    One mark at the top will not do, since it may be the J of a word that runs across.
    """
    if JOKER not in deck.cards:
        return False
    parts = [_pixels(deck, JOKER, part) for part in _DOWN_THE_CORNER]
    return all(_INDEX_SHARE[0] < len(_ink_among(part)) / len(part) < _INDEX_SHARE[1] for part in parts)


def _pixels(deck: Deck, card: Card, part: QRect) -> list[Rgb]:
    """Returns a part of a small sample of the card. It has one size, so that every size of joker looks the same."""
    sample = blank(card_width(_SAMPLE_HEIGHT), _SAMPLE_HEIGHT)
    sample.fill(QColor(deck.paper))
    with painting(sample) as painter:
        painter.drawImage(0, 0, layer(deck.cards[card], sample.width(), sample.height(), fit=Fit.FACE))
    data = bytes_of(sample.copy(part), QImage.Format.Format_RGBA8888)
    return list(zip(data[::4], data[1::4], data[2::4], strict=True))


def _ink_among(pixels: list[Rgb]) -> list[Rgb]:
    """Returns the pixels that are unlike the paper, which is the commonest colour."""
    paper = _commonest(pixels)
    red, green, blue = paper.red(), paper.green(), paper.blue()
    return [(r, g, b) for r, g, b in pixels if max(abs(r - red), abs(g - green), abs(b - blue)) > _UNLIKE]


def _commonest(pixels: list[Rgb]) -> QColor:
    """Returns the commonest shade of the commonest colour, so that grain or a gradient does not split its count."""
    colours = [(red >> 5, green >> 5, blue >> 5) for red, green, blue in pixels]
    usual = Counter(colours).most_common(1)[0][0]
    shades = Counter(pixel for pixel, colour in zip(pixels, colours, strict=True) if colour == usual)
    return QColor(*shades.most_common(1)[0][0])
