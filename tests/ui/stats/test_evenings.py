"""The record's evenings, periods and leaderboard. Every expected total is added up by hand from the rounds here."""

import csv
import json
from datetime import date

import pytest
from PySide6.QtCore import QDate, QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QProgressBar

from tests.evenings import AMY, BO, CY, GUEST_KAI, GUEST_MEI, add_family, hosted_match, score, set_clock, totals_of
from tests.matches import evening, plan, play_round
from tests.ui.driver import LEFT, NO_KEYS
from tests.ui.pairs import with_each_language
from tests.ui.test_access import check_tab_stops
from tests.ui.test_fit import check_panel, cut_short  # noqa: F401
from thirteen_qt.cli.main import main
from thirteen_qt.match.nights import latest_new_year
from thirteen_qt.match.players import Player
from thirteen_qt.store.evenings import end_evening, going_evening, load_evening, name_evening
from thirteen_qt.store.statistics import Statistics
from thirteen_qt.text.isolation import isolated


def play_new_year(table, monkeypatch):
    """Two evenings of the New Year of 2026, with one before it and one after. It is then the 10th of March."""
    store, keys = table.game.saving.store, []
    add_family(store)
    table.game.saving.roster.players |= store.players()
    for night, players, rounds in (
        ("02-01T20", (AMY, BO), [(50, -50)]),
        ("02-16T23", (AMY, BO, GUEST_MEI), [(-4, 1, 3), (-6, 2, 4)]),
        ("02-19T02", (BO, GUEST_MEI, CY), [(-5, -1, 6)]),
        ("03-09T20", (CY, AMY), [(30, -30)]),
    ):
        keys.append(hosted_match(store, players, *rounds, at=set_clock(monkeypatch, f"2026-{night}:00")))
        end_evening(store, keys[-1])
    set_clock(monkeypatch, "2026-03-10T20:00")
    return keys


@pytest.fixture
def nights(table, monkeypatch):
    return play_new_year(table, monkeypatch)


def lines(table, *columns, name="listing"):
    QApplication.processEvents()
    model = table.panel.named(name).model()
    cells = [[model.index(line, column).data() for column in columns] for line in range(model.rowCount())]
    return [" ".join(line).translate({ord(mark): None for mark in "\u2066\u2067\u2068\u2069"}) for line in cells]


def click_heading(table, column):
    header = table.panel.named("listing").horizontalHeader()
    point = header.mapTo(table.window, QPoint(header.sectionViewportPosition(column) + 20, 10))
    QTest.mouseClick(table.window.windowHandle(), LEFT, NO_KEYS, point)


def test_who_won_this_new_year_takes_three_clicks_and_is_copied(table, nights):
    table.keys("Home")
    table.settle()
    table.click(table.stage.tiles["record"])
    table.press("page:leaderboard")
    table.press("period:new_year")
    assert lines(table, 0, 1, 2, 4) == ["1 Mei (guest) +6 3", "1 Cy +6 1", "3 Bo −2 3", "4 Amy −10 2"]
    table.press("copy_picture")
    assert QGuiApplication.clipboard().image().width() > 1000


@pytest.mark.parametrize(
    ("tonight", "first"), [(date(2027, 2, 3), date(2026, 2, 15)), (date(2027, 2, 4), date(2027, 2, 4))]
)
def test_this_new_year_is_the_latest_that_has_begun(tonight, first):
    assert latest_new_year(tonight)[0] == first


def test_the_leaderboard_sorts_by_any_column_both_ways(table, nights):
    table.keys("Ctrl+R")
    table.press("page:leaderboard")
    table.press("period:year")
    assert lines(table, 1, 2) == ["Cy +36", "Amy +10", "Mei (guest) +6", "Bo −52"]
    click_heading(table, 1)
    assert lines(table, 0, 1) == ["2 Amy", "4 Bo", "1 Cy", "3 Mei (guest)"]
    click_heading(table, 5)
    assert lines(table, 1, 5) == ["Cy 100%", "Mei (guest) 67%", "Amy 25%", "Bo 0%"]
    click_heading(table, 5)
    assert lines(table, 1) == ["Bo", "Amy", "Mei (guest)", "Cy"]
    table.choose("sort", "Sort by: Rounds")
    assert lines(table, 1, 4) == ["Amy 4", "Bo 4", "Mei (guest) 3", "Cy 2"]


def test_a_free_range_keeps_the_small_hours_with_their_night(table, nights):
    table.keys("Ctrl+R")
    table.press("page:leaderboard")
    table.press("period:dates")
    table.panel.named("first").setSelectedDate(QDate(2026, 2, 18))
    table.panel.named("last").setSelectedDate(QDate(2026, 2, 17))
    table.press("primary")
    assert lines(table, 1, 2) == ["Cy +6", "Mei (guest) −1", "Bo −5"]


def test_a_past_range_leaves_out_what_its_match_played_later(table, monkeypatch):
    client = table.game.matches.start(evening(people=(AMY, BO)))
    for night, points in (("02-16", 1), ("03-09", 20)):
        score(client, (points, -points), at=set_clock(monkeypatch, f"2026-{night}T21:00"))
    table.keys("Ctrl+R")
    table.press("page:leaderboard")
    table.press("period:new_year")
    assert lines(table, 2) == ["+1", "−1"]


def test_games_against_the_computer_alone_count_only_when_asked_for(table):
    matches = table.game.matches
    solo = play_round(matches.start(plan(players=2))).totals[0]
    score(matches.start(evening(people=(AMY, BO))), (100, -100))
    table.keys("Ctrl+R")
    table.press("page:leaderboard")
    table.press("period:tonight")
    assert lines(table, 2, 4) == ["+100 1", "−100 1"]
    table.press("solo")
    assert (lines(table, 2, 4)[0], len(lines(table, 1))) == (f"+{100 + solo} 2", 3)


