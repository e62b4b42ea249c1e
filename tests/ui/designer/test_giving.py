import shutil

import pytest
from PySide6.QtWidgets import QPushButton

from tests.sample_packs import files, write_folder, write_zip
from tests.studio.test_gift import own_picture, wrap
from tests.ui.designer.test_designer import give_coins
from tests.ui.driver import drop
from tests.ui.test_fit import check_panel
from thirteen_qt.system.files import file_stem
from thirteen_qt.system.paths import plugins_folder
from thirteen_qt.text.language import LANGUAGES
from thirteen_qt.ui.designer.offer import OfferPanel
from thirteen_qt.ui.designer.panel import DesignerPanel
from thirteen_qt.ui.widgets import file_dialogs

LOCKED_MIX = {"pictures": "own-1/picture", "suits": "builtin/gem", "backgrounds": "builtin/silk"}


@pytest.fixture
def save(monkeypatch):
    def save(table, way, target):
        monkeypatch.setattr(file_dialogs, "run", lambda dialog: [target])
        table.press(way)

    return save


@pytest.fixture
def out(tmp_path):
    (folder := tmp_path / "out").mkdir()
    return folder


def open_export(table, choice=None):
    table.game.addons.refresh()
    table.game.collection.wear(choice or {})
    table.keys("Ctrl+D")
    table.press("export")


def unlock_the_mix(table):
    give_coins(table, 99)
    for part in table.table.catalogue.all(object):
        if part.id in ("builtin/koi", "builtin/gem"):
            table.game.collection.buy(part, lambda: None)


def test_a_gift_plays_at_once_in_an_empty_game_and_opens_no_lock(table, launch, save, out, tmp_path, monkeypatch):
    own_picture(tmp_path, "builtin/koi")
    unlock_the_mix(table)
    open_export(table, LOCKED_MIX)
    save(table, "gift", out / "gift.zip")
    table.wait_for_work()
    assert table.panel.status == f"Saved to {out / 'gift.zip'}"
    table.window.panels.clear()
    table.window.close()

    monkeypatch.setenv("THIRTEEN_HOME", str(tmp_path / "friend"))
    friend = launch(7)
    drop(friend, out / "gift.zip")
    friend.wait_for_work()
    assert isinstance(friend.panel, OfferPanel)
    assert friend.panel.named("locked").text().splitlines() == [
        "It was made on Koi pond, which you can unlock for 10 coins. Until then it plays on Classic.",
        "Suits: yours stay until you unlock Gem, for 32 coins.",
    ]
    friend.keys("Return")
    mix = friend.table.art.mix
    assert (mix.picture.root, set(map(str, mix.picture.decorations))) == ("builtin/classic", {"Ks", "Jk", "None"})
    assert (mix.suits.id, friend.table.background.id) == ("builtin/classic", "builtin/silk")
    assert friend.game.collection.purse.bought == frozenset()

    unlock_the_mix(friend)
    friend.keys("Ctrl+D")
    friend.press("tab:favourites")
    friend.pick("林家")
    friend.press("primary")
    assert (friend.table.art.mix.picture.root, friend.table.art.mix.suits.id) == ("builtin/koi", "builtin/gem")


def test_a_pack_on_a_locked_base_is_not_offered_over_another_panel(table, tmp_path):
    manifest = 'format = 2\nid = "p"\nname = "P"\n[pictures.p]\nbase = "opera"'
    table.keys("Ctrl+N")
    drop(table, write_zip(tmp_path / "p.zip", files(manifest)))
    table.wait_for_work()
    assert "50 coins" in table.panel.named("locked").text()
    table.keys("Return")
    assert table.game.collection.choice == {}


def test_nothing_locked_is_exported(table):
    write_folder(plugins_folder() / "p", files('format = 2\nid = "p"\nname = "P"\n[pictures.p]\nbase = "koi"'))
    open_export(table, {"pictures": "p/p"})
    for tab, way in (("gift", "gift"), ("home", "pdf"), ("home", "box"), ("shop", "shop"), ("images", "pngs")):
        table.press(f"tab:{tab}")
        assert not table.panel.named(way).isEnabled()
        assert table.panel.named("status").text().startswith("Koi pond is still locked")


