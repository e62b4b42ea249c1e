"""Keeps the catalogue in step with the plugins folder.

A launch reads only the packs in use. What was found of each pack is noted in the cache, so that a pack is
unpacked and inspected once for each change to it.
"""

import json
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from thirteen_qt.installer.checking import InstalledPack, Note, TooLong, check, glance, recall, signature_of
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.packs.file_names import listing
from thirteen_qt.packs.folder import pack_sources
from thirteen_qt.packs.manifest import OWN_DESIGN
from thirteen_qt.plugin_host.sources import Switches
from thirteen_qt.system.files import write_whole
from thirteen_qt.system.paths import cache_folder, plugins_folder
from thirteen_qt.system.steps import Steps, on_a_thread, run_through

__all__ = ["InstalledPack", "InstalledPacks"]
_NOTES = "packs.json"


class InstalledPacks:
    def __init__(self, catalogue: Catalogue, switches: Switches, *, waits: bool = True) -> None:
        """Unless `waits` is set, a new or changed pack is used unchecked until `check_a_little` gets to it."""
        self.catalogue, self.switches, self._waits = catalogue, switches, waits
        self.offered: list[Path] | None = None
        """The pack folders that Python plugins offer, or None until the plugins have loaded."""
        self.entries: list[InstalledPack] = []
        self._notes: dict[str, Any] | None = None
        self._unchecked: dict[str, Steps[InstalledPack]] = {}
        """The unfinished checks, by the signature of their pack."""

    @property
    def is_checking(self) -> bool:
        return bool(self._unchecked)

    def load_for(self, part_ids: Iterable[str]) -> None:
        wanted = {part_id.partition("/")[0] for part_id in part_ids} - self.catalogue.pack_ids
        while wanted:
            known = [Path(source) for source, note in self._read_notes().items() if note.get("id") in wanted]
            sources = [*(entry.source for entry in self.entries), *(source for source in known if source.exists())]
            self._load_all(sources, in_haste=False)
            if wanted - self.catalogue.pack_ids:
                self.scan()
                return
            wanted = self.catalogue.wanted_packs

    def base_faults(self, entry: InstalledPack) -> list[str]:
        """Returns a message for each of the pack's pictures whose base picture cannot be used."""
        is_used = entry.pack and self._is_on(entry.source) and not entry.yields_to
        return list(self.catalogue.base_faults(entry.pack).values()) if entry.pack and is_used else []

    def scan(self) -> bool:
        """Loads the packs of the plugins folder and those that plugins offer. Returns whether anything changed."""
        kept = [entry.source for entry in self.entries if entry.source.parent != plugins_folder()]
        changed = self._load_all([*pack_sources(), *(kept if self.offered is None else self.offered)])
        if changed:
            self._tidy_cache()
        return changed

    def check_a_little(self) -> bool:
        """Does one step of a check. Returns whether that finished it, which may change the entries and catalogue."""
        if not (signature := next(iter(self._unchecked), "")):
            return False
        # It is removed during the step, so that a check that raises is not tried for ever.
        steps = self._unchecked.pop(signature)
        try:
            next(steps)
        except StopIteration as stop:
            self._update_catalogue([stop.value if entry.signature == signature else entry for entry in self.entries])
            self._write_notes()
            self._tidy_cache()
            return True
        self._unchecked = {signature: steps, **self._unchecked}
        return False

    def stop_checking(self, *, sparing: Iterable[InstalledPack] = ()) -> None:
        for signature in self._unchecked.keys() - {entry.signature for entry in sparing}:
            self._unchecked.pop(signature).close()

    def _load_all(self, sources: list[Path], *, in_haste: bool = True) -> bool:
        before, notes = {entry.source: entry for entry in self.entries}, dict(self._read_notes())
        entries = []
        for source in dict.fromkeys(sources):
            signature, earlier = signature_of(source), before.get(source)
            if earlier and earlier.signature == signature:
                entries.append(earlier)
            else:
                entries.append(self._load(source, signature, earlier, in_haste and not self._waits))
        self.stop_checking(sparing=entries)
        if notes != self._notes:
            self._write_notes()
        return self._update_catalogue(entries)

    def _update_catalogue(self, entries: list[InstalledPack]) -> bool:
        entries = [replace(entry, yields_to="") for entry in entries]
        winners: dict[str, InstalledPack] = {}
        usable = [entry for entry in entries if self._is_on(entry.source)]
        for entry in sorted(usable, key=_version, reverse=True):
            if entry.pack and winners.setdefault(entry.pack.id, entry) is not entry:
                entries[entries.index(entry)] = replace(entry, yields_to=winners[entry.pack.id].source.name)
        packs = [entry.pack for entry in entries if entry.pack and winners.get(entry.pack.id) is entry]
        changed = self.catalogue.set_installed(packs) or entries != self.entries
        self.entries = entries
        return changed

    def _is_on(self, source: Path) -> bool:
        """Returns whether a pack is switched on. The player's own designs stay on in a launch with no plugins."""
        return self.switches.is_on(source.name) or (
            source.name not in self.switches.off and (source / OWN_DESIGN).is_file()
        )

    def _load(self, source: Path, signature: str, earlier: InstalledPack | None, in_haste: bool) -> InstalledPack:
        note, seen = self._read_notes().get(str(source), {}), None
        with suppress(TooLong):
            if recalled := recall(source, signature, note, in_haste=in_haste):
                return recalled
            if not self._is_on(source):
                # It may have been switched off because opening it goes wrong.
                return InstalledPack(source, "")
            seen = None if self._waits else glance(source, signature, in_haste=in_haste)
        steps = self._check(source, signature, note, seen)
        if self._waits:
            return run_through(steps)
        self._unchecked[signature] = steps
        return seen or InstalledPack(source, signature, earlier.pack if earlier else None)

    def _check(self, source: Path, signature: str, note: Note, seen: InstalledPack | None) -> Steps[InstalledPack]:
        entry, note = yield from on_a_thread(check(source, signature, note, cache_folder() / "packs" / signature))
        if note:
            self._read_notes()[str(source)] = note
        if seen and seen.pack and entry.pack:
            # The parts already in use are kept, so that nothing has to be redrawn.
            return replace(seen, pack=replace(seen.pack, warnings=entry.pack.warnings))
        return entry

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
        needed |= self._unchecked.keys()
        for folder in listing(cache_folder() / "packs"):
            if folder.name not in needed:
                shutil.rmtree(folder, ignore_errors=True)


def _version(entry: InstalledPack) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", entry.pack.version)] if entry.pack else []
