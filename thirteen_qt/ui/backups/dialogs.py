"""Backs everything up to one file, and restores such a file."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import TypeVar

from thirteen_qt.store import backup, backup_folder
from thirteen_qt.store.backup import Checked
from thirteen_qt.store.backup_file import MAX_GIGABYTES, BackupError
from thirteen_qt.store.backup_survey import Surveyed
from thirteen_qt.store.errors import StoreError
from thirteen_qt.store.rescue import Rescued
from thirteen_qt.system.steps import Steps
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import local_time
from thirteen_qt.ui.backups.list_panel import BackupListPanel
from thirteen_qt.ui.backups.lost_rounds import LostRounds
from thirteen_qt.ui.shell.save_as import save_as
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.widgets import file_dialogs
from thirteen_qt.ui.widgets.message import MessagePanel, confirmation
from thirteen_qt.ui.widgets.progress import ProgressPanel

T = TypeVar("T")


class Backups:
    def __init__(self, window: Window, saving: Saving, restored: Callable[[], object]) -> None:
        self._window, self._saving, self._restored = window, saving, restored
        self._lost_rounds = LostRounds(window, saving, restored)

    def offer(self) -> None:
        answers: dict[str, Callable[[], object] | None] = {
            tr("common.cancel"): None,
            tr("backup.restore"): self.restore,
        }
        if self._saving.has_file and backup_folder.automatic_backups():
            answers[tr("backups.open")] = partial(self._lost_rounds.survey, self._list)
        panel = MessagePanel(tr("backup.title"), tr("backup.text"), {**answers, tr("backup.make"): self._back_up})
        panel.sheet_width = 680
        self._window.open(panel)

    def restore(self, path: Path | None = None) -> None:
        if not self._saving.has_file or any(panel.has_unsaved_work for panel in self._window.panels):
            self._window.tell(tr("backup.not_restored"), tr("backup.not_now"))
        elif path := path or file_dialogs.ask_for_file(tr("backup.title"), "*.zip"):
            self._run("backup.checking", backup.check(path), path, partial(self._confirm, path))

    def _list(self, backups: list[Surveyed]) -> None:
        if backups:
            bring_back = self._lost_rounds.ask_to_bring_back
            self._window.open(BackupListPanel(backups, bring_back, lambda chosen: self.restore(chosen.path)))
        else:
            self._window.tell(tr("backups.title"), tr("backups.none"))

    def _back_up(self) -> None:
        def write(path: Path) -> None:
            self._run("backup.making", backup.back_up(self._saving.store, path), path, partial(self._report, path))

        save_as(self._window, tr("backup.title"), f"thirteen-backup-{date.today()}", "zip", write)

    def _report(self, path: Path, rescued: Rescued | None) -> None:
        if rescued is None:
            self._window.toast.say(tr("export.done", path=path))
            return
        text = tr("backup.rescued", rounds=f"{rescued.rounds:,}", lost=f"{rescued.lost:,}")
        answers = {tr("common.close"): None, tr("backup.replace"): partial(self.restore, path)}
        self._window.ask(tr("save.damaged_title"), text, answers, detail=str(path))

    def _confirm(self, path: Path, checked: Checked) -> None:
        def restore() -> None:
            self._run(
                "backup.restoring", backup.restore(self._saving.store, checked), self._saving.path.parent, self._finish
            )

        holds = {"people": checked.people, "rounds": f"{checked.rounds:,}", "packs": checked.packs}
        text = tr("backup.confirm", name=path.name, made=local_time(checked.made, "%Y-%m-%d %H:%M"), **holds)
        question = confirmation(tr("backup.confirm_title"), text, tr("backup.replace"), restore)
        question.declined = partial(backup.discard, checked)
        self._window.open(question)

    def _finish(self, kept: Path) -> None:
        with suppress(StoreError):
            backup_folder.mark_answered(self._saving.store)
        self._restored()
        self._window.tell(tr("backup.restored"), tr("backup.kept"), str(kept))

    def _run(self, title: str, steps: Steps[T], path: Path, done: Callable[[T], object]) -> None:
        def failed(error: BackupError | OSError | StoreError) -> None:
            if isinstance(error, BackupError):
                text = tr(f"backup.{error.flaw}", gigabytes=MAX_GIGABYTES)
                self._window.tell(
                    tr("common.failed"), f"{text} {tr('backup.unchanged')}", f"{path}\n{error.detail}".strip()
                )
            else:
                # A backup is unpacked in the data folder, whichever disk holds the zip.
                is_the_zip = title == "backup.making" or getattr(error, "filename", None) == str(path)
                self._saving.tell_failure(path if is_the_zip else self._saving.path.parent, error)

        self._window.open(ProgressPanel(tr(title), steps, 0, done, failed, (BackupError, OSError, StoreError)))
