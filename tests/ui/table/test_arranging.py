from itertools import pairwise
from random import Random

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.driver import LEFT, NO_KEYS
from thirteen_qt.core.cards import format_cards
from thirteen_qt.core.setting import Row
from thirteen_qt.packs.outfit import WORN_KINDS
from thirteen_qt.packs.parts import KINDS
from thirteen_qt.ui.table.arranging import ArrangingStage


def selected(table):
    return format_cards(sorted(table.stage.editor.selected, reverse=True))


def test_select_cards_and_click_a_row(table):
    table.click("Ah", "Ad", Row.MIDDLE, "7s", "6d", "5c", "4s", "3d", Row.BACK)
    assert table.rows == " | Ah Ad | 7s 6d 5c 4s 3d"
    assert [row.made for row in table.stage.controls.rows] == ["", "Pair", "Straight"]
    table.click("Ks", "Qc", "Jd", Row.FRONT)
    assert table.rows == "Ks Qc Jd | Ah Ad 5d 4d 2c | 7s 6d 5c 4s 3d"
    table.click("Jd", "2c")
    assert table.rows.startswith("Ks Qc 2c | Ah Ad Jd")


def test_drag_to_a_row_onto_a_card_and_back(table):
    table.drag("Ks", Row.FRONT)
    table.drag("2c", "Ks")
    assert table.rows == "2c |  | "
    table.click("Ah", "Ad")
    table.drag("Ad", Row.BACK)
    table.drag("2c", QPointF(-370, 490))
    assert table.rows == " |  | Ah Ad"
    table.click("Ah", button=Qt.MouseButton.RightButton)
    QTest.mouseDClick(table.window.windowHandle(), LEFT, NO_KEYS, table.point("Ad"))
    assert table.rows == " |  | "
    table.assert_cards_are_in_place()


def stroke(table, *targets):
    """Through each of them, in steps as small as a real pointer's."""
    handle, points = table.window.windowHandle(), [table.point(target) for target in targets]
    QTest.mousePress(handle, LEFT, NO_KEYS, points[0])
    for start, end in pairwise(points):
        for step in range(1, 41):
            QTest.mouseMove(handle, start + (end - start) * (step / 40))
    table.let_go(points[-1])


def double_click(table, *cards):
    for card in cards:
        QTest.mouseDClick(table.window.windowHandle(), LEFT, NO_KEYS, table.point(card))


def test_a_sweep_selects_what_it_passes_and_lets_go_from_a_selected_card(table):
    order = table.draft.order
    stroke(table, "Ah", "7s", "Ks")
    assert selected(table) == "Ah Ad Ks"
    stroke(table, "2c", "3d")
    assert selected(table) == "Ah Ad Ks 3d 2c"
    stroke(table, "Ad", "Qc")
    assert (selected(table), table.draft.order, table.rows) == ("Ah 3d 2c", order, " |  | ")


def test_a_sweep_may_start_beside_the_cards(table):
    table.keys("R", "3")
    stroke(table, table.stage.layout.hand.bottomLeft() + QPointF(8, -70), "Ad")
    assert selected(table) == "Ah Ad"


def test_a_sweep_that_rises_carries_its_cards_and_a_slanting_drag_only_its_own(table):
    stroke(table, "Ks", "Jd", Row.FRONT)
    assert table.rows == "Ks Qc Jd |  | "
    stroke(table, "2c", Row.BACK)
    assert (table.rows, selected(table)) == ("Ks Qc Jd |  | 2c", "")
    table.click("4s", "3d")
    stroke(table, "3d", Row.BACK)
    assert table.rows == "Ks Qc Jd |  | 4s 3d 2c"


def test_a_card_that_is_lifted_first_still_changes_places_in_the_hand(table):
    stroke(table, "Ah", table.stage.resting_pose(table.draft.order[0]).rect.topLeft(), "Ks")
    assert format_cards(table.draft.loose[:3]) == "Ks Ad Ah"


