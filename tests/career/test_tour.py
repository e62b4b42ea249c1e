from dataclasses import replace
from random import Random

import pytest

from tests.samples import round_record
from thirteen_qt.ai.advice import judged
from thirteen_qt.career.guide import Cue, GuideStep, guide_card_by_card, judge_rows
from thirteen_qt.career.stars import Aim, Goal, progress_towards
from thirteen_qt.career.tour import TOUR, Progress, stars_won, stops
from thirteen_qt.core.deal import SeatView, deal_hands
from thirteen_qt.core.draft import Draft
from thirteen_qt.core.scoring import score_round
from thirteen_qt.core.setting import Row, parse_play
from thirteen_qt.match.rounds import Seating
from thirteen_qt.packs.outfit import Outfit
from thirteen_qt.plugin_host.bots import take_turn
from thirteen_qt.rulebook.presets import preset

MEI = "Qc Qd Qh | 9c 9d 9h 2s 2d | 3s 4s 5s 6s 7s"
BO = "Ac Kd 8c | Jc Jd 7c 7d 3c | Ts Js Qs Ks Ah"
LAN = "Ad Kh 8d | 4c 4d 6c 6d 2c | 5c 5d 5h Tc Td"
KAI = "As Kc 9s | 8h 8s 3d 4h 6h | 2h 3h 7h Th Jh"


def played(*hands, rules="taiwan", loss=0.0, hinted=False, chosen=False):
    result = score_round(list(map(parse_play, hands)), preset(rules))
    return round_record(result, Seating("person:1", loss, hinted), chosen=chosen)


def test_each_stop_has_a_host_cards_a_background_and_a_twist_of_its_own():
    assert len(stops()) >= 12
    for own in (
        lambda stop: stop.bots[0],
        lambda stop: stop.outfit["pictures"],
        lambda stop: stop.outfit["backgrounds"],
        lambda stop: (stop.rules_id, stop.players),
    ):
        assert len(set(map(own, stops()))) == len(stops())
    assert stops()[-1].bots == ("master",)


@pytest.mark.parametrize("stop", stops(), ids=lambda stop: stop.id)
def test_a_stop_is_whole(stop, plugins):
    assert len(stop.goals) == 3
    assert stop.goals[-1].aim is Aim.SKILL
    assert (TOUR / "landmarks" / f"{stop.id}.svg").is_file()
    assert (TOUR / "skies" / f"{stop.sky}.svg").is_file()
    assert set(stop.outfit.values()) <= {part.id for part in Outfit.of(stop.outfit, plugins.catalogue).parts.values()}
    for words in (stop.name, stop.twist, stop.tip):
        assert set(words) == {"en", "zh_TW", "zh_CN"}
        assert words["zh_TW"].encode("big5") and words["zh_CN"].encode("gb2312")


@pytest.mark.parametrize("stop", stops(), ids=lambda stop: stop.id)
def test_a_lessons_answer_is_the_best_play_and_gains_wherever_the_bank_is(stop, plugins):
    own, *others = deal_hands(stop.lesson, stop.players)
    assert sorted(stop.answer.cards) == sorted(own)
    for banker in range(stop.players) if stop.rules.banker else [None]:
        views = [SeatView(hand, stop.rules, stop.players, seat == banker) for seat, hand in enumerate(others, 1)]
        plays = [
            take_turn(plugins.builtin_bots[bot], view, Random(0)).play
            for bot, view in zip(stop.bots, views, strict=True)
        ]
        assert judged(stop.answer, stop.rules, stop.players, banker == 0).loss < 0.01
        assert score_round([stop.answer, *plays], stop.rules, banker or 0).totals[0] > 0


@pytest.mark.parametrize(
    ("aim", "first", "last"),
    [
        (Aim.FINISH, 1, 1),
        (Aim.HOST, 161, -160),
        (Aim.WIN, 159, -160),
        (Aim.POINTS, 120, -40),
        (Aim.ROUNDS, 1, 0),
        (Aim.FRONTS, 3, 2),
        (Aim.FLUSHES, 0, 1),
        (Aim.BONUSES, 1, 0),
        (Aim.SWEEPS, 3, 0),
    ],
)
def test_what_each_aim_counts_in_the_worked_round(aim, first, last):
    for hands, reached in (((MEI, BO, LAN, KAI), first), ((KAI, MEI, BO, LAN), last)):
        assert progress_towards(Goal(aim), [played(*hands)])[1:3] == (reached, reached >= 1)
    assert not progress_towards(Goal(aim), []).is_met


