"""Keeps the design that is being edited on disk, so that a kill loses at most the last seconds."""

import json
import shutil
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from thirteen_qt.packs.file_names import listing
from thirteen_qt.studio.design import Design
from thirteen_qt.studio.design_file import NAME, read_design, write_design
from thirteen_qt.system.files import write_whole
from thirteen_qt.system.paths import data_folder, plugins_folder

PAUSE = 1.5
"""This many seconds pass between two writes."""
_ABOUT = "draft.json"


@dataclass(frozen=True)
class DesignDraft:
    pack_id: str
    folder: Path
    """This is where its pack is, or will be."""
    name: str

    def load(self) -> Design:
        """Reads the design that was left unsaved. It may raise DesignError."""
        return read_design(_draft_folder(self.folder))

    def discard(self) -> None:
        _discard(self.folder)


class DraftWriter:
    """Writes the draft on a thread of its own, and only ever the newest design."""

    def __init__(self, pack_id: str, folder: Path) -> None:
        self.error: OSError | None = None
        """This is why the last write failed, if it did."""
        self._pack_id, self._folder, self._draft = pack_id, folder, _draft_folder(folder)
        self._newest: Design | None = None
        self._written: Design | None = None
        self._closing = threading.Event()
        self._thread: threading.Thread | None = None

    def keep(self, design: Design) -> None:
        self._newest = design
        if self._thread is None:
            self._closing.clear()
            self._thread = threading.Thread(target=self._work, name="draft", daemon=True)
            self._thread.start()

    def close(self, discard: bool) -> None:
        """Waits for the last write. A later `keep` starts again."""
        if discard:
            self._newest = None
        self._closing.set()
        if self._thread:
            self._thread.join()
            self._thread = None
        if discard:
            self._written = None
            _discard(self._folder)

    def _work(self) -> None:
        self._write()
        while not self._closing.wait(PAUSE):
            self._write()
        self._write()

    def _write(self) -> None:
        design = self._newest
        if design is None or design is self._written:
            return
        try:
            self._draft.mkdir(parents=True, exist_ok=True)
            write_whole(self._draft / _ABOUT, json.dumps({"id": self._pack_id, "name": design.name}).encode())
            photos = write_design(design, self._draft)
            for stale in {*self._draft.glob("art-*")} - photos:
                stale.unlink()
        except OSError as error:
            self.error = error
        else:
            self._written, self.error = design, None


def drafts() -> list[DesignDraft]:
    """Lists the drafts that were left behind, the newest first."""
    found = {}
    for folder in listing(data_folder() / "drafts"):
        with suppress(OSError):
            written = (folder / NAME).stat().st_mtime
            about = {"id": folder.name, "name": ""}
            # The layers are worth offering even if this note of their name is spoilt.
            with suppress(OSError, ValueError, TypeError):
                about |= json.loads((folder / _ABOUT).read_bytes())
            found[DesignDraft(str(about["id"]), plugins_folder() / folder.name, str(about["name"]))] = written
    return sorted(found, key=found.__getitem__, reverse=True)


def _draft_folder(pack_folder: Path) -> Path:
    return data_folder() / "drafts" / pack_folder.name


def _discard(pack_folder: Path) -> None:
    with suppress(OSError):
        (_draft_folder(pack_folder) / NAME).unlink()
    shutil.rmtree(_draft_folder(pack_folder), ignore_errors=True)
