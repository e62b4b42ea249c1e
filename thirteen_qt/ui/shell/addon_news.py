"""Keeps the table in step with what is installed, and says when something in use has gone."""

from contextlib import suppress

from thirteen_qt.packs.catalogue import BUILT_IN
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.store.errors import StoreError
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import part_name
from thirteen_qt.ui.shell.addons import Addons
from thirteen_qt.ui.shell.art_watch import ArtWatch
from thirteen_qt.ui.shell.collection import CardCollection
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.shell.window import Window

_LONGEST_FAULT = 200


def follow_addons(window: Window, plugins: Plugins, saving: Saving, collection: CardCollection) -> Addons:
    def parts_in_use() -> list[str]:
        avatars = []
        with suppress(StoreError):
            avatars = [player.avatar for player in saving.store.players().values()]
        return [*collection.choice.values(), *avatars]

    def follow() -> None:
        art = window.table.art
        before = art.mix.picture
        collection.show()
        if before.pack != BUILT_IN and art.mix.picture.id not in (before.id, collection.choice.get("pictures")):
            window.toast.say(tr("addons.gone", name=part_name(before)))

    def report_broken(name: str, faults: list[str]) -> None:
        window.toast.say(tr("addons.broke", name=name, fault=faults[0][:_LONGEST_FAULT]))

    ArtWatch(window)
    addons = Addons(plugins, window, parts_in_use)
    addons.changed.connect(follow)
    addons.broke.connect(report_broken)
    return addons
