"""The one window: the table, the panels over it, and its menus."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.text.language import tr
from thirteen_qt.ui.actions import MENUS, Action, key_label
from thirteen_qt.ui.qt_language import switch_language
from thirteen_qt.ui.style import look
from thirteen_qt.ui.style.palette import palette_of
from thirteen_qt.ui.style.stylesheet import stylesheet
from thirteen_qt.ui.table.layout import HEIGHT, MIN_WIDTH
from thirteen_qt.ui.table.scene import TableScene
from thirteen_qt.ui.table.view import TableView, table_scale
from thirteen_qt.ui.widgets.toast import Toast

if TYPE_CHECKING:
    from thirteen_qt.ui.widgets.double_click import DoubleClickGuard
    from thirteen_qt.ui.widgets.panel import Panel

_FIRST_SIZE, SMALLEST = QSize(1200, 750), QSize(780, 460)
_FRAME = QSize(16, 40)
"""The most that a desktop's title bar and borders add to a window's size."""


class Window(QWidget):
    closing = Signal()
    changed = Signal()
    """This is sent when the language changes, and when a panel opens or closes."""
    dropped = Signal(list)
    """This carries the paths of dropped files that no panel took."""

    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__()
        self.table = TableScene(catalogue, self)
        self.view = TableView(self.table, self)
        self.panels: list[Panel] = []
        self.toast = Toast(self)
        self.ways_to_keep_open: list[Callable[[Callable[[], object]], bool]] = []
        """Each of these may ask a question in place of closing, and says whether it did. Its argument closes the
        window.
        """
        self.asks_before_leaving: Callable[[Callable[[], object]], bool] = lambda leave: False
        """This may ask a question before the game is left, and says whether it did. An answer may then call `leave`."""
        self._strip: QWidget | None = None
        self._scale = 0.0
        self.colours = palette_of(self.table.background)
        self.table.stirred.connect(self._follow_background)
        self.setAcceptDrops(True)
        self.setMinimumSize(SMALLEST.boundedTo(self._room))
        self.resize(_FIRST_SIZE.boundedTo(self._room))
        self.view.setFocus()

    @property
    def placement(self) -> str:
        """The window's position and size, as text that can be saved."""
        return bytes(self.saveGeometry().toHex().data()).decode()

    @property
    def _room(self) -> QSize:
        return self.screen().availableSize() - _FRAME

    @cached_property
    def _double_clicks(self) -> DoubleClickGuard:
        from thirteen_qt.ui.widgets.double_click import DoubleClickGuard

        return DoubleClickGuard(self)

    def restore_placement(self, saved: str) -> None:
        """Restores a saved `placement`. Qt brings the window back into view if its screen is gone."""
        restored = self.restoreGeometry(QByteArray.fromHex(saved.encode()))
        if restored and self.windowState() is Qt.WindowState.WindowNoState:
            self.resize(self.size().boundedTo(self._room))

    def speak(self, language: str) -> None:
        switch_language(language)
        self.setWindowTitle(tr("app.title"))
        self.table.refresh()
        self._restyle()
        self.changed.emit()

    def enlarge_text(self, scale: float) -> None:
        """Scales all text. The window grows to make room for it, as far as the screen allows."""
        look.set_text_scale(scale)
        wanted = SMALLEST if scale == 1 else QSize(MIN_WIDTH, HEIGHT) * scale
        self.setMinimumSize(wanted.boundedTo(self._room))
        self.table.refresh()
        self._restyle()

    def open(self, panel: Panel) -> None:
        self.table.settle()
        self.table.focus_on(None)
        (self.panels[-1] if self.panels else self.view).setEnabled(False)
        self.panels.append(panel)
        panel.closed.connect(partial(self._close_panel, panel))
        panel.discard_wanted.connect(partial(self.confirm_discard, panel.dismiss))
        self.guard_against_double_click()
        panel.setParent(self)
        self._lay_out()
        panel.outgrown.connect(lambda: self._size_panel(panel))
        self._size_panel(panel)
        panel.show()
        panel.take_focus()
        self.toast.raise_()
        self.changed.emit()

    def show_menu(self, name: Action, is_offered: Callable[[Action], bool]) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for group in MENUS[name]:
            if not menu.isEmpty():
                menu.addSeparator()
            for action in group:
                item = menu.addAction(f"{tr(f'action.{action}')}\t{key_label(action)}")
                item.setEnabled(is_offered(action))
                item.triggered.connect(lambda _=False, action=action: self.table.request(action))
        below = self.table.bar.buttons[name].frame.bottomLeft() + QPointF(0, 4)
        menu.popup(self.view.mapToGlobal(self.view.mapFromScene(below)))

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def show_strip(self, strip: QWidget | None) -> None:
        """Puts a notice along the bottom of every screen, where it covers nothing. None takes it away."""
        if self._strip:
            self._strip.hide()
        self._strip = strip
        if strip:
            strip.show()
        self._restyle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()
        is_tight = look.text_scale() > 1 or min(table_scale(self.size()), table_scale(event.oldSize())) < 1
        if self._panel_scale() != self._scale or (is_tight and self.panels):
            self._restyle()
        self.toast.place()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        from thirteen_qt.ui.widgets.file_dialogs import local_files

        self.dropped.emit(local_files(event.mimeData()))

    def tell(self, title: str, text: str, detail: str = "") -> None:
        """Shows a message that has only a Close button."""
        self.ask(title, text, {tr("common.close"): None}, detail=detail)

    def ask(
        self,
        title: str,
        text: str,
        answers: Mapping[str, Callable[[], object] | None],
        *,
        detail: str = "",
        dismissable: bool = True,
    ) -> None:
        """Asks a question, with a button for each answer. The last answer is the one that Enter gives."""
        from thirteen_qt.ui.widgets.message import MessagePanel

        self.open(MessagePanel(title, text, answers, detail=detail, dismissable=dismissable))

    def confirm(self, title: str, text: str, verb: str, on_confirm: Callable[[], object]) -> None:
        """Asks before something is destroyed or ended. `verb` is the text of the button that goes ahead."""
        from thirteen_qt.ui.widgets.message import confirmation

        self.open(confirmation(title, text, verb, on_confirm))

    def confirm_discard(self, discard: Callable[[], object]) -> None:
        answers = {tr("editor.discard"): discard, tr("editor.keep_working"): None}
        self.ask(tr("editor.discard_title"), tr("editor.discard_text"), answers)

    def closeEvent(self, event: QCloseEvent) -> None:
        if any(panel.has_unsaved_work for panel in self.panels):
            event.ignore()
            self.confirm_discard(self._close_regardless)
        elif any(asks(self.close) for asks in (*self.ways_to_keep_open, self.asks_before_leaving)):
            event.ignore()
        else:
            self.closing.emit()

    def close_panels(self) -> None:
        while self.panels:
            self.panels[-1].dismiss()

    def _close_regardless(self) -> None:
        self.close_panels()
        self.close()

    def _lay_out(self) -> None:
        room = self.rect()
        if self._strip:
            height = self._strip.heightForWidth(room.width())
            room.setHeight(room.height() - height)
            self._strip.setGeometry(0, room.height(), room.width(), height)
        for child in (self.view, *self.panels):
            child.setGeometry(room)

    def guard_against_double_click(self) -> None:
        """Drops the second half of a double click, if the click that is being handled is its first half."""
        if handle := self.windowHandle():
            handle.installEventFilter(self._double_clicks)
            self._double_clicks.note_change()

    def _panel_scale(self) -> float:
        """Returns the scale of the panels, which grow more slowly than the table, and in steps."""
        return 1 + int(max(0, table_scale(self.size()) - 1) * 7.6) / 10

    def _restyle(self) -> None:
        self._scale = self._panel_scale()
        self.setStyleSheet(stylesheet(self._scale, self.colours))
        self._lay_out()
        for panel in self.panels:
            self._size_panel(panel)

    def _follow_background(self) -> None:
        """Recolours the panels to suit the table's background.

        They are not rebuilt, so each keeps its scroll position.
        """
        if (colours := palette_of(self.table.background)) != self.colours:
            self.colours = colours
            self.setStyleSheet(stylesheet(self._scale, colours))
            for panel in self.panels:
                panel.setStyleSheet(panel.styleSheet() and stylesheet(panel.scale, colours))

    def _size_panel(self, panel: Panel) -> None:
        """Scales a panel up for larger text, as far as it fits the window, or down if the window is small."""
        usual, room = self._scale or 1, panel.size()
        least = min(usual, 0.95 * table_scale(room)) if table_scale(room) < 1 else usual
        scale = max(least, min(usual * look.text_scale(), self.width() / (panel.sheet_width + 12)))
        for _ in range(4):
            panel.setStyleSheet("" if scale == usual else stylesheet(scale, self.colours))
            panel.rebuild(scale)
            assert panel.sheet
            if scale == least or panel.sheet.height() <= 0.98 * room.height():
                return
            scale = max(least, 0.96 * scale * room.height() / panel.sheet.height())

    def _close_panel(self, panel: Panel) -> None:
        self.guard_against_double_click()
        self.panels.remove(panel)
        panel.hide()
        panel.deleteLater()
        if self.panels:
            self.panels[-1].setEnabled(True)
            self.panels[-1].uncovered()
        else:
            self.view.setEnabled(True)
            self.view.setFocus()
        self.changed.emit()
