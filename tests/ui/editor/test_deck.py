"""Photos, their places, their names and the deck's style."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.photos import encoded, halves, hue, noise
from tests.sample_packs import svg
from tests.ui.driver import drop
from tests.ui.editor.steps import compose, drag_card, give, in_play, numbers, save
from thirteen_qt.packs.parts import Picture
from thirteen_qt.studio.places import SIDES
from thirteen_qt.ui.editor.panel import EditorPanel
from thirteen_qt.ui.widgets import file_dialogs
from thirteen_qt.ui.widgets.progress import ProgressPanel

COURTS = [rank + suit for rank in "KQJ" for suit in "shcd"]


def names(table):
    return {place: face.name for place, face in table.panel.state.design.faces.items() if face.name}


def test_a_folder_of_twelve_becomes_the_courts_and_is_named_by_typing_alone(editor, album, monkeypatch):
    folder = album(12)[0].parent
    monkeypatch.setattr(file_dialogs, "run", lambda dialog: [folder])
    editor.press("add_folder")
    editor.wait_for_work()
    assert numbers(editor) == dict(zip(COURTS, range(12), strict=True))
    editor.keys("Tab")
    editor.press("tab:names")
    for number in range(12):
        compose(committed=f" 孫 {number} ")
        editor.keys("Return")
    assert names(editor) == {place: f"孫 {number}" for number, place in enumerate(COURTS)}
    assert QApplication.focusWidget() is editor.panel.named("primary")


def test_54_photos_fill_the_deck_and_one_more_is_refused(editor, album):
    files = album(55, side=16)
    give(editor, *files)
    assert "up to 54 photos" in editor.panel.text
    editor.keys("Return")
    give(editor, *files[:54])
    assert numbers(editor) == dict(zip(SIDES, range(54), strict=True))
    give(editor, files[54])
    assert "more photos than cards" in editor.panel.text
    editor.keys("Return")
    give(editor, files[54], on="place:7d")
    assert numbers(editor)["7d"] == 54


@pytest.mark.parametrize("count", [12, 24])
def test_a_folder_of_photos_dropped_on_the_table_starts_a_deck(table, album, qtbot, count):
    drop(table, album(count, side=16)[0].parent)
    qtbot.waitUntil(lambda: isinstance(table.panel, EditorPanel), timeout=60_000)
    assert len(numbers(table)) == count


def test_cards_are_swapped_and_set_for_a_rank_by_dragging(three):
    drag_card(three, "Ks", "Kc")
    assert numbers(three) == {"Ks": 2, "Kh": 1, "Kc": 0}
    drag_card(three, "Kh", "back")
    drag_card(three, "Kc", "queen")
    assert numbers(three) == {"Ks": 2, "back": 1, "queen": 0}
    drag_card(three, "Qd", "3s")
    three.keys(*["Ctrl+Z"] * 4)
    assert numbers(three) == {"Ks": 0, "Kh": 1, "Kc": 2}


def test_and_without_dragging(three):
    three.press("place:Ks")
    three.press("swap")
    three.press("place:Jd")
    three.press("for_rank")
    assert numbers(three) == {"jack": 0, "Kh": 1, "Kc": 2}
    three.keys("Left", "Left", "Down", "Down", "X", "Right", "Return", "Left", "Down", "Del")
    assert numbers(three) == {"jack": 0, "Qh": 1}
    three.keys("X", "Esc", "Tab", "Backtab", "Return")
    assert (three.panel.state.tab, three.panel.state.place) == ("card", "Kc")


def test_a_photo_that_is_too_small_is_marked_and_said(three, album):
    give(three, *album(1, side=60), on="place:As")
    cells = three.panel.page.grid.cells
    assert [place for place in SIDES if cells[place].is_warned] == ["As"]
    assert cells["As"].accessibleName() == "A of spades, with a photo, too small to print well"


def test_files_that_cannot_be_read_are_named_and_the_rest_are_dealt(editor, album, tmp_path):
    (tmp_path / "cut.jpg").write_bytes(encoded(noise())[:4000])
    (tmp_path / "empty").mkdir()
    give(editor, tmp_path / "cut.jpg", *album(2))
    assert editor.panel.text.startswith("cut.jpg\nThat photo is damaged or cut short. Copy it")
    editor.keys("Return")
    give(editor, tmp_path / "empty")
    assert "no photos in that folder" in editor.panel.text
    editor.keys("Return")
    assert numbers(editor) == {"Ks": 0, "Kh": 1}


def test_reading_is_cancelled_and_changes_nothing(editor, album):
    drop(editor, *album(30))
    assert isinstance(editor.panel, ProgressPanel)
    editor.keys("Esc")
    assert not editor.panel.has_unsaved_work


def test_an_image_and_a_drawing_are_pasted_on_the_card_in_hand(editor):
    editor.press("place:9c")
    QApplication.clipboard().setImage(halves())
    editor.keys("Ctrl+V")
    editor.wait_for_work()
    editor.keys("Right")
    QApplication.clipboard().setText(svg('<rect width="250" height="350" fill="blue"/>').decode())
    editor.keys("Ctrl+V")
    editor.wait_for_work()
    design = editor.panel.state.design
    assert [hue(design.face(place).photo.photo.pixels(), 0.2, 0.5) for place in ("9c", "8c")] == ["red", "blue"]


def test_changing_only_the_back_keeps_every_face_of_the_picture(table, two_halves):
    table.keys("Ctrl+D")
    table.pick("Cats")
    table.press("primary")
    before = [in_play(table, card) for card in ("Qh", "7s", None)]
    table.keys("Ctrl+D")
    table.press("make")
    give(table, two_halves, on="place:back")
    save(table)
    table.press("primary")
    assert [in_play(table, card) == was for card, was in zip(("Qh", "7s", None), before, strict=True)] == [1, 1, 0]


def test_a_locked_picture_is_never_a_start(table):
    table.keys("Ctrl+D")
    table.pick("Koi pond")
    table.press("make")
    table.press("tab:style")
    assert table.panel.state.design.base == "builtin/classic"
    offered = {
        picture.id: bool(table.panel.named(f"base:{picture.id}")) for picture in table.table.catalogue.all(Picture)
    }
    assert sum(offered.values()) == 5 < len(offered)


def test_the_style_changes_and_the_photos_and_names_stay(three):
    three.press("tab:names")
    three.type("name:Kh", "Mei")
    three.press("tab:style")
    state = three.panel.state
    assert state.design.face("7h").template == "cameo"
    three.press("matching")
    assert (state.design.face("7h").template, state.design.face("Kh").template) == (None, "cameo")
    for name in ("template:None", "base:builtin/cats"):
        three.panel.named(name).click()
    assert (state.design.face("Kh").template, state.design.base) == (None, "builtin/cats")
    assert (numbers(three), names(three)) == ({"Ks": 0, "Kh": 1, "Kc": 2}, {"Kh": "Mei"})
    three.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert three.panel.named("template:cameo").isChecked()
    assert three.panel.named("matching").isChecked()


def test_the_index_stays_readable_when_ink_and_paper_are_the_same(editor):
    editor.press("tab:style")
    for name in ("paper", "black"):
        editor.press(name)
        editor.type("code", " 111 ")
        editor.keys("Return")
    save(editor)
    editor.press("primary")
    corner = in_play(editor, "2s")
    assert corner.pixelColor(8, 117).name() == "#111111"
    assert corner.pixelColor(33, 95).lightness() > 110


def test_a_photo_dropped_on_the_joker_is_played_with(editor, album):
    give(editor, album(9)[8], on="place:Jk")
    assert not editor.panel.named("for_rank").isEnabled()
    save(editor)
    editor.press("primary")
    assert in_play(editor, "Jk").pixelColor(125, 175).red() == pytest.approx(32, abs=3)
