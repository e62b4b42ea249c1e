"""Carries out the `pack new`, `pack check` and `pack add` commands."""

import tempfile
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from thirteen_qt.cli.inputs import BadInput
from thirteen_qt.cli.installed import fill_catalogue, open_plugins, start_qt
from thirteen_qt.cli.output import writing_to
from thirteen_qt.cli.progress import run_steps
from thirteen_qt.cli.text import printable, warn
from thirteen_qt.core.cards import Suit
from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.installer.installed import InstalledPacks
from thirteen_qt.installer.loose.card_set import OWN_BACK, RANK_ORDERS, CardSet
from thirteen_qt.packs.folder import is_code
from thirteen_qt.packs.manifest import MANIFEST, Pack
from thirteen_qt.packs.parts import BUILT_IN, Picture
from thirteen_qt.system.game_files import GameFileError, is_game_file
from thirteen_qt.system.paths import plugins_folder

if TYPE_CHECKING:
    from thirteen_qt.installer.staging import Staging


def pack(arguments: Namespace) -> int:
    start_qt()
    from thirteen_qt.installer.batches import batches

    paths: list[Path] = arguments.paths
    verb = {"new": _new, "check": _check, "add": _add}[arguments.verb]
    for batch in [[path] for path in paths] if verb is _new else batches(paths):
        if verb is not _new and is_code(batch[0]):
            raise BadInput(
                f"{batch[0]} is a Python plugin, which can do anything a program can;",
                f"if you trust it, copy it to {plugins_folder()}",
            )
        try:
            lines = verb(batch, arguments)
        except FieldErrors as error:
            others = f" and {len(batch) - 1} more" if batch[1:] else ""
            raise BadInput(f"{batch[0]}{others}:", *error.faults) from error
        print(*map(printable, lines), sep="\n")
    return 0


def _new(paths: list[Path], arguments: Namespace) -> list[str]:
    from thirteen_qt.installer.installing import new_pack

    with writing_to(paths[0]):
        # An empty folder in the plugins folder is a fair place to start a pack.
        if is_game_file(paths[0]) and paths[0].absolute().parent != plugins_folder():
            raise GameFileError(paths[0])
    new_pack(paths[0])
    return [f"Made {paths[0]}. Edit its {MANIFEST} and images, then run: thirteen pack check, and pack add"]


def _check(paths: list[Path], arguments: Namespace) -> list[str]:
    from thirteen_qt.installer.staging import Staging, as_fault

    with as_fault(), tempfile.TemporaryDirectory() as scratch:
        staging = Staging(paths, Path(scratch))
        cards, notes = _look(staging, arguments)
        checked = run_steps(staging.pack(cards), "Drawing")
    if faults := _base_faults(checked, arguments):
        raise FieldErrors(faults)
    # The game passes over an unknown field, but its author meant something by it.
    if checked.unknown_fields:
        raise FieldErrors([*checked.unknown_fields, *(f"warning: {warning}" for warning in checked.warnings)])
    _warn_of(*checked.warnings)
    count = f" (warnings: {len(checked.warnings)})" if checked.warnings else ""
    return [f"No errors in {_summary(checked)}{count}", *notes]


def _base_faults(pack: Pack, arguments: Namespace) -> list[str]:
    """Returns the faults in the bases that the pack's pictures build on.

    It loads other packs only if a base is in one.
    """
    bases = {part.base.partition("/")[0] for part in pack.parts if isinstance(part, Picture) and part.base}
    if bases <= {pack.id, BUILT_IN}:
        return []
    with open_plugins(arguments) as plugins:
        fill_catalogue(plugins)
        return list(plugins.catalogue.base_faults(pack).values())


def _add(paths: list[Path], arguments: Namespace) -> list[str]:
    from thirteen_qt.installer.installing import install_pack, staging_of

    with open_plugins(arguments) as plugins, staging_of(paths) as staging:
        cards, notes = _look(staging, arguments)
        added = run_steps(install_pack(staging, InstalledPacks(plugins.catalogue, plugins.switches), cards), "Adding")
    _warn_of(*added.pack.unknown_fields, *added.pack.warnings)
    return [f"{'Updated' if added.replaced else 'Added'} {_summary(added.pack)}", *notes]


def _look(staging: "Staging", arguments: Namespace) -> tuple[CardSet | None, list[str]]:
    """Chooses the set of loose cards to take, or None for a real pack, and returns it with the notes to print."""
    suits, ranks = _order(arguments)
    download = run_steps(staging.look(), "Looking")
    sets, number = download.sets if download else [], 1 if arguments.set is None else arguments.set
    if not 0 < number <= max(1, len(sets)):
        raise FieldErrors([f"there is no set {number}", *_listing(sets)])
    if (suits or ranks) and not (sets and sets[number - 1].runs):
        raise FieldErrors(["its cards have names, so --suits and --ranks do not apply"])
    if not sets:
        return None, []
    cards = sets[number - 1].told(suits, ranks) if suits or ranks else sets[number - 1]
    choice = [f"Took set {number} of {len(sets)}, {cards.title}. Choose another with --set:", *_listing(sets)]
    notes = choice if len(sets) > 1 else []
    if faults := cards.faults():
        raise FieldErrors(faults + notes)
    if cards.runs:
        notes.append(f"The cards run as --suits {''.join(cards.runs[0].suits)} --ranks {cards.runs[0].ranks}.")
    if cards.back == OWN_BACK:
        notes.append("It has no back, so it got the game's own.")
    return cards, notes


def _order(arguments: Namespace) -> tuple[list[Suit], str]:
    suits, ranks = (arguments.suits or "").lower(), (arguments.ranks or "").upper()
    if suits and sorted(suits) != sorted(Suit):
        raise BadInput(f"--suits must have each of s, h, d and c once, not {arguments.suits}")
    if ranks and ranks not in RANK_ORDERS:
        raise BadInput(f"--ranks must be one of {', '.join(RANK_ORDERS)}, not {arguments.ranks}")
    return list(map(Suit, suits)), ranks


def _listing(sets: list[CardSet]) -> Iterator[str]:
    for number, cards in enumerate(sets, start=1):
        yield f"{number:4}  {cards.title}{f', lacking {len(cards.missing)} cards' if cards.missing else ''}"


def _warn_of(*warnings: str) -> None:
    for warning in warnings:
        warn(f"warning: {warning}")


def _summary(pack: Pack) -> str:
    ids = [part.id for part in pack.parts] or [part_id for ids in pack.mix.values() for part_id in ids]
    return f"{pack.name['en']}: {', '.join(ids)}"
