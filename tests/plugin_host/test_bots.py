from dataclasses import fields
from random import Random

import pytest

from tests.samples import KAI_FOULS, ODD_HANDS, ODD_RULES, SIX_PAIRS
from thirteen_qt.ai import coach
from thirteen_qt.ai.search import undominated_settings
from thirteen_qt.core.cards import FACES, parse_cards
from thirteen_qt.core.deal import SeatView, deal_hands
from thirteen_qt.core.scoring import check_play, score_round
from thirteen_qt.core.setting import Declaration, is_foul, parse_play
from thirteen_qt.core.strength import Category, category_of
from thirteen_qt.packs.parts import Avatar
from thirteen_qt.plugin_api import Bot
from thirteen_qt.plugin_host.bots import take_turn
from thirteen_qt.plugin_host.plugins import STRONGEST_BOT
from thirteen_qt.rulebook.presets import preset, preset_ids

CLASSIC = preset("classic")


@pytest.mark.parametrize("rules", [*map(preset, preset_ids()), ODD_RULES], ids=lambda rules: rules.id)
def test_no_built_in_bot_ever_fouls(plugins, rules):
    for bot in plugins.builtin_bots.values():
        for hand in [*ODD_HANDS, *(hand for number in range(4) for hand in deal_hands(number))]:
            assert take_turn(bot, SeatView(hand, rules), Random(0)).fault is None


@pytest.mark.parametrize("rules_id", ["hong-kong", "mau-binh"])
def test_a_bots_foul_is_replaced_even_where_fouls_have_a_price(rules_id):
    foul, rules = parse_play(KAI_FOULS), preset(rules_id)
    turn = take_turn(Bot("rash", "Rash", lambda view, rng: foul), SeatView(foul.cards, rules), Random(0))
    assert (turn.fault.cause, is_foul(turn.play, rules.ranking)) == ("fouled", False)


def test_a_bot_sees_its_hand_and_the_rules_and_no_more():
    assert [field.name for field in fields(SeatView)] == ["hand", "rules", "players", "is_banker"]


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


def play_of(plugins, bot_id, hand, rules=CLASSIC):
    return plugins.builtin_bots[bot_id].arrange(SeatView(hand, rules), Random(0))


def shape(play):
    return [category_of(made) for made in play.strengths(CLASSIC.ranking)]


@pytest.mark.parametrize("rules", [CLASSIC, preset("taiwan")], ids=["classic", "taiwan"])
def test_each_level_loses_less_than_the_last(plugins, rules):
    hands = [hand for number in range(20) for hand in deal_hands(number)]
    losses = [
        sum(coach.review(play_of(plugins, level, hand, rules), rules).loss for hand in hands)
        for level in ("beginner", "casual", "regular", "expert", "master")
    ]
    assert losses == sorted(set(losses), reverse=True)
    assert losses[-1] == 0


def test_the_weaker_levels_make_the_mistakes_that_people_do(plugins):
    straight = parse_cards("9s Tc Jd Qh Ks 2c 2d 4h 6s 7c 4d Qc 5h")
    assert shape(play_of(plugins, "beginner", straight))[2] is Category.TWO_PAIR
    assert shape(play_of(plugins, "casual", straight))[2] is Category.STRAIGHT
    full_house = parse_cards("Ac Ad 7c 7d 7h 9s Ts Jd Qh Kc 2c 3d 5s")
    assert shape(play_of(plugins, "regular", full_house))[2] is Category.FULL_HOUSE
    assert Category.FULL_HOUSE not in shape(play_of(plugins, "expert", full_house))
    natural = parse_cards(SIX_PAIRS), preset("taiwan")
    assert not isinstance(play_of(plugins, "beginner", *natural), Declaration)
    assert isinstance(play_of(plugins, "casual", *natural), Declaration)


def test_the_styles_lean_as_they_say(plugins):
    views = [SeatView(hand, CLASSIC) for number in range(40) for hand in deal_hands(number)]

    def leanings(bot_id):
        plays = [play_of(plugins, bot_id, view.hand) for view in views]
        chances = [coach.assess(play, view).chances for play, view in zip(plays, views, strict=True)]
        return sum(rows[0] for rows in chances), sum(map(max, chances)), sum(max(shape(play)) for play in plays)

    master = leanings("master")
    for place, style in enumerate(("front-runner", "safe", "bonus-hunter")):
        assert leanings(style)[place] > master[place]


def test_every_built_in_bot_has_its_own_face_and_words_in_each_language(plugins):
    bots = plugins.builtin_bots.values()
    assert len({bot.avatar for bot in bots} & {avatar.id for avatar in plugins.catalogue.all(Avatar)}) == len(bots)
    for bot in bots:
        assert set(bot.name) == set(bot.description) == {"en", "zh_TW", "zh_CN"}


def _foul(view, rng):
    setting = undominated_settings(view.hand, view.rules.ranking)[0].setting
    return setting.front, setting.back, setting.middle


@pytest.mark.parametrize(
    "arrange",
    [_foul, lambda view, rng: 1 / 0, lambda view, rng: None, lambda view, rng: (FACES[:3], FACES[3:8], FACES[8:13])],
)
def test_a_bad_answer_is_replaced_and_named(arrange):
    hand = deal_hands(1)[0]
    turn = take_turn(Bot("bad", "Bad", arrange), SeatView(hand, CLASSIC), Random(0))
    assert (turn.bot.id, bool(turn.fault)) == ("bad", True)
    assert sorted(turn.play.cards) == sorted(hand)
    check_play(turn.play, CLASSIC)
