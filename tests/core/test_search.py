from itertools import combinations, product
from operator import ge
from random import Random

import pytest

from tests.samples import any_legal_setting
from thirteen_qt.core.cards import parse_cards
from thirteen_qt.core.deal import deal_hands
from thirteen_qt.core.scoring import score_round
from thirteen_qt.core.search import undominated_settings
from thirteen_qt.core.strength import strength
from thirteen_qt.core.valuation import Valuer, different_shapes
from thirteen_qt.presets import preset, preset_ids, valuer_for


def every_legal_setting(hand, ranking):
    fives = {frozenset(five): strength(five, ranking) for five in combinations(hand, 5)}
    for front in combinations(hand, 3):
        rest, ahead = frozenset(hand) - set(front), strength(front, ranking)
        for middle in map(frozenset, combinations(rest, 5)):
            if ahead <= fives[middle] <= fives[rest - middle]:
                yield ahead, fives[middle], fives[rest - middle]


@pytest.mark.parametrize("rules", ["classic", "taiwan"])
@pytest.mark.parametrize("hand", [*deal_hands(3)[:2], parse_cards("2s 3s 4s 5s 6s 7s 8s 9s Ts Js Qs Ks As")])
def test_the_search_agrees_with_trying_all_72072(rules, hand):
    ranking = preset(rules).ranking
    legal = set(every_legal_setting(hand, ranking))
    found = undominated_settings(hand, ranking)
    best = [candidate.strengths for candidate in found]
    assert set(best) <= legal
    assert all(any(all(map(ge, kept, other)) for kept in best) for other in legal)
    assert not any(all(map(ge, one, other)) for one, other in product(best, best) if one != other)
    for strengths, setting in found:
        assert sorted(setting.cards) == sorted(hand)
        assert tuple(strength(row, ranking) for row in setting.rows) == strengths


@pytest.mark.parametrize("rules", list(map(preset, preset_ids())), ids=preset_ids())
def test_against_one_known_opponent_the_value_is_the_score(rules):
    rng = Random(5)
    for number in range(60):
        table = [any_legal_setting(hand, rules, rng) for hand in deal_hands(number, 2)]
        mine, theirs = ([strength(row, rules.ranking) for row in setting.rows] for setting in table)
        assert Valuer(rules, [[row] for row in theirs]).expected(mine) == score_round(table, rules).totals[0]


def test_suggestions_start_with_the_best_and_differ_in_shape():
    counts = set()
    for hand in (hand for number in range(10) for hand in deal_hands(number)):
        options = valuer_for(preset("classic-flush")).options(hand)
        suggested = different_shapes(options, 5)
        assert suggested[0].expected == max(option.expected for option in options)
        assert len({option.shape for option in suggested}) == len(suggested)
        assert different_shapes(options, 2) == suggested[:2]
        counts.add(len(suggested))
    assert max(counts) > 2
