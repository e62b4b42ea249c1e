"""Recognises a round in any copy of the save, and remembers the rounds that were taken out on purpose.

A round's fingerprint is made of its time, cards and points. Its id and number are left out, because deleting a
round, a rescue and a merge all renumber. Any function may raise StoreError.
"""

import hashlib
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from thirteen_qt.store.store import Store

REMOVED = "removed_rounds"
"""The preference that lists the fingerprints of the rounds that a player deleted or corrected."""


class SavedRound(NamedTuple):
    id: int
    match: int
    number: int
    finished: str
    fingerprint: str


def saved_rounds(store: Store) -> list[SavedRound]:
    """Returns every round, in the order of its match and its number."""
    with store.transaction() as db:
        rows = db.execute("SELECT id, match, number, finished, plays, totals FROM rounds ORDER BY match, number")
        return [SavedRound(key, match, number, str(row[0]), _fingerprint(row)) for key, match, number, *row in rows]


def round_versions(store: Store, match_id: int) -> list[str]:
    """Returns a short text for each round of a match, which any correction of that round changes."""
    query = "SELECT finished, plays, totals, seats, banker, entry FROM rounds WHERE match = ? ORDER BY number"
    with store.transaction() as db:
        return [_fingerprint(row)[:8] for row in db.execute(query, (match_id,))]


def removed_rounds(store: Store) -> Counter[str]:
    """Counts the fingerprints of the rounds that a player deleted or corrected."""
    stored = store.preferences().get(REMOVED)
    return Counter(map(str, stored if isinstance(stored, list) else ()))


def set_removed_rounds(store: Store, removed: Counter[str]) -> None:
    store.set_preferences(**{REMOVED: list(removed.elements())})


def accounted_for(store: Store) -> Counter[str]:
    """Counts the fingerprints of the rounds that the save holds, or gave up on purpose. Any other is missing."""
    return Counter(saved.fingerprint for saved in saved_rounds(store)) + removed_rounds(store)


def note_removal(store: Store, round_id: int) -> None:
    """Records that a round is about to be taken out on purpose, so that a backup which holds it shows no loss."""
    set_removed_rounds(store, removed_rounds(store) + Counter([_fingerprint_of(store, round_id)]))


def cancel_removal(store: Store, round_id: int) -> None:
    """Forgets that a round was taken out, now that it is in the save again."""
    removed, fingerprint = removed_rounds(store), _fingerprint_of(store, round_id)
    if fingerprint in removed:
        set_removed_rounds(store, removed - Counter([fingerprint]))


def _fingerprint_of(store: Store, round_id: int) -> str:
    with store.transaction() as db:
        return _fingerprint(
            db.execute("SELECT finished, plays, totals FROM rounds WHERE id = ?", [round_id]).fetchone()
        )


def _fingerprint(columns: Iterable[object]) -> str:
    return hashlib.blake2b("|".join(map(str, columns)).encode(), digest_size=8).hexdigest()
