"""Works out which evenings of two saves are the same, and adds those that only one of them holds."""

from collections.abc import Mapping

from thirteen_qt.match.ledger import Evening
from thirteen_qt.store.evenings import evenings_in, name_evening, set_stake
from thirteen_qt.store.store import Store


class EveningMerger:
    """Merges within the target's transaction. An evening is known by its start. Any method may raise StoreError."""

    def __init__(self, source: Store, target: Store) -> None:
        self._source, self._target = source, target
        self._theirs, self._ours = evenings_in(source), evenings_in(target)
        self._ids = {key: key for key, their in self._theirs.items() if _began_alike(their, self._ours.get(key))}
        """For the id of an evening in the source, its id in the target."""
        unpaired = {our.started: key for key, our in self._ours.items() if key not in self._ids}
        for key, their in self._theirs.items():
            if key not in self._ids and their.started in unpaired:
                self._ids[key] = unpaired.pop(their.started)

    def pair(self, theirs: int | None, ours: int | None) -> None:
        """Notes the evenings of a match that both saves hold. One whose first match was lost may have another start."""
        if theirs and ours:
            self._ids.setdefault(theirs, ours)

    def id_in_target(self, theirs: int | None) -> int | None:
        """Returns the target's id for an evening of the source, and adds the evening if the target lacks it."""
        if theirs is None or theirs not in self._theirs:
            return None
        if theirs not in self._ids:
            columns = "name, place, started, opened, ended, stake"
            with self._source.transaction() as source, self._target.transaction() as db:
                row = source.execute(f"SELECT {columns} FROM evenings WHERE id = ?", (theirs,)).fetchone()
                added = db.execute(f"INSERT INTO evenings ({columns}) VALUES (?, ?, ?, ?, ?, ?)", row)
            self._ids[theirs] = added.lastrowid or 0
        return self._ids[theirs]

    def finish(self, ancestors: Mapping[int, Evening]) -> None:
        """Takes over the names, stakes and ends that the target has not set itself. Call it after the matches.

        `ancestors` are the source's evenings as they were when the saves parted, if that is known.
        """
        with self._target.transaction() as db:
            for key, own in self._ids.items():
                their, our = self._theirs.get(key), self._ours.get(own)
                if their is None or our is None:
                    continue
                before = ancestors.get(key)
                if our.name == (before and before.name):
                    name_evening(self._target, own, their.name)
                if before and our.stake == before.stake:
                    set_stake(self._target, own, their.stake)
                if their.ended and not our.ended and (before is None or not before.ended):
                    db.execute(
                        "UPDATE evenings SET ended = :end WHERE id = :id AND opened <= :end",
                        {"end": their.ended, "id": own},
                    )
            db.execute("UPDATE evenings SET ended = NULL WHERE id IN (SELECT evening FROM matches WHERE ended IS NULL)")


def _began_alike(their: Evening, our: Evening | None) -> bool:
    return our is not None and our.started == their.started
