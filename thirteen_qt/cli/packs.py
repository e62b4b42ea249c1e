"""`pack new`, `pack check` and `pack add`."""

import tempfile
from argparse import Namespace
from pathlib import Path

from thirteen_qt.cli.inputs import BadInput
from thirteen_qt.cli.installed import open_plugins, start_qt
from thirteen_qt.cli.text import printable, warn
from thirteen_qt.core.validate import FieldErrors
from thirteen_qt.installer.installed import InstalledPacks
from thirteen_qt.packs.folder import is_code
from thirteen_qt.packs.manifest import MANIFEST, Pack
from thirteen_qt.system.paths import plugins_folder
from thirteen_qt.system.steps import run_through


def pack(arguments: Namespace) -> int:
    start_qt()
    from thirteen_qt.installer import installing, staging

    path: Path = arguments.path
    try:
        if arguments.verb == "new":
            installing.new_pack(path)
            report = f"Made {path}. Edit its {MANIFEST} and images, then run: thirteen pack check, and pack add"
        elif is_code(path):
            raise BadInput(
                f"{path} is a Python plugin, which can do anything a program can;",
                f"if you trust it, copy it to {plugins_folder()}",
            )
        elif arguments.verb == "check":
            with tempfile.TemporaryDirectory() as scratch:
                report = _verdict(path, run_through(staging.checked(path, Path(scratch))))
        else:
            with open_plugins(arguments) as plugins:
                added = run_through(installing.install_pack(path, InstalledPacks(plugins.catalogue, plugins.switches)))
            _warn_of(*added.pack.unknown_fields, *added.pack.warnings)
            report = f"{'Updated' if added.replaced else 'Added'} {_summary(added.pack)}"
    except FieldErrors as error:
        raise BadInput(f"{path}:", *error.faults) from error
    print(printable(report))
    return 0


def _verdict(path: Path, pack: Pack) -> str:
    """The game passes over an unknown field, but its author meant something by it."""
    if pack.unknown_fields:
        raise BadInput(f"{path}:", *pack.unknown_fields, *(f"warning: {warning}" for warning in pack.warnings))
    _warn_of(*pack.warnings)
    return f"No errors in {_summary(pack)}" + (f" (warnings: {len(pack.warnings)})" if pack.warnings else "")


def _warn_of(*warnings: str) -> None:
    for warning in warnings:
        warn(f"warning: {warning}")


def _summary(pack: Pack) -> str:
    return f"{pack.name['en']}: {', '.join(part.id for part in pack.parts)}"
