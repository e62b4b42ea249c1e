"""Chooses the rules of a match."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QVBoxLayout

from thirteen_qt.core.rules import Rules
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import rules_name
from thirteen_qt.text.rules import summary
from thirteen_qt.ui.widgets.panel import Panel

OpenRules = Callable[[Rules, Callable[[Rules], object]], object]
"""Opens the list of house rules at those rules, and tells which were chosen."""


def add_rules_field(
    panel: Panel,
    column: QVBoxLayout,
    offered: Mapping[str, Rules],
    wanted: Rules,
    chosen: Callable[[Rules], object],
    open_rules: OpenRules,
) -> Rules:
    """Adds the field, and returns the rules that it shows. Those that were wanted may have been edited or deleted
    since.
    """
    rules = offered.get(wanted.id) or next(iter(offered.values()))
    names = {key: rules_name(one) for key, one in offered.items()}
    box = panel.drop_down("rules", names, rules.id, lambda key: chosen(offered[key]))
    box.setAccessibleName(tr("match.rules"))
    line = panel.line(panel.button("house_rules", tr("action.house_rules"), lambda: open_rules(rules, chosen)))
    line.insertWidget(0, box, 1)
    column.addLayout(panel.field(tr("match.rules"), line))
    column.addLayout(panel.note(summary(rules)))
    return rules
