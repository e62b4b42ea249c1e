"""Indexes a bank of solved hands, to say at once which of them a row beats, and which make a home run."""

from collections.abc import Sequence

from thirteen_qt.ai.bank import NATURALS, STRENGTH_BYTES, Bank, Hands, hands_where
from thirteen_qt.ai.seats import seat_rules
from thirteen_qt.ai.unseen import Unseen
from thirteen_qt.core.deal import HOME_RUN_PLAYERS
from thirteen_qt.core.rules import Rules, Sweep
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category

_DIGITS = (bytes(byte >> 4 for byte in range(256)), bytes(byte & 15 for byte in range(256)))
_IS_BELOW = [b"1" * limit + b"0" * (256 - limit) for limit in range(17)]
_HAS_BIT = [bytes(b"01"[byte >> bit & 1] for byte in range(256)) for bit in reversed(range(8))]


class Field:
    """Holds the possible opponents of one kind of seat. Under rules with a banker, the banker faces all the others."""

    def __init__(self, bank: Bank, rules: Rules, is_banker: bool = False) -> None:
        self.deck = rules.deck(bank.seats)
        self.rules, self.seat_rules = rules, seat_rules(rules, is_banker=is_banker)
        others, bank = bank, bank.met_by(rules, is_banker=is_banker)
        self.bank, self._others = bank, others
        self.unseen = Unseen(bank, self.deck, rules.horse)
        self._everyone = (1 << len(bank)) - 1
        self._below = [self._index(bank.rows[row], digits=row.size + 1) for row in Row]

        self.naturals = _declaring(bank, rules)
        """Maps points to the hands that declare a natural worth that much."""
        self.setters = self._everyone - sum(self.naturals.values())
        self.bonuses = [self._by_bonus(row) for row in Row]
        """For each row, this maps a bonus to the hands that earn it by winning the row."""
        self._runners: dict[int, list[Hands]] = {}

    def runners(self, players: int) -> list[Hands]:
        """Returns the hands that sweep all but one of that many players in their own deal.

        Such a hand makes a home run if it sweeps the last. They are listed by the jokers that the swept hands hold.
        """
        sweep = self.rules.sweep
        if not (sweep and self.seat_rules.suffers_home_runs and players >= HOME_RUN_PLAYERS):
            return []
        if players not in self._runners:
            self._runners[players] = self._find_runners(sweep, players)
        return self._runners[players]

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

    def _find_runners(self, sweep: Sweep, players: int) -> list[Hands]:
        bank, others = self.bank, self._others
        own = [_binary(row) for row in bank.rows]
        met = own if others is bank else [_binary(row) for row in others.rows]
        setting = self._everyone - sum(_declaring(others, self.rules).values())
        by_jokers = self.unseen.by_jokers
        runners = [self.setters, *[0] * bank.deck.jokers]
        for seats_on in range(1, players - 1):
            won, lost = [], []
            for mine, theirs in zip(own, met, strict=True):
                greater, less = _compared(mine, [self._from_seat(digit, seats_on) for digit in theirs])
                won.append(self._everyone ^ less if self.seat_rules.loses_ties else greater)
                lost.append(less)
            swept = sweeping(sweep, won, lost) & self._from_seat(setting, seats_on)
            holding = [swept & self._from_seat(hands, seats_on) for hands in by_jokers]
            runners = [
                sum(runners[count - theirs] & holding[theirs] for theirs in range(count + 1))
                for count in range(len(runners))
            ]
        return runners

    def _from_seat(self, hands: Hands, seats_on: int) -> Hands:
        """Returns the hands for which the one that many seats further round the same deal is among `hands`."""
        step = seats_on * len(self.bank) // self.bank.seats
        return (hands << step | hands >> len(self.bank) - step) & self._everyone


def _binary(strengths: bytes) -> list[Hands]:
    """Returns a row's strengths in binary, highest digit first. Each digit is the set of hands in which it is 1."""
    columns = [strengths[place::STRENGTH_BYTES] for place in range(STRENGTH_BYTES)]
    return [int(column.translate(has_bit), 2) for column in columns for has_bit in _HAS_BIT]


def _compared(one: list[Hands], other: list[Hands]) -> tuple[Hands, Hands]:
    """Returns the hands in which the first binary number is the greater, and those in which it is the less."""
    greater = less = 0
    for mine, theirs in zip(one, other, strict=True):
        decided = greater | less
        deciding = (mine ^ theirs | decided) ^ decided
        greater, less = greater | deciding & mine, less | deciding & theirs
    return greater, less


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
