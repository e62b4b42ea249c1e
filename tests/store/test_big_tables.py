"""Matches of five to eight in the save, and the evenings that were saved when a table seated four."""

import json
from contextlib import closing
from dataclasses import replace

import pytest

from tests.store.test_format_4 import save_of
from tests.store.test_merge import copy_of, merged
from thirteen_qt.cli.main import main
from thirteen_qt.core.points_entry import PointsEntry
from thirteen_qt.core.setting import Row, Setting
from thirteen_qt.core.strength import strength
from thirteen_qt.match import commands, start
from thirteen_qt.match.half_entry import HalfEntry
from thirteen_qt.match.machine import step
from thirteen_qt.match.players import Kind, Participant
from thirteen_qt.match.records import MatchPlan
from thirteen_qt.match.state import Deal, Phase
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.runner.roster import Roster
from thirteen_qt.store.matches import SavedMatches, load_match, start_match
from thirteen_qt.store.rows import now
from thirteen_qt.store.statistics import Statistics
from thirteen_qt.store.store import Store
from thirteen_qt.system.paths import save_file

RULES = replace(preset("fujian-jokers"), foul="rows")


def sent(store, match, *to_send):
    for command in to_send:
        after, happened = step(match, command)
        SavedMatches(store).save(match, after, happened)
        match = after
    return match


def confirmation(match, seat):
    cards = match.round.deal.hands[seat]
    middle, back = sorted([cards[3:8], cards[8:]], key=lambda row: strength(row, RULES.ranking))
    return commands.Confirm(seat, Setting(cards[: Row.FRONT.size], middle, back))


def dealt(store, match, number):
    players = len(match.record.seated)
    if match.phase is Phase.RESULT:
        match = sent(store, match, *map(commands.GoOn, range(players)))
    return sent(store, match, commands.DealCards(Deal.numbered(number, players, RULES.deck(players))))


def finished(store, match):
    seats = range(len(match.record.seated))
    confirmations = [confirmation(match, seat) for seat in seats]
    return sent(store, match, *confirmations, commands.ScoreRound(now(), (None,) * len(seats)))


def match_of(store, players):
    roster = Roster(store)
    people = [roster.add_person(f"P{number}", ["builtin/fox"]).participant for number in range(players)]
    return finished(store, dealt(store, start_match(store, MatchPlan(RULES, tuple(people))), 1))


@pytest.mark.parametrize("players", range(5, 9))
def test_a_dealt_match_of_a_big_table_resumes_replays_and_merges(store, players):
    match = match_of(store, players)
    assert len(match.last.plays) == players and load_match(store, 1) == match
    replay = start.replay(store.round(1, 1), match.record.seated)
    assert (replay.record.lineup.playing, replay.last) == (match.last.players, match.last)
    with closing(copy_of(store)) as copy:
        match = dealt(copy, finished(copy, dealt(copy, match, 2)), 3)
        match = sent(copy, match, confirmation(match, players - 1))
        merged(copy, store)
        assert list(store.rounds()) == list(copy.rounds())
        assert Statistics(store).tallies() == Statistics(copy).tallies()
    assert load_match(store, 1) == match


def test_a_merge_leaves_a_half_entered_round_with_its_people_though_their_ids_change(store):
    with closing(copy_of(store)) as copy:
        Roster(store).add_person("Only here", ["builtin/fox"])
        people = tuple(Roster(copy).add_person(name, ["builtin/fox"]).participant for name in "ABCDEF")
        match = start_match(copy, MatchPlan(RULES, people, None, real_cards=True, seats=8))
        match = sent(copy, match, commands.EnterRound(PointsEntry((5, -1, -1, -1, -1, -1)), now()))
        half = HalfEntry.of(PointsEntry((1, 2, 3, 4, 5, None)), match.record.lineup.playing)
        sent(copy, match, commands.KeepEntry(half))
        merged(copy, store)
    match = load_match(store, 1)
    playing = match.record.lineup.playing
    assert "".join(Roster(store)[player].name for player in playing) == "ABCDEF"
    assert match.entry.for_players(playing).points == PointsEntry((1, 2, 3, 4, 5, None))


def test_a_match_of_eight_comes_back_from_a_backup(tmp_path):
    with closing(Store(save_file())) as store:
        match = dealt(store, match_of(store, 8), 2)
    assert main(["backup", str(tmp_path / "b.zip")]) == 0
    with closing(Store(save_file())) as store:
        finished(store, match)
    assert main(["restore", str(tmp_path / "b.zip")]) == 0
    with closing(Store(save_file())) as store:
        assert load_match(store, 1) == match


@pytest.mark.parametrize("players", [3, 7])
def test_a_dealt_match_whose_lineup_is_mangled_keeps_the_size_of_its_table(store, players):
    match = match_of(store, players)
    sent(store, match, commands.ChangeSeat(0, Participant(Kind.BOT, 2, "beginner")))
    with store.transaction() as db:
        db.execute("UPDATE matches SET lineup = 'nonsense'")
    assert len(store.match(1).seated) == players


@pytest.mark.parametrize("lineup", ["'[[4, 5, 0, 1, 2, 3], 4, true, [0, 1, 2, 3, 4, 5, 6, 7]]'", "NULL", "'[[9], 9]'"])
def test_an_evening_of_six_from_the_last_release_is_still_a_table_of_four(home, lineup):
    save = save_of("format-3-table", home / "save.sqlite3", f"UPDATE matches SET lineup = {lineup} WHERE id = 2;")
    with closing(Store(save)) as store:
        lineup = load_match(store, 2).record.lineup
    for changed in (lineup, lineup.after_a_round(), lineup.seating(lineup.sitting_out[0])):
        assert (len(changed.playing), len(changed.sitting_out)) == (4, 2)


def test_a_lineup_that_was_saved_without_its_seats_has_four_and_a_new_one_keeps_its_own(store):
    people = tuple(Participant(Kind.PERSON, player) for player in range(11, 18))
    match = start_match(store, MatchPlan(RULES, people, None, real_cards=True, seats=6))
    match = sent(store, match, commands.ChangeLineup(match.record.lineup.benching(11).benching(12).benching(13)))
    assert store.match(1).lineup == match.record.lineup and match.record.lineup.seats == 6
    with store.transaction() as db:
        (text,) = db.execute("SELECT lineup FROM matches").fetchone()
        db.execute("UPDATE matches SET lineup = ?", [json.dumps(json.loads(text)[:5])])
    assert store.match(1).lineup == replace(match.record.lineup, seats=4)
