"""Guards what commands write: their standard output, and the files that they are told to make."""

import errno
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from thirteen_qt.cli.inputs import BadInput
from thirteen_qt.cli.text import printable
from thirteen_qt.system.game_files import check_export_target


class StandardOutput:
    """Stands in for `sys.stdout` and remembers a failed write, even one that the writer passed over."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.error: OSError | None = None

    def write(self, text: str) -> int:
        with self._remembering():
            return self._stream.write(text)

    def flush(self) -> None:
        if self.error:
            raise self.error
        with self._remembering():
            self._stream.flush()

    def abandon(self) -> None:
        """Drops what could not be written, or Python would complain of it again as it exits."""
        os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @contextmanager
    def _remembering(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.error = error
            raise


def cause_of(error: OSError) -> str:
    """Says in plain words why a file could not be read or written."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "the disk is full; free some space and try again"
    if error.errno == errno.EROFS:
        return "the disk is read-only"
    return error.strerror or str(error)


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turns a failed write into BadInput that names `path`, and not the draft that was being written beside it."""
    try:
        yield
    except OSError as error:
        raise BadInput(f"cannot write to {path}: {cause_of(error)}") from error


def approve_targets(files: Sequence[Path]) -> None:
    """Raises BadInput if any of the files is the game's, or if the person at the terminal wants to keep them.

    A script is not asked: it replaces the files that it names, as a shell's `>` does.
    """
    for file in files:
        with writing_to(file):
            check_export_target(file)
    existing = [file for file in files if file.exists()]
    if not existing or not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return
    what = str(existing[0]) if len(existing) == 1 else f"{len(existing)} files in {existing[0].parent}"
    print(printable(f"Replace {what}? [y/N] "), end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise BadInput(f"kept {what}; nothing was written")
