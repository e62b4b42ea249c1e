import errno
import shutil

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtTest import QTest

from tests.photos import encoded
from tests.sample_cards import flat, flat_grid, in_lines, loose, misplaced, real
from tests.sample_packs import MANIFEST, files, write_folder, write_zip
from tests.ui.driver import LEFT, NO_KEYS, drop
from tests.ui.test_fit import check_panel
from thirteen_qt.core.cards import FACES, JOKER, Card, Suit
from thirteen_qt.installer.loose.card_set import OWN_JOKER
from thirteen_qt.system.paths import plugins_folder
from thirteen_qt.text.language import LANGUAGES
from thirteen_qt.ui.designer.offer import OfferPanel
from thirteen_qt.ui.designer.panel import DesignerPanel
from thirteen_qt.ui.editor.panel import EditorPanel
from thirteen_qt.ui.plugins.deck_panel import DeckPanel
from thirteen_qt.ui.widgets.message import MessagePanel

ACE, TWO = Card.parse("As"), Card.parse("2s")
CHOICES = ("name", "set", "ranks", "layout")
MIXED_UP = {"ace_of_spades.png": TWO, "2_of_spades.png": ACE}


@pytest.fixture
def reach(qtbot):
    def reach(table, kind):
        def is_there():
            return (
                bool(table.window.panels)
                and isinstance(table.panel, kind)
                and not (isinstance(table.panel, DeckPanel) and table.panel._timer.isActive())
            )

        qtbot.waitUntil(is_there, timeout=60_000)
        return table.panel

    return reach


def point(table, place):
    board = table.panel.board
    return board.mapTo(table.window, (board.rects()[place].center() * table.panel.scale).toPoint())


def drag(table, one, other):
    handle = table.window.windowHandle()
    QTest.mousePress(handle, LEFT, NO_KEYS, point(table, one))
    QTest.mouseMove(handle, point(table, other))
    QTest.mouseRelease(handle, LEFT, NO_KEYS, point(table, other))


def by_touch(table):
    finger, handle = QTest.createTouchDevice(), table.window.windowHandle()
    change = table.panel.named("change")
    for where in (point(table, TWO), change.mapTo(table.window, change.rect().center()), point(table, ACE)):
        QTest.touchEvent(handle, finger).press(0, where, handle).commit()
        QTest.touchEvent(handle, finger).release(0, where, handle).commit()


def install(table, reach):
    table.press("primary")
    reach(table, DesignerPanel)
    table.press("primary")
    return table.table.art.mix.picture


@pytest.mark.parametrize(
    "correct", [lambda table: drag(table, ACE, TWO), lambda table: table.keys("Space", "Right", "Return"), by_touch]
)
def test_a_wrong_card_is_put_right_before_it_is_installed(table, reach, tmp_path, correct):
    source = write_folder(tmp_path / "cats", loose() | {name: flat(card) for name, card in MIXED_UP.items()})
    drop(table, *source.iterdir())
    assert reach(table, DeckPanel).board.accessibleName() == "A of spades: ace_of_spades.png"
    correct(table)
    table.type("name", "<b>貓")
    deck = install(table, reach)
    assert (misplaced(deck), deck.name["en"], len(list(plugins_folder().iterdir()))) == ([], "<b>貓", 1)


def test_it_asks_about_a_grid_that_it_cannot_read(table, reach, tmp_path):
    drop(table, write_folder(tmp_path, {"a.png": flat_grid([*in_lines("hsdc", "2-A"), [None]])}) / "a.png")
    assert "this is a guess" in reach(table, DeckPanel).status.text()
    drag(table, Suit.SPADES, Suit.HEARTS)
    table.choose("ranks", "2 … K, A")
    assert misplaced(install(table, reach)) == []


