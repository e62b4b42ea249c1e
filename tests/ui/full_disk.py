"""Makes the disk look full to an open game."""

import sqlite3

from thirteen_qt.store import database, errors


def full_disk(driver, monkeypatch):
    """Each write to the save fails as on a full disk. Returns the function that frees some room."""

    def fail(path):
        if path == ":memory:":
            return connect(path)
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise error

    connect = database._connect_to_write
    driver.game.saving.store._db.execute("PRAGMA query_only = ON")
    monkeypatch.setitem(errors._BY_SQLITE_CODE, sqlite3.SQLITE_READONLY, errors.Trouble.DISK_FULL)
    monkeypatch.setattr(database, "_connect_to_write", fail)
    return lambda: monkeypatch.setattr(database, "_connect_to_write", connect)


def say_play_without_saving(driver):
    assert driver.panel.named("answer:1").text() == "Play without saving"
    driver.press("answer:1")
