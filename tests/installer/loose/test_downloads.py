import gzip
import io
import os
import sys
import tarfile
from pathlib import Path

import pytest
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from tests.photos import encoded, halves, noise
from tests.sample_cards import SIDES, flat, flat_grid, grid, in_lines, loose, misplaced, real
from tests.sample_packs import sheet, write_folder, write_zip
from thirteen_qt.core.cards import FACES, Card
from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.installer.batches import batches, deck_around
from thirteen_qt.installer.loose.card_set import OWN_BACK, Doubt
from thirteen_qt.installer.loose.grid import find_grid
from thirteen_qt.installer.staging import Staging, checked
from thirteen_qt.render.canvas import SMOOTH, blank
from thirteen_qt.render.export import export_pngs
from thirteen_qt.system.steps import run_through

SHARED = Path(__file__).parents[4] / "shared" / "inputs" / "decks"


@pytest.fixture
def check(tmp_path_factory, qapp):
    return lambda source, **how: run_through(checked(source, tmp_path_factory.mktemp("scratch"), **how))


@pytest.fixture
def look(tmp_path_factory, qapp):
    return lambda *sources: run_through(Staging(sources, tmp_path_factory.mktemp("scratch")).look())


def write_tar(path, contents):
    with tarfile.open(path, f"w:{path.suffix[1:]}".replace(":tar", "")) as archive:
        for name, data in contents.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return path


def twice_zipped(path, contents):
    return write_zip(path, {"inner.zip": write_zip(path, contents).read_bytes(), "readme.txt": b"hello"})


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("貓 cards-master", write_folder),
        ("貓 cards-master (1).zip", write_zip),
        ("貓 cards.zip", twice_zipped),
        ("貓 cards.tar", write_tar),
        ("貓 cards.tar.gz", write_tar),
        ("貓 cards.tar.xz", write_tar),
    ],
)
def test_a_download_with_no_manifest_is_a_deck(check, tmp_path, name, write):
    contents = {f"repo/img/{name}": data for name, data in loose().items()}
    extras = {"repo/config.txt": b"port=80", "repo/img/joker.png": b"not even an image"}
    pack = check(write(tmp_path / name, contents | extras))
    assert (pack.name["en"], misplaced(pack.parts[0])) == ("貓 cards", [])


@pytest.mark.parametrize("name", ["../out.png", "/out.png"])
def test_a_tar_writes_nothing_outside_its_place(check, tmp_path, name):
    with pytest.raises(FieldErrors, match="outside the pack"):
        check(write_tar(tmp_path / "a.tar", {name: b"x"}))


@pytest.mark.parametrize("kind", ["gz", "bz2", "xz"])
def test_a_tar_that_is_cut_short(check, tmp_path, kind):
    source = write_tar(tmp_path / f"a.tar.{kind}", loose())
    source.write_bytes(source.read_bytes()[:400])
    with pytest.raises(FieldErrors, match="cut short"):
        check(source)


def test_a_missing_back_is_supplied(check, tmp_path):
    assert check(write_folder(tmp_path, loose(back=None))).parts[0].back.read_bytes() == OWN_BACK.file.read_bytes()


def test_the_folder_that_render_writes(check, tmp_path, plugins):
    run_through(export_pngs(plugins.catalogue.mix(), tmp_path, 70))
    deck = check(tmp_path).parts[0]
    assert not deck.index
    assert all(deck.cards[card].read_bytes() == (tmp_path / f"{card}.png").read_bytes() for card in FACES)


def test_only_cards_with_no_index_get_the_games(check, tmp_path):
    def with_a_pip_in_the_corner(card):
        image = real(card).copy()
        if card.rank > 10:
            with QPainter(image) as painter:
                painter.fillRect(8, 24, 12, 15, QColor("white" if card.suit.is_red else "black"))
        return encoded(image, "PNG")

    indexed = write_folder(tmp_path / "a", {f"{card}.png": with_a_pip_in_the_corner(card) for card in FACES})
    assert [check(source).parts[0].index for source in (indexed, write_folder(tmp_path / "b", loose()))] == [
        False,
        True,
    ]


