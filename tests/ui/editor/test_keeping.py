"""Saving, reopening, and what is left after a kill."""

import errno
import json
import shutil
import subprocess
import sys
import threading
import time

import pytest

from tests.photos import hue
from tests.samples import ROOT
from tests.ui.editor.steps import give, in_play, numbers, save
from thirteen_qt.packs.manifest import load_pack
from thirteen_qt.studio import own_pack
from thirteen_qt.studio.drafts import drafts
from thirteen_qt.ui.designer.panel import DesignerPanel
from thirteen_qt.ui.editor.panel import EditorPanel

NAME = '../<b>"貓" & 🐱'
KILLED = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
application = QApplication([])
from tests.ui.driver import Driver
from tests.ui.editor.steps import give
from thirteen_qt.plugin_host.plugins import Plugins

table = Driver(Plugins(), 7)
table.keys("Ctrl+D")
table.press("make")
give(table, Path(sys.argv[1]))
table.press("tab:names")
table.type("name:Kh", "Grandma")
application.exec()
"""


def reopen(table, how="edit"):
    table.press(how)
    table.wait_for_work()


def test_a_deck_outlives_its_photos_and_a_misspelt_name_is_corrected_after_a_relaunch(editor, launch, album):
    files = album(2)
    give(editor, *files)
    editor.type("name", NAME)
    editor.press("tab:names")
    editor.type("name:Kh", "Gradnma")
    save(editor)
    editor.press("primary")
    editor.window.close()
    shutil.rmtree(files[0].parent)

    again = launch()
    assert again.table.art.mix.picture.name == {"en": NAME}
    before = [in_play(again, card) for card in ("Ks", "Kh")]
    again.keys("Ctrl+D")
    reopen(again)
    again.press("tab:names")
    assert again.panel.named("name:Kh").text() == "Gradnma"
    again.type("name:Kh", "Grandma")
    save(again)
    again.press("primary")
    assert [in_play(again, "Ks") == before[0], in_play(again, "Kh") == before[1]] == [True, False]
    assert drafts() == []


def test_a_copy_leaves_its_original_alone_and_each_can_be_deleted(three, home):
    save(three)
    reopen(three, "copy")
    three.press("clear")
    save(three)
    designs = {design.name: design for design in map(own_pack.load_design, (home / "plugins").glob("own-*"))}
    assert {name: "Ks" in design.faces for name, design in designs.items()} == {
        "My deck": True,
        "My deck (copy)": False,
    }
    three.press("delete")
    three.press("answer:0")
    assert [own_pack.load_design(folder).name for folder in (home / "plugins").glob("own-*")] == ["My deck"]


def test_the_choice_returns_with_a_pack_that_was_away(three, launch, home, tmp_path):
    save(three)
    three.press("primary")
    chosen = three.table.art.mix.picture.id
    three.window.close()
    (home / "plugins").rename(tmp_path / "away")
    without = launch()
    assert without.table.art.mix.picture.id == "builtin/classic"
    without.window.close()
    (tmp_path / "away").rename(home / "plugins")
    assert launch().table.art.mix.picture.id == chosen


@pytest.mark.long
def test_work_is_offered_again_after_a_real_kill(launch, album):
    with subprocess.Popen([sys.executable, "-c", KILLED, album(3)[0].parent], cwd=ROOT) as game:
        try:
            deadline = time.monotonic() + 120
            while not any("Grandma" in repr(draft.load()) for draft in drafts()):
                assert game.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.1)
        finally:
            game.kill()
    table = launch(7)
    table.keys("Ctrl+D")
    table.press("answer:1")
    table.keys("Esc", "Ctrl+D", "Return")
    table.wait_for_work()
    assert (numbers(table), table.panel.state.design.face("Kh").name) == ({"Ks": 0, "Kh": 1, "Kc": 2}, "Grandma")
    table.keys("Esc")
    assert "would be lost" in table.panel.text
    table.keys("Return")
    save(table)
    assert isinstance(table.panel, DesignerPanel)
    assert drafts() == []


def test_unsaved_work_is_not_lost_to_escape_or_to_closing_the_window(editing):
    editing.press("add:stamp")
    editing.keys("Esc", "Esc", "Esc", "Return")
    editing.window.close()
    editing.keys("Return")
    assert editing.window.isVisible()
    assert isinstance(editing.panel, EditorPanel)
    editing.window.close()
    editing.press("answer:0")
    assert not editing.window.isVisible()
    assert drafts() == []


def test_a_full_disk_keeps_the_old_pack_and_the_work(three, two_halves, home, monkeypatch):
    save(three)
    (folder,) = (home / "plugins").glob("own-*")
    before = load_pack(folder).parts[0].decorations
    reopen(three)
    give(three, two_halves, on="place:Ks")

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        save(three)
    assert "disk is full" in three.panel.text
    assert load_pack(folder).parts[0].decorations == before
    three.keys("Return")
    save(three)
    assert load_pack(folder).parts[0].decorations != before


def test_a_save_that_is_cancelled_leaves_no_pack_and_keeps_the_work(three, home, monkeypatch, qtbot):
    has_begun = threading.Event()

    def endless(baker, sheet):
        has_begun.set()
        for _ in range(6000):
            baker._progress(1, 2)
            time.sleep(0.01)

    monkeypatch.setattr(own_pack._Baker, "_card", endless)
    three.press("primary")
    qtbot.waitUntil(has_begun.is_set, timeout=60_000)
    three.keys("Esc")
    assert (list((home / "plugins").glob("*own-*")), len(numbers(three))) == ([], 3)


@pytest.mark.parametrize(("change", "said"), [({"format": 99}, "newer version"), ({"paper": 7}, "is damaged")])
def test_a_source_that_cannot_be_read_still_plays_and_says_why(editor, two_halves, home, change, said):
    give(editor, two_halves)
    save(editor)
    (file,) = home.rglob("design.json")
    file.write_text(json.dumps(json.loads(file.read_text()) | change))
    reopen(editor)
    assert said in editor.panel.text
    editor.keys("Return")
    editor.press("primary")
    assert hue(in_play(editor, "Ks"), 0.48, 0.43) == "red"
