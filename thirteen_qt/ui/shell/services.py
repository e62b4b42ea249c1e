"""Bundles the shared objects that the screens are given."""

from typing import NamedTuple

from thirteen_qt.runner.open_matches import OpenMatches
from thirteen_qt.ui.shell.addons import Addons
from thirteen_qt.ui.shell.collection import CardCollection
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.shell.settings import Settings
from thirteen_qt.ui.shell.window import Window


class Services(NamedTuple):
    window: Window
    saving: Saving
    settings: Settings
    collection: CardCollection
    addons: Addons
    matches: OpenMatches
