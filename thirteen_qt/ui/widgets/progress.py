"""Runs long work a step at a time, so that the window stays alive and the work can be cancelled."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QVBoxLayout

from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.system.steps import WAITING, Steps
from thirteen_qt.ui.widgets.panel import Panel

T = TypeVar("T")


class ProgressPanel(Panel, Generic[T]):
    stopped = Signal()
    """This is sent when the work is cancelled, or ends in an error that nobody expected."""
    sheet_width = 480

    def __init__(
        self,
        title: str,
        steps: Steps[T],
        total: int,
        done: Callable[[T], object],
        failed: Callable[[Any], object],
        expected: tuple[type[Exception], ...] = (FieldErrors,),
    ) -> None:
        super().__init__()
        self._title, self._steps, self._total, self._done, self._failed = title, steps, total, done, failed
        self._expected, self._count = expected, 0
        self._timer = QTimer(self, interval=1)
        self._timer.timeout.connect(self._step)
        self._timer.start()
        self.closed.connect(self._timer.stop)
        self.closed.connect(lambda: steps.close())

    def build(self, column: QVBoxLayout) -> None:
        column.addWidget(self.label(self._title, "heading"))
        self._bar = QProgressBar(maximum=self._total, value=self._count, textVisible=False)
        column.addWidget(self._bar)
        column.addLayout(self.line(None, self.cancel_button()))

    def dismiss(self) -> None:
        super().dismiss()
        self.stopped.emit()

    def _step(self) -> None:
        try:
            share = next(self._steps)
        except StopIteration as stop:
            self.closed.emit()
            self._done(stop.value)
        except self._expected as error:
            self.closed.emit()
            self._failed(error)
        except Exception:
            # A generator that has raised would end at its next step, as if it were done.
            self.dismiss()
            raise
        else:
            if share != WAITING:
                self._count = self._count + 1 if share is None else round(share * self._total)
            # Until there is progress to show, the bar runs to and fro.
            self._bar.setMaximum(self._total if self._count else 0)
            self._bar.setValue(self._count)
