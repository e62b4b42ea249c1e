"""Rounds of five and of eight under `fujian-jokers`, each of which holds something that a showdown must tell."""

from dataclasses import replace

from tests.samples import plays
from thirteen_qt.core.cards import Card
from thirteen_qt.core.scoring import score_round
from thirteen_qt.rulebook.presets import preset

JOKERS = preset("fujian-jokers")
# The first two fronts tie. The first hand has a joker, a paired flush and five of a kind.
FIVE = (
    "Jk Kd 4c | 9s 9s 6s 3s 2s | Qc Qd Qh Qs Qs",
    "Kc Kh 4d | As Ks Js 8s 5s | 7c 7d 7h 2c 2d",
    "Ac 8d 3c | Tc Td 6c 6d 2h | Jk 3h 4h 5h 6h",
    "Ad Jc 8c | 5c 5d 3d 9c 8h | Ts Ts Th As 4s",
    "7s 4s 2s | Ah Jh 9d 8s 3s | Jd Js Ks 9h 6s",
)
# The first hand sweeps all seven, among 18 sweeps. The first and the sixth each hold an ace of spades.
MOON_SHOT = (
    "Qs Qs 5c | As Ah Ac 7s 7c | 9s 9h 9d 9c Kh",
    "Ad Ks Jd | 3h 3d 3c 5s 2h | 8h 8d 8c 6s 6h",
    "Jh Jd 3s | 8s 7h 6c 5d 4d | Ts Th Tc 6h 6d",
    "4s 4c 5s | Qh Qd Td 9c 3h | Ks Kc 2s 2c Jh",
    "Ad Tc 7s | Kd Kc 6d 5h 3s | Js Jc Jc 2d 2d",
    "Kd 5h 2h | As Ah 8c 7c 3c | 4s 4h 4h 9s 9h",
    "Qh Qc 4d | 7h 6c 5d 4c 3d | 8s 8h 8d Jk Js",
    "Ac Kh 6s | 2s 2c Jk Th 5c | 7d 7d Qd Td 9d",
)
# The third hand fouls, and the fifth and the seventh are six pairs.
NATURALS_AND_A_FOUL = (
    "Kh 6c 5d | As Ks Qs 9s 7s | Th Tc Tc Js Jh",
    "Ah Ad 4c | Ts Td 8h 8c 6d | Qs Qh Qd Jk Js",
    "7h 7h 8d | Ac Ac Qc 9c 5c | Td Jk 9d 4s 3h",
    "Kc 8h 3s | As Ah Ad 9c 6s | 7d 7d Jd 3d 2d",
    "Ts 2h 2c Th 4d 9s Kh 6s 9d 7s 6h Kd 7c",
    "5s 5h 8s | Kd Kc 9h 7c 4h | 3h 3d 3c 2s 2h",
    "Jc 8d 4h 2d 5s 6c 6d 2c 8c Ks 4c Jc 5h",
    "5d 5c 6h | Jh Jd 9h 4s 2s | Qh Qd Qc 3s 3c",
)
TWO_HORSES = replace(JOKERS, horse=Card.parse("As"), cap=24)
BANKED = replace(JOKERS, banker=True, banker_wins_ties=True, foul=6)
EVERY_KIND = (
    (FIVE, JOKERS),
    (FIVE, BANKED),
    (MOON_SHOT, TWO_HORSES),
    (NATURALS_AND_A_FOUL, BANKED),
    (NATURALS_AND_A_FOUL, replace(TWO_HORSES, foul="rows")),
)


def scored(hands, rules=JOKERS, banker=0):
    return score_round(plays(*hands), rules, banker)
