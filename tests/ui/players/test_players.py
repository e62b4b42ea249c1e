from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from tests.photos import encoded, halves, hue, turned_by_the_phone
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets import file_dialogs

NAME = "<b>阿明 & 🐱</b>"


def choose_photo(table, monkeypatch, file):
    monkeypatch.setattr(file_dialogs, "run", lambda dialog: [file])
    table.press("photo")
    QApplication.processEvents()


def test_a_computer_players_name_is_shown_as_typed_and_kept(table, launch, monkeypatch):
    table.click(table.table.seats[2])
    table.type("name", NAME)
    table.press("avatar:builtin/frog")
    assert table.panel.named("seat:2").text().startswith("<b>阿明 && ")
    table.press("primary")
    table.window.close()

    again, drawn = launch(), []
    monkeypatch.setattr(look, "draw_text", lambda painter, rect, text, *rest, **more: drawn.append(text))
    again.table.redraw()
    again.window.grab()
    assert NAME in drawn
    assert again.table.seats[2].player.avatar == "builtin/frog"


def test_a_name_that_looks_like_somebody_elses_is_not_taken(table):
    table.click(table.table.seats[1])
    table.type("name", "ｐlayer\u200b")
    table.press("primary")
    assert any("taken" in label.text() for label in table.panel.findChildren(QLabel))
    assert table.table.seats[1].player.name is None


def test_cancel_changes_nothing_and_an_empty_name_is_the_default(table):
    table.click(table.table.seats[1])
    table.type("name", "Zed")
    table.keys("Esc", "F2")
    table.type("name", " \t ")
    table.keys("Return")
    assert [seat.player.name for seat in table.table.seats] == [None] * 4


def test_a_photo_is_cropped_in_place_and_outlives_its_file(table, launch, tmp_path, monkeypatch):
    file = tmp_path / "me.jpg"
    file.write_bytes(turned_by_the_phone(encoded(halves())))
    table.click(table.table.seats[0])
    choose_photo(table, monkeypatch, file)
    cropper = table.panel.named("cropper")
    QTest.mousePress(cropper, Qt.MouseButton.LeftButton, pos=QPoint(80, 160))
    QTest.mouseMove(cropper, QPoint(80, 5))
    QTest.mouseRelease(cropper, Qt.MouseButton.LeftButton, pos=QPoint(80, 5))
    table.press("primary")
    table.window.close()
    file.unlink()

    saved = launch().table.seats[0].player.photo
    assert {hue(QImage.fromData(saved), 0.5, down) for down in (0.1, 0.9)} == {"blue"}
    assert b"SECRET" not in saved


def test_a_bad_photo_says_why_and_keeps_the_work(table, tmp_path, monkeypatch):
    (tmp_path / "me.jpg").write_text("hello")
    table.keys("F2")
    table.type("name", "Amy")
    choose_photo(table, monkeypatch, tmp_path / "me.jpg")
    assert any("not a photo" in label.text() for label in table.panel.sheet.findChildren(QLabel))
    assert table.panel.named("name").text() == "Amy"
