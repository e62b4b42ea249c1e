"""Supplies what the game adds to a joker: its corner marks, a plain figure, and colours that suit a deck."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import lru_cache
from operator import sub
from typing import NamedTuple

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


class _Colours(NamedTuple):
    paper: str
    ink: str | None
    inked: float
    """This is the share of the pixels that are unlike the paper."""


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
    spades, hearts = (_colours_of(deck, Card.parse(card), _MIDDLE) for card in ("7s", "7h"))
    return replace(deck, paper=spades.paper, black=spades.ink or deck.black, red=hearts.ink or deck.red)


def has_its_own_index(deck: Deck) -> bool:
    """Says whether the deck brings a joker with marks all down the corner that a fan shows, such as J-O-K-E-R.

    One mark at the top will not do, since it may be the J of a word that runs across.
    """
    least, most = _INDEX_SHARE
    return JOKER in deck.cards and all(least < _colours_of(deck, JOKER, part).inked < most for part in _DOWN_THE_CORNER)


def _colours_of(deck: Deck, card: Card, part: QRect) -> _Colours:
    """Looks at a part of a small sample of the card. It has one size, so that every size of joker looks the same."""
    sample = blank(card_width(_SAMPLE_HEIGHT), _SAMPLE_HEIGHT)
    sample.fill(QColor(deck.paper))
    with painting(sample) as painter:
        painter.drawImage(0, 0, layer(deck.cards[card], sample.width(), sample.height(), fit=Fit.FACE))
    return _colours_in(bytes_of(sample.copy(part), QImage.Format.Format_RGBA8888))


@lru_cache(maxsize=16)
def _colours_in(rgba: bytes) -> _Colours:
    """Takes the commonest colour for the paper, and the commonest of those unlike it for the ink."""
    shades = Counter(zip(rgba[::4], rgba[1::4], rgba[2::4], strict=True))
    paper = _commonest(shades)
    inks = Counter({shade: n for shade, n in shades.items() if max(map(abs, map(sub, shade, paper))) > _UNLIKE})
    ink = QColor(*_commonest(inks)).name() if inks else None
    return _Colours(QColor(*paper).name(), ink, inks.total() / shades.total())


def _commonest(shades: Counter[Rgb]) -> Rgb:
    """Returns the commonest shade of the commonest colour, so that grain or a gradient does not split its count."""
    colours: dict[Rgb, Counter[Rgb]] = defaultdict(Counter)
    for (red, green, blue), count in shades.items():
        colours[red >> 5, green >> 5, blue >> 5][red, green, blue] = count
    return max(colours.values(), key=Counter.total).most_common(1)[0][0]
