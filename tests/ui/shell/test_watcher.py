from contextlib import closing

from PySide6.QtCore import QObject

from tests.sample_packs import write_folder
from tests.samples import needs_a_deep_watch
from thirteen_qt.system.paths import plugins_folder
from thirteen_qt.ui.shell.watcher import Watcher


@needs_a_deep_watch
def test_an_edit_deep_in_a_pack_is_seen_and_the_pack_can_still_be_renamed(qtbot, tmp_path):
    files = {f"cards/more/{number:03}.svg": b"" for number in range(200)}
    packs, parent = [write_folder(folder / "mine", files) for folder in (plugins_folder(), tmp_path)], QObject()
    for pack in packs:
        with closing(Watcher(parent)) as watcher:
            watcher.watch(packs)
            with qtbot.waitSignal(watcher.changed, timeout=60_000):
                (pack / "cards" / "more" / "199.svg").write_bytes(b"edited")
    with closing(Watcher(parent)) as watcher:
        watcher.watch(packs)
        with qtbot.waitSignal(watcher.changed, timeout=60_000):
            packs[0].rename(plugins_folder() / "renamed")
