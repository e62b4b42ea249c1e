"""Keeps the catalogue in step with the plugins folder.

A launch reads only the packs in use. What was found of each pack is noted in the cache, so that a pack is
unpacked and inspected once for each change to it.
"""

import hashlib
import json
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from thirteen_qt import __version__
from thirteen_qt.core.validate import FieldErrors
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.packs.file_names import files_under, listing
from thirteen_qt.packs.folder import pack_sources
from thirteen_qt.packs.manifest import OWN_DESIGN, Pack, load_pack
from thirteen_qt.plugin_host.sources import Switches
from thirteen_qt.system.files import write_whole
from thirteen_qt.system.paths import cache_folder, plugins_folder

_NOTES = "packs.json"


@dataclass(frozen=True)
class InstalledPack:
    source: Path
    signature: str
    pack: Pack | None = None
    faults: tuple[str, ...] = ()
    yields_to: str = ""
    """The file name of the pack that is used in its place, having the same id."""


class InstalledPacks:
    def __init__(self, catalogue: Catalogue, switches: Switches) -> None:
        self.catalogue, self.switches = catalogue, switches
        self.offered: list[Path] | None = None
        """The folders that Python plugins offer; None until they have said."""
        self.entries: list[InstalledPack] = []
        self._notes: dict[str, Any] | None = None

    def load_for(self, part_ids: Iterable[str]) -> None:
        wanted = {part_id.partition("/")[0] for part_id in part_ids} - self.catalogue.pack_ids
        if not wanted:
            return
        known = [Path(source) for source, note in self._read_notes().items() if note.get("id") in wanted]
        self._take([*(entry.source for entry in self.entries), *(source for source in known if source.exists())])
        if wanted - self.catalogue.pack_ids:
            self.scan()

    def scan(self) -> bool:
        """Returns whether anything changed."""
        kept = [entry.source for entry in self.entries if entry.source.parent != plugins_folder()]
        changed = self._take([*pack_sources(), *(kept if self.offered is None else self.offered)])
        if changed:
            self._tidy_cache()
        return changed

    def _take(self, sources: list[Path]) -> bool:
        before, notes = {entry.source: entry for entry in self.entries}, dict(self._read_notes())
        entries = []
        for source in dict.fromkeys(sources):
            signature = _signature(source)
            same = source in before and before[source].signature == signature
            entries.append(replace(before[source], yields_to="") if same else self._load(source, signature))

        winners: dict[str, InstalledPack] = {}
        usable = [entry for entry in entries if self._is_on(entry.source)]
        for entry in sorted(usable, key=_version, reverse=True):
            if entry.pack and winners.setdefault(entry.pack.id, entry) is not entry:
                entries[entries.index(entry)] = replace(entry, yields_to=winners[entry.pack.id].source.name)
        packs = [entry.pack for entry in entries if entry.pack and winners.get(entry.pack.id) is entry]
        changed = self.catalogue.set_installed(packs) or entries != self.entries
        self.entries = entries
        if notes != self._notes:
            self._write_notes()
        return changed

    def _is_on(self, source: Path) -> bool:
        """Starting with no plugins leaves the player's own pictures."""
        return self.switches.is_on(source.name) or (
            source.name not in self.switches.off and (source / OWN_DESIGN).is_file()
        )

    def _load(self, source: Path, signature: str) -> InstalledPack:
        notes = self._read_notes()
        note = notes.get(str(source), {})
        with suppress(FieldErrors, LookupError, TypeError):
            if note["signature"] == signature:
                pack = None if note["faults"] else load_pack(Path(note["folder"]))
                return InstalledPack(source, signature, pack, tuple(note["faults"]))
        if not self._is_on(source):
            # It may have been switched off because opening it goes wrong.
            return InstalledPack(source, "")

        # Only a pack that is new or changed needs these, and Qt.
        from thirteen_qt.installer.staging import checked
        from thirteen_qt.system.steps import run_through

        scratch = cache_folder() / "packs" / signature
        shutil.rmtree(scratch, ignore_errors=True)
        try:
            pack = run_through(checked(source, scratch))
        except FieldErrors as error:
            shutil.rmtree(scratch, ignore_errors=True)
            # A full disk or a locked file is worth trying again.
            if not isinstance(error.__cause__, OSError):
                notes[str(source)] = {"signature": signature, "faults": error.faults}
            return InstalledPack(source, signature, faults=tuple(error.faults))
        notes[str(source)] = {"signature": signature, "faults": [], "id": pack.id, "folder": str(pack.folder)}
        return InstalledPack(source, signature, pack)

    def _read_notes(self) -> dict[str, Any]:
        if self._notes is None:
            self._notes = {}
            with suppress(OSError, ValueError, AttributeError, TypeError):
                stored = json.loads((cache_folder() / _NOTES).read_bytes())
                self._notes = {source: dict(note) for source, note in stored.items()}
        return self._notes

    def _write_notes(self) -> None:
        with suppress(OSError):
            cache_folder().mkdir(parents=True, exist_ok=True)
            notes = {source: note for source, note in self._read_notes().items() if Path(source).exists()}
            write_whole(cache_folder() / _NOTES, json.dumps(notes).encode())

    def _tidy_cache(self) -> None:
        needed = {note.get("signature") for source, note in self._read_notes().items() if Path(source).exists()}
        for folder in listing(cache_folder() / "packs"):
            if folder.name not in needed:
                shutil.rmtree(folder, ignore_errors=True)


def _signature(source: Path) -> str:
    """Changes when any file of the pack does, or the game that judged it."""
    digest = hashlib.sha256(repr((__version__, source)).encode())
    with suppress(OSError, FieldErrors):
        for file in files_under(source) if source.is_dir() else [source]:
            status = file.stat()
            digest.update(repr((str(file), status.st_size, status.st_mtime_ns)).encode())
    return digest.hexdigest()[:20]


def _version(entry: InstalledPack) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", entry.pack.version)] if entry.pack else []
