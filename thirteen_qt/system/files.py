"""Names files safely, and writes them so that a crash or a full disk leaves the old one whole."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO


def file_stem(name: str) -> str:
    """Turns a name into one that every system takes for a plain file."""
    stem = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", name).strip(". ") or "cards"
    return f"_{stem}" if re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", stem, re.IGNORECASE) else stem


def numbered_name(name: str, is_taken: Callable[[str], bool]) -> str:
    """Returns the name, or the first of "name 2", "name 3" and so on that is not taken."""
    numbered = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(candidate for candidate in numbered if not is_taken(candidate))


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Opens a draft, which takes the file's place only if the block ends without an error."""
    draft = _draft_beside(path)
    try:
        with draft.open("wb") as file:
            yield file
            flush_to_the_disk(file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Does what `replacing` does, for a file or a new folder that something else makes and may leave half made."""
    import shutil

    folder = _draft_beside(path)
    folder.mkdir()
    try:
        yield folder / path.name
        (folder / path.name).replace(path)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def write_whole(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def flush_to_the_disk(file: BinaryIO) -> None:
    """Waits until what was written to the file would outlast a power cut."""
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":
        import fcntl

        # There fsync reaches only the drive's cache. A network drive may refuse to do more.
        with suppress(OSError):
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def _draft_beside(path: Path) -> Path:
    # Two writers at once must not share a draft.
    return path.with_name(f".{path.name[:60]}.{os.urandom(4).hex()}.part")
