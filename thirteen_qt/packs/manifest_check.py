"""Checks the table of a `pack.toml` and the files that it names, and lists every fault by its field."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from thirteen_qt.core.cards import FACES, JOKER
from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.formats.fields import Checker, Format, Id, Step, Table, converted, readable_format
from thirteen_qt.packs.bases import BaseError, MissingBase, chain_of
from thirteen_qt.packs.file_names import listing, locate
from thirteen_qt.packs.limits import MAX_PARTS
from thirteen_qt.packs.manifest_fields import PART_FIELDS, File, Head, PartId
from thirteen_qt.packs.manifest_parts import IMAGE_FIELDS, keys_of, parts_of, whole_id
from thirteen_qt.packs.parts import BUILT_IN, KINDS, WORN_KINDS, Picture
from thirteen_qt.packs.sounds import SOUND_NAMES, sound_fault
from thirteen_qt.system.paths import RESOURCES, shipped_table
from thirteen_qt.typed.words import cards_in

_IMAGE_SUFFIXES = (".png", ".svg", ".jpg", ".jpeg", ".webp", ".gif")
_MAY_BE_BLANK = ("author", "version", "description", "licence", "license", "url")


def checked_manifest(
    table: Table, folder: Path, inspect: Callable[[str, Path], str | None], newest_format: int
) -> tuple[Table, list[str]]:
    """Returns the manifest as `parts_of` takes it, and a fault for each unknown field, which is left out.

    Files are named as on the disk, cards as they are printed, and a deck has its files in place of its folder.
    Raises FieldErrors if there is any other fault.
    """
    check, readable = Checker(), {"format": readable_format(newest_format)}
    if isinstance(table.get("format"), int) and table["format"] > newest_format:
        # Its other fields may mean something that this version does not know.
        check.table({"format": table["format"]}, {"format": Format}, then=readable)
        raise FieldErrors(check.faults)
    table = {key: value for key, value in table.items() if key not in _MAY_BE_BLANK or value != ""}
    manifest = check.table(table, Head, then=dict.fromkeys(KINDS, _keyed_by_id))
    entries = [(kind, key, entry) for kind in KINDS for key, entry in manifest.get(kind, {}).items()]
    if len(entries) > MAX_PARTS or not (entries or manifest.get("mix")):
        raise FieldErrors([*check.faults, f"a pack needs 1 to {MAX_PARTS} parts, such as [pictures.koi]"])
    for key in manifest.get("decks", {}):
        if key in manifest.get("pictures", {}):
            check.faults.append(f"decks.{key}: a picture has that id too")
    files = _Files(folder, inspect)
    steps = files.steps()
    for kind, key, entry in entries:
        part = manifest[kind][key] = check.table(entry, PART_FIELDS[kind], f"{kind}.{key}", steps)
        part |= part.pop("folder", {})
        if kind == "decks" and "joker" in part:
            part.setdefault("cards", {})[str(JOKER)] = part.pop("joker")
        if kind == "numerals" and isinstance(entry, dict) and ("sheet" in entry) == ("font" in entry):
            check.faults.append(f"{kind}.{key}: needs either a sheet or a font")
    if not check.has_errors:
        check.faults += _base_faults(manifest, folder)
    if "sounds" in manifest:
        sounds, steps = dict.fromkeys(SOUND_NAMES, File), dict.fromkeys(SOUND_NAMES, files.sound)
        manifest["sounds"] = check.table(manifest["sounds"], sounds, "sounds", steps)
    if "mix" in manifest:
        steps = {kind: partial(_mix_ids, manifest, kind) for kind in WORN_KINDS}
        manifest["mix"] = check.table(manifest["mix"], dict.fromkeys(WORN_KINDS, Any), "mix", steps)
    if check.has_errors:
        raise FieldErrors(check.faults)
    return manifest, check.unknown


class _Files:
    """Finds the files that a manifest names. Each method returns paths from the pack's folder, or raises ValueError."""

    def __init__(self, folder: Path, inspect: Callable[[str, Path], str | None]) -> None:
        self._folder, self._inspect = folder, inspect

    def steps(self) -> dict[str, Step]:
        """Returns the last step for each field of a part that names files or cards."""
        return {
            **dict.fromkeys(IMAGE_FIELDS, self._image),
            "face": lambda written: written and self._image(written.strip()),
            "font": partial(self._find, partial(self._inspect, "font")),
            "cards": lambda table: {_card(card): file for card, file in self._images(table).items()},
            "decorations": lambda table: {_side(side): file for side, file in self._images(table).items()},
            "pips": lambda table: {_card(card): pips for card, pips in table.items()},
            "folder": self._deck,
        }

    def sound(self, written: str) -> str:
        return self._find(sound_fault, written)

    def _image(self, written: str) -> str:
        return self._find(partial(self._inspect, "image"), written)

    def _find(self, fault_of: Callable[[Path], str | None], written: str) -> str:
        path = locate(self._folder, written)
        if fault := fault_of(path) if path.is_file() else "is not a file":
            raise ValueError(f"{written} {fault}")
        return path.relative_to(self._folder).as_posix()

    def _images(self, table: Table) -> Table:
        check = Checker()
        found = check.table(table, dict.fromkeys(table, File), then=dict.fromkeys(table, self._image))
        if check.faults:
            raise FieldErrors(check.faults)
        return found

    def _deck(self, written: str) -> Table:
        """Finds a folder's `back` and `cards`, whose files may be named in any way that a card is typed."""
        named: dict[str, str] = {}
        for path in listing(locate(self._folder, written)):
            cards = cards_in(path.stem)
            if cards == (JOKER,) and str(JOKER) in named:
                # Of two jokers the first is kept, which is 大王 before 小王.
                continue
            if path.suffix.lower() in _IMAGE_SUFFIXES and (len(cards) == 1 or path.stem.lower() == "back"):
                named[str(cards[0]) if cards else "back"] = f"{written}/{path.name}"
        if missing := [side for side in (*map(str, FACES), "back") if side not in named]:
            raise ValueError(f"{written} has no image named {', '.join(missing)}")
        joker = named.pop(str(JOKER), None)
        found = self._images(named)
        if joker:
            # The manifest does not ask for this file, so the deck does not fail with it.
            with suppress(ValueError):
                found[str(JOKER)] = self._image(joker)
        return {"back": found.pop("back"), "cards": found}


