"""Checks, installs and removes what goes into the plugins folder."""

import errno
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import tomli_w

from thirteen_qt.core.typed.encoding import decode
from thirteen_qt.core.validate import FieldErrors
from thirteen_qt.installer.installed import InstalledPacks
from thirteen_qt.installer.staging import as_fault, checked
from thirteen_qt.packs.catalogue import BUILT_IN
from thirteen_qt.packs.file_names import files_under
from thirteen_qt.packs.manifest import MANIFEST, Pack, load_pack, manifest_in
from thirteen_qt.system.files import file_stem, numbered_name, write_whole
from thirteen_qt.system.paths import BUILTIN_PLUGINS, data_folder, plugins_folder
from thirteen_qt.system.steps import WAITING, Steps

_TEMPLATE = BUILTIN_PLUGINS / "examples" / "lantern"
_CODE = (".py", ".pyc", ".pyw", ".pyd", ".so", ".pth")


class Installed(NamedTuple):
    pack: Pack
    replaced: Pack | None
    """The version that it took the place of, which is now in the `removed` folder."""


def install_pack(source: Path, installed: InstalledPacks) -> Steps[Installed]:
    """Copies it in whole or not at all, and never its code. Raises FieldErrors."""
    with as_fault(), _scratch() as scratch:
        pack = yield from checked(source, scratch / "staged")
        data = (file for file in files_under(pack.folder) if file.suffix.lower() not in _CODE)
        _copy(data, pack.folder, scratch / "copy")
        load_pack(scratch / "copy")
        installed.scan()
        while installed.is_checking:
            installed.check_a_little()
            yield WAITING
        earlier = [
            entry
            for entry in installed.entries
            if entry.pack and entry.pack.id == pack.id and entry.source.parent == plugins_folder()
        ]
        for entry in earlier:
            if entry.pack and entry.source.resolve() in (source.resolve(), *source.resolve().parents):
                return Installed(entry.pack, None)
            if entry.pack and entry.pack.is_own:
                raise FieldErrors(
                    ["this is a copy of a picture that you made, and yours can still be edited; it was kept"]
                )
        for entry in earlier:
            remove(entry.source)
        name = numbered_name(file_stem(pack.id), lambda name: (plugins_folder() / name).exists())
        (scratch / "copy").rename(plugins_folder() / name)
        installed.scan()
        return Installed(load_pack(plugins_folder() / name), earlier[0].pack if earlier else None)


def install_code(source: Path) -> Path:
    """A Python file or package; the caller has warned the player. Raises FieldErrors."""
    target = plugins_folder() / source.name
    if source.resolve() == target.resolve():
        return target
    with as_fault(), _scratch() as scratch:
        _copy(files_under(source) if source.is_dir() else [source], source.parent, scratch)
        if target.exists():
            remove(target)
        return (scratch / source.name).rename(target)


def remove(path: Path) -> None:
    """Moves it to the `removed` folder beside the save, from where it can be brought back. Raises FieldErrors."""
    with as_fault():
        removed = data_folder() / "removed"
        removed.mkdir(exist_ok=True)
        stem = numbered_name(path.stem, lambda stem: (removed / f"{stem}{path.suffix}").exists())
        shutil.move(path, removed / f"{stem}{path.suffix}")


def set_deck_index(folder: Path, shown: bool) -> None:
    """Rewrites `index` for each deck of a pack, and leaves the rest of its manifest as it is. Raises FieldErrors."""
    with as_fault():
        manifest = manifest_in(folder) or folder / MANIFEST
        text = re.sub(r"(?m)^[ \t]*index[ \t]*=.*\n?", "", decode(manifest.read_bytes()))
        text = re.sub(r"(?m)^[ \t]*\[decks\.[^.\]]+\].*\n", rf"\g<0>index = {str(shown).lower()}\n", text)
        write_whole(manifest, text.encode())


def new_pack(folder: Path) -> None:
    """Raises FieldErrors."""
    name = folder.resolve().name
    pack_id = "".join(letter if letter.isalnum() else "-" for letter in name.lower()).strip("-")[:64]
    with as_fault():
        if folder.exists() and (folder.is_file() or any(folder.iterdir())):
            raise FileExistsError(errno.EEXIST, "it exists and is not an empty folder")
        shutil.copytree(_TEMPLATE, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        folder.chmod(0o755)
        head = tomli_w.dumps({"format": 1, "id": pack_id if pack_id not in ("", BUILT_IN) else "my-pack", "name": name})
        rest = (folder / MANIFEST).read_text(encoding="utf-8").partition("\nversion")
        (folder / MANIFEST).write_text(f"{head.rstrip()}{rest[1]}{rest[2]}", encoding="utf-8")


def _copy(files: Iterable[Path], root: Path, new_root: Path) -> None:
    for file in files:
        copy = new_root / file.relative_to(root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


@contextmanager
def _scratch() -> Iterator[Path]:
    """Hidden, and on the plugins folder's own disk, so that the last step is one rename."""
    plugins_folder().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".installing-", dir=plugins_folder()) as scratch:
        yield Path(scratch)
