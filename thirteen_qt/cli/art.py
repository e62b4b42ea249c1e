"""Carries out the `list` and `render` commands."""

import json
from argparse import Namespace
from typing import TypeVar

from thirteen_qt.career.characters import characters
from thirteen_qt.career.purse import prices
from thirteen_qt.career.tour import stops
from thirteen_qt.cli.inputs import BadInput, own_rules
from thirteen_qt.cli.installed import fill_catalogue, open_plugins, start_qt
from thirteen_qt.cli.output import approve_targets, writing_to
from thirteen_qt.cli.progress import with_progress
from thirteen_qt.cli.text import columns
from thirteen_qt.formats.names import names
from thirteen_qt.packs.catalogue import BUILT_IN, Catalogue
from thirteen_qt.packs.outfit import ware_of
from thirteen_qt.packs.parts import KINDS, Deck, Mix, Numerals, Part, Picture, Suits
from thirteen_qt.plugin_api import Bot
from thirteen_qt.rulebook.presets import preset, preset_ids

P = TypeVar("P", bound=Part)
MIN_HEIGHT, DEFAULT_HEIGHT, MAX_HEIGHT = 16, 700, 4200
MAX_BLEED = 20


def list_parts(arguments: Namespace) -> int:
    with open_plugins(arguments) as plugins:
        fill_catalogue(plugins, tracebacks=arguments.traceback)
        bots = plugins.all_bots()
    listed = {
        kind: [_entry(part) for part in _exactly(plugins.catalogue, part_type)] for kind, part_type in KINDS.items()
    }
    listed["bots"] = list(map(_bot_entry, bots.values()))
    listed["rules"] = [
        {"id": one.id, "name": one.name()} for one in (*map(preset, preset_ids()), *own_rules().values())
    ]
    if arguments.json:
        listed["characters"] = [{"id": one.id, "name": one.names["en"]} for one in characters().values()]
        listed["stops"] = [{"id": stop.id, "name": stop.name["en"]} for stop in stops()]
        print(json.dumps(listed))
        return 0
    for kind, entries in listed.items():
        lines = [[str(entry.get(key, "")) for key in ("id", "name", "price")] for entry in entries]
        print(kind, *columns(lines), sep="\n")
    return 0


def render(arguments: Namespace) -> int:
    if arguments.deck and arguments.picture:
        raise BadInput("a deck takes the place of a picture; give --deck or --picture")
    with open_plugins(arguments) as plugins:
        catalogue, wanted = plugins.catalogue, (arguments.picture, arguments.suits, arguments.numerals)
        if arguments.deck or any(part and not part.startswith(f"{BUILT_IN}/") and "/" in part for part in wanted):
            fill_catalogue(plugins)
    mix = Mix(
        _find(catalogue, Deck, arguments.deck) if arguments.deck else _find(catalogue, Picture, arguments.picture),
        _find(catalogue, Suits, arguments.suits),
        _find(catalogue, Numerals, arguments.numerals),
    )
    if mix.picture.base and not mix.picture.root:
        raise BadInput(f"{mix.picture.id} cannot be drawn without its base, {mix.picture.base}")
    if not MIN_HEIGHT <= arguments.height <= MAX_HEIGHT:
        raise BadInput(f"--height must be from {MIN_HEIGHT} to {MAX_HEIGHT}, not {arguments.height}")
    if arguments.bleed is not None and not 0 <= arguments.bleed <= MAX_BLEED:
        raise BadInput(f"--bleed must be from 0 to {MAX_BLEED} millimetres, not {arguments.bleed:g}")
    start_qt()
    from thirteen_qt.render.export import SIDES, SIDES_WITH_JOKER, export_pngs, png_name
    from thirteen_qt.render.pending import ArtError

    sides = SIDES_WITH_JOKER if arguments.jokers else SIDES
    approve_targets([arguments.out / png_name(side) for side in sides])
    steps = export_pngs(mix, arguments.out, arguments.height, arguments.bleed, with_joker=arguments.jokers)
    cards = (step for step in steps if step is None)
    try:
        with writing_to(arguments.out):
            for _ in with_progress(sides, "cards", prints_each=False):
                next(cards)
    except ArtError as error:
        from thirteen_qt.installer.inspection import CAUSES

        raise BadInput(f"{error.file} {CAUSES[error.cause]}") from error
    return 0


def _exactly(catalogue: Catalogue, kind: type[Part]) -> list[Part]:
    """Returns the parts of exactly that class. A deck is a kind of picture, but has a list of its own."""
    return [part for part in catalogue.all(kind) if type(part) is kind]


def _entry(part: Part) -> dict[str, object]:
    price = prices().get(ware_of(part))
    return {"id": part.id, "name": part.name["en"], **({"price": price} if price else {})}


def _bot_entry(bot: Bot) -> dict[str, object]:
    plays = {"plays_copies": bot.plays_copies, "plays_jokers": bot.plays_jokers}
    return {"id": bot.id, "name": names(bot.name)["en"], **plays}


def _find(catalogue: Catalogue, kind: type[P], wanted: str | None) -> P:
    """Returns the part with that id, or the default for None. The built-in pack's prefix may be left off."""
    if wanted is None:
        return catalogue.get(kind)
    for part in catalogue.all(kind):
        if part.id in (wanted, f"{BUILT_IN}/{wanted}") or (kind is Deck and part.pack == wanted):
            return part
    table = next(table for table, part_type in KINDS.items() if part_type is kind)
    raise BadInput(f'there are no {table} called "{wanted}"; see thirteen list')
