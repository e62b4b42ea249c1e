from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from tests.matches import hints_for, play_round
from tests.ui.test_fit import check_panel, check_table
from thirteen_qt.career.guide import Cue
from thirteen_qt.career.tour import stops
from thirteen_qt.core.setting import Row
from thirteen_qt.match.commands import End
from thirteen_qt.runner.tour import Tour
from thirteen_qt.store.stars import progress_of
from thirteen_qt.ui.table.guide import Guide
from thirteen_qt.ui.tour.panel import TourPanel
from thirteen_qt.ui.tour.result import StarsPanel

TAIPEI, HSINCHU, *_ = stops()


def pass_stops(table, count):
    with table.game.saving.store.transaction() as db:
        db.executemany("INSERT INTO stars VALUES (1, ?, 'skill', 0)", [(stop.id,) for stop in stops()[:count]])


def set_out(table):
    table.keys("Ctrl+J", "Return")
    table.settle()
    return table.table.findChildren(Guide)[-1]


def play_to_the_end(table):
    while not table.match.is_over:
        table.keys("A", "Return")
        table.settle()
        table.keys("Return")
        table.settle()


def words(table):
    return [label.text() for label in table.panel.sheet.findChildren(QLabel)]


def test_a_newcomer_follows_the_arrows_through_the_first_hand(table):
    guide = set_out(table)
    for row in (Row.BACK, Row.MIDDLE):
        assert guide.step == (Cue.PICK, row, set(TAIPEI.answer.rows[row]))
        assert sum(arrow.isVisible() for arrow in guide.arrows) == 5
        under_arrows = [table.stage.card_at(arrow.frame.center() + QPointF(0, 20)) for arrow in guide.arrows[:5]]
        assert set(under_arrows) == guide.step.cards
        table.click(*map(str, under_arrows))
        assert guide.ring.frame == table.stage.layout.row(row)
        table.click(guide.ring)
    assert table.draft.setting == TAIPEI.answer
    assert "Confirm" in guide.bubble.spoken
    table.click(guide.ring)
    table.settle()
    assert table.match.record.totals == (3, -3)


def test_the_guide_follows_keys_and_leads_back_from_a_wrong_card(table):
    guide = set_out(table)
    table.click("4c")
    assert guide.step.cue is Cue.UNPICK
    table.keys("3")
    assert guide.step == (Cue.TAKE_BACK, Row.BACK, set())
    table.click(guide.ring)
    assert guide.step.cue is Cue.PICK
    assert "ten" in guide.bubble.spoken.lower()


def test_the_stars_are_told_and_lead_on_to_the_next_stop(table):
    set_out(table)
    play_to_the_end(table)
    table.keys("Return")
    assert isinstance(table.panel, StarsPanel)
    assert {"3 rounds played · New! +3 coins", "You took a suggestion"} <= set(words(table))
    table.keys("Return")
    assert (type(table.panel), table.panel.stop) == (TourPanel, HSINCHU)
    table.keys("Return")
    assert (table.match.record.stop, table.window.panels) == ("hsinchu", [])


def test_the_stars_come_by_themselves_after_the_finale(launch, monkeypatch, qtbot):
    monkeypatch.setattr("thirteen_qt.ui.play.results._BEFORE_THE_STARS", 0)
    table = launch(7)
    set_out(table)
    play_to_the_end(table)
    qtbot.waitUntil(lambda: bool(table.window.panels))
    table.press("retry")
    assert (table.match.record.stop, table.match.record.played) == ("taipei", 0)


def test_the_map_is_walked_by_keys_or_clicks_and_a_closed_stop_cannot_be_played(table):
    table.keys("Ctrl+J", "Right", "Return")
    assert table.panel.stop is HSINCHU
    assert table.panel.focusWidget().accessibleName() == "Stop 2 · Hsinchu, not open yet"
    assert "Win a star at Taipei to open this stop." in words(table)
    for stop in stops():
        table.press(f"stop:{stop.id}")
        assert table.panel.stop is stop
    assert table.match.record.stop is None


def test_a_stop_comes_back_after_a_relaunch_with_its_cards_and_its_guide(launch):
    table = launch(7)
    set_out(table)
    table.click(*map(str, TAIPEI.answer.back), Row.BACK)
    table.window.close()
    table = launch()
    table.settle()
    assert table.table.findChildren(Guide)[-1].step.row is Row.MIDDLE
    assert table.table.art.mix.picture.id == TAIPEI.outfit["pictures"]


def test_locked_cards_are_lent_for_the_stop_and_cannot_be_kept(table):
    pass_stops(table, 1)
    set_out(table)
    assert table.table.art.mix.picture.id == "builtin/hakka"
    table.keys("Ctrl+D")
    assert "builtin/hakka" not in table.panel.choice.values()
    table.keys("Esc")
    table.new_match(3)
    assert table.table.art.mix.picture.id == "builtin/classic"
    assert table.game.collection.purse.bought == set()


def test_a_coach_that_is_always_on_does_not_forfeit_the_star_for_skill(table):
    set_out(table)
    table.game.settings.prefer(coach="always")
    for _ in range(TAIPEI.rounds):
        table.game.settings.prefer(muted=True)
        best = hints_for(table.match, 0).best
        table.click(*map(str, best.back), Row.BACK, *map(str, best.middle), Row.MIDDLE)
        for _ in range(2):
            table.keys("Return")
            table.settle()
    assert progress_of(table.game.saving.store, 1).has(TAIPEI, TAIPEI.goals[-1])


def test_the_opponents_of_a_stop_cannot_be_changed(table):
    set_out(table)
    table.keys("F2")
    table.press("seat:1")
    assert not table.panel.named("bot").isEnabled()


def test_the_map_and_the_stars_are_told_to_a_screen_reader_and_take_a_touch(table):
    pass_stops(table, 1)
    table.keys("Ctrl+J")
    taipei, finger = table.panel.named("stop:taipei"), QTest.createTouchDevice()
    assert taipei.accessibleName() == "Stop 1 · Taipei, 1 star won"
    point, handle = taipei.mapTo(table.window, taipei.rect().center()), table.window.windowHandle()
    QTest.touchEvent(handle, finger).press(0, point, handle).commit()
    QTest.touchEvent(handle, finger).release(0, point, handle).commit()
    told = [label.accessibleName() for label in table.panel.sheet.findChildren(QLabel)]
    assert "Star to win: Play to the end" in told
    assert sum(words.startswith("Star won: Skill") for words in told) == 1


def test_every_stop_fits_the_smallest_window_while_it_is_under_way(table):
    """In English, which is the longest."""
    tour = Tour(table.game.saving.store, table.game.matches, 1)
    pass_stops(table, len(stops()))
    for stop in stops():
        client = tour.start(stop)
        play_round(client)
        table.keys("Ctrl+J")
        check_panel(table)
        table.keys("Esc")
        client.send(End())
        table.keys("Return")
        check_panel(table)
        table.keys("Esc")


def test_both_kinds_of_help_say_that_they_cost_the_star_while_it_is_at_stake(table):
    def warned():
        table.settle()
        return ["Costs the skill star" in table.stage.buttons[action].spoken for action in ("hint", "arrange")]

    assert warned() == [False, False]
    set_out(table)
    assert warned() == [False, False]
    table.keys("A", "Return", "Return", "Return")
    assert warned() == [True, True]
    check_table(table)
    table.click("arrange")
    assert warned() == [False, False]
