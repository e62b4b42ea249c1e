"""Says that the save is damaged or empty, and offers the ways back."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QVBoxLayout

from thirteen_qt.store import backup_folder, recovery
from thirteen_qt.store.backup import Checked
from thirteen_qt.store.backup_file import MAX_GIGABYTES, BackupError
from thirteen_qt.store.errors import StoreError, Trouble
from thirteen_qt.store.rescue import Rescued, can_rescue
from thirteen_qt.system.steps import Steps
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import local_time, write_failure
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.widgets.message import MessagePanel
from thirteen_qt.ui.widgets.progress import ProgressPanel

EXPECTED = (BackupError, OSError, StoreError)
"""The errors that work on a backup may fail with."""


class RecoveryPanel(MessagePanel):
    sheet_width = 720

    def __init__(
        self,
        window: Window,
        save: Path,
        trouble: Trouble,
        answers: Mapping[str, Callable[[], object] | None],
        let_go: Callable[[], object],
        reopen: Callable[[], object],
        offer_lost_rounds: Callable[[], object],
    ) -> None:
        """`let_go` closes the save, and `reopen` opens whatever is there afterward."""
        super().__init__(
            tr(f"save.{trouble}_title"), tr(f"save.{trouble}"), answers, detail=str(save), dismissable=False
        )
        self._window, self._save, self._let_go, self._reopen = window, save, let_go, reopen
        self._offer_lost_rounds = offer_lost_rounds
        self._ways: dict[str, tuple[str, Callable[[Path], Steps[Any]]]] = {}
        if can_rescue(save):
            self._ways["rescue"] = tr("save.rescue_note"), recovery.from_what_is_left
        with suppress(IndexError, OSError):
            made = backup_folder.made_at(backup_folder.automatic_backups()[0])
            self._ways["automatic"] = (
                tr("save.automatic_note", made=f"{made:%Y-%m-%d %H:%M}"),
                recovery.from_automatic_backup,
            )
        if self._ways:
            # Enter must not throw away what can be had back.
            self._answers = {
                **answers,
                tr(f"save.{next(iter(self._ways))}"): partial(self._recover, next(iter(self._ways))),
            }

    def add_more(self, column: QVBoxLayout) -> None:
        for place, (way, (note, _)) in enumerate(self._ways.items()):
            if place == 0:
                column.addWidget(self.label(note, "heading"))
                continue
            line = self.line(self.button(way, tr(f"save.{way}"), partial(self._choose, way)), spacing=14)
            line.addWidget(self.label(note, "small"), 1)
            column.addLayout(line)

    def _choose(self, way: str) -> None:
        self.dismiss()
        self._recover(way)

    def _recover(self, way: str) -> None:
        self._let_go()
        steps = self._ways[way][1](self._save)
        progress = ProgressPanel(tr("backup.restoring"), steps, 0, self._done, self._failed, EXPECTED)
        progress.stopped.connect(lambda: self._reopen())
        self._window.open(progress)

    def _done(self, result: Checked | Rescued) -> None:
        self._reopen()
        if isinstance(result, Checked):
            text = tr("save.brought_back", made=local_time(result.made, "%Y-%m-%d %H:%M"), rounds=f"{result.rounds:,}")
        else:
            text = tr("save.rescued", rounds=f"{result.rounds:,}", lost=f"{result.lost:,}")
        # A backup may still hold what a rescue could not read.
        answers = {tr("common.close"): self._offer_lost_rounds}
        self._window.ask(tr("save.recovered"), f"{text} {tr('save.old_is_kept')}", answers, dismissable=False)

    def _failed(self, error: BackupError | OSError | StoreError) -> None:
        text = failure_text(error, self._save)
        self._window.ask(tr("common.failed"), text, {tr("common.close"): self._reopen}, dismissable=False)


def failure_text(error: BackupError | OSError | StoreError, save: Path) -> str:
    """Puts into words why an automatic backup could not be read, or the save not be written."""
    if isinstance(error, BackupError):
        return tr(f"backup.{error.flaw}", gigabytes=MAX_GIGABYTES)
    return tr(f"save.{error.trouble}") if isinstance(error, StoreError) else write_failure(error, save)
