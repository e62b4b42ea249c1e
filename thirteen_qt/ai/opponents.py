"""A bank, indexed to say at once which of its hands could be at the table, and which a row beats."""

from collections.abc import Sequence
from functools import reduce
from itertools import permutations
from operator import and_, gt, lt

from thirteen_qt.ai.bank import BANK_SEATS, NATURALS, STRENGTH_BYTES, Bank, Hands, hands_where
from thirteen_qt.core.cards import Card, Suit
from thirteen_qt.core.rules import Rules, Sweep
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category

_SUIT_ORDERS = list(permutations(range(len(Suit))))
_DIGITS = (bytes(byte >> 4 for byte in range(256)), bytes(byte & 15 for byte in range(256)))
_IS_BELOW = [b"1" * limit + b"0" * (256 - limit) for limit in range(17)]


class Field:
    def __init__(self, bank: Bank, rules: Rules) -> None:
        self.rules = rules
        self._lacking = bank.lacking
        self._everyone = (1 << len(bank)) - 1
        self._below = [self._index(bank.rows[row], digits=row.size + 1) for row in Row]

        self.naturals: dict[int, Hands] = {}
        """Those that declare, by their points."""
        for natural, points in rules.naturals:
            if hands := hands_where(bank.declared, [NATURALS.index(natural)]):
                self.naturals[points] = self.naturals.get(points, 0) | hands
        self.setters = self._everyone - sum(self.naturals.values())
        self.bonuses = [self._by_bonus(row) for row in Row]
        """For each row, those that earn a bonus by winning it, by its points."""
        self.runners = self._runners(bank, rules.sweep) if rules.sweep and rules.sweep.home_run_multiplier > 1 else 0
        """Those that sweep two given seats of their own deal, and so make a home run if they sweep a third."""

    def weights_beside(self, hand: Sequence[Card]) -> list[Hands]:
        """In how many of the 24 orders of the suits each hand shares no card with this one, in binary, lowest first."""
        clear = [
            [reduce(and_, [self._lacking[Card(rank, theirs)] for rank in ranks], self._everyone) for theirs in Suit]
            for ranks in ([card.rank for card in hand if card.suit is suit] for suit in Suit)
        ]
        first, second = (
            {(one, other): clear[at][one] & clear[at + 1][other] for one, other in permutations(range(4), 2)}
            for at in (0, 2)
        )
        return _added([first[a, b] & second[c, d] for a, b, c, d in _SUIT_ORDERS])

    def compare(self, row: Row, mine: int) -> tuple[Hands, Hands]:
        """Those that this strength beats in that row, and those that beat it."""
        weaker, level, shift = 0, self.setters, 8 * STRENGTH_BYTES
        for below in self._below[row]:
            shift -= 4
            digit = mine >> shift & 15
            weaker |= level & below[digit]
            level &= below[digit + 1]
        return weaker, self.setters ^ (weaker | level)

    def _index(self, strengths: bytes, digits: int) -> list[list[Hands]]:
        """For each hexadecimal digit of a strength, the hands in which it is below 0, below 1 and so on."""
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

    def _runners(self, bank: Bank, sweep: Sweep) -> Hands:
        rows = [bank.strengths(row) for row in Row]
        runners = self.setters
        for seats_on in (1, 2):
            step = seats_on * len(bank) // BANK_SEATS
            won, lost = (
                [hands_where(bytes(map(test, row, row[step:] + row[:step])), [1]) for row in rows] for test in (gt, lt)
            )
            runners &= sweeping(sweep, won, lost) & (self.setters << step | self.setters >> len(bank) - step)
        return runners


def sweeping(sweep: Sweep, won: Sequence[Hands], lost: Sequence[Hands]) -> Hands:
    """`Sweep.is_made` for many duels at once, given those in which each row is won and lost."""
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
