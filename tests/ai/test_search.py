from itertools import combinations, product
from operator import ge

import pytest

from tests.samples import ODD_HANDS
from thirteen_qt.ai.master import valuer_for
from thirteen_qt.ai.search import undominated_settings
from thirteen_qt.ai.splits import sensible_splits
from thirteen_qt.ai.valuation import different_shapes
from thirteen_qt.core.cards import JOKER, parse_cards, told_apart
from thirteen_qt.core.deal import deal_hands
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.strength import LEAD_SHIFT, category_of, strength
from thirteen_qt.rulebook.presets import preset


def every_legal_setting(hand, ranking):
    hand = told_apart(hand)
    fives = {frozenset(five): strength(five, ranking) for five in combinations(hand, 5)}
    for front in combinations(hand, 3):
        rest, ahead = frozenset(hand) - set(front), strength(front, ranking)
        for middle in map(frozenset, combinations(rest, 5)):
            if ahead <= fives[middle] <= fives[rest - middle]:
                yield ahead, fives[middle], fives[rest - middle]


@pytest.mark.parametrize("rules", ["classic", "taiwan"])
@pytest.mark.parametrize(
    "hand",
    [
        *deal_hands(3)[:2],
        parse_cards("2s 3s 4s 5s 6s 7s 8s 9s Ts Js Qs Ks As"),
        parse_cards("9s 9s 9h 9h 9c 9d 2s 2s 5s 5h Ks Kd 3c"),
        *((*deal_hands(jokers, 8, Deck(4))[0][jokers:], *[JOKER] * jokers) for jokers in range(5)),
    ],
)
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


@pytest.mark.parametrize("rules", ["classic", "classic-flush", "taiwan"])
def test_the_quick_search_is_legal_and_misses_nothing_but_kickers(rules):
    ranking = preset(rules).ranking
    for hand in [*ODD_HANDS, *(hand for number in range(12) for hand in deal_hands(number))]:
        splits = sensible_splits(hand, ranking)
        for split in splits:
            setting = split.setting(hand, ranking)
            assert sorted(setting.cards) == sorted(hand)
            assert list(setting.strengths(ranking)) == list(split.strengths) == sorted(split.strengths)
        # With a high card in front or in the middle, the leading rank is itself a kicker.
        found = [[made >> LEAD_SHIFT for made in split.strengths] for split in splits]
        for strengths, _ in undominated_settings(hand, ranking):
            wanted = [made >> LEAD_SHIFT if category_of(made) else 0 for made in strengths]
            assert any(all(map(ge, kept, wanted)) for kept in found), hand


def test_suggestions_start_with_the_best_and_differ_in_shape():
    counts = set()
    for hand in (hand for number in range(10) for hand in deal_hands(number)):
        options = valuer_for(preset("classic-flush"), 4).options(hand)
        suggested = different_shapes(options, 5)
        assert suggested[0].expected == max(option.expected for option in options)
        assert len({option.shape for option in suggested}) == len(suggested)
        assert different_shapes(options, 2) == suggested[:2]
        counts.add(len(suggested))
    assert max(counts) > 2
