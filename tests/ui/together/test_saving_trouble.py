import pytest

from tests.backups import points_on_disk
from tests.ui.full_disk import full_disk, say_play_without_saving
from tests.ui.together.guests import front, link_of, on_stage, text_of, together, until
from tests.ui.together.test_joining import join


def start(lobby, phone):
    mei = phone(link_of(lobby), "Mei")
    front(lobby).press("primary")
    on_stage(lobby, "WatchingStage")
    return mei


@pytest.mark.usefixtures("quick_retries")
def test_a_table_goes_on_through_a_full_disk_and_comes_back_at_the_next_launch(lobby, phone, computer, monkeypatch):
    mei, link = start(lobby, phone), link_of(lobby)
    mei.reach("setting", 1)
    free_some_room = full_disk(lobby, monkeypatch)
    lobby.game.settings.prefer(speed="fast")
    say_play_without_saving(lobby)
    mei.play()
    mei.go_on()
    assert points_on_disk() == []
    free_some_room()
    until(lambda: lobby.game.saving.has_file)
    mei.play(2)
    before = mei.sees(phase="result")
    assert len(points_on_disk()) == 2
    lobby.window.close()
    assert link_of(computer()) == link
    assert phone(link, "", before["token"]).state["totals"] == before["totals"]


def test_a_second_copy_opens_no_twin_of_the_table(lobby, phone, computer):
    mei = start(lobby, phone)
    second = computer()
    say_play_without_saving(second)
    assert (type(second.stage).__name__, together(second).online) == ("HomeStage", None)
    mei.play()
    mei.sees(phase="result")


def test_a_second_copy_leaves_the_first_its_seat(lobby, computer):
    amy = join(computer("amy"), link_of(lobby))
    until(lambda: text_of(amy, "name:0") == "Amy")
    front(lobby).press("primary")
    on_stage(amy, "ArrangingStage")
    second = computer("amy")
    say_play_without_saving(second)
    assert (type(second.stage).__name__, together(second).online) == ("HomeStage", None)
    front(amy).keys("A", "Return")
    on_stage(amy, "ShowdownStage")


@pytest.mark.usefixtures("quick_retries")
def test_a_table_of_the_second_copy_goes_on_and_is_saved_once_the_first_has_closed(computer, phone):
    first, second = computer(), computer()
    say_play_without_saving(second)
    second.keys("Home", "Ctrl+O", "Return")
    mei = start(second, phone)
    front(first).keys("Return", "A", "Return")
    on_stage(first, "ShowdownStage")
    first.window.close()
    for number in (1, 2):
        mei.play(number)
        mei.go_on(number)
        until(lambda rounds=1 + number: len(points_on_disk()) == rounds)
    assert second.window.close()
