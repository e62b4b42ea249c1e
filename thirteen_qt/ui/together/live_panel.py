"""A panel that follows a table while other people change it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPixmap
from PySide6.QtWidgets import QApplication, QGridLayout, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from thirteen_qt.core.deal import MAX_PLAYERS, USUAL_PLAYERS
from thirteen_qt.net.protocol.messages import EMOTES
from thirteen_qt.net.protocol.seats import Role, SeatState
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
        return source.phase, self.online.everybody, source.options, self.online.is_reconnecting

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
    def columns(self) -> int:
        """The number of columns in which everybody fits, so that a long list takes no more height than four do."""
        count = len(self.online.everybody)
        return 1 if count <= USUAL_PLAYERS else 2 if count <= MAX_PLAYERS else 3

    def people_grid(self, lines: Sequence[QHBoxLayout], spacing: float) -> QGridLayout:
        """Lays out one line for each seat and each onlooker."""
        grid, columns = QGridLayout(), self.columns
        grid.setVerticalSpacing(self.px(spacing))
        grid.setHorizontalSpacing(self.px(18 if columns < 3 else 10))
        for place, line in enumerate(lines):
            grid.addLayout(line, *divmod(place, columns))
            grid.setColumnStretch(place % columns, 1)
        return grid

    def portrait(self, who: SeatState) -> QWidget:
        catalogue = self.online.services.window.table.catalogue
        player, is_open = self.online.player_of(who), who.kind is Role.OPEN

        def draw(painter: QPainter) -> None:
            rect = QRectF(1, 1, _PORTRAIT - 2, _PORTRAIT - 2)
            if is_open:
                look.draw_plate(painter, rect, rect.width() / 2, QColor(0, 0, 0, 70), look.faded(look.GOLD, 110))
                look.draw_icon(painter, rect.adjusted(9, 9, -9, -9), "phone", look.MUTED)
            else:
                look.draw_portrait(painter, rect, player, catalogue)

        return Canvas(_PORTRAIT, _PORTRAIT, self.scale, draw)

    def who(self, who: SeatState, place: int, width: float) -> QVBoxLayout:
        """Makes a column with a player's name above what they are doing. `place` is theirs in the list."""
        words, colour = self.online.status_of(who)
        name = self.short_label(player_name(self.online.player_of(who)), "heading", width)
        status = self.short_label(words, "small", width, 11)
        name.setObjectName(f"name:{place}")
        status.setObjectName(f"status:{place}")
        status.setStyleSheet(f"color: {colour};")
        return self.column(name, status, spacing=0)

    def hurry_buttons(self, who: SeatState) -> list[QPushButton]:
        """Makes the buttons that nudge a seat, or stop waiting for it."""
        ways = {} if who.seat is None else self.online.ways_to_hurry(who.seat, self.online.source.seats)
        buttons = [self.small_button(f"{key}:{who.seat}", words, "", step) for key, (words, step) in ways.items()]
        for button in buttons:
            button.setAccessibleDescription(who.name)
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