def test_a_name_is_no_path_and_a_second_export_gets_its_own_folder(table, save, out):
    write_folder(plugins_folder() / "p", files('format = 2\nid = "p"\nname = "P"\n[pictures.p]\nname = "../<b>貓"'))
    (out / "__b_貓").mkdir()
    open_export(table, {"pictures": "p/p"})
    table.press("tab:shop")
    save(table, "shop", out)
    table.wait_for_work()
    assert sorted(file.name for file in (out / "__b_貓 2").iterdir()) == ["box.pdf", "cards.pdf", "png"]


def test_cancel_and_failure_are_told_and_leave_nothing(table, save, out, qtbot):
    open_export(table)
    table.press("tab:home")
    save(table, "pdf", out / "deck.pdf")
    qtbot.waitUntil(lambda: any(out.iterdir()), timeout=30_000)
    table.keys("Esc")
    assert (table.panel.status, list(out.iterdir())) == ("Stopped. Nothing was saved.", [])
    save(table, "box", out / "gone" / "box.pdf")
    table.wait_for_work()
    assert "could not be written" in table.panel.status


def test_a_file_that_has_gone_stops_the_gift_by_name(table, save, out):
    folder = write_folder(plugins_folder() / "lantern", files())
    open_export(table, {"pictures": "lantern/koi"})
    shutil.rmtree(folder)
    save(table, "gift", out / "gift.zip")
    table.wait_for_work()
    assert ("koi.png" in table.panel.status, list(out.iterdir())) == (True, [])


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_panels_fit(launch, tmp_path, language):
    table = launch(7, language, size=(800, 500))
    own_picture(tmp_path, "builtin/koi", places=[])
    open_export(table, LOCKED_MIX)
    for button in ("layers:True", "tab:home", "tab:shop", "tab:images"):
        table.press(button)
        check_panel(table)
    mix = '[mix]\npictures = ["koi", "classic"]\nsuits = "gem"\nanimations = "fan"'
    drop(table, write_zip(tmp_path / "g.zip", {"pack.toml": f'format = 2\nid = "g"\nname = "{"長" * 99}"\n{mix}'}))
    table.wait_for_work()
    assert isinstance(table.panel, OfferPanel)
    check_panel(table)


def test_editing_a_gift_makes_a_copy_on_a_base_that_is_unlocked(launch, tmp_path, monkeypatch, qtbot):
    wrap(tmp_path, pictures=own_picture(tmp_path, "builtin/koi", places=["Ks"]), with_layers=True)
    monkeypatch.setenv("THIRTEEN_HOME", str(tmp_path / "friend"))
    friend = launch(7)
    drop(friend, tmp_path / "gift.zip")
    friend.wait_for_work()
    (gift,) = plugins_folder().iterdir()
    before = {file: file.read_bytes() for file in gift.rglob("*.*")}
    friend.keys("Return", "Ctrl+D")
    friend.press("edit")
    friend.wait_for_work()
    friend.press("primary")
    qtbot.waitUntil(lambda: isinstance(friend.panel, DesignerPanel), timeout=60_000)
    copy = friend.panel.outfit.pictures
    assert (copy.pack[:4], copy.base, list(map(str, copy.decorations))) == ("own-", "builtin/classic", ["Ks"])
    assert {file: file.read_bytes() for file in gift.rglob("*.*")} == before


def test_a_gift_that_was_put_in_the_plugins_folder_can_be_deleted(launch, tmp_path, monkeypatch, qtbot):
    wrap(tmp_path, pictures=own_picture(tmp_path, places=[]), with_layers=True)
    monkeypatch.setenv("THIRTEEN_HOME", str(tmp_path / "friend"))
    friend = launch(7)
    plugins_folder().mkdir(exist_ok=True)
    shutil.copy(tmp_path / "gift.zip", plugins_folder())
    friend.keys("Ctrl+D")
    qtbot.waitUntil(lambda: "林家" in [entry.name for entry in friend.panel.gallery.entries], timeout=60_000)
    friend.pick("林家")
    friend.press("delete")
    next(button for button in friend.panel.findChildren(QPushButton) if button.text() == "Delete").click()
    assert list(plugins_folder().iterdir()) == []


@pytest.mark.parametrize(("name", "stem"), [("CON", "_CON"), ("a/b:c", "a_b_c"), ("..", "cards")])
def test_a_name_is_never_a_path(name, stem):
    assert file_stem(name) == stem
