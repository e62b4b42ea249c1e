from pathlib import Path

import pytest

from tests.photos import encoded, halves, hue, turned_by_the_phone
from thirteen_qt.studio.photos import Photo, load_photo, name_from, photo_files

pytestmark = pytest.mark.usefixtures("qapp")


def test_a_photo_is_kept_upright_and_without_its_metadata(tmp_path):
    (file := tmp_path / "阿嬤.jpg").write_bytes(turned_by_the_phone(encoded(halves())))
    pasted = halves()
    pasted.setText("Comment", "SECRET")
    photo = load_photo(file)
    assert (photo.name, photo.width, photo.height, hue(photo.pixels(), 0.5, 0.1)) == ("阿嬤", 200, 400, "red")
    assert b"SECRET" not in photo.data + photo.small + Photo.of(pasted).data


@pytest.mark.parametrize(
    ("stem", "name"),
    [
        *(("Uncle_Joe", "Uncle Joe"), ("阿公 (2)", "阿公"), ("03 - Amy", "Amy"), ("Zoe\u0308", "Zoë")),
        *(("Picasso", "Picasso"), ("IMG_2041", ""), ("PXL_20260101_1", ""), ("7", ""), ("photo (3)", "")),
        *(("LINE_ALBUM_過年_1", ""), ("截圖 2026-01-01", ""), ("a3f9c27be0d14c559e7b", "")),
    ],
)
def test_a_file_names_a_person_unless_a_camera_named_it(stem, name):
    assert name_from(Path(f"{stem}.jpg")) == name


def test_a_folder_gives_its_images_in_order(tmp_path):
    for name in ("10.jpg", "2.JPG", "._2.JPG", "Thumbs.db", "a.heic", "clip.mov"):
        (tmp_path / name).touch()
    assert [file.name for file in photo_files([tmp_path])] == ["2.JPG", "10.jpg", "a.heic"]
