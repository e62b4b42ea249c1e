from tests.ui.together.guests import link_of, on_stage, together
from tests.ui.together.test_hosting import faces


def test_a_hand_on_the_shared_table_stays_covered_until_its_owner_lifts_the_cover(lobby, phone, computer):
    phone(link_of(lobby), "Mei")
    lobby.choose("sitter:1", "Host, at this screen")
    assert lobby.panel.named("screen:False").isChecked()
    lobby.press("primary")
    assert (on_stage(lobby, "CoverStage").title.text, faces(lobby)) == ("Host, your turn", set())
    lobby.keys("Return")
    assert on_stage(lobby, "ArrangingStage") and len(faces(lobby)) == 13
    lobby.window.close()
    table = computer()
    assert on_stage(table, "CoverStage") and faces(table) == set()
    table.keys("Return", "A", "Return")
    assert on_stage(table, "WatchingStage") and faces(table) == set()


def test_a_seat_that_is_given_to_somebody_here_in_mid_match_is_covered_too(lobby, phone):
    phone(link_of(lobby), "Mei"), phone(link_of(lobby), "Bo")
    lobby.press("primary")
    lobby.click(on_stage(lobby, "WatchingStage").places[1])
    lobby.choose("sitter:1", "Host, at this screen")
    lobby.press("answer:0")
    assert on_stage(lobby, "CoverStage") and faces(lobby) == set()


def test_the_wait_after_a_result_names_whoever_has_each_seat_now(lobby, phone):
    mei = phone(link_of(lobby), "Mei")
    lobby.choose("sitter:1", "Host, at this screen")
    lobby.press("primary")
    on_stage(lobby, "CoverStage")
    lobby.keys("Return", "A", "Return")
    mei.play()
    on_stage(lobby, "ShowdownStage")
    lobby.keys("Return")
    waiting = on_stage(lobby, "WatchingStage")
    together(lobby).hosting.controls.remove(0)
    phone(link_of(lobby), "Lan")
    assert (waiting.places[-1].player.name, lobby.table.seats[-1].score) == ("Lan", 0)
