"""The text of How to play, which the window and the phone's page each lay out in their own way."""

from collections.abc import Sequence
from typing import NamedTuple

from thirteen_qt.core.cards import Suit, parse_cards
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.naturals import OF_ONE_RANK, Natural
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.strength import Category
from thirteen_qt.text import rules as wording
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import deck_sentence, natural_name, wheel_place

_EXAMPLES = {
    Category.STRAIGHT_FLUSH: "9h 8h 7h 6h 5h",
    Category.FOUR_OF_A_KIND: "8s 8h 8c 8d",
    Category.FULL_HOUSE: "Ts Th Tc 4d 4s",
    Category.FLUSH: "Ac Jc 8c 5c 2c",
    Category.STRAIGHT: "7s 6d 5c 4h 3s",
    Category.THREE_OF_A_KIND: "6s 6h 6c",
    Category.TWO_PAIR: "9s 9d 3c 3h",
    Category.PAIR: "5s 5d",
    Category.HIGH_CARD: "As",
}
# Each is shown with copies if the deck holds them, and otherwise with jokers.
_FIVE_OF_A_KIND = ("Qs Qs Qh Qc Qd", "Qs Qh Qc Qd Jk")
_PAIRED_FLUSHES = (("7s 7s 4s 4s 2s", "Qs Jk 7s Jk 2s"), ("9s 9s 6s 3s 2s", "9s Jk 6s 3s 2s"))
_WITH_JOKERS = ("Jk 6h 5h 4h 3h", "Ts Th Jk 4d 4s", "Kd Jk Jk 8s 3c", "Kd Jk 4c")


class Section(NamedTuple):
    heading: str
    paragraphs: list[str]


class NaturalLine(NamedTuple):
    kind: Natural
    name: str
    meaning: str
    points: int


def category_examples(rules: Rules, deck: Deck) -> dict[Category, str]:
    """Returns cards that show each category that counts under these rules and with that deck, strongest first."""
    usual = {kind: cards for kind, cards in _EXAMPLES.items() if rules.ranking.flush or kind is not Category.FLUSH}
    return usual if deck.is_standard else {Category.FIVE_OF_A_KIND: _dealt_from(deck, _FIVE_OF_A_KIND)[0], **usual}


def new_row_examples(rules: Rules, deck: Deck) -> list[str]:
    """Returns the rows that take copies or jokers, strongest first, and then the plain row that they beat."""
    kinds = [_FIVE_OF_A_KIND, *_PAIRED_FLUSHES] if rules.ranking.flush else [_FIVE_OF_A_KIND]
    new = [cards for forms in kinds for cards in _dealt_from(deck, forms)[:1]]
    return [*new, _EXAMPLES[Category.FLUSH if rules.ranking.flush else Category.STRAIGHT_FLUSH]]


def joker_examples(deck: Deck) -> list[str]:
    """Returns rows in which jokers stand for different cards."""
    return _dealt_from(deck, _WITH_JOKERS)


def deck_section(rules: Rules, deck: Deck) -> Section:
    """Says what a deck of more than 52 cards holds, and when suits are added."""
    why = [wording.added_suits(rules)] if deck.added_suits else []
    return Section(tr("how.deck"), [deck_sentence(deck), *why, tr("how.left_over")])


def new_rows_section(rules: Rules) -> Section:
    """Says how the rows rank that take copies or jokers."""
    flushes = tr("how.paired_flush" if rules.ranking.flush else "how.paired_no_flush")
    return Section(tr("how.new_rows"), [tr("how.five_of_a_kind"), flushes, tr("how.same_triples")])


def jokers_section(rules: Rules) -> Section:
    """Says what a joker stands for, and what it cannot do."""
    paragraphs = [wording.jokers(rules), tr("how.joker_ties")]
    if rules.naturals:
        paragraphs.append(tr("how.joker_no_natural"))
    if rules.horse:
        paragraphs.append(tr("how.joker_no_horse"))
    return Section(tr("rules.jokers"), paragraphs)


def setting_section() -> Section:
    """Says how a hand is split into rows, and what a foul is."""
    return Section(tr("how.set"), [tr("how.set_text")])


def ranking_section(rules: Rules) -> Section:
    """Says how two rows of one category compare, and whether a flush counts."""
    paragraphs = [tr("how.ranks", wheel=wheel_place(rules.ranking))]
    if not rules.ranking.flush:
        paragraphs.append(tr("how.no_flush"))
    return Section(tr("how.rank"), paragraphs)


def scoring_section(rules: Rules) -> Section:
    """Says whose rows are compared, and what a row pays before any bonus."""
    return Section(tr("how.score"), [tr("how.score_text_banker" if rules.banker else "how.score_text")])


def sweeps_section(rules: Rules) -> Section:
    """Says what a sweep and a home run pay, or that they pay nothing."""
    return Section(tr("rules.sweeps"), wording.sweeps(rules).splitlines())


def extra_sections(rules: Rules, deck: Deck) -> list[Section]:
    """Returns a section for each of the foul's price, the banker, the cap and the horse that these rules have."""
    sections = {
        rule: Section(tr(f"rules.{rule}"), [wording.EXTRA_RULES[rule](rules)])
        for rule in wording.extra_rules_played(rules)
    }
    if rules.horse and deck.count(rules.horse) > 1:
        sections["horse"].paragraphs.append(tr("how.two_horses"))
    return list(sections.values())


def naturals_section(rules: Rules) -> Section:
    """Says how a natural is paid, or that these rules have none."""
    return Section(tr("rules.naturals"), [tr("how.naturals" if rules.naturals else "rules.no_naturals")])


def natural_lines(rules: Rules, deck: Deck) -> list[NaturalLine]:
    """Describes each natural that these rules pay for, unless the deck has too few cards of a rank for it."""
    return [
        NaturalLine(kind, natural_name(kind), tr(f"natural_means.{kind}"), points)
        for kind, points in wording.naturals_by_points(rules)
        if OF_ONE_RANK.get(kind, 0) <= len(Suit) + deck.added_suits
    ]


def _dealt_from(deck: Deck, rows: Sequence[str]) -> list[str]:
    return [cards for cards in rows if deck.holds(parse_cards(cards))]