def test_two_downloads_of_one_name_do_not_replace_each_other(check, tmp_path):
    other = loose() | {"2_of_clubs.png": encoded(halves(), "PNG")}
    one, same, two = (write_folder(tmp_path / f"{at}/cards", some) for at, some in enumerate((loose(), loose(), other)))
    assert check(one).id == check(same).id != check(two).id
    assert check(one, is_installed=True).id == "cards"


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"2_of_clubs.png": flat(FACES[0])[:60]}, "2_of_clubs.png: is damaged or cut short"),
        ({"2_of_clubs.png": flat(FACES[1])}, "2_of_clubs.png and 2_of_diamonds.png come out the same"),
        ({"2_of_clubs.png": encoded(blank(50, 70), "PNG")}, "2_of_clubs.png: comes out blank"),
    ],
)
def test_a_bad_card_is_named_as_it_was_downloaded(check, tmp_path, change, fault):
    with pytest.raises(FieldErrors) as caught:
        check(write_folder(tmp_path, loose() | change))
    assert caught.value.faults == [fault]


def test_a_card_is_cut_from_a_larger_page(check, tmp_path):
    page = blank(120, 120)
    with QPainter(page) as painter:
        painter.drawImage(9, 20, QImage.fromData(flat(FACES[0])))
    deck = check(write_folder(tmp_path, loose() | {"2_of_clubs.png": encoded(page, "PNG")})).parts[0]
    assert QImage(str(deck.cards[FACES[0]])).size().toTuple() == (50, 70)


def test_the_best_set_is_whole_and_has_most_detail(look, tmp_path):
    large = {f"large/{card}.png": encoded(real(card), "PNG") for card in FACES}
    partial = {f"svg/{card}.svg": b"<svg/>" for card in FACES[1:]}
    download = look(write_folder(tmp_path, loose("small/{r}{s}.png") | large | partial))
    assert [cards.title for cards in download.sets] == ["large (PNG)", "small (PNG)", "svg (SVG)"]


@pytest.mark.parametrize("name", ["sheet.svg", "sheet.svgz"])
def test_a_sheet_with_named_cards(look, tmp_path, name):
    text = gzip.decompress(sheet("card-{rank}-of-{suit}s")).replace(b"<rect", b"<defs><rect", 1)
    text = text.replace(b"</svg>", b"</defs></svg>")
    write_folder(tmp_path, {name: gzip.compress(text) if name.endswith("z") else text})
    (cards,) = look(tmp_path / name).sets
    assert (cards.faces[Card.parse("Qh")].element, cards.back.element) == ("card-queen-of-hearts", "back")
    assert cards.is_settled


def test_a_sheet_that_lay_in_the_plugins_folder_keeps_its_id(check, tmp_path):
    write_folder(tmp_path, {"mine.svg": gzip.decompress(sheet("{suit}_{rank}"))})
    assert check(tmp_path / "mine.svg", is_installed=True).id == "aisleriot-mine"


def flowed(across, *sides):
    return [list(sides[start : start + across]) for start in range(0, len(sides), across)]


GRIDS = {
    "edge to edge": (in_lines(), {}),
    "with gutters on felt": (in_lines("cdhs", "2-A"), {"gap": 9, "margin": 14, "ground": "darkgreen"}),
    "white on white": (in_lines("hcds", "A-2"), {"gap": 5, "ground": "white"}),
    "with a fifth line": ([*in_lines("cdhs"), ["", "", None]], {}),
    "with the back first": ([[None if line[0].suit == "d" else "", *line] for line in in_lines("dshc")], {"gap": 4}),
    "a suit to a column": ([list(line) for line in zip(*in_lines("schd", "K-A"), strict=True)], {}),
    "ten across": (flowed(10, *(card for line in in_lines("hdcs") for card in line), None), {}),
}


