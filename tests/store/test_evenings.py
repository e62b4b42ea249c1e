import json
from contextlib import closing
from dataclasses import replace
from decimal import Decimal

import pytest

from tests.evenings import AMY, BO, CY, GUEST_KAI, GUEST_MEI, add_family, hosted_match, score, set_clock, totals_of
from tests.matches import evening, plan, play_round
from tests.store.test_format_4 import save_of
from tests.store.test_merge import copy_of, merged
from thirteen_qt.match.commands import End
from thirteen_qt.match.ledger import Ledger
from thirteen_qt.match.players import Kind, Participant
from thirteen_qt.match.rounds import Seating
from thirteen_qt.match.settlement import Transfer
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.store import evenings
from thirteen_qt.store.errors import StoreError, Trouble
from thirteen_qt.store.evenings import going_evening, join_evening, load_evening
from thirteen_qt.store.leaderboard import winnings_in
from thirteen_qt.store.matches import write_record
from thirteen_qt.store.merge import Choices
from thirteen_qt.store.rescue import read_through, rescue
from thirteen_qt.store.secrets import forget_tables
from thirteen_qt.store.statistics import RoundFilter, Statistics
from thirteen_qt.store.store import Store
from thirteen_qt.store.unsaved import Unsaved
from thirteen_qt.system.steps import run_through
from thirteen_qt.text.evenings import evening_name
from thirteen_qt.text.language import speaking


@pytest.fixture(autouse=True)
def family(store):
    add_family(store)


def test_phones_and_real_cards_under_any_rules_add_up_to_one_total_each(store, matches):
    key = hosted_match(store, (AMY, GUEST_MEI, BO), (6, -2, -4), (1, 3, -4))
    score(matches.start(evening(people=(AMY, BO, CY))), (-9, 9, 0))
    score(matches.go_on_under(preset("classic")), (1, 1, -2))
    assert totals_of(store, key) == {AMY: (-1, 4), GUEST_MEI: (1, 2), BO: (2, 4), CY: (-2, 2)}
    assert (evenings.ledger_of(store, key).leaders, evenings.ledger_of(store, key).played) == ((BO,), 4)
    assert evenings.settlement_of(store, key) == [Transfer(CY, BO, 2), Transfer(AMY, GUEST_MEI, 1)]
    assert [record.rules.id for record in store.open_matches()] == ["classic"]


def test_other_rules_keep_the_turns_and_leave_nothing_to_undo(matches):
    before = score(matches.start(evening(people=(AMY, BO, CY, 7, 8))), (3, -1, -1, -1)).record.lineup
    assert (matches.go_on_under(preset("classic")).record.lineup, matches.history.next_undo) == (before, None)


def test_a_guest_who_was_counted_as_a_person_in_a_later_match_has_one_total(store):
    hosted_match(store, (GUEST_MEI, BO), (5, -5))
    first, second = evenings.matches_of(store, hosted_match(store, (GUEST_MEI, BO), (2, -2)))
    tied = second.replacing(GUEST_MEI, Participant(Kind.PERSON, AMY), is_same_human=True)
    assert [(line.player, line.points, line.rounds) for line in Ledger.of([first, tied]).ranking] == [
        (AMY, 7, 2),
        (BO, -7, 2),
    ]


def test_only_what_people_won_from_each_other_is_settled(store, matches):
    key = join_evening(store)
    client = matches.start(replace(plan(people=(AMY, BO)), evening=key))
    rounds = [play_round(client) for _ in range(3)]
    duels = [paid for played in rounds for paid in played.payments if {paid.winner, paid.loser} == {0, 1}]
    won = sum(paid.for_seat(0) for paid in duels)
    assert 0 != won != totals_of(store, key)[AMY][0]
    assert evenings.settlement_of(store, key) == [Transfer(BO, AMY, won) if won > 0 else Transfer(AMY, BO, -won)]


@pytest.mark.parametrize(
    ("last", "next_match", "is_same"),
    [
        ("06T14:00", "06T23:00", True),
        ("06T23:00", "07T05:30", True),
        ("07T05:50", "07T06:20", True),
        ("06T23:00", "07T09:00", False),
    ],
)
def test_a_match_joins_the_evening_unless_a_night_has_passed(store, monkeypatch, last, next_match, is_same):
    set_clock(monkeypatch, "2027-02-06T13:00")
    first = hosted_match(store, (AMY, BO), (1, -1), at=set_clock(monkeypatch, f"2027-02-{last}"))
    set_clock(monkeypatch, f"2027-02-{next_match}")
    assert (join_evening(store) == first, load_evening(store, first).ended is None) == (is_same, is_same)


def test_each_table_has_its_own_evening_and_the_next_keeps_the_stake(store):
    first, other = join_evening(store), join_evening(store, "served/2")
    evenings.set_stake(store, first, Decimal("0.5"))
    evenings.end_evening(store, first)
    second = join_evening(store)
    assert len({first, other, second}) == 3
    assert [load_evening(store, key).stake for key in (other, second)] == [None, Decimal("0.5")]


