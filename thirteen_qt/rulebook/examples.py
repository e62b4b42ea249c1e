"""Example duels that show what a rule does to the points. The reader has the first seat, and is the banker if any."""

from enum import StrEnum, auto
from typing import NamedTuple

from thirteen_qt.core.cards import Cards, parse_cards
from thirteen_qt.core.naturals import Natural, as_shown
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import FOULED, Held, Payment, Reason, score_hands
from thirteen_qt.core.setting import Row, is_foul, parse_play
from thirteen_qt.core.strength import Category, strength

_RIVAL = "Kh Qc 5s | 6c 6d Th 4d 2s | Qs Qd 9h 4h 3c"
_STRONG = "Ks Kd 8h | 7s 7h 7d 2c 2d | Js Jd Jh Ac As"
_ORDINARY = ("Qs Qh 4c | 9s 9d 3c 3h Kd | 8s 7d 6c 5h 4s", "Ad Jc 7h | Ts Th 2d 2s 8d | 7c 6h 5d 4d 3s")
_FLUSHES = ("9s 6h 2c | Ac Jc 8c 5c 4c | As Js 8s 7s 3s", _RIVAL)
_ROW_DUELS = (
    _ORDINARY,
    ("9s 6h 2c | Js Jd 8c 5h 3d | As Ah Tc 7d 4s", _RIVAL),
    ("9s 6h 2c | Js Jd 8c 8h 3d | As Ah 7c 7d 4s", _RIVAL),
    ("9s 6h 2c | Js Jd 8c 5h 3d | 7s 7h 7d Ac 4s", _RIVAL),
    ("9s 6h 2c | 8s 7d 6s 5h 4c | Js Jd Jh Ac As", _RIVAL),
    _FLUSHES,
    ("9s 6h 2c | 7s 7h 7d Ac As | Js Jd Jh Jc 3d", _RIVAL),
    ("9s 6h 2c | As Ah Ad Ac 3d | Jc Tc 9c 8c 7c", _RIVAL),
    ("8d 6h 2c | Ts 9s 8s 7s 6s | Jc Tc 9c 8c 7c", _RIVAL),
    ("9s 6h 2c | 7s 7s 7h 7c 7d | Js Js Jh Jc Jd", _RIVAL),
    ("5s 5h 5c | 9s 9d 9c Kh 2d | 8s 7d 6c 5d 4s", "Ad Jc 7h | Qs Qh 3c 3h 8d | Ts Th Tc 4d 4h"),
    ("Qs 8h 3c | Ks Jd 9c 5h 2d | As Kh Tc 7d 4s", "Jh 7c 2s | Qd Ts 8c 6d 3h | Kd Qc 9h 6s 4d"),
)
"""Across these duels, the first seat wins each row with each category."""
_NATURALS = {
    Natural.THREE_FLUSHES: "Kd 9d 4d Qc Tc 7c 5c 2c As Qs 8s 7s 3s",
    Natural.THREE_STRAIGHTS: "4d 3s 2c 9h 8c 7d 6s 5h Qs Jd Tc 9s 8h",
    Natural.SIX_PAIRS: "2c 2d 4c 4d 6h 6s 8h 8s Tc Td Qh Qs Ac",
    Natural.FIVE_PAIRS_AND_TRIPLE: "3c 3d 5h 5s 8c 8d Th Ts Kc Kd Js Jh Jc",
    Natural.FOUR_TRIPLES: "3c 3d 3h 7s 7h 7c Td Ts Th Kc Kd Ks 5h",
    Natural.ONE_COLOUR: "Ah Qh Th 7h 5h 3h 2h Kd Qd 9d 8d 5d 4d",
    Natural.ALL_LOW: "2c 2d 3h 4s 4c 4d 5h 6s 6c 7d 8h 8s 8c",
    Natural.ALL_HIGH: "8c 8d 9h Ts Tc Td Jh Qs Qc Kd Ah As Ac",
    Natural.THREE_QUADS: "4c 4d 4h 4s 9c 9d 9h 9s Qc Qd Qh Qs 7d",
    Natural.THREE_STRAIGHT_FLUSHES: "4d 3d 2d 9c 8c 7c 6c 5c Qh Jh Th 9h 8h",
    Natural.ROYALS: "Jc Jd Jh Qs Qc Qd Kh Ks Kc Ad Ah As Ac",
    Natural.DRAGON: "2h 3c 4d 5s 6h 7c 8d 9s Th Jc Qd Ks Ah",
    Natural.SUITED_DRAGON: "2s 3s 4s 5s 6s 7s 8s 9s Ts Js Qs Ks As",
    Natural.SIX_OF_A_KIND: "2c 4d 5h 7s Tc Qd Kh 9s 9s 9h 9h 9c 9d",
    Natural.SEVEN_OF_A_KIND: "2c 4d 5h 7s Qd Kh 9s 9s 9h 9h 9c 9c 9d",
    Natural.EIGHT_OF_A_KIND: "2c 5h 7s Qd Kh 9s 9s 9h 9h 9c 9c 9d 9d",
}


