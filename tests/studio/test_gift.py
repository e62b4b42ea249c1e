import base64
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtGui import QColor, QImage

from tests.photos import encoded, halves, pixels_of, turned_by_the_phone
from tests.sample_packs import svg, write_folder
from thirteen_qt.cli.main import main
from thirteen_qt.core.cards import FACES, Card
from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.installer.installed import InstalledPacks
from thirteen_qt.packs.manifest import load_pack
from thirteen_qt.packs.offers import offer_of
from thirteen_qt.packs.outfit import Outfit
from thirteen_qt.packs.parts import Picture
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.render.canvas import painting
from thirteen_qt.render.card import draw_card
from thirteen_qt.render.pending import finished
from thirteen_qt.studio import dealing, own_pack
from thirteen_qt.studio.design import Design
from thirteen_qt.studio.gift import gift_of
from thirteen_qt.studio.gift_file import GiftTooLarge, write_gift
from thirteen_qt.studio.photos import load_photo
from thirteen_qt.system.paths import RESOURCES, plugins_folder

pytestmark = pytest.mark.usefixtures("qapp")
SEEN = (None, *map(Card.parse, ("Ks", "Kh", "Qh", "As", "7d", "Jk")))


def installed():
    plugins = Plugins()
    InstalledPacks(plugins.catalogue, plugins.switches).scan()
    return plugins.catalogue


def snapshot():
    """Wide, with a bystander in green at each end, and a place in its Exif."""
    image = halves(900, 300)
    with painting(image) as painter:
        for left in (0, 780):
            painter.fillRect(left, 0, 120, 300, QColor("lime"))
    return turned_by_the_phone(encoded(image)).replace(b"\0\0\0\1\0\6", b"\0\0\0\1\0\1")


def own_picture(tmp_path, base="builtin/cats", pack_id="own-1", places=("Ks", "back", "Jk")):
    (file := tmp_path / "IMG_0001.jpg").write_bytes(snapshot())
    design = Design.starting_from(base and installed().get(Picture, base), "林家")
    for place in places:
        design = dealing.with_photo(
            design, place, load_photo(file), None if place == "back" else dealing.DEFAULT_TEMPLATE
        )
    own_pack.save_design(design, plugins_folder() / pack_id, pack_id)
    return f"{pack_id}/picture"


def shop_pack():
    """Written by hand, with the photos as they came from the phone."""
    manifest = """format = 2
    id = "shop"
    name = "Shop"
    author = "Mei"
    licence = "CC BY 4.0"
    [pictures.plain]
    image = "snap.jpg"
    king = "framed.svg"
    joker = "snap.jpg"
    paper = "#eeeeff"
    [pictures.bare]
    base = "classic"
    court_pip = false
    cards = { Qh = "snap.jpg" }
    [decks.scan]
    folder = "c"
    index = true
    [suits.dots]
    spades = "dot.svg"
    hearts = "dot.svg"
    diamonds = "dot.svg"
    clubs = "dot.svg"
    four_colour = true
    [numerals.own]
    sheet = "sheet.svg"
    [backgrounds.view]
    image = "view.jpg"
    panel = "#202040"
    [animations.slow]
    duration = 900
    particle = "dot.svg"
    particle_colours = ["#112233", "#445566"]
    """

    link = f"data:image/jpeg;base64,{base64.b64encode(snapshot()).decode()}"
    photo = f'<image x="-400" width="1050" height="350" href="{link}"/>'
    contents = {
        "pack.toml": manifest.encode(),
        "snap.jpg": snapshot(),
        "view.jpg": turned_by_the_phone(encoded(halves())),
        "framed.svg": svg(photo),
        "dot.svg": svg('<circle cx="5" cy="5" r="4" fill="currentColor"/>', "0 0 10 10"),
        "sheet.svg": next((RESOURCES / "art" / "numerals").rglob("*.svg")).read_bytes(),
        **{f"c/{side}.png": encoded(halves(50, 70), "PNG") for side in (*FACES, "back", "Jk")},
    }
    write_folder(plugins_folder() / "shop", contents)


