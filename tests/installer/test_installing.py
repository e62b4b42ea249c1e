import gzip
import os
import unicodedata
import zipfile
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import pytest
from PySide6.QtGui import QRawFont

from tests.photos import encoded, noise
from tests.sample_packs import MANIFEST, aisleriot, colour_of, files, kde, pysol, write_folder, write_zip
from thirteen_qt.core.cards import FACES, Card
from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.installer import inspection
from thirteen_qt.installer.other_games import installed_decks
from thirteen_qt.installer.staging import checked
from thirteen_qt.packs import archive
from thirteen_qt.render.card import draw_card
from thirteen_qt.render.export import export_pngs
from thirteen_qt.render.pending import finished
from thirteen_qt.system.steps import run_through


@pytest.fixture
def check(tmp_path_factory, qapp):
    return lambda source: run_through(checked(source, tmp_path_factory.mktemp("scratch")))


def faults_of(check, source):
    with pytest.raises(FieldErrors) as caught:
        check(source)
    return caught.value.faults


def named(image, written, **more):
    return {"pack.toml": MANIFEST.replace("koi.png", written).encode(), image: files()["koi.png"], **more}


AS_PEOPLE_MAKE_THEM = {
    "wrapped twice": lambda: {f"Lantern v2/lantern/{name}": data for name, data in files().items()},
    "by the Finder": lambda: {
        **{f"a/{n}": d for n, d in files().items()},
        "__MACOSX/a/._pack.toml": b"\0",
        ".DS_Store": b"\0",
    },
    "by Notepad": lambda: {
        "Pack.TOML.txt": MANIFEST.replace("\n", "\r\n").encode("utf-16"),
        "koi.png": files()["koi.png"],
    },
    "in Big5": lambda: files(MANIFEST.encode("cp950")),
    "with curly quotes": lambda: files(MANIFEST.replace('"koi.png"', "“koi.png”").replace("id =", "id ＝")),
    "in another case": lambda: named("Art/KOI.PNG", "art/koi.png"),
    "with backslashes": lambda: named("art/new.png", ".\\art\\new.png"),
    "decomposed": lambda: named(unicodedata.normalize("NFD", "café.png"), "café.png"),
    "misnamed": lambda: named("koi.svg", "koi.svg"),
    "with code beside it": lambda: {**files(), "__init__.py": b"raise SystemExit"},
}


@pytest.mark.parametrize("write", [write_folder, write_zip])
@pytest.mark.parametrize("how", AS_PEOPLE_MAKE_THEM)
def test_a_pack_as_people_make_it(check, tmp_path, write, how):
    pack = check(write(tmp_path / "主題 包", AS_PEOPLE_MAKE_THEM[how]()))
    assert (pack.name["en"], pack.parts[0].id) == ("燈籠", "lantern/koi")
    assert pack.parts[0].image.read_bytes() == files()["koi.png"]


@pytest.mark.parametrize("encoding", ["cp950", "gbk", "utf-8"])
def test_a_zip_whose_names_do_not_state_their_encoding(check, tmp_path, encoding):
    raw = "圖片\\成功的錦鯉.png".encode(encoding)
    stand_in = "x" * len(raw)
    path = write_zip(tmp_path / "a.zip", named(stand_in, "圖片/成功的錦鯉.png"))
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), raw))
    assert check(path).parts[0].image.name == "成功的錦鯉.png"


def test_every_error_is_listed_by_file_and_field(check, tmp_path):
    manifest = (
        MANIFEST
        + 'back = "cut.jpg"\nace = "loop.svg"\nkign = "koi.png"\n'
        + '[numerals.n]\nfont = "koi.png"\n[decks.d]\nfolder = "."\n'
    )
    loop = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><use id="a" href="#a"/></svg>'
    source = write_folder(tmp_path / "p", {**files(manifest), "cut.jpg": encoded(noise())[:3000], "loop.svg": loop})
    assert [fault[:58] for fault in faults_of(check, source)] == [
        "pack.toml: pictures.koi.back: cut.jpg is damaged or cut sh",
        "pack.toml: pictures.koi.ace: loop.svg is over 32 MB or 150",
        "pack.toml: pictures.koi.kign: is not a known field (is it ",
        "pack.toml: numerals.n.font: koi.png is not a TrueType or O",
        "pack.toml: decks.d.folder: . has no image named 2c, 2d, 2h",
    ]