def test_a_finger_sweeps_too(table):
    handle, finger = table.window.windowHandle(), QTest.createTouchDevice()
    start, end = table.point("Ks"), table.point("Jd")
    QTest.touchEvent(handle, finger).press(0, start, handle).commit()
    for share in (0.3, 0.7, 1):
        QTest.touchEvent(handle, finger).move(0, start + (end - start) * share, handle).commit()
    QTest.touchEvent(handle, finger).release(0, end, handle).commit()
    assert selected(table) == "Ks Qc Jd"


def test_a_double_click_fills_the_row_that_is_begun_and_else_the_back_first(table):
    double_click(table, "7s", "6d", "5c", "4s", "3d")
    assert (table.rows, "middle" in table.message) == (" |  | 7s 6d 5c 4s 3d", True)
    table.drag("Ks", Row.FRONT)
    double_click(table, "Qc")
    assert table.rows == "Ks Qc |  | 7s 6d 5c 4s 3d"
    table.click("pair")
    double_click(table, "Ad")
    assert table.rows == "Ks Qc | Ah Ad | 7s 6d 5c 4s 3d"
    stroke(table, "Jd", "2c")
    double_click(table, "2c")
    assert (table.message, selected(table)) == ("No row has room for 4 more cards.", "Jd 5d 4d 2c")


def test_a_click_and_then_a_quick_drag_is_a_drag(table):
    table.click("Ks")
    table.stage.press(table.stage.resting_pose(table.draft.order[2]).rect.topLeft() + QPointF(18, 60), double=True)
    table.stage.release(table.stage.layout.row(Row.FRONT).center())
    assert table.rows == "Ks |  | "


def test_only_buttons_that_can_do_something_are_in_sight(table):
    def in_sight():
        return {action for action, button in table.stage.buttons.items() if button.isVisible()}

    assert in_sight() == {"pair", "two_pair", "straight", "sort", "hint", "arrange", "advance"}
    small = table.stage.layout.slot(Row.BACK, 0).height
    table.keys("A")
    assert not in_sight() & {"pair", "sort", "swap_rows"}
    assert table.stage.layout.slot(Row.BACK, 0).height > small
    table.keys("W")
    table.click("swap_rows", "advance")
    assert table.match.record.played == 1


def test_a_drop_outside_the_window_moves_nothing(table):
    table.drag("Ks", Row.FRONT)
    table.drag("Ks", QPointF(-900, 100))
    assert table.rows == "Ks |  | "
    table.assert_cards_are_in_place()


def test_too_many_cards_for_a_row_are_refused_and_stay_selected(table):
    table.click("Ah", "Ad", "Ks", "Qc", Row.FRONT)
    assert (table.rows, selected(table)) == (" |  | ", "Ah Ad Ks Qc")
    assert "only 3 more" in table.message


def test_category_buttons_cycle_and_are_there_only_for_what_is_held(table):
    seen = []
    for _ in range(4):
        table.click("pair")
        seen.append(selected(table))
    assert seen == ["Ah Ad", "5d 5c", "4s 4d", "Ah Ad"]
    assert [table.stage.buttons[name].isVisible() for name in ("straight", "full_house")] == [True, False]
    table.click("straight", Row.BACK)
    assert not table.stage.buttons["straight"].isVisible()


def test_a_hint_a_suggestion_and_confirm_are_three_clicks(table):
    button = table.stage.controls.suggestions[1]
    table.click("hint", button)
    assert table.draft.setting == button.option.setting
    table.click("advance")
    assert table.match.record.played == 1


def test_tools(table):
    table.click("sort")
    assert format_cards(table.draft.loose) == "Ks 7s 4s Ah Qc 5c 2c Ad Jd 6d 5d 4d 3d"
    table.click("Ks", Row.MIDDLE, "Ah", Row.FRONT, "swap_rows")
    assert table.rows == "Ah |  | Ks"
    table.click("clear_front")
    assert table.rows == " |  | Ks"
    table.click("undo", "clear")
    assert table.rows == " |  | "
    table.click("undo", "undo")
    assert table.rows == "Ah | Ks | "
    table.click("redo")
    assert table.rows == "Ah |  | Ks"


