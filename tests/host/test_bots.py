from dataclasses import fields
from random import Random

import pytest

from thirteen_qt.core.cards import DECK, parse_cards
from thirteen_qt.core.deal import SeatView, deal_hands
from thirteen_qt.core.scoring import check_play, score_round
from thirteen_qt.core.search import undominated_settings
from thirteen_qt.host.bots import take_turn
from thirteen_qt.host.plugins import STRONGEST_BOT
from thirteen_qt.plugin_api import Bot
from thirteen_qt.presets import preset, preset_ids

CLASSIC = preset("classic")
ODD_HANDS = [
    parse_cards("2s 3s 4s 5s 6s 7s 8s 9s Ts Js Qs Ks As"),
    parse_cards("Ac Ad Ah As Kc Kd Kh Ks Qc Qd Qh Qs Jc"),
    parse_cards("2c 2d 2h 5c 5d 5h 9c 9d 9s Kc Kd Kh 7s"),
    parse_cards("2c 3d 4h 5s 7c 8d 9h Ts Qc Kd 2h 3s 4c"),
]


@pytest.mark.parametrize("rules", list(map(preset, preset_ids())), ids=preset_ids())
def test_no_built_in_bot_ever_fouls(plugins, rules):
    for bot in plugins.builtin_bots.values():
        for hand in [*ODD_HANDS, *(hand for number in range(4) for hand in deal_hands(number))]:
            assert take_turn(bot, SeatView(hand, rules), Random(0)).fault is None


def test_a_bot_sees_its_hand_and_the_rules_and_no_more():
    assert [field.name for field in fields(SeatView)] == ["hand", "rules", "players"]


def test_the_bot_beats_filling_the_back_first(plugins):
    gained, deals = 0, range(60)
    for number in deals:
        hands = deal_hands(number)
        wise = [
            take_turn(plugins.builtin_bots[STRONGEST_BOT], SeatView(hand, CLASSIC), Random(0)).play for hand in hands
        ]
        greedy = undominated_settings(hands[0], CLASSIC.ranking)[0].setting
        gained += score_round(wise, CLASSIC).totals[0] - score_round([greedy, *wise[1:]], CLASSIC).totals[0]
    assert gained / len(deals) / 3 > 0.4


def test_the_bot_breaks_a_full_house_to_win_the_front(plugins):
    hand = parse_cards("Ac Ad 7c 7d 7h 9s Ts Jd Qh Kc 2c 3d 5s")
    front = take_turn(plugins.builtin_bots[STRONGEST_BOT], SeatView(hand, CLASSIC), Random(0)).play.front
    assert [card.rank for card in front[:2]] == [14, 14]


def _foul(view, rng):
    setting = undominated_settings(view.hand, view.rules.ranking)[0].setting
    return setting.front, setting.back, setting.middle


@pytest.mark.parametrize(
    "arrange",
    [_foul, lambda view, rng: 1 / 0, lambda view, rng: None, lambda view, rng: (DECK[:3], DECK[3:8], DECK[8:13])],
)
def test_a_bad_answer_is_replaced_and_named(arrange):
    hand = deal_hands(1)[0]
    turn = take_turn(Bot("bad", "Bad", arrange), SeatView(hand, CLASSIC), Random(0))
    assert (turn.bot.id, bool(turn.fault)) == ("bad", True)
    assert sorted(turn.play.cards) == sorted(hand)
    check_play(turn.play, CLASSIC)
