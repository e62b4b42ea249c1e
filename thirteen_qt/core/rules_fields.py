"""The fields of a rules file, and their limits. See docs/rules.md."""

from contextlib import suppress
from typing import Annotated, Any, Required, TypedDict
from unicodedata import normalize

from msgspec import Meta

from thirteen_qt.core.cards import Card
from thirteen_qt.core.deck import MAX_ADDED_SUITS, MAX_JOKERS
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.strength import WHEELS
from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.formats.fields import Checker, Format, Id, Name, Table, Word, between, one_of, readable_format

POINTS, MULTIPLIERS, FOUL_PRICES, CAPS = (0, 1000), (1, 10), (1, 1000), (1, 9999)
"""The least and the most that each kind of number may be."""
_SUIT_LETTERS = str.maketrans("♠♥♦♣", "shdc", " \ufe0f")
_ONE_CARD = 'one card in quotes, such as "Ah" or "Ts"'

_Points = Annotated[int, between(*POINTS)]
_Multiplier = Annotated[int, between(*MULTIPLIERS)]


def _card(typed: str) -> Card:
    """Reads a card, also with 10 for T, a suit's symbol, or the suit before the rank. A joker is never the horse."""
    if typed.strip().lower() in ("jk", "joker"):
        raise ValueError(f"cannot be a joker; it must be {_ONE_CARD}")
    with suppress(ValueError):
        written = normalize("NFKC", typed.strip()).lower().translate(_SUIT_LETTERS).replace("10", "t")
        rank, suit = sorted(written, key=lambda letter: letter in "shdc")
        if not (card := Card.parse(rank.upper() + suit)).is_joker:
            return card
    raise ValueError(f"must be {_ONE_CARD}")


class _FrontBonuses(TypedDict, total=False):
    high_card: _Points
    pair: _Points
    three_of_a_kind: _Points


class _RowBonuses(_FrontBonuses, total=False):
    two_pair: _Points
    straight: _Points
    flush: _Points
    full_house: _Points
    four_of_a_kind: _Points
    straight_flush: _Points
    five_of_a_kind: _Points


class _Bonuses(TypedDict, total=False):
    front: _FrontBonuses
    middle: _RowBonuses
    back: _RowBonuses


class _Sweep(TypedDict, total=False):
    needs: Required[Annotated[Word, one_of("all", "unbeaten", "majority")]]
    points: _Points
    multiplier: _Multiplier
    home_run_multiplier: _Multiplier
    home_run_points: _Points


class _Foul(TypedDict):
    pays: Annotated[
        Annotated[int, between(*FOUL_PRICES)] | Annotated[str, one_of("rows")],
        Meta(description='"rows", or a whole number from {} to {}'.format(*FOUL_PRICES)),
        lambda price: "rows" if isinstance(price, str) else price,
    ]


class _Rules(TypedDict, total=False):
    format: Required[Format]
    id: Required[Id]
    name: Name
    flush: Required[bool]
    wheel: Annotated[Word, one_of(*WHEELS)]
    bonus: _Bonuses
    sweep: _Sweep
    naturals: Table
    foul: Annotated[Table, Meta(description='a table, as in foul.pays = "rows" or foul.pays = 6')]
    banker: bool
    ties: Annotated[Word, one_of("banker", "nobody")]
    cap: Annotated[int, between(*CAPS)]
    horse: Annotated[str, Meta(description=_ONE_CARD), _card]
    extra_suits: Annotated[int, between(0, MAX_ADDED_SUITS)]
    jokers: Annotated[int, between(0, MAX_JOKERS)]


def checked_rules(table: Any, newest_format: int) -> Table:
    """Returns the fields of a rules file, tidied. Raises FieldErrors with every field that is wrong."""
    check = Checker()
    rules = check.table(table, _Rules, then={"format": readable_format(newest_format)})
    rules["naturals"] = check.table(rules.get("naturals", {}), dict.fromkeys(Natural, _Points), "naturals")
    if "foul" in rules:
        rules["foul"] = check.table(rules["foul"], _Foul, "foul")
    if rules.get("ties") == "banker" and not rules.get("banker"):
        check.faults.append('ties: "banker" needs banker = true')
    if check.faults:
        raise FieldErrors(check.faults)
    return rules
