"""The Qt style sheet that makes widgets match the table, whatever the desktop's theme."""

import re
from string import Template

from thirteen_qt.system.paths import RESOURCES
from thirteen_qt.ui.style import look
from thirteen_qt.ui.style.palette import Palette, palette_of

_FOCUS = f"border: 2px solid {look.FOCUS};"
_GOLD = f"qlineargradient(x1:0, y1:0, x2:0, y2:1, stop:0 {look.GOLD_LIGHT}, stop:1 {look.GOLD_DEEP})"
_RULES = f"""
QFrame#sheet {{
    background: qlineargradient(x1:0, y1:0, x2:0, y2:1, stop:0 $panel, stop:1 $panel_foot);
    border: 1px solid #a98b45; border-radius: 16u;
}}
QLabel {{ color: {look.CREAM}; font-size: 14u; background: transparent; }}
QLabel[role=title] {{ color: {look.GOLD_LIGHT}; font-size: 24u; font-weight: bold; }}
QLabel[role=heading] {{ color: {look.GOLD}; font-weight: bold; }}
QLabel[role=small] {{ font-size: 12u; }}
QLabel[role=note] {{ color: {look.MUTED}; font-size: 12u; }}
QLabel[role=error] {{ color: {look.LOSS}; font-size: 13u; }}
QLabel[role=toast] {{ background: $well; border: 1px solid {look.GOLD}; border-radius: 10u; padding: 7u 12u; }}
QLabel[role=speech] {{ color: {look.INK}; background: {look.CREAM}; border-radius: 10u; padding: 6u 9u; }}
QLabel[role=key] {{
    color: {look.GOLD_LIGHT}; font-size: 11u; background: $well;
    border: 1px solid $edge; border-radius: 4u; padding: 0 5u;
}}
QPushButton {{
    color: {look.CREAM}; font-size: 14u; background: $button; outline: none;
    border: 2px solid $edge; border-radius: 9u; padding: 0 14u; min-height: 31u;
}}
QPushButton[small=true] {{ font-size: 13u; padding: 0 8u; min-height: 27u; border-radius: 8u; }}
QPushButton[large=true], QLineEdit[large=true] {{ font-size: 20u; font-weight: bold; min-height: 48u; padding: 0 6u; }}
QPushButton[twoLines=true] {{ font-size: 14u; padding: 0; }}
QPushButton[medium=true], QLineEdit[medium=true] {{ font-size: 17u; font-weight: bold; padding: 0 4u; }}
QPushButton[medium=true][twoLines=true] {{ font-size: 12u; padding: 0; }}
QPushButton[low=true] {{ min-height: 20u; }}
QPushButton[bare=true] {{ padding: 0; }}
QLabel[role=name] {{ color: {look.GOLD}; font-size: 17u; font-weight: bold; }}
QLabel[role=total] {{ font-size: 24u; font-weight: bold; }}
QPushButton:hover {{ background: $hovered; border-color: #a98b45; }}
QPushButton:checked {{ color: {look.INK}; background: {look.GOLD}; border-color: {look.GOLD}; }}
QPushButton[quiet=true]:checked {{ color: {look.CREAM}; background: $hovered; border-color: #a98b45; }}
QPushButton:disabled {{ color: $disabled_ink; border-color: $faint_edge; }}
QPushButton[primary=true] {{
    color: {look.INK}; background: {_GOLD}; border-color: {look.GOLD}; font-weight: bold; padding: 0 26u;
}}
QPushButton[primary=true]:hover {{ background: {look.GOLD_LIGHT}; }}
QPushButton[primary=true]:disabled {{ color: $disabled_ink; background: $button; border-color: $faint_edge; }}
QPushButton:focus[keys=true] {{ {_FOCUS} }}
QCalendarWidget QWidget {{ background: $panel_foot; alternate-background-color: $panel_foot; }}
QCalendarWidget QTableView::item {{ border: none; }}
QCalendarWidget #qt_calendar_navigationbar {{ background: $panel_foot; }}
QCalendarWidget QToolButton {{
    color: {look.CREAM}; font-size: 15u; font-weight: bold; background: transparent; border: none;
    min-height: 36u; padding: 0 12u; qproperty-iconSize: 20u;
}}
QCalendarWidget QToolButton::menu-indicator {{ image: none; }}
QCalendarWidget QTableView {{ border-radius: 0; selection-background-color: {look.GOLD}; selection-color: {look.INK}; }}
QLineEdit, QSpinBox {{
    color: {look.CREAM}; font-size: 15u; background: $well; placeholder-text-color: #aaa59b;
    border: 2px solid $edge; border-radius: 9u; padding: 0 9u; min-height: 31u;
    selection-background-color: {look.GOLD}; selection-color: {look.INK};
}}
QLineEdit:focus, QSpinBox:focus {{ {_FOCUS} }}
QSpinBox[small=true] {{ font-size: 14u; min-height: 23u; padding: 0 2u; border-radius: 7u; }}
QSpinBox:disabled {{ color: $disabled_ink; border-color: $faint_edge; }}
QSlider {{ min-height: 20u; }}
QSlider::groove:horizontal {{ height: 4u; background: $edge; border-radius: 2u; }}
QSlider::handle:horizontal {{ width: 16u; margin: -6u 0; background: {look.GOLD}; border-radius: 7u; }}
QSlider::handle:horizontal:focus {{ background: {look.FOCUS}; }}
QListView {{ background: $well; border: none; outline: none; }}
QListView#lines, QTableView {{ border: 2px solid transparent; border-radius: 6u; }}
QListView#lines:focus, QTableView:focus {{ {_FOCUS} }}
QListView#lines, QComboBox QListView {{ color: {look.CREAM}; font-size: 14u; }}
QListView#lines::item, QComboBox QListView::item {{ padding: 6u 8u; }}
QListView#lines::item:selected, QComboBox QListView::item:selected {{ color: {look.INK}; background: {look.GOLD}; }}
QComboBox QListView::item:disabled {{ color: {look.MUTED}; }}
QComboBox {{
    color: {look.CREAM}; font-size: 14u; background: $button; combobox-popup: 0;
    border: 2px solid $edge; border-radius: 9u; padding: 0 12u; min-height: 31u;
}}
QComboBox:hover {{ border-color: {look.GOLD}; }}
QComboBox:focus {{ {_FOCUS} }}
QComboBox::drop-down {{ border: none; width: 30u; }}
QComboBox::down-arrow {{ image: url("{(RESOURCES / "icons" / "down.svg").as_posix()}"); width: 14u; height: 14u; }}
QPlainTextEdit {{ color: {look.CREAM}; font-size: 12u; background: $well; padding: 4u; }}
QPlainTextEdit {{ border: 2px solid $well; }}
QPlainTextEdit:focus {{ {_FOCUS} }}
QProgressBar {{ background: $well; border: none; border-radius: 4u; max-height: 9u; }}
QProgressBar::chunk {{ background: {look.GOLD}; border-radius: 4u; }}
QScrollArea, QWidget#page {{ background: transparent; border: none; }}
QTableView {{ color: {look.CREAM}; font-size: 14u; background: transparent; outline: none; }}
QTableView#listing {{ font-size: 13u; background: $well; }}
QTableView::item {{ border-bottom: 1px solid $faint_edge; }}
QTableView::item:selected {{ color: {look.INK}; background: {look.GOLD}; }}
QHeaderView {{ font-size: 13u; font-weight: bold; background: transparent; }}
QHeaderView::section {{
    color: {look.GOLD}; font-size: 13u; font-weight: bold; background: transparent;
    border: none; border-bottom: 1px solid #a98b45; padding: 5u 2u;
}}
QScrollBar:vertical {{ width: 8u; background: transparent; }}
QScrollBar:horizontal {{ height: 0; }}
QScrollBar::handle:vertical {{ background: #857349; border-radius: 3u; min-height: 28u; }}
QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
QMenu {{ color: {look.CREAM}; font-size: 14u; background: $panel_foot; border: 1px solid #a98b45; padding: 6u; }}
QMenu::item {{ padding: 5u 18u; border-radius: 6u; }}
QMenu::item:selected {{ color: {look.INK}; background: {look.GOLD}; }}
QMenu::item:disabled {{ color: $disabled_ink; }}
QMenu::separator {{ height: 1px; background: $edge; margin: 5u 8u; }}
QToolTip {{ color: {look.CREAM}; font-size: 12u; background: $panel_foot; border: 1px solid #a98b45; padding: 3u; }}
"""


def stylesheet(scale: float, colours: Palette | None = None) -> str:
    """Returns the style sheet, with each length in `u` scaled to pixels and each `$name` taken from the palette."""
    families = ", ".join(f'"{family}"' for family in look.font_families())
    rules = Template(_RULES).safe_substitute(vars(colours or palette_of(None)))
    sized = re.sub(r"(?<=[ -])(\d+)u(?=[ ;])", lambda length: f"{round(int(length[1]) * scale)}px", rules)
    return f"* {{ font-family: {families}; }}{sized}"
