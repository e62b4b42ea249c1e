"""Gets from whatever a player has, a folder, a zip or another game's deck, to a folder with a manifest."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from thirteen_qt.core.validate import FieldErrors
from thirteen_qt.installer.archive import unpack
from thirteen_qt.installer.converting import convert
from thirteen_qt.installer.inspection import inspect_pack
from thirteen_qt.installer.other_games import recognise
from thirteen_qt.packs.catalogue import BUILT_IN
from thirteen_qt.packs.file_names import folded, listing
from thirteen_qt.packs.manifest import MANIFEST, MANIFEST_NAMES, Pack, manifest_in
from thirteen_qt.system.steps import Steps

_WRAPPERS = 4


def checked(source: Path, scratch: Path, *, is_installed: bool = False) -> Steps[Pack]:
    """Raises FieldErrors with all that is wrong."""
    with as_fault():
        pack = yield from inspect_pack((yield from stage(source, scratch)), is_installed=is_installed)
    if pack.id == BUILT_IN:
        raise FieldErrors([f'{MANIFEST}: id: "{BUILT_IN}" belongs to the game\'s own art; choose another'])
    return pack


@contextmanager
def as_fault() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        name = f"{Path(error.filename).name}: " if isinstance(error.filename, str | Path) else ""
        raise FieldErrors([f"{name}{error.strerror or error}"]) from error


def stage(source: Path, scratch: Path) -> Steps[Path]:
    """Returns the pack's folder: within `source` if it is there already, else within `scratch`.

    Raises FieldErrors or OSError.
    """
    if not source.exists():
        raise FieldErrors(["there is no such file or folder"])
    if source.is_file() and folded(source.name) in MANIFEST_NAMES:
        return source.parent
    if source.is_file() and _is_zip(source):
        unpacked = scratch / source.stem.strip(". ").ljust(1, "_")
        unpack(source, unpacked)
        source = unpacked
    level = [source]
    for _ in range(_WRAPPERS):
        packs = [folder for folder in level if manifest_in(folder)]
        if len(packs) > 1:
            raise FieldErrors(
                [f"it holds several packs ({', '.join(pack.name for pack in packs)}); add each on its own"]
            )
        if packs:
            return packs[0]
        if len(level) == 1 and (deck := recognise(level[0])):
            yield from convert(deck, scratch / ".converted")
            return scratch / ".converted"
        children = [child for folder in level for child in listing(folder) if not child.is_symlink()]
        level = [child for child in children if child.is_dir()][:50] or [c for c in children if c.suffix == ".svgz"]
    raise FieldErrors([f"{MANIFEST}: is missing, and this is no deck of KDE, Aisleriot or PySolFC either"])


def _is_zip(file: Path) -> bool:
    with file.open("rb") as stream:
        start = stream.read(4)
    if start in (b"Rar!", b"7z\xbc\xaf"):
        raise FieldErrors(["this is a RAR or 7z archive; unpack it and add the folder"])
    return start.startswith(b"PK") or file.suffix.lower() == ".zip"
