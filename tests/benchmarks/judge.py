"""Values settings at a table of any size, by other means than the master's.

It ranks rows by brute force, tries all 72,072 settings, and weighs each opponent's hand by its exact probability.
Home runs are counted in whole deals. It knows bonuses, sweeps, naturals and the cap, but no banker and no horse.
"""

from collections import Counter
from functools import cache
from itertools import combinations, permutations
from math import comb

import numpy as np

from tests.brute_force import best_order
from thirteen_qt.core.cards import FACES, JOKER, Card, Suit
from thirteen_qt.core.setting import Declaration

COLUMNS = {card: column for column, card in enumerate((*FACES, JOKER))}
THREES, FIVES = list(combinations(range(13), 3)), list(combinations(range(13), 5))
CATEGORY = 32**6


@cache
def every_setting():
    """The front, middle and back of each of the 72,072 settings, as places in THREES and FIVES."""
    place = {five: at for at, five in enumerate(FIVES)}
    return np.array(
        [
            (at, place[middle], place[tuple(card for card in rest if card not in middle)])
            for at, front in enumerate(THREES)
            for rest in [[card for card in range(13) if card not in front]]
            for middle in combinations(rest, 5)
        ]
    ).T


def power(row, ranking):
    suits = {card.suit for card in row if not card.is_joker}
    return _power(tuple(sorted(card.rank for card in row)), len(suits) == 1, ranking)


@cache
def _power(ranks, is_suited, ranking):
    row = [JOKER if rank > 14 else Card(rank, Suit.SPADES) for rank in ranks]
    if not is_suited and not row[0].is_joker:
        row[0] = Card(ranks[0], Suit.HEARTS)
    category, deciding = best_order(row, ranking, suits=[Suit.SPADES])
    return category * CATEGORY + sum(int(2 * rank) * 32 ** (5 - place) for place, rank in enumerate(deciding))


def best_settings(hand, ranking):
    """The powers of each legal setting that no other matches or beats in all three rows."""
    threes, fives = (np.array([power([hand[at] for at in row], ranking) for row in rows]) for rows in (THREES, FIVES))
    front, middle, back = every_setting()
    rows = np.array([threes[front], fives[middle], fives[back]])
    rows = rows[:, (rows[0] <= rows[1]) & (rows[1] <= rows[2])]
    rows = rows[:, np.lexsort(rows)[::-1]]
    kept = []
    while rows.size:
        kept.append(tuple(rows[:, 0].tolist()))
        rows = rows[:, (rows[0] > rows[0, 0]) | (rows[1] > rows[1, 0])]
    return kept


def as_arrays(tables, rules):
    """Turns tables of plays into what a Judge keeps: by table and seat, the cards, the rows and a natural's points."""
    cards = np.zeros((len(tables), len(tables[0]), len(COLUMNS)), np.uint8)
    rows, declared = np.zeros((*cards.shape[:2], 3), np.int64), np.zeros(cards.shape[:2], np.int64)
    for table, plays in enumerate(tables):
        for seat, play in enumerate(plays):
            for card in play.cards:
                cards[table, seat, COLUMNS[card]] += 1
            if isinstance(play, Declaration):
                declared[table, seat] = rules.best_natural(play.cards)[1]
            else:
                rows[table, seat] = [power(row, rules.ranking) for row in play.rows]
    return {"cards": cards, "rows": rows, "declared": declared}


