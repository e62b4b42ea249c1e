import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from tests.backups import back_up_as_the_first_release, back_up_at, enter, new_evening, playing, points_on_disk
from tests.samples import ROOT
from thirteen_qt.cli.main import main
from thirteen_qt.core.points_entry import PointsEntry
from thirteen_qt.match.commands import CorrectRound, DeleteRound
from thirteen_qt.store import automatic, backup_file, fingerprints, recovery, rotation
from thirteen_qt.store.backup_folder import automatic_backups, next_backup
from thirteen_qt.store.backup_survey import survey
from thirteen_qt.store.rotation import Dated, worth_keeping
from thirteen_qt.store.store import Store
from thirteen_qt.system.paths import save_file
from thirteen_qt.system.steps import run_through

HOUR, START = timedelta(hours=1), datetime(2025, 1, 1, 20)


def play_and_back_up(plugins, *points):
    with playing(plugins) as (_, matches):
        new_evening(matches, *points)
    return automatic.make_one(save_file())


def missing():
    with closing(Store(save_file())) as store:
        return [one.missing.total() for one in run_through(survey(store))]


def bring_back():
    with closing(Store(save_file())) as store:
        return run_through(recovery.bring_back(store, [one for one in run_through(survey(store)) if one.missing]))


def rotated(times, size=1):
    kept = []
    for number, made in enumerate(times):
        kept.insert(0, Dated(Path(str(number)), made, size))
        wanted = worth_keeping(kept)
        kept = [one for one in kept if one.path in wanted]
    return [one.made for one in kept]


def evenings(days):
    return [START + timedelta(days=day) + hour * HOUR for day in range(days) for hour in range(3)]


def test_backups_reach_from_hours_to_months():
    times = evenings(500)
    ages = [(times[-1] - made) / timedelta(days=1) for made in rotated(times)]
    assert len(ages) <= 30
    for youngest, oldest in ((0.01, 0.1), (1, 2), (4, 7), (14, 28), (60, 95), (150, 185), (300, 366)):
        assert any(youngest <= age <= oldest for age in ages), (youngest, oldest)


@pytest.mark.parametrize("years", [-20, 20])
def test_a_wrong_clock_pushes_out_only_the_last_of_each_series(years):
    times = evenings(200)
    after = rotated([*times, times[-1] + timedelta(days=365 * years), times[-1] + HOUR])
    assert len(set(rotated(times)) - set(after)) <= 4
    assert min(made for made in after if made.year == 2025) < START + timedelta(days=31)


