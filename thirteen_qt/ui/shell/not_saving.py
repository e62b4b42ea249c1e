"""Says that the game is not being saved, keeps trying to save, and asks before what was played is lost."""

import signal
import time
from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QGuiApplication, QSessionManager
from PySide6.QtWidgets import QLabel

from thirteen_qt.store.errors import LOST, Trouble
from thirteen_qt.store.unsaved import Unsaved
from thirteen_qt.text.language import tr
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.message import MessagePanel

SECONDS_APART = 3.0
_TICK = 250
"""The milliseconds between timer ticks. They are short, since Python handles a signal only when it gets to run."""
_MOST_BUSY = 0.05
"""The share of the time that failed attempts may take from the window."""
_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class _LeavingPanel(MessagePanel):
    sheet_width = 680


class NotSaving(QObject):
    changed = Signal()
    """This is sent when what was played has been saved, or the reason why it cannot be has changed."""
    repair_wanted = Signal()

    def __init__(self, window: Window, unsaved: Unsaved, is_idle: Callable[[], bool]) -> None:
        """`is_idle` says whether nothing on the screen holds on to a match or a player of the store."""
        super().__init__(window)
        self._window, self.unsaved, self._is_idle = window, unsaved, is_idle
        self._is_given_up = False
        self._last_try, self._pause = time.monotonic(), 0.0
        self._strip = QLabel(window, wordWrap=True, alignment=Qt.AlignmentFlag.AlignCenter)
        self._strip.setTextFormat(Qt.TextFormat.PlainText)
        self._strip.setStyleSheet(f"color: {look.INK}; background: {look.LOSS}; padding: 3px 8px; font-weight: bold;")
        self._timer = QTimer(self, interval=_TICK)
        self._timer.timeout.connect(self._tick)
        self._timer.start()
        self._handlers = {number: signal.signal(number, self._close_soon) for number in _SIGNALS}
        self._application = cast(QGuiApplication, QGuiApplication.instance())
        self._application.commitDataRequest.connect(self._before_logging_out, Qt.ConnectionType.DirectConnection)
        window.asks_before_leaving = self._ask_before_leaving
        window.changed.connect(self._show)
        self._show()

    def try_to_save(self) -> None:
        before, started = self.unsaved.trouble, time.monotonic()
        has_file = self.unsaved.save(may_switch=self._is_idle())
        self._last_try = time.monotonic()
        self._pause = (self._last_try - started) / _MOST_BUSY if self.unsaved.trouble else 0
        self._show()
        if before and not self.unsaved.trouble:
            self._window.toast.say(tr("unsaved.saved"))
            self._withdraw_the_question()
        if has_file or before != self.unsaved.trouble:
            self.changed.emit()

    def stop(self) -> None:
        self._timer.stop()
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        self._application.commitDataRequest.disconnect(self._before_logging_out)
        self._window.changed.disconnect(self._show)
        self._window.asks_before_leaving = lambda leave: False
        self._window.show_strip(None)
        self._strip.deleteLater()
        self.deleteLater()

    def _tick(self) -> None:
        if time.monotonic() - self._last_try < max(SECONDS_APART, self._pause):
            return
        self._last_try = time.monotonic()
        if self.unsaved.trouble or self.unsaved.has_work or self._is_idle():
            self.try_to_save()

    def _show(self) -> None:
        text = tr(f"unsaved.{self.unsaved.trouble}") if self.unsaved.trouble else ""
        if text != self._strip.text():
            self._strip.setText(text)
            self._window.show_strip(self._strip if text else None)
            if text and QAccessible.isActive():
                QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._strip, text))

    def _would_lose_work(self) -> bool:
        """Tries once more to save, and says whether leaving now would lose something that was played."""
        if self._is_given_up or not self.unsaved.has_work:
            return False
        self.try_to_save()
        return self.unsaved.trouble is not None

    def _ask_before_leaving(self, leave: Callable[[], object]) -> bool:
        if not self._would_lose_work():
            return False
        self._withdraw_the_question()
        answers: dict[str, Callable[[], object] | None] = {tr("unsaved.leave"): partial(self._give_up, leave)}
        if self.unsaved.trouble in LOST:
            answers[tr("unsaved.repair")] = self.repair_wanted.emit
        else:
            answers[tr("backup.make")] = partial(self._window.table.request, Action.BACKUP)
        advice = "unsaved.repair_first" if self.unsaved.trouble in LOST else "unsaved.back_up_first"
        if self.unsaved.trouble is Trouble.IN_USE:
            advice = "unsaved.close_the_other"
        text = f"{tr('unsaved.text')}\n\n{tr(advice)}"
        self._window.open(_LeavingPanel(tr("unsaved.title"), text, {**answers, tr("unsaved.stay"): None}))
        return True

    def _give_up(self, leave: Callable[[], object]) -> None:
        self._is_given_up = True
        leave()
        # Something else may have kept the window open.
        self._is_given_up = False

    def _withdraw_the_question(self) -> None:
        for panel in [panel for panel in self._window.panels if isinstance(panel, _LeavingPanel)]:
            panel.dismiss()

    def _close_soon(self, _number: int, _frame: object) -> None:
        """Closes the window from the event loop, since a signal may arrive in the middle of a write."""
        QTimer.singleShot(0, self._window, self._window.close)

    def _before_logging_out(self, session: QSessionManager) -> None:
        if self._ask_before_leaving(self._window.close) and session.allowsInteraction():
            session.cancel()
