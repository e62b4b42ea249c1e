"""Who fills a table of up to eight."""

from dataclasses import replace

import pytest

from thirteen_qt.career.characters import characters
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.runner.match_setup import MatchSetup
from thirteen_qt.store.store import Store
from thirteen_qt.system.paths import save_file
from thirteen_qt.text.names import plain_name


@pytest.fixture
def setup():
    return MatchSetup(Store(save_file()), Plugins())


def play(setup, *bots):
    plan = setup.plan_for(preset("fujian"), [1], bots, 1)
    setup.remember(plan)
    return [setup.roster[one.player] for one in plan.participants]


def test_a_new_player_meets_the_usual_three_and_then_four_of_like_strength(setup):
    assert len(setup.plan_like_last().participants) == 4
    assert setup.last_bots == ["beginner", "casual", "regular", "pair-lover", "even-keel", "big-back", "front-runner"]


def test_strong_opponents_are_joined_by_strong_ones(setup):
    play(setup, "master", "expert", "safe")
    assert len(set(setup.last_bots)) == 7
    assert min(characters()[bot].level for bot in setup.last_bots) == 3


def test_no_added_opponent_has_the_players_face(setup):
    setup.roster.save(replace(setup.roster[1], avatar="builtin/frog"))
    assert len({player.avatar for player in play(setup, *setup.last_bots)}) == 8


def test_a_smaller_table_leaves_the_other_seats_their_opponents(setup):
    play(setup, "master")
    assert setup.last_bots[:3] == ["master", "casual", "regular"]
    seven = ["safe", "expert", "big-back", "casual", "master", "regular", "beginner"]
    play(setup, *seven)
    play(setup, "pair-lover")
    assert setup.last_bots == ["pair-lover", *seven[1:]]


@pytest.mark.parametrize("bot", ["master", "safe"])
def test_one_bot_can_play_seven_seats_under_seven_names_and_faces(setup, bot):
    players = play(setup, *[bot] * 7)
    assert len(set(map(plain_name, players))) == len({player.avatar for player in players}) == 8
