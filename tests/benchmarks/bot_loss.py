"""Measures the points that the built-in bot gives up, per hand and opponent.

Opponents are a bank of hands that the bot set, from deals that its tables were not built on. For each
measured hand, only those count that share no card with it, in any of the 24 orders of the suits.

    python tests/benchmarks/bot_loss.py
"""

import statistics
from functools import partial
from itertools import permutations
from multiprocessing import Pool
from random import Random

import numpy as np

from thirteen_qt.core.cards import Suit
from thirteen_qt.core.deal import SeatView, deal_hands
from thirteen_qt.core.search import undominated_settings
from thirteen_qt.core.strength import strength
from thirteen_qt.core.valuation import Valuer
from thirteen_qt.host.bots import take_turn
from thirteen_qt.host.plugins import STRONGEST_BOT, Plugins
from thirteen_qt.presets import preset

BANK_DEALS, MEASURED_DEALS = range(10**6, 10**6 + 3000), range(2 * 10**6, 2 * 10**6 + 500)
BOT = Plugins().builtin_bots[STRONGEST_BOT]


def mask(hand, suits=tuple(Suit)):
    return sum(1 << (13 * suits.index(card.suit) + card.rank - 2) for card in hand)


def played(rules, hand):
    return [strength(row, rules.ranking) for row in take_turn(BOT, SeatView(hand, rules), Random(0)).play.rows]


def measure(rules):
    bank = [hand for number in BANK_DEALS for hand in deal_hands(number)]
    with Pool() as pool:
        rows = np.array(pool.map(partial(played, rules), bank))
    masks = np.array([[mask(hand, suits) for hand in bank] for suits in permutations(Suit)])
    losses = {"built-in bot": [], "strongest back first": []}
    for hand in (hand for number in MEASURED_DEALS for hand in deal_hands(number)):
        met = rows[np.nonzero(masks & mask(hand) == 0)[1]]
        valuer = Valuer(rules, np.sort(met, axis=0).T.tolist())
        worth = [valuer.expected(choice.strengths) for choice in undominated_settings(hand, rules.ranking)]
        losses["built-in bot"].append(max(worth) - valuer.expected(played(rules, hand)))
        losses["strongest back first"].append(max(worth) - worth[0])
    for way, loss in losses.items():
        margin = 1.96 * statistics.stdev(loss) / len(loss) ** 0.5
        print(f"{rules.id:14} {way:21} {statistics.mean(loss):.4f} ± {margin:.4f}", flush=True)


if __name__ == "__main__":
    for rules_id in ("classic", "classic-flush"):
        measure(preset(rules_id))
