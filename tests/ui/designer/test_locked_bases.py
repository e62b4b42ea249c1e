from tests.sample_packs import files, write_folder
from tests.ui.designer.test_designer import give_coins
from thirteen_qt.career.purse import Ware
from thirteen_qt.system.paths import plugins_folder


def install(table, base):
    manifest = f'format = 2\nid = "ours"\nname = "Ours"\n[pictures.p]\nname = "Ours"\nbase = "{base}"\nback = "koi.png"'
    write_folder(plugins_folder() / "ours", files(manifest))
    table.game.addons.refresh()


def test_a_picture_is_unlocked_with_its_base(table):
    install(table, "builtin/koi")
    give_coins(table, 9)
    table.keys("Ctrl+D")
    table.pick("Ours")
    assert (table.panel.named("primary").text(), table.panel.named("primary").isEnabled()) == ("Unlock for 10", False)
    table.keys("Esc")
    give_coins(table, 10)
    table.keys("Ctrl+D")
    table.pick("Ours")
    table.keys("Return")
    table.press("answer:0")
    table.keys("Return")
    assert table.game.collection.purse.bought == {Ware("pictures", "builtin/koi")}
    assert table.table.art.mix.picture.id == "ours/p"


def test_a_picture_in_use_leaves_the_table_when_it_is_given_a_locked_base(table):
    install(table, "builtin/cats")
    table.game.collection.wear({"pictures": "ours/p"})
    assert table.table.art.mix.picture.id == "ours/p"
    install(table, "builtin/opera")
    assert table.table.art.mix.picture.id == "builtin/classic"
