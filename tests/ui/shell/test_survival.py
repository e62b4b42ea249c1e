import os
import subprocess
import sys
import time
from contextlib import closing
from random import Random

import pytest
from PySide6.QtWidgets import QApplication

from tests.samples import ROOT
from thirteen_qt.career.coins import coins_under
from thirteen_qt.core.setting import Row
from thirteen_qt.store.matches import load_match
from thirteen_qt.store.statistics import Statistics
from thirteen_qt.store.store import Store
from thirteen_qt.system.paths import save_file
from thirteen_qt.ui.table.finale import FinaleStage
from thirteen_qt.ui.table.showdown import ShowdownStage


def rounds_on_disk():
    with closing(Store(save_file(), read_only=True)) as store:
        return list(store.rounds())


@pytest.mark.long
def test_a_kill_at_any_moment_loses_no_shown_round_and_counts_none_twice():
    rng, said, during_restore = Random(3), [], 0
    for kill in range(int(os.environ.get("KILLS", "5"))):
        command = [sys.executable, "-m", "tests.ui.autoplay", str(kill)]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as game:
            said.append(game.stdout.readline().strip())
            time.sleep(rng.uniform(0, 0.5))
            assert game.poll() is None
            game.kill()
            said += game.stdout.read().splitlines()
        during_restore += said[-1] == "restoring"
        shown = [line.removeprefix("shown ") for line in said if line.startswith("shown")]
        bought = {line.removeprefix("bought ") for line in said if line.startswith("bought")}
        rounds = rounds_on_disk()
        saved = [str(played.plays[0]) for played in rounds]
        assert [setting for setting in saved if setting in shown] == shown
        assert len({played.deal for played in rounds}) == len(rounds)
        with closing(Store(save_file())) as store:
            for match in store.open_matches():
                own = [played.totals for played in rounds if played.match == match.id]
                assert (match.played, match.totals) == (len(own), tuple(map(sum, zip((0,) * 4, *own, strict=True))))
            purse, tally = store.purse(1), Statistics(store).tallies()["person:1"]
            assert bought <= {ware.part for ware in purse.bought}
            assert purse.balance + len(purse.bought) == sum(coins_under(one.rules, one.totals[0], 4) for one in rounds)
            assert (tally["rounds"], tally["points"]) == (len(rounds), sum(one.totals[0] for one in rounds))
    print(f"{len(rounds)} rounds, {len(bought)} purchases, {during_restore} kills inside a restore")


def test_the_open_hand_is_saved_as_it_is_set_and_resumes(table, launch, qtbot):
    table.click("Ah", "Ad", Row.MIDDLE)
    with closing(Store(save_file(), read_only=True)) as store:
        qtbot.waitUntil(lambda: load_match(store, table.match.record.id).round.hands[0].draft == table.draft)
    table.window.close()
    again = launch()
    assert (again.window.panels, again.rows) == ([], " | Ah Ad | ")
    again.assert_cards_are_in_place()


def test_leaving_during_the_last_showdown_still_shows_its_result_and_the_winner(table, launch):
    table.new_match(1)
    table.keys("A", "Return")
    result = table.stage.result
    table.window.close()
    again = launch()
    assert (again.stage.result, again.stage.is_over) == (result, True)
    again.keys("Return")
    assert isinstance(again.stage, FinaleStage)


def test_a_and_enter_play_straight_on_from_a_resumed_result(table, launch):
    table.keys("A", "Return")
    table.window.close()
    launch().keys("A", "Return")
    assert len(rounds_on_disk()) == 2


def test_a_second_launch_overwrites_nothing(table, launch):
    before = save_file().read_bytes()
    second = launch(8)
    assert second.panel.title == "The game is already open"
    second.press("answer:1")
    second.keys("A", "Return")
    assert isinstance(second.stage, ShowdownStage)
    assert second.table.bar.buttons["scores"].note == "Not being saved"
    second.window.close()
    assert save_file().read_bytes() == before


def test_a_damaged_save_is_kept(launch, home):
    home.mkdir()
    save_file().write_bytes(b"mangled" * 999)
    table = launch(7)
    assert table.panel.title == "The save is damaged"
    table.keys("Return", "A", "Return")
    assert len(rounds_on_disk()) == 1
    assert [file.read_bytes() for file in home.glob("*damaged*")] == [b"mangled" * 999]


def test_a_save_damaged_deep_inside_is_kept_too(table, launch, home):
    table.window.close()
    data = bytearray(save_file().read_bytes())
    data[4096:] = b"\xff" * (len(data) - 4096)
    save_file().write_bytes(data)
    again = launch()
    assert again.panel.title == "The save is damaged"
    again.press("answer:1")
    again.keys("Return", "A", "Return")
    assert isinstance(again.stage, ShowdownStage)
    assert save_file().read_bytes() == data


def test_a_newer_save_is_left_alone(table, launch):
    table.game.saving.store._db.execute("PRAGMA user_version = 99")
    table.window.close()
    before = save_file().read_bytes()
    again = launch(7)
    assert again.panel.title == "The save is from a newer version"
    again.keys("Return", "A", "Return")
    again.window.close()
    assert save_file().read_bytes() == before


@pytest.mark.parametrize(("answer", "saved"), [("primary", 1), ("answer:1", 0)])
def test_a_round_that_cannot_be_saved_is_not_shown_until_the_player_chooses(table, answer, saved):
    database = table.game.saving.store._db
    table.keys("A")
    database.execute("PRAGMA query_only = ON")
    table.keys("Return")
    assert (table.panel.title, len(table.window.panels)) == ("The save is read-only", 1)
    assert not isinstance(table.stage, ShowdownStage)
    database.execute("PRAGMA query_only = OFF")
    table.press(answer)
    assert isinstance(table.stage, ShowdownStage)
    assert len(rounds_on_disk()) == saved


def test_a_window_saved_on_a_screen_that_is_gone_opens_in_view(table, launch):
    table.window.move(9000, 7000)
    QApplication.processEvents()
    table.window.close()
    window = launch(size=None).window
    assert window.screen().geometry().contains(window.geometry().center())


def test_preferences_that_make_no_sense_give_way_to_defaults(launch):
    with closing(Store(save_file())) as store:
        store.set_preferences(welcomed=True, speed=[1], players=9, window="zz", language="fr", later="kept")
    table = launch()
    table.click(table.stage.tiles["quick_match"])
    assert len(table.table.seats) == 4
    table.window.close()
    with closing(Store(save_file())) as store:
        assert store.preferences()["later"] == "kept"
