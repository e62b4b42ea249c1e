"""Gets from whatever a player has, a folder, a zip or another game's deck, to a folder with a manifest."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from thirteen_qt.core.fields import FieldErrors
from thirteen_qt.library.archive import unpack
from thirteen_qt.library.converting import convert
from thirteen_qt.library.foreign import recognise
from thirteen_qt.library.inspection import inspect_pack
from thirteen_qt.themes.catalogue import BUILT_IN
from thirteen_qt.themes.manifest import MANIFEST, MANIFEST_NAMES, Pack, manifest_in
from thirteen_qt.themes.names import folded, listing

T = TypeVar("T")
Steps = Generator[None, None, T]
"""Long work that yields now and then, so that a window can show its progress."""
_WRAPPERS = 4


def run_through(steps: Steps[T]) -> T:
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            result: T = stop.value
            return result


def checked(source: Path, scratch: Path) -> Steps[Pack]:
    """Raises FieldErrors with all that is wrong."""
    with as_fault():
        pack = inspect_pack((yield from stage(source, scratch)))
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
