"""Saves that the last release wrote, with a table open in them. The expected values are what that release showed."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.tables import GuestOnSocket, Loop, Room, Served, finish
from thirteen_qt.runner.roster import Roster
from thirteen_qt.store.matches import load_match
from thirteen_qt.store.rescue import read_through
from thirteen_qt.store.store import Store
from thirteen_qt.system.steps import run_through


def save_of(name, path, change=""):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(Path(__file__).with_name(f"{name}.sql").read_text(encoding="utf-8") + change)
    return path


def points_by_name(store, match_id):
    roster = Roster(store)
    return {roster[score.player].name: (score.points, score.rounds) for score in store.match(match_id).standings}


def test_points_that_a_newcomer_took_over_go_back_to_whoever_won_them(home):
    """Kai took Bo's seat after the first round, and the seat's total was 0."""
    with closing(Store(save_of("format-3-table", home / "save.sqlite3"))) as store:
        assert points_by_name(store, 1) == {"阿嬤": (2, 2), "Bo": (-2, 1), "Kai": (2, 1), "Lan": (-2, 2)}
        assert [played.source for played in store.rounds()] == ["secret", "secret", "entered", "entered"]
    assert run_through(read_through(home / "save.sqlite3")).rounds == 4


def test_a_match_that_has_lost_a_round_keeps_its_old_totals(home):
    with closing(Store(save_of("format-3-table", home / "save.sqlite3", "DELETE FROM rounds WHERE id = 1;"))) as store:
        assert store.match(1).totals == (2, 0, -2)


def test_an_evening_goes_on_with_the_same_turns_and_bankers(home):
    with closing(Store(save_of("format-3-table", home / "save.sqlite3"))) as store:
        record = load_match(store, 2).record
    lineup, turns = record.lineup, []
    for _ in range(4):
        turns.append((lineup.playing, lineup.banker))
        lineup = lineup.after_a_round()
    assert record.totals == (1, 1, 3, -1, 2, -6)
    assert turns == [((11, 12, 14, 15), 11), ((11, 12, 13, 15), 13), ((11, 12, 13, 14), 14), ((12, 13, 14, 15), 15)]


def test_the_windows_open_table_keeps_its_link_seats_hands_and_bank(home, plugins):
    tokens = ("Y-Qu13flTmXbqqVhvqBLsFU", "cbwF11kDLVTuhd4Ukx_uXGE", "gPuPYZsIlT_PpQpelVNl4IU")
    with closing(Room(save_of("format-3-table", home / "save.sqlite3"), plugins, players=None)) as room:
        guests = [room.guest().join(table="K-pUM0Kvk_pM3Ite6_EByoU", token=token) for token in tokens]
        first, second, _ = (guest.state for guest in guests)
        assert (first["round"], first["banker"], first["totals"]) == (3, 2, [2, 2, -2])
        assert first["played"] == "9d 8d 4s | 5s 5h Ah Kd Td | 8c 7c 6c 4c 2c"
        assert " ".join(second["hand"]) == "Ad Ac Ks Js Ts Th 9s 9c 8s 5d 3c 2h 2d"
        finish(guests)
        assert sum(score["points"] for score in guests[0].state["standings"]) == 0


@pytest.fixture
def served(home, tmp_path):
    save_of("format-3-serve", home / "serve.sqlite3")
    host = Served(tmp_path / "log", "--seats", "guest,guest,master", "--rules", "taiwan", "--rounds", "2")
    yield host
    host.kill()


def test_the_file_of_serve_goes_on_where_it_was(served):
    assert served.links[0].endswith("#Kl7o-i6_CD2yvl3ZneHqAbI")
    tokens = ("Uu3qRREjGo7i1CmyGH_F05w", "XwZ3aDYbOMMW3bAbpgdbUXY")
    mei, bo = guests = [GuestOnSocket(Loop(), served.links[0]).join(token=token) for token in tokens]
    assert (mei.state["round"], mei.state["totals"]) == (2, [2, -2, 0])
    assert mei.state["played"] == "Th 8c 3h | 7d 7c 4s 4h Ac | 5h 5d 5c Qh Qd"
    assert " ".join(bo.state["hand"]) == "Ad Kh Qc Ts Tc 9s 7s 6h 6d 6c 4d 3c 2d"
    bo.play()
    for guest in guests:
        guest.reach("result", 2)
        guest.drop()
