"""The editor's page for one card, suit symbol or table: its layers, its canvas and the selected layer's settings."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLayout, QLineEdit, QWidget

from thirteen_qt.core.cards import RANKS, Card, Suit
from thirteen_qt.studio import places
from thirteen_qt.studio.layers import INK, Layer, PhotoLayer, ShapeLayer, StampLayer, TextLayer
from thirteen_qt.text.language import tr
from thirteen_qt.ui.actions import Action, action_for
from thirteen_qt.ui.editor.adding_photos import Put
from thirteen_qt.ui.editor.controls import Controls
from thirteen_qt.ui.editor.inspector import Inspector, subject_of
from thirteen_qt.ui.editor.layer_list import LayerList
from thirteen_qt.ui.editor.page import EditorPage
from thirteen_qt.ui.editor.sheet_editor import SheetEditor
from thirteen_qt.ui.editor.state import PAINTING, Tab, Tool
from thirteen_qt.ui.editor.words import place_name
from thirteen_qt.ui.keyboard import key_of

Key = Qt.Key
_CARDS = (*places.SIDES, *(places.RANKS[rank] for rank in reversed(RANKS)), "number", "image")
_PLACES = {Tab.CARD: _CARDS, Tab.SUITS: places.SUITS, Tab.TABLE: (places.TABLE,)}
_LAYERS_WIDTH, _INSPECTOR_WIDTH, _ZOOM_STEP = 150, 250, 1.4


class CardPage(EditorPage):
    first_focus = "canvas"

    def build(self) -> QLayout:
        panel = self.panel
        self.canvas = SheetEditor(self.state, panel.scale)
        self.canvas.opened.connect(self._open_layer)
        left = self._layers()
        middle = panel.column(self._view_bar(), self.canvas, spacing=5)
        middle.setStretchFactor(self.canvas, 1)
        self._choices = panel.column(spacing=5)
        right = self.controls.scrolling(panel.column(self._choices, None, *self._sample()))
        right.setFixedWidth(panel.px(_INSPECTOR_WIDTH))
        self._subject: object = None
        self.controls.keep_true(self._follow)
        return panel.line(left, middle, right, spacing=10)

    def put_for(self, under: QWidget | None) -> Put:
        return self.taker.add_layers

    def take_key(self, event: QKeyEvent) -> bool:
        state, key, focused = self.state, key_of(event), self.panel.focusWidget()
        commands: dict[int, Callable[[], object]] = {
            Key.Key_Delete: state.delete,
            Key.Key_Backspace: state.delete,
            Key.Key_PageUp: partial(state.reorder, 1),
            Key.Key_PageDown: partial(state.reorder, -1),
        }
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            commands = {
                Key.Key_D: state.duplicate,
                Key.Key_Plus: partial(self._zoom, _ZOOM_STEP),
                Key.Key_Equal: partial(self._zoom, _ZOOM_STEP),
                Key.Key_Minus: partial(self._zoom, 1 / _ZOOM_STEP),
                Key.Key_0: partial(self._zoom, 0),
            }
        if key in commands:
            commands[key]()
        elif action_for(event) is Action.DESELECT and (state.layer or state.tool in PAINTING):
            self.canvas.gestures.lift()
            state.select(None)
        elif action_for(event) is Action.ADVANCE and isinstance(focused, QLineEdit):
            self.canvas.setFocus()
        elif action_for(event) is Action.ADVANCE and isinstance(focused, SheetEditor | LayerList):
            self._open_layer()
        else:
            return False
        return True

    def _layers(self) -> QWidget:
        panel, state, controls = self.panel, self.state, self.controls
        adders: dict[str, Callable[[], object]] = {
            "photo": partial(self.taker.choose, self.taker.add_layers),
            "text": self._add_text,
            "stamp": lambda: self._add(StampLayer, 64, 64, stamp="heart"),
            "shapes": lambda: self._add(ShapeLayer, 90, 90, shape="ellipse", filled=True),
            "brush": self._toggle_brush,
        }
        buttons = [panel.small_button(f"add:{kind}", tr(f"card.add_{kind}"), kind, add) for kind, add in adders.items()]
        for button in buttons:
            button.setStyleSheet("QPushButton { text-align: left; }")
        buttons[-1].setCheckable(True)
        layers = LayerList(state, panel.px(15))
        commands: dict[str, tuple[str, Callable[[], object]]] = {
            "raise": ("raise", partial(state.reorder, 1)),
            "lower": ("lower", partial(state.reorder, -1)),
            "duplicate": ("copy", state.duplicate),
            "delete": ("trash", state.delete),
        }
        tools = [controls.icon_button(name, tr(f"card.{name}"), *command) for name, command in commands.items()]

        for tool in tools:
            tool.setProperty("bare", True)

        def follow() -> None:
            layers.follow()
            buttons[-1].setChecked(state.tool in PAINTING)
            index, top = state.selected, len(state.face.layers) - 1
            for tool, is_of_use in zip(tools, (index != top, index != 0, True, True), strict=True):
                if tool.hasFocus() and not (is_of_use and index is not None):
                    self.canvas.setFocus()
                tool.setEnabled(is_of_use and index is not None)

        controls.keep_true(follow)
        heading = panel.label(tr("card.layers"), "heading")
        column = panel.column(*buttons, heading, layers, panel.line(*tools, spacing=3), spacing=4)
        column.setStretchFactor(layers, 1)
        column.setContentsMargins(0, 0, 0, 0)
        side = QWidget()
        side.setLayout(column)
        side.setFixedWidth(panel.px(_LAYERS_WIDTH))
        return side

    def _view_bar(self) -> QHBoxLayout:
        state, controls, order = self.state, self.controls, _PLACES[self.state.tab]

        def step(by: int) -> None:
            state.go_to(order[(order.index(state.place) + by) % len(order)])

        line = self.panel.line(spacing=3)
        if len(order) > 1:
            names = {place: place_name(place) for place in order}
            line.addWidget(controls.icon_button("previous", tr("card.previous"), "previous", partial(step, -1)))
            line.addWidget(controls.drop_down("place", tr("card.which"), names, lambda: state.place, state.go_to), 1)
            line.addWidget(controls.icon_button("following", tr("card.following"), "following", partial(step, 1)))
            line.addSpacing(self.panel.px(6))
        else:
            line.addWidget(self.panel.label(place_name(state.place), "heading"), 1)
        line.addWidget(
            controls.icon_button("zoom_out", tr("card.zoom_out"), "minus", partial(self._zoom, 1 / _ZOOM_STEP))
        )
        line.addWidget(controls.icon_button("zoom_in", tr("card.zoom_in"), "zoom", partial(self._zoom, _ZOOM_STEP)))
        return line

    def _sample(self) -> list[QLayout]:
        """Makes a sample card of each suit for the suits' tab, since a symbol is best judged on a card."""
        if self.state.tab is not Tab.SUITS:
            return []
        tiles = [self.tile(str(Card(5, Suit[suit.upper()]))) for suit in places.SUITS]
        for tile, suit in zip(tiles, places.SUITS, strict=True):
            tile.setFixedSize(self.panel.px(59), self.panel.px(81))
            tile.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            tile.setAccessibleName(place_name(suit))
            tile.clicked.connect(lambda _=False, suit=suit: self.state.go_to(suit))
        return [self.panel.line(*tiles, spacing=0)]

    def _follow(self) -> None:
        if (subject := subject_of(self.state)) != self._subject:
            self._subject = subject
            self._inspect()
        self._inspecting.follow()
        self.canvas.update()

    def _inspect(self) -> None:
        panel, column = self.panel, self._choices
        if (focused := panel.focusWidget()) and (page := column.parentWidget()) and page.isAncestorOf(focused):
            self.canvas.setFocus()
        panel.empty(column)
        self._inspecting = Controls(panel, self.state, self.controls.open_panel)
        for part in Inspector(self._inspecting, self.taker).parts():
            column.addLayout(part) if isinstance(part, QLayout) else column.addWidget(part)
        panel.mark_focus_by_keys()

    def _add(self, kind: Callable[..., Layer], width: float, height: float, **fields: Any) -> None:
        """Adds a layer in the middle of the sheet, or beside the last one that was put there."""
        state, is_symbol = self.state, self.state.tab is Tab.SUITS
        x, y = state.sheet.width() / 2, state.sheet.height() / 2
        while any((layer.x, layer.y) == (x, y) and type(layer) is kind for layer in state.face.layers):
            x, y = (x + 12) % state.sheet.width(), (y + 12) % state.sheet.height()
        factor = 0.88 * state.sheet.width() / width if is_symbol and not state.face.layers else 1
        fields = {"colour": INK if is_symbol else state.brush.colour, **fields}
        state.add(kind(x=x, y=y, width=width * factor, height=height * factor, **fields))
        self.canvas.setFocus()

    def _add_text(self) -> None:
        if self.state.tab is Tab.SUITS:
            self._add(TextLayer, 110, 110, text=tr("layer.first_letter"))
        else:
            self._add(TextLayer, 130, 40, text=tr("layer.first_words"), colour="#ffffff", outline="#1b1d26")
        self._open_layer()

    def _toggle_brush(self) -> None:
        self.state.take(Tool.SELECT if self.state.tool in PAINTING else Tool.BRUSH)
        self.canvas.setFocus()

    def _open_layer(self) -> None:
        """Starts to edit the selected layer: it focuses a text's words, or lets a photo slide in its frame."""
        layer = self.state.layer
        if isinstance(words := self.panel.named("words"), QLineEdit):
            words.setFocus()
            words.selectAll()
        elif isinstance(layer, PhotoLayer) and self.panel.named("pan"):
            self.state.take(Tool.SELECT if self.state.tool is Tool.PAN else Tool.PAN)

    def _zoom(self, factor: float) -> None:
        self.canvas.zoom_to(self.canvas.zoom * factor)
