"""Finds files as Windows and macOS would, however their names are spelled."""

import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.packs.limits import MAX_FILES

PHOTOS = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".heic", ".heif", ".avif")
IMAGES = (*PHOTOS, ".svg", ".svgz")
_LITTER = ("__macosx", "thumbs.db", "desktop.ini", "__pycache__")


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def is_litter(name: str) -> bool:
    """Says whether this is a file that a system or an archive tool leaves beside a person's own."""
    return name.startswith(".") or folded(name) in _LITTER


def is_prose(name: str) -> bool:
    """Says whether this is a licence, a read-me or the like."""
    return Path(name).suffix.lower() in ("", ".md", ".txt", ".html", ".pdf", ".url")


def listing(folder: Path) -> list[Path]:
    try:
        return sorted(child for child in folder.iterdir() if not is_litter(child.name))
    except OSError:
        return []


def child_named(folder: Path, *names: str) -> Path | None:
    for name in names:
        if os.path.lexists(folder / name):
            return folder / name
    wanted = set(map(folded, names))
    return next((child for child in listing(folder) if folded(child.name) in wanted), None)


def locate(folder: Path, written: str) -> Path:
    """Finds the file or folder that a path in a manifest means. It raises ValueError unless that is inside `folder`."""
    steps = [step for step in written.replace("\\", "/").split("/") if step != "."]
    if ".." in steps or "\0" in written or (steps and (not steps[0] or ":" in steps[0])):
        raise ValueError(f"{written} is outside the pack; give a path from the pack's own folder")
    path = folder
    for step in filter(None, steps):
        if (child := child_named(path, step)) is None:
            raise ValueError(f"{written} is not in the pack")
        path = child
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        raise ValueError(f"{written} is a link to something outside the pack")
    return path


def files_under(folder: Path) -> Iterator[Path]:
    """Yields every ordinary file, and skips links, pipes and litter. It raises FieldErrors if there are too many."""
    seen = 0
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not is_litter(name))
        seen += len(folders) + len(names)
        if seen > MAX_FILES:
            raise FieldErrors([f"it has over {MAX_FILES:,} files, the limit"])
        files = (Path(parent, name) for name in sorted(names) if not is_litter(name))
        yield from (file for file in files if file.is_file() and not file.is_symlink())
