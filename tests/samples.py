import os
import sys
from pathlib import Path

import pytest

from thirteen_qt.core.cards import parse_cards
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Setting, find_foul, parse_play
from thirteen_qt.core.strength import strength
from thirteen_qt.match.rounds import CardSource, RoundRecord

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the outside test data is absent")
needs_a_deep_watch = pytest.mark.skipif(
    sys.platform == "win32" and "WINEPREFIX" in os.environ, reason="Wine watches only the subfolders that it saw made"
)

MEI = "Qc Qd Qh | 9c 9d 9h 2s 2d | 3s 4s 5s 6s 7s"
BO = "Ac Kd 8c | Jc Jd 7c 7d 3c | Ts Js Qs Ks Ah"
LAN = "Ad Kh 8d | 4c 4d 6c 6d 2c | 5c 5d 5h Tc Td"
KAI = "As Kc 9s | 8h 8s 3d 4h 6h | 2h 3h 7h Th Jh"
KAI_FOULS = "As Kc 9s | 2h 3h 7h Th Jh | 8h 8s 3d 4h 6h"
ROUND = f"Mei: {MEI}\nBo: {BO}\nLan: {LAN}\n"
BIG_ROUND = """Mei: Jk Kd 4c | 9s 9s 6s 3s 2s | Qc Qd Qh Qs Qs
Bo:  Kc Kh 4d | As Ks Js 8s 5s | 7c 7d 7h 2c 2d
Lan: Ac 8d 3c | Tc Td 6c 6d 2h | Jk 3h 4h 5h 6h
Kai: Ad Jc 8c | 5c 5d 3d 9c 8h | Ts Ts Th As 4s
Yu:  7s 4s 2s | Ah Jh 9d 8s 3s | Jd Js Ks 9h 6s
"""
"""Five players under `fujian-jokers`."""
SIX_PAIRS = "2c 2d 4c 4d 6h 6s 8h 8s Tc Td Qh Qs Ac"
ODD_HANDS = [
    parse_cards("2s 3s 4s 5s 6s 7s 8s 9s Ts Js Qs Ks As"),
    parse_cards("Ac Ad Ah As Kc Kd Kh Ks Qc Qd Qh Qs Jc"),
    parse_cards("2c 2d 2h 5c 5d 5h 9c 9d 9s Kc Kd Kh 7s"),
    parse_cards("2c 3d 4h 5s 7c 8d 9h Ts Qc Kd 2h 3s 4c"),
]
ODD_RULES = Rules.from_table(
    {
        "format": 1,
        "id": "odd",
        "flush": False,
        "wheel": "second",
        "bonus": {
            "front": {"pair": 2, "three_of_a_kind": 6},
            "middle": {"straight": 1, "full_house": 3, "four_of_a_kind": 8, "straight_flush": 10},
        },
        "sweep": {"needs": "majority", "points": 2, "multiplier": 2, "home_run_multiplier": 2},
        "naturals": {"three_flushes": 6, "six_pairs": 3},
    }
)
NATURAL_DEAL = 46
"""The first seat holds six pairs."""


def plays(*texts):
    return [parse_play(text) for text in texts]


def round_record(result, seating, *, chosen):
    """Makes a finished round of that result, for code that reads only the first seat's seating."""
    return RoundRecord(
        match=1,
        number=1,
        rules=result.rules,
        source=CardSource.NUMBERED,
        players=(),
        seatings=(seating,),
        totals=result.totals,
        finished="",
        plays=result.plays,
        payments=result.payments,
        chosen=chosen,
    )


def power(text, rules):
    return strength(parse_cards(text), rules.ranking)


def any_legal_setting(hand, rules, rng):
    while True:
        cards = tuple(rng.sample(hand, len(hand)))
        rows = (cards[:3], cards[3:8], cards[8:])
        if not find_foul(rows, rules.ranking):
            return Setting(*rows)


LINES = ("won1", "won2", "lost1", "lost2", "sweep", "rare", "match_won", "match_lost")
"""The remarks that every character has words for."""