def wrap(tmp_path, *, with_layers=False, **choice):
    catalogue = installed()
    outfit = Outfit.of(choice, catalogue)
    assert all(outfit.parts[kind].id == part_id for kind, part_id in choice.items())
    list(write_gift(gift_of(outfit, catalogue, with_layers=with_layers), tmp_path / "gift.zip"))
    with zipfile.ZipFile(tmp_path / "gift.zip") as archive:
        return outfit, {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def unwrap(tmp_path, monkeypatch):
    """In an empty data folder."""

    def unwrap(gift=tmp_path / "gift.zip"):
        monkeypatch.setenv("THIRTEEN_HOME", str(tmp_path / "friend"))
        assert main(["pack", "add", str(gift)]) == 0
        catalogue, (folder,) = installed(), plugins_folder().iterdir()
        offer = offer_of([pack := load_pack(folder)], catalogue, lambda part: False)
        return Outfit.of({part.kind: part.id for part in offer.usable}, catalogue), pack

    return unwrap


def looks(outfit):
    return [pixels_of(finished(lambda side=side: draw_card(outfit.mix, side, 350))) for side in SEEN]


def assert_alike(one, other):
    assert max(abs(a - b).mean() for a, b in zip(one, other, strict=True)) < 3


def has_bystander(data):
    """Also where it is transparent."""
    if (image := QImage.fromData(data)).isNull():
        return False
    image.reinterpretAsFormat(QImage.Format.Format_RGB32)
    return bool((abs(pixels_of(image) - (0, 255, 0)).max(axis=2) < 40).any())


def assert_no_metadata(files):
    for name, data in files.items():
        assert not any(mark in data for mark in (b"SECRET", b"Exif", b"IMG_0001", b"base64", b"pytest")), name


def test_a_gift_brings_the_whole_mix_to_an_empty_game(tmp_path, unwrap):
    shop_pack()
    parts = {"suits": "shop/dots", "numerals": "shop/own", "backgrounds": "shop/view", "animations": "shop/slow"}
    made, files = wrap(tmp_path, pictures=own_picture(tmp_path), **parts)
    before = looks(made)
    got, pack = unwrap()
    assert_alike(before, looks(got))
    assert (pack.name["en"], pack.author, pack.licence, pack.is_own) == ("林家", "Mei", "CC BY 4.0", False)
    assert (got.animations.duration, got.animations.particle_colours) == (900, ("#112233", "#445566"))
    assert (got.backgrounds.panel, QImage(str(got.backgrounds.image)).size().toTuple()) == ("#202040", (200, 400))
    assert_no_metadata(files)


@pytest.mark.parametrize(
    ("base", "with_layers"),
    [
        (None, True),
        ("builtin/cats", False),
        ("shop/plain", False),
        ("shop/scan", True),
        ("own-0/picture", False),
        ("own-0/picture", True),
    ],
)
def test_its_bases_go_along_and_only_layers_hold_what_was_cropped_away(tmp_path, unwrap, base, with_layers):
    if base not in (None, "builtin/cats"):
        shop_pack()
    if base == "own-0/picture":
        own_picture(tmp_path, "shop/bare", "own-0", ("Ks", "As"))
    made, files = wrap(tmp_path, pictures=own_picture(tmp_path, base), with_layers=with_layers)
    assert_no_metadata(files)
    assert {Path(name).parent.name for name, data in files.items() if has_bystander(data)} == set(
        ["source"] * with_layers
    )
    before, design = looks(made), own_pack.load_design(plugins_folder() / "own-1")
    got, pack = unwrap()
    assert_alike(before, looks(got))
    assert pack.is_own == with_layers
    if with_layers:
        reopened = own_pack.load_design(pack.folder)
        assert replace(reopened, base=design.base) == design
        own_pack.save_design(reopened, plugins_folder() / "copy", "copy")
        assert_alike(before, looks(Outfit.of({"pictures": "copy/picture"}, installed())))


def test_a_photo_that_a_later_one_covers_stays_at_home(tmp_path):
    own_picture(tmp_path, "builtin/cats", "own-0", ["back"])
    cover = QImage(500, 700, QImage.Format.Format_RGB32)
    cover.fill(QColor("white"))
    manifest = (
        'format = 2\nid = "p"\nname = "P"\n[pictures.p]\nbase = "own-0/picture"\ndecorations = { back = "a.png" }'
    )
    write_folder(plugins_folder() / "p", {"pack.toml": manifest.encode(), "a.png": encoded(cover, "PNG")})
    _, files = wrap(tmp_path, pictures="p/p")
    assert [pixels_of(QImage.fromData(data)).min() for name, data in files.items() if name != "pack.toml"] == [255]


def test_built_in_parts_are_named_and_never_copied(tmp_path, unwrap):
    made, files = wrap(tmp_path, pictures="builtin/opera", suits="builtin/gem", backgrounds="builtin/silk")
    assert list(files) == ["pack.toml"]
    assert [part.id for part in unwrap()[0].parts.values()] == [part.id for part in made.parts.values()]


def test_a_corrected_gift_replaces_the_first(tmp_path, unwrap, monkeypatch, home):
    for places in (["Ks"], ["Ks", "Qh"]):
        monkeypatch.setenv("THIRTEEN_HOME", str(home))
        wrap(tmp_path, pictures=own_picture(tmp_path, places=places), with_layers=True)
        assert sorted(map(str, unwrap()[0].pictures.decorations)) == places


def test_one_that_a_friend_would_refuse_is_not_made(tmp_path, monkeypatch):
    monkeypatch.setattr("thirteen_qt.packs.limits.MAX_ZIP_MEGABYTES", 0)
    with pytest.raises(GiftTooLarge):
        wrap(tmp_path)


def test_a_gift_from_the_first_release_still_plays(unwrap):
    got, pack = unwrap(Path(__file__).with_name("first-release-gift.zip"))
    assert (pack.name["en"], got.pictures.pack, got.pictures.king.suffix) == ("舊禮物", pack.id, ".jpg")


def test_a_mix_names_its_faults(tmp_path):
    manifest = 'format = 2\nid = "g"\nname = "G"\n[mix]\npictures = "g/gone"\nsuits = 3\nsuit = "gem"'
    with pytest.raises(FieldErrors) as caught:
        load_pack(write_folder(tmp_path / "g", {"pack.toml": manifest.encode()}))
    assert [fault.removeprefix("pack.toml: mix.") for fault in caught.value.faults] == [
        "pictures: this pack has no [pictures.gone]",
        'suits: must be an id from thirteen list, such as "builtin/cats"',
        "suit: is not a known field (is it suits?)",
    ]
