"""Which joker comes along with a download, or with another game's deck."""

import gzip

import pytest
from PySide6.QtGui import QColor, QImage

from tests.photos import encoded
from tests.sample_cards import flat, grid, in_lines, loose, name_of, real
from tests.sample_packs import aisleriot, kde, pysol, write_folder
from thirteen_qt.core.cards import FACES, JOKER, Card
from thirteen_qt.installer.loose import names
from thirteen_qt.installer.loose.card_set import OWN_BACK
from thirteen_qt.installer.staging import Staging, checked
from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.system.steps import run_through


@pytest.fixture
def check(tmp_path, tmp_path_factory, qapp):
    return lambda contents: run_through(checked(write_folder(tmp_path, contents), tmp_path_factory.mktemp("scratch")))


@pytest.fixture
def sets(tmp_path, tmp_path_factory, qapp):
    def look(contents):
        return run_through(Staging([write_folder(tmp_path, contents)], tmp_path_factory.mktemp("scratch")).look()).sets

    return look


def figure(colour, width=50, height=70):
    image = blank(width, height)
    image.fill(QColor("white"))
    with painting(image) as painter:
        painter.fillRect(10, 15, 20, 40, QColor(colour))
    return image


def joker(colour, **size):
    return encoded(figure(colour, **size), "PNG")


def colour_in(deck):
    image = QImage(str(deck.cards[JOKER]))
    return image.pixelColor(image.width() * 2 // 5, image.height() // 2).name()


@pytest.mark.parametrize(
    "name",
    [
        "joker",
        "red_joker",
        "JokerBlack",
        "cardJoker2",
        "Joker_A",
        "jk",
        "1J",
        "J2",
        "RJ",
        "XX",
        "X1",
        "01z",
        "大王",
        "小王",
        "鬼牌",
        "王牌",
        "彩色鬼牌",
    ],
)
def test_the_names_of_a_joker(name):
    assert names.is_only_joker(name)


@pytest.mark.parametrize(
    "name", ["joker_text", "jokerpip", "card_face_joker+back", "JH", "11", "jack", "J", "黑桃王牌", "國王", "box"]
)
def test_names_that_are_no_joker(name):
    assert not names.is_only_joker(name)


@pytest.mark.parametrize(
    ("coloured", "grey"), [("red_joker", "black_joker"), ("2J", "1J"), ("大王", "小王"), ("jokers/2", "jokers/1")]
)
def test_of_two_files_the_coloured_one_is_taken_and_the_other_offered(sets, coloured, grey):
    (cards,) = sets({**loose(), f"{coloured}.png": joker("red"), f"{grey}.png": joker("black")})
    assert (cards.joker.label, [art.label for art in cards.spare]) == (f"{coloured}.png", [f"{grey}.png"])


def test_it_is_installed_with_the_deck(check):
    assert colour_in(check({**loose(), "joker.png": joker("red")}).parts[0]) == "#ff0000"


def test_what_is_unreadable_blank_or_no_card_leaves_the_deck_without_one_and_without_a_word(check):
    others = {"joker.png": b"\x89PNG", "joker2.png": joker("white"), "joker_logo.png": joker("red", width=200)}
    pack = check({**loose(), **others})
    assert set(pack.parts[0].cards) == set(FACES) and pack.warnings == ()


def test_each_set_takes_its_own_and_no_other_sets(sets):
    contents = {f"{home}/{name}": data for home in "abc" for name, data in loose().items()}
    found = sets({**contents, "a/joker.png": joker("black"), "b/joker.png": joker("red")})
    assert [cards.joker and cards.joker.label for cards in found] == ["a/joker.png", "b/joker.png", None]


def test_jacks_that_are_named_like_jokers_stay_jacks(sets):
    (cards,) = sets({f"{'cdhs'.index(card.suit) + 1}{name_of(card, '{r}')}.png": flat(card) for card in FACES})
    assert (cards.missing, cards.joker) == ([], None)


def drawn(side):
    return figure(side).scaled(100, 140) if isinstance(side, str) else real(side)


@pytest.mark.parametrize(
    ("last_line", "joker_at", "back_at"),
    [(["black", "red", None], "(5, 2)", "(5, 3)"), ([JOKER, None], "(5, 1)", "(5, 2)"), ([None, None], None, "(5, 1)")],
)
def test_a_grids_left_over_cell(sets, last_line, joker_at, back_at):
    (cards,) = sets({"a.png": encoded(grid([*in_lines(), last_line], draw=drawn), "PNG")})
    assert (cards.joker and cards.joker.label[6:], cards.back.label[6:]) == (joker_at, back_at)


def test_the_53rd_of_numbered_files(sets):
    sides = [*(card for line in in_lines() for card in line), "red"]
    (cards,) = sets({f"{number}.png": encoded(drawn(side), "PNG") for number, side in enumerate(sides, 1)})
    assert (cards.faces[Card.parse("As")].label, cards.joker.label, cards.back) == ("1.png", "53.png", OWN_BACK)


def with_shapes(contents, **colours):
    """Adds jokers to the sheet, at the start of its last line."""
    shapes = "".join(
        f'<g id="{name}" transform="translate({50 * column} 280)"><rect width="50" height="70" fill="white"/>'
        f'<rect x="10" y="15" width="20" height="40" fill="{colour}"/></g>'
        for column, (name, colour) in enumerate(colours.items())
    )
    name = next(name for name in contents if name.endswith("svgz"))
    sheet = gzip.decompress(contents[name]).replace(b"</svg>", f"{shapes}</svg>".encode())
    return {**contents, name: gzip.compress(sheet)}


@pytest.mark.parametrize(
    "make",
    [
        lambda: with_shapes(kde(), black_joker="black", red_joker="red", jokerface="lime"),
        lambda: with_shapes(aisleriot(), joker_black="black", joker_red="red"),
        lambda: {**pysol(), "01z.png": joker("black"), "02z.png": joker("red")},
    ],
    ids=["KDE", "Aisleriot", "PySolFC"],
)
@pytest.mark.usefixtures("small_imported_cards")
def test_another_games_coloured_joker(check, make):
    assert colour_in(check(make()).parts[0]) == "#ff0000"


def test_another_games_damaged_joker_does_not_stop_its_deck(check):
    assert set(check({**pysol(), "01z.png": b"\x89PNG"}).parts[0].cards) == set(FACES)


def test_a_named_joker_on_a_sheet(sets):
    sheet = with_shapes(kde(), joker_text="lime", joker_1="red")["plain.svgz"]
    (cards,) = sets({"cards.svg": gzip.decompress(sheet)})
    assert cards.joker.element == "joker_1"


def test_the_figure_that_a_sheets_jokers_share_is_no_card(sets):
    sheet = gzip.decompress(with_shapes(kde(), joker_red="red")["plain.svgz"])
    shared = b'<defs><path id="joker" d="M0 0H50L0 70Z" fill="lime"/></defs></svg>'
    (cards,) = sets({"cards.svg": sheet.replace(b"</svg>", shared)})
    assert cards.joker.element == "joker_red"
