"""A joker of the player's own."""

import json

import pytest

from tests.designs import CATS, ON_CATS, in_play, is_magenta, plain, shown, unlike
from thirteen_qt.core.cards import JOKER
from thirteen_qt.render.card import draw_card
from thirteen_qt.studio import dealing
from thirteen_qt.studio.design import Face
from thirteen_qt.studio.layers import StampLayer
from thirteen_qt.studio.own_pack import load_design, save_design
from thirteen_qt.studio.templates import templates

pytestmark = pytest.mark.usefixtures("qapp")


def formats(pack):
    return pack.manifest["format"], json.loads((pack.folder / "source" / "design.json").read_bytes())["format"]


@pytest.mark.parametrize(
    "design",
    [
        lambda: dealing.with_photo(ON_CATS, "Jk", plain(name="小弟")),
        lambda: dealing.with_photo(ON_CATS, "Jk", plain(), None),
        lambda: ON_CATS.with_face("Jk", Face((StampLayer(),))),
    ],
    ids=["in a frame", "full card", "decorated"],
)
def test_it_plays_as_it_was_shown_and_reopens(tmp_path, design):
    pack = save_design(made := design(), tmp_path / "pack", "mine")
    assert unlike(in_play(pack, "Jk", 700), shown(made, "Jk", 700), by=80) < 0.002
    assert unlike(in_play(pack, "Jk"), draw_card(CATS, JOKER, 350)) > 0.01
    assert (load_design(pack.folder), formats(pack), pack.warnings) == (made, (3, 3), ())


def test_a_design_that_leaves_it_alone_has_its_bases_and_opens_in_an_older_game(tmp_path):
    design = dealing.with_matching_deck(dealing.deal(ON_CATS, [plain()]), "cameo").on_base(CATS.picture)
    pack = save_design(design, tmp_path / "pack", "mine")
    assert (formats(pack), in_play(pack, "Jk")) == ((2, 2), draw_card(CATS, JOKER, 350))


@pytest.mark.parametrize("template", templates())
def test_every_frame_gives_it_a_cap_that_leaves_the_face_clear(template):
    joker, ace = (shown(dealing.with_photo(ON_CATS, place, plain(), template), place) for place in ("Jk", "Ah"))
    x, y, size = map(round, templates()[template].layouts["ace"].head)
    assert is_magenta(joker.copy(x - size // 4, y - size // 2 + 4, size // 2, size - 8)).all()
    assert unlike(joker.copy(70, 90, 110, 25), ace.copy(70, 90, 110, 25)) > 0.4


def test_a_photo_moves_between_the_joker_and_a_court():
    design = dealing.swapped(dealing.deal(ON_CATS, [photo := plain()]), "Ks", "Jk")
    assert (list(design.faces), design.face("Jk").photo.photo) == (["Jk"], photo)
