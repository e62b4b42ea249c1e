import shutil

import pytest
from PySide6.QtGui import QColor

from tests.photos import encoded, halves, hue
from tests.sample_packs import MANIFEST, files, kde, write_folder, write_plugin, write_zip
from tests.samples import needs_a_deep_watch
from tests.ui.driver import drop
from tests.ui.test_fit import check_panel
from thirteen_qt.plugin_api import ranked_options
from thirteen_qt.render.card import card_image
from thirteen_qt.render.colour import contrast
from thirteen_qt.system.paths import plugins_folder
from thirteen_qt.text.language import LANGUAGES
from thirteen_qt.ui.designer.offer import OfferPanel
from thirteen_qt.ui.designer.panel import DesignerPanel
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.progress import ProgressPanel


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=30_000)


def add(table, until, *paths):
    drop(table, *paths)
    until(lambda: not any(isinstance(panel, ProgressPanel) for panel in table.window.panels))


def picture(table):
    return table.table.art.mix.picture.id


def test_a_dropped_zip_opens_in_the_designer_and_is_there_after_a_relaunch(table, launch, until, tmp_path):
    add(table, until, write_zip(tmp_path / "燈籠.zip", files()))
    assert isinstance(table.panel, DesignerPanel)
    table.keys("Return")
    table.window.close()
    (tmp_path / "燈籠.zip").unlink()
    assert picture(launch()) == "lantern/koi"


def test_a_pack_put_in_the_folder_appears_and_a_saved_edit_shows_at_once(table, until):
    table.game.addons.start()
    table.keys("Ctrl+D")
    folder = write_folder(plugins_folder() / "lantern", files())
    until(lambda: "koi" in [entry.name for entry in table.panel.gallery.entries])
    table.pick("koi")
    table.press("primary")
    assert hue(card_image(table.table.art.mix, None, 70), 0.2, 0.5) == "red"
    blue = halves()
    blue.fill(QColor("blue"))
    (folder / "koi.png").write_bytes(encoded(blue, "PNG"))
    until(lambda: hue(card_image(table.table.art.mix, None, 70), 0.2, 0.5) == "blue")

    (folder / "pack.toml").write_text(MANIFEST + "paper = 1", encoding="utf-8")
    until(lambda: picture(table) == "builtin/classic")
    assert "pictures.koi.paper" in table.window.toast.text()
    (folder / "pack.toml").write_text(MANIFEST, encoding="utf-8")
    until(lambda: picture(table) == "lantern/koi")
    shutil.rmtree(folder)
    until(lambda: picture(table) == "builtin/classic")
    assert "It returns with its pack" in table.window.toast.text()
    table.assert_cards_are_in_place()


def test_a_deck_cut_short_is_named_and_the_table_keeps_its_cards(table, until, tmp_path):
    add(table, until, write_folder(tmp_path / "deck", {**kde(), "plain.svgz": kde()["plain.svgz"][:200]}))
    assert table.panel.detail == "plain.svgz: is damaged or cut short"
    assert (picture(table), list(plugins_folder().iterdir())) == ("builtin/classic", [])


