from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from tests.designs import plain
from thirteen_qt.render.colour import readable
from thirteen_qt.studio.design import Design, Face
from thirteen_qt.studio.layers import Layer, PhotoLayer, ShapeLayer, StampLayer, StrokeLayer, TextLayer

pytestmark = pytest.mark.usefixtures("qapp")


def test_a_turned_box_has_its_corners_and_is_hit_where_it_is():
    layer = StampLayer(x=100, y=100, width=80, height=20, angle=90)
    assert [corner.toTuple() for corner in layer.corners] == [(110, 60), (110, 140), (90, 140), (90, 60)]
    assert layer.hit(QPointF(100, 135))
    assert not layer.hit(QPointF(115, 100))
    assert layer.hit(QPointF(115, 100), reach=6)


def test_lines_are_hit_on_the_line_and_not_inside_it():
    ring, stroke = ShapeLayer(shape="ellipse"), StrokeLayer.through([QPointF(10, 10), QPointF(90, 90)])
    assert (ring.hit(QPointF(125, 175)), ring.hit(QPointF(175, 175))) == (False, True)
    assert replace(ring, filled=True).hit(QPointF(125, 175))
    assert (stroke.hit(QPointF(80, 20)), stroke.hit(QPointF(50, 52))) == (False, True)
    assert StrokeLayer.through([QPointF(5, 5)]).hit(QPointF(6, 6))


def test_cropping_leaves_the_photo_where_it_is_and_panning_slides_it():
    layer, point = PhotoLayer(photo=plain(), angle=30, zoom=2, tilt=10), QPointF(140, 160)
    cropped = layer.cropped(Layer(x=130, y=150, width=40, height=70, angle=-15))
    assert cropped.share_at(point) == pytest.approx(layer.share_at(point))
    assert layer.panned(7, -3).share_at(point + QPointF(7, -3)) == pytest.approx(layer.share_at(point))


def test_layers_are_reordered_and_a_copy_of_the_name_is_only_text():
    one, name, last = StampLayer(), TextLayer(text="Amy", is_name=True), ShapeLayer()
    face = Face((one, name, last))
    assert face.reordered(0, 9).layers == (name, last, one)
    assert face.reordered(2, -1).layers == (last, one, name)
    assert face.duplicated(1).layers == (one, name, replace(name.moved(10, 10), is_name=False), last)


def test_a_card_falls_back_to_its_rank_then_the_numbers_then_the_deck():
    design = Design()
    for place in ("image", "number", "seven", "7h"):
        design = design.with_face(place, Face((TextLayer(text=place),)))
    sources = [design.source_of(place) for place in ("7h", "7s", "8s", "Ks", "back", "table")]
    assert sources == ["7h", "seven", "number", "image", "image", None]
    assert design.with_face("7h", None).source_of("7h") == "seven"
    assert design.with_face("7h", Face()).face("7h") == Face()


@pytest.mark.parametrize("paper", ["#d8342f", "#101a40", "#808080", "#f7cf3c", "#2f9e5b", "#2676d2"])
def test_red_and_black_stay_apart_on_any_paper(paper):
    design = Design().on_paper(paper)
    black, red = (QColor(readable(ink, paper)).getRgb() for ink in (design.black, design.red))
    assert sum(abs(one - other) for one, other in zip(black, red, strict=True)) > 80
