from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from itertools import pairwise
from random import Random

import pytest

from tests.samples import KAI, ODD_HANDS, ODD_RULES, SIX_PAIRS, any_legal_setting
from thirteen_qt.ai import coach
from thirteen_qt.ai.accuracy import loss_scale
from thirteen_qt.ai.lessons import Lesson, LessonKind
from thirteen_qt.ai.master import valuer_for
from thirteen_qt.ai.obvious import back_first
from thirteen_qt.ai.search import undominated_settings
from thirteen_qt.career.daily import daily_hand
from thirteen_qt.career.rating import rating
from thirteen_qt.core.cards import format_cards
from thirteen_qt.core.deal import SeatView, deal_hands
from thirteen_qt.core.setting import Declaration, IllegalError, Row, Setting, parse_play
from thirteen_qt.core.strength import Category, category_of
from thirteen_qt.plugin_api import ranked_options
from thirteen_qt.rulebook.presets import preset, preset_ids

FLUSH, TAIWAN = preset("classic-flush"), preset("taiwan")
HANDS = [hand for number in range(5) for hand in deal_hands(number)]
every_rules = pytest.mark.parametrize("rules", [*map(preset, preset_ids()), ODD_RULES], ids=lambda rules: rules.id)


@every_rules
def test_hints_options_and_reviews_agree_with_the_master(rules):
    for hand in HANDS[:8] + ODD_HANDS:
        view = SeatView(hand, rules)
        best, advice, options = coach.best_play(view), coach.advise(view, 3), ranked_options(view)
        assert best == coach.assess(best.play, view)
        assert advice[0] == coach.assess(options[0].setting, view)
        assert advice[0] == best or (isinstance(best.play, Declaration) and best.expected > advice[0].expected)
        assert all(one.expected >= other.expected for one, other in pairwise(options))
        shapes = {tuple(map(category_of, hint.play.strengths(rules.ranking))) for hint in advice}
        assert len(shapes) == len(advice) <= 3
        assert coach.review(best.play, rules) == (best, best, 0, Lesson(LessonKind.BEST), loss_scale(rules, 4))


@pytest.mark.parametrize("rules", [preset("classic"), TAIWAN], ids=lambda rules: rules.id)
def test_the_masters_short_cuts_cost_next_to_nothing(rules):
    lost = 0
    for hand in HANDS:
        study = valuer_for(rules, 4).study(hand)
        exact = max(study.odds.expected(strengths) for strengths, _ in undominated_settings(hand, rules.ranking))
        lost += max(0, exact - study.best_play().expected)
    assert lost / len(HANDS) < 0.001


def test_the_master_counts_the_cards_it_holds():
    def front_chance(middle):
        play = parse_play(f"Kc Kd 2c | {middle} | 6s 7s 8s 9s Ts")
        return coach.assess(play, SeatView(play.cards, FLUSH)).chances[Row.FRONT]

    assert front_chance("Ac Ad Ah 3d 4h") > front_chance("5c 5d 5h 3d 4h") + 0.05


def test_home_runs_count_only_at_a_table_of_four():
    strong, weak = "Ac Ad Kh | 9c 9d 9h 2s 2d | Qs Qh Qd 3s 3d", "8c 5d 3h | Jc 9d 7h 4s 2d | Qs Qh 6d 3s 2c"
    for text, sign in ((strong, 1), (weak, -1)):
        play = parse_play(text)
        two, three, four = (coach.assess(play, SeatView(play.cards, TAIWAN, seats)).expected for seats in (2, 3, 4))
        assert two == three
        assert sign * (four - three) > 0.1