def test_a_newer_format_says_only_that(check, tmp_path):
    source = write_folder(tmp_path / "p", files(MANIFEST.replace("= 1", "= 4") + "glitter = true"))
    assert faults_of(check, source) == ["pack.toml: format: 4 needs a newer Poker Thirteen; this one reads up to 3"]


@pytest.mark.parametrize("written", ["../secret.png", "{secret}", "link.png", "C:\\secret.png"])
def test_a_pack_reads_nothing_outside_itself(check, tmp_path, written):
    secret = write_folder(tmp_path, {"secret.png": files()["koi.png"]}) / "secret.png"
    source = write_folder(tmp_path / "p", files(MANIFEST.replace("koi.png", written.format(secret=secret.as_posix()))))
    if written == "link.png":
        with suppress(OSError):
            (source / written).symlink_to(secret)
        if not (source / written).is_symlink():
            pytest.skip("this account cannot make links")
    assert "outside the pack" in faults_of(check, source)[0]


@pytest.mark.parametrize("name", ["../out.txt", "..\\out.txt", "{root}/out.txt", "a/../../out.txt", "C:out.txt"])
def test_a_zip_writes_nothing_outside_its_place(tmp_path, name):
    source = write_zip(tmp_path / "a.zip", {**files(), name.format(root=tmp_path.as_posix()): b"x"})
    with pytest.raises(FieldErrors, match="outside the pack"):
        run_through(archive.unpack(source, tmp_path / "place"))
    assert [path.name for path in tmp_path.iterdir()] == ["a.zip"]


def test_the_limits(check, tmp_path, monkeypatch):
    many = {**files(), **{f"{number}.txt": b"" for number in range(2001)}}
    assert "over 2,000 files" in faults_of(check, write_folder(tmp_path / "many", many))[0]
    assert "at most 1 MB" in faults_of(check, write_folder(tmp_path / "long", files(MANIFEST + "#" * (1 << 20))))[0]
    huge = files()["koi.png"][:16] + (20_000).to_bytes(4) * 2 + files()["koi.png"][24:29]
    huge += zipfile.crc32(huge[12:]).to_bytes(4) + files()["koi.png"][33:]
    assert "megapixels" in faults_of(check, write_folder(tmp_path / "huge", {**files(), "koi.png": huge}))[0]
    heavy = {**files(), "zeros": bytes(2 << 20)}
    for module in (archive, inspection):
        monkeypatch.setattr(module, "MAX_UNPACKED_MEGABYTES", 1)
    assert "unpacks to over 1 MB" in faults_of(check, write_zip(tmp_path / "heavy.zip", heavy))[0]
    assert "over 1 MB" in faults_of(check, write_folder(tmp_path / "heavy", heavy))[0]


def test_a_zip_that_is_cut_short(check, tmp_path):
    source = write_zip(tmp_path / "a.zip", files())
    source.write_bytes(source.read_bytes()[:-30])
    assert "cut short" in faults_of(check, source)[0]


def test_no_pack_takes_the_id_of_the_built_in_art(check, tmp_path):
    source = write_folder(tmp_path / "same", files(MANIFEST.replace("lantern", "builtin")))
    assert "belongs to the game" in faults_of(check, source)[0]


def test_what_render_writes_is_a_deck(check, tmp_path, plugins):
    mix = plugins.catalogue.mix("builtin/cats")
    list(export_pngs(mix, tmp_path / "p" / "cards", 70))
    (tmp_path / "p" / "pack.toml").write_text('format = 1\nid = "d"\nname = "D"\n[decks.cats]\nfolder = "cards"')
    deck = replace(mix, picture=check(tmp_path / "p").parts[0])
    for side in (None, Card.parse("Kh")):
        assert finished(partial(draw_card, deck, side, 70)).copy(5, 5, 40, 60) == draw_card(mix, side, 70).copy(
            5, 5, 40, 60
        )


