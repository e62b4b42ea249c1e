import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from tests.backups import enter, new_evening, points_in
from tests.matches import plan, play_round
from tests.samples import ROOT
from thirteen_qt.career.purse import Ware
from thirteen_qt.core.points_entry import PointsEntry
from thirteen_qt.match.commands import CorrectRound, DeleteRound
from thirteen_qt.runner.open_matches import OpenMatches
from thirteen_qt.runner.roster import Roster
from thirteen_qt.store import fingerprints
from thirteen_qt.store.merge import Choices, merge
from thirteen_qt.store.rescue import read_through
from thirteen_qt.store.statistics import Statistics
from thirteen_qt.store.store import Store
from thirteen_qt.system.steps import run_through


def copy_of(store):
    copy = Store()
    copy.replace_with(store)
    return copy


def merged(source, target, ancestor=None):
    """Also checks that the result is a whole save, and that merging again changes nothing."""
    run_through(merge(source, target, ancestor))
    once = list(target._db.iterdump())
    run_through(merge(source, target, ancestor))
    assert sorted(target._db.iterdump()) == sorted(once)
    assert run_through(read_through(target.path)).rounds == len(points_in(target))
    for record in target.matches(""):
        rounds = [record.points_in(played) for played in target.rounds(record.id)]
        assert record.totals == tuple(
            sum(points[seat] or 0 for points in rounds) for seat in range(len(record.standings))
        )


def test_a_match_that_went_on_in_a_copy_ends_up_as_if_it_had_been_played_here(store, matches, plugins):
    play_round(matches.start(plan(rounds=5, players=2)))
    copy = copy_of(store)
    client = OpenMatches(copy, plugins).resume()
    for _ in range(4):
        play_round(client)
    client.go_on()
    merged(copy, store)
    assert (list(store.rounds()), store.matches(""), store.open_matches()) == (
        list(copy.rounds()),
        copy.matches(""),
        [],
    )
    assert (store.purse(1), Statistics(store).tallies()) == (copy.purse(1), Statistics(copy).tallies())


def test_a_match_that_went_on_in_both_keeps_its_totals_and_the_coins_add_up(store, matches, plugins):
    client = matches.start(plan(rounds=5, players=2))
    play_round(client)
    copy, shared = copy_of(store), store.purse(1).balance
    play_round(client)
    other = OpenMatches(copy, plugins).resume()
    play_round(other)
    play_round(other)
    coins = store.purse(1).balance + copy.purse(1).balance - shared
    merged(copy, store)
    assert store.match(1) == client.record
    assert (store.match(2).played, store.match(2).rounds, store.purse(1).balance) == (2, 4, coins)
    play_round(other)
    merged(copy, store)
    assert [record.played for record in store.matches("ORDER BY matches.id")] == [2, 3]


def test_people_who_got_the_same_id_in_two_copies_stay_two_people(store, matches, plugins):
    ancestor, copy = Choices.of(store), copy_of(store)
    for one, name, points in ((store, "Mei", 3), (copy, "Bo", 4)):
        assert Roster(one).add_person(name, ["builtin/cat"]).id == 5
        new_evening(OpenMatches(one, plugins), points, people=(5, 1))
        one.set_preferences(**{"outfit:5": name, "daily:1": {name: 0}})
    merged(copy, store, ancestor)
    roster = Roster(store)
    assert [(roster[played.players[0]].name, played.totals[0]) for played in store.rounds()] == [("Mei", 3), ("Bo", 4)]
    assert [Statistics(store).tallies()[f"person:{key}"]["points"] for key in (5, 6)] == [3, 4]
    assert [store.preferences()[key] for key in ("outfit:5", "outfit:6", "daily:1")] == [
        "Mei",
        "Bo",
        {"Bo": 0, "Mei": 0},
    ]


def test_what_the_target_chose_meanwhile_is_not_written_over(store):
    store.set_preferences(speed="normal", volume=5)
    store.add_coins({1: 10})
    ancestor, copy = Choices.of(store), copy_of(store)
    for one, name, speed in ((store, "Mei", "fast"), (copy, "May", "slow")):
        one.save_players(replace(one.players()[1], name=name))
        one.set_preferences(speed=speed)
        one.buy(1, Ware("picture", name), 10)
    copy.set_preferences(volume=2, visit={"token": "secret"})
    merged(copy, store, ancestor)
    assert ([person.name for person in Roster(store).people], store.purse(1).balance) == (["Mei"], 0)
    assert len(store.purse(1).bought) == 2
    assert [store.preferences().get(key) for key in ("speed", "volume", "visit")] == ["fast", 2, None]


def test_corrections_and_deletions_of_either_copy_hold(store, matches, plugins):
    client = new_evening(matches, 1, 2, 3, 4)
    copy = copy_of(store)
    client.send(DeleteRound(store.round(1, 1)))
    other = OpenMatches(copy, plugins).resume()
    other.send(CorrectRound(copy.round(1, 2), PointsEntry((9, None))), DeleteRound(copy.round(1, 4)))
    enter(other, 5)
    merged(copy, store)
    assert [played.totals[0] for played in store.rounds(1)] == [9, 3, 5]


@pytest.mark.parametrize("seed", range(12))
def test_whatever_two_copies_did_each_round_is_there_once(store, matches, plugins, seed):
    rng, numbers = Random(seed), iter(range(1, 99))
    new_evening(matches, next(numbers), next(numbers), next(numbers))
    copy, deleted = copy_of(store), set()
    for one in (store, copy):
        chooser = OpenMatches(one, plugins)
        client = chooser.resume()
        for act in rng.choices(["enter", "enter", "delete", "start"], k=5):
            if act == "start":
                client = new_evening(chooser)
            elif act == "enter":
                enter(client, next(numbers))
            elif rounds := list(one.rounds(client.record.id)):
                client.send(DeleteRound(played := rng.choice(rounds)))
                deleted.add(played.totals[0])
    expected = {*points_in(store), *points_in(copy)} - deleted
    merged(copy, store)
    assert sorted(points_in(store)) == sorted(expected)


@pytest.mark.parametrize("script", sorted((ROOT / "tests" / "store").glob("format-*.sql")), ids=lambda path: path.stem)
def test_rounds_of_an_old_format_keep_their_fingerprints(store, script, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old")) as db:
        db.executescript(script.read_text(encoding="utf-8"))
    with closing(Store(tmp_path / "old")) as old:
        merged(old, store)
        assert fingerprints.accounted_for(store) == fingerprints.accounted_for(old)
