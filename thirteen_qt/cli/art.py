"""`list` and `render`."""

import json
import os
import sys
from argparse import Namespace
from typing import TypeVar

from thirteen_qt import system
from thirteen_qt.cli.inputs import BadInput
from thirteen_qt.cli.progress import with_progress
from thirteen_qt.cli.text import columns, printable
from thirteen_qt.core.fields import names
from thirteen_qt.host.plugins import Plugins
from thirteen_qt.presets import preset, preset_ids, prices
from thirteen_qt.themes.catalogue import Catalogue
from thirteen_qt.themes.outfit import ware_of
from thirteen_qt.themes.parts import KINDS, Mix, Numerals, Part, Picture, Suits

P = TypeVar("P", bound=Part)
MIN_HEIGHT, DEFAULT_HEIGHT, MAX_HEIGHT = 16, 700, 4200


def list_parts(arguments: Namespace) -> int:
    plugins = Plugins()
    listed: dict[str, list[dict[str, object]]] = {
        kind: [_entry(part) for part in plugins.catalogue.all(part_type)] for kind, part_type in KINDS.items()
    }
    listed["decks"] = []
    listed["bots"] = [{"id": bot.id, "name": names(bot.name)["en"]} for bot in plugins.bots.values()]
    listed["rules"] = [{"id": rules_id, "name": preset(rules_id).name()} for rules_id in preset_ids()]
    for problem in plugins.problems:
        print(f"thirteen: skipped {printable(problem)}", file=sys.stderr)
    if arguments.json:
        print(json.dumps(listed))
        return 0
    for kind, entries in listed.items():
        lines = [[str(entry.get(key, "")) for key in ("id", "name", "price")] for entry in entries]
        print(kind, *columns(lines), sep="\n")
    return 0


def render(arguments: Namespace) -> int:
    catalogue = Plugins().catalogue
    if arguments.deck:
        raise BadInput(f'there is no deck called "{arguments.deck}"; see thirteen list')
    mix = Mix(
        _find(catalogue, Picture, arguments.picture),
        _find(catalogue, Suits, arguments.suits),
        _find(catalogue, Numerals, arguments.numerals),
    )
    if not MIN_HEIGHT <= arguments.height <= MAX_HEIGHT:
        raise BadInput(f"--height must be from {MIN_HEIGHT} to {MAX_HEIGHT}, not {arguments.height}")
    if missing := system.missing_libraries("offscreen"):
        print(system.advice(missing), file=sys.stderr)
        return 1

    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from PySide6.QtGui import QGuiApplication

    from thirteen_qt.render.export import SIDES, export_pngs

    # Text in a pack's SVG needs the fonts that an application brings.
    _application = QGuiApplication.instance() or QGuiApplication(["thirteen"])
    steps = export_pngs(mix, arguments.out, arguments.height)
    try:
        for _ in with_progress(SIDES, "cards"):
            next(steps)
    except OSError as error:
        raise BadInput(f"cannot write to {arguments.out}: {error.strerror}") from error
    return 0


def _entry(part: Part) -> dict[str, object]:
    price = prices().get(ware_of(part))
    return {"id": part.id, "name": part.name["en"], **({"price": price} if price else {})}


def _find(catalogue: Catalogue, kind: type[P], wanted: str | None) -> P:
    """The built-in pack's id may be left off."""
    if wanted is None:
        return catalogue.get(kind)
    for part in catalogue.all(kind):
        if part.id in (wanted, f"builtin/{wanted}"):
            return part
    raise BadInput(f'there are no {catalogue.get(kind).kind} called "{wanted}"; see thirteen list')
