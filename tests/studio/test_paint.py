from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QColor

from tests.designs import CATS, ON_CATS, is_magenta, of_every_kind, plain, shown, unlike
from thirteen_qt.core.cards import Card
from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.render.card import draw_card
from thirteen_qt.studio import dealing, paint
from thirteen_qt.studio.design import Face
from thirteen_qt.studio.layers import ShapeLayer, StampLayer, StrokeLayer
from thirteen_qt.studio.photos import Photo
from thirteen_qt.studio.places import side_of

pytestmark = pytest.mark.usefixtures("qapp")
BLOT = ShapeLayer(x=200, y=160, width=20, height=20, filled=True, colour="#ff00ff")


def test_changing_the_back_keeps_every_face():
    design = dealing.with_photo(ON_CATS, "back", plain())
    for place in ("As", "Jd", "Qh", "Kc", "8c"):
        assert shown(design, place) == draw_card(CATS, side_of(place), 350)
    assert is_magenta(shown(design, "back")).any()


def test_a_decoration_keeps_the_pips_unless_they_are_switched_off():
    design = ON_CATS.with_face("7h", Face((BLOT,)))
    pips = QRect(60, 30, 125, 290)
    assert is_magenta(shown(design, "7h")).any()
    assert shown(design, "7h").copy(pips) == shown(ON_CATS, "7h").copy(pips)
    assert shown(design.with_face("7h", Face((BLOT,), pips=False)), "7h").pixelColor(87, 66).green() > 200


def test_no_layer_hides_the_index():
    design = ON_CATS.with_face("Kh", Face((replace(BLOT, width=600, height=600),)))
    for corner in (QRect(5, 9, 56, 111), QRect(189, 230, 56, 111)):
        assert shown(design, "Kh").copy(corner) == shown(ON_CATS, "Kh").copy(corner)


def test_an_eraser_rubs_out_layers_and_not_the_base():
    eraser = StrokeLayer.through([QPointF(200, 160)], thickness=60, erases=True)
    assert shown(ON_CATS.with_face("Kh", Face((BLOT, eraser))), "Kh") == shown(ON_CATS, "Kh")


@pytest.mark.parametrize("place", ["seven", "Qd", "Ks", "table", "clubs"])
def test_a_lifted_layer_is_painted_as_it_will_lie(place):
    design = of_every_kind()
    for index, layer in enumerate(design.face(place).layers):
        moved = layer.moved(9, -6)
        wanted = paint.draw_place(design.with_face(place, design.face(place).replacing(index, moved)), place, 200, CATS)
        screen = blank(wanted.width(), wanted.height())
        with painting(screen) as painter:
            paint.Lifted(design, place, index, 200, CATS).paint(painter, moved)
        assert unlike(screen, wanted, by=4) == 0


def test_a_click_finds_what_shows_there():
    design = dealing.with_photo(ON_CATS, "Ks", plain(name="Amy"), "royal")
    design = design.with_face("Ks", design.face("Ks").adding(StampLayer(x=135, y=60, width=20, height=20)))
    for point, index in {(135, 95): 0, (115, 255): 0, (125, 175): 1, (135, 60): 2, (90, 90): None}.items():
        assert paint.layer_at(design, "Ks", QPointF(*point)) == index


def test_the_bucket_fills_up_to_a_line_and_gives_a_layer():
    face = Face((ShapeLayer(shape="ellipse"),), keeps_base=False)
    layer = paint.filled(ON_CATS.with_face("back", face), "back", QPointF(125, 175), "#ff00ff", CATS)
    filled = is_magenta(shown(ON_CATS.with_face("back", face.adding(layer)), "back"))
    assert filled.sum() == pytest.approx(3.14 * 48**2, rel=0.05)
    assert layer.bounds.getRect() == pytest.approx((77, 127, 96, 96), abs=1.5)
    assert not layer.hit(QPointF(80, 130))


def test_bleed_shows_more_of_the_photo_and_leaves_the_card_as_it_is():
    image = plain("#ff00ff", 700, 350).pixels().copy()
    with painting(image) as painter:
        painter.fillRect(0, 0, 224, 350, QColor("lime"))
    design = dealing.with_photo(ON_CATS, "Kh", Photo.of(image), None)
    sheet = paint.draw_sheet(design, Card.parse("Kh"), 350, CATS, bleed=12)
    assert sheet.size().toTuple() == (274, 374)
    assert sheet.copy(12, 12, 250, 350) == paint.draw_sheet(design, Card.parse("Kh"), 350, CATS)
    assert sheet.pixelColor(3, 200).green() > 240
    assert sheet.pixelColor(3, 3) == QColor(design.paper)
