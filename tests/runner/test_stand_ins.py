"""A hand that the master sets for a bot that has failed keeps its points, and rates nobody."""

import csv
import json

import pytest

from tests.matches import plan, play_round
from thirteen_qt.cli.main import main
from thirteen_qt.match.highlights import best_hand
from thirteen_qt.plugin_api import Bot
from thirteen_qt.plugin_host.bots import BotFault, Cause, absent_bot
from thirteen_qt.runner.open_matches import OpenMatches
from thirteen_qt.store.spreadsheet import export_csv
from thirteen_qt.store.statistics import RoundFilter, Statistics


def too_slow(view, rng):
    raise BotFault(Cause.HUNG)


FAILING = {
    "raises": Bot("beginner", "beginner", lambda view, rng: 1 / 0),
    "is too slow": Bot("beginner", "beginner", too_slow),
    "is missing": absent_bot("beginner"),
}


@pytest.fixture
def play_against(store, own_plugins, dealer):
    def play(bot, rounds):
        own_plugins.builtin_bots |= {"beginner": bot}
        client = OpenMatches(store, own_plugins).start(plan())
        for _ in range(rounds):
            play_round(client)
        return client.record

    return play


@pytest.mark.parametrize("bot", FAILING.values(), ids=FAILING)
@pytest.mark.parametrize("scope", [RoundFilter(), RoundFilter(since="2000-01-01")], ids=["ever", "lately"])
def test_a_bot_that_fails_gets_its_points_and_no_record(store, play_against, bot, scope):
    record = play_against(bot, rounds=2)
    tallies, rounds = Statistics(store, scope).tallies(), list(store.rounds())
    assert tallies.keys() == {"person:1", "bot:casual", "bot:regular"}
    assert sorted(tallies["person:1"].opponents) == ["bot:casual", "bot:regular"]
    assert (tallies["person:1"]["points"], tallies["person:1"]["rated"]) == (record.totals[0], 2)
    assert record.totals[1] == sum(played.totals[1] for played in rounds)
    assert [seating.stood_in for seating in rounds[0].seatings] == [False, True, False, False]
    assert (rounds[0].seatings[1].loss, Statistics(store).losses(record)) == (None, None)


def test_the_best_hand_of_a_match_is_never_a_stand_ins(store, play_against):
    play_against(FAILING["raises"], rounds=10)
    its_wins = [played for played in store.rounds() if played.totals[1] > max(played.totals[0], *played.totals[2:])]
    assert its_wins
    assert all((best_hand([played]) or (None, None))[1] != 1 for played in its_wins)


def test_the_history_command_marks_it(play_against, capsys):
    play_against(FAILING["raises"], rounds=1)
    main(["history", "--json"])
    assert json.loads(capsys.readouterr().out)["stood_in"] == [False, True, False, False]
    main(["history"])
    hands = capsys.readouterr().out.splitlines()[1:5]
    assert [line.endswith("set by a stand-in") for line in hands] == [False, True, False, False]


def test_the_spreadsheet_marks_it(store, play_against, tmp_path):
    play_against(FAILING["raises"], rounds=1)
    list(export_csv(tmp_path / "a.csv", store.rounds(), lambda played: "ABCD", lambda kind, key: key, "en", {}))
    lines = csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert [(line["stood_in"], bool(line["loss"])) for line in lines][:2] == [("0", True), ("1", False)]
