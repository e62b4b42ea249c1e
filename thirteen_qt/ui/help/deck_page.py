"""The page of How to play that tells of added suits and jokers, with a picture above each part."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from thirteen_qt.core.cards import ACE, JOKER, SUITS_AS_SHOWN, Card, format_cards, parse_cards
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.strength import Ranking
from thirteen_qt.packs.parts import Mix
from thirteen_qt.text import how_to_play
from thirteen_qt.text.how_to_play import Section
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import deck_sentence, row_in_words, row_made_name
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.canvas import Canvas, draw_cards

_WIDTH, _CARD, _LINE, _STEP = 256, 52, 58, 24


def deck_steps(rules: Rules, deck: Deck, mix: Mix, scale: float) -> list[tuple[Section, Canvas]]:
    """Returns each part of the page with its picture: the deck, the rows that only it can make, and any jokers."""
    new_rows, with_jokers = how_to_play.new_row_examples(rules, deck), how_to_play.joker_examples(deck)
    height = _LINE * max(len(new_rows), len(with_jokers), len(_piles(deck)))

    def rows_picture(rows: Sequence[str]) -> Canvas:
        ranking = rules.ranking
        picture = Canvas(_WIDTH, height, scale, partial(_draw_rows, mix, rows, ranking))
        told = [(row_made_name(cards, ranking), row_in_words(cards, ranking)) for cards in map(parse_cards, rows)]
        picture.setAccessibleName(". ".join(tr("how.row_bonuses", row=name, bonuses=cards) for name, cards in told))
        return picture

    suits = Canvas(_WIDTH, height, scale, partial(_draw_deck, mix, deck))
    suits.setAccessibleName(deck_sentence(deck))
    steps = [
        (how_to_play.deck_section(rules, deck), suits),
        (how_to_play.new_rows_section(rules), rows_picture(new_rows)),
    ]
    if deck.jokers:
        steps.append((how_to_play.jokers_section(rules), rows_picture(with_jokers)))
    return steps


def _piles(deck: Deck) -> dict[str, list[Card]]:
    """Returns the top card of each pile, by the name of its line: an ace for each set of a suit, and the jokers."""
    aces = [Card(ACE, suit) for suit in SUITS_AS_SHOWN]
    lines = {"how.one_deck": aces, "rules.extra_suits": aces[: deck.added_suits], "rules.jokers": [JOKER] * deck.jokers}
    return {tr(name): cards for name, cards in lines.items() if cards}


def _draw_deck(mix: Mix, deck: Deck, painter: QPainter) -> None:
    for place, (name, cards) in enumerate(_piles(deck).items()):
        _draw_name(painter, name, place, room=82)
        # A suit is a pile, or it would look like one ace.
        for depth in (0,) if JOKER in cards else (4, 2, 0):
            draw_cards(painter, mix, format_cards(cards), 85 + depth, _LINE * place + depth, _CARD, 43)


def _draw_rows(mix: Mix, rows: Sequence[str], ranking: Ranking, painter: QPainter) -> None:
    for place, cards in enumerate(rows):
        _draw_name(painter, row_made_name(parse_cards(cards), ranking), place, room=116)
        draw_cards(painter, mix, cards, _WIDTH - 134, _LINE * place, _CARD, _STEP, ranking)


def _draw_name(painter: QPainter, name: str, place: int, room: float) -> None:
    look.draw_text(painter, QRectF(0, _LINE * place, room, _CARD), name, 13, align=look.LEFT)
