"""The text of How to play, which the window and the phone's page each lay out in their own way."""

from typing import NamedTuple

from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.strength import Category
from thirteen_qt.text import rules as wording
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import natural_name, wheel_place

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


class Section(NamedTuple):
    heading: str
    paragraphs: list[str]


class NaturalLine(NamedTuple):
    kind: Natural
    name: str
    meaning: str
    points: int


def category_examples(rules: Rules) -> dict[Category, str]:
    """Returns cards that show each category that counts under these rules, strongest first."""
    return {kind: cards for kind, cards in _EXAMPLES.items() if rules.ranking.flush or kind is not Category.FLUSH}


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


def extra_sections(rules: Rules) -> list[Section]:
    """Returns a section for each of the foul's price, the banker, the cap and the horse that these rules have."""
    return [
        Section(tr(f"rules.{rule}"), [wording.EXTRA_RULES[rule](rules)]) for rule in wording.extra_rules_played(rules)
    ]


def naturals_section(rules: Rules) -> Section:
    """Says how a natural is paid, or that these rules have none."""
    return Section(tr("rules.naturals"), [tr("how.naturals" if rules.naturals else "rules.no_naturals")])


def natural_lines(rules: Rules) -> list[NaturalLine]:
    """Describes each natural that these rules pay for."""
    return [
        NaturalLine(kind, natural_name(kind), tr(f"natural_means.{kind}"), points) for kind, points in rules.naturals
    ]
