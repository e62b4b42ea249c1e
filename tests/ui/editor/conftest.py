import pytest
from PySide6.QtGui import QColor, QImage

from tests.photos import encoded, halves
from tests.ui.editor.steps import give


@pytest.fixture
def editor(launch):
    table = launch(7)
    table.keys("Ctrl+D")
    table.press("make")
    return table


@pytest.fixture
def editing(editor):
    """The five of hearts, with nothing on it yet."""
    editor.press("place:5h")
    editor.press("decorate")
    return editor


@pytest.fixture
def album(tmp_path):
    """Writes that many photos, each of one grey of its own, into a folder."""

    def write(count, side=600):
        folder = tmp_path / f"相片 {count} {side}"
        folder.mkdir()
        for number in range(count):
            image = QImage(side, side, QImage.Format.Format_RGB32)
            image.fill(QColor(*[4 * number] * 3))
            (folder / f"IMG_{number:04}.jpg").write_bytes(encoded(image))
        return sorted(folder.iterdir())

    return write


@pytest.fixture
def two_halves(tmp_path):
    (tmp_path / "IMG_0001.jpg").write_bytes(encoded(halves(1400, 700)))
    return tmp_path / "IMG_0001.jpg"


@pytest.fixture
def three(editor, album):
    give(editor, *album(3))
    return editor
