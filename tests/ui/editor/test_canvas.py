"""Layers on the canvas, by mouse, keys and touch."""

from random import Random

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.photos import hue, share_unlike
from tests.ui.editor.steps import compose, give, in_play, save, seen
from thirteen_qt.studio import own_pack, paint
from thirteen_qt.studio.layers import ShapeLayer
from thirteen_qt.ui.editor import handles
from thirteen_qt.ui.editor.gestures import KNOB
from thirteen_qt.ui.editor.state import Tool


def box(table):
    layer = table.panel.state.layer
    return pytest.approx((layer.x, layer.y, layer.width, layer.height, layer.angle), abs=1.5)


def grip(table, which):
    return table.panel.named("canvas").gestures.grips()[which].toTuple()


def kinds(table):
    return [type(layer).__name__.removesuffix("Layer") for layer in table.panel.state.face.layers]


def test_a_layer_is_moved_resized_stretched_and_turned_and_each_drag_is_one_undo(editing):
    editing.press("add:shapes")
    editing.stroke((125, 175), (110, 150), (100, 120))
    assert box(editing) == (100, 120, 90, 90, 0)
    editing.stroke(grip(editing, (1, 1)), (150, 170), (175, 195))
    assert box(editing) == (115, 135, 120, 120, 0)
    editing.stroke(grip(editing, (0, 1)), (115, 155))
    assert box(editing) == (115, 115, 120, 80, 0)
    editing.stroke(grip(editing, KNOB), (200, 118))
    assert editing.panel.state.layer.angle == 90
    editing.keys(*["Ctrl+Z"] * 4)
    assert box(editing) == (125, 175, 90, 90, 0)


def test_a_layer_snaps_to_the_middle_and_a_click_moves_nothing(editing):
    editing.press("add:stamp")
    editing.stroke((125, 175), (150, 100), (127.5, 80))
    state = editing.panel.state
    assert state.layer.x == 125
    before = state.design
    editing.stroke((20, 330))
    assert state.layer is None
    editing.stroke((125, 80), (126, 81))
    assert (state.selected, state.design) == (0, before)


@pytest.mark.parametrize("seed", range(5))
def test_the_opposite_grip_stays_still_at_any_angle(seed):
    at = Random(seed).uniform
    layer = ShapeLayer(x=at(0, 250), y=at(0, 350), width=at(10, 200), height=at(10, 200), angle=at(-180, 180))
    for across, down in (*handles.CORNERS, *handles.SIDES):
        pulled = handles.pulled(layer, (across, down), QPointF(at(-300, 600), at(-300, 600)))
        before, after = (handles.grip_point(one, (-across, -down)) for one in (layer, pulled))
        assert handles.length(after - before) < 1e-6
        assert min(pulled.width, pulled.height) > 0


def test_layers_are_reordered_duplicated_and_deleted(editing):
    editing.press("add:stamp")
    editing.press("add:shapes")
    editing.press("lower")
    editing.press("duplicate")
    assert kinds(editing) == ["Shape", "Shape", "Stamp"]
    editing.press("raise")
    editing.panel.named("lines").setCurrentRow(2)
    editing.press("delete")
    assert kinds(editing) == ["Stamp", "Shape"]


def test_all_of_that_by_keys(editing):
    editing.press("add:stamp")
    editing.press("add:shapes")
    editing.keys("Right", "Shift+Up", "Ctrl+Down", "Ctrl+Down", ".", ".")
    assert box(editing) == (130, 179, 90, 100, 10)
    editing.keys("+", "+")
    assert box(editing) == (130, 179, 99, 110, 10)
    editing.keys("Ctrl+D", "PgDown", "PgDown")
    assert kinds(editing) == ["Shape", "Stamp", "Shape"]
    editing.keys("Space", "Space", "Del", "Space", *["Left"] * 60)
    assert kinds(editing) == ["Shape", "Shape"]
    assert editing.panel.state.layer.bounds.right() > 10


