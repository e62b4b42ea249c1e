import gc
import sys
import weakref

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from thirteen_qt.career.purse import Ware
from thirteen_qt.core.cards import FACES
from thirteen_qt.core.setting import Row
from thirteen_qt.packs.parts import Animation
from thirteen_qt.ui.shell import sounds
from thirteen_qt.ui.table.card_item import CardItem
from thirteen_qt.ui.table.thumbnails import SHAPE, has_thumbnail


def give_coins(table, coins):
    table.game.saving.store._db.executescript(f"REPLACE INTO purses VALUES (1, {coins})")
    table.game.collection.load()


def test_apply_changes_the_art_in_mid_hand_moves_no_card_and_is_kept(table, launch):
    table.click("Ah", "Ad", Row.MIDDLE, "Ks")
    table.settle()
    before = [item.pose for item in table.table.cards[0]]
    table.keys("Ctrl+D")
    for tab, name in (("pictures", "Cats"), ("numerals", "Chinese"), ("backgrounds", "Red silk")):
        table.press(f"tab:{tab}")
        table.pick(name)
    assert (table.panel.preview.cloth.art.mix.picture.id, table.table.art.mix.picture.id) == (
        "builtin/cats",
        "builtin/classic",
    )
    table.press("primary")
    assert table.table.art.mix.numerals.id == "builtin/chinese"
    assert [item.pose for item in table.table.cards[0]] == before
    table.window.close()
    again = launch().table
    assert (again.art.mix.picture.id, again.background.id) == ("builtin/cats", "builtin/silk")


def test_cancel_restores(table):
    table.click(table.table.purse)
    table.pick("Cats")
    table.keys("Esc", "Ctrl+D")
    assert table.panel.outfit.mix == table.table.art.mix == table.table.catalogue.mix()


def test_thumbnails_fill_in_after_opening(launch, qtbot):
    table = launch(7, size=(1111, 777))
    table.keys("Ctrl+D")
    gallery = table.panel.gallery

    def ready():
        return [has_thumbnail(entry.part, entry.outfit, gallery.thumbnail_width) for entry in gallery.entries[:12]]

    assert not all(ready())
    qtbot.waitUntil(lambda: all(ready()), timeout=20_000)


def test_a_locked_part_is_previewed_but_not_applied(table):
    give_coins(table, 9)
    table.keys("Ctrl+D")
    table.pick("Koi pond")
    table.press("tab:numerals")
    table.keys("Return")
    assert table.panel.preview.cloth.art.mix.picture.id == "builtin/koi"
    assert (table.panel.named("primary").text(), table.panel.named("primary").isEnabled()) == ("Unlock for 10", False)
    assert table.table.art.mix.picture.id == "builtin/classic"


def test_a_purchase_is_confirmed_celebrated_and_saved(table, launch):
    give_coins(table, 13)
    heard = []
    table.table.sounded.connect(heard.append)
    assert (table.table.purse.goal.id, table.table.purse.lit) == ("builtin/papercut", True)
    table.click(table.table.purse)
    table.keys("Return", "Esc")
    assert table.game.collection.purse.balance == 13
    table.keys("Return")
    table.press("answer:0")
    assert (heard, table.panel.preview.cloth.animator.is_running) == (["unlock"], True)
    table.keys("Return")
    table.window.close()
    again = launch()
    assert again.game.collection.purse.bought == {Ware("pictures", "builtin/papercut")}
    assert (again.table.art.mix.picture.id, again.table.purse.balance) == ("builtin/papercut", 10)
    assert (again.table.purse.goal.kind, again.table.purse.price) == ("suits", 6)


def test_the_purse_does_not_give_the_result_away(launch, dealer):
    dealer.randrange = lambda _: 1
    table = launch()
    table.keys("Return", "A", "Return")
    assert table.table.purse.balance == 0
    table.keys("Return")
    assert table.table.purse.balance == table.stage.result.totals[0] > 0


def test_shuffle_changes_every_part_to_one_that_can_be_applied(table):
    table.keys("Ctrl+D")
    for _ in range(6):
        before = table.panel.outfit.parts
        table.press("shuffle")
        assert all(part is not before[kind] for kind, part in table.panel.outfit.parts.items())
        assert table.panel.named("primary").text() == "Apply"


