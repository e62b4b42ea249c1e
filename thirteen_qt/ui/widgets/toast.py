"""A notice that floats over everything for a while, and takes no click."""

from PySide6 import QtGui
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

_SECONDS = 7


class Toast(QLabel):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.setProperty("role", "toast")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setWordWrap(True)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True, interval=1000 * _SECONDS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        self.setText(text)
        self.place()
        self.show()
        self._timer.start()
        if QtGui.QAccessible.isActive():
            QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(self, text))

    def place(self) -> None:
        self.ensurePolished()
        line = max(self.fontMetrics().horizontalAdvance(line) for line in self.text().split("\n"))
        width = min(line + 4 * self.fontMetrics().height(), self._window.width() * 2 // 3)
        self.setGeometry(
            (self._window.width() - width) // 2, self._window.height() // 75, width, self.heightForWidth(width)
        )
        self.raise_()
