"""Shows the list of keys."""

from itertools import chain

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QVBoxLayout

from thirteen_qt.core.strength import Category
from thirteen_qt.text.language import tr
from thirteen_qt.ui.actions import MENUS, Action, key_label
from thirteen_qt.ui.widgets.panel import Panel

# Each group has a heading, and each of its lines is a phrase with the actions whose keys it shows.
KEY_GROUPS: dict[str, dict[str, tuple[Action, ...]]] = {
    "keys.setting": {
        "keys.arrange": (Action.ARRANGE,),
        "keys.advance": (Action.ADVANCE,),
        "action.hint": (Action.HINT,),
        "action.declare": (Action.DECLARE,),
        "action.next_suggestion": (Action.NEXT_SUGGESTION,),
        "keys.move": (Action.LEFT, Action.RIGHT, Action.UP, Action.DOWN),
        "keys.select": (Action.SELECT,),
        "keys.deselect": (Action.DESELECT,),
        "keys.to_row": (Action.TO_FRONT, Action.TO_MIDDLE, Action.TO_BACK),
        "keys.to_hand": (Action.TO_HAND,),
        "keys.swap_cards": (Action.SWAP_CARDS,),
        "keys.swap_rows": (Action.SWAP_ROWS,),
        "action.sort": (Action.SORT,),
        "action.clear": (Action.CLEAR,),
        "keys.clear_row": (Action.CLEAR_FRONT, Action.CLEAR_MIDDLE, Action.CLEAR_BACK),
        "action.undo": (Action.UNDO,),
        "action.redo": (Action.REDO,),
        "action.review": (Action.REVIEW,),
    },
    "keys.finding": {
        **{f"category.{kind.key}": (Action(kind.key),) for kind in list(Category)[1:]},
        **{
            f"action.{action}": (action,)
            for action in (
                Action.DETAILS,
                Action.CORRECT,
                Action.LINEUP,
                Action.SETTLE,
                Action.EARLIER_MATCH,
                Action.NEXT_UNLOCK,
            )
        },
        **{
            f"action.{action}": (action,)
            for action in (
                Action.GAME_MENU,
                Action.HELP_MENU,
                Action.HOW_TO_PLAY,
                Action.KEYS,
                Action.ABOUT,
            )
        },
    },
    "keys.game": {
        f"action.{action}": (action,)
        for action in (Action.HOME, *chain(*MENUS[Action.GAME_MENU]), Action.REOPEN, Action.MUTE)
    },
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
