"""A round that is entered by its order is celebrated, and its every point accounted for."""

from dataclasses import replace

import pytest

from tests.matches import evening
from tests.samples import BO, KAI, LAN, MEI
from tests.ui.pairs import with_each_language
from tests.ui.scorekeeper.test_big_table import words_on
from tests.ui.scorekeeper.test_evening import OURS, by_points, check_each_page, scores
from tests.ui.test_fit import check_table, squeezed
from thirteen_qt.core.entry import Entry
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.order_entry import FOUL, OrderEntry, Standing
from thirteen_qt.core.setting import parse_play
from thirteen_qt.core.strength import Category
from thirteen_qt.match import commands
from thirteen_qt.store.rows import now
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.table.showdown.scenery import Hero
from thirteen_qt.ui.table.stickers import Lettering
from thirteen_qt.ui.widgets.listing import Listing

NAMES = ("Bo", "Lan", "Kai", "Yu", "Ann", "Grandmother from Tainan", "Ming", "Wen", "Jo", "表哥", "Tai")
CAPPED = replace(OURS, cap=7)


def begin(table, people, seats):
    ids = [table.game.saving.roster.add_person(name, ["builtin/fox"]).id for name in NAMES[: people - 1]]
    table.game.matches.start(replace(evening(CAPPED, (1, *ids)), seats=seats))
    return table


def in_seat_order(players, specials=()):
    """The first seat wins every row, with three of a kind in front, and the second holds the horse."""
    order = tuple(map(Standing, range(players - len(specials))))
    front = (Standing(0, Category.THREE_OF_A_KIND), *order[1:])
    return commands.EnterRound(OrderEntry((None,) * len(order) + specials, (front, order, order), (1,)), now())


def watch(table):
    """Plays the celebration, and returns its calls with their notes."""
    calls = {}
    while not table.stage.is_over:
        table.table.animator.advance(100)
        calls |= {item.text: item.note for item in table.table.items() if isinstance(item, Lettering)}
    return calls


@pytest.mark.parametrize(("players", "home_run"), [(2, None), (4, "Home run!"), (8, "Home run to the moon!")])
def test_big_hands_sweeps_a_home_run_the_cap_and_the_horse_are_called(table, players, home_run):
    begin(table, players, players).match.send(in_seat_order(players))
    assert not any(line.isVisible() for line in table.stage.lines)
    calls = watch(table)
    assert calls["Three of a kind in front!"] == "Player: +2 for each win"
    assert calls["The horse!"] == "Bo wins and loses double"
    assert calls["Capped!"].startswith("A duel pays at most 7")
    assert (home_run in calls) == (players > 2) and any("weep" in call for call in calls)
    check_table(table)
    assert scores(table)["Player"] == 7 * players


def test_a_foul_and_a_natural_are_called_and_enter_only_skips(table):
    begin(table, 4, 4).match.send(in_seat_order(4, (FOUL, Natural.DRAGON)))
    calls = watch(table)
    assert calls["Foul!"] == "Lan" and calls["Dragon"] == "Kai: worth 36 in a duel"
    table.match.send(in_seat_order(4))
    table.keys("Return")
    assert table.stage.is_over and not table.window.panels
    table.match.send(in_seat_order(4))
    table.keys("Ctrl+Z")
    check_table(table)
    assert table.stage.announcement.startswith("Round 2. Player +28. Player: Home run!")


def test_with_no_motion_the_highlights_stay_on_the_scoreboard(table):
    table.table.animator.speed = 0
    begin(table, 3, 3).match.send(in_seat_order(3))
    assert table.stage.is_over and "Three of a kind in front!. Player sweeps Bo, Lan" in table.stage.news.spoken


def test_every_point_of_each_duel_is_accounted_for_also_from_the_list_of_rounds(table):
    """Three rows and the bonus are 5, the sweep doubles them, the cap gives 3 back, and the horse doubles the 7."""
    begin(table, 3, 3).match.send(in_seat_order(3))
    table.keys("Z")
    model = table.panel.sheet.findChildren(Listing)[-1].model()
    figures = [[model.index(line, place).data() for place in range(model.columnCount())] for line in range(3)]
    assert figures[-1] == ["Total", "+6", "+2", "+2", "+10", "−6", "+7", "+21"]
    assert ["Bo", "+3", "+1", "+1", "+5", "−3", "+7", "+14"] in figures
    assert "Bo saves 3, Lan saves 3" in words_on(table)
    table.keys("Esc")
    by_points(table, 1, 1)
    table.keys("Z", "L")
    assert not table.panel.named("account").isEnabled()
    table.keys("Down")
    table.press("account")
    assert "Round 1: every point" in words_on(table)


@pytest.mark.parametrize(("language", "size", "text"), with_each_language([(800, 500), "larger"]))
def test_twelve_fit_the_scoreboard_and_its_panels(launch, language, size, text):
    table = begin(squeezed(launch(7, language), size, text), 12, 8)
    table.match.send(in_seat_order(8, (FOUL, Natural.DRAGON)))
    check_table(table)
    for key in ("Z", "J", "L", "Ctrl+K"):
        table.keys(key)
        check_each_page(table)
        table.window.close_panels()


def test_the_leader_keeps_the_crown_while_sitting_out_and_no_purse_shows(table):
    begin(table, 5, 4)
    by_points(table, 500, -600, 90)
    table.match.send(commands.EnterRound(Entry.of(list(map(parse_play, (MEI, BO, LAN, KAI)))), now()))
    check_table(table)
    assert max(seat.score for seat in table.table.seats) > 0 and not any(seat.leading for seat in table.table.seats)
    assert table.stage.leader.isVisible() and table.stage.leader.spoken.startswith("Player leads with +500")
    assert not table.table.purse.isVisible()
    table.keys("Return")
    assert [line.player.id for line in table.stage.lines if line.is_leading] == [1]
    table.keys("Home")
    table.new_match(1)
    assert table.table.purse.isVisible()


def test_the_bar_names_the_round_that_is_celebrated_until_that_is_over(table, monkeypatch):
    titles = []
    begin(table, 3, 3)
    monkeypatch.setattr(table.table, "show_status", lambda title, note: titles.append(title))
    table.match.send(in_seat_order(3))
    assert titles[-1] == "Round 1"
    watch(table)
    assert titles[-1] == "Round 2"


def test_the_button_that_skips_a_home_run_covers_no_fielder(table):
    begin(table, 8, 8).table.animator.speed = 1
    table.match.send(in_seat_order(8))
    faces = []
    while not table.stage.is_over:
        skip = table.stage.buttons[Action.ADVANCE].frame
        on_show = [item.frame for item in table.table.items() if isinstance(item, Hero)]
        faces += [face.intersects(skip) for face in on_show if face.width() == 64]
        table.table.animator.advance(100)
    assert faces
    assert not any(faces)
