import errno
import json
import shutil
import zipfile

import pytest
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication

from tests.photos import encoded, halves, hue, noise, turned_by_the_phone
from tests.sample_packs import svg
from tests.ui.driver import drop
from thirteen_qt.core.cards import Card
from thirteen_qt.packs.manifest import load_pack
from thirteen_qt.render.card import card_image
from thirteen_qt.render.colour import readable
from thirteen_qt.render.pending import finished
from thirteen_qt.studio import own_pack
from thirteen_qt.studio.design import Design
from thirteen_qt.system.files import file_stem
from thirteen_qt.ui.editor.panel import EditorPanel
from thirteen_qt.ui.widgets import file_dialogs
from thirteen_qt.ui.widgets.progress import ProgressPanel

NAME = '../<b>"貓" & 🐱'


@pytest.fixture
def editor(launch):
    table = launch(7)
    table.keys("Ctrl+D")
    table.press("make")
    return table


@pytest.fixture
def photos(tmp_path):
    folder = tmp_path / "相片"
    folder.mkdir()
    tagged = halves()
    tagged.setText("Comment", "SECRET")
    clear = QImage(90, 90, QImage.Format.Format_ARGB32)
    clear.fill(0)
    clear.setText("Location", "SECRET")
    contents = (turned_by_the_phone(encoded(halves())), encoded(tagged), encoded(clear, "PNG"))
    for number, data in enumerate(contents):
        assert b"SECRET" in data
        (folder / f"{number}.jpg").write_bytes(data)
    return sorted(folder.iterdir())


def shown(table):
    return table.panel.state.draw_place(350)


def side(table, card):
    return finished(lambda: card_image(table.table.art.mix, card and Card.parse(card), 350))


def save_and_apply(table):
    table.press("primary")
    table.press("primary")


def test_a_deck_from_three_photos_outlives_them_and_a_relaunch(editor, launch, photos):
    drop(editor, *photos)
    editor.type("name", NAME)
    save_and_apply(editor)
    editor.keys("A", "Return")
    editor.window.close()
    shutil.rmtree(photos[0].parent)

    again = launch()
    assert again.table.art.mix.picture.name == {"en": NAME}
    assert (hue(side(again, "Js"), 0.5, 0.2), hue(side(again, "Js"), 0.5, 0.8)) == ("red", "blue")
    assert (hue(side(again, "Qd"), 0.3, 0.5), hue(side(again, "Qd"), 0.7, 0.5)) == ("red", "blue")
    assert side(again, "Kc").pixelColor(125, 175).lightness() > 240
    assert hue(side(again, None), 0.5, 0.5) == "red"


def test_one_image_for_the_whole_deck_and_another_for_one_card(editor, photos):
    drop(editor, photos[0])
    editor.press("place:single")
    editor.keys("Right", "Right", "Right", "Return")
    QApplication.clipboard().setImage(halves())
    editor.keys("Ctrl+V")
    save_and_apply(editor)
    assert [hue(side(editor, card), 0.7, 0.2) for card in (None, "Ah", "Kd", "Ts", "Th")] == ["red"] * 3 + [
        "blue",
        "other",
    ]


def test_move_zoom_turn_and_crop_with_undo(editor, photos):
    drop(editor, photos[1])
    editor.stroke((100, 175), (140, 175), (190, 175))
    assert hue(shown(editor), 0.7, 0.5) == "red"
    editor.keys("Ctrl+Z")
    assert hue(shown(editor), 0.7, 0.5) == "blue"
    editor.press("quarter")
    assert (hue(shown(editor), 0.5, 0.3), hue(shown(editor), 0.5, 0.7)) == ("red", "blue")
    editor.panel.named("zoom").setValue(-80)
    assert (hue(shown(editor), 0.5, 0.4), hue(shown(editor), 0.5, 0.1)) == ("red", "other")
    editor.press("tool:crop")
    editor.stroke((100, 180), (130, 222))
    assert {hue(shown(editor), 0.5, down) for down in (0.1, 0.9)} == {"blue"}
    editor.press("crop:oval")
    assert [hue(shown(editor), 0.5, down) for down in (0.08, 0.5)] == ["other", "blue"]


