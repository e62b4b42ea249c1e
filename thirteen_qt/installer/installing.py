"""Checks, installs and removes what goes into the plugins folder."""

import errno
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from thirteen_qt.formats.encoding import decode
from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.installer.installed import InstalledPacks
from thirteen_qt.installer.loose.card_set import CardSet
from thirteen_qt.installer.scratch import removals, scratch_folder
from thirteen_qt.installer.staging import Staging, as_fault
from thirteen_qt.packs.catalogue import BUILT_IN
from thirteen_qt.packs.file_names import files_under
from thirteen_qt.packs.manifest import MANIFEST, Pack, load_pack, manifest_in
from thirteen_qt.packs.used_files import used_files
from thirteen_qt.system.files import file_stem, numbered_name, write_whole
from thirteen_qt.system.paths import BUILTIN_PLUGINS, plugins_folder
from thirteen_qt.system.steps import WAITING, Steps, as_part, call_on_thread, on_a_thread, run_through
from thirteen_qt.system.swap import Change, swap

_TEMPLATE = BUILTIN_PLUGINS / "examples" / "lantern"
_CODE = (".py", ".pyc", ".pyw", ".pyd", ".so", ".pth")


class Installed(NamedTuple):
    pack: Pack
    replaced: Pack | None
    """The version that it took the place of, which is now in the `removed` folder."""


@contextmanager
def staging_of(sources: Sequence[Path]) -> Iterator[Staging]:
    """Prepares to install `sources`. What is unpacked is cleared when the block ends. Raises FieldErrors."""
    with as_fault(), scratch_folder() as scratch:
        yield Staging(sources, scratch)


def install_pack(
    staging: Staging, installed: InstalledPacks, cards: CardSet | None = None, name: str = ""
) -> Steps[Installed]:
    """Copies in the files that the pack uses, all or none, and never code. Call `staging.look` first.

    Raises FieldErrors.
    """
    pack, copy = (yield from as_part(staging.pack(cards, name), 0, 0.95)), staging.scratch / ".copy"
    with as_fault():
        used = yield from call_on_thread(lambda: used_files(pack))
        data = [file for file in sorted(used) if file.suffix.lower() not in _CODE]
        yield from on_a_thread(_copy(data, pack.folder, copy))
        copied = yield from call_on_thread(lambda: load_pack(copy))
        installed.scan()
        while installed.is_checking:
            installed.check_a_little()
            yield WAITING
        if faults := installed.catalogue.base_faults(copied):
            raise FieldErrors(list(faults.values()))
        here = [entry for entry in installed.entries if entry.source.parent == plugins_folder()]
        earlier = {entry.source: entry.pack for entry in here if entry.pack and entry.pack.id == pack.id}
        source = staging.sources[0].resolve()
        for path, old in earlier.items():
            if path.resolve() in (source, *source.parents):
                return Installed(old, None)
            if old.is_own and not old.mix:
                raise FieldErrors(
                    ["this is a copy of a picture that you made, and yours can still be edited; it was kept"]
                )
        folder = _move_in(copy, file_stem(pack.id), list(earlier))
        installed.scan()
        return Installed(replace(_moved(copied, folder), warnings=pack.warnings), next(iter(earlier.values()), None))


def _moved(pack: Pack, folder: Path) -> Pack:
    """Returns the pack with its paths in another folder. Reading a large one again would hold up the window."""
    start = len(str(pack.folder)) + 1

    def moved(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: moved(inner) for key, inner in value.items()}
        if isinstance(value, tuple):
            return tuple(map(moved, value))
        return folder / str(value)[start:] if isinstance(value, Path) else value

    parts = tuple(replace(part, **moved(vars(part))) for part in pack.parts)
    return replace(pack, folder=folder, parts=parts, sounds=moved(pack.sounds))


def _move_in(new: Path, name: str, replaced: Sequence[Path]) -> Path:
    """Moves `new` into the plugins folder and `replaced` out of it, as one step. Returns where `new` now is."""
    changes, wanted = removals(replaced), plugins_folder() / name
    for index, change in enumerate(changes):
        # Where the disk ignores case, the old one may have this name in other letters.
        if wanted.exists() and change.path.samefile(wanted):
            changes[index] = change._replace(new=new)
            swap(changes)
            return change.path
    free = plugins_folder() / numbered_name(name, lambda name: os.path.lexists(plugins_folder() / name))
    swap([*changes, Change(free, new)])
    return free


def install_code(source: Path) -> Path:
    """Installs a Python file or package, of which the caller has warned the player. Raises FieldErrors."""
    target = plugins_folder() / source.name
    if source.resolve() == target.resolve():
        return target
    with as_fault(), scratch_folder() as scratch:
        run_through(_copy(files_under(source) if source.is_dir() else [source], source.parent, scratch))
        return _move_in(scratch / source.name, source.name, [target] if target.exists() else [])


def remove(path: Path) -> None:
    """Moves a pack or plugin to the `removed` folder, from where it can be brought back. Raises FieldErrors."""
    with as_fault():
        swap(removals([path]))


def set_deck_index(folder: Path, shown: bool) -> None:
    """Rewrites `index` for each deck of a pack, and leaves the rest of its manifest as it is. Raises FieldErrors."""
    with as_fault():
        manifest = manifest_in(folder) or folder / MANIFEST
        text = re.sub(r"(?m)^[ \t]*index[ \t]*=.*\n?", "", decode(manifest.read_bytes()))
        text = re.sub(r"(?m)^[ \t]*\[decks\.[^.\]]+\].*\n", rf"\g<0>index = {str(shown).lower()}\n", text)
        write_whole(manifest, text.encode())


def new_pack(folder: Path) -> None:
    """Fills a new or empty folder with an example pack that is named after it. Raises FieldErrors."""
    name = folder.resolve().name
    pack_id = "".join(letter if letter.isalnum() else "-" for letter in name.lower()).strip("-")[:64]
    with as_fault():
        if folder.exists() and (folder.is_file() or any(folder.iterdir())):
            raise FileExistsError(errno.EEXIST, "it exists and is not an empty folder")
        head = tomli_w.dumps({"format": 1, "id": pack_id if pack_id not in ("", BUILT_IN) else "my-pack", "name": name})
        rest = (_TEMPLATE / MANIFEST).read_text(encoding="utf-8").partition("\nversion")
        files = list(files_under(_TEMPLATE))
        try:
            run_through(_copy(files, _TEMPLATE, folder))
            (folder / MANIFEST).write_text(f"{head.rstrip()}{rest[1]}{rest[2]}", encoding="utf-8")
        except OSError:
            # Half a pack would make the next try fail as "not an empty folder".
            for file in files:
                with suppress(OSError):
                    (folder / file.relative_to(_TEMPLATE)).unlink()
            raise


def _copy(files: Iterable[Path], root: Path, new_root: Path) -> Steps[None]:
    for file in files:
        copy = new_root / file.relative_to(root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
        yield WAITING