def test_a_hand_by_keys_alone(table):
    table.keys("R", "3", "Space", "Right", "Space", "2", "Right", "Right", "2", "2", "2")
    assert table.rows == "Ks Qc Jd | Ah Ad 5c 4d 2c | 7s 6d 5d 4s 3d"
    table.keys("Up", "Space", "Up", "X")
    assert table.rows == "Ks Qc 4d | Ah Ad Jd 5c 2c | 7s 6d 5d 4s 3d"
    table.keys("Ctrl+Z", "Ctrl+1")
    assert format_cards(table.draft.loose) == "Ks Qc Jd"


def test_a_foul_marks_both_rows_says_why_and_cannot_be_confirmed(table):
    table.keys("A", "W", "Return")
    assert [row.fault for row in table.stage.controls.rows] == ["", "too_strong", "too_weak"]
    assert table.message == "Foul: the middle (straight) may not be stronger than the back (pair)."
    assert table.match.record.played == 0


def test_a_foul_within_one_category_names_the_ranks(table):
    table.click("Ah", "Ad", "2c", Row.FRONT, "5c", "5d", "Ks", "Qc", "Jd", Row.MIDDLE)
    assert "pair in both, and A beats 5" in table.message


def test_five_of_a_suit_are_explained_where_a_flush_does_not_count(table):
    table.click("Ad", "Jd", "6d", "5d", "3d", Row.BACK)
    assert "no flush" in table.message
    assert "New match" in table.message
    table.click("Ah", "Ks", "Qc", Row.FRONT)
    assert table.message.startswith("Foul")
    assert "no flush" in table.stage.controls.second_message.text


def test_opponents_cards_are_not_even_in_the_scene(table):
    assert {item.card for hand in table.table.cards[1:] for item in hand} == {None}


def test_a_held_enter_does_nothing(table):
    table.keys("A")
    QApplication.sendEvent(table.window.view, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, NO_KEYS, "", True))
    assert isinstance(table.stage, ArrangingStage)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(4))
def test_nothing_done_during_an_animation_loses_a_card(launch, plugins, seed):
    rng, table = Random(seed), launch(seed)

    def card():
        return str(rng.choice(table.draft.order))

    def anywhere():
        return rng.choice([card(), rng.choice(list(Row)), QPointF(rng.uniform(-600, 600), rng.uniform(380, 700))])

    def triple_click():
        point = table.point(card())
        QTest.mouseDClick(table.window.windowHandle(), LEFT, NO_KEYS, point)
        QTest.mouseClick(table.window.windowHandle(), LEFT, NO_KEYS, point)

    def key():
        table.keys(rng.choice(["Ctrl+Z", "Ctrl+Y", "A", "S", "W", "C", "P", "1", "2", "3", "X", "Left", "Space"]))

    def resize():
        table.window.resize(rng.randint(900, 1300), rng.randint(600, 800))
        QApplication.processEvents()

    def interrupted_drag():
        point = table.pick_up(card(), anywhere())
        rng.choice([key, resize])()
        table.let_go(point)

    moves = [
        *[lambda: table.click(card()), lambda: table.click(rng.choice(list(Row)))] * 2,
        *[lambda: table.drag(card(), anywhere()), key] * 2,
        lambda: table.game.collection.wear(
            {kind: rng.choice(plugins.catalogue.all(KINDS[kind])).id for kind in WORN_KINDS}
        ),
        triple_click,
        resize,
        interrupted_drag,
    ]
    for step in range(60):
        table.table.animator.advance(rng.uniform(0, 120))
        rng.choice(moves)()
        if step % 6 == 5:
            table.assert_cards_are_in_place()


def test_a_search_that_finds_nothing_says_so_and_leaves_nothing_to_move(table):
    table.keys("R", "3", "Left", "Up", "T")
    assert table.message == "Your hand holds no three of a kind."
    table.keys("2", "F")
    assert (table.rows, "no flush" in table.message) == (" |  | 7s 6d 5d 4s 3d", True)


def test_the_tools_keep_their_places_as_others_appear(table):
    buttons = table.stage.buttons
    table.click("Ks", Row.MIDDLE)
    before = {action: buttons[action].frame for action in ("sort", "undo", "swap_rows") if buttons[action].isVisible()}
    table.click("Ah", Row.FRONT)
    assert len(before) == 3 and {action: buttons[action].frame for action in before} == before
    assert buttons["clear"].isVisible() and not any(map(buttons["clear"].frame.intersects, before.values()))
