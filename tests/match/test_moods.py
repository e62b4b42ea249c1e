from itertools import pairwise
from random import Random

import pytest

from tests.samples import BO, KAI, LAN, LINES, MEI, any_legal_setting, plays
from thirteen_qt.core.cards import FACES
from thirteen_qt.core.scoring import score_round
from thirteen_qt.match.moods import QUIET_ROUNDS, Chatter, Mood, Remark, match_moods, round_moods
from thirteen_qt.rulebook.presets import preset

UP, DOWN = Mood.PLEASED, Mood.DISMAYED


@pytest.mark.parametrize(
    ("totals", "moods"),
    [
        ((0, 0), [None, None]),
        ((1, -1), [UP, DOWN]),
        ((9, 1, -3, -7), [UP, None, DOWN, DOWN]),
        ((1, 1, -1, -1), [UP, UP, DOWN, DOWN]),
    ],
)
def test_a_middling_round_moves_nobody(totals, moods):
    assert round_moods(totals) == moods


def test_only_the_winners_of_a_match_are_pleased():
    assert match_moods((8, 8, 2, -18)) == [UP, UP, None, DOWN]


def test_a_home_run_is_always_remarked_on_and_in_other_words_each_time():
    result, chatter = score_round(plays(MEI, BO, LAN, KAI), preset("taiwan")), Chatter()
    remarks = [chatter.on_round(result, ["owl", None, None, None]) for _ in range(4)]
    assert remarks == [Remark(0, line) for line in ("sweep", "won1", "won2", "sweep")]


def test_remarks_are_rare_and_suit_the_result():
    rules, rng, chatter, spoken_in = preset("classic"), Random(1), Chatter(), []
    for number in range(200):
        deck = rng.sample(FACES, 52)
        result = score_round([any_legal_setting(deck[seat::4], rules, rng) for seat in range(4)], rules)
        if remark := chatter.on_round(result, [None, "owl", "pig", None]):
            spoken_in.append(number)
            assert remark.seat in (1, 2)
            assert remark.line in LINES
            assert remark.line.startswith("lost") == (result.totals[remark.seat] < 0)
    assert len(spoken_in) > 20
    assert min(later - earlier for earlier, later in pairwise(spoken_in)) > QUIET_ROUNDS


def test_the_best_placed_character_has_the_last_word():
    speakers = [None, "owl", "pig"]
    assert Chatter().on_match((-5, 1, 4), speakers) == Remark(2, "match_won")
    assert Chatter().on_match((9, -1, -8), speakers) == Remark(1, "match_lost")
    assert Chatter().on_match((1, -1), [None, None]) is None