def test_code_is_installed_only_after_the_warning_and_never_run_before(table, until, tmp_path):
    plugin = write_plugin(tmp_path, "mine", first=f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    drop(table, plugin)
    assert "anything a program can" in table.panel.text
    table.keys("Return")
    assert table.game.addons.plugins.outside() == []
    assert not (tmp_path / "ran").exists()
    drop(table, plugin)
    table.press("answer:0")
    until(lambda: "mine" in table.game.addons.plugins.all_bots(wait=False))


def give_bot(table, until, seat, text):
    table.click(table.table.seats[seat])
    until(lambda: table.panel.named("bot").findText(text) >= 0)
    table.panel.named("bot").setCurrentText(text)
    table.press("primary")


def test_any_seat_can_be_given_any_bot(launch, until):
    write_plugin(plugins_folder(), "mine")
    write_plugin(plugins_folder(), "bad", "os._exit(1)")
    table = launch(7)
    give_bot(table, until, 1, "Bot mine")
    give_bot(table, until, 3, "Bot bad")
    give_bot(table, until, 0, "Bot mine sets my hand, and I confirm it")
    worst = [ranked_options(table.match.runner.view(seat).cards)[-1].setting for seat in range(2)]
    best = ranked_options(table.match.runner.view(3).cards)[0].setting
    until(lambda: table.draft.setting == worst[0])
    table.keys("Return")
    assert (list(table.stage.result.plays[:2]), table.stage.result.plays[3]) == (worst, best)
    assert table.window.toast.text() == "The bot Bot bad stopped running, so a built-in player set this hand."
    table.window.close()

    (plugins_folder() / "bad.py").unlink()
    again = launch()
    again.keys("A", "Return")
    assert again.match.record.played == 2
    assert "bad is missing" in again.window.toast.text()


def test_a_plugin_that_hangs_on_import_holds_up_no_round(launch):
    write_plugin(plugins_folder(), "hangs", first="import time; time.sleep(99)")
    table = launch(7)
    table.game.addons.start()
    table.keys("A", "Return", "Ctrl+P")
    assert (table.match.record.played, table.game.addons.plugins.is_looking) == (1, True)


@pytest.fixture
def plugins_page(launch, until, home, tmp_path, monkeypatch, language):
    """Shows the page with a good pack, a broken one and a bot."""
    monkeypatch.setenv("XDG_DATA_DIRS", str(tmp_path))
    write_folder(tmp_path / "carddecks" / "svg-plain", kde())
    write_folder(plugins_folder() / "a", files(MANIFEST.replace("name =", 'author = "<b>阿明"\nversion = 1.2\nname =')))
    write_folder(plugins_folder() / "b", files("oops"))
    write_plugin(plugins_folder(), "mine")
    table = launch(7, language)
    table.keys("Ctrl+P")
    until(lambda: len(table.panel.lines) == 3 and table.panel.lines[2].brings)
    return table


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_plugins_page(plugins_page, home):
    table = plugins_page
    assert [(line.author, line.version, bool(line.faults)) for line in table.panel.lines] == [
        ("<b>阿明", "1.2", False),
        ("", "", True),
        ("", "", False),
    ]
    check_panel(table)
    table.window.grab()
    table.press("switch")
    assert table.table.catalogue.pack_ids == {"builtin"}
    table.panel.named("lines").setCurrentRow(1)
    check_panel(table)
    table.press("remove")
    table.press("answer:0")
    assert (home / "removed" / "b").is_dir()


@pytest.mark.parametrize("language", ["zh_TW"])
@pytest.mark.usefixtures("small_imported_cards")
def test_the_plugins_page_imports_a_found_deck_and_remembers_its_switches(plugins_page, launch, until, language):
    table = plugins_page
    table.press("switch")
    table.press("tab:found")
    table.press("import")
    until(lambda: isinstance(table.panel, OfferPanel))
    table.press("cancel")
    assert "kde-plain" in table.table.catalogue.pack_ids
    table.press("none")
    table.window.close()

    again = launch(language=language)
    again.keys("Ctrl+P")
    assert (again.table.catalogue.pack_ids, again.game.plugins.all_bots()) == (
        {"builtin"},
        again.game.plugins.builtin_bots,
    )
    again.press("none")
    assert again.table.catalogue.pack_ids == {"builtin", "kde-plain"}


@needs_a_deep_watch
def test_edits_still_show_after_a_pack_is_dropped_again_and_all_its_parts_are_tried_on(table, until, tmp_path):
    table.game.addons.start()
    source = write_folder(tmp_path / "mine", files(MANIFEST + '[backgrounds.snow]\ncolour = "#ffffff"\n'))
    for _ in range(2):
        add(table, until, source)
    table.press("primary")
    ground = table.window.grab().toImage().pixelColor(3, 300)
    assert (table.table.background.id, contrast(ground, QColor(look.CREAM)) > 4.3) == ("lantern/snow", True)
    until(lambda: not table.game.addons._soon.isActive())
    (plugins_folder() / "lantern" / "pack.toml").write_text(MANIFEST + "paper = white", encoding="utf-8")
    until(lambda: "paper = white (text goes in quotes)" in table.window.toast.text())


def test_a_photo_dropped_on_the_table_opens_the_editor(table, until, tmp_path):
    add(table, until, write_folder(tmp_path, files()) / "koi.png")
    table.wait_for_work()
    assert hue(table.panel.state.design.face("Ks").photo.photo.pixels(), 0.4, 0.5) == "red"


@pytest.mark.usefixtures("small_imported_cards")
def test_the_games_index_can_be_taken_off_an_imported_deck(table, until, tmp_path):
    add(table, until, write_folder(tmp_path / "plain", kde()))
    table.keys("Return", "Ctrl+P")
    for shown in (False, True):
        table.press("index")
        assert table.table.art.mix.picture.index is shown


def test_a_saved_edit_to_a_bot_is_taken_up(launch, until):
    file = write_plugin(plugins_folder(), "mine")
    addons = launch(7).game.addons
    until(lambda: file in addons._watched_code)
    file.write_text(file.read_text().replace("Bot mine", "Edited"))
    until(lambda: [bot.name for bot in addons.plugins.all_bots(wait=False).values()][-1:] == [{"en": "Edited"}])
