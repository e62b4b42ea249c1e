import pytest

from tests.sample_packs import SLOW_SVG, svg, write_folder, write_zip
from tests.ui.driver import drop
from thirteen_qt.packs import limits
from thirteen_qt.system.paths import plugins_folder

HEAD = 'format = 1\nid = "p"\nname = "P"\n'
PICTURE = {"pack.toml": (HEAD + '[pictures.a]\nimage = "a.svg"\n').encode()}


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=30_000)


def test_the_table_takes_in_art_as_it_comes_and_as_it_is_edited(table, until):
    def paint(colour):
        ground = svg(f'<rect width="250" height="350" fill="{colour}"/>')
        write_folder(plugins_folder() / "p", {"pack.toml": manifest, "a.svg": ground})

    def shows(colour):
        return table.window.grab().toImage().pixelColor(3, 300).name() == colour

    manifest = (HEAD + '[backgrounds.a]\nimage = "a.svg"\n').encode()
    paint("#400000")
    table.game.addons.start()
    table.game.addons.refresh()
    table.game.collection.wear({"backgrounds": "p/a"})
    until(lambda: shows("#400000"))
    paint("#000040")
    until(lambda: shows("#000040"))


def test_an_installed_image_that_overruns_is_named_and_the_game_plays_on(table, launch, until, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DRAWING_SECONDS", 0.2)
    write_folder(plugins_folder() / "p", {**PICTURE, "a.svg": SLOW_SVG})
    table.game.collection.wear({"pictures": "p/a"})
    table.window.close()
    again = launch(7)
    until(lambda: "p/a.svg takes too long" in again.window.toast.text())
    until(lambda: not again.game.addons.installed.is_checking)
    assert again.game.addons.installed.entries[0].pack.warnings[0].startswith("a.svg: is left out")
    again.keys("A", "Return")
    assert (again.table.art.mix.picture.id, again.match.record.played) == ("p/a", 1)


def test_a_zip_in_the_folder_is_unpacked_while_the_window_goes_on(table, until):
    write_zip(plugins_folder() / "p.zip", {**PICTURE, "a.svg": svg('<rect width="250" height="350" fill="blue"/>')})
    table.game.addons.refresh()
    assert table.table.catalogue.pack_ids == {"builtin"}
    until(lambda: "p" in table.table.catalogue.pack_ids)


def test_a_slow_install_can_be_cancelled(table, qtbot, tmp_path):
    drop(table, write_folder(tmp_path / "p", {**PICTURE, "a.svg": SLOW_SVG}))
    qtbot.wait(100)
    table.keys("Esc")
    assert (table.window.panels, list(plugins_folder().glob("*"))) == ([], [])
