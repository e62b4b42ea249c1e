import csv
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from tests.matches import plan, play_round
from thirteen_qt.cli.main import main
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import category_of, strength
from thirteen_qt.match.players import Player
from thirteen_qt.runner.open_matches import OpenMatches
from thirteen_qt.store.spreadsheet import as_text
from thirteen_qt.store.statistics import RoundFilter, Statistics
from thirteen_qt.store.store import Store
from thirteen_qt.system.paths import save_file


@pytest.fixture
def store(store, plugins):
    store.save_players(Player(1, "=cmd|'/c calc'!A1", "builtin/owl"))
    for deal in range(12):
        play_round(OpenMatches(store, plugins).start(plan(("classic", "taiwan")[deal % 2], 2 + deal % 3), deal), -1)
    return store


def test_the_statistics_agree_with_the_rounds(store):
    for rule_set, rules in {None: None, **Statistics(store).rule_sets()}.items():
        record = Statistics(store, RoundFilter(rule_set))
        assert Statistics(store, RoundFilter(rule_set, since="2000")).tallies()["person:1"]["won/back"] > 0
        rounds = [played for played in store.rounds() if rules in (None, played.rules)]
        tallies, points = record.tallies(), [played.totals[0] for played in rounds]
        own = tallies["person:1"]
        assert (own["rounds"], own["points"]) == (len(rounds), sum(points))
        assert record.career("person:1").points == points
        assert sum(tally["points"] for tally in tallies.values()) == 0
        assert sum(own[f"net/{who}"] for who in own.opponents) == sum(points)
        assert [played.totals[0] for played in record.best_rounds("person:1", 2)] == sorted(points)[:-3:-1]
        for row in Row:
            rows = [[strength(play.rows[row], played.rules.ranking) for play in played.plays] for played in rounds]
            duels = [mine > other for mine, *others in rows for other in others]
            assert own.win_rate(row) == sum(duels) / len(duels)
            assert all(own.made(row, kind) == n for kind, n in Counter(category_of(one[0]) for one in rows).items())


def test_the_history_is_read_by_pages_newest_first(store):
    record = Statistics(store)
    assert record.match_count() == 12
    assert [record.rounds(match, 0, 5)[0].deal for match in record.matches(2, 3)] == [9, 8, 7]


def test_the_rounds_of_format_1_are_tallied_once_and_its_opponents_stay(home):
    home.mkdir()
    with closing(sqlite3.connect(save_file())) as db:
        db.executescript(Path(__file__).with_name("format-1.sql").read_text(encoding="utf-8"))
    Store(save_file()).close()
    with closing(Store(save_file())) as store:
        record = Statistics(store)
        assert {who: tally["points"] for who, tally in record.tallies().items()} == {"person:1": 5, "bot:expert": -5}
        assert [player.bot for player in store.players().values()] == [None, "expert", "expert", "expert"]


@pytest.mark.parametrize("name", ["=1+1", "@SUM(A1)", "＝1", " =1", "\t=1", "\u200b=1", '-"&A1&"', "-a|b!c", "'a"])
def test_a_name_is_never_a_formula(name):
    assert as_text(name).startswith("'")


@pytest.mark.parametrize("name", ["007", "+886", "-A", "@阿明", "1-2", "1e5", "1,000", "TRUE"])
def test_a_name_like_a_number_or_a_date_shows_as_it_was_typed(name):
    assert as_text(name) == f'="{name}"'


def test_an_ordinary_name_is_left_as_it_is():
    names = ["阿明", "Amy-Lee", "3rd uncle", "a=b", "Ee"]
    assert list(map(as_text, names)) == names
    assert as_text("a;=1+1") == "a;'=1+1"


def test_the_csv_of_the_command(store, tmp_path):
    assert main(["history", "--csv", str(tmp_path / "all.csv")]) == 0
    data = (tmp_path / "all.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbftime,")
    first, second, *_ = csv.DictReader(data.decode("utf-8-sig").split("\r\n"))
    assert (first["player"], second["player"]) == ("'=cmd|'/c calc'!A1", "bot:beginner")
    assert main(["history", "--csv", str(tmp_path / "absent" / "all.csv")]) == 2


def test_rules_that_an_earlier_release_saved_are_still_one_set(store, plugins):
    with store.transaction() as db:
        db.execute("""UPDATE rule_sets SET rules = replace(rules, '"format": 2', '"format": 1')""")
    before = Statistics(store).rule_sets()
    play_round(OpenMatches(store, plugins).start(plan("taiwan", 2), 99))
    assert Statistics(store).rule_sets() == before
    taiwan = next(key for key, rules in before.items() if rules.id == "taiwan")
    assert Statistics(store, RoundFilter(taiwan)).tallies()["person:1"]["rounds"] == 7
