"""The card editor's panel, with its tabs, undo, saving, and a draft that survives if the game is killed."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import (
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractButton, QApplication, QHBoxLayout, QVBoxLayout, QWidget

from thirteen_qt.packs.manifest import Pack
from thirteen_qt.render.cache import return_freed_memory
from thirteen_qt.studio.drafts import DraftWriter
from thirteen_qt.studio.paint import forget_pixels
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import write_failure
from thirteen_qt.ui.actions import Action, action_for
from thirteen_qt.ui.editor.adding_photos import PhotoTaker
from thirteen_qt.ui.editor.card_page import CardPage
from thirteen_qt.ui.editor.controls import Controls
from thirteen_qt.ui.editor.names_page import NamesPage
from thirteen_qt.ui.editor.page import EditorPage
from thirteen_qt.ui.editor.photos_page import PhotosPage
from thirteen_qt.ui.editor.saving import saving
from thirteen_qt.ui.editor.state import EditorState, Tab
from thirteen_qt.ui.editor.style_page import StylePage
from thirteen_qt.ui.editor.tiles import TileRenderer
from thirteen_qt.ui.keyboard import key_of
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.widgets.panel import Panel
from thirteen_qt.ui.widgets.progress import ProgressPanel

_PAGES: dict[Tab, type[EditorPage]] = {Tab.PHOTOS: PhotosPage, Tab.STYLE: StylePage, Tab.NAMES: NamesPage}
_LEAST_WIDTH, _LEAST_HEIGHT = 800, 500
_TAB_KEYS = {Qt.Key.Key_1 + number: tab for number, tab in enumerate(Tab)}


class SaveTarget(NamedTuple):
    """Says where the design is saved."""

    folder: Path
    pack_id: str


class EditorPanel(Panel):
    def __init__(
        self,
        window: Window,
        state: EditorState,
        home: SaveTarget,
        saved: Callable[[Pack], object],
        *,
        is_draft: bool = False,
    ) -> None:
        super().__init__()
        self._window, self.state, self._home, self._saved = window, state, home, saved
        self._first, self._kept, self._is_draft = state.design, state.design, is_draft
        self._keeper, self._has_warned = DraftWriter(home.pack_id, home.folder), False
        self.renderer, self._taker = TileRenderer(self, state), PhotoTaker(window, state)
        self._built_for: Tab | None = None
        self._is_clicked = False
        state.changed.connect(self._follow)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._note_focus)
        self.setAcceptDrops(True)
        # Without this, each repaint would start with the table and the designer, which the editor hides.
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.closed.connect(self._tidy_up)
        self.destroyed.connect(lambda _=None, keeper=self._keeper: keeper.close(discard=False))

    @property
    def sheet_width(self) -> int:  # type: ignore[override]
        """The width that the panel needs. The window divides its own by this, to find how large the text may be."""
        return max(_LEAST_WIDTH, round(_LEAST_HEIGHT * self.width() / max(1, self.height()))) - 12

    @property
    def has_unsaved_work(self) -> bool:
        return self._is_draft or self.state.design != self._first

    def build(self, column: QVBoxLayout) -> None:
        self._built_for = self.state.tab
        self.renderer.forget_tiles()
        _shed_pixels()
        self._controls = Controls(self, self.state, self._window.open)
        self.page = _PAGES.get(self.state.tab, CardPage)(self._controls, self.renderer, self._taker)
        column.setSpacing(self.px(7))
        column.setContentsMargins(*map(self.px, (10, 8, 10, 8)))
        # The title is there for screen readers, since a sheet takes its accessible name from its first label.
        title = self.label(tr("editor.title"))
        title.hide()
        column.addWidget(title)
        column.addLayout(self._header())
        column.addLayout(self.page.build(), 1)
        self.first_focus = self.page.first_focus or f"tab:{self.state.tab}"

    def fit(self) -> None:
        """Makes the sheet as large as the window allows a panel to be."""
        if self.sheet:
            height = int(0.98 * self.height())
            self.sheet.setFixedSize(self.width() - self.height() + height, height)

    def add_files(self, paths: Sequence[Path]) -> None:
        self._taker.take_files(paths, self._taker.deal)

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(event.rect(), self._window.colours.well)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._taker.take_data(event.mimeData(), self.page.put_for(self.childAt(event.position().toPoint())))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        action, state, focused = action_for(event), self.state, self.focusWidget()
        if self.page.take_key(event):
            return
        if action in (Action.UNDO, Action.REDO):
            getattr(state, action)()
        elif event.isAutoRepeat():
            return
        elif event.matches(QKeySequence.StandardKey.Paste):
            self._taker.take_data(QGuiApplication.clipboard().mimeData(), self.page.put_for(focused))
        elif event.matches(QKeySequence.StandardKey.Save):
            self._save()
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier and key_of(event) in _TAB_KEYS:
            state.open_tab(_TAB_KEYS[key_of(event)])
        elif action is Action.DESELECT:
            self.leave() if state.tab is Tab.PHOTOS else state.open_tab(Tab.PHOTOS)
        elif action is Action.ADVANCE and isinstance(focused, QAbstractButton):
            # Enter does not save, as it does in other panels: here it ends a name far more often than the work.
            focused.click()

    def _header(self) -> QHBoxLayout:
        state, controls = self.state, self._controls
        tabs = {
            tab: self.small_button(f"tab:{tab}", tr(f"editor.tab_{tab}"), "", partial(state.open_tab, tab))
            for tab in Tab
        }
        line = self.line(*tabs.values(), None, spacing=4)
        for button in tabs.values():
            button.setMinimumWidth(self.px(66))
            button.pressed.connect(lambda: setattr(self, "_is_clicked", bool(QGuiApplication.mouseButtons())))
        controls.one_of(tabs, lambda: state.tab, line)
        undo = controls.icon_button("undo", tr("action.undo"), "undo", state.undo)
        redo = controls.icon_button("redo", tr("action.redo"), "redo", state.redo)

        def follow() -> None:
            for button, is_enabled in ((undo, state.history.can_undo), (redo, state.history.can_redo)):
                if button.hasFocus() and not is_enabled:
                    tabs[state.tab].setFocus()
                button.setEnabled(is_enabled)

        controls.keep_true(follow)
        for button in (undo, redo):
            line.addWidget(button)
        line.addSpacing(self.px(8))
        line.addWidget(self.small_button("cancel", tr("common.close"), "", self.leave))
        line.addWidget(self.button("primary", tr("common.save"), self._save))
        return line

    def _follow(self) -> None:
        if self.state.design is not self._kept:
            self._kept = self.state.design
            self._keeper.keep(self._kept)
            if self._keeper.error and not self._has_warned:
                self._has_warned = True
                cause = write_failure(self._keeper.error, self._home.folder)
                self._window.toast.say(f"{tr('editor.draft_failed')}\n{cause}")
        if self.state.tab is self._built_for:
            self._controls.follow()
            return
        # The focus stays on the tabs if the arrow keys changed the tab, and otherwise goes to the page.
        focused = self.focusWidget()
        stays = focused is self.named(f"tab:{self.state.tab}") and not self._is_clicked
        self.setFocus()
        self._focus_name = f"tab:{self.state.tab}" if stays else "none yet"
        self.rebuild()

    def _note_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        """Remembers the focused widget, so that the focus comes back to it after a question or the
        choice of a colour.
        """
        if new and self.isAncestorOf(new) and new.objectName():
            self._focus_name = new.objectName()

    def _save(self) -> None:
        design = replace(
            self.state.design, name=self.state.design.name or self._first.name or tr("editor.default_name")
        )
        folder = self._home.folder

        def done(pack: Pack) -> None:
            self.dismiss()
            self._saved(pack)

        def failed(error: OSError) -> None:
            self._window.tell(tr("common.failed"), write_failure(error, folder))

        if not self.has_unsaved_work and not design.faces:
            self._window.tell(tr("editor.title"), tr("editor.empty"))
        else:
            # Rebuilding frees a zoomed sheet, and all other memory that the save has no use for.
            self.rebuild()
            steps = saving(design, folder, self._home.pack_id)
            self._window.open(ProgressPanel(tr("editor.saving"), steps, 100, done, failed, (OSError,)))

    def _tidy_up(self) -> None:
        """Deletes the draft and frees the memory. The editor closes only once the work is saved or given up."""
        self.state.changed.disconnect(self._follow)
        self._keeper.close(discard=True)
        self.renderer.close()
        _shed_pixels()
        # The pages and their controls refer to each other, and would keep every photo until the next collection.
        self.destroyed.connect(lambda: QTimer.singleShot(0, _collect))


def _shed_pixels() -> None:
    """Empties the cache of images. Each page draws at sizes of its own, so the last page's are of no use."""
    forget_pixels()
    return_freed_memory()


def _collect() -> None:
    gc.collect()
    return_freed_memory()