@pytest.mark.parametrize("how", GRIDS)
def test_a_grid_is_read_by_its_pips(look, tmp_path, how):
    lines, style = GRIDS[how]
    form = "JPEG" if "ground" in style else "PNG"
    write_folder(tmp_path, {"a.png": encoded(grid(lines, **style), form)})
    (cards,) = look(tmp_path / "a.png").sets
    where = {side: f"a.png ({y}, {x})" for y, line in enumerate(lines, 1) for x, side in enumerate(line, 1)}
    assert [cards.art(side).label for side in SIDES] == [where.get(side, OWN_BACK.label) for side in SIDES]
    assert cards.is_settled


def test_each_of_two_grids_is_a_set(look, tmp_path):
    sheets = {f"{suits}.png": flat_grid(in_lines(suits)) for suits in ("cdhs", "shdc")}
    assert sorted(cards.title for cards in look(write_folder(tmp_path, sheets)).sets) == sorted(sheets)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_folder_whose_name_is_in_big5(check, tmp_path):
    name = os.fsdecode("撲克".encode("cp950"))
    contents = loose(name + "/{r}{s}.png", f"{name}2/back.png")
    assert misplaced(check(write_folder(tmp_path / name, contents)).parts[0]) == []


def test_numbered_files_are_read_by_their_pips(look, tmp_path):
    order = [card for line in in_lines("dchs", "2-A") for card in line]
    (cards,) = look(write_folder(tmp_path, {f"{at}.png": encoded(real(c), "PNG") for at, c in enumerate(order)})).sets
    assert ([cards.faces[card].label for card in order], cards.doubts) == ([f"{at}.png" for at in range(52)], set())


def test_a_grid_with_no_pips_is_never_taken_on_a_guess(check, look, tmp_path):
    source = write_folder(tmp_path, {"a.png": flat_grid(in_lines())}) / "a.png"
    assert look(source).sets[0].doubts == set(Doubt)
    with pytest.raises(FieldErrors, match="order of the ranks and suits is ambiguous"):
        check(source)


def test_a_photo_or_a_wallpaper_is_no_grid(qapp):
    sea = noise().scaled(1300, 560, mode=SMOOTH)
    with QPainter(sea) as painter:
        painter.fillRect(0, 0, 1300, 200, QColor("skyblue"))
    images = [
        sea,
        halves().transformed(QTransform().rotate(90)).scaled(1300, 560),
        noise().scaled(1300, 560, mode=SMOOTH),
        halves().scaled(1300, 700),
        grid([[None] * 13] * 4),
        blank(900, 400),
    ]
    assert [find_grid(image) for image in images] == [[]] * 6


def test_what_is_dropped_together(tmp_path, qapp):
    write_folder(
        tmp_path, loose("{suits}/{R}.png") | {"README.md": b"", "a.zip": b"", "bot.py": b"", "p/pack.toml": b""}
    )
    found = batches([*sorted(tmp_path.iterdir()), tmp_path / "p" / "pack.toml", tmp_path / "p" / "koi.png"])
    assert [" ".join(path.name for path in batch) for batch in found] == [
        *("pack.toml", "a.zip", "bot.py", "p"),
        "back.png clubs diamonds hearts spades",
    ]
    assert [deck_around(tmp_path / name) for name in ("hearts/7.png", "a.zip")] == [tmp_path, tmp_path / "a.zip"]


@pytest.mark.skipif(not SHARED.is_dir(), reason="the sample downloads are not here")
@pytest.mark.parametrize("name", ["camel", "own-names", "rank-of-suit", "short", "suit-number", "zero-is-ten"])
def test_the_sample_downloads(look, name):
    (cards,) = look(SHARED / f"{name}.zip").sets
    assert all(f">{card}<" in cards.faces[card].file.read_text() for card in FACES)
