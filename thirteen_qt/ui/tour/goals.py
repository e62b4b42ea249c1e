"""Makes the line of a panel that shows one star and its goal."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QHBoxLayout

from thirteen_qt.text.language import tr
from thirteen_qt.ui.widgets.canvas import Canvas
from thirteen_qt.ui.widgets.panel import Panel
from thirteen_qt.ui.widgets.postcard import draw_star


def goal_line(panel: Panel, words: str, note: str, *, is_won: bool, role: str = "") -> QHBoxLayout:
    """Lays out a star, won or not, beside its words. `note` goes under the words."""
    star = Canvas(22, 22, panel.scale, partial(draw_star, square=QRectF(0, 0, 22, 22), is_won=is_won))
    label = panel.label(words, role)
    label.setAccessibleName(tr("tour.star_won" if is_won else "tour.star_open", goal=words))
    labels = [label, panel.label(note, "note")] if note else [label]
    return panel.line(star, panel.column(*labels, spacing=0))
