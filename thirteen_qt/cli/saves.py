"""`history`, `backup` and `restore`."""

import json
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from thirteen_qt.cli.inputs import BadInput
from thirteen_qt.cli.progress import run_steps
from thirteen_qt.cli.text import columns, printable, signed
from thirteen_qt.match.records import Player, RoundRecord
from thirteen_qt.runner.runner import players_of
from thirteen_qt.store import backup
from thirteen_qt.store.database import StoreError, Trouble, set_aside
from thirteen_qt.store.spreadsheet import export_csv
from thirteen_qt.store.store import Store
from thirteen_qt.system.paths import save_file


def history(arguments: Namespace) -> int:
    with closing(Store(save_file() if save_file().exists() else None, exclusive=False)) as store:
        players = players_of(store)
        if arguments.csv:
            steps = export_csv(
                arguments.csv, store.rounds(), lambda played: _names(played, players), lambda _, key: key
            )
            with _about(arguments.csv):
                run_steps(steps, "exporting")
            return 0
        for played in store.rounds():
            if arguments.json:
                print(json.dumps(_as_json(played, _names(played, players))))
                continue
            deal = "real cards" if played.deal is None else f"deal {played.deal}"
            print(f"Match {played.match}, round {played.number} ({played.rules.id}), {deal}")
            seats = zip(played.plays, played.totals, strict=True)
            print(*columns([[str(play), signed(total)] for play, total in seats]), "", sep="\n")
    return 0


def back_up(arguments: Namespace) -> int:
    if not save_file().exists():
        raise BadInput(f"there is nothing to back up: {save_file()} does not exist")
    with closing(Store(save_file(), exclusive=False)) as store, _about(arguments.file):
        run_steps(backup.back_up(store, arguments.file), "backing up")
    print(printable(f"Backed up to {arguments.file}"))
    return 0


def restore(arguments: Namespace) -> int:
    with _about(arguments.file):
        arguments.file.stat()
        checked = run_steps(backup.check(arguments.file), "checking")
        with closing(_save_to_replace()) as store:
            kept = run_steps(backup.restore(store, checked), "restoring")
    print(printable(f"Restored {checked.rounds:,} rounds. What was here before is in {kept}"))
    return 0


def _save_to_replace() -> Store:
    """A damaged save is the best reason to restore one."""
    try:
        return Store(save_file())
    except StoreError as error:
        if error.trouble is not Trouble.DAMAGED:
            raise
    print(printable(f"The damaged save is kept as {set_aside(save_file())}"))
    return Store(save_file())


@contextmanager
def _about(file: Path) -> Iterator[None]:
    try:
        yield
    except (backup.BackupError, OSError) as error:
        raise BadInput(f"{file}: {getattr(error, 'strerror', None) or error}") from error


def _names(played: RoundRecord, players: dict[int, Player]) -> list[str]:
    """A player with no name of their own goes by `person:ID` or `bot:ID`."""
    seated = [players[seat] for seat in played.seats]
    whos = [one.who for one in played.seatings or seated]
    return [(player.who == who and player.name) or who for player, who in zip(seated, whos, strict=True)]


def _as_json(played: RoundRecord, names: list[str]) -> dict[str, object]:
    seatings = [played.seating(seat) for seat in range(len(names))]
    return {
        "rules": played.rules.id,
        "settings": list(map(str, played.plays)),
        "totals": played.totals,
        "match": played.match,
        "round": played.number,
        "deal": played.deal,
        "finished": played.finished,
        "names": names,
        "losses": [one.loss for one in seatings],
        "hinted": [one.hinted for one in seatings],
    }