class Scene(StrEnum):
    ORDINARY = auto()
    """Two rows are won and one is lost."""
    TIE = auto()
    """Two rows are won and one is tied."""
    SWEEP = auto()
    FOUL = auto()
    FLUSH = auto()
    WHEEL = auto()
    """A-2-3-4-5 meets the two highest of the other straights."""
    COPIES = auto()
    """An added suit makes a flush with a pair, which meets a higher plain one, and five of a kind."""
    JOKER = auto()
    """A pair that a joker makes ties with the same pair of real cards."""


Topic = Scene | Natural | tuple[Row, Category]
"""What a duel is to show; a row and a category stand for winning that row with it."""
_SCENES = {
    Scene.ORDINARY: _ORDINARY,
    Scene.TIE: ("Kd Qh 5c | Js Jd 8c 5h 3d | 7s 7h 7d Ac 4s", _RIVAL),
    Scene.SWEEP: (_STRONG, _RIVAL),
    Scene.FOUL: (_STRONG, "Kh Qc 5s | Qs Qd 9h 4h 3c | 6c 6d Th 4d 2s"),
    Scene.FLUSH: _FLUSHES,
    Scene.WHEEL: ("7h 7d 2h | 5c 4s 3h 2d Ac | 5d 4h 3s 2c Ad", "Jh 8c 6d | Kh Qs Jc Td 9c | Ah Kd Qh Js Ts"),
    Scene.COPIES: ("Jh 8d 3c | 9s 9s 6s 3s 2s | Qs Qs Qh Qc Qd", "Kc 8h 4c | Ad Jd 9d 7d 5d | 7s 7h 7c 2c 2d"),
    Scene.JOKER: ("Kd Jk 4c | As Ad 8c 5h 3d | Ts Th Tc 7d 2s", "Kh Kc 4d | Ah Ac 6c 5d 2d | 9s 9h 9d Jc 3h"),
}


class Duel(NamedTuple):
    mine: Cards
    """The reader's front, middle and back rows, one after the other."""
    theirs: Cards | None
    """The opponent's cards, or None if the reader has a natural, where they do not matter."""
    payments: tuple[Payment, ...]
    they_foul: bool
    in_home_run: int | None
    """The total if every other opponent were swept too; None if that is no different."""
    with_horse: int | None
    """The total if either held the horse; None if one does, or the rules have none."""

    @property
    def total(self) -> int:
        return _net_points(self.payments)

    def in_row(self, row: Row) -> int:
        return _net_points(tuple(paid for paid in self.payments if paid.row is row))


def worked_duel(rules: Rules, topic: Topic) -> Duel:
    if isinstance(topic, Natural):
        hand = as_shown(parse_cards(_NATURALS[topic]), topic)
        # A natural that these rules do not count is worth nothing.
        is_played = topic in dict(rules.naturals)
        return _scored(rules, hand, None, topic, (0, 0, 0)) if is_played else Duel(hand, None, (), False, None, None)
    mine, theirs = map(parse_play, _SCENES[topic] if isinstance(topic, Scene) else _won_with(*topic, rules))
    met = FOULED if is_foul(theirs, rules.ranking) else _strengths(theirs.cards, rules)
    return _scored(rules.pricing_fouls(), mine.cards, theirs.cards, _strengths(mine.cards, rules), met)


def sweep_scene(rules: Rules) -> Scene:
    """Returns the scene with the narrowest win that counts as a sweep under these rules."""
    return {"unbeaten": Scene.TIE, "majority": Scene.ORDINARY}.get(
        rules.sweep.needs if rules.sweep else "", Scene.SWEEP
    )


def rows_of(cards: Cards) -> tuple[Cards, Cards, Cards]:
    return cards[:3], cards[3:8], cards[8:]


def _won_with(row: Row, category: Category, rules: Rules) -> tuple[str, str]:
    for duel in _ROW_DUELS:
        for paid in score_hands([_strengths(parse_play(hand).cards, rules) for hand in duel], rules):
            if (paid.winner, paid.reason, paid.row, paid.made) == (0, Reason.ROW, row, category):
                return duel
    # Only a flush gets here, under rules that count none.
    return _FLUSHES


def _strengths(cards: Cards, rules: Rules) -> Held:
    front, middle, back = (strength(row, rules.ranking) for row in rows_of(cards))
    return front, middle, back


def _scored(rules: Rules, mine: Cards, theirs: Cards | None, held: Held, met: Held) -> Duel:
    horses = [seat for seat, cards in enumerate((mine, theirs or ())) if rules.horse in cards]
    payments = score_hands([held, met], rules, horses=horses)
    at_four = _net_points(score_hands([held, met, met, met], rules, horses=horses))
    doubled = _net_points(score_hands([held, met], rules, horses=[0])) if rules.horse and not horses else None
    return Duel(mine, theirs, payments, met == FOULED, None if at_four == _net_points(payments) else at_four, doubled)


def _net_points(payments: tuple[Payment, ...]) -> int:
    """Returns the net points that the first seat wins from the second."""
    return sum(paid.for_seat(0) for paid in payments if 1 in (paid.winner, paid.loser))
