"""Controls that show a value of the state and change it. They follow an undo, or a drag on the card, in place."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QInputMethodEvent, QKeyEvent, QPixmap
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QHBoxLayout,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSlider,
    QWidget,
)

from thirteen_qt.render.art import CONTAIN, layer
from thirteen_qt.studio.layers import INK
from thirteen_qt.system.paths import RESOURCES
from thirteen_qt.text.language import tr
from thirteen_qt.ui.actions import Action, action_for
from thirteen_qt.ui.editor.colours import QUICK, ColourPanel, Swatch
from thirteen_qt.ui.editor.state import EditorState
from thirteen_qt.ui.editor.words import colour_name
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.choice_group import ChoiceGroup
from thirteen_qt.ui.widgets.inputs import tidy_name
from thirteen_qt.ui.widgets.panel import Panel

T = TypeVar("T")
_LONGEST_TEXT, _TITLE_WIDTH, _ICON_PIXELS = 60, 68, 72


def two_state_icon(off: Path, on: Path, ink_when_on: str) -> QIcon:
    icon = QIcon()
    for when, file, ink in ((QIcon.State.Off, off, look.CREAM), (QIcon.State.On, on, ink_when_on)):
        icon.addPixmap(QPixmap.fromImage(layer(file, _ICON_PIXELS, _ICON_PIXELS, ink, CONTAIN)), state=when)
    return icon


class LiveField(QLineEdit):
    """A text field that also reports the characters which an input method is still composing, so
    the card shows them.
    """

    typed = Signal(str)

    def __init__(self) -> None:
        super().__init__(maxLength=_LONGEST_TEXT)
        self._said, self._composing = "", ""
        self.setAcceptDrops(False)
        self.textChanged.connect(self._report)

    def show_text(self, text: str) -> None:
        """Shows that text. If it is what was just typed, the cursor and the input method are left alone."""
        if text != (tidy_name(self._said) or ""):
            self._said = text
            with QSignalBlocker(self):
                self.setText(text)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing = event.preeditString()
        super().inputMethodEvent(event)
        self._report()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if action_for(event) in (Action.UNDO, Action.REDO):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def _report(self) -> None:
        # Qt counts the cursor's place in UTF-16.
        units, cursor = self.text().encode("utf-16-le", "replace"), 2 * self.cursorPosition()
        before, after = (part.decode("utf-16-le", "replace") for part in (units[:cursor], units[cursor:]))
        self._said = (before + self._composing + after)[:_LONGEST_TEXT]
        self.typed.emit(tidy_name(self._said) or "")


class Controls:
    def __init__(self, panel: Panel, state: EditorState, open_panel: Callable[[Panel], object]) -> None:
        self.panel, self.state, self.open_panel = panel, state, open_panel
        self._followers: list[Callable[[], object]] = []

    def follow(self) -> None:
        for follower in self._followers:
            follower()

    def keep_true(self, follower: Callable[[], object]) -> None:
        """Calls `follower` now, and again after each change of the state."""
        self._followers.append(follower)
        follower()

    def titled(self, title: str, *parts: QWidget | QLayout | None) -> QHBoxLayout:
        label = self.panel.label(title, "small", wrap=False)
        label.setFixedWidth(self.panel.px(_TITLE_WIDTH))
        return self.panel.line(label, *parts, spacing=5)

    def icon_button(self, name: str, words: str, icon: str, clicked: Callable[[], object]) -> QPushButton:
        button = self.panel.small_button(name, "", icon, clicked)
        button.setToolTip(words)
        button.setAccessibleName(words)
        button.setIconSize(QSize(self.panel.px(17), self.panel.px(17)))
        return button

    def switch(self, name: str, text: str, read: Callable[[], bool], write: Callable[[bool], object]) -> QPushButton:
        button = self.panel.small_button(name, text, "ticked", lambda: write(not read()))
        button.setCheckable(True)
        button.setAccessibleName(text)
        button.setProperty("quiet", True)
        button.setStyleSheet("QPushButton { text-align: left; }")
        button.setIcon(
            two_state_icon(RESOURCES / "icons" / "unticked.svg", RESOURCES / "icons" / "ticked.svg", look.GOLD)
        )
        self.keep_true(lambda: button.setChecked(read()))
        return button

    def one_of(
        self, buttons: Mapping[T, QAbstractButton], read: Callable[[], T], parent: QObject, columns: int = 1
    ) -> None:
        for button in buttons.values():
            button.setCheckable(True)
        group = ChoiceGroup(parent, list(buttons.values()), columns)

        def follow() -> None:
            # A group that is exclusive will not let go of its last choice.
            group.setExclusive(read() in buttons)
            for value, button in buttons.items():
                button.setChecked(value == read())

        self.keep_true(follow)

    def drop_down(
        self, name: str, title: str, options: Mapping[T, str], read: Callable[[], T], write: Callable[[T], object]
    ) -> QComboBox:
        values = list(options)
        box = self.panel.drop_down(name, options, values[0], write)
        box.setAccessibleName(title)

        def follow() -> None:
            with QSignalBlocker(box):
                box.setCurrentIndex(values.index(read()) if read() in values else -1)

        self.keep_true(follow)
        return box

    def field(self, name: str, title: str, read: Callable[[], str], write: Callable[[str], object]) -> LiveField:
        field = LiveField()
        field.setObjectName(name)
        field.setAccessibleName(title)
        field.setPlaceholderText(title)
        self.keep_true(lambda: field.show_text(read()))
        field.typed.connect(write)
        field.editingFinished.connect(self.state.end_gesture)
        return field

    def slider(
        self, name: str, title: str, span: tuple[int, int], read: Callable[[], float], write: Callable[[int], object]
    ) -> QHBoxLayout:
        slider = QSlider(Qt.Orientation.Horizontal)
        slider.setRange(*span)
        slider.setObjectName(name)
        slider.setAccessibleName(title)
        slider.setMinimumHeight(self.panel.px(24))

        def follow() -> None:
            with QSignalBlocker(slider):
                slider.setValue(slider.value() if slider.isSliderDown() else round(read()))

        self.keep_true(follow)
        slider.valueChanged.connect(write)
        slider.sliderReleased.connect(self.state.end_gesture)
        return self.titled(title, slider)

    def swatch(
        self, name: str, title: str, read: Callable[[], str | None], write: Callable[[str], object], none: str = ""
    ) -> Swatch:
        """Makes a swatch that opens the whole palette. With `none`, a button of that name there chooses None."""
        swatch = Swatch(None, self.panel.px(31), lambda: self.open_panel(ColourPanel(title, read(), write, none)))
        swatch.setObjectName(name)
        swatch.setToolTip(title)

        def follow() -> None:
            swatch.show_colour(read())
            swatch.setAccessibleName(f"{title}{tr('how.comma')}{colour_name(read())}")

        self.keep_true(follow)
        return swatch

    def palette(self, read: Callable[[], str], write: Callable[[str], object]) -> QHBoxLayout:
        """Makes a line of a few common colours, with a button for the rest."""
        line, title = self.panel.line(spacing=1), tr("colour.more")
        swatches = {colour: Swatch(colour, self.panel.px(25), partial(write, colour)) for colour in (INK, *QUICK)}
        for swatch in swatches.values():
            line.addWidget(swatch)

        def follow() -> None:
            for colour, swatch in swatches.items():
                swatch.show_colour(colour, chosen=colour == read())

        self.keep_true(follow)
        more = self.icon_button(
            "more_colours", title, "plus", lambda: self.open_panel(ColourPanel(title, read(), write))
        )
        more.setProperty("bare", True)
        line.addWidget(more, 1)
        return line

    def scrolling(self, content: QLayout) -> QScrollArea:
        page, area = QWidget(), QScrollArea(widgetResizable=True)
        page.setObjectName("page")
        content.setContentsMargins(0, 0, self.panel.px(2), 0)
        page.setLayout(content)
        area.setWidget(page)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        return area
