"""Indexes a bank of solved hands, to say at once which could be at the table, and which of them a row beats."""

from collections.abc import Sequence
from functools import reduce
from itertools import permutations
from operator import and_, ge, gt, lt

from thirteen_qt.ai.bank import BANK_SEATS, NATURALS, STRENGTH_BYTES, Bank, Hands, hands_where
from thirteen_qt.ai.seats import seat_rules
from thirteen_qt.core.cards import Card, Suit
from thirteen_qt.core.rules import Rules, Sweep
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category

_SUIT_ORDERS = list(permutations(range(len(Suit))))
_DIGITS = (bytes(byte >> 4 for byte in range(256)), bytes(byte & 15 for byte in range(256)))
_IS_BELOW = [b"1" * limit + b"0" * (256 - limit) for limit in range(17)]


class Field:
    """Holds the possible opponents of one kind of seat. Under rules with a banker, the banker faces all the others."""

    def __init__(self, bank: Bank, rules: Rules, is_banker: bool = False) -> None:
        self.rules, self.seat_rules = rules, seat_rules(rules, is_banker=is_banker)
        others, bank = bank, bank.met_by(rules, is_banker=is_banker)
        self._lacking = bank.lacking
        self._everyone = (1 << len(bank)) - 1
        self._below = [self._index(bank.rows[row], digits=row.size + 1) for row in Row]

        self.naturals = _declaring(bank, rules)
        """Maps points to the hands that declare a natural worth that much."""
        self.setters = self._everyone - sum(self.naturals.values())
        self.bonuses = [self._by_bonus(row) for row in Row]
        """For each row, this maps a bonus to the hands that earn it by winning the row."""
        self.runners = (
            self._runners(bank, others, rules.sweep) if rules.sweep and self.seat_rules.suffers_home_runs else 0
        )
        """These hands sweep two given seats of their own deal, and so make a home run if they sweep a third."""

    def weights_beside(self, hand: Sequence[Card]) -> list[Hands]:
        """Counts, for each hand, the orders of the four suits in which it shares no card with this one.

        The counts are in binary, lowest digit first.
        """
        return _added(self._clear_of(hand))

    def stakes_beside(self, hand: Sequence[Card], horse: Card) -> list[Hands]:
        """Counts as `weights_beside` does, but an order counts twice where either hand then holds the horse."""
        clear = self._clear_of(hand)
        if horse in hand:
            return [0, *_added(clear)]
        holding = [self._everyone ^ self._lacking[Card(horse.rank, suit)] for suit in Suit]
        at = list(Suit).index(horse.suit or Suit.SPADES)
        return _added(clear + [hands & holding[order[at]] for hands, order in zip(clear, _SUIT_ORDERS, strict=True)])

    def _clear_of(self, hand: Sequence[Card]) -> list[Hands]:
        clear = [
            [reduce(and_, [self._lacking[Card(rank, theirs)] for rank in ranks], self._everyone) for theirs in Suit]
            for ranks in ([card.rank for card in hand if card.suit is suit] for suit in Suit)
        ]
        first, second = (
            {(one, other): clear[at][one] & clear[at + 1][other] for one, other in permutations(range(4), 2)}
            for at in (0, 2)
        )
        return [first[a, b] & second[c, d] for a, b, c, d in _SUIT_ORDERS]

    def compare(self, row: Row, mine: int) -> tuple[Hands, Hands]:
        """Returns the hands that this strength beats in that row, and those that beat it."""
        weaker, level, shift = 0, self.setters, 8 * STRENGTH_BYTES
        for below in self._below[row]:
            shift -= 4
            digit = mine >> shift & 15
            weaker |= level & below[digit]
            level &= below[digit + 1]
        no_stronger = weaker | level
        won = no_stronger if self.seat_rules.wins_ties else weaker
        return won, self.setters ^ (weaker if self.seat_rules.loses_ties else no_stronger)

    def _index(self, strengths: bytes, digits: int) -> list[list[Hands]]:
        """Lists, for each hexadecimal digit of a strength, the hands in which it is below 0, below 1 and so on."""
        index = []
        for place in range(digits):
            column = strengths[place // 2 :: STRENGTH_BYTES].translate(_DIGITS[place % 2])
            below = [0]
            for digit in range(16):
                below.append(int(column.translate(_IS_BELOW[digit + 1]), 2) if digit in column else below[-1])
            index.append(below)
        return index

    def _by_bonus(self, row: Row) -> dict[int, Hands]:
        below_category = self._below[row][0]
        earners: dict[int, Hands] = {}
        for category in Category:
            if bonus := self.rules.bonus(row, category):
                holders = below_category[category + 1] ^ below_category[category]
                earners[bonus] = earners.get(bonus, 0) | holders & self.setters
        return earners

    def _runners(self, bank: Bank, others: Bank, sweep: Sweep) -> Hands:
        rows = [(bank.strengths(row), others.strengths(row)) for row in Row]
        setting = self._everyone - sum(_declaring(others, self.rules).values())
        runners = self.setters
        for seats_on in (1, 2):
            step = seats_on * len(bank) // BANK_SEATS
            won, lost = (
                [hands_where(bytes(map(test, own, met[step:] + met[:step])), [1]) for own, met in rows]
                for test in (ge if self.seat_rules.loses_ties else gt, lt)
            )
            runners &= sweeping(sweep, won, lost) & (setting << step | setting >> len(bank) - step)
        return runners


def _declaring(bank: Bank, rules: Rules) -> dict[int, Hands]:
    by_points: dict[int, Hands] = {}
    for natural, points in rules.naturals:
        if hands := hands_where(bank.declared, [NATURALS.index(natural)]):
            by_points[points] = by_points.get(points, 0) | hands
    return by_points


def sweeping(sweep: Sweep, won: Sequence[Hands], lost: Sequence[Hands]) -> Hands:
    """Does what `Sweep.is_made` does for many duels at once, given those in which each row is won and lost."""
    front, middle, back = won
    if sweep.needs == "all":
        return front & middle & back
    some = front | middle | back
    unbeaten = some ^ some & (lost[0] | lost[1] | lost[2])
    return unbeaten if sweep.needs == "unbeaten" else unbeaten | front & middle | (front | middle) & back


def _added(ones: list[Hands]) -> list[Hands]:
    """Counts for all hands at once, as a circuit of adders would."""
    digits = []
    while ones:
        total, carries = ones.pop(), []
        while ones:
            one, other = ones.pop(), ones.pop() if ones else 0
            either = one ^ other
            carries.append(one & other | either & total)
            total ^= either
        digits.append(total)
        ones = list(filter(None, carries))
    return digits
