import zlib
from dataclasses import replace
from itertools import permutations
from operator import ge, gt
from random import Random
from statistics import fmean

import pytest

from tests.samples import ODD_RULES, SIX_PAIRS, any_legal_setting
from thirteen_qt.ai.bank import NATURALS, STRENGTH_BYTES, Bank, lacking_each_card
from thirteen_qt.ai.obvious import back_first
from thirteen_qt.ai.opponents import Field
from thirteen_qt.ai.splits import sensible_splits
from thirteen_qt.ai.valuation import Valuer
from thirteen_qt.core.cards import FACES, Card, Suit, parse_cards
from thirteen_qt.core.deal import deal_hands
from thirteen_qt.core.deck import STANDARD_DECK
from thirteen_qt.core.rules import Sweep
from thirteen_qt.core.scoring import score_round
from thirteen_qt.core.setting import Declaration, Setting
from thirteen_qt.core.strength import Ranking
from thirteen_qt.rulebook.presets import preset, preset_ids

UNBEATEN = replace(ODD_RULES, id="unbeaten", sweep=Sweep("unbeaten", 1, 3, 2))
BANKED = replace(UNBEATEN, id="banked", banker=True, banker_wins_ties=True, foul="rows")
NEWER = [
    BANKED,
    replace(BANKED, id="banked-capped-horse", cap=11, horse=Card.parse("Jd"), foul=20),
    replace(ODD_RULES, id="capped-majority", cap=5, foul="rows"),
    replace(preset("taiwan"), id="horse", horse=Card.parse("Ac"), foul=4),
    replace(preset("taiwan"), id="their-horse", horse=Card.parse("Ks"), ranking=Ranking(True, "highest")),
]


def bank_of(settings, rules):
    """Each declares if it can."""
    rows = zip(*(setting.strengths(rules.ranking) for setting in settings), strict=True)
    naturals = [rules.best_natural(setting.cards) for setting in settings]
    return Bank(
        rules.deck(4),
        rules.ranking,
        lacking_each_card([setting.cards for setting in settings], rules.deck(4)),
        tuple(b"".join(made.to_bytes(STRENGTH_BYTES) for made in row) for row in rows),
        bytes(NATURALS.index(natural and natural[0]) for natural in naturals),
    )


def in_every_suit_order(setting):
    for order in permutations(Suit):
        swap = dict(zip(Suit, order, strict=True))
        yield Setting(*(tuple(Card(card.rank, swap[card.suit]) for card in row) for row in setting.rows))


@pytest.mark.parametrize("rules", [*map(preset, preset_ids()), ODD_RULES, UNBEATEN, *NEWER], ids=lambda rules: rules.id)
@pytest.mark.parametrize(
    "hand", [parse_cards(SIX_PAIRS), parse_cards("Ac 2d 3h 4s 5c 9c 9d 9h Kc Kd Qs Qh 7s")], ids=["natural", "wheel"]
)
def test_a_value_is_the_mean_score_against_the_hands_that_share_no_card(rules, hand):
    rng, rest = Random(5), [card for card in FACES if card not in hand]
    theirs = [rng.sample(rest, 13) for _ in range(60)] + [*deal_hands(1)]
    theirs += [parse_cards("3c 3d 5d 5h 7c 7d Jc Jd Js Kh Ks Ad Ah")] * 4
    settings = [rng.choice(sensible_splits(cards, rules.ranking)).setting(cards, rules.ranking) for cards in theirs]
    met = [
        Declaration(setting.cards) if rules.best_natural(setting.cards) else setting
        for original in settings
        for setting in in_every_suit_order(original)
        if not set(setting.cards) & set(hand)
    ]
    for is_banker in {False, rules.banker}:
        study = Valuer(rules, bank_of(settings, rules)).study(hand, players=2, is_banker=is_banker)
        mine = [option.setting for option in study.options()[::6]] + [any_legal_setting(hand, rules, rng)]
        foul = Setting(mine[0].front, mine[0].back, mine[0].middle)
        for play in mine + [Declaration(hand)] * bool(rules.best_natural(hand)) + [foul] * bool(rules.foul):
            scores = [score_round([play, other], rules, banker=int(not is_banker)).totals[0] for other in met]
            assert study.assess(play).expected == pytest.approx(fmean(scores))
        rows = [other.strengths(rules.ranking) for other in met if isinstance(other, Setting)]
        beats = ge if is_banker and rules.banker_wins_ties else gt
        strengths = enumerate(mine[0].strengths(rules.ranking))
        chances = [fmean(beats(made, other[row]) for other in rows) for row, made in strengths]
        assert study.assess(mine[0]).chances == pytest.approx(chances)


@pytest.mark.parametrize("rules", [preset("shisanshui"), ODD_RULES, BANKED], ids=lambda rules: rules.id)
def test_the_runners_are_those_that_sweep_the_next_two_seats(rules):
    deals = [[back_first(hand, rules.ranking) for hand in deal_hands(number)] for number in range(15)]
    expected = ""
    for seat in range(4):
        for deal in deals:
            three = [deal[(seat + on) % 4] for on in range(3)]
            three = [Declaration(play.cards) if rules.best_natural(play.cards) else play for play in three]
            paid = score_round(three, rules).payments
            expected += "01"[sum(one.reason == "sweep" and one.winner == 0 for one in paid) == 2]
    field = Field(bank_of([deal[seat] for seat in range(4) for deal in deals], rules), rules)
    assert sum(field.runners(4)) == int(expected, 2) > 0


def test_a_bank_survives_its_file_and_moves_its_wheels():
    rules = preset("classic")
    hands = [parse_cards("Ac 2d 3h 4s 5c 9c 9d Jh Kc Qd 8s 7h 7s"), *deal_hands(2)]
    settings = [back_first(hand, rules.ranking) for hand in hands]
    bank, other = bank_of(settings, rules), replace(rules, ranking=Ranking(wheel="second"))
    assert Bank.from_bytes(bank.to_bytes(), STANDARD_DECK) == bank
    assert bank.ranked_by(other.ranking) == bank_of(settings, other)
    assert bank.ranked_by(other.ranking).rows != bank.rows
    packed = bank.to_bytes()
    for damaged in (b"", packed[:-1], packed[:40] + b"??" + packed[42:], zlib.compress(zlib.decompress(packed)[:-1])):
        with pytest.raises(ValueError, match="bank"):
            Bank.from_bytes(damaged, STANDARD_DECK)
