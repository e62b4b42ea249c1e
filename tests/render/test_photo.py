import pytest
from PySide6.QtGui import QImage

from tests.photos import encoded, halves, hue, noise, turned_by_the_phone
from thirteen_qt.render import bitmaps
from thirteen_qt.render.bitmaps import PhotoError
from thirteen_qt.render.photo import read_photo


@pytest.fixture
def load(tmp_path, qapp):
    def load(data):
        (tmp_path / "照片.png").write_bytes(data)
        return read_photo(tmp_path / "照片.png")

    return load


def test_a_huge_turned_misnamed_photo_comes_upright_and_small(load):
    image = load(turned_by_the_phone(encoded(halves(6000, 3000))))
    assert (image.width(), image.height()) == (1024, 2048)
    assert (hue(image, 0.5, 0.2), hue(image, 0.5, 0.8)) == ("red", "blue")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "TIFF", "BMP"])
def test_each_format_is_read(load, kind):
    image = load(encoded(halves(), kind))
    assert (hue(image, 0.2, 0.5), hue(image, 0.8, 0.5)) == ("red", "blue")


def test_cmyk(load):
    image = load(encoded(halves().convertToFormat(QImage.Format.Format_CMYK8888)))
    assert (hue(image, 0.2, 0.5), hue(image, 0.8, 0.5)) == ("red", "blue")


def test_a_motion_photo_has_a_film_after_its_end(load):
    assert load(encoded(noise()) + b"ftypmp42\xff\xda" * 50).width() == 200


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: encoded(noise())[:5000], "damaged"),
        (lambda: encoded(noise(), "PNG")[:5000], "damaged"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "empty"),
        (lambda: encoded(noise(), "TIFF")[:5000], "damaged"),
        (lambda: b"", "not_a_photo"),
        (lambda: bytes((1 << 20) + 1), "too_large"),
    ],
)
def test_what_cannot_be_used_says_why(load, monkeypatch, make, cause):
    monkeypatch.setattr(bitmaps, "MAX_IMAGE_MEGABYTES", 1)
    with pytest.raises(PhotoError) as caught:
        load(make())
    assert caught.value.cause == cause
