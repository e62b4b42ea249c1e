import pytest

from tests.matches import evening
from tests.ui.scorekeeper.test_evening import by_points, four  # noqa: F401
from thirteen_qt.core.cards import format_cards
from thirteen_qt.core.setting import Row

EVERYTHING = {"Player": ("5", 2, ""), "Bo": ("−3", 1, "As"), "Lan": ("", None, "Kd"), "Kai": ("", None, "")}


@pytest.fixture
def half(four):  # noqa: F811
    """Round 2 is half entered, in all three ways."""
    by_points(four, 6, -2, -2)
    four.keys("Return")
    four.type("points:0", "5")
    four.type("points:1", "-3")
    for name in ("way:order", "order:front:1", "order:front:0", "way:cards"):
        four.press(name)
    for name in ("slot:1:front:0", "card:As", "slot:2:back:0", "card:Kd"):
        four.press(name)
    four.keys("Esc")
    return four


def entered(table):
    """Opens the next round, and reads each person's points, place in the front and cards."""
    table.keys("Return")
    panel, seats = table.panel, range(len(table.panel.page.table.players))
    table.press("way:points")
    points = [panel.named(f"points:{seat}").text() for seat in seats]
    table.press("way:order")
    places = [panel.page.entry.place(Row.FRONT, seat) for seat in seats]
    table.press("way:cards")
    cards = [format_cards(panel.page.entry.cards(seat)) for seat in seats]
    parts = {panel.page.name(seat): (points[seat], places[seat], cards[seat]) for seat in seats}
    table.keys("Esc")
    return parts


def change_lineup(table, *buttons):
    table.keys("J")
    for button in (*buttons, "primary"):
        table.press(button)


def test_each_part_stays_with_its_person_through_benching_an_arrival_and_a_relaunch(half, launch):
    assert (entered(half), half.stage.buttons["advance"].text) == (EVERYTHING, "Finish round 2")
    half.keys("J")
    half.type("name", "Amy")
    half.press("add")
    for button in ("seat:1:sits_out", "seat:4:plays", "primary"):
        half.press(button)
    assert entered(half) == {
        "Player": ("5", 1, ""),
        "Lan": ("", None, "Kd"),
        "Kai": ("", None, ""),
        "Amy": ("", None, ""),
    }
    half.window.close()
    table = launch()
    change_lineup(table, "seat:4:has_left", "seat:1:plays")
    assert entered(table) == EVERYTHING


def test_it_is_kept_while_another_round_is_corrected_undone_or_the_evening_is_ended(half, launch):
    half.keys("L")
    half.press("correct")
    half.type("points:0", "9")
    half.press("primary")
    half.keys("Esc", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y")
    assert entered(half) == EVERYTHING
    half.keys("Y")
    half.press("end")
    half.window.close()
    table = launch()
    table.keys("Ctrl+R")
    table.press("reopen")
    assert entered(table) == EVERYTHING


def test_the_named_banker_typed_cards_and_points_beside_a_slip_are_kept(four):  # noqa: F811
    four.game.matches.start(evening("pusoy"))
    four.keys("Return")
    four.choose("banker", "Banker: Lan")
    four.press("way:points")
    four.type("points:0", "x")
    four.type("points:1", "4")
    four.press("way:cards")
    four.type("typed", "As Kd")
    four.keys("Esc")
    change_lineup(four, "seat:3:sits_out")
    four.keys("Return")
    assert (four.panel.named("banker").currentText(), four.panel.named("typed").text()) == ("Banker: Lan", "As Kd")
    four.press("way:points")
    assert four.panel.named("points:1").text() == "4"


def test_a_step_that_was_undone_in_the_panel_is_redone(four):  # noqa: F811
    four.keys("Return", "2", "Ctrl+Z")
    assert four.panel.page.entry.place(Row.FRONT, 1) is None
    four.press("redo")
    assert four.panel.page.entry.place(Row.FRONT, 1) == 1


@pytest.mark.parametrize("leave", [lambda t: t.keys("Esc"), lambda t: t.press("cancel"), lambda t: t.window.close()])
def test_leaving_a_half_made_correction_asks_first(four, leave):  # noqa: F811
    by_points(four, 6, -2, -2)
    four.keys("L")
    four.press("correct")
    four.press("way:order")
    assert not four.panel.has_unsaved_work
    four.press("way:points")
    four.type("points:0", "9")
    leave(four)
    assert four.panel.title == "Leave without saving?"
    four.keys("Return")
    four.press("primary")
    assert four.match.record.totals[0] == 9
