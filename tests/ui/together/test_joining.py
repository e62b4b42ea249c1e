import socket

import pytest

from tests.ui.together.guests import front, link_of, on_stage, text_of, together, until


def join(driver, link):
    front(driver).keys("Ctrl+O")
    driver.press("join")
    driver.type("link", link)
    driver.keys("Return")
    return driver


def note(driver):
    return driver.table.bar.buttons["scores"].note


@pytest.fixture
def both(lobby, computer, phone):
    """Mei on a phone, Amy at another computer and two bots, in the first of two rounds."""
    mei = phone(link_of(lobby), "Mei")
    amy = join(computer("amy"), f"來玩十三支！{link_of(lobby)} 快點")
    until(lambda: text_of(amy, "name:1") == "Amy")
    front(lobby).choose("rounds", "2 rounds")
    lobby.press("primary")
    on_stage(amy, "ArrangingStage")
    return lobby, front(amy), mei


def test_another_copy_plays_at_the_full_table_and_keeps_its_own_record(both):
    host, amy, mei = both
    for number in (1, 2):
        hand = set(on_stage(amy, "ArrangingStage").view.hand)
        amy.keys("A", "Return")
        mei.play(number)
        assert set(on_stage(amy, "ShowdownStage").result.plays[0].cards) == hand
        amy.keys("Return")
        mei.go_on(number)
    totals = mei.sees(phase="over")["totals"]
    assert on_stage(amy, "FinaleStage").totals == (*totals[1:], totals[0])
    ours, theirs = (list(one.game.saving.store.rounds()) for one in (amy, host))
    assert [(one.plays, one.totals) for one in ours] == [(one.plays, one.totals) for one in theirs]
    assert [one.seatings[1].who for one in ours] == ["person:1"] * 2
    amy.keys("Return")
    mei.say("again")
    on_stage(amy, "ArrangingStage")


def test_a_hand_is_set_while_the_host_is_away_and_played_when_it_is_back(both, computer, phone):
    host, amy, mei = both
    mei.play()
    link = link_of(host)
    host.window.close()
    until(lambda: note(amy) == "Reconnecting…")
    amy.keys("A", "Return")
    play = amy.stage.play
    computer()
    assert on_stage(amy, "ShowdownStage").result.plays[0] == play
    assert phone(link, "", mei.state["token"]).state["phase"] == "result"


def test_a_copy_that_was_quit_goes_back_to_its_seat_and_its_draft(both, computer):
    _, amy, _ = both
    amy.keys("A")
    rows = amy.rows
    amy.window.close()
    again = computer("amy")
    on_stage(again, "ArrangingStage")
    assert (again.rows, again.window.panels) == (rows, [])


def test_the_hosts_choices_reach_the_other_copy(both):
    host, amy, _ = both
    front(host).click(together(host).match.button)
    host.choose("hints", "No hints")
    until(lambda: not amy.stage.buttons["arrange"].isVisible())
    host.press("stand_in:1")
    until(lambda: amy.stage.locked)
    assert amy.window.toast.text().startswith("A stand-in has set this hand")
    host.press("close_table")
    host.press("answer:0")
    until(lambda: amy.window.panels)
    assert (amy.panel.text.startswith("The host has closed"), type(amy.stage).__name__) == (True, "HomeStage")


def test_leaving_shows_as_left_and_the_link_leads_back(both):
    host, amy, _ = both
    hand = amy.stage.view.hand
    amy.keys("Ctrl+O")
    amy.press("leave")
    amy.press("answer:0")
    until(lambda: host.stage.places[1].status[0] == "Left")
    assert (type(amy.stage).__name__, amy.window.panels) == ("HomeStage", [])
    assert on_stage(join(amy, link_of(host)), "ArrangingStage").view.hand == hand


def test_a_link_that_fails_says_why_and_is_kept(lobby, computer):
    amy = computer("amy")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        faults = {
            "hello": "That is not a table's link",
            f"{link_of(lobby)[:-4]}aaaa": "That table has closed",
            f"http://127.0.0.1:{unused.getsockname()[1]}/#{'a' * 22}": "Nothing answers",
        }
        for link, fault in faults.items():
            join(amy, link)
            until(lambda: text_of(amy, "fault"))
            assert (text_of(amy, "fault")[: len(fault)], text_of(amy, "link")) == (fault, link)
            amy.keys("Esc")


def test_the_window_does_not_wait_for_a_host_that_never_answers(computer):
    amy = computer("amy")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        join(amy, f"http://127.0.0.1:{silent.getsockname()[1]}/#{'a' * 22}")
        assert amy.panel.sheet.accessibleName() == "Looking for the table…"
        amy.keys("Esc")
    assert (amy.window.panels, amy.stage.tiles["together"].note) == ([], "On your phones, or in turns")