def test_favourites_are_named_recalled_renamed_and_removed(table, launch):
    table.keys("Ctrl+D")
    table.pick("Cats")
    table.press("keep")
    table.type("name", "<i>貓 & me")
    table.keys("Return")
    table.press("keep")
    table.type("name", "<i>貓 & me")
    table.keys("Return")
    assert len(table.window.panels) == 2
    table.keys("Esc", "Esc")
    table.window.close()

    again = launch()
    again.keys("Ctrl+D")
    again.press("tab:favourites")
    again.pick("<i>貓 & me")
    assert again.panel.outfit.pictures.id == "builtin/cats"
    again.press("rename")
    again.type("name", "Cats")
    again.keys("Return")
    assert list(again.game.saving.store.favourites(1)) == ["Cats"]
    again.press("forget")
    again.press("answer:0")
    assert again.game.saving.store.favourites(1) == {}


def test_all_53_sides_can_be_seen_large(table):
    table.keys("Ctrl+D")
    QApplication.processEvents()
    QTest.mouseClick(table.panel.preview.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(110, 100))
    seen = {table.panel.side}
    for _ in range(4):
        table.keys("Down")
        for _ in range(13):
            table.keys("Right")
            seen.add(table.panel.side)
    assert seen == {None, *FACES}


@pytest.mark.parametrize("number", range(8))
def test_every_animation_plays_to_its_end_and_leaves_nothing_behind(table, plugins, number):
    table.game.collection.wear({"animations": plugins.catalogue.all(Animation)[number].id})
    table.keys("A", "Return", "Return", "Return")
    items = len(table.table.items())
    table.new_match(1, deal=31)
    for keys in ((), ("A", "Return"), ("Return",), ("Return",)):
        table.keys(*keys)
        while table.table.animator.is_running:
            table.table.animator.advance(330)
            table.window.grab()
        assert all(item.transform().isIdentity() for item in table.table.items() if isinstance(item, CardItem))
    table.assert_cards_are_in_place()
    assert len(table.table.items()) == items


@pytest.mark.skipif(sys.platform == "win32", reason="Windows plays sounds itself")
def test_sounds_reach_the_systems_player_unless_muted_or_skipped(table, tmp_path, monkeypatch, qtbot):
    player, log = tmp_path / "player", tmp_path / "log"
    player.write_text(f'#!/bin/sh\ntest -f "$1" && basename "$1" >> "{log}"\n')
    player.chmod(0o755)
    monkeypatch.setattr(sounds, "find_player", lambda: str(player))
    table.keys("A", "Return", "Return", "Ctrl+M", "Return", "A")
    qtbot.waitUntil(log.exists)
    table.game.shell.sounds.stop()
    assert log.read_text().split() == ["place.wav"]
    assert table.game.saving.store.preferences()["muted"] is True


def test_closed_panels_are_freed(table):
    table.keys("Ctrl+D")
    panels = [weakref.ref(table.panel)]
    for button in ("all_cards", "make", "export"):
        table.press(button)
        panels.append(weakref.ref(table.panel))
        table.keys("Esc")
    table.keys("Esc")
    for _ in range(3):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
    assert [panel() for panel in panels] == [None] * 4


def test_a_locked_part_never_stands_in_the_way_of_the_rest(table):
    give_coins(table, 5)
    table.click(table.table.purse)
    table.press("tab:numerals")
    assert table.panel.outfit.pictures.id == "builtin/classic"
    table.pick("Slab")
    table.press("tab:pictures")
    table.pick("Koi pond")
    table.press("without")
    assert table.game.collection.choice == {"numerals": "builtin/slab"}


def test_a_price_leaves_all_four_suits_in_sight(table, monkeypatch):
    tags = []
    table.keys("Ctrl+D")
    table.press("tab:suits")
    monkeypatch.setattr("thirteen_qt.ui.designer.gallery._Cell._draw_price", lambda _, __, tag, ___: tags.append(tag))
    table.window.grab()
    assert tags
    assert not any(tag.intersects(SHAPE.translated(6, 6)) for tag in tags)
