"""Opens the save file for the window, and asks the player what to do when that or a write fails."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from thirteen_qt.plugin_api import Bot
from thirteen_qt.runner.roster import Roster
from thirteen_qt.store.errors import LOST, StoreError, Trouble
from thirteen_qt.store.store import Store
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import write_failure
from thirteen_qt.ui.shell.window import Window

if TYPE_CHECKING:
    from thirteen_qt.store.unsaved import Unsaved
    from thirteen_qt.ui.shell.backup_process import BackupProcess
    from thirteen_qt.ui.shell.not_saving import NotSaving

Step = Callable[[], object]
_BACK_UP_EVERY = 1800
"""A backup is considered after this many seconds of play, since an evening or an endless match may last for hours."""


class Saving:
    """Owns the window's `store`, runs steps that write to it, and starts the automatic backups."""

    def __init__(self, path: Path, window: Window, known_bot: Callable[[str], Bot | None]) -> None:
        self.path, self._window, self._known_bot = path, window, known_bot
        self.restart: Step = lambda: None
        """This is called when `store` has been replaced, to show what the new one holds."""
        self.stop_writers: Step = lambda: None
        """Stops whatever writes to the store by itself, such as a hosted table, until `restart`."""
        self.is_idle: Callable[[], bool] = lambda: False
        """Says whether nothing on the screen holds on to a match or a player of the store."""
        self.changed: Step = lambda: None
        """This is called when `is_on` or `has_file` may have changed in the middle of play."""
        self.offer_lost_rounds: Step = lambda: None
        """Looks for rounds that only the automatic backups hold, and offers to bring them back."""
        self.trouble: StoreError | None = None
        self._waiting: list[Step] = []
        """This is what is to be tried again once the player has answered the question that is open."""
        self._backing_up: BackupProcess | None = None
        self._backup_considered = time.monotonic()
        self._not_saving: NotSaving | None = None
        self._unsaved: Unsaved | None = None
        """The copy in memory of a save that could not be opened, until the player chooses to play without saving."""
        self.store = self._open()

    @property
    def has_file(self) -> bool:
        """Says whether `store` is the save file itself, and no copy in memory."""
        return self.store.path is not None

    @property
    def is_on(self) -> bool:
        """Says whether what is played gets saved."""
        return self.has_file or bool(self._not_saving and not self._not_saving.unsaved.trouble)

    @property
    def roster(self) -> Roster:
        return Roster(self.store, self._known_bot)

    def start(self) -> None:
        """Shows what the save holds, or asks the player what to do if it could not be opened."""
        self._waiting.clear()
        if self.trouble:
            self._ask(self.trouble, retry=self._reopen, carry_on=self._start_without_saving)
        else:
            self.restart()

    def attempt(self, step: Step) -> None:
        """Runs a step that saves first and shows after. If it fails, it runs again once the player has chosen."""
        if self._waiting:
            self._waiting.append(step)
            return
        try:
            step()
        except StoreError as error:
            self._waiting.append(step)
            if len(self._waiting) == 1:
                self._ask(error, retry=self._try_again, carry_on=partial(self._stop_saving, error))
        else:
            if time.monotonic() - self._backup_considered > _BACK_UP_EVERY:
                self.back_up_if_due()

    def tell_failure(self, path: Path, error: OSError | StoreError) -> None:
        """Tells the player of a failure that is not tried again, such as that of an export to `path`."""
        if isinstance(error, StoreError) and self.offer_recovery(error):
            return
        text = tr(f"save.{error.trouble}") if isinstance(error, StoreError) else write_failure(error, path)
        self._window.tell(tr("common.failed"), text)

    def offer_recovery(self, error: StoreError) -> bool:
        """Offers the ways back if the error shows that the save file is damaged, and says whether it did."""

        def fail() -> None:
            raise error

        if is_damaged := self.has_file and error.trouble in LOST:
            self.attempt(fail)
        return is_damaged

    def back_up_if_due(self) -> None:
        from thirteen_qt.store import backup_folder

        self._backup_considered = time.monotonic()
        if backup_folder.is_due():
            self._run_backup_process()

    def check_for_loss(self, *, at_once: bool = False) -> None:
        """Compares the save with the backups, unless that was done. Only `at_once` makes the player wait for it."""
        from thirteen_qt.store import backup_folder

        with suppress(StoreError):
            if self.has_file and backup_folder.is_unchecked(self.store):
                (self.offer_lost_rounds if at_once else self._run_backup_process)()

    def close(self) -> None:
        """Closes the save. Whatever still asks for the store gets an empty one."""
        if self._backing_up:
            self._backing_up.stop()
        if self._not_saving:
            self._not_saving.unsaved.save(may_switch=False)
            self._not_saving.stop()
        self._backing_up = self._not_saving = None
        self.store.close()
        self.store = Store()

    def preferences(self) -> dict[str, Any]:
        try:
            return self.store.preferences()
        except StoreError:
            return {}

    def _run_backup_process(self) -> None:
        from thirteen_qt.store import backup_folder
        from thirteen_qt.ui.shell.backup_process import BackupProcess

        def finish(outcome: backup_folder.BackupOutcome) -> None:
            self._backing_up = None
            if outcome is backup_folder.BackupOutcome.FOUND_DAMAGE:
                if self.store is store:
                    self.offer_recovery(StoreError(Trouble.DAMAGED, self.path))
            elif outcome is backup_folder.BackupOutcome.FOUND_LOSS and not self._waiting:
                self.offer_lost_rounds()
            elif outcome is backup_folder.BackupOutcome.DONE:
                with suppress(StoreError):
                    backup_folder.mark_checked(self.store)

        if self.has_file and not self._backing_up:
            store, self._backing_up = self.store, BackupProcess(self._window, finish)

    def _open(self) -> Store:
        """Returns the save, or on trouble a store in memory with what can still be read of it."""
        self.trouble = self._unsaved = None
        try:
            return Store(self.path)
        except StoreError as error:
            return self._instead_of_the_save(error)

    def _instead_of_the_save(self, error: StoreError) -> Store:
        from thirteen_qt.store.unsaved import Unsaved

        self.trouble, self._unsaved = error, Unsaved.in_place_of(self.path, error.trouble)
        return self._unsaved.store

    def _try_again(self) -> None:
        steps, self._waiting = self._waiting, []
        for step in steps:
            self.attempt(step)

    def _give_up_the_save(self) -> None:
        """Closes the save, and the panels that still work on its matches. Work that is not saved yet stays open."""
        if not any(panel.has_unsaved_work for panel in self._window.panels):
            self._window.close_panels()
        self.close()

    def _reopen(self) -> None:
        self.close()
        self.store = self._open()
        self.start()

    def _start_afresh(self) -> None:
        from thirteen_qt.store.recovery import start_new_save

        self._give_up_the_save()
        try:
            start_new_save(self.path)
        except StoreError as error:
            self.store = self._instead_of_the_save(error)
            self.start()
        else:
            self._reopen()

    def _start_without_saving(self) -> None:
        assert self._unsaved
        self._keep_trying(self._unsaved)
        self.restart()

    def _stop_saving(self, error: StoreError) -> None:
        from thirteen_qt.store.unsaved import Unsaved, stamp_of

        unsaved = None
        if error.trouble not in LOST:
            with suppress(StoreError):
                self.store.stop_saving()
                unsaved = Unsaved(self.store, self.path, error.trouble, stamp_of(self.path))
        if unsaved:
            self._keep_trying(unsaved)
            self._try_again()
            self.changed()
            return
        self._give_up_the_save()
        self._waiting.clear()
        self._keep_trying(Unsaved(self.store, self.path, error.trouble))
        self.restart()

    def _keep_trying(self, unsaved: "Unsaved") -> None:
        from thirteen_qt.ui.shell.not_saving import NotSaving

        def follow() -> None:
            if self.has_file:
                not_saving.stop()
                self._not_saving = None
            self.changed()

        self._not_saving = not_saving = NotSaving(self._window, unsaved, self.is_idle)
        not_saving.changed.connect(follow)
        not_saving.repair_wanted.connect(self._repair)

    def _repair(self) -> None:
        """Offers the ways back from a damaged save while play goes on in memory, which is saved afterwards."""
        from thirteen_qt.store.recovery import start_new_save
        from thirteen_qt.ui.shell.recovery import RecoveryPanel

        def save() -> None:
            if self._not_saving:
                self._not_saving.try_to_save()

        def start_afresh() -> None:
            try:
                start_new_save(self.path)
            except StoreError as error:
                self.tell_failure(self.path, error)
            save()

        if self._not_saving and (trouble := self._not_saving.unsaved.trouble):
            answers = {tr("common.cancel"): None, tr("save.afresh"): start_afresh}
            self._window.open(
                RecoveryPanel(self._window, self.path, trouble, answers, lambda: None, save, self.offer_lost_rounds)
            )

    def _ask(self, error: StoreError, *, retry: Step, carry_on: Step) -> None:
        answers: dict[str, Step] = {tr("action.quit"): self._window.close, tr("save.without"): carry_on}
        if error.trouble in LOST:
            from thirteen_qt.ui.shell.recovery import RecoveryPanel

            answers[tr("save.afresh")] = self._start_afresh
            steps = (self._give_up_the_save, self._reopen, self.offer_lost_rounds)
            self._window.open(RecoveryPanel(self._window, self.path, error.trouble, answers, *steps))
            return
        if error.trouble is not Trouble.NEWER:
            answers[tr("save.retry")] = retry
        title, text = tr(f"save.{error.trouble}_title"), tr(f"save.{error.trouble}")
        self._window.ask(title, text, answers, detail=str(self.path), dismissable=False)
