from PySide6.QtWidgets import QTableView

from tests.matches import plan, play_round
from thirteen_qt.plugin_host.bots import absent_bot
from thirteen_qt.ui.actions import Action


def test_a_stand_in_is_named_under_the_opponent_who_took_over_a_seat(table, monkeypatch):
    matches, roster = table.game.matches, table.game.saving.roster
    client = matches.start(plan())
    play_round(client)
    monkeypatch.setitem(table.game.plugins.builtin_bots, "safe", absent_bot("safe"))
    matches.change_players([roster[2]], [roster.opponent("safe", ())])
    play_round(client)

    table.game.navigator.perform(Action.RECORD)
    rounds = table.panel.findChildren(QTableView)[-1].model()
    second, first = ([rounds.index(line, column).data() for column in range(1, 6)] for line in range(2))
    assert ["stand-in" in cell for cell in second] == [False, False, False, False, True]
    assert (second[1], first[4]) == ("·", "·")
