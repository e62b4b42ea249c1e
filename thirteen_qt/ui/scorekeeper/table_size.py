"""Asks more than four people whether they all play at once, or take turns at a smaller table."""

from collections.abc import Callable

from PySide6.QtWidgets import QHBoxLayout

from thirteen_qt.core.deal import MAX_PLAYERS, USUAL_PLAYERS
from thirteen_qt.text.language import tr
from thirteen_qt.ui.widgets.panel import Panel


def size_choices(panel: Panel, people: int, playing: int, chosen: Callable[[int], object]) -> QHBoxLayout:
    """Makes a button for each size of table. For all at once, `chosen` gets the most, so that latecomers sit too."""
    most = min(people, MAX_PLAYERS)
    sizes = {MAX_PLAYERS: tr("evening.all_at_once" if people == most else "evening.at_a_time", n=most)}
    sizes |= {size: tr("evening.at_a_time", n=size) for size in range(most - 1, USUAL_PLAYERS - 1, -1)}
    line = panel.choices("seats", sizes, MAX_PLAYERS if playing >= most else playing, chosen)
    # Five buttons fit only without their padding.
    for place in range(line.count()):
        if (item := line.itemAt(place)) and (button := item.widget()):
            button.setProperty("bare", True)
    return line
