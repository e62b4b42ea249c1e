"""Turns another game's deck into an ordinary pack of images."""

import hashlib
import re
from pathlib import Path

import tomli_w

from thirteen_qt.core.cards import JOKER
from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.installer.fan_index import FanCheck
from thirteen_qt.installer.other_games import SIDES, ForeignDeck
from thirteen_qt.packs.manifest import FORMAT, MANIFEST
from thirteen_qt.render.bitmaps import encode
from thirteen_qt.render.canvas import is_blank
from thirteen_qt.system.steps import Steps, on_a_thread


def pack_id_of(deck: ForeignDeck) -> str:
    words = re.sub(r"[\W_]+", "-", f"{deck.game} {deck.path.stem if deck.path.is_file() else deck.path.name}".lower())
    return words.strip("-").replace("-svg-", "-").replace("-cardset-", "-")[:64]


def convert(deck: ForeignDeck, folder: Path) -> Steps[None]:
    """Writes the pack into that folder, yielding for each card. It may raise FieldErrors or OSError."""
    return on_a_thread(_convert(deck, folder))


def _convert(deck: ForeignDeck, folder: Path) -> Steps[None]:
    draw, fan = (yield from deck.open()), FanCheck()
    seen: dict[bytes, str] = {}
    (folder / "cards").mkdir(parents=True)
    for side in SIDES:
        yield None
        image, name = (yield from draw(side)), str(side or "back")
        if is_blank(image):
            raise FieldErrors([f"the card {name} comes out blank"])
        data = encode(image)
        if (twin := seen.setdefault(hashlib.sha256(data).digest(), name)) != name:
            raise FieldErrors([f"the cards {twin} and {name} come out the same"])
        (folder / "cards" / f"{name}.png").write_bytes(data)
        fan.add(side, image)
    if not (joker := (yield from draw(JOKER))).isNull() and hashlib.sha256(data := encode(joker)).digest() not in seen:
        (folder / "cards" / f"{JOKER}.png").write_bytes(data)
    # Many of these are old patterns, whose courts have no index.
    table = {"name": dict(deck.name), "folder": "cards", "index": fan.needs_index(in_doubt=True)}
    manifest = {
        "format": FORMAT,
        "id": pack_id_of(deck),
        "name": dict(deck.name),
        "author": deck.game,
        "decks": {"deck": table},
    }
    (folder / MANIFEST).write_text(tomli_w.dumps(manifest), encoding="utf-8")
