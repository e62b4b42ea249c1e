"""The joker as the renderer draws it: its corner, the card that it stands for, and the plain one."""

from dataclasses import replace
from itertools import combinations

import pytest
from PySide6.QtGui import QColor, QImage

from tests.designs import pixels, unlike
from thirteen_qt.cli.main import main
from thirteen_qt.core.cards import FACES, JOKER, Card, told_apart
from thirteen_qt.packs.bases import derived
from thirteen_qt.packs.parts import Deck, Numerals, Picture
from thirteen_qt.render import export, geometry
from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.render.card import card_image, draw_card
from thirteen_qt.render.pending import finished

pytestmark = pytest.mark.usefixtures("qapp")
QUEEN = Card.parse("Qs")
CAP, ZONE = geometry.CAP_BOX.toRect(), geometry.INDEX_ZONE.toRect().adjusted(2, 2, 0, 0)


def drawn(mix, card=JOKER, stands_for=None):
    return finished(lambda: draw_card(mix, card, geometry.HEIGHT, stands_for))


def share_of(image, colour):
    return (abs(pixels(image)[..., :3] - QColor(colour).getRgb()[:3]).max(axis=2) < 8).mean()


def write_card(file, paper, ink, *marks):
    image = blank(250, 350)
    image.fill(QColor(paper))
    with painting(image) as painter:
        for mark in ((100, 120, 50, 110), *marks):
            painter.fillRect(*mark, QColor(ink))
    image.save(str(file))
    return file


@pytest.fixture
def night(plugins, tmp_path):
    """A mix of whole cards on navy paper, in cyan and orange."""
    black, red = (write_card(tmp_path / f"{ink}.png", "navy", ink) for ink in ("cyan", "orange"))
    deck = Deck(id="t/night", name={}, cards={card: red if card.suit.is_red else black for card in FACES}, back=red)
    return replace(plugins.catalogue.mix(), picture=deck)


def test_in_a_fan_it_is_further_from_every_jack_than_the_jacks_are_from_the_queens(plugins):
    for numerals in plugins.catalogue.all(Numerals):
        mix = replace(plugins.catalogue.mix(), numerals=numerals)
        joker, jack, queen = (draw_card(mix, Card.parse(card), 70).copy(0, 0, 12, 24) for card in ("Jk", "Jh", "Qh"))
        assert unlike(joker, jack) > unlike(queen, jack), numerals.id


def test_it_shows_the_card_that_it_stands_for_in_the_strip_under_its_cap(plugins):
    mix = plugins.catalogue.mix()
    bare = card_image(mix, JOKER, 70)
    played = [card_image(mix, JOKER, 70, card) for card in FACES]
    assert all(image.copy(13, 0, 37, 70) == bare.copy(13, 0, 37, 70) for image in played)
    assert all(image.copy(0, 0, 13, 14) == bare.copy(0, 0, 13, 14) for image in played)
    assert all(one != other for one, other in combinations([bare, *played], 2))


def test_a_real_card_stands_for_nothing_and_copies_look_alike(plugins):
    mix, second = plugins.catalogue.mix(), told_apart([JOKER, JOKER])[1]
    assert drawn(mix, FACES[0], QUEEN) == drawn(mix, FACES[0])
    assert drawn(mix, second, QUEEN) == drawn(mix, JOKER, QUEEN)


def test_a_picture_without_one_gets_a_figure_in_its_paper_and_inks(plugins):
    picture = Picture(id="t/dark", name={}, paper="#102030", black="#ffffcc", red="#ff99ff")
    figure = drawn(replace(plugins.catalogue.mix(), picture=picture)).copy(66, 40, 118, 280)
    assert min(share_of(figure, colour) for colour in (picture.paper, picture.black, picture.red)) > 0.05
    assert share_of(figure, Picture.paper) == share_of(figure, Picture.red) == 0


def test_a_deck_without_one_gets_a_figure_in_the_colours_of_its_cards(night):
    for mix in (night, replace(night, picture=derived(night.picture, id="t/on", name={}))):
        joker = drawn(mix)
        assert share_of(joker, "navy") > 0.5 and share_of(joker, "cyan") > 0.03
        assert share_of(joker.copy(CAP), "orange") > 0.3


@pytest.mark.parametrize(
    ("marks", "is_kept"),
    [([], False), ([(14, 20, 14, 30)], False), ([(14, y, 14, 18) for y in range(16, 130, 24)], True)],
    ids=["a bare corner", "one letter", "letters down the side"],
)
def test_a_decks_own_joker_gets_the_cap_unless_its_corner_names_it(night, tmp_path, marks, is_kept):
    file = write_card(tmp_path / "Jk.png", "navy", "lime", *marks)
    mix = replace(night, picture=replace(night.picture, cards={**night.picture.cards, JOKER: file}))
    assert drawn(mix).pixelColor(125, 175) == QColor("lime")
    assert (drawn(mix).copy(ZONE) == drawn(night).copy(ZONE)) != is_kept
    assert (share_of(drawn(mix).copy(ZONE), "lime") > 0) == is_kept
    assert drawn(mix, JOKER, QUEEN).copy(ZONE) == drawn(night, JOKER, QUEEN).copy(ZONE)


def test_render_writes_it_only_when_asked(tmp_path):
    for name, flags in (("plain", []), ("more", ["--jokers"])):
        assert main(["render", "--height", "35", "--out", str(tmp_path / name), *flags]) == 0
    plain, more = ({file.name for file in (tmp_path / name).iterdir()} for name in ("plain", "more"))
    assert (len(plain), more - plain) == (53, {"Jk.png"})


def test_a_printed_deck_has_a_red_joker_and_a_black_one(plugins, tmp_path, monkeypatch):
    assert [str(side) for side in export.PRINTED[52:]] == ["Jk", "Jk", "None"]
    monkeypatch.setattr(export, "PRINTED", export.PRINTED[52:54])
    monkeypatch.setattr(export, "export_box", lambda *_, **__: ())
    list(export.export_for_shop(plugins.catalogue.mix(), tmp_path, None))
    caps = [QImage(str(tmp_path / "png" / name)).copy(54, 72, 162, 174) for name in ("Jk.png", "Jk2.png")]
    assert share_of(caps[0], Picture.red) > 0.3 and share_of(caps[1], Picture.black) > 0.3