def test_a_shared_lead_is_first_place_but_does_not_beat_the_host():
    level = [played(MEI, BO), played(BO, MEI)]
    assert [progress_towards(Goal(aim), level).is_met for aim in (Aim.WIN, Aim.HOST)] == [True, False]


def test_skill_takes_no_luck_leaves_out_the_lesson_and_is_lost_with_one_hint():
    goal, lesson = Goal(Aim.SKILL, 0.3), played(BO, MEI, loss=3, hinted=True, chosen=True)
    rounds = [lesson, played(BO, MEI, loss=0.6), played(BO, MEI)]
    assert progress_towards(goal, rounds)[1:] == (0.3, True, False)
    assert progress_towards(goal, [*rounds, played(MEI, BO, loss=0.36)])[1:] == (0.32, False, False)
    assert progress_towards(goal, [*rounds, played(MEI, BO, hinted=True)])[1:] == (None, False, True)
    assert progress_towards(goal, [lesson])[1:] == (None, False, False)


def test_no_star_comes_before_the_last_round():
    stop, won = stops()[0], played(MEI, BO)
    assert stars_won(stop, [won] * (stop.rounds - 1)) == []
    assert stars_won(stop, [won] * stop.rounds) == [Aim.FINISH, Aim.HOST, Aim.SKILL]


def test_any_star_opens_the_next_stop_and_unknown_ones_count_for_nothing():
    progress = Progress({("taipei", "skill"): 1, ("atlantis", "win"): 2, ("hsinchu", "juggling"): 3})
    assert (progress.stars, progress.most_stars, progress.next_stop) == (1, 36, stops()[1])
    assert [progress.is_open(stop) for stop in stops()[:3]] == [True, True, False]
    assert Progress({(stop.id, "skill"): 1 for stop in stops()}).next_stop is None


def test_following_the_guide_sets_the_first_hand_from_any_muddle():
    stop, rng = stops()[0], Random(0)
    for _ in range(60):
        cards = rng.sample(stop.answer.cards, 13)
        draft = replace(Draft.dealt(cards), rows=tuple(tuple(cards[at : at + rng.randrange(4)]) for at in (0, 3, 8)))
        selected = set(rng.sample(cards, rng.randrange(4)))
        for _ in range(12):
            cue, row, pointed_at = guide_card_by_card(draft, selected, stop.answer, stop.rules.ranking)
            if cue in (Cue.PICK, Cue.UNPICK):
                selected ^= pointed_at
            elif cue is Cue.PLACE:
                draft, selected = draft.placed(selected, row), set()
            elif cue is Cue.TAKE_BACK:
                draft, selected = draft.returned(draft.rows[row]), set()
        assert cue is Cue.RIGHT
        assert set(draft.rows[Row.BACK]) == set(stop.answer.back)


def test_a_later_lesson_tells_the_idea_from_a_legal_miss_and_a_foul():
    stop = stops()[1]
    dealt = Draft.dealt(stop.answer.cards)
    for rows, cue in (
        ("Kh Kc 3c | As Ah 9s 5s 7h | Jc Ts 9h 8d 7c", Cue.RIGHT),
        ("7h 5s 3c | As Ah Kh Kc 9h | Jc Ts 9s 8d 7c", Cue.OTHERWISE),
        ("As Ah 3c | Kh Kc 9s 5s 7h | Jc Ts 9h 8d 7c", Cue.FOUL),
    ):
        assert judge_rows(dealt.set_as(parse_play(rows)), stop.answer, stop.rules.ranking) == GuideStep(cue)
    assert judge_rows(dealt, stop.answer, stop.rules.ranking) == GuideStep(Cue.TIP)


def test_the_right_categories_of_the_wrong_ranks_miss_the_lesson():
    stop, low_in_front = stops()[4], parse_play("6d 6c Tc | Js Jd Ks 8d 5h | As Ah Qd Qc 2c")
    draft = Draft.dealt(stop.answer.cards).set_as(low_in_front)
    assert judge_rows(draft, stop.answer, stop.rules.ranking) == GuideStep(Cue.OTHERWISE)
