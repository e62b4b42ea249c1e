"""Writes a set of cards out as an ordinary pack."""

import hashlib
import re
from pathlib import Path

import tomli_w
from PySide6.QtGui import QImage

from thirteen_qt.core.cards import FACES, JOKER
from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.installer.fan_index import FanCheck
from thirteen_qt.installer.loose.card_set import Art, CardSet, Side
from thirteen_qt.installer.loose.pictures import Pictures
from thirteen_qt.packs.catalogue import BUILT_IN
from thirteen_qt.packs.manifest import FORMAT, MANIFEST
from thirteen_qt.render.bitmaps import encode
from thirteen_qt.render.geometry import PRINT_HEIGHT
from thirteen_qt.system.steps import Steps

_KEPT_AS_THEY_ARE = {"SVG": 1 << 30, "PNG": 1 << 19, "JPG": 1 << 18, "WEBP": 1 << 18, "GIF": 1 << 18}
"""A file of each kind is copied as it is up to this many bytes. A larger one is shrunk once, not at each drawing."""


def plain_id(name: str) -> str:
    words = re.sub(r"[\W_]+", "-", name.lower()).strip("-")[:56]
    return words if words not in ("", BUILT_IN) else "deck"


def own_id(name: str, cards: CardSet) -> str:
    """Returns a pack id for the set. Raises OSError.

    It is the same for the same images in any order, but not for two downloads that are both called `cards`.
    """
    digests = []
    for file in {art.file for art in cards.faces.values()}:
        with file.open("rb") as stream:
            digests.append(hashlib.file_digest(stream, "sha256").digest())
    elements = sorted(art.element.encode() for art in cards.faces.values())
    return f"{plain_id(name)}-{hashlib.sha256(b''.join([*sorted(digests), *elements])).hexdigest()[:6]}"


def build(cards: CardSet, pictures: Pictures, name: str, pack_id: str, folder: Path) -> Steps[None]:
    """Writes the cards and a manifest into `folder`. Raises FieldErrors or OSError."""
    (folder / "cards").mkdir(parents=True)
    sides: list[Side] = [*FACES, None]
    if cards.joker:
        sides.append(JOKER)
    fan, seen = FanCheck(), dict[bytes, Art]()
    for done, side in enumerate(sides):
        yield done / len(sides)
        if not (art := cards.art(side)):
            raise FieldErrors(cards.faults() or ["it has no back"])
        suffix, data, image = yield from _contents(art, pictures)
        fan.add(side, image)
        if (twin := seen.setdefault(hashlib.sha256(image.constBits()).digest(), art)) != art:
            if side == JOKER:
                # A copy of another card only holds the joker's place, and the plain one serves better.
                continue
            raise FieldErrors([f"{twin.label} and {art.label} come out the same"])
        (folder / "cards" / f"{side or 'back'}.{suffix}").write_bytes(data)
    deck = {"name": name, "folder": "cards", "index": fan.needs_index(in_doubt=False)}
    manifest = {"format": FORMAT, "id": pack_id, "name": name, "decks": {"deck": deck}}
    (folder / MANIFEST).write_text(tomli_w.dumps(manifest), encoding="utf-8")


def _contents(art: Art, pictures: Pictures) -> Steps[tuple[str, bytes, QImage]]:
    """Returns the suffix and the bytes of a card's file in the pack, and its image."""
    if not (art.element or art.cell) and art.file.stat().st_size <= _KEPT_AS_THEY_ARE.get(art.kind, 0):
        proof = yield from pictures.proof(art)
        if art not in pictures.with_margin:
            return art.kind.lower(), art.file.read_bytes(), proof
    # A card may be half as tall as its page.
    image = yield from pictures.read(art, PRINT_HEIGHT * (2 if art in pictures.with_margin else 1))
    return ("jpg", encode(image, "JPEG"), image) if art.kind == "JPG" else ("png", encode(image), image)