def test_every_drawing_tool_leaves_its_mark_and_can_be_undone(editor):
    editor.type("name", "Doodle")
    seen = [shown(editor)]
    strokes = {
        "rectangle": [(80, 130), (170, 220)],
        "fill": [(125, 175)],
        "brush": [(80, 40), (120, 60), (200, 40)],
        "eraser": [(120, 20), (120, 80)],
        "line": [(30, 250), (150, 260)],
        "ellipse": [(30, 270), (90, 330)],
        "text": [(160, 95)],
        "stamp": [(140, 300)],
    }
    for tool, points in strokes.items():
        editor.press(f"tool:{tool}")
        if tool == "fill":
            editor.press("colour:#2676d2")
        if tool == "text":
            editor.type("words", "Hi")
        editor.stroke(*points)
        assert shown(editor) != seen[-1], tool
        seen.append(shown(editor))
    assert [hue(seen[2], across, 0.5) for across in (0.2, 0.32, 0.5)] == ["other", "red", "blue"]
    for before in reversed(seen[:-1]):
        editor.press("undo")
        assert shown(editor) == before
    editor.keys(*["Ctrl+Y"] * len(strokes))
    assert shown(editor) == seen[-1]


def test_the_index_stays_readable_when_ink_and_paper_are_the_same(editor, photos):
    drop(editor, photos[0])
    for name in ("paper", "black"):
        editor.press(name)
        editor.type("code", " 111 ")
        editor.keys("Return")
    save_and_apply(editor)
    corner = side(editor, "Ks")
    assert corner.pixelColor(8, 117) == QColor("#111111")
    assert corner.pixelColor(33, 95).lightness() > 110


@pytest.mark.parametrize("paper", ["#d8342f", "#101a40", "#808080", "#f7cf3c", "#2f9e5b", "#2676d2"])
def test_red_and_black_stay_apart_on_any_paper(qapp, paper):
    design = Design().on_paper(paper)
    black, red = (QColor(readable(ink, paper)).getRgb() for ink in (design.black, design.red))
    assert sum(abs(one - other) for one, other in zip(black, red, strict=True)) > 80


def test_reopen_rename_and_delete(editor, photos, home):
    drop(editor, photos[0])
    editor.press("tool:brush")
    editor.stroke((80, 200), (160, 200))
    before = shown(editor)
    save_and_apply(editor)
    editor.keys("Ctrl+D")
    editor.press("edit")
    assert shown(editor) == before
    editor.type("name", "Renamed")
    editor.press("primary")
    editor.keys("Esc")
    assert editor.table.art.mix.picture.name == {"en": "Renamed"}
    (folder,) = (home / "plugins").iterdir()
    assert len(list(folder.rglob("art-*"))) == 3

    editor.keys("Ctrl+D")
    editor.press("delete")
    editor.keys("Return")
    assert folder.exists()
    editor.press("delete")
    editor.press("answer:0")
    assert (folder.exists(), editor.table.art.mix.picture.id) == (False, "builtin/classic")


def test_the_choice_returns_with_a_pack_that_was_away(editor, launch, photos, home, tmp_path):
    drop(editor, photos[0])
    save_and_apply(editor)
    chosen = editor.table.art.mix.picture.id
    editor.window.close()
    (home / "plugins").rename(tmp_path / "away")
    without = launch()
    assert without.table.art.mix.picture.id == "builtin/classic"
    without.window.close()
    (tmp_path / "away").rename(home / "plugins")
    assert launch().table.art.mix.picture.id == chosen


