from tests.ui.together.guests import link_of, on_stage


def test_a_shared_screen_gives_a_table_of_six_the_winners_verdict_and_lights_no_lane(lobby, phone):
    lobby.press("players:6")
    mei = phone(link_of(lobby), "Mei")
    lobby.press("primary")
    mei.sees(phase="setting")
    on_stage(lobby, "WatchingStage")
    mei.play()
    stage = on_stage(lobby, "BigShowdown")
    assert (stage.you, stage.result.totals[stage.verdict.seat]) == (None, max(stage.result.totals))
    assert "Mei: " in stage.announcement
    assert not any(seat.isVisible() for seat in lobby.table.seats)
    lobby.keys("Return")
    assert len(on_stage(lobby, "WatchingStage").places) == 6
    assert all(item.isVisible() and item.opacity() == 1 for item in lobby.table.all_cards)