def test_a_line_is_drawn_with_the_keys(editing):
    editing.press("add:brush")
    editing.press("colour:#2676d2")
    editing.panel.named("canvas").setFocus()
    editing.keys("Space", *["Right"] * 10, "Space", "Esc")
    assert [hue(seen(editing), x / 250, 0.5) for x in (70, 160, 210)] == ["other", "blue", "other"]


def test_brush_eraser_and_fill_each_leave_a_layer_that_undo_takes_back(editing):
    editing.press("add:brush")
    editing.press("colour:#2676d2")
    editing.stroke((75, 120), (125, 120), (200, 120))
    assert hue(seen(editing), 0.5, 120 / 350) == "blue"
    editing.press("tool:eraser")
    editing.stroke((125, 100), (125, 140))
    assert [hue(seen(editing), across, 120 / 350) for across in (0.5, 0.7)] == ["other", "blue"]
    editing.press("tool:fill")
    editing.stroke((125, 230))
    assert hue(seen(editing), 0.2, 0.6) == "blue"
    editing.keys("Ctrl+Z")
    assert (kinds(editing), hue(seen(editing), 0.2, 0.6)) == (["Stroke", "Stroke"], "other")


def test_words_show_while_an_input_method_composes_them(editing):
    editing.press("add:text")
    state, looks = editing.panel.state, [seen(editing)]
    for unfinished, committed, shown in (
        ("ㄚ", "", "ㄚ"),
        ("", "阿🐱", "阿🐱"),
        ("ㄇㄚ", "", "阿🐱ㄇㄚ"),
        ("", "", "阿🐱"),
    ):
        compose(unfinished, committed)
        looks.append(seen(editing))
        assert state.layer.text == shown
        assert looks[-1] != looks[-2]
    editing.choose("typeface", "Playful")
    editing.choose("banner", "Ribbon")
    editing.press("outline")
    editing.press("none")
    assert (state.layer.typeface, state.layer.banner, state.layer.outline) == ("playful", "ribbon", None)
    editing.keys(*["Ctrl+Z"] * 4)
    assert editing.panel.named("words").text() == state.layer.text == "Hello"


def test_the_canvas_shows_what_the_painter_draws_whatever_is_selected(three):
    three.press("tab:card")
    three.type("name", "Mei")
    three.press("add:stamp")
    state = three.panel.state
    state.select(1)
    seen(three)
    three.type("words", "")
    state.take(Tool.PAN)
    shown = seen(three)
    drawn = paint.draw_place(state.design, state.place, shown.height(), state.mix_for(state.design))
    assert share_unlike(shown.copy(drawn.rect()), drawn) < 0.02


def test_a_photo_slides_and_zooms_in_its_frame_and_leaves_no_gap(editing, two_halves):
    give(editing, two_halves)
    editing.panel.state.select(None)
    editing.choose("template", "Full card")
    editing.stroke((60, 175), (100, 175), (900, 175))
    assert [hue(seen(editing), across, 0.5) for across in (0.05, 0.95)] == ["red", "red"]
    editing.panel.named("zoom").setValue(24)
    assert (editing.panel.state.layer.zoom, box(editing)) == (2, (125, 175, 250, 350, 0))
    editing.press("pan")
    editing.stroke(grip(editing, (0, 1)), (125, 200))
    assert [hue(seen(editing), 0.5, down) for down in (0.3, 0.7)] == ["red", "other"]


def test_a_photo_in_a_template_grows_round_its_window(editing, two_halves):
    give(editing, two_halves)
    state = editing.panel.state
    before = state.layer.share_at(state.pivot)
    editing.panel.named("canvas").setFocus()
    editing.keys("Left", "Right", "Right", "Right")
    moved = state.layer.share_at(state.pivot)
    editing.keys("+", "+", ".")
    assert moved[0] < before[0]
    assert state.layer.share_at(state.pivot) == pytest.approx(moved)


