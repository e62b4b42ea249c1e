"""A panel that follows a table while other people change it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPixmap
from PySide6.QtWidgets import QApplication, QGridLayout, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.net.protocol.messages import EMOTES
from thirteen_qt.net.protocol.seats import Role
from thirteen_qt.text.names import player_name
from thirteen_qt.ui.style import look
from thirteen_qt.ui.together.marks import emote_image, emote_words
from thirteen_qt.ui.together.online_table import OnlineTable
from thirteen_qt.ui.widgets.canvas import Canvas
from thirteen_qt.ui.widgets.panel import Panel

_PORTRAIT, _EMOTE, _TRY_AGAIN = 38, 34, 120


class LivePanel(Panel):
    def __init__(self, online: OnlineTable) -> None:
        super().__init__()
        self.online = online
        self.escape: Callable[[], object] = self.dismiss
        self._built_from: object = None
        self._soon = QTimer(self, singleShot=True, interval=_TRY_AGAIN)
        self._soon.timeout.connect(self.follow)

    def shown_state(self) -> object:
        """Returns the values that the panel shows. It is rebuilt when they change."""
        source = self.online.source
        return source.phase, list(source.seats), source.options, self.online.is_reconnecting

    def follow(self) -> None:
        """Rebuilds the panel if it is out of date. It waits while a list is open or a button is down, or a click is
        lost.
        """
        if self.isHidden() or self.shown_state() == self._built_from:
            return
        if QApplication.activePopupWidget() or QApplication.mouseButtons():
            self._soon.start()
        else:
            self.rebuild()

    def rebuild(self, scale: float | None = None) -> None:
        self._built_from = self.shown_state()
        super().rebuild(scale)

    def uncovered(self) -> None:
        super().uncovered()
        self.rebuild_soon()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and not event.isAutoRepeat():
            self.escape()
        else:
            super().keyPressEvent(event)

    @property
    def is_big_table(self) -> bool:
        """Says whether there are so many seats that they are shown in two columns."""
        return len(self.online.source.seats) > USUAL_PLAYERS

    def seat_grid(self, lines: Sequence[QHBoxLayout], spacing: float) -> QGridLayout:
        """Lays out one line for each seat. A big table's go in two columns, so that they take no more height."""
        grid, columns = QGridLayout(), 2 if self.is_big_table else 1
        grid.setVerticalSpacing(self.px(spacing))
        grid.setHorizontalSpacing(self.px(18))
        for seat, line in enumerate(lines):
            grid.addLayout(line, *divmod(seat, columns))
            grid.setColumnStretch(seat % columns, 1)
        return grid

    def portrait(self, seat: int) -> QWidget:
        online, catalogue = self.online, self.online.services.window.table.catalogue
        player, is_open = online.player(seat), online.source.seats[seat].kind is Role.OPEN

        def draw(painter: QPainter) -> None:
            rect = QRectF(1, 1, _PORTRAIT - 2, _PORTRAIT - 2)
            if is_open:
                look.draw_plate(painter, rect, rect.width() / 2, QColor(0, 0, 0, 70), look.faded(look.GOLD, 110))
                look.draw_icon(painter, rect.adjusted(9, 9, -9, -9), "phone", look.MUTED)
            else:
                look.draw_portrait(painter, rect, player, catalogue)

        return Canvas(_PORTRAIT, _PORTRAIT, self.scale, draw)

    def who(self, seat: int, width: float) -> QVBoxLayout:
        """Makes a column with a player's name above what they are doing."""
        words, colour = self.online.status(seat, self.online.source.seats[seat])
        name = self.short_label(player_name(self.online.player(seat)), "heading", width)
        status = self.label(words, "small", wrap=False)
        name.setObjectName(f"name:{seat}")
        status.setObjectName(f"status:{seat}")
        status.setStyleSheet(f"color: {colour};")
        return self.column(name, status, spacing=0)

    def hurry_buttons(self, seat: int) -> list[QPushButton]:
        """Makes the buttons that nudge a seat, or stop waiting for it."""
        name, buttons = player_name(self.online.player(seat)), []
        for key, (words, step) in self.online.ways_to_hurry(seat, self.online.source.seats).items():
            buttons.append(self.small_button(f"{key}:{seat}", words, "", step))
            buttons[-1].setAccessibleDescription(name)
        return buttons

    def emotes(self) -> QHBoxLayout:
        def say(emote: str) -> None:
            self.dismiss()
            self.online.emote(emote)

        line = self.line(spacing=5)
        for emote in EMOTES:
            button, side = self.button(f"emote:{emote}", "", partial(say, emote)), self.px(_EMOTE)
            button.setIcon(QPixmap.fromImage(emote_image(emote, round(side * self.devicePixelRatioF()))))
            button.setIconSize(QSize(side, side))
            button.setFixedHeight(side + self.px(12))
            button.setAccessibleName(emote_words(emote))
            button.setToolTip(emote_words(emote))
            line.addWidget(button, 1)
        return line
