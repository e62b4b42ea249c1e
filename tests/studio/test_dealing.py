from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF

from tests.designs import ON_CATS, plain
from thirteen_qt.studio import dealing
from thirteen_qt.studio.design import Face
from thirteen_qt.studio.layers import StampLayer
from thirteen_qt.studio.places import SIDES
from thirteen_qt.studio.templates import templates

pytestmark = pytest.mark.usefixtures("qapp")


def people(count):
    return [plain(f"#{number * 4:02x}8040", 30, 40, f"P{number}") for number in range(count)]


def names(design, *places):
    return [design.face(place).name for place in places]


def test_twelve_photos_become_the_twelve_named_courts():
    design = dealing.deal(ON_CATS, people(12))
    assert set(design.faces) == {rank + suit for rank in "JQK" for suit in "shcd"}
    assert sorted(names(design, *design.faces)) == sorted(f"P{number}" for number in range(12))


def test_54_fill_the_deck_and_one_more_is_refused():
    assert set(dealing.deal(ON_CATS, people(54)).faces) == set(SIDES)
    with pytest.raises(ValueError, match="54"):
        dealing.deal(ON_CATS, people(55))


def test_more_photos_go_to_free_places_unless_dropped_on_one():
    design = dealing.deal(ON_CATS, people(2))
    assert dealing.places_for(design, 2) == ["Kc", "Kd"]
    assert dealing.places_for(design, 2, start="Ks") == ["Ks", "Kc"]
    assert dealing.places_for(design, 1, start="table") == ["table"]


def test_a_new_photo_keeps_the_name_the_template_and_the_stamps():
    design = dealing.with_name(dealing.deal(ON_CATS, people(1), "space"), "Ks", "阿公")
    design = design.with_face("Ks", design.face("Ks").adding(StampLayer()))
    face = dealing.with_photo(design, "Ks", new := plain(name="other")).face("Ks")
    assert (face.photo.photo, face.name, face.template, face.layers[-1]) == (new, "阿公", "space", StampLayer())


def test_swapping_carries_the_name_and_its_lettering_to_the_other_frame():
    design = dealing.deal(ON_CATS, people(13))
    king = design.face("Ks")
    design = design.with_face("Ks", king.replacing(1, replace(king.name_layer, colour="#123456", x=90)))
    swapped = dealing.swapped(design, "Ks", "back")
    assert names(swapped, "Ks", "back") == ["P12", "P0"]
    place = templates()["cameo"].layouts["back"].name
    assert swapped.face("back").name_layer == replace(place, text="P0", colour="#123456")
    assert dealing.swapped(design, "Ks", "Qh").face("Qh").name_layer.x == 90


def test_swapping_with_an_empty_place_leaves_no_empty_frame():
    design = dealing.swapped(dealing.with_matching_deck(dealing.deal(ON_CATS, people(1)), "cameo"), "Ks", "back")
    assert "Ks" not in design.faces
    assert dealing.swapped(design, "back", "Qh").face("back") == Face(template="cameo", keeps_base=False)


def test_a_photo_set_for_a_rank_shows_on_those_without_their_own():
    design = dealing.moved(dealing.deal(ON_CATS, people(2)), "Ks", "king")
    assert names(design, "Ks", "Kh", "Kd", "Qs") == ["P0", "P1", "P0", ""]


def test_a_face_that_was_framed_once_is_framed_in_every_template():
    design = dealing.with_photo(ON_CATS, "Ks", plain(), "cameo")
    layer = replace(design.face("Ks").photo, width=450, height=600, x=190, y=200, angle=10)
    design = design.with_face("Ks", design.face("Ks").replacing(0, layer))

    def face_in(template):
        x, y, size = templates()[template].layouts["king"].head
        moved = dealing.with_template(design, "Ks", template).face("Ks").photo
        return *moved.share_at(QPointF(x, y)), size / moved.height, moved.angle

    for template in templates():
        assert face_in(template) == pytest.approx(face_in("cameo"))


def test_without_a_template_the_photo_fills_the_card():
    design = dealing.with_template(dealing.deal(ON_CATS, people(1)), "Ks", None)
    assert design.face("Ks").photo.bounds.getRect() == pytest.approx((0, 0, 250, 350))
    assert design.face("Ks").name_layer.banner


def test_too_small_goes_by_the_size_on_the_card():
    design = dealing.deal(ON_CATS, [plain(width=120, height=160), plain(width=330, height=440)])
    assert dealing.too_small(design) == ["Ks"]
    assert dealing.too_small(dealing.with_template(design, "Kh", None)) == ["Ks", "Kh"]
