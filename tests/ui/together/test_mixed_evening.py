"""An evening at a hosted table with guests on phones, people at this screen, and then real cards."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication, QLabel

from tests.net.test_real_cards import BOS, MEIS, totals_of
from tests.ui.together.guests import link_of, on_stage, together, until
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.text.names import player_name
from thirteen_qt.ui.scorekeeper.order_page import OrderPage
from thirteen_qt.ui.widgets.canvas import Canvas


@pytest.fixture
def guests(lobby, phone):
    hosting = together(lobby).hosting
    hosting.controls.set_options(replace(hosting.table.options, rules=preset("taiwan")))
    return [phone(link_of(lobby), name, watch=True) for name in ("Mei", "Bo")]


def enter_a_round(guests):
    for guest, play in zip(guests, (MEIS, BOS), strict=True):
        guest.reach("entering", 1)
        guest.say("enter", play=play)
    guests[0].reach("result", 1)


def test_real_cards_end_on_the_totals_that_their_scoreboard_showed(lobby, guests):
    controls = together(lobby).hosting.controls
    lobby.press("primary")
    for guest in guests:
        guest.play()
    state = guests[0].sees(phase="result")
    dealt = dict(zip(state["result"]["names"], state["result"]["totals"], strict=True))
    controls.switch_cards(real_cards=True)
    together(lobby).hosting.start()
    enter_a_round(guests)
    controls.end_evening()
    stage = on_stage(lobby, "FinaleStage")
    mei, bo = totals_of(MEIS, BOS)
    right = {**dealt, "Mei": dealt["Mei"] + mei, "Bo": dealt["Bo"] + bo}
    assert {player_name(item.player): item.score for item in lobby.table.seats} == right
    crowned = {player_name(lobby.table.seats[place].player) for place in stage.leaders}
    assert crowned == {name for name, points in right.items() if points == max(right.values())}


def test_the_lobby_of_real_cards_offers_no_length_and_names_the_deck_of_those_who_are_there(lobby, guests, phone):
    guests += [phone(link_of(lobby), name, watch=True) for name in ("Lan", "Kai", "Yu")]
    lobby.press("players:7")
    lobby.choose("real_cards", "Real cards")
    until(lambda: not lobby.panel.named("hints"))
    decks = [
        label.text() for label in lobby.panel.findChildren(QLabel) if label.isVisible() and "spades" in label.text()
    ]
    assert len(decks) == 1
    assert "65" in decks[0]
    assert not lobby.panel.named("rounds")


def test_order_or_points_opens_on_the_order_after_a_round_of_cards(lobby, guests):
    lobby.choose("real_cards", "Real cards")
    lobby.press("primary")
    enter_a_round(guests)
    for guest in guests:
        guest.go_on(1)
    on_stage(lobby, "ScoreboardStage")
    lobby.keys("Return")
    lobby.press("whole_round")
    assert isinstance(lobby.panel.page, OrderPage)


def test_a_players_panel_has_the_name_beside_the_face(lobby, guests):
    lobby.press("more:0")
    face, name = lobby.panel.findChild(Canvas), lobby.panel.named("name:0")
    until(lambda: name.x() > 0)
    assert name.x() - face.geometry().right() < face.width()


def test_no_result_waits_for_a_guest_who_has_left_when_this_screen_is_the_last_to_go_on(lobby, guests):
    staying, leaver = guests
    together(lobby).hosting.controls.add_person(1)
    lobby.press("players:3")
    lobby.press("primary")
    for guest in guests:
        guest.play()
    on_stage(lobby, "CoverStage")
    lobby.keys("Return", "A", "Return")
    on_stage(lobby, "ShowdownStage")
    leaver.say("leave")
    staying.go_on()
    table = together(lobby).hosting.table
    until(lambda: [(seat.presence, seat.ready) for seat in table.seats[:2]] == [("here", True), ("left", False)])
    lobby.keys("Return")
    QApplication.processEvents()
    assert (table.phase, [seat.kind for seat in table.seats]) == ("setting", ["guest", "bot", "host"])


def test_the_host_is_told_that_a_guest_is_now_one_of_this_computers_people(lobby, guests):
    lobby.press("more:0")
    lobby.choose("tie:0", "Add to this computer's people")
    assert lobby.window.toast.text() == "Mei is now one of this computer's people."
