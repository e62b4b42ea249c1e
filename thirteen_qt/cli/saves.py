"""Carries out the `history`, `backup` and `restore` commands."""

import errno
import json
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from thirteen_qt.cli.inputs import BadInput
from thirteen_qt.cli.output import approve_targets, cause_of
from thirteen_qt.cli.progress import run_steps
from thirteen_qt.cli.text import columns, printable, signed
from thirteen_qt.match.ledger import Evening
from thirteen_qt.match.rounds import CardSource, RoundRecord
from thirteen_qt.runner.roster import Roster
from thirteen_qt.store import backup
from thirteen_qt.store.backup import Checked
from thirteen_qt.store.backup_file import SAVE, BackupError
from thirteen_qt.store.backup_folder import mark_answered
from thirteen_qt.store.errors import LOST, StoreError
from thirteen_qt.store.evenings import evenings_by_match
from thirteen_qt.store.spreadsheet import export_csv
from thirteen_qt.store.store import Store
from thirteen_qt.system import log
from thirteen_qt.system.paths import data_folder, save_file
from thirteen_qt.text.evenings import evening_name


def history(arguments: Namespace) -> int:
    with closing(Store(save_file() if save_file().exists() else None, read_only=True)) as store:
        roster = Roster(store)
        evenings = evenings_by_match(store)
        names = {match: evening_name(evening) for match, evening in evenings.items()}
        if arguments.csv:
            approve_targets([arguments.csv])
            steps = export_csv(
                arguments.csv, store.rounds(), lambda played: _names(played, roster), lambda _, key: key, "en", names
            )
            with _about(arguments.csv):
                run_steps(steps, "exporting")
            return 0
        for played in store.rounds():
            if arguments.json:
                print(json.dumps(_as_json(played, _names(played, roster), evenings.get(played.match))))
                continue
            deal = {CardSource.ENTERED: "real cards", CardSource.SECRET: "hosted"}.get(
                played.source, f"deal {played.deal}"
            )
            print(f"Match {played.match}, round {played.number} ({played.rules.id}), {deal}")
            hands = played.plays or map(printable, _names(played, roster))
            grid = [
                [str(hand), signed(total), "set by a stand-in" if seating.stood_in else ""]
                for hand, total, seating in zip(hands, played.totals, played.seatings, strict=True)
            ]
            print(*columns(grid), "", sep="\n")
    return 0


def back_up(arguments: Namespace) -> int:
    if not save_file().exists():
        raise BadInput(f"there is nothing to back up: {save_file()} does not exist")
    approve_targets([arguments.file])
    with closing(Store(save_file(), read_only=True)) as store, _about(arguments.file):
        rescued = run_steps(backup.back_up(store, arguments.file), "backing up")
    if rescued:
        raise BadInput(
            f"{save_file()} is damaged. Rounds that could be read: {rescued.rounds:,}. Rounds lost: {rescued.lost:,}.",
            f"What could be read is in {arguments.file}; restore it to go on with a whole save.",
        )
    print(printable(f"Backed up to {arguments.file}"))
    return 0


def restore(arguments: Namespace) -> int:
    with _about(arguments.file):
        arguments.file.open("rb").close()
    # The backup can be read, so a failure of the disk from here on is in the data folder, where it is unpacked.
    with _about(arguments.file, written=data_folder()):
        checked = run_steps(backup.check(arguments.file), "checking")
    try:
        with _about(data_folder()):
            kept = _restore(checked)
    finally:
        backup.discard(checked)
    print(printable(f"Restored {checked.rounds:,} rounds. What was here before is in {kept}"))
    return 0


def _restore(checked: Checked) -> Path:
    """Restores over whatever save there is, even a damaged one, and returns the backup of what was replaced."""
    with closing(Store(checked.folder / SAVE)) as restored:
        mark_answered(restored)
    if store := _open_save():
        with closing(store):
            return run_steps(backup.restore(store, checked), "restoring")
    kept, damaged = run_steps(backup.restore_over_lost_save(save_file(), checked), "restoring")
    if damaged:
        print(printable(f"The damaged save is kept as {damaged}"))
    return kept


def _open_save() -> Store | None:
    """Opens the save for writing, or returns None if it is missing, damaged or empty."""
    try:
        return Store(save_file()) if save_file().exists() else None
    except StoreError as error:
        if error.trouble not in LOST:
            raise
        return None


@contextmanager
def _about(file: Path, written: Path | None = None) -> Iterator[None]:
    """Turns a failure into BadInput that names `file`, or the folder `written` if that could not be written to."""
    try:
        yield
    except (BackupError, OSError) as error:
        if isinstance(error, BackupError):
            raise BadInput(f"{file}: {error}") from error
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise BadInput(f"{cause_of(error)}. Nothing was changed.") from error
        if written and error.errno != errno.EIO:
            raise BadInput(f"cannot write to {written}: {cause_of(error)}") from error
        raise BadInput(f"{file}: {cause_of(error)}") from error
    except StoreError:
        raise
    except Exception as error:
        _, logged = log.record(log.describe(error))
        details = [f"The details are in {logged}"] if logged else []
        raise BadInput(f"that failed: {error!r}", *details) from error


def _names(played: RoundRecord, roster: Roster) -> list[str]:
    """Returns the names of a round's players. One with no name of their own goes by `person:ID` or `bot:ID`."""
    return [player.name or player.who for player in roster.seated_in(played)]


def _as_json(played: RoundRecord, names: list[str], evening: Evening | None) -> dict[str, object]:
    return {
        "rules": played.rules.id,
        "settings": list(map(str, played.plays)),
        "totals": played.totals,
        "match": played.match,
        "round": played.number,
        "deal": played.deal,
        "finished": played.finished,
        "names": names,
        "losses": [one.loss for one in played.seatings],
        "hinted": [one.hinted for one in played.seatings],
        "stood_in": [one.stood_in for one in played.seatings],
        "banker": played.banker,
        "evening": evening and evening_name(evening),
        "evening_id": evening and evening.id,
    }