def test_large_backups_stay_within_the_size_and_still_reach_far_back():
    times = evenings(200)
    kept = rotated(times, size=rotation.MOST_BYTES // 8)
    assert (len(kept), kept[0]) == (8, times[-1])
    assert times[-1] - kept[-1] > timedelta(days=30)
    assert rotated(times, size=2 * rotation.MOST_BYTES) == [times[-1]]


def test_a_backup_of_months_ago_outlasts_an_evening_of_backups(plugins):
    with playing(plugins) as (_, matches):
        new_evening(matches, 1)
    old = back_up_at(datetime.now() - timedelta(days=100))
    made = [play_and_back_up(plugins, points) for points in range(9)]
    assert automatic_backups()[: rotation.LATEST] == made[: -rotation.LATEST - 1 : -1]
    assert old.exists()
    assert len(automatic_backups()) < 10


def test_an_unchanged_save_is_backed_up_again_only_if_its_backup_has_rotted(plugins):
    first = play_and_back_up(plugins, 1, 2)
    with playing(plugins) as (store, _):
        store.set_preferences(window="moved")
    assert (automatic.make_one(save_file()), automatic_backups()) == (None, [first])
    first.write_bytes(first.read_bytes()[:999])
    assert automatic.make_one(save_file())
    with playing(plugins) as (store, _):
        store.add_coins({1: 5})
    assert automatic.make_one(save_file())


@pytest.mark.parametrize("how", ["deleted", "older"])
def test_a_backup_with_lost_rounds_stays_even_when_the_new_save_has_grown_past_it(plugins, how):
    play_and_back_up(plugins, 1)
    older = save_file().read_bytes()
    good = play_and_back_up(plugins, 2, 3)
    save_file().unlink()
    if how == "older":
        save_file().write_bytes(older)
    for points in range(10, 19):
        play_and_back_up(plugins, points)
    assert good.exists()
    assert automatic.has_lost_rounds(save_file())
    assert bring_back().rounds == 12
    assert points_on_disk() == [1, 2, 3, *range(10, 19)]
    assert set(missing()) == {0}
    play_and_back_up(plugins, 20)
    assert not good.exists()


def test_two_losses_are_both_brought_back(plugins):
    for points in (1, 2):
        play_and_back_up(plugins, points)
        save_file().unlink()
    play_and_back_up(plugins, 3)
    bring_back()
    assert points_on_disk() == [1, 2, 3]


def test_rounds_that_were_deleted_or_corrected_on_purpose_are_no_loss(plugins):
    with playing(plugins) as (store, matches):
        client = new_evening(matches, 1, 2, 3, 4)
        automatic.make_one(save_file())
        first, second, _, last = store.rounds()
        client.send(DeleteRound(last), CorrectRound(second, PointsEntry((9, None))))
        client.send(DeleteRound(first))
        client.runner.undo()
        assert fingerprints.removed_rounds(store).total() == 2
    assert (points_on_disk(), missing()) == ([1, 9, 3], [0])


def test_what_the_first_release_deleted_or_corrected_is_no_loss_and_does_not_come_back(plugins, tmp_path):
    with playing(plugins) as (store, matches):
        client = new_evening(matches, 1, 2, 3)
        old = back_up_as_the_first_release(tmp_path)
        first, _, last = store.rounds()
        client.send(CorrectRound(last, PointsEntry((9, None))), DeleteRound(first))
        with store.transaction() as db:
            db.execute("DELETE FROM preferences WHERE key = 'removed_rounds'")
    assert not automatic.has_lost_rounds(save_file())
    for points in range(8):
        play_and_back_up(plugins, points)
    assert old.exists()


def test_a_backup_of_the_first_release_shows_an_older_copy_up(plugins, tmp_path):
    with playing(plugins) as (_, matches):
        client = new_evening(matches, 1)
        older = save_file().read_bytes()
        enter(client, 2, 3)
    back_up_as_the_first_release(tmp_path)
    save_file().write_bytes(older)
    assert missing() == [2]


def test_restoring_an_older_backup_is_not_called_a_loss_and_the_newer_one_stays(plugins):
    older, newer = play_and_back_up(plugins, 1), play_and_back_up(plugins, 2)
    assert main(["restore", str(older)]) == 0
    assert not automatic.has_lost_rounds(save_file())
    for points in range(8):
        play_and_back_up(plugins, points)
    assert newer.exists()


@pytest.mark.parametrize("script", sorted((ROOT / "tests" / "store").glob("format-*.sql")), ids=lambda path: path.stem)
def test_a_migration_is_no_loss_and_an_old_format_is_brought_back_whole(script, plugins, home, tmp_path):
    home.mkdir()
    for file in (save_file(), tmp_path / "copy"):
        with closing(sqlite3.connect(file)) as db:
            db.executescript(script.read_text(encoding="utf-8"))
    (path := next_backup()).parent.mkdir()
    run_through(backup_file.write(path, {backup_file.SAVE: tmp_path / "copy"}))
    assert missing() == [0]
    before = points_on_disk()
    save_file().unlink()
    play_and_back_up(plugins, 77)
    assert missing() == [0, len(before)]
    bring_back()
    assert (points_on_disk(), missing()) == ([*before, 77], [0, 0])
