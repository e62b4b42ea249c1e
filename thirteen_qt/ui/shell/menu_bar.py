"""The menu bar that macOS shows at the top of the screen."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenuBar

from thirteen_qt.text.language import tr
from thirteen_qt.ui.actions import MENUS, Action, keys_of

_MENUS = {
    "game_menu": MENUS[Action.GAME_MENU],
    "edit_menu": ((Action.UNDO, Action.REDO),),
    "help_menu": MENUS[Action.HELP_MENU],
}
_ROLES = {
    Action.ABOUT: QAction.MenuRole.AboutRole,
    Action.SETTINGS: QAction.MenuRole.PreferencesRole,
    Action.QUIT: QAction.MenuRole.QuitRole,
}


class MenuBar(QMenuBar):
    """The application's menu bar. Qt takes it for that because it has no parent."""

    def __init__(self, perform: Callable[[Action], object], is_offered: Callable[[Action], bool]) -> None:
        super().__init__()
        self._is_offered = is_offered
        self.items: dict[str, QAction] = {}
        for name, groups in _MENUS.items():
            menu = self.addMenu("")
            menu.aboutToShow.connect(self.refresh)
            self.items[name] = menu.menuAction()
            for group in groups:
                if not menu.isEmpty():
                    menu.addSeparator()
                for action in group:
                    item = self.items[action] = menu.addAction("")
                    item.setMenuRole(_ROLES.get(action, QAction.MenuRole.NoRole))
                    # A plain letter here would be taken from whoever is typing a name.
                    item.setShortcuts([QKeySequence(key) for key in keys_of(action) if key.startswith("Ctrl+")])
                    item.triggered.connect(lambda _=False, action=action: perform(action))
        self.refresh()

    def refresh(self) -> None:
        for name, item in self.items.items():
            item.setText(tr(f"action.{name}"))
            item.setEnabled(name in _MENUS or self._is_offered(Action(name)))
