"""A hand with two aces of spades, from the deal to the save."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF

from tests.matches import plan
from thirteen_qt.core.cards import format_cards, format_marked, parse_marked
from thirteen_qt.core.setting import Row
from thirteen_qt.rulebook.presets import preset

SIX_SUITS = replace(preset("classic"), id="six-suits", extra_suits=2)
DEAL = 237
HAND = "As As Kh Kd Qd 9s 8h 8d 7h 7h 4s 3s 2h"
ACE, SECOND_ACE = parse_marked("As As2")


@pytest.fixture
def table(launch):
    driver = launch(DEAL)
    driver.game.saving.store.save_rules(SIX_SUITS)
    driver.game.matches.setup.remember(plan(SIX_SUITS))
    driver.game.matches.start(plan(SIX_SUITS), DEAL)
    driver.settle()
    assert format_cards(driver.hand) == HAND
    return driver


def corner(table, card):
    pose = table.stage.resting_pose(card)
    return QPointF(pose.rect.left() + 18, pose.y)


def rows(table):
    return " | ".join(map(format_marked, table.draft.rows))


def test_each_copy_is_selected_dragged_and_undone_by_itself(table):
    table.click(corner(table, SECOND_ACE))
    assert table.stage.editor.selected == {SECOND_ACE}
    table.click(Row.FRONT)
    table.drag(corner(table, ACE), Row.BACK)
    assert rows(table) == "As2 |  | As"
    table.drag(corner(table, ACE), corner(table, SECOND_ACE))
    assert rows(table) == "As |  | As2"
    table.keys("Ctrl+Z", "Ctrl+Z")
    assert rows(table) == "As2 |  | "
    table.assert_cards_are_in_place()


def test_copies_are_drawn_alike(table):
    def pixels_in_front(card):
        table.drag(corner(table, card), Row.FRONT)
        table.settle()
        slot = table.window.view.mapFromScene(table.stage.layout.slot(Row.FRONT, 0).rect).boundingRect()
        drawn = table.window.view.grab(slot).toImage()
        table.keys("Ctrl+Z")
        return drawn

    assert pixels_in_front(ACE) == pixels_in_front(SECOND_ACE) != pixels_in_front(*parse_marked("Kh"))


def test_keys_reach_each_copy_and_a_screen_reader_hears_which(table):
    narrator, heard = table.window.view.start_narrator(), []
    for _ in range(2):
        table.keys("Right")
        narrator.describe()
        heard.append(narrator.announced)
    assert heard == ["A of spades, in the hand", "A of spades, copy 2, in the hand"]
    table.keys("2")
    assert rows(table) == " | As2 | "


def test_a_category_button_takes_both_copies(table):
    table.keys("P", "1")
    assert table.rows == "As As |  | "


def test_a_half_set_hand_comes_back_and_is_played_and_saved_with_no_marks(table, launch):
    table.click(corner(table, SECOND_ACE), Row.FRONT)
    table.window.close()
    table = launch()
    table.settle()
    assert rows(table) == "As2 |  | "
    table.keys("A")
    played = table.rows
    table.keys("Return")
    table.settle()
    (saved,) = table.game.saving.store.rounds(table.match.record.id)
    assert str(saved.plays[0]) == played
    assert sorted(saved.plays[0].cards, reverse=True) == list(parse_marked(HAND))
    lying = {item.destination: item.card.face for item in table.table.cards[0]}
    for row, cards in zip(Row, saved.plays[0].rows, strict=True):
        assert tuple(lying[table.stage.crew.rest.card(0, row, place)] for place in range(row.size)) == cards


def test_real_cards_take_a_face_as_often_as_the_deck_holds_it(table):
    table.add_people("Bo", "Lan", "Kai")
    table.keys("Ctrl+K")
    table.keys("Return", "Return")
    table.press("way:cards")

    def front():
        return [table.panel.named(f"slot:0:front:{place}").card for place in range(3)]

    table.press("card:As")
    assert not table.panel.named("card:As").is_taken
    table.press("card:As")
    assert table.panel.named("card:As").is_taken
    assert front() == [SECOND_ACE, ACE, None]
    table.press("slot:0:front:1")
    assert front() == [SECOND_ACE, None, None]
    table.panel.named("typed").setFocus()
    table.type("typed", "As As")
    table.keys("Return")
    assert "Every A of spades is already held" in table.panel.message.text()
