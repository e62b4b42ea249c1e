from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from tests.designs import BUILT_IN, CATS, ON_CATS, is_magenta, pixels, plain, shown, unlike
from thirteen_qt.core.cards import FACES, Card
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.packs.parts import Numerals
from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.render.card import draw_marks
from thirteen_qt.render.geometry import INDEX_ZONE
from thirteen_qt.studio import dealing
from thirteen_qt.studio.sheet import Sheet
from thirteen_qt.studio.templates import ROLES, templates

pytestmark = pytest.mark.usefixtures("qapp")
each_template = pytest.mark.parametrize("template", templates())
PHOTO_PLACES = ("Js", "Qs", "Ks", "As", "Ts")


def portrait(template, place, name="陳美玲"):
    return dealing.with_photo(dealing.with_matching_deck(ON_CATS, template), place, plain(name=name), template)


def test_there_are_at_least_eight_named_in_each_language():
    assert len(templates()) >= 8
    assert all(set(template.name) == {"en", "zh_TW", "zh_CN"} for template in templates().values())


@each_template
def test_no_index_of_any_numerals_and_no_pip_touches_the_photo(template):
    styles = Catalogue([BUILT_IN]).all(Numerals)
    assert len(styles) > 5
    for place in PHOTO_PLACES:
        design = portrait(template, place)
        photo = is_magenta(Sheet(design, place, 350).image())
        assert photo.mean() > 0.04
        assert (is_magenta(shown(design, place)) == photo).all()
        for numerals in styles:
            marks = blank(250, 350)
            with painting(marks) as painter:
                bare = replace(CATS.picture, pips=dict.fromkeys(FACES, ()))
                draw_marks(painter, replace(CATS, picture=bare, numerals=numerals), Card.parse(place), 350)
            index = pixels(marks)[..., 3] > 0
            assert index.any()
            assert not (index & photo).any()


@each_template
def test_the_index_has_bare_paper_under_it(template):
    left, top, right, bottom = INDEX_ZONE.toRect().getCoords()
    matching = dealing.with_matching_deck(ON_CATS, template)
    for design, place in [
        *((portrait(template, place), place) for place in PHOTO_PLACES),
        (matching, "Ah"),
        (matching, "9h"),
    ]:
        card = pixels(Sheet(design, place, 350).image())
        for corner in (card, card[::-1, ::-1]):
            assert np.ptp(corner[top:bottom, left:right], axis=(0, 1)).max() < 8, place


@each_template
def test_ornament_leaves_the_face_and_the_name_clear(template):
    for place in (*PHOTO_PLACES, "back"):
        design = portrait(template, place)
        sheet = Sheet(design, place, 350)
        x, y, size = sheet.template.layouts[sheet.role].head
        rows, columns = np.mgrid[:350, :250]
        eyes_to_mouth = ((columns - x) / 0.24) ** 2 + ((rows - y - 0.14 * size) / 0.24) ** 2 < size**2
        assert is_magenta(sheet.image())[eyes_to_mouth].mean() > 0.98, place
        corners = (INDEX_ZONE, INDEX_ZONE.translated(184, 221)) * (place != "back")
        assert not any(design.face(place).name_layer.bounds.intersects(corner) for corner in corners)


@each_template
def test_ranks_and_suits_differ_in_more_than_their_index(template):
    art = {
        place: Sheet(portrait(template, place), place, 140).image() for place in ("Js", "Qs", "Ks", "Kh", "Kc", "Kd")
    }
    for one, other in combinations(art.values(), 2):
        assert unlike(one, other, by=20) > 0.08


@each_template
@pytest.mark.parametrize("shape", [(900, 200), (200, 900)])
def test_a_photo_of_any_shape_fills_the_window(template, shape):
    for place in ("Qs", "As", "back"):
        long = dealing.with_photo(ON_CATS, place, plain("#ff00ff", *shape), template)
        layer = long.face(place).photo
        huge = long.with_face(place, long.face(place).replacing(0, replace(layer, width=2000, height=2000)))
        assert unlike(shown(long, place, 175), shown(huge, place, 175)) < 0.002


def test_a_number_card_with_a_photo_still_counts_its_pips():
    for rank, letter in enumerate("23456789T", start=2):
        assert len(Sheet(portrait("cameo", f"{letter}h"), f"{letter}h", 70).pips) == rank


def test_the_banner_comes_and_goes_with_the_name():
    unnamed, named = portrait("cameo", "Ks", ""), portrait("cameo", "Ks", ".")
    assert unlike(shown(unnamed, "Ks"), shown(named, "Ks")) > 0.03
    assert shown(dealing.with_name(named, "Ks", ""), "Ks") == shown(unnamed, "Ks")


@each_template
def test_every_drawing_draws(template):
    for role in ROLES:
        assert pixels(templates()[template].image(role, ("behind", "front"), None, 70))[..., 3].any()