class Judge:
    def __init__(self, rules, cards, rows, declared):
        self.rules, self.players = rules, declared.shape[1]
        self.deck = rules.deck(self.players)
        self.held = np.ascontiguousarray(cards.reshape(-1, len(COLUMNS)).T)
        self.jokers = cards[:, :, COLUMNS[JOKER]]
        self.rows, self.declared = np.ascontiguousarray(rows.reshape(-1, 3).T), declared.ravel()
        self.pays = 1 + np.array(rules.bonuses, np.float32)
        self.their_pay = [self.pays[row][self.rows[row] // CATEGORY] for row in range(3)]
        self.has_home_runs = bool(rules.sweep and rules.sweep.pays_home_runs and self.players >= 4)
        won, lost = (test(rows[:, :, None], rows[:, None, :]).sum(axis=3) for test in (np.greater, np.less))
        self.sweeps = self.is_sweep(won, lost) & (declared == 0)[:, :, None] & (declared == 0)[:, None, :]
        """By table, seat and other seat."""

    def is_sweep(self, won, lost):
        if not self.rules.sweep:
            return won > 3
        needs = self.rules.sweep.needs
        return won == 3 if needs == "all" else won > lost if needs == "majority" else (won > 0) & (lost == 0)

    def chances_beside(self, hand):
        """The chance that an opponent holds each of the hands, with its suits in any order that the deck allows."""
        held = Counter(hand)

        def factor(mine, theirs):
            copies = self.deck.count(mine)
            ratios = [comb(copies - held[mine], count) / comb(copies, count) for count in range(copies + 1)]
            return np.array(ratios, np.float32)[self.held[COLUMNS[theirs]]]

        @cache
        def in_suit(mine, theirs):
            return np.prod([factor(card, Card(card.rank, theirs)) for card in held if card.suit is mine], axis=0)

        weights = np.zeros(len(self.declared), np.float32)
        for order in permutations(Suit):
            pairs = list(zip(Suit, order, strict=True))
            if all(self.deck.count(Card(2, mine)) == self.deck.count(Card(2, theirs)) for mine, theirs in pairs):
                weights += in_suit(*pairs[0]) * in_suit(*pairs[1]) * in_suit(*pairs[2]) * in_suit(*pairs[3])
        weights *= factor(JOKER, JOKER)
        return (weights / weights.sum()).astype(np.float32)

    @cache  # noqa: B019
    def runs_beside(self, jokers):
        """For each hand, the chance that it sweeps all the others, if one seat is taken by a hand with those jokers."""
        others = ~np.eye(self.players, dtype=bool)
        is_alike = (self.jokers == jokers)[:, None, :] & others
        sweeps_the_rest = self.sweeps.sum(axis=2, keepdims=True) - self.sweeps == self.players - 2
        runs, alike = (sweeps_the_rest & is_alike).sum(axis=2).ravel(), is_alike.sum(axis=2).ravel()
        own = self.jokers.ravel()
        usually_alike = np.bincount(own, alike) / np.maximum(1, np.bincount(own))
        return (runs / np.maximum(usually_alike[own], 1e-9)).astype(np.float32)

    def home_run(self, swept, chance, jokers):
        """The chance of sweeping everybody, given that of sweeping one.

        Whole deals say how far the duels depend on each other. Each seat with as many jokers is left out in turn.
        """
        by_table, is_alike = swept.reshape(-1, self.players), self.jokers == jokers
        sweeps, opponents = (by_table.sum(axis=1, keepdims=True) - by_table)[is_alike], self.players - 1
        if not (everybody := np.mean(sweeps == opponents)):
            return 0.0
        return min(chance, everybody * (chance / (sweeps.mean() / opponents)) ** opponents)

    def valuer(self, hand):
        """Returns a function that values the powers of three rows, or a natural's points, in points a duel."""
        chances, jokers, sweep = self.chances_beside(hand), hand.count(JOKER), self.rules.sweep
        setting = chances * (self.declared == 0)
        cap = self.rules.cap or np.inf

        @cache
        def in_row(row, mine):
            won, lost = (test(mine, self.rows[row]) & (self.declared == 0) for test in (np.greater, np.less))
            return (
                won.view(np.int8),
                lost.view(np.int8),
                won * self.pays[row][mine // CATEGORY] - lost * self.their_pay[row],
            )

        @cache
        def worth(powers):
            if isinstance(powers, int):
                paid = np.where(self.declared < powers, powers, -self.declared * (self.declared > powers))
                return float(chances @ paid)
            won, lost, net = (sum(parts) for parts in zip(*map(in_row, range(3), powers), strict=True))
            total = setting @ np.clip(net, -cap, cap) - owed
            for side, swept in ((1, self.is_sweep(won, lost)), (-1, self.is_sweep(lost, won))) if sweep else ():
                at = np.flatnonzero(swept)
                rows, weights = side * net[at], setting[at]
                points = rows + sweep.extra(np.maximum(0, rows))
                gain = np.clip(points, -cap, cap) - np.clip(rows, -cap, cap)
                if self.has_home_runs and (chance := weights.sum()):
                    run = self.home_run(swept, chance, jokers) / chance if side == 1 else self.runs_beside(jokers)[at]
                    in_run = np.clip(points + sweep.home_run_extra(np.maximum(0, points)), -cap, cap)
                    gain = gain + run * (in_run - np.clip(points, -cap, cap))
                total += side * weights @ gain
            return float(total)

        owed = chances @ self.declared
        return worth

    def losses(self, hand, plays):
        """What each play of the hand gives up against the best."""
        worth, ranking, natural = self.valuer(hand), self.rules.ranking, self.rules.best_natural(hand)
        made = [
            natural[1] if isinstance(play, Declaration) else tuple(power(row, ranking) for row in play.rows)
            for play in plays
        ]
        best = max(map(worth, [*best_settings(hand, ranking), *made, *(natural[1:] if natural else ())]))
        return [best - worth(one) for one in made]
