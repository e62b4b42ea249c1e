"""Opens the save file for the window, and asks the player what to do when that or a write fails."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from thirteen_qt.store.database import StoreError, Trouble, set_aside
from thirteen_qt.store.store import Store
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.text.language import tr


class Saving:
    def __init__(self, path: Path, window: Window, restart: Callable[[], object]) -> None:
        """`restart` is called when `store` has become another one, to take up what that holds."""
        self.path, self._window, self._restart = path, window, restart
        self.trouble: StoreError | None = None
        self.store = self._open()

    @property
    def is_on(self) -> bool:
        return self.store.path is not None

    def start(self) -> None:
        if self.trouble:
            self._ask(self.trouble, retry=self._reopen, carry_on=self._restart)
        else:
            self._restart()

    def attempt(self, step: Callable[[], object]) -> None:
        """Runs a step that saves first and shows after. If it fails, it runs again once the player has chosen."""
        try:
            step()
        except StoreError as error:
            again = partial(self.attempt, step)
            self._ask(error, retry=again, carry_on=partial(self._stop_saving, error, again))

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
        with suppress(StoreError, OSError):
            if self.path.is_file():
                copy = Store(self.path, exclusive=False)
                copy.stop_saving()
                return copy
        return Store()

    def _reopen(self) -> None:
        self.store.close()
        self.store = self._open()
        self.start()

    def _start_afresh(self) -> None:
        self.store.close()
        try:
            set_aside(self.path)
        except StoreError as error:
            self.store, self.trouble = Store(), error
            self.start()
        else:
            self._reopen()

    def _stop_saving(self, error: StoreError, then: Callable[[], object]) -> None:
        if error.trouble is not Trouble.DAMAGED:
            try:
                self.store.stop_saving()
            except StoreError:
                pass
            else:
                then()
                return
        self.store.close()
        self.store = Store()
        self._restart()

    def _ask(self, error: StoreError, *, retry: Callable[[], object], carry_on: Callable[[], object]) -> None:
        answers: dict[str, Callable[[], object]] = {tr("action.quit"): self._window.close, tr("save.without"): carry_on}
        if error.trouble is Trouble.DAMAGED:
            answers[tr("save.afresh")] = self._start_afresh
        elif error.trouble is not Trouble.NEWER:
            answers[tr("save.retry")] = retry
        title, text = tr(f"save.{error.trouble}_title"), tr(f"save.{error.trouble}")
        self._window.ask(title, text, answers, detail=str(self.path), dismissable=False)