def test_exports(editor, photos, tmp_path, home, monkeypatch, qtbot):
    drop(editor, *photos)
    editor.type("name", NAME)
    editor.press("primary")
    editor.press("export")
    for way, target in (("zip", "friend.zip"), ("pngs", "")):
        monkeypatch.setattr(file_dialogs, "run", lambda dialog, target=target: [tmp_path / target])
        editor.press(way)
        qtbot.waitUntil(lambda: not editor.panel.is_busy, timeout=60_000)
    assert len(list((tmp_path / "__b__貓_ & 🐱").glob("*.png"))) == 53

    zipfile.ZipFile(tmp_path / "friend.zip").extractall(tmp_path / "friend")
    assert load_pack(tmp_path / "friend").parts[0].name == {"en": NAME}
    assert not (tmp_path / "friend" / "source").exists()
    assert hue(QImage(str(load_pack(tmp_path / "friend").parts[0].jack)), 0.15, 0.2) == "other"
    for file in (*(tmp_path / "friend").iterdir(), *(home / "plugins").rglob("*.*")):
        assert b"SECRET" not in file.read_bytes()
        assert b"Exif" not in file.read_bytes()

    monkeypatch.setattr(file_dialogs, "run", lambda dialog: [tmp_path / "gone" / "friend.zip"])
    editor.press("zip")
    qtbot.waitUntil(lambda: "could not be written" in editor.panel.status)


@pytest.mark.parametrize(("name", "stem"), [("CON", "_CON"), ("a/b:c", "a_b_c"), ("..", "cards")])
def test_a_name_is_never_a_path(name, stem):
    assert file_stem(name) == stem


def test_an_unreadable_image_says_why_and_the_work_stays(editor, photos, tmp_path):
    drop(editor, photos[0])
    before = shown(editor)
    (tmp_path / "cut.jpg").write_bytes(encoded(noise())[:4000])
    drop(editor, tmp_path / "cut.jpg")
    assert editor.panel.text.startswith("cut.jpg\nThat photo is damaged or cut short. Copy it")
    editor.keys("Return")
    assert shown(editor) == before


def test_unsaved_work_is_not_lost_to_escape_or_to_closing_the_window(editor):
    editor.stroke((80, 200), (160, 200))
    editor.keys("Esc", "Return")
    editor.window.close()
    editor.keys("Return")
    assert editor.window.isVisible()
    assert isinstance(editor.panel, EditorPanel)
    editor.window.close()
    editor.press("answer:0")
    assert not editor.window.isVisible()


def test_a_full_disk_keeps_the_old_pack_and_the_work(editor, photos, home, monkeypatch):
    drop(editor, photos[0])
    editor.press("primary")
    (folder,) = (home / "plugins").iterdir()
    before = load_pack(folder).parts[0].image.read_bytes()
    editor.press("edit")
    drop(editor, photos[1])

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        editor.press("primary")
    assert "disk is full" in editor.panel.text
    assert load_pack(folder).parts[0].image.read_bytes() == before
    editor.keys("Return")
    editor.press("primary")
    assert load_pack(folder).parts[0].image.read_bytes() != before


@pytest.mark.parametrize("change", [{"format": 99}, {"art": {"Zz": {}}}, {"paper": 7}, {"art": []}])
def test_a_damaged_source_still_plays_and_says_it_cannot_be_edited(editor, photos, home, change):
    drop(editor, photos[0])
    editor.press("primary")
    (file,) = home.rglob("design.json")
    file.write_text(json.dumps(json.loads(file.read_text()) | change))
    with pytest.raises(own_pack.DesignError):
        own_pack.load_design(file.parent.parent)
    editor.press("edit")
    assert "not edited" in editor.panel.text


def test_a_drawing_is_read_behind_a_progress_panel(editor, tmp_path):
    (tmp_path / "a.svg").write_bytes(svg('<rect width="250" height="350" fill="blue"/>'))
    drop(editor, tmp_path / "a.svg")
    assert isinstance(editor.panel, ProgressPanel)
    editor.wait_for_work()
    assert hue(editor.panel.state.draw_place(350), 0.5, 0.5) == "blue"
