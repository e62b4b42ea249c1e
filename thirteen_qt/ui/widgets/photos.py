"""Reads the photos that a player gives, behind a progress panel where that may take long."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtGui import QImage

from thirteen_qt.render.bitmaps import PhotoError
from thirteen_qt.render.photo import is_quick, photo_in_steps
from thirteen_qt.system.steps import Steps, run_through
from thirteen_qt.text.language import tr
from thirteen_qt.ui.widgets.panel import Panel
from thirteen_qt.ui.widgets.progress import ProgressPanel

Read = list[QImage | PhotoError]


def read_photos(
    sources: Sequence[Path | bytes], open_panel: Callable[[Panel], object], done: Callable[[Read], object]
) -> None:
    """Reads the photos, and calls `done` with each one's pixels or fault, unless the player cancels."""
    if all(map(is_quick, sources)):
        done(run_through(_read(sources)))
    else:
        open_panel(ProgressPanel(tr("art.reading"), _read(sources), len(sources), done, lambda error: None, ()))


def _read(sources: Sequence[Path | bytes]) -> Steps[Read]:
    read: Read = []
    for source in sources:
        try:
            read.append((yield from photo_in_steps(source)))
        except PhotoError as error:
            read.append(error)
        yield None
    return read
