"""Takes in each player's points, and works out the last player's from the others'."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QVBoxLayout

from thirteen_qt.core.points_entry import MOST_POINTS, PointsEntry, parse_points
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import signed
from thirteen_qt.ui.actions import Action, action_for
from thirteen_qt.ui.scorekeeper.page import Advice, EntryPage

_SIGN, _ERASE = "+/−", "←"
_KEYS = (*"789456123", _SIGN, "0", _ERASE)
_MOST_LARGE_FIELDS = 6


class _FocusWatch(QObject):
    """Remembers the field that the keypad types into."""

    field: QObject | None = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.FocusIn:
            self.field = watched
        return False


class PointsPage(EntryPage[PointsEntry]):
    first_focus = "points:0"

    @property
    def advice(self) -> Advice:
        if self.refusal:
            return Advice(self.refusal, is_fault=True)
        if self.entry.totals is None and None not in self.entry.points:
            return Advice(tr("entry.unbalanced", points=signed(self.entry.balance)), is_fault=True)
        return Advice(tr("entry.points_ready" if self.entry.totals else "entry.points_how"))

    @property
    def can_score(self) -> bool:
        return not self.refusal

    def build(self, column: QVBoxLayout) -> None:
        panel, is_tight = self.panel, len(self.table.players) > _MOST_LARGE_FIELDS
        lines = panel.column(None, spacing=7 if is_tight else 10)
        self._fields: list[QLineEdit] = []
        self._watch = _FocusWatch(lines)
        for seat in range(len(self.table.players)):
            field = QLineEdit(maxLength=10, alignment=Qt.AlignmentFlag.AlignCenter)
            field.setObjectName(f"points:{seat}")
            field.setAccessibleName(self.name(seat))
            field.setProperty("medium" if is_tight else "large", True)
            field.setFixedWidth(panel.px(150))
            field.setInputMethodHints(Qt.InputMethodHint.ImhFormattedNumbersOnly)
            field.installEventFilter(self._watch)
            field.textChanged.connect(self._read)
            self._fields.append(field)
            lines.addLayout(panel.line(self.name_plate(seat, 230, 38 if is_tight else 46), field))
        lines.addStretch()
        across = panel.line(None, spacing=48)
        across.addLayout(lines)
        across.addLayout(self._keypad())
        across.addStretch()
        column.addLayout(across)
        self.start_over()

    def show(self, totals: Sequence[int] | None) -> None:
        for seat, field in enumerate(self._fields):
            field.setPlaceholderText(signed(totals[seat]) if totals else "")
            field.setAccessibleDescription(field.placeholderText())

    def take_key(self, event: QKeyEvent) -> bool:
        """Moves to the next player's field on Enter, until the round adds up."""
        if (
            action_for(event) is not Action.ADVANCE
            or self.entry.totals
            or not any(one.hasFocus() for one in self._fields)
        ):
            return False
        self._next()
        return True

    def start_over(self) -> None:
        self.refusal = ""
        for field, points in zip(self._fields, self.entry.points, strict=True):
            field.blockSignals(True)
            field.setText("" if points is None else str(points).replace("-", "−"))
            field.blockSignals(False)

    def _keypad(self) -> QGridLayout:
        """Makes the keypad for a mouse or a finger.

        It never takes the focus, since the keys can type all that it does.
        """
        grid, spoken = QGridLayout(), {_SIGN: tr("entry.sign"), _ERASE: tr("entry.erase")}
        grid.setSpacing(self.panel.px(6))
        keys = [self.panel.button(f"key:{key}", key, partial(self._press, key)) for key in _KEYS]
        onward = self.panel.button("key:next", tr("entry.next_player"), self._next)
        for place, key in enumerate(keys):
            key.setProperty("large", True)
            key.setFixedWidth(self.panel.px(72))
            key.setAccessibleName(spoken.get(key.text(), key.text()))
            grid.addWidget(key, *divmod(place, 3))
        grid.addWidget(onward, len(keys) // 3, 0, 1, 3)
        for key in (*keys, onward):
            key.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return grid

    @property
    def _field(self) -> QLineEdit:
        return next((field for field in self._fields if field is self._watch.field), self._fields[0])

    def _press(self, key: str) -> None:
        field, text = self._field, self._field.text()
        if key == _ERASE:
            field.backspace()
        elif key == _SIGN:
            field.setText(text[1:] if text.startswith(("-", "−", "－")) else f"−{text.lstrip('+')}")
        else:
            field.insert(key)

    def _next(self) -> None:
        self._fields[(self._fields.index(self._field) + 1) % len(self._fields)].setFocus(Qt.FocusReason.TabFocusReason)

    def _read(self) -> None:
        """Takes in every field that can be read, so that one slip does not cost the others."""
        points, refusal = list[int | None](), ""
        for seat, field in enumerate(self._fields):
            try:
                points.append(parse_points(field.text()))
            except ValueError:
                points.append(self.entry.points[seat])
                refusal = refusal or tr("entry.no_number", name=self.name(seat), most=f"{MOST_POINTS:,}")
        self.apply(PointsEntry(tuple(points)), refusal)
