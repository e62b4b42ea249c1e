"""Tells the player of rounds that only the automatic backups still hold, and brings them back."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from thirteen_qt.store import backup_folder, recovery
from thirteen_qt.store.backup_file import BackupError
from thirteen_qt.store.backup_survey import Surveyed, count_together, survey
from thirteen_qt.store.errors import StoreError
from thirteen_qt.store.hosted_tables import has_a_table
from thirteen_qt.store.recovery import BroughtBack
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import local_time
from thirteen_qt.ui.shell.recovery import EXPECTED, failure_text
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.widgets.message import MessagePanel
from thirteen_qt.ui.widgets.progress import ProgressPanel

_Failure = BackupError | OSError | StoreError


class LossPanel(MessagePanel):
    sheet_width = 620


class LostRounds:
    def __init__(self, window: Window, saving: Saving, restored: Callable[[], object]) -> None:
        """`restored` shows a save that has just been replaced."""
        self._window, self._saving, self._restored = window, saving, restored

    def offer(self) -> None:
        """Asks about lost rounds that the player has not been asked about. If they are busy, a later check asks
        instead.
        """
        is_busy = any(one.has_unsaved_work or isinstance(one, LossPanel | ProgressPanel) for one in self._window.panels)
        if self._saving.has_file and not is_busy:
            self.survey(self._ask)

    def survey(self, then: Callable[[list[Surveyed]], object]) -> None:
        steps = survey(self._saving.store)
        self._window.open(ProgressPanel(tr("backups.reading"), steps, 0, then, self._tell_failure, EXPECTED))

    def ask_to_bring_back(self, backup: Surveyed) -> None:
        self._open_question([backup], {tr("common.cancel"): None}, dismissable=True)

    def _bring_back(self, backups: Sequence[Surveyed]) -> None:
        def done(result: BroughtBack) -> None:
            self._restored()
            text = f"{tr('lost_rounds.done', rounds=f'{result.rounds:,}')}\n\n{tr('backup.kept')}"
            self._window.tell(tr("lost_rounds.done_title"), text, str(result.replaced))

        def failed(error: _Failure) -> None:
            self._restored()
            self._tell_failure(error)

        self._saving.stop_writers()
        steps = recovery.bring_back(self._saving.store, backups)
        progress = ProgressPanel(tr("backup.restoring"), steps, 0, done, failed, EXPECTED)
        progress.stopped.connect(lambda: self._restored())
        self._window.open(progress)

    def _ask(self, surveyed: list[Surveyed]) -> None:
        news = [one for one in surveyed if one.is_news]
        if news:
            self._open_question(news, {tr("lost_rounds.decline"): self._decline}, dismissable=False)
        else:
            with suppress(StoreError):
                backup_folder.mark_checked(self._saving.store)

    def _open_question(
        self, backups: Sequence[Surveyed], no: Mapping[str, Callable[[], object] | None], *, dismissable: bool
    ) -> None:
        count, made = count_together(one.missing for one in backups), local_time(backups[0].made, "%Y-%m-%d %H:%M")
        paragraphs = [tr("lost_rounds.text", n=count, rounds=f"{count:,}", made=made), tr("lost_rounds.offer")]
        with suppress(StoreError):
            if has_a_table(self._saving.store):
                paragraphs.append(tr("lost_rounds.closes_the_table"))
        answers = {**no, tr("lost_rounds.accept"): partial(self._bring_back, backups)}
        self._window.open(LossPanel(tr("lost_rounds.title"), "\n\n".join(paragraphs), answers, dismissable=dismissable))

    def _decline(self) -> None:
        self._saving.attempt(lambda: backup_folder.mark_answered(self._saving.store))
        self._window.toast.say(tr("lost_rounds.declined"))

    def _tell_failure(self, error: _Failure) -> None:
        self._window.tell(tr("common.failed"), f"{failure_text(error, self._saving.path)} {tr('backup.unchanged')}")