def test_a_decorated_card_keeps_its_pips_until_they_are_switched_off(editing):
    editing.press("add:stamp")
    editing.stroke((125, 175), (125, 120))
    assert hue(seen(editing), 87 / 250, 66 / 350) == "red"
    editing.keys("Esc")
    editing.press("pips")
    assert hue(seen(editing), 87 / 250, 66 / 350) == "other"


def test_a_drag_is_finer_when_the_view_is_zoomed(editing):
    editing.press("add:stamp")
    canvas = editing.panel.named("canvas")
    before = canvas.placing.m11()
    editing.press("zoom_in")
    editing.keys("Ctrl++")
    assert canvas.placing.m11() == pytest.approx(before * 1.96, rel=0.01)
    editing.stroke((125, 175), (140, 200))
    assert box(editing) == (140, 200, 64, 64, 0)
    editing.keys("Ctrl+0")
    assert canvas.placing.m11() == before


def test_one_finger_moves_and_two_resize_and_turn(editing):
    editing.press("add:shapes")
    device, handle, canvas = QTest.createTouchDevice(), editing.window.windowHandle(), editing.panel.named("canvas")

    def touch(*moments):
        for verb, points in zip(
            ("press", *["move"] * (len(moments) - 1), "release"), (*moments, moments[-1]), strict=True
        ):
            sequence = QTest.touchEvent(handle, device)
            for finger, point in enumerate(points):
                getattr(sequence, verb)(
                    finger, canvas.mapTo(editing.window, canvas.placing.map(QPointF(*point)).toPoint()), handle
                )
            sequence.commit()
            QApplication.processEvents()

    touch([(125, 175)], [(125, 150)], [(125, 140)])
    assert box(editing) == (125, 140, 90, 90, 0)
    touch([(95, 140), (155, 140)], [(125, 95), (125, 185)])
    assert (editing.panel.state.layer.angle, editing.panel.state.layer.width) == (90, pytest.approx(135, abs=4))
    editing.keys("Esc")
    touch([(20, 300), (60, 300)], [(10, 300), (90, 300)])
    assert canvas.zoom == pytest.approx(2, abs=0.1)


def test_suit_symbols_and_a_table_are_made_and_worn(editor, two_halves):
    editor.press("tab:suits")
    editor.press("add:shapes")
    editor.choose("shape", "Rectangle")
    editor.press("tab:table")
    give(editor, two_halves)
    save(editor)
    editor.press("primary")
    assert editor.table.background.image.parent.name.startswith("own-")
    # The corner of a pip, which a spade leaves bare.
    assert in_play(editor, "2s").pixelColor(108, 49).lightness() < 80


@pytest.mark.long
@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_pressed_the_design_can_be_saved_reopened_and_undone(three, two_halves, tmp_path, seed):
    chance, state = Random(seed), three.panel.state
    buttons = [f"add:{kind}" for kind in ("text", "stamp", "shapes", "brush")]
    buttons += ["tool:eraser", "tab:card", "tab:suits", "tab:table", "following", "duplicate", "lower", "clear", "pan"]
    keys = ["Space", "Left", "Ctrl+Up", "+", ".", "Del", "PgUp", "Ctrl+Z", "Ctrl+Y", "Ctrl+D"]
    three.press("tab:card")
    for step in range(45):
        if three.panel.named(name := chance.choice(buttons)):
            three.press(name)
        if not three.panel.named("canvas"):
            three.press("tab:card")
        if step % 20 == 5:
            give(three, two_halves)
        three.stroke(*((chance.uniform(0, 250), chance.uniform(0, 250)) for _ in range(3)))
        if state.layer:
            three.panel.named("canvas").gestures.stretch(QPointF(chance.uniform(-300, 300), 0))
        three.keys(chance.choice(keys))
    own_pack.save_design(state.design, tmp_path / "pack", "own-1")
    assert own_pack.load_design(tmp_path / "pack").faces.keys() == state.design.faces.keys()
    while state.history.can_undo:
        state.undo()
    assert not state.design.faces
