"""Draws the host's cards for the phones, inside a `ChildProcess`, so that the server needs no Qt."""

import hashlib
import json
from argparse import Namespace
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path

from thirteen_qt import __version__
from thirteen_qt.match.players import FIRST_PERSON
from thirteen_qt.packs.catalogue import BUILT_IN
from thirteen_qt.packs.outfit import Choice, Outfit
from thirteen_qt.store.errors import StoreError
from thirteen_qt.store.store import Store
from thirteen_qt.system.child_messages import Reply, Request
from thirteen_qt.system.files import write_whole
from thirteen_qt.system.paths import cache_folder, save_file


def draw(request: Request) -> Reply:
    """Takes a choice of parts, or None for the saved one. Replies with a description, and the sheets as data."""
    from thirteen_qt.render.pending import ArtError

    try:
        art = _cached_or_drawn(_outfit(_saved_choice() if request.value is None else request.value))
    except ArtError:
        art = _cached_or_drawn(_outfit({}))
    description, _, sheets = art.partition(b"\n")
    return Reply(json.loads(description), sheets)


def _cached_or_drawn(outfit: Outfit) -> bytes:
    cache, stamp = cache_folder() / "phone-art", _stamp(outfit)

    def checksum(art: bytes) -> bytes:
        """Returns a checksum that matches only for these parts, and only while the cached file is whole."""
        return hashlib.blake2b(stamp + art).hexdigest().encode()

    with suppress(OSError):
        cached_checksum, _, art = cache.read_bytes().partition(b"\n")
        if cached_checksum == checksum(art):
            return art
    art = _draw(outfit)
    with suppress(OSError):
        cache.parent.mkdir(parents=True, exist_ok=True)
        write_whole(cache, checksum(art) + b"\n" + art)
    return art


def _saved_choice() -> Choice:
    from thirteen_qt.ui.shell.preferences import outfit_of

    with suppress(StoreError):
        if save_file().exists():
            with closing(Store(save_file(), read_only=True)) as store:
                return outfit_of(FIRST_PERSON, store.preferences())
    return {}


def _outfit(choice: Choice) -> Outfit:
    from thirteen_qt.cli.installed import fill_catalogue, open_plugins

    with open_plugins(Namespace(no_plugins=False)) as plugins:
        if not all(part.startswith(f"{BUILT_IN}/") for part in choice.values()):
            fill_catalogue(plugins)
        return Outfit.of(choice, plugins.catalogue)


def _stamp(outfit: Outfit) -> bytes:
    """Returns bytes that change with anything that the art is drawn from."""
    parts = (outfit.pictures, outfit.suits, outfit.numerals, outfit.backgrounds)
    values = [value for part in parts for value in vars(part).values()]
    values += [inner for value in values if isinstance(value, Mapping) for inner in value.values()]
    files = [value.stat() for value in values if isinstance(value, Path) and value.exists()]
    return ascii((__version__, parts, [(file.st_mtime_ns, file.st_size) for file in files])).encode()


def _draw(outfit: Outfit) -> bytes:
    """Returns a line of JSON, and then the sheets, whose lengths it gives."""
    from thirteen_qt.cli.installed import start_qt

    start_qt()
    from thirteen_qt.render.phone_sheets import ACROSS, DOWN, MOST_FOR_ART, SIDES, background_sheet, cards_sheet
    from thirteen_qt.ui.style.palette import palette_of

    background = background_sheet(outfit.backgrounds)
    sheets = {"cards": cards_sheet(outfit.mix, MOST_FOR_ART - len(background)), "background": background}
    palette = palette_of(outfit.backgrounds)
    description = {
        "sheets": {name: len(data) for name, data in sheets.items()},
        "grid": {"across": ACROSS, "down": DOWN, "sides": [str(side or "back") for side in SIDES]},
        "colours": {name: getattr(palette, name) for name in ("panel", "well", "button", "edge")},
    }
    return json.dumps(description).encode() + b"\n" + b"".join(sheets.values())
