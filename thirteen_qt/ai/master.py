"""Finds the bank that the master plays some rules by."""

import threading
from dataclasses import replace
from functools import lru_cache
from math import sqrt
from pathlib import Path

from thirteen_qt.ai import bank_files
from thirteen_qt.ai.bank import Bank
from thirteen_qt.ai.valuation import Valuer
from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.core.deck import Deck, deck_with
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import score_hands
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category
from thirteen_qt.rulebook.presets import preset, preset_ids

_SPREAD_TABLES = 300
_LOADING = threading.Lock()
"""The bots ask for a table at once, from a thread each. This lock lets one of them read it for all."""


def valuer_for(rules: Rules, players: int) -> Valuer:
    """Returns the master for these rules at that table. Custom rules borrow a preset's bank until they are tuned."""
    deck = rules.deck(players)
    with _LOADING:
        tuned = None if has_shipped_table(rules) else bank_files.version(bank_files.tuned(rules, deck))
        return _valuer(rules, deck, tuned)


@lru_cache(maxsize=32)
def has_shipped_table(rules: Rules) -> bool:
    """Says whether the rules are played as some preset is, whatever they are called and however many suits they add."""
    # Most rules are the preset of their own name, and then no other preset need be read.
    if rules.id in preset_ids() and _is_played_alike(preset(rules.id), rules):
        return True
    return any(_is_played_alike(preset(rules_id), rules) for rules_id in preset_ids())


def tuned_hands(rules: Rules, deck: Deck) -> int:
    """Counts the hands in the table that was tuned for these rules: 0 if there is none, or it is damaged."""
    version = bank_files.version(bank_files.tuned(rules, deck))
    return _size_of(deck, *version) if version else 0


@lru_cache(maxsize=8)
def spread(rules: Rules, deck: Deck) -> float:
    """Measures the standard deviation of a duel's points. A table's errors grow with it."""
    bank = _shipped(rules, deck)
    hands = list(zip(*(bank.strengths(row, _SPREAD_TABLES * USUAL_PLAYERS) for row in Row), strict=True))
    duels = []
    for table in range(_SPREAD_TABLES):
        payments = score_hands(hands[table::_SPREAD_TABLES], rules, horses=[table % USUAL_PLAYERS])
        for other in range(1, USUAL_PLAYERS):
            duels.append(sum(paid.for_seat(0) for paid in payments if other in (paid.winner, paid.loser)))
    return sqrt(sum(points**2 for points in duels) / len(duels))


@lru_cache(maxsize=8)
def _size_of(deck: Deck, file: Path, *stamp: int) -> int:
    return len(bank_files.read(file, deck) or ())


def _shipped(rules: Rules, deck: Deck) -> Bank:
    nearest = _nearest(rules, deck.added_suits)
    packed = bank_files.shipped(nearest.id, deck.added_suits).read_bytes()
    return Bank.from_bytes(packed, deck_with(deck.added_suits, nearest.jokers))


def _is_played_alike(one: Rules, other: Rules) -> bool:
    return replace(one, foul=other.foul, extra_suits=other.extra_suits).substance == other.substance


@lru_cache(maxsize=3)
def _valuer(rules: Rules, deck: Deck, tuned_version: object) -> Valuer:
    tuned = bank_files.read(bank_files.tuned(rules, deck), deck) if tuned_version else None
    return Valuer(rules, tuned or _shipped(rules, deck))


@lru_cache(maxsize=32)
def _nearest(rules: Rules, added_suits: int) -> Rules:
    """Returns the preset that is played most like these rules, of those that have a bank with the added suits."""

    def distance(other: Rules) -> tuple[bool, bool, bool, float]:
        # Four of a kind and better are too rare to change how the other hands are played.
        apart = sum(
            abs(rules.bonus(row, kind) - other.bonus(row, kind)) * (1 if kind < Category.FOUR_OF_A_KIND else 0.1)
            for row in Row
            for kind in Category
        )
        apart += sum(abs(_duel_pay(rules, *duel) - _duel_pay(other, *duel)) for duel in ((3, 0), (2, 1), (2, 0)))
        differs = other.ranking.flush != rules.ranking.flush, bool(other.jokers) != bool(rules.jokers)
        return not _is_played_alike(other, rules), *differs, apart

    offered = [rules_id for rules_id in preset_ids() if bank_files.shipped(rules_id, added_suits).exists()]
    return min(map(preset, offered), key=distance)


def _duel_pay(rules: Rules, won: int, lost: int) -> float:
    """Returns what a duel with those rows won and lost pays, without bonuses."""
    net = won - lost
    paid = net + (rules.sweep.extra(net) if rules.sweep and rules.sweep.is_made(won, lost) else 0)
    return min(paid, rules.cap or paid)
