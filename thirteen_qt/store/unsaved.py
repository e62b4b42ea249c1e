"""Keeps play going in memory while the save file cannot be written, and gets it back into the file."""

from contextlib import ExitStack, closing, suppress
from pathlib import Path

from thirteen_qt.store import database
from thirteen_qt.store.errors import LOST, StoreError, Trouble
from thirteen_qt.store.merge import Choices, merge
from thirteen_qt.store.secrets import forget_tables
from thirteen_qt.store.store import Store
from thirteen_qt.system.steps import run_through

_HOPELESS = (*LOST, Trouble.NEWER)
_WORK = (
    "SELECT id, played, standings FROM matches WHERE played",
    "SELECT * FROM players WHERE kind = 'person'",
    "SELECT * FROM own_rules",
    "SELECT id, name FROM evenings WHERE name IS NOT NULL",
    "SELECT * FROM unlocks",
    "SELECT * FROM favourites",
    "SELECT * FROM preferences WHERE key LIKE 'daily:%'",
)
"""These queries select what a player would be sorry to lose."""


class Unsaved:
    def __init__(self, store: Store, path: Path, trouble: Trouble, copied: object = None) -> None:
        """`store` is in memory. If it is an exact copy of the file at `path`, `copied` is `stamp_of` that file."""
        self.store, self._path, self._copied = store, path, copied
        self.trouble: Trouble | None = trouble
        """This is why the last attempt to save failed, or None if it did not."""
        self._failed_on = stamp_of(path)
        self._ancestor, self._saved_work = Choices.of(store), self._work()

    @staticmethod
    def in_place_of(path: Path, trouble: Trouble) -> "Unsaved":
        """Starts from what can be read of a save that could not be opened for writing, or else from nothing."""
        copied = stamp_of(path)
        with suppress(StoreError, OSError), ExitStack() as failing:
            store = failing.enter_context(closing(Store(path, read_only=True)))
            store.stop_saving()
            if trouble is Trouble.IN_USE:
                _leave_play_to_the_first_copy(store)
                copied = None
            unsaved = Unsaved(store, path, trouble, copied)
            failing.pop_all()
            return unsaved
        return Unsaved(Store(), path, trouble)

    @property
    def has_work(self) -> bool:
        """Says whether closing the game now would lose something that was played."""
        return self._work() != self._saved_work

    def save(self, *, may_switch: bool) -> bool:
        """Tries to write what was played, and notes the outcome in `trouble`. Returns whether `store` is the file now.

        If nobody else has written to the file, the store takes its place and play goes on undisturbed. Otherwise it
        is merged into the file, where matches and players may get other ids. The store then goes over to the file
        only if `may_switch` says that nothing holds on to the old ids, and until then each call merges again.
        """
        # A file that is damaged or newer is left alone until something else has taken its place.
        if self.trouble in _HOPELESS and stamp_of(self._path) == self._failed_on:
            return False
        try:
            self._save(may_switch=may_switch)
        except StoreError as error:
            self.trouble, self._failed_on = error.trouble, stamp_of(self._path)
            if error.trouble in _HOPELESS:
                self.store.release()
        else:
            self.trouble, self._ancestor, self._saved_work = None, Choices.of(self.store), self._work()
        return self.store.path is not None

    def _save(self, *, may_switch: bool) -> None:
        self.store.claim(self._path)
        stamp = stamp_of(self._path)
        if stamp:
            database.check_writable(self._path)
        with ExitStack() as opened:
            file = opened.enter_context(closing(Store(self._path, is_claimed=True)))
            if not (stamp in (None, self._copied) and self._replace(file)):
                run_through(merge(self.store, file, self._ancestor))
                self._copied = None
                if not may_switch:
                    return
            opened.pop_all()
        self.store.go_on_in(file)

    def _replace(self, file: Store) -> bool:
        """Overwrites the file with the store. Returns False if there is no room for that; a merge needs much less."""
        try:
            file.replace_with(self.store)
        except StoreError as error:
            if error.trouble is not Trouble.DISK_FULL:
                raise
            return False
        return True

    def _work(self) -> list[list[object]]:
        with self.store.transaction() as db:
            return [db.execute(query).fetchall() for query in _WORK]


def _leave_play_to_the_first_copy(store: Store) -> None:
    """Keeps a second copy of the game away from the table, the seat, the evening and the open matches of the first."""
    with store.transaction() as db:
        forget_tables(db)
        # A match that is listed there is never offered to go on with.
        db.execute("INSERT OR IGNORE INTO together SELECT id FROM matches WHERE ended IS NULL")
        db.execute("UPDATE evenings SET place = '' WHERE ended IS NULL")


def stamp_of(path: Path) -> object:
    """Returns what changes with each write to the file, or None if there is no file."""
    try:
        with path.open("rb") as file:
            # SQLite counts a file's transactions in these bytes of its header.
            return path.stat().st_ino, path.stat().st_size, file.read(28)[24:]
    except FileNotFoundError:
        return None
    except OSError:
        return object()
