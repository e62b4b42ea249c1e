"""Shows an unexpected error in a window of its own, since the game's window may be what failed."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QColor, QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from thirteen_qt.text.language import tr
from thirteen_qt.ui.style.stylesheet import stylesheet
from thirteen_qt.ui.widgets.panel import Panel


class ErrorPanel(Panel):
    sheet_width = 640

    def __init__(self, report: str, log: Path | None, kind: str, restart: Callable[[], object]) -> None:
        """`kind` is an `error` in play, a `fatal` one at launch, or the last run's `crash`."""
        super().__init__()
        self._report, self._log, self._kind, self._restart = report, log, kind, restart

    def show_over(self, window: QWidget | None) -> None:
        self.setParent(window, Qt.WindowType.Dialog)
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.setWindowTitle(tr("app.title"))
        self.setStyleSheet(stylesheet(1))
        self.rebuild()
        assert self.sheet
        self.setFixedSize(self.sheet.width() + 16, self.sheet.height() + 16)
        self.show()
        self.take_focus()

    def build(self, column: QVBoxLayout) -> None:
        column.addWidget(self.label(tr("error.title"), "title"))
        column.addWidget(self.label(tr(f"error.{self._kind}")))
        column.addWidget(self.text_box(self._report, 11))
        column.addWidget(self.label(tr("error.logged", path=self._log) if self._log else tr("error.unlogged"), "note"))
        self._copy_button = self.button("copy", tr("error.copy"), self._copy)
        if self._kind == "crash":
            column.addLayout(self.footer(tr("error.carry_on"), self.dismiss, self._copy_button, None))
        else:
            leave = self.button("leave", tr("action.quit" if self._kind == "fatal" else "error.carry_on"), self.dismiss)
            column.addLayout(self.footer(tr("error.restart"), self._restart, self._copy_button, None, leave))

    def dismiss(self) -> None:
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(event.rect(), QColor("#081212"))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._report)
        self._copy_button.setText(tr("error.copied"))