def _keyed_by_id(parts: Table) -> Table:
    return {converted(key, Id): entry for key, entry in parts.items()}


def _card(typed: str) -> str:
    if len(cards := cards_in(typed)) != 1:
        raise ValueError(f"{typed} is not a card such as Kh")
    return str(cards[0])


def _side(typed: str) -> str:
    return typed if typed == "back" else _card(typed)


def _mix_ids(manifest: Table, kind: str, written: Any) -> list[str]:
    listed = written if isinstance(written, list) else [written]
    ids = [whole_id(converted(one, PartId), kind, manifest) for one in listed]
    for pack, _, key in (part_id.partition("/") for part_id in ids):
        if pack == manifest.get("id") and key not in keys_of(kind, manifest):
            raise ValueError(f"this pack has no [{kind}.{key}]")
    return ids


def _base_faults(manifest: Table, folder: Path) -> list[str]:
    """Returns what is wrong with the pictures' bases, as far as that can be told without the other installed packs."""
    if not any("base" in picture for picture in manifest.get("pictures", {}).values()):
        return []
    pictures = _pictures_of(manifest, folder)
    known, faults = {picture.id: picture for picture in (*_built_in_pictures(), *pictures)}, []
    for picture in pictures:
        try:
            chain_of(picture, known)
        except BaseError as error:
            if not isinstance(error, MissingBase) or error.pack in (manifest["id"], BUILT_IN):
                faults.append(f"pictures.{picture.key}.base: {error}")
    return faults


def _pictures_of(manifest: Table, folder: Path) -> list[Picture]:
    return [part for part in parts_of(manifest, folder) if isinstance(part, Picture)]


@cache
def _built_in_pictures() -> list[Picture]:
    return _pictures_of(shipped_table(RESOURCES / "art" / "pack.toml"), RESOURCES / "art")
