import pytest

from tests.sample_packs import MANIFEST, files, write_folder
from tests.ui.test_fit import check_panel
from thirteen_qt.system.paths import RESOURCES, plugins_folder
from thirteen_qt.text.language import LANGUAGES, tr

ABOUT = 'description = "<b>紅</b> lanterns"\nlicence = "CC0"\nurl = "<a href=x>example.org</a>"\nname ='


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_page_tells_the_author(launch, qtbot, language):
    write_folder(plugins_folder() / "a", files(MANIFEST.replace("name =", ABOUT) + "kign = 1"))
    write_folder(plugins_folder(), {"mine.py": b"import json\njson.loads('{')"})
    table = launch(7, language)
    table.keys("Ctrl+P")
    qtbot.waitUntil(lambda: len(table.panel.lines) == 2 and bool(table.panel.lines[1].faults), timeout=60_000)
    assert "lantern" in table.table.catalogue.pack_ids
    assert tr("addons.state_warned") in table.panel.named("lines").item(0).text()
    notes = table.panel.named("notes").toPlainText()
    for said in ("<b>紅</b> lanterns", "CC0", "<a href=x>example.org</a>", "kign: is not a known field (is it king?)"):
        assert said in notes
    check_panel(table)

    table.panel.named("lines").setCurrentRow(1)
    assert "(mine.py, line 2)" in table.panel.named("notes").toPlainText()
    check_panel(table)
    table.press("traceback")
    assert "decoder.py" in table.panel.detail


def test_a_packs_sounds_play_while_one_of_its_parts_is_in_use(launch, qtbot):
    ours = RESOURCES / "sounds" / "win.wav"
    contents = {**files(MANIFEST + '[sounds]\nwin = "gong.wav"'), "gong.wav": ours.read_bytes()}
    folder = write_folder(plugins_folder() / "a", contents)
    game = launch(7).game
    game.addons.refresh()
    qtbot.waitUntil(lambda: "lantern" in game.table.catalogue.pack_ids, timeout=60_000)
    assert game.shell.sounds.file_of("win") == ours
    game.collection.wear({"pictures": "lantern/koi"})
    assert (game.shell.sounds.file_of("win"), game.shell.sounds.file_of("deal")) == (
        folder / "gong.wav",
        ours.with_stem("deal"),
    )
