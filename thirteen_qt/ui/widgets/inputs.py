"""Fields that more than one panel has."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QLayout, QLineEdit, QScrollArea, QVBoxLayout, QWidget

from thirteen_qt.formats.typed_names import clean_name
from thirteen_qt.match.players import MAX_NAME, Player
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.packs.parts import Avatar
from thirteen_qt.system import linux_needs
from thirteen_qt.text.language import LANGUAGES, current_language, tr
from thirteen_qt.text.phrasing import part_name
from thirteen_qt.ui.qt_language import can_show
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.choice_group import ChoiceGroup
from thirteen_qt.ui.widgets.panel import Panel

_AVATARS_IN_LINE = 8


def tidy_name(typed: str) -> str | None:
    """Returns a typed name on one line, or None if nothing is left, which brings back the default name."""
    return clean_name(typed) or None


def name_field(default: str, typed: str, edited: Callable[[str], object], longest: int = MAX_NAME) -> QLineEdit:
    field = QLineEdit(typed)
    field.setObjectName("name")
    field.setMaxLength(longest)
    field.setPlaceholderText(default)
    field.setAccessibleName(tr("player.name"))
    field.setAcceptDrops(False)
    field.textChanged.connect(edited)
    return field


def add_language_field(panel: Panel, column: QVBoxLayout, chosen: Callable[[str], object]) -> None:
    """Adds the choice of language. One with no font is named in English and disabled, with a note on installing one."""
    names = {code: name if can_show(code) else tr(f"language.{code}") for code, name in LANGUAGES.items()}
    column.addLayout(panel.field(tr("settings.language"), panel.choices("language", names, current_language(), chosen)))
    missing = [code for code in LANGUAGES if not can_show(code)]
    for code in missing:
        if button := panel.named(f"language:{code}"):
            button.setEnabled(False)
    if missing:
        column.addLayout(panel.note(missing_font_advice()))


def missing_font_advice() -> str:
    line = linux_needs.install_line([linux_needs.CHINESE_FONT]) if linux_needs.is_linux() else ""
    return tr("language.no_font_run", line=line) if line else tr("language.no_font")


def avatar_grid(panel: Panel, catalogue: Catalogue, current: str | None, chosen: Callable[[str], object]) -> QLayout:
    grid = QGridLayout()
    grid.setSpacing(panel.px(2))
    buttons = []
    for place, avatar in enumerate(catalogue.all(Avatar)):
        button = _AvatarButton(avatar, catalogue, panel.px(54))
        button.setChecked(avatar.id == current)
        button.clicked.connect(lambda _=False, avatar=avatar: chosen(avatar.id))
        buttons.append(button)
        grid.addWidget(button, *divmod(place, _AVATARS_IN_LINE))
    ChoiceGroup(grid, buttons, _AVATARS_IN_LINE)
    if len(buttons) <= 2 * _AVATARS_IN_LINE:
        return grid
    # Packs can bring any number of avatars, so a long grid scrolls.
    page, scroll = QWidget(), QScrollArea()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(0)
    page.setLayout(grid)
    page.setObjectName("page")
    scroll.setWidget(page)
    scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    scroll.setFixedHeight(panel.px(54) * 3 if len(buttons) <= 3 * _AVATARS_IN_LINE else panel.px(136))
    return panel.line(scroll)


class _AvatarButton(QAbstractButton):
    def __init__(self, avatar: Avatar, catalogue: Catalogue, side: int) -> None:
        super().__init__()
        self._wearer, self._catalogue = Player(0, None, avatar.id), catalogue
        self.setObjectName(f"avatar:{avatar.id}")
        self.setAccessibleName(part_name(avatar))
        self.setCheckable(True)
        self.setFixedSize(QSize(side, side))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        whole, unit = QRectF(self.rect()), self.width() / 54
        portrait = whole.adjusted(4 * unit, 4 * unit, -4 * unit, -4 * unit)
        look.draw_portrait(
            painter, portrait, self._wearer, self._catalogue, look.GOLD if self.underMouse() else "#161616"
        )
        has_keys = self.hasFocus() and self.property("keys")
        if self.isChecked() or has_keys:
            painter.setPen(QPen(QColor(look.FOCUS if has_keys else look.GOLD), 2.6 * unit))
            painter.drawEllipse(portrait.adjusted(-2 * unit, -2 * unit, 2 * unit, 2 * unit))
        if self.isChecked():
            badge = QRectF(whole.right() - 18 * unit, whole.bottom() - 18 * unit, 18 * unit, 18 * unit)
            look.draw_plate(painter, badge, 9 * unit, QColor(look.GOLD), None)
            look.draw_icon(painter, badge.adjusted(3 * unit, 3 * unit, -3 * unit, -3 * unit), "check", look.INK)