@pytest.mark.parametrize(
    ("rules", "played", "lesson"),
    [
        (FLUSH, "Js 8d 3c | Kc Kd 4h 4s 2c | 5h 6h 9h Th Ah", (LessonKind.SPLIT, Row.FRONT, Category.TWO_PAIR)),
        (FLUSH, "2h 2c 7d | 5s 5h 4s 4d 8h | Ks Kh Kd Qh Qd", (LessonKind.HIGHER, Row.FRONT, Category.PAIR)),
        (FLUSH, "6h 6d Ks | 9s 9d Jc 8s 7c | Ah Th 4h 3h 2h", (LessonKind.MAKE, Row.MIDDLE, Category.STRAIGHT)),
        (FLUSH, "Qd Th 7c | 4d 4c 3s 3d Ks | Jh Jd Jc 7s 7h", (LessonKind.BONUS, Row.MIDDLE, Category.FULL_HOUSE)),
        (TAIWAN, "2c 2d Ac | 4c 4d 6h 6s Tc | Qh Qs 8h 8s Td", (LessonKind.DECLARE, None, None)),
        (TAIWAN, "Ac Ad Ah As Kc Kd Kh Ks Qc Qd 2h 2s 3c", (LessonKind.DECLINE, None, None)),
    ],
)
def test_the_lesson_names_the_mistake(rules, played, lesson):
    assert coach.review(parse_play(played), rules).lesson[:3] == lesson


@every_rules
def test_every_lesson_is_true_of_the_two_settings(rules):
    rng = Random(1)
    for hand in HANDS:
        for play in (back_first(hand, rules.ranking), any_legal_setting(hand, rules, rng)):
            played, best, loss, (kind, row, category, chance, instead_of), _ = coach.review(play, rules)
            assert loss == pytest.approx(best.expected - played.expected)
            assert (kind is LessonKind.BEST, kind is LessonKind.CLOSE) == (loss == 0, 0 < loss < 0.02)
            if row is None:
                continue
            had, made = (list(map(category_of, one.play.strengths(rules.ranking))) for one in (played, best))
            assert (chance, instead_of) == (best.chances[row], played.chances[row])
            assert chance > instead_of or kind is LessonKind.BONUS
            assert {
                LessonKind.SPLIT: made.count(category) < had.count(category),
                LessonKind.MAKE: category is made[row] > had[row],
                LessonKind.HIGHER: category is made[row] is had[row],
                LessonKind.BONUS: category is made[row] and rules.bonus(row, made[row]) > rules.bonus(row, had[row]),
                LessonKind.SWEEP: rules.sweep is not None,
            }[kind]


def test_the_order_of_the_cards_makes_no_difference():
    for hand in HANDS:
        best = coach.best_play(SeatView(hand[::-1], FLUSH)).play
        assert best == coach.best_play(SeatView(hand, FLUSH)).play
        assert coach.review(Setting(*(row[::-1] for row in best.rows)), FLUSH).loss == 0


@pytest.mark.parametrize("text", [KAI, SIX_PAIRS])
def test_an_illegal_play_has_no_review(text):
    with pytest.raises(IllegalError):
        coach.review(parse_play(text), preset("classic"))


def test_threads_get_the_same_answers():
    views = [SeatView(hand, preset(rules)) for rules in ("classic", "taiwan") for hand in HANDS]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(coach.best_play, views)) == list(map(coach.best_play, views))


def test_the_rating_falls_as_the_loss_grows():
    ratings = [rating(loss) for loss in (0, 0.002, 0.05, 0.3, 1, 3, 1000)]
    assert ratings == sorted(set(ratings), reverse=True)
    assert (ratings[0], ratings[-1]) == (2800, 100)


@every_rules
def test_a_tricky_hand_punishes_the_obvious_setting_in_various_ways(rules):
    rng = Random(3)
    hands = [coach.tricky_hand(rules, rng) for _ in range(10)]
    reviews = [coach.review(back_first(hand, rules.ranking), rules) for hand in hands]
    assert not any(map(rules.best_natural, hands))
    assert min(review.loss for review in reviews) > 0.2
    assert len({review.lesson[:3] for review in reviews}) >= 3 or rules is ODD_RULES
    assert hands[0] == coach.tricky_hand(rules, Random(3))


def test_the_daily_hand_never_changes_and_is_seldom_obvious():
    assert format_cards(daily_hand(date(2027, 1, 1))) == "As Ah Kd Qs Qh Qd Jd 9s 8d 7d 7c 4s 2h"
    hands = {daily_hand(date(2027, 1, 1) + timedelta(days)) for days in range(30)}
    assert len(hands) == 30
    assert sum(coach.review(back_first(hand, FLUSH.ranking), FLUSH).loss > 0.1 for hand in hands) > 20
