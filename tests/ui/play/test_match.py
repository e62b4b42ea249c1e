import threading

import pytest
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from thirteen_qt.core.deal import deal_hands
from thirteen_qt.core.setting import Row
from thirteen_qt.plugin_api import Bot
from thirteen_qt.ui.table.arranging import ArrangingStage
from thirteen_qt.ui.table.finale import FinaleStage
from thirteen_qt.ui.table.showdown import ShowdownStage


def saved_rounds(table):
    return list(table.game.saving.store.rounds())


def test_the_first_launch_is_one_panel_and_then_cards(launch):
    table = launch()
    QTest.keyClicks(QApplication.focusWidget(), "Amy")
    table.press("avatar:builtin/owl")
    table.press("rules:classic-flush")
    table.keys("Return")
    assert table.window.panels == []
    assert (table.table.seats[0].player.name, table.table.seats[0].player.avatar) == ("Amy", "builtin/owl")
    assert (table.match.record.rules.id, len(table.draft.loose)) == ("classic-flush", 13)


def test_a_and_enter_play_a_numbered_deal_without_waiting_for_any_animation(launch):
    table = launch(5)
    assert table.window.panels == []
    assert "Poker Thirteen" in table.window.windowTitle()
    table.keys("A", "Return")
    assert not table.stage.is_over
    assert [sorted(play.cards) for play in saved_rounds(table)[0].plays] == [sorted(hand) for hand in deal_hands(5)]
    table.keys("Return")
    assert table.stage.is_over
    table.keys("Return")
    assert len(table.draft.loose) == 13
    table.keys("A", "Return")
    assert len(saved_rounds(table)) == 2


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("by", ["mouse", "keys"])
def test_a_match_to_its_winner(table, players, by):
    table.new_match(2, players)
    for _ in range(2):
        if by == "mouse":
            table.click("arrange", "advance", QPointF(0, 300), "advance")
        else:
            table.keys("A", "Return", "Return", "Return")
    assert isinstance(table.stage, FinaleStage)
    totals = [sum(played.totals[seat] for played in saved_rounds(table)) for seat in range(players)]
    assert [seat.score for seat in table.table.seats] == totals
    for name, total in zip(["Player", "Tangyuan", "Snowflake", "Lucky"], totals, strict=False):
        assert (name in table.stage.title.text) == (total == max(totals))
    table.keys("Return")
    assert (table.match.record.played, len(table.match.record.seated), len(table.draft.loose)) == (0, players, 13)


def test_the_grid_explains_the_cell_under_the_pointer_or_the_keys(table):
    table.keys("A", "Return", "Return", "Down", "Right")
    assert table.stage.account.cell == (1, Row.MIDDLE)
    table.click(table.stage.grid.cell_frame((3, Row.BACK)).center())
    assert table.stage.account.cell == (3, Row.BACK)


def test_the_window_never_waits_for_a_bot(launch, plugins, own_plugins, qtbot):
    go = threading.Event()

    def slow(view, rng):
        go.wait(20)
        return plugins.builtin_bots["expert"].arrange(view, rng)

    own_plugins.builtin_bots["casual"] = Bot("casual", "Slow", slow)
    table = launch(7, plugins=own_plugins)
    table.think = QApplication.processEvents
    table.keys("A", "Return", "C")
    assert (table.message, table.draft.loose) == ("Waiting for the other players…", ())
    assert not table.match.runner.ask_bots()[2].done()
    go.set()
    qtbot.waitUntil(lambda: isinstance(table.stage, ShowdownStage))


def test_with_no_motion_nothing_is_animated(table):
    table.keys("Ctrl+,")
    table.press("speed:none")
    table.keys("Esc", "A", "Return")
    assert table.stage.is_over
    table.keys("Return")
    assert not table.table.animator.is_running
    table.assert_cards_are_in_place()


def test_no_timer_runs_while_the_table_waits(table, qtbot):
    table.keys("A")
    qtbot.waitUntil(lambda: not any(timer.isActive() for timer in table.window.findChildren(QTimer)))
    table.assert_cards_are_in_place()


def test_an_endless_match_is_ended_from_the_menu(table):
    table.keys("A", "Return", "Return", "Return")
    table.click("game_menu")
    menu = QApplication.activePopupWidget()
    end = next(action for action in menu.actions() if action.text().startswith("End match"))
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(end).center())
    table.press("answer:0")
    assert table.stage.record.played == 1


def test_a_numbered_deal_leaves_the_open_match_to_come_back_to(launch):
    first = launch()
    first.keys("Return", "A")
    draft = first.draft
    first.window.close()
    table = launch(3)
    table.keys("A", "Return", "Ctrl+E")
    table.press("answer:0")
    table.click("earlier_match")
    assert isinstance(table.stage, ArrangingStage)
    assert table.draft == draft


def test_a_bad_deal_number_keeps_the_panel_and_the_match(table):
    before = table.match
    table.new_match(3, deal="seven")
    assert (table.match, table.panel.named("rounds").value()) == (before, 3)
    table.type("deal", "９")
    table.press("primary")
    assert table.hand == deal_hands(9)[0]


def test_in_a_panel_tab_stops_at_the_choice_and_an_arrow_changes_it(table):
    table.keys("Ctrl+N", "Tab", "Left", "Return")
    assert len(table.match.record.seated) == 3


def test_the_keys_go_on_working_after_an_arrow_changes_the_language(launch):
    table = launch(language="zh_CN")
    table.keys("Backtab", "Left", "Left")
    assert table.window.windowTitle() == "Poker Thirteen"
    table.keys("Return")
    assert len(table.draft.loose) == 13


def test_an_opponent_gives_up_a_name_that_the_player_takes(launch):
    table = launch()
    table.type("name", "Tangyuan")
    table.keys("Return")
    assert [seat.player.name for seat in table.table.seats[:2]] == ["Tangyuan", "Kai"]
