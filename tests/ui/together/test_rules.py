"""Which rules a hosted table opens with, and what editing them does to it."""

from dataclasses import replace

from tests.ui.scorekeeper.test_corrections import raise_a_bonus
from tests.ui.together.guests import link_of, on_stage, together, until
from thirteen_qt.rulebook.presets import preset

OURS = replace(preset("taiwan"), id="own-1", names=(("en", "Ours"),))


def test_edited_rules_are_dealt_from_the_next_round_and_the_next_table_opens_with_them(lobby, computer, phone):
    store = lobby.game.saving.store
    store.save_rules(OURS)
    together(lobby).use_rules(OURS)
    mei = phone(link_of(lobby), "Mei")
    lobby.press("primary")
    on_stage(lobby, "WatchingStage")
    raise_a_bonus(lobby)
    lobby.press("primary")
    lobby.window.close_panels()
    mei.play()
    mei.go_on()
    table, edited = together(lobby).hosting.table, store.own_rules()[OURS.id]
    until(lambda: table.phase == "setting" and table.runner.record.rules == edited)
    on_stage(lobby, "WatchingStage")
    assert [played.rules for played in store.rounds()] == [OURS] != [edited]
    together(lobby).hosting.close()
    lobby.window.close()
    again = computer()
    together(again).host()
    assert together(again).hosting.table.options.rules == edited
