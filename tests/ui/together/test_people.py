from tests.ui.together.guests import front, link_of, on_stage, together, until
from thirteen_qt.match.state import Deal
from thirteen_qt.net.host import table_store
from thirteen_qt.text.names import player_name


def test_the_winner_is_crowned_on_every_computer_even_if_their_seat_has_gone_to_somebody_else(lobby, phone, computer):
    first = [phone(link_of(lobby), name) for name in ("Mei", "Bo")]
    lobby.press("players:2")
    lobby.choose("rounds", "2 rounds")
    lobby.press("primary")
    for guest in first:
        guest.play()
    totals = first[0].sees(phase="result")["totals"]
    for guest in first:
        guest.go_on()
    together(lobby).hosting.controls.remove(0)
    amy = computer("amy")
    together(amy)._join(link_of(lobby), 1)
    on_stage(front(amy), "ArrangingStage")
    amy.keys("A", "Return")
    first[1].play(2)
    then = first[1].sees(phase="result", round=2)["result"]["totals"]
    on_stage(amy, "ShowdownStage")
    amy.keys("Return")
    first[1].go_on(2)
    right = {"Mei": totals[0], "Bo": totals[1] + then[1], "Amy": then[0]}
    for screen in (lobby, amy):
        stage = on_stage(screen, "FinaleStage")
        assert {player_name(item.player): item.score for item in screen.table.seats} == right
        crowned = {player_name(screen.table.seats[place].player) for place in stage.leaders}
        assert crowned == {name for name, points in right.items() if points == max(right.values())}


def test_a_newcomer_is_not_shown_with_the_points_of_whoever_had_the_seat(lobby, phone, monkeypatch):
    monkeypatch.setattr(table_store, "secret_deal", lambda players, deck: Deal.from_secret("7", players, deck))
    guests = [phone(link_of(lobby), name) for name in ("Mei", "Bo")]
    lobby.press("players:2")
    lobby.press("primary")
    for guest in guests:
        guest.play()
    totals = guests[0].sees(phase="result")["totals"]
    assert totals[0] != 0
    for guest in guests:
        guest.go_on()
    guests[0].sees(phase="setting", round=2)
    together(lobby).hosting.controls.remove(0)
    phone(link_of(lobby), "Lan").sees(phase="setting", round=2)
    until(lambda: player_name(lobby.table.seats[0].player) == "Lan")
    assert [item.score for item in lobby.table.seats] == [0, totals[1]]


def test_quitting_asks_before_it_closes_a_table_that_guests_are_at(lobby, phone):
    mei = phone(link_of(lobby), "Mei")
    assert not lobby.window.close()
    lobby.keys("Return")
    assert together(lobby).hosting
    assert not lobby.window.close()
    lobby.press("answer:0")
    mei.hears("error", code="closed")
    until(lobby.window.isHidden)