def test_ending_real_cards_ends_the_evening_and_undo_redo_and_reopen_follow(store, matches):
    client = score(matches.start(evening(people=(AMY, BO))), (1, -1))
    is_going = []
    for step in (lambda: client.send(End()), matches.undo, matches.redo, lambda: matches.reopen(client.record.id)):
        step()
        is_going.append(going_evening(store) is not None)
    assert is_going == [False, True, False, True]


@pytest.mark.parametrize(
    ("started", "names"),
    [
        ("2027-01-02T01:00", ["Friday 1 January 2027", "2027 年 1 月 1 日（週五）"]),
        ("2027-02-05T20:00", ["Lunar New Year's Eve 2027", "2027 年除夕"]),
        ("2027-02-07T20:00", ["New Year 2027, second day", "2027 年大年初二"]),
    ],
)
def test_an_evening_is_named_for_its_night(store, monkeypatch, started, names):
    set_clock(monkeypatch, started)
    for language, name in zip(("en", "zh_TW"), names, strict=True):
        with speaking(language):
            assert evening_name(load_evening(store, join_evening(store))) == name


def test_old_real_cards_stay_apart_and_old_hosted_matches_go_by_night(tmp_path, monkeypatch):
    copies = "".join(
        f"INSERT INTO matches (id, rule_set, seats, played, totals, started, ended) SELECT {key}, rule_set, seats, 0,"
        f" '[0, 0, 0]', strftime('%FT%T+00:00', '2026-02-{time}', 'utc'), 'then' FROM matches WHERE id = 1;"
        f" INSERT INTO together VALUES ({key});".replace("%FT%T", "%Y-%m-%dT%H:%M:%S")
        for key, time in ((3, "16 20:00"), (4, "17 02:00"), (5, "17 19:00"))
    )
    stake = """INSERT INTO preferences VALUES ('stake', '"NT$5"');"""
    with closing(Store(save_of("format-3-table", tmp_path / "old.sqlite3", copies + stake))) as old:
        assert [record.evening for record in old.matches("ORDER BY matches.id")] == [1, 2, 3, 3, 5]
        assert [load_evening(old, key).ended is None for key in (1, 2, 3, 5)] == [True, True, False, False]
        assert load_evening(old, 2).stake == 5


def test_a_merge_carries_evenings_with_their_names_stakes_and_ends(store):
    first = hosted_match(store, (AMY, BO), (1, -1))
    copy, ancestor = copy_of(store), Choices.of(store)
    hosted_match(copy, (AMY, GUEST_KAI), (2, -2))
    evenings.name_evening(copy, first, "Grandma's")
    evenings.set_stake(copy, first, Decimal(5))
    evenings.end_evening(copy, first)
    second = hosted_match(copy, (BO, CY), (4, -4))
    merged(copy, store, ancestor)
    for key in (first, second):
        assert (load_evening(store, key), totals_of(store, key)) == (load_evening(copy, key), totals_of(copy, key))


def test_a_rescue_keeps_an_evening_together_whose_own_row_is_lost(store, tmp_path):
    hosted_match(store, (AMY, BO), (1, -1))
    key = hosted_match(store, (AMY, CY), (2, -2))
    store._db.executescript("PRAGMA foreign_keys = OFF; DELETE FROM evenings")
    with pytest.raises(StoreError):
        run_through(read_through(store.path))
    run_through(rescue(store.path, tmp_path / "new.sqlite3"))
    with closing(Store(tmp_path / "new.sqlite3")) as rescued:
        assert load_evening(rescued, key).ended
        assert totals_of(rescued, key) == {AMY: (3, 2), BO: (-1, 1), CY: (-2, 1)}


def test_a_period_counts_a_stand_ins_points_and_a_renamed_guests_as_the_evening_does(store):
    key = hosted_match(store, (GUEST_MEI, BO), (5, -5), (2, -2))
    stood_in = json.dumps([Seating(f"guest:{GUEST_MEI}"), Seating(f"person:{BO}", stood_in=True)])
    with store.transaction() as db:
        db.execute("UPDATE rounds SET seatings = ? WHERE number = 1", (stood_in,))
        write_record(db, store.match(1).replacing(GUEST_MEI, Participant(Kind.PERSON, AMY), is_same_human=True))
    winnings = winnings_in(store, Statistics(store, RoundFilter(since="2000"))).together
    counted = {player: (tally["points"], tally["rounds"]) for player, tally in winnings.items()}
    assert counted == totals_of(store, key) == {AMY: (7, 2), BO: (-7, 2)}


def test_an_evening_that_went_on_without_saving_is_whole_in_the_file(store):
    key, path = hosted_match(store, (AMY, BO), (1, -1)), store.path
    store.close()
    unsaved = Unsaved.in_place_of(path, Trouble.DISK_FULL)
    hosted_match(unsaved.store, (AMY, CY), (2, -2))
    with closing(Store(path)) as other:
        hosted_match(other, (BO, CY), (4, -4), at="2026-01-01T00:00:00+00:00")
    assert unsaved.save(may_switch=True)
    with closing(unsaved.store) as saved:
        assert totals_of(saved, key) == {AMY: (3, 2), BO: (3, 2), CY: (-6, 2)}


def test_no_backup_holds_a_known_phone(store):
    store._db.executescript("INSERT INTO devices VALUES (1, 'hash')")
    forget_tables(store._db)
    assert store._db.execute("SELECT * FROM devices").fetchall() == []
