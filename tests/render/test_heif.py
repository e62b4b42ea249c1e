"""heif-enc 1.15 made the files in `heic` from `halves` and from a patch of (200, 80, 60)."""

from pathlib import Path
from random import Random

import pytest

from tests.photos import encoded, halves, hue, turned_by_the_phone
from thirteen_qt.render import bitmaps, heif
from thirteen_qt.render.bitmaps import PhotoError, encode, read_bitmap
from thirteen_qt.render.photo import read_photo

FILES = Path(__file__).with_name("heic")
TURNED = (FILES / "turned.heic").read_bytes()
pytestmark = pytest.mark.usefixtures("qapp")
needs_libheif = pytest.mark.skipif(not heif.library(), reason="this system has no libheif")


def read(name):
    try:
        return read_photo(FILES / name)
    except PhotoError as error:
        if error.cause == "heic":
            pytest.skip("this system has no decoder for it")
        raise


def cause_of(read, data):
    with pytest.raises(PhotoError) as caught:
        read(data)
    return caught.value.cause


@pytest.mark.parametrize("name", ["turned.heic", "turned.avif"])
def test_it_is_turned_and_loses_its_metadata(name):
    image = read(name)
    assert (image.size().toTuple(), hue(image, 0.5, 0.2), hue(image, 0.5, 0.8)) == ((64, 128), "red", "blue")
    assert b"SECRET" in (FILES / name).read_bytes()
    assert b"SECRET" not in encode(image, "JPEG")


@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_turns_it_as_it_turns_a_jpeg(orientation):
    read("turned.heic")

    def corners(data):
        tag = b"\x01\x12\0\3\0\0\0\1\0"
        image = read_photo(data.replace(tag + b"\6", tag + bytes([orientation])))
        return image.size(), [hue(image, x, y) for x in (0.2, 0.8) for y in (0.2, 0.8)]

    assert corners(TURNED) == corners(turned_by_the_phone(encoded(halves(128, 64))))


def test_a_phones_says_its_turn_twice_and_is_turned_once():
    read("turned.heic")
    image = read_photo(TURNED.replace(b"pixi\0", b"irot\3"))
    assert (image.size().toTuple(), hue(image, 0.5, 0.2)) == ((64, 128), "red")


def test_display_p3_becomes_srgb_whether_it_is_described_or_named():
    data = (FILES / "p3-profile.heic").read_bytes()
    at = data.index(b"colrprof") + 4
    named = data[:at] + b"nclx\0\x0c\0\x0d\0\x06\x80" + data[at + 11 :]
    for image in (read("p3-profile.heic"), read_photo(named)):
        assert image.pixelColor(30, 30).getRgb() == pytest.approx((216, 69, 50, 255), abs=4)


def test_ten_bits_an_odd_size_and_transparency():
    image = read("deep-clear.heic")
    assert (image.size().toTuple(), hue(image, 0.2, 0.8), hue(image, 0.8, 0.8)) == ((101, 67), "red", "blue")
    assert image.pixelColor(50, 5).alpha() < 5 < 250 < image.pixelColor(50, 60).alpha()


def test_the_games_own_process_never_decodes_one():
    assert cause_of(read_bitmap, TURNED) == "heic"


def test_with_no_decoder_the_player_is_told_to_export_it(monkeypatch):
    monkeypatch.setattr(bitmaps, "_needs_libheif", bitmaps.is_heif)
    monkeypatch.setattr(heif, "library", lambda: None)
    assert cause_of(read_bitmap, TURNED) == "heic"


@needs_libheif
def test_a_bad_file_is_refused_and_the_next_is_read():
    read("turned.heic")
    size = TURNED.index(b"ispe") + 8
    assert cause_of(read_photo, TURNED[:size] + (9000).to_bytes(4) * 2 + TURNED[size + 8 :]) == "too_large"
    assert {cause_of(read_photo, TURNED[:length]) for length in (20, 200, len(TURNED) * 3 // 5)} == {"damaged"}
    rng, outcomes = Random(0), set()
    for _ in range(60):
        mangled = bytearray(TURNED)
        mangled[rng.randrange(24, len(TURNED))] ^= 1 << rng.randrange(8)
        try:
            outcomes.add(read_photo(bytes(mangled)).isNull())
        except PhotoError as error:
            outcomes.add(error.cause)
    assert {False, "damaged"} <= outcomes <= {False, "damaged", "heic", "too_large", "crashed", "too_slow"}
    assert read("turned.heic").width() == 64
