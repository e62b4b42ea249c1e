"""The menu bar that macOS shows at the top of the screen."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenuBar

from thirteen_qt.ui.actions import KEYS, MENUS
from thirteen_qt.ui.text.language import tr

_MENUS = {"game_menu": MENUS["game_menu"], "edit_menu": ("undo", "redo"), "help_menu": MENUS["help_menu"]}
_ROLES = {
    "about": QAction.MenuRole.AboutRole,
    "settings": QAction.MenuRole.PreferencesRole,
    "quit": QAction.MenuRole.QuitRole,
}


class MenuBar(QMenuBar):
    """It has no parent, which makes it the application's."""

    def __init__(self, perform: Callable[[str], object], is_offered: Callable[[str], bool]) -> None:
        super().__init__()
        self._is_offered = is_offered
        self.items: dict[str, QAction] = {}
        for name, actions in _MENUS.items():
            menu = self.addMenu("")
            menu.aboutToShow.connect(self.refresh)
            self.items[name] = menu.menuAction()
            for action in actions:
                if not action:
                    menu.addSeparator()
                    continue
                item = self.items[action] = menu.addAction("")
                item.setMenuRole(_ROLES.get(action, QAction.MenuRole.NoRole))
                # A plain letter here would be taken from whoever is typing a name.
                item.setShortcuts([QKeySequence(key) for key in KEYS[action] if key.startswith("Ctrl+")])
                item.triggered.connect(lambda _=False, action=action: perform(action))
        self.refresh()

    def refresh(self) -> None:
        for action, item in self.items.items():
            item.setText(tr(f"action.{action}"))
            item.setEnabled(action in _MENUS or self._is_offered(action))
