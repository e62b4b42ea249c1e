"""The window's side of a table with more people than seats, and of who its guests are."""

import pytest

from tests.ui.pairs import with_each_language
from tests.ui.test_fit import cut_short  # noqa: F401
from tests.ui.together.guests import front, link_of, on_stage, text_of, together, until
from tests.ui.together.test_hosting import faces
from tests.ui.together.test_joining import join
from tests.ui.together.test_together_fit import LONG_NAME, check
from thirteen_qt.ui.actions import Action


def play(guests, number):
    players = [guest for guest in guests if guest.reach("setting", number)["seat"] is not None]
    for guest in players:
        guest.play(number)
    for guest in players:
        guest.go_on(number)


def test_the_host_is_told_of_a_late_guest_and_can_choose_a_bigger_table(lobby, phone):
    guests = [phone(link_of(lobby), name, watch=True) for name in ("Mei", "Bo")]
    lobby.press("players:2")
    lobby.press("primary")
    on_stage(lobby, "WatchingStage")
    guests.append(phone(link_of(lobby), "Lan", watch=True))
    assert lobby.window.toast.text().startswith("Lan has joined, so you take turns")
    lobby.click(together(lobby).match.button)
    assert (text_of(lobby, "name:2"), text_of(lobby, "status:2")) == ("Lan", "Plays next")
    assert not lobby.panel.named("players:4").isEnabled()
    lobby.press("bigger")
    until(lambda: text_of(lobby, "turns") == "The next round has 3 seats.")
    lobby.keys("Esc")
    play(guests, 1)
    until(lambda: len(on_stage(lobby, "WatchingStage").places) == 3)


def test_the_evening_goes_on_with_real_cards(lobby, phone):
    guests = [phone(link_of(lobby), name, watch=True) for name in ("Mei", "Bo")]
    lobby.press("primary")
    play(guests, 1)
    lobby.click(together(lobby).match.button)
    lobby.choose("real_cards", "Real cards")
    lobby.press("answer:0")
    lobby.press("primary")
    state = guests[0].sees(phase="entering")
    assert (len(state["seats"]), state["evening"]["finished"]) == (2, 1)


def test_one_list_changes_who_has_a_seat(lobby, phone):
    mei, _, lan = (phone(link_of(lobby), name, watch=True) for name in ("Mei", "Bo", "Lan"))
    lobby.press("players:2")
    lobby.press("primary")
    hand = mei.sees(phase="setting")["hand"]
    lobby.click(on_stage(lobby, "WatchingStage").places[0])
    lobby.choose("sitter:0", "Lan")
    lobby.press("answer:0")
    assert (lan.sees(seat=0)["hand"], mei.sees(seat=None)["hand"]) == (hand, [])


@pytest.mark.parametrize("is_same", [True, False])
def test_the_host_is_asked_once_about_a_guest_with_a_persons_name(lobby, phone, is_same):
    guest = phone(link_of(lobby), "host", watch=True)
    assert lobby.panel.title == "Is this Host?"
    lobby.press("answer:0") if is_same else lobby.keys("Return")
    phone(link_of(lobby), "Bo")
    until(lambda: text_of(lobby, "name:0") == ("Host" if is_same else "host (2)"))
    assert (guest.sees(claim=None)["id"] == 1) is is_same


def test_a_guest_becomes_a_new_person_in_one_step(lobby, phone):
    phone(link_of(lobby), "Mei")
    lobby.choose("tie:0", "Add to this computer's people")
    until(lambda: lobby.panel.named("tie:0").currentText() == "Is Mei")
    assert [one.name for one in lobby.game.saving.roster.people] == ["Host", "Mei"]


def test_a_second_copy_watches_takes_its_turn_and_sees_the_evening_end(lobby, phone, computer):
    guests = [phone(link_of(lobby), name, watch=True) for name in ("Mei", "Bo")]
    lobby.press("players:2")
    lobby.press("primary")
    amy = join(computer("amy"), link_of(lobby))
    assert on_stage(amy, "WatchingStage") and faces(amy) == set()
    play(guests, 1)
    on_stage(amy, "ArrangingStage")
    amy.keys("A", "Return")
    guests[1].play(2)
    on_stage(front(lobby), "ShowdownStage")
    lobby.game.navigator.perform(Action.SETTLE)
    lobby.type("stake", "0.25")
    lobby.press("end")
    until(lambda: amy.window.panels)
    until(lambda: lobby.panel.poster.text == amy.panel.poster.text)
    front(amy).press("page:payments")
    until(lambda: amy.panel.payments.text == lobby.panel.payments.text)
    assert amy.panel.payments.stake == 0.25 and not amy.window.grab().isNull()
    assert guests[0].sees(phase="over")["evening"]["ended"]


@pytest.mark.parametrize(("language", "size"), with_each_language(((800, 500),)))
def test_twelve_fit_in_the_lobby_and_in_a_match(computer, phone, cut_short, language, size):  # noqa: F811
    host, amy = (computer(name, language=language, size=size) for name in ("host", "amy"))
    front(host).keys("Ctrl+O", "Return")
    guests = [phone(link_of(host), name, watch=True) for name in (LONG_NAME, "阿嬤", *"ABCDEFGHI")]
    guests[10].drop()
    join(amy, link_of(host))
    for _ in range(2):
        for driver in (amy, host):
            until(lambda driver=driver: text_of(front(driver), "name:11"))
            check(driver)
        host.press("more:9")
        check(host)
        host.keys("Esc")
        if together(host).match is None:
            host.press("primary")
            for driver in (amy, host):
                on_stage(front(driver), "WatchingStage")
                driver.click(together(driver).match.button)