def test_a_gap_must_be_filled(table, reach, tmp_path):
    contents = loose() | {"2_of_spades.png": b"broken"}
    contents["special.png"] = contents.pop("ace_of_spades.png")
    drop(table, write_folder(tmp_path / "cats", contents))
    panel = reach(table, DeckPanel)
    assert ("found for A of spades" in panel.status.text(), panel.named("primary").isEnabled()) == (True, False)
    drag(table, panel.shown.cards.spare[0], ACE)
    assert ("2 of spades cannot be drawn" in panel.status.text(), panel.named("primary").isEnabled()) == (True, False)
    table.keys("Right")
    drop(table, write_folder(tmp_path, {"two.png": flat(TWO)}) / "two.png")
    assert misplaced(install(table, reach)) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_player_chooses_a_set_and_cancel_leaves_nothing(launch, reach, qtbot, tmp_path, language):
    table = launch(7, language)
    numbered = {f"b/{FACES.index(card)}.png": flat(card) for card in FACES}
    drop(table, write_zip(tmp_path / "a.zip", loose("a/{r}{s}.png") | numbered), write_zip(tmp_path / "p.zip", files()))
    panel = reach(table, DeckPanel)
    table.choose("set", "b (PNG)")
    qtbot.waitUntil(lambda: panel.named("ranks") is not None)
    check_panel(table)
    lefts, rights = ([edge(panel.named(name).geometry()) for name in CHOICES] for edge in (QRect.left, QRect.right))
    assert all(right < left for right, left in zip(rights, lefts[1:], strict=False))
    table.keys("Escape")
    assert (table.window.panels, list(plugins_folder().iterdir())) == ([], [])


def test_cancel_while_it_is_unpacked_leaves_nothing(table, tmp_path):
    drop(table, write_zip(tmp_path / "a.zip", loose()))
    QTest.qWait(3)
    QTest.keyClick(table.window.windowHandle(), Qt.Key.Key_Escape)
    assert (table.window.panels, list(plugins_folder().iterdir())) == ([], [])


def test_what_only_looks_like_a_sheet_can_still_become_a_picture(table, reach, tmp_path):
    drop(table, write_folder(tmp_path, {"tiles.png": flat_grid(in_lines())}) / "tiles.png")
    reach(table, DeckPanel)
    table.press("photo")
    table.wait_for_work()
    assert isinstance(table.panel, EditorPanel)


def test_a_pack_dropped_on_the_welcome_panel_is_offered_and_listed_before_what_is_locked(launch, reach, tmp_path):
    table = launch()
    drop(table, write_zip(tmp_path / "a.zip", files()))
    reach(table, OfferPanel)
    check_panel(table)
    table.keys("Return", "Return")
    assert (table.window.panels, table.table.art.mix.picture.id) == ([], "lantern/koi")
    table.keys("Ctrl+D")
    entries = table.panel.gallery.entries
    assert entries[[bool(entry.price) for entry in entries].index(True) - 1].name == "koi"


def test_a_pack_too_large_to_read_between_two_frames_is_offered_too(launch, reach, tmp_path):
    table = launch()
    drop(table, write_zip(tmp_path / "a.zip", files(MANIFEST + "# A long comment.\n" * 20_000)))
    reach(table, OfferPanel)
    table.keys("Return", "Return")
    assert (table.window.panels, table.table.art.mix.picture.id) == ([], "lantern/koi")


def test_a_full_disk_gets_one_message(table, reach, tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", fail)
    drop(table, write_zip(tmp_path / "a.zip", files()), write_zip(tmp_path / "b.zip", files()))
    assert reach(table, MessagePanel).text.startswith("The disk is full")
    table.keys("Return")
    assert (table.window.panels, list(plugins_folder().iterdir())) == ([], [])


def test_a_launch_clears_what_a_kill_left(launch, qtbot):
    write_folder(plugins_folder(), {".installing-x/a.png": b"", "own-0123456789/source/art-1.png": b""})
    launch(7)
    qtbot.waitUntil(lambda: not list(plugins_folder().iterdir()), timeout=10_000)


@pytest.mark.parametrize("is_wanted", [True, False])
def test_the_joker_is_shown_and_can_give_way_to_the_games_own(launch, reach, tmp_path, is_wanted):
    table = launch(7)
    drop(table, write_folder(tmp_path / "deck", {**loose(), "joker.png": encoded(real(JOKER), "PNG")}))
    assert reach(table, DeckPanel).shown.art(JOKER).label == "joker.png"
    if not is_wanted:
        drag(table, OWN_JOKER, JOKER)
        assert table.panel.board.accessibleName() == "Joker: The game's own joker"
    assert (JOKER in install(table, reach).cards) == is_wanted
