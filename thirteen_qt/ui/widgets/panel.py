"""A sheet over the dimmed table. It keeps its state itself, and builds its widgets anew for each size and language."""

from collections.abc import Callable, Container, Mapping
from typing import TypeVar, cast

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QFontMetrics,
    QIcon,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QStandardItemModel,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QComboBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPlainTextEdit,
    QPushButton,
    QScroller,
    QSizePolicy,
    QSpinBox,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QVBoxLayout,
    QWidget,
)

from thirteen_qt.text.language import tr
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.choice_group import ChoiceGroup

T = TypeVar("T")


class _NumberBox(QSpinBox):
    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        # The number is selected so that typing replaces it. That waits, or the click that brought the focus would undo
        # it.
        QTimer.singleShot(0, self, self.selectAll)


class _DropDown(QComboBox):
    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        """Shortens a choice that is too long for the closed list, which Qt would cut off in mid-letter."""
        super().initStyleOption(option)
        field = QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(QStyle.ComplexControl.CC_ComboBox, option, field, self).width()
        option.currentText = self.fontMetrics().elidedText(option.currentText, Qt.TextElideMode.ElideRight, room)


class Panel(QWidget):
    closed = Signal()
    discard_wanted = Signal()
    """This is sent when the player wants to leave while there is unsaved work, and is to be asked first."""
    outgrown = Signal()
    """This is sent when the panel has rebuilt itself, and is now taller than the window."""
    sheet_width, padding = 520, 24
    dismissable = True
    """This says whether Esc closes it."""
    closes_on_outside_click = False
    keeps_its_top = False
    """This says whether it grows and shrinks at the bottom only, so that the choices at its top stay where they are."""
    first_focus = "primary"
    first_focus_shows = False
    """This says whether the first focus has its ring drawn, and is pressed by Enter, before any Tab."""

    def __init__(self) -> None:
        super().__init__()
        self.scale = 1.0
        self.sheet: QFrame | None = None
        self._focus_name = self.first_focus
        self._by_keys = self.first_focus_shows
        self._centred_height = 0
        self._centred = QGridLayout(self)
        self._centred.setContentsMargins(0, 0, 0, 0)

    @property
    def has_unsaved_work(self) -> bool:
        return False

    def build(self, column: QVBoxLayout) -> None:
        """Adds the panel's widgets to the column. It is called again for each new size and language."""
        raise NotImplementedError

    def rebuild(self, scale: float | None = None) -> None:
        """Replaces the panel's widgets with new ones from `build`, and keeps the focus where it was."""
        self.scale = scale or self.scale
        if self.sheet:
            focused = self.focusWidget()
            self._focus_name = (focused.objectName() if focused else "") or self._focus_name
            self.sheet.hide()
            self._centred.removeWidget(self.sheet)
            self.sheet.deleteLater()
        self.sheet = QFrame(self)
        self.sheet.setObjectName("sheet")
        column = QVBoxLayout(self.sheet)
        column.setContentsMargins(*map(self.px, (self.padding, self.padding - 8, self.padding, self.padding - 6)))
        column.setSpacing(self.px(11))
        self.build(column)
        self.mark_focus_by_keys()
        title = self.sheet.findChild(QLabel)
        self.sheet.setAccessibleName(title.text() if title else "")
        for area in self.sheet.findChildren(QAbstractScrollArea):
            area.setAccessibleName(area.accessibleName() or self.sheet.accessibleName())
            QScroller.grabGesture(area.viewport(), QScroller.ScrollerGestureType.TouchGesture)
        self._centred.addWidget(self.sheet, 0, 0, Qt.AlignmentFlag.AlignCenter)
        self.sheet.setFixedWidth(self.px(self.sheet_width))
        self.sheet.show()
        if scale:
            self._centred_height = 0
        self.fit()
        self.take_focus()
        if scale is None and self.sheet.height() > self.height():
            self.outgrown.emit()

    def _keep_top(self, height: int) -> None:
        """Puts the top of a sheet of that height where it was when last centred, as far as the window has room."""
        self._centred_height = self._centred_height or height
        growth, spare = height - self._centred_height, max(0, self.height() - height - self.px(12))
        self._centred.setContentsMargins(0, max(0, min(growth, spare)), 0, max(0, -growth))

    def rebuild_soon(self) -> None:
        """Rebuilds the panel from the event loop, once whatever is under way has been saved."""
        QTimer.singleShot(0, self, self._rebuild_if_open)

    def _rebuild_if_open(self) -> None:
        if self.isVisible():
            self.rebuild()

    def fit(self) -> None:
        """Makes the sheet as tall as its wrapped text needs."""
        assert self.sheet
        self.sheet.ensurePolished()
        layout = self.sheet.layout()
        assert layout
        layout.invalidate()
        wrapped = layout.totalHeightForWidth(self.sheet.width())
        self.sheet.setFixedHeight(wrapped if layout.hasHeightForWidth() else layout.totalSizeHint().height())
        if self.keeps_its_top:
            self._keep_top(self.sheet.height())

    def empty(self, layout: QLayout) -> None:
        while item := layout.takeAt(0):
            if widget := item.widget():
                widget.hide()
                widget.setObjectName("")
                widget.deleteLater()
            elif inner := item.layout():
                self.empty(inner)

    def take_focus(self) -> None:
        if self.isEnabled():
            candidates = map(self.named, (self._focus_name, self.first_focus, "primary"))
            next((widget for widget in candidates if widget and widget.isEnabled()), self).setFocus()

    def uncovered(self) -> None:
        """Takes the focus back, after a panel that lay over this one has closed."""
        self.take_focus()

    def named(self, name: str) -> QWidget | None:
        return self.sheet.findChild(QWidget, name) if self.sheet else None

    def dismiss(self) -> None:
        """Closes the panel without asking."""
        self.closed.emit()

    def leave(self) -> None:
        """Closes it, as Esc and Cancel do, unless that would lose work and the player then chooses to stay."""
        if self.has_unsaved_work:
            self.discard_wanted.emit()
        else:
            self.dismiss()

    def px(self, units: float) -> int:
        """Converts a length to pixels at the panel's scale."""
        return round(units * self.scale)

    def label(self, text: str, role: str = "", *, wrap: bool = True) -> QLabel:
        label = QLabel()
        label.setTextFormat(Qt.TextFormat.PlainText)
        label.setText(text)
        label.setWordWrap(wrap)
        label.setProperty("role", role)
        return label

    def short_label(self, text: str, role: str, width: float, size: int = 14) -> QLabel:
        """Makes a label of one line and that width, and shortens the text if it is too long."""
        label = self.label(self.shortened(text, width, size), role, wrap=False)
        label.setAccessibleName(text)
        label.setFixedWidth(self.px(width))
        return label

    def shortened(self, text: str, width: float, size: int = 14) -> str:
        metrics = QFontMetrics(look.font(self.px(size), bold=True))
        return metrics.elidedText(text, Qt.TextElideMode.ElideRight, self.px(width - 4))

    def restyle(self, widget: QWidget, name: str, value: object) -> None:
        """Sets a property that the stylesheet reads."""
        if widget.property(name) != value:
            widget.setProperty(name, value)
            widget.style().unpolish(widget)
            widget.style().polish(widget)

    def text_box(self, text: str, lines: int) -> QPlainTextEdit:
        """Makes a box of text that can be scrolled, selected and copied."""
        box = QPlainTextEdit(text, readOnly=True, tabChangesFocus=True)
        box.setFixedHeight(self.px(22 + 18 * lines))
        return box

    def button(self, name: str, text: str, clicked: Callable[[], object]) -> QPushButton:
        """Makes a button. The one named `primary` is golden, and Enter presses it."""
        button = QPushButton(text.replace("&", "&&"))
        button.setObjectName(name)
        button.setProperty("primary", name == "primary")
        button.setCursor(Qt.CursorShape.PointingHandCursor)
        button.clicked.connect(lambda: clicked())
        return button

    def small_button(self, name: str, text: str, icon: str, clicked: Callable[[], object]) -> QPushButton:
        button = self.button(name, f" {text}" if icon and text else text, clicked)
        button.setProperty("small", True)
        if icon:
            states, pixels = QIcon(), self.px(40)
            for state, colour in ((QIcon.State.Off, look.CREAM), (QIcon.State.On, look.INK)):
                states.addPixmap(QPixmap.fromImage(look.icon_image(icon, pixels, colour)), QIcon.Mode.Normal, state)
            button.setIcon(states)
            button.setIconSize(QSize(self.px(15), self.px(15)))
        return button

    def choices(self, name: str, options: Mapping[T, str], current: T, chosen: Callable[[T], object]) -> QHBoxLayout:
        """Makes a line of buttons, of which exactly one is checked."""
        line = self.line()
        buttons = []
        for value, text in options.items():
            button = self.button(f"{name}:{value}", text, lambda value=value: chosen(value))  # type: ignore[misc]
            button.setCheckable(True)
            button.setChecked(value == current)
            buttons.append(button)
            line.addWidget(button, 1)
        ChoiceGroup(line, buttons)
        return line

    def drop_down(
        self,
        name: str,
        options: Mapping[T, str],
        current: T,
        chosen: Callable[[T], object],
        width: float = 0,
        barred: Container[object] = (),
    ) -> QComboBox:
        """Makes a drop-down list. With no `width`, it takes what room there is. It shows the `barred` in grey."""
        values, box = list(options), _DropDown()
        box.setObjectName(name)
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        if width:
            box.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            box.setFixedWidth(self.px(width))
        box.setItemDelegate(QStyledItemDelegate(box))
        box.setMaxVisibleItems(14)
        # Qt turns the bar off, and a list that the screen cuts short would then look complete.
        box.view().setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        box.addItems(list(options.values()))
        for place, value in enumerate(values):
            cast(QStandardItemModel, box.model()).item(place).setEnabled(value not in barred)
        box.setCurrentIndex(values.index(current))
        box.currentIndexChanged.connect(lambda place: chosen(values[place]))
        return box

    def number(self, name: str, span: tuple[int, int], value: int, changed: Callable[[int], object]) -> QSpinBox:
        box = _NumberBox(minimum=span[0], maximum=span[1], value=value)
        box.setObjectName(name)
        box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        box.setAlignment(Qt.AlignmentFlag.AlignCenter)
        box.valueChanged.connect(changed)
        return box

    def column(self, *parts: QWidget | QLayout | None, spacing: float = 8) -> QVBoxLayout:
        """Lays the parts out one above the other. None adds a stretch."""
        column = QVBoxLayout()
        column.setSpacing(self.px(spacing))
        for part in parts:
            if part is None:
                column.addStretch()
            elif isinstance(part, QLayout):
                column.addLayout(part)
            else:
                column.addWidget(part)
        return column

    def line(self, *parts: QWidget | QLayout | None, spacing: float = 8) -> QHBoxLayout:
        """Lays the parts out side by side. None adds a stretch."""
        line = QHBoxLayout()
        line.setSpacing(self.px(spacing))
        for part in parts:
            if part is None:
                line.addStretch()
            elif isinstance(part, QLayout):
                line.addLayout(part, 1)
            else:
                line.addWidget(part)
        return line

    def field(self, title: str, content: QWidget | QLayout) -> QHBoxLayout:
        """Lays out a title with its content beside it."""
        heading = self.label(title, "heading")
        heading.setFixedWidth(self.px(88))
        if isinstance(content, QWidget):
            content.setAccessibleName(content.accessibleName() or title)
        for place in range(content.count()) if isinstance(content, QLayout) else ():
            if (item := content.itemAt(place)) and (widget := item.widget()):  # type: ignore[union-attr]
                widget.setAccessibleDescription(widget.accessibleDescription() or title)
        return self.line(heading, content)

    def note(self, text: str) -> QHBoxLayout:
        """Makes small print to go under a field."""
        line = self.line(self.label(text, "note"))
        line.setContentsMargins(self.px(98), 0, 0, 0)
        return line

    def footer(self, text: str, accepted: Callable[[], object], *others: QWidget | None) -> QHBoxLayout:
        """Makes the last line: the other widgets, and then the primary button with that text."""
        line = self.line(*(others if None in others else (None, *others)), self.button("primary", text, accepted))
        line.setContentsMargins(0, self.px(6), 0, 0)
        return line

    def cancel_button(self) -> QPushButton:
        return self.button("cancel", tr("common.cancel"), self.leave)

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(event.rect(), look.GLASS)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (
            self.closes_on_outside_click
            and self.sheet
            and not self.sheet.geometry().contains(event.position().toPoint())
        ):
            self.dismiss()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.isAutoRepeat():
            return
        if event.key() == Qt.Key.Key_Escape and self.dismissable:
            self.leave()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            focused = self.focusWidget()
            is_command = self._by_keys and isinstance(focused, QAbstractButton) and not focused.isCheckable()
            pressed = focused if is_command else self.named("primary")
            if isinstance(pressed, QAbstractButton):
                pressed.click()

    def focusNextPrevChild(self, next: bool) -> bool:
        # Qt also calls this when the focused widget is hidden or disabled.
        focused = self.focusWidget()
        if not self._by_keys and (focused is None or (focused.isVisible() and focused.isEnabled())):
            self._by_keys = True
            self.mark_focus_by_keys()
        return super().focusNextPrevChild(next)

    def mark_focus_by_keys(self) -> None:
        """Lets the buttons show a focus ring, once Tab has been pressed."""
        for button in self.findChildren(QAbstractButton) if self._by_keys else ():
            self.restyle(button, "keys", True)