def test_numerals_from_a_font(check, tmp_path, plugins):
    fonts = (
        font
        for root in ("/usr/share/fonts", "/Library/Fonts", "C:/Windows/Fonts")
        for font in Path(root).rglob("*.ttf")
    )
    font = next((font for font in fonts if QRawFont(str(font), 9).supportsCharacter(ord("Q"))), None)
    if font is None:
        pytest.skip("this system has no TrueType font")
    source = write_folder(
        tmp_path / "p", {**files(MANIFEST + '[numerals.n]\nfont = "f.ttf"'), "f.ttf": font.read_bytes()}
    )
    mix = replace(plugins.catalogue.mix(), numerals=check(source).parts[1])
    ranks = [draw_card(mix, card, 140).copy(2, 4, 22, 25) for card in FACES[::4]]
    assert len({bytes(rank.constBits()) for rank in ranks}) == 13


@pytest.mark.parametrize(
    ("make", "name", "write"),
    [
        (kde, "Plain", write_folder),
        (aisleriot, "Атласные", write_zip),
        (pysol, "Uni é", write_folder),
        (pysol, "Uni é", write_zip),
    ],
)
@pytest.mark.usefixtures("small_imported_cards")
def test_another_games_deck_gets_every_card_in_its_place(check, tmp_path, plugins, make, name, write):
    deck = check(write(tmp_path / "deck", make())).parts[0]
    mix = replace(plugins.catalogue.mix(), picture=deck)
    assert (deck.name["en"], deck.index) == (name, True)
    assert [draw_card(mix, side, 70).pixelColor(25, 35) for side in (None, *FACES)] == list(map(colour_of, range(53)))


@pytest.mark.parametrize(("make", "card"), [(kde, "queen_heart"), (aisleriot, "club_7"), (pysol, "07d")])
def test_a_deck_with_a_card_missing_names_it(check, tmp_path, make, card):
    (fault,) = faults_of(check, write_folder(tmp_path / "deck", make(card)))
    assert card in fault


def test_decks_on_the_computer_are_offered(tmp_path, monkeypatch, qapp):
    for place, contents in (
        ("carddecks/svg-plain", kde()),
        ("aisleriot/cards", aisleriot()),
        ("PySolFC/cardset-a", pysol()),
    ):
        write_folder(tmp_path / place, contents)
    write_folder(
        tmp_path / "PySolFC/cardset-mahjongg", {"config.txt": pysol()["config.txt"].replace(b";1;52", b";4;52")}
    )
    for name in ("XDG_DATA_DIRS", "XDG_DATA_HOME", "HOME", "APPDATA"):
        monkeypatch.setenv(name, os.fspath(tmp_path))
    assert [deck.game for deck in installed_decks()] == ["KDE", "Aisleriot", "PySolFC"]


def mangled(data, rng):
    pieces = [
        b'"',
        b"[",
        b"]",
        b"=",
        b"\n",
        b";",
        b"\0",
        b"{}",
        b"-1",
        b"1e999",
        b"nan",
        b"../",
        b"<",
        b"true",
        b"[[x]]",
    ]
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        place = rng.randrange(len(data))
        data[place : place + rng.choice([0, 1, 5, 40])] = rng.choice([rng.choice(pieces), rng.randbytes(2), b""])
    return bytes(data)


def every_kind():
    extra = "[suits.s]\n" + "".join(f'{suit} = "koi.png"\n' for suit in ("spades", "hearts", "clubs", "diamonds"))
    extra += '[numerals.n]\nsheet = "koi.png"\n[animations.a]\nspin = 90\nparticle_colours = ["#fff"]\n'
    extra += '[pictures.p]\ncourt_pip = [1, 2, 3]\ncards = { Kh = "koi.png" }\n'
    return files(MANIFEST + extra)


@pytest.mark.parametrize(("make", "tries"), [(every_kind, 500), (kde, 25), (aisleriot, 25), (pysol, 60)])
@pytest.mark.long
def test_anything_mangled_gives_a_message_or_a_pack(check, tmp_path, make, tries):
    rng, good, refused = Random(4), make(), 0
    tries *= int(os.environ.get("FUZZ", "1"))
    for attempt in range(tries):
        name = rng.choice(list(good)[:2])
        data = (
            gzip.compress(mangled(gzip.decompress(good[name]), rng))
            if name.endswith("svgz")
            else mangled(good[name], rng)
        )
        if attempt % 5:
            source = write_folder(tmp_path / "p", {**good, name: data})
        else:
            source = write_zip(tmp_path / "p.zip", good)
            source.write_bytes(mangled(source.read_bytes(), rng))
        refused += 1
        with suppress(FieldErrors):
            refused -= bool(check(source).parts)
    assert tries / 4 < refused <= tries
