"""Plays into a save and backs it up, at times that the test chooses."""

import json
import os
import zipfile
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from itertools import count

from tests.matches import evening
from thirteen_qt.core.points_entry import PointsEntry
from thirteen_qt.match.commands import EnterRound
from thirteen_qt.runner.open_matches import OpenMatches
from thirteen_qt.store import automatic, backup_file
from thirteen_qt.store.backup_folder import next_backup
from thirteen_qt.store.store import Store
from thirteen_qt.system.paths import save_file
from thirteen_qt.system.steps import run_through

_MINUTES = count()


def a_later_time():
    return (datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=next(_MINUTES))).isoformat()


def enter(client, *points):
    """In each round the first of two people wins that many."""
    client.send(*(EnterRound(PointsEntry((won, None)), a_later_time()) for won in points))
    return client


def new_evening(matches, *points, people=(1, 5)):
    return enter(matches.start(evening(people=people)), *points)


@contextmanager
def playing(plugins):
    with closing(Store(save_file())) as store:
        store.set_preferences(welcomed=True)
        yield store, OpenMatches(store, plugins)


def points_in(store):
    return [played.totals[0] for played in store.rounds()]


def points_on_disk():
    with closing(Store(save_file(), read_only=True)) as store:
        return points_in(store)


def back_up_at(made):
    """Makes an automatic backup, and dates it back."""
    path = automatic.make_one(save_file())
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    contents = json.loads(members["poker-thirteen-backup.json"]) | {"made": made.astimezone().isoformat()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (members | {"poker-thirteen-backup.json": json.dumps(contents)}).items():
            archive.writestr(name, data)
    os.utime(path, (made.timestamp(),) * 2)
    return path


def back_up_as_the_first_release(scratch):
    """It copied the save as it was, with no list of deleted rounds."""
    with closing(Store(save_file(), read_only=True)) as store:
        store.copy_to(scratch / "copy")
    (path := next_backup()).parent.mkdir(exist_ok=True)
    run_through(backup_file.write(path, {backup_file.SAVE: scratch / "copy"}))
    return path
