"""Makes a picture from photos and drawing."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QRectF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QImage, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import QVBoxLayout

from thirteen_qt.core.cards import Card
from thirteen_qt.packs.parts import Mix
from thirteen_qt.packs.svg import looks_like_svg
from thirteen_qt.render.bitmaps import PhotoError, bare_pixels
from thirteen_qt.render.geometry import ASPECT
from thirteen_qt.studio.design import RANK_PLACES, Design, Photo, forget_pixels
from thirteen_qt.ui.actions import Action, action_for
from thirteen_qt.ui.editor.card_canvas import CardCanvas
from thirteen_qt.ui.editor.colours import ColourPanel, Swatch
from thirteen_qt.ui.editor.state import MOST_PHOTOS_AT_ONCE, EditorState
from thirteen_qt.ui.editor.toolbox import Toolbox
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.style import look
from thirteen_qt.ui.text.language import tr
from thirteen_qt.ui.text.phrasing import card_name, photo_failure
from thirteen_qt.ui.widgets import file_dialogs, inputs
from thirteen_qt.ui.widgets.all_cards import AllCardsPanel
from thirteen_qt.ui.widgets.canvas import Canvas
from thirteen_qt.ui.widgets.panel import Panel
from thirteen_qt.ui.widgets.photos import Read, read_photos

_SAMPLES = (None, *map(Card.parse, ("As", "7h", "Jd", "Qh", "Ks")))
_SAMPLE_HEIGHT, _PLACES_WIDTH = 72, 164


class EditorPanel(Panel):
    sheet_width = 888
    padding = 20
    first_focus = "canvas"

    def __init__(self, window: Window, design: Design, mix: Mix, save: Callable[[Design], bool]) -> None:
        """`save` says whether it succeeded."""
        super().__init__()
        self._window, self._first, self._save = window, design, save
        self.state = EditorState(design, mix)
        self.state.changed.connect(self._follow)
        self._name = design.name
        self._built_for: object = None
        self.setAcceptDrops(True)
        self.closed.connect(forget_pixels)

    @property
    def has_unsaved_work(self) -> bool:
        return self._result() != self._first

    def build(self, column: QVBoxLayout) -> None:
        state = self.state
        self._built_for = self._layout_state()
        column.setSpacing(self.px(8))
        name = inputs.name_field(self._first.name, self._name, partial(setattr, self, "_name"))
        name.setFixedWidth(self.px(250))
        title, label = self.label(tr("editor.title"), "title", wrap=False), self.label(tr("editor.name"), "heading")
        column.addLayout(self.line(title, None, label, name))
        body = self.line(spacing=16)
        body.addLayout(self._places())
        self._canvas = CardCanvas(state, self.scale)
        self._canvas.released.connect(self._follow)
        body.addWidget(self._canvas)
        body.addLayout(self._tools(), 1)
        column.addLayout(body)

        undo = self.small_button("undo", tr("action.undo"), "undo", state.undo)
        redo = self.small_button("redo", tr("action.redo"), "redo", state.redo)
        cancel = self.button("cancel", tr("common.cancel"), self.leave)
        footer = self.line(undo, redo, None, cancel, self.button("primary", tr("common.save"), self._accept))
        column.addLayout(footer)
        self._enable(undo=state.history.can_undo, redo=state.history.can_redo)

    def leave(self) -> None:
        if self.has_unsaved_work:
            self._window.confirm_discard(self.dismiss)
        else:
            self.dismiss()

    def add_files(self, paths: Iterable[Path]) -> None:
        """Those that can be read are added, and the others named."""
        files = list(paths)
        if len(files) > MOST_PHOTOS_AT_ONCE:
            self._tell(tr("editor.too_many", n=MOST_PHOTOS_AT_ONCE))
        else:
            read_photos(files, self._window.open, partial(self._add_read, [f"{file.name}\n" for file in files]))

    def _add_read(self, headings: list[str], read: Read) -> None:
        photos = [Photo.of(image) for image in read if not isinstance(image, PhotoError)]
        named = zip(headings, read, strict=True)
        failures = [heading + photo_failure(error) for heading, error in named if isinstance(error, PhotoError)]
        if photos:
            self.state.add_photos(photos)
        if len(photos) > 1:
            self._window.toast.say(tr("editor.shared_out"))
        if failures:
            self._tell("\n\n".join(failures))

    def add_dropped(self, dropped: QMimeData | None) -> None:
        if dropped and (files := file_dialogs.local_files(dropped)):
            self.add_files(files)
        elif dropped and dropped.hasImage() and not (image := QImage(dropped.imageData())).isNull():
            self.state.add_photos([Photo.of(bare_pixels(image))])
        elif dropped and looks_like_svg(drawing := dropped.text().encode(errors="replace")):
            read_photos([drawing], self._window.open, partial(self._add_read, [""]))
        else:
            self._tell(tr("editor.nothing_to_paste"))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.add_dropped(event.mimeData())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        action = action_for(event)
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste()
        elif action in (Action.UNDO, Action.REDO):
            getattr(self.state, action)()
        elif event.key() == Qt.Key.Key_Escape:
            self.leave()
        elif action != Action.ADVANCE or self.focusWidget() is not self.named("words"):
            super().keyPressEvent(event)

    def _places(self) -> QVBoxLayout:
        state, column = self.state, QVBoxLayout()
        column.setSpacing(self.px(4))
        column.addWidget(self.label(tr("editor.where"), "heading", wrap=False))
        is_single = state.place not in RANK_PLACES
        single = card_name(state.side) if is_single and state.side else tr("place.single")
        for place, text in {**{place: tr(f"place.{place}") for place in RANK_PLACES}, "single": single}.items():
            has_art = bool(set(state.design.art) - set(RANK_PLACES)) if place == "single" else place in state.design.art
            button = self.small_button(f"place:{place}", text, "photo" if has_art else "", partial(self._go_to, place))
            button.setCheckable(True)
            button.setChecked(is_single if place == "single" else place == state.place)
            button.setFixedWidth(self.px(_PLACES_WIDTH))
            column.addWidget(button)
        reset = self.small_button("reset", tr("editor.reset"), "trash", state.reset_place)
        reset.setEnabled(state.place in state.design.art)
        column.addStretch()
        column.addWidget(reset)
        column.addStretch()
        column.addWidget(Canvas(_PLACES_WIDTH, 2 * _SAMPLE_HEIGHT + 6, self.scale, self._draw_samples))
        return column

    def _tools(self) -> QVBoxLayout:
        column = QVBoxLayout()
        column.setSpacing(self.px(8))
        add = self.small_button(
            "photo", tr("editor.add_photo"), "photo", lambda: self.add_files(file_dialogs.ask_for_photos(several=True))
        )
        column.addLayout(
            self.line(add, self.small_button("paste", tr("editor.paste"), "paste", self._paste), spacing=6)
        )
        self._toolbox = Toolbox(self, self.state, column, self._ask_for_brush_colour, self._follow)
        column.addStretch()
        column.addWidget(self.label(tr("editor.deck_colours"), "heading", wrap=False))
        for pair in (("paper", "frame"), ("black", "red")):
            line = self.line(spacing=6)
            for name in pair:
                swatch = Swatch(getattr(self.state.design, name), self.px(30), partial(self._ask_for_colour, name))
                swatch.setObjectName(name)
                swatch.setAccessibleName(tr(f"editor.{name}"))
                line.addWidget(swatch)
                line.addWidget(self.label(tr(f"editor.{name}"), "small"), 1)
            column.addLayout(line)
        return column

    def _draw_samples(self, painter: QPainter) -> None:
        pixels = round(_SAMPLE_HEIGHT * look.device_scale(painter))
        for number, side in enumerate(_SAMPLES):
            rect = QRectF(
                0.5 + 55.5 * (number % 3),
                0.5 + (_SAMPLE_HEIGHT + 4) * (number // 3),
                _SAMPLE_HEIGHT * ASPECT,
                _SAMPLE_HEIGHT,
            )
            look.draw_sharp(painter, rect, self.state.draw_side(side, pixels))

    def _layout_state(self) -> object:
        """What the widgets depend on; any other change only needs a repaint."""
        state = self.state
        return state.place, state.tool, set(state.design.art), replace(state.design, art={})

    def _follow(self) -> None:
        # A rebuild would take the widget out from under a drag.
        if self._layout_state() != self._built_for and not (self._canvas.is_pressed or self._toolbox.is_sliding):
            self.rebuild()
        self._toolbox.follow()
        self._enable(undo=self.state.history.can_undo, redo=self.state.history.can_redo)
        self.update()

    def _enable(self, **enabled: bool) -> None:
        for name, is_enabled in enabled.items():
            if button := self.named(name):
                if button.hasFocus() and not is_enabled:
                    # Else the name's field would get the focus, and with it Ctrl+Z and Ctrl+Y.
                    self._canvas.setFocus()
                button.setEnabled(is_enabled)

    def _go_to(self, place: str) -> None:
        def go(place: str) -> None:
            self.state.place = place
            self.rebuild()

        go(self.state.place if place == "single" else place)
        if place == "single":
            self._window.open(
                AllCardsPanel(self.state.draw_side, self.state.side, lambda side: go(str(side or "back")))
            )

    def _ask_for_colour(self, name: str) -> None:
        def chosen(colour: str | None) -> None:
            design = self.state.design
            changed = design.on_paper(colour) if name == "paper" and colour else replace(design, **{name: colour})  # type: ignore[arg-type]
            self.state.change(changed)

        colour = getattr(self.state.design, name)
        self._window.open(ColourPanel(tr(f"editor.{name}"), colour, chosen, optional=name == "frame"))

    def _ask_for_brush_colour(self) -> None:
        def chosen(colour: str | None) -> None:
            self.state.brush.colour = colour or self.state.brush.colour
            self.rebuild()

        self._window.open(ColourPanel(tr("editor.more_colours"), self.state.brush.colour, chosen, optional=False))

    def _paste(self) -> None:
        self.add_dropped(QGuiApplication.clipboard().mimeData())

    def _tell(self, text: str) -> None:
        self._window.tell(tr("editor.not_added"), text)

    def _result(self) -> Design:
        return replace(self.state.design, name=inputs.tidy_name(self._name) or self._first.name)

    def _accept(self) -> None:
        if replace(self.state.design, name="") == Design():
            self._window.tell(tr("editor.title"), tr("editor.empty"))
        elif self._save(self._result()):
            self.dismiss()
