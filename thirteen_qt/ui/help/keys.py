"""The list of keys."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QVBoxLayout

from thirteen_qt.core.strength import Category
from thirteen_qt.ui.actions import ARROWS, MENUS, key_label
from thirteen_qt.ui.text.language import tr
from thirteen_qt.ui.widgets.panel import Panel

# A line is a phrase and the actions whose keys it shows.
KEY_GROUPS: dict[str, dict[str, tuple[str, ...]]] = {
    "keys.setting": {
        "keys.arrange": ("arrange",),
        "keys.advance": ("advance",),
        "action.hint": ("hint",),
        "action.declare": ("declare",),
        "action.next_suggestion": ("next_suggestion",),
        "keys.move": tuple(ARROWS),
        "keys.select": ("select",),
        "keys.deselect": ("deselect",),
        "keys.to_row": ("to_front", "to_middle", "to_back"),
        "keys.to_hand": ("to_hand",),
        "keys.swap_cards": ("swap_cards",),
        "keys.swap_rows": ("swap_rows",),
        "action.sort": ("sort",),
        "action.clear": ("clear",),
        "keys.clear_row": ("clear_front", "clear_middle", "clear_back"),
        "action.undo": ("undo",),
        "action.redo": ("redo",),
    },
    "keys.finding": {
        **{f"category.{kind.key}": (kind.key,) for kind in list(Category)[1:]},
        **{f"action.{action}": (action,) for action in ("review", "correct", "earlier_match", "next_unlock")},
        **{f"action.{action}": (action,) for action in ("game_menu", "help_menu", "how_to_play", "keys", "about")},
    },
    "keys.game": {f"action.{action}": (action,) for action in (*filter(None, MENUS["game_menu"]), "mute")},
}


class KeysPanel(Panel):
    sheet_width = 850
    closes_on_outside_click = True

    def build(self, column: QVBoxLayout) -> None:
        column.addWidget(self.label(tr("action.keys"), "title"))
        groups = self.line(spacing=26)
        for heading, lines in KEY_GROUPS.items():
            grid = QGridLayout()
            grid.setHorizontalSpacing(self.px(9))
            grid.setVerticalSpacing(self.px(4))
            grid.addWidget(self.label(tr(heading), "heading", wrap=False), 0, 0, 1, 2)
            for place, (phrase, actions) in enumerate(lines.items(), start=1):
                first, *others = map(key_label, actions)
                keys = " ".join([first, *(other.rpartition("+")[2] for other in others)])
                grid.addWidget(self.label(keys, "key", wrap=False), place, 0, Qt.AlignmentFlag.AlignRight)
                grid.addWidget(self.label(tr(phrase), "small", wrap=False), place, 1)
            grid.setColumnStretch(1, 1)
            grid.setRowStretch(len(lines) + 1, 1)
            groups.addLayout(grid)
        column.addLayout(groups)
        column.addLayout(
            self.footer(tr("common.close"), self.dismiss, self.label(tr("keys.tab"), "note", wrap=False), None)
        )
