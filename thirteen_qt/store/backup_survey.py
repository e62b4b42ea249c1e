"""Compares the save with each automatic backup, to find the rounds that it has lost."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from thirteen_qt.store import backup, backup_file, fingerprints
from thirteen_qt.store.backup_file import BackupError
from thirteen_qt.store.backup_folder import ANSWERED, CHECKED, answered_backups, automatic_backups
from thirteen_qt.store.errors import LOST, StoreError, Trouble
from thirteen_qt.store.secrets import TABLE_PREFERENCES
from thirteen_qt.store.store import Store
from thirteen_qt.system.files import write_whole
from thirteen_qt.system.paths import cache_folder
from thirteen_qt.system.steps import Steps, call_on_thread

_UNIMPORTANT = ("window", "resumed", CHECKED, ANSWERED, fingerprints.REMOVED, *TABLE_PREFERENCES)
"""Preferences that change without anybody playing, or that no backup holds."""
_DIGESTED = ("players", "matches", "rounds", "own_rules", "purses", "unlocks", "favourites", "stars", "practised")


class Summary(NamedTuple):
    """Sums up what a backup holds. It is cached, so that each backup is unpacked only once."""

    made: str
    digest: str
    rounds: list[str]
    """The fingerprint of each round."""
    unmarked_evenings: dict[str, tuple[str, str]]
    """For each round of real cards in a backup of a release that kept no list of deleted rounds: when its evening
    began, and when it finished."""


class Surveyed(NamedTuple):
    """Says how one backup compares with the save."""

    path: Path
    made: str
    digest: str
    rounds: int
    missing: Counter[str]
    """The fingerprints of its rounds that the save has lost."""
    removed: Counter[str]
    """The fingerprints of its rounds that the save lacks because an old release seems to have deleted or corrected
    them.
    """
    is_answered: bool
    """This says whether the player has chosen to go on without its rounds."""

    @property
    def is_news(self) -> bool:
        """Says whether it holds lost rounds that the player has not been asked about."""
        return bool(self.missing) and not self.is_answered


def survey(store: Store) -> Steps[list[Surveyed]]:
    """Returns the backups that can be read, newest first. Raises StoreError or OSError."""
    known, answered, evenings = fingerprints.accounted_for(store), answered_backups(store), _last_rounds(store)
    surveyed = []
    for path in automatic_backups():
        if summary := (yield from _summary_of(path)):
            lacking = Counter(summary.rounds) - known
            removed = _removed_unmarked(lacking, summary, evenings)
            surveyed.append(
                Surveyed(
                    path=path,
                    made=summary.made,
                    digest=summary.digest,
                    rounds=len(summary.rounds),
                    missing=lacking - removed,
                    removed=removed,
                    is_answered=path.name in answered,
                )
            )
        yield None
    _clear_old_summaries()
    return surveyed


def count_together(counts: Iterable[Counter[str]]) -> int:
    """Counts the rounds of several backups, and each only once."""
    union = Counter[str]()
    for count in counts:
        union |= count
    return union.total()


def digest_of(store: Store) -> str:
    """Returns a text that stays the same until somebody plays, or changes something that is worth a backup."""
    preferences = {key: value for key, value in store.preferences().items() if key not in _UNIMPORTANT}
    digest = hashlib.sha256(json.dumps(preferences, sort_keys=True).encode())
    with store.transaction() as db:
        for table in _DIGESTED:
            for row in db.execute(f"SELECT * FROM {table}"):
                digest.update(repr(row).encode())
    return digest.hexdigest()


def _removed_unmarked(lacking: Counter[str], summary: Summary, last_rounds: dict[str, str]) -> Counter[str]:
    """Picks the lacking rounds that an old release removed on request. It left no mark, but the evening went on past
    them.
    """
    removed = Counter[str]()
    for fingerprint in lacking.keys() & summary.unmarked_evenings.keys():
        started, finished = summary.unmarked_evenings[fingerprint]
        if last_rounds.get(started, "") >= finished:
            removed[fingerprint] = lacking[fingerprint]
    return removed


def _last_rounds(store: Store) -> dict[str, str]:
    """For the time at which each evening of real cards began, returns when its last round finished."""
    with store.transaction() as db:
        query = (
            "SELECT started, max(finished) FROM matches JOIN rounds ON match = matches.id WHERE real_cards GROUP BY 1"
        )
        return dict(db.execute(query))


def _summary_of(path: Path) -> Steps[Summary | None]:
    """Returns a backup's summary, or None if the backup is damaged, of a newer version, or gone."""
    try:
        cached = _cache_file(path)
    except OSError:
        return None
    with suppress(OSError, ValueError, TypeError):
        return Summary(*json.loads(cached.read_bytes()))
    try:
        with backup.scratch_folder() as scratch:
            made = yield from backup_file.unpack(path, scratch)
            summary = yield from call_on_thread(partial(_summarise, scratch / backup_file.SAVE, made))
    except (BackupError, FileNotFoundError):
        return None
    except StoreError as error:
        if error.trouble not in (*LOST, Trouble.NEWER):
            raise
        return None
    with suppress(OSError):
        cached.parent.mkdir(parents=True, exist_ok=True)
        write_whole(cached, json.dumps(summary).encode())
    return summary


def _summarise(save: Path, made: str) -> Summary:
    with closing(Store(save, read_only=True)) as store:
        rounds, evenings = fingerprints.saved_rounds(store), {}
        if fingerprints.REMOVED not in store.preferences():
            started = {record.id: record.started for record in store.matches("WHERE real_cards")}
            evenings = {one.fingerprint: (started[one.match], one.finished) for one in rounds if one.match in started}
        return Summary(made, digest_of(store), [one.fingerprint for one in rounds], evenings)


def _cache_file(path: Path) -> Path:
    status = path.stat()
    return _cache() / f"{path.stem}.{status.st_size}-{status.st_mtime_ns}.json"


def _clear_old_summaries() -> None:
    with suppress(OSError):
        for stale in set(_cache().glob("*.json")) - set(map(_cache_file, automatic_backups())):
            stale.unlink()


def _cache() -> Path:
    return cache_folder() / "backup-summaries"