@pytest.mark.parametrize(("before", "within"), [(40, 30), (30, 40)])
def test_the_statistics_of_a_long_period_are_counted_while_the_window_lives(table, monkeypatch, before, within):
    monkeypatch.setattr("thirteen_qt.ui.stats.statistics._COUNTED_AT_ONCE", 10)
    client = table.game.matches.start(evening(people=(AMY, BO)))
    score(client, *[(1, -1)] * before, at=set_clock(monkeypatch, "2025-06-01T20:00"))
    score(client, *[(3, -3)] * within, at=set_clock(monkeypatch, "2026-06-01T20:00"))
    table.keys("Ctrl+R")
    table.press("page:statistics")
    box = table.panel.named("period")
    box.setCurrentIndex(box.findText("This year"))
    assert table.panel.sheet.findChild(QProgressBar)
    while table.panel.sheet.findChild(QProgressBar):
        QApplication.processEvents()
    assert f"+{3 * within}" in [label.text() for label in table.panel.sheet.findChildren(QLabel)]


def test_evenings_are_listed_renamed_and_reopened(table, nights):
    store = table.game.saving.store
    table.keys("Ctrl+R")
    table.press("page:evenings")
    assert lines(table, 0, 1, 2)[1:3] == ["New Year 2026, second day Cy 1", "Lunar New Year's Eve 2026 Mei 2"]
    table.panel.named("listing").choose(2)
    assert lines(table, 1, 2, name="totals") == ["Mei (guest) +7", "Bo +3", "Amy −10"]
    for typed, saved in (("Grandma's", "Grandma's"), ("", None)):
        table.press("rename")
        table.type("name", typed)
        table.keys("Return")
        assert load_evening(store, nights[1]).name == saved
    table.press("reopen")
    assert going_evening(store).id == nights[1]
    table.press("leaderboard")
    assert lines(table, 1, 2) == ["Mei (guest) +7", "Bo +3", "Amy −10"]


def test_a_guests_rounds_are_given_after_a_question_and_taken_back(table, nights):
    store = table.game.saving.store
    table.keys("Ctrl+R")
    table.press("page:evenings")
    table.press("guests")
    table.choose("person", isolated("Cy"))
    table.press("give")
    assert any("same round on 2026-02-19" in label.text() for label in table.panel.sheet.findChildren(QLabel))
    table.choose("evening", "Lunar New Year's Eve 2026 · 2 rounds")
    table.press("give")
    table.keys("Return")
    assert CY not in totals_of(store, nights[1])
    table.press("give")
    table.press("answer:0")
    assert (totals_of(store, nights[1])[CY], Statistics(store).tallies()[f"person:{CY}"]["points"]) == ((7, 2), 43)
    table.press("take_back")
    assert totals_of(store, nights[1]) == {AMY: (-10, 2), BO: (3, 2), GUEST_MEI: (7, 2)}


def test_a_match_that_was_put_right_before_its_guest_was_given_away_can_be_put_right_again(table, nights):
    store = table.game.saving.store
    table.keys("Ctrl+R")
    table.panel.named("listing").choose(2)
    table.press("delete")
    table.press("page:evenings")
    table.press("guests")
    table.choose("evening", "Lunar New Year's Eve 2026 · 1 round")
    table.choose("person", isolated("Cy"))
    for name in ("give", "answer:0", "primary", "page:history", "delete"):
        table.press(name)
    assert totals_of(store, nights[1]) == {AMY: (0, 0), BO: (0, 0), CY: (0, 0)}


def test_the_exports_name_the_evening(table, nights, tmp_path, capsys):
    name_evening(table.game.saving.store, nights[0], "=Ours")
    assert main(["history", "--json"]) == main(["history", "--csv", str(tmp_path / "a.csv")]) == 0
    rounds = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert [(one["evening"], one["evening_id"]) for one in rounds[:2]] == [
        ("=Ours", nights[0]),
        ("Lunar New Year's Eve 2026", nights[1]),
    ]
    exported = list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    assert [line["evening"] for line in exported[1:3]] == ["'=Ours", "Lunar New Year's Eve 2026"]


@pytest.mark.parametrize("way", ["page:evenings", "page:evenings guests", "page:evenings result", "page:leaderboard"])
def test_each_tab_stop_has_a_name_and_shows_the_focus(table, nights, way):
    table.keys("Ctrl+R")
    for name in way.split():
        table.press(name)
    check_tab_stops(table)


@pytest.mark.parametrize(("language", "size"), with_each_language([(780, 460)], [(1920, 1080)]))
def test_every_page_about_evenings_fits(launch, monkeypatch, cut_short, language, size):  # noqa: F811
    table = launch(7, language, size=size)
    play_new_year(table, monkeypatch)
    store, crowd = table.game.saving.store, range(30, 38)
    table.game.saving.roster.save(*(Player(key, "二阿姨", "builtin/cat") for key in crowd))
    hosted_match(store, crowd, (700, *[-100] * 7))
    hosted_match(store, (AMY, BO, GUEST_MEI, GUEST_KAI), (700, -300, -399, -1))
    score(table.game.matches.start(evening(people=(AMY, BO))), (0, 0))
    table.keys("Ctrl+R")
    for name in (
        *("page:evenings", "guests", "primary", "result", "page:winner", "end", "primary"),
        *("leaderboard", "period:new_year", "period:dates", "primary", "page:history"),
    ):
        table.press(name)
        table.window.grab()
        check_panel(table)
    assert cut_short == []
