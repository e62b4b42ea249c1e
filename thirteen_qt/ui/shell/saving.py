"""Opens the save file for the window, and asks the player what to do when that or a write fails."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from thirteen_qt.plugin_api import Bot
from thirteen_qt.runner.roster import Roster
from thirteen_qt.store.database import set_aside
from thirteen_qt.store.errors import LOST, StoreError, Trouble
from thirteen_qt.store.store import Store
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import write_failure
from thirteen_qt.ui.shell.window import Window

if TYPE_CHECKING:
    from PySide6.QtCore import QProcess

Step = Callable[[], object]


class Saving:
    def __init__(self, path: Path, window: Window, known_bot: Callable[[str], Bot | None]) -> None:
        self.path, self._window, self._known_bot = path, window, known_bot
        self.restart: Step = lambda: None
        """Called when `store` has become another one, to take up what that holds."""
        self.trouble: StoreError | None = None
        self._waiting: list[Step] = []
        """What is to be tried again once the player has answered the question that is open."""
        self._backing_up: QProcess | None = None
        self.store = self._open()

    @property
    def is_on(self) -> bool:
        return self.store.path is not None

    @property
    def roster(self) -> Roster:
        return Roster(self.store, self._known_bot)

    def start(self) -> None:
        self._waiting.clear()
        if self.trouble:
            self._ask(self.trouble, retry=self._reopen, carry_on=self.restart)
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

    def tell_failure(self, path: Path, error: OSError | StoreError) -> None:
        """Of work that is not tried again, such as an export to `path`."""
        text = tr(f"save.{error.trouble}") if isinstance(error, StoreError) else write_failure(error, path)
        self._window.tell(tr("common.failed"), text)

    def back_up_if_due(self) -> None:
        """In another process, which reads the whole save, and so also finds damage where the game has not looked."""
        from PySide6.QtCore import QProcess

        from thirteen_qt.store import automatic
        from thirteen_qt.system import processes

        def report_damage() -> None:
            if self.store is store and self.is_on:
                raise StoreError(Trouble.DAMAGED, self.path)

        def finish(status: int) -> None:
            self._backing_up = None
            process.deleteLater()
            if status == automatic.FOUND_DAMAGE:
                self.attempt(report_damage)

        if self.is_on and not self._backing_up and automatic.is_due():
            store, (program, *arguments) = self.store, processes.command_for(automatic.__name__)
            self._backing_up = process = QProcess(self._window)
            process.setEnvironment([f"{name}={value}" for name, value in processes.environment().items()])
            process.finished.connect(finish)
            process.start(program, arguments)

    def close(self) -> None:
        """Whatever still asks for the store gets an empty one."""
        if process := self._backing_up:
            process.kill()
            process.waitForFinished(500)
        self.store.close()
        self.store = Store()

    def preferences(self) -> dict[str, Any]:
        try:
            return self.store.preferences()
        except StoreError:
            return {}

    def _open(self) -> Store:
        """On trouble, what can still be read of the file, in memory."""
        self.trouble = None
        try:
            return Store(self.path)
        except StoreError as error:
            self.trouble = error
        with suppress(StoreError, OSError), ExitStack() as failing:
            if self.path.is_file():
                copy = Store(self.path, read_only=True)
                failing.callback(copy.close)
                copy.stop_saving()
                failing.pop_all()
                return copy
        return Store()

    def _try_again(self) -> None:
        steps, self._waiting = self._waiting, []
        for step in steps:
            self.attempt(step)

    def _reopen(self) -> None:
        self.store.close()
        self.store = self._open()
        self.start()

    def _start_afresh(self) -> None:
        self.close()
        try:
            set_aside(self.path)
        except StoreError as error:
            self.trouble = error
            self.start()
        else:
            self._reopen()

    def _stop_saving(self, error: StoreError) -> None:
        if error.trouble not in LOST:
            with suppress(StoreError):
                self.store.stop_saving()
            if not self.is_on:
                self._try_again()
                return
        self.close()
        self._waiting.clear()
        self.restart()

    def _ask(self, error: StoreError, *, retry: Step, carry_on: Step) -> None:
        answers: dict[str, Step] = {tr("action.quit"): self._window.close, tr("save.without"): carry_on}
        title, text = tr(f"save.{error.trouble}_title"), tr(f"save.{error.trouble}")
        if error.trouble in LOST:
            from thirteen_qt.ui.shell.recovery import RecoveryPanel

            answers[tr("save.afresh")] = self._start_afresh
            self._window.open(RecoveryPanel(self._window, self.path, title, text, answers, self.close, self._reopen))
            return
        if error.trouble is not Trouble.NEWER:
            answers[tr("save.retry")] = retry
        self._window.ask(title, text, answers, detail=str(self.path), dismissable=False)
