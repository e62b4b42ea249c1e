"""Loose card images and sheets, made on the spot."""

from functools import cache

from PySide6.QtGui import QColor, QImage, QPainter

from tests.photos import encoded
from tests.sample_packs import colour_of
from thirteen_qt.core.cards import FACES, Card
from thirteen_qt.installer.loose.card_set import RANK_ORDERS
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.render.card import draw_card

SIDES = (None, *FACES)
WORDS = {11: "jack", 12: "queen", 13: "king", 14: "ace"}


def name_of(card, form):
    """`form` may use r (T, A), R (10, A), n (1 to 13), word (2, ace), s, suit and suits."""
    suits, letter = card.suit.name.lower(), str(card)[0]
    ranks = {"r": letter, "R": letter.replace("T", "10"), "n": card.rank % 14 or 1}
    return form.format(**ranks, word=WORDS.get(card.rank, card.rank), s=card.suit.value, suit=suits[:-1], suits=suits)


def flat(side):
    """Of the colour by which `side_in` knows it."""
    image = QImage(50, 70, QImage.Format.Format_RGB32)
    image.fill(colour_of(SIDES.index(side)))
    return encoded(image, "PNG")


def side_in(file):
    colour = QImage(str(file)).pixelColor(25, 35)
    return next(side for number, side in enumerate(SIDES) if colour_of(number) == colour)


def loose(form="{word}_of_{suits}.png", back="back.png"):
    return {name_of(card, form): flat(card) for card in FACES} | ({back: flat(None)} if back else {})


def misplaced(deck):
    return [side for side in SIDES if side_in(deck.cards[side] if side else deck.back) != side]


@cache
def real(side):
    return draw_card(Plugins().catalogue.mix(), side, 140)


def in_lines(suits="shdc", ranks="A-K"):
    return [[Card(rank, Card.parse(f"2{suit}").suit) for rank in RANK_ORDERS[ranks]] for suit in suits]


def grid(lines, gap=0, margin=0, ground="transparent", draw=real):
    """None is the back, and "" a bare cell."""
    width, height = draw(None).width() + gap, draw(None).height() + gap
    size = (width * max(map(len, lines)) - gap + 2 * margin, height * len(lines) - gap + 2 * margin)
    sheet = QImage(*size, QImage.Format.Format_ARGB32)
    sheet.fill(QColor(ground))
    with QPainter(sheet) as painter:
        for down, line in enumerate(lines):
            for across, side in enumerate(line):
                if side != "":
                    painter.drawImage(margin + across * width, margin + down * height, draw(side))
    return sheet


def flat_grid(lines):
    """With no pips to read."""
    return encoded(grid(lines, 6, 6, "white", lambda side: QImage.fromData(flat(side))), "PNG")
