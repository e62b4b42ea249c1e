from dataclasses import replace

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest

from tests.matches import evening
from tests.samples import LAN, plays
from tests.showdown_rounds import BANKED, EVERY_KIND, FIVE, JOKERS, MOON_SHOT, NATURALS_AND_A_FOUL, TWO_HORSES
from tests.ui.pairs import with_each_language
from tests.ui.story import show_again_and_skip, show_round, watch
from tests.ui.table.test_showdown import at_rest, written
from tests.ui.test_access import spoken
from tests.ui.test_fit import check_table, cut_short  # noqa: F401
from thirteen_qt.core.cards import Card
from thirteen_qt.core.entry import Entry
from thirteen_qt.core.setting import Row
from thirteen_qt.match.commands import Arrive, ChangeLineup, EnterRound
from thirteen_qt.match.ladder import ladder
from thirteen_qt.match.lineup import Lineup
from thirteen_qt.match.players import Kind, Participant
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.store.rows import now
from thirteen_qt.text.names import player_name
from thirteen_qt.ui.table.showdown.big.scenery import RungItem
from thirteen_qt.ui.table.showdown.scenery import Points


def lane_of(table, seat):
    return next(lane for lane in table.stage.lanes if lane.seat == seat)


def names(table):
    return [player_name(seat.player) for seat in table.table.seats]


def from_the_top(table, kind):
    return sorted((item for item in table.table.items() if isinstance(item, kind)), key=lambda item: item.y())


def start_match(table, players, rounds=3):
    matches = table.game.matches
    matches.start(matches.setup.plan_for(JOKERS, [1], matches.setup.last_bots[: players - 1], rounds), 7)


def test_each_row_sorts_the_lanes_into_its_ladder_with_its_cards_and_points(table):
    show_round(table, FIVE, JOKERS)
    animator, crew = table.table.animator, table.stage.crew
    for row in Row:
        while not from_the_top(table, Points):
            animator.advance(25)
        for _ in range(24):
            animator.advance(25)
        rungs, lanes = ladder(table.stage.result, row), from_the_top(table, RungItem)
        assert [item.points for item in from_the_top(table, Points)] == [rung.points for rung in rungs]
        assert [lane.wins for lane in lanes] == [rung.place == 1 for rung in rungs]
        for rung, lane in zip(rungs, lanes, strict=True):
            assert all(lane.frame.contains(item.pose.rect.topLeft()) for item in crew.row(rung.seat, row))
        shown = {item for item in table.table.all_cards if item.isVisible()}
        assert shown == {item for seat in crew.seats for item in crew.row(seat, row)}
        assert all(item.turn == 1 for item in shown)
        while from_the_top(table, Points):
            animator.advance(25)


def test_a_round_takes_about_ten_seconds_however_many_sweeps_it_has(table):
    show_round(table, MOON_SHOT, replace(JOKERS, sweep=preset("western-1-6").sweep))
    seen = watch(table)
    assert seen.calls == [("18 sweeps!", "")]
    assert 9500 <= seen.lasted <= 10_700


@pytest.mark.parametrize(
    ("hands", "rules", "heard"),
    [
        (FIVE, JOKERS, "paired_flush five_of_a_kind third_sweep gain"),
        (MOON_SHOT, TWO_HORSES, "bonus bonus third_sweep horse moon_shot gain"),
        (NATURALS_AND_A_FOUL, BANKED, "foul bonus natural natural loss"),
    ],
)
def test_each_moment_is_heard_and_a_skip_at_any_time_ends_alike(table, hands, rules, heard):
    show_round(table, hands, rules)
    seen, wanted = watch(table), at_rest(table)
    assert [name for name in seen.sounds if name not in ("flip", "points")] == heard.split()
    for time in range(0, seen.lasted, 1150):
        show_again_and_skip(table, time)
        assert at_rest(table) == wanted, time
        assert {(item.card, item.opacity(), item.tucked_at) for item in table.table.all_cards} == {(None, 1, None)}


def test_two_horses_ride_in_together_and_a_home_run_over_seven_has_its_own_words(table):
    show_round(table, MOON_SHOT, TWO_HORSES)
    who = names(table)
    assert watch(table).calls[-3:] == [
        ("The horse!", f"{who[0]} & {who[5]} win and lose double, except against each other"),
        ("×2", ""),
        ("Home run to the moon!", f"{who[0]} sweeps all 7 opponents"),
    ]


def test_a_small_table_has_the_new_moments_and_shows_what_a_joker_stands_for(table):
    show_round(table, ("Ks 8h 3d | 9s 7s Jk 6s 2s | Qc Qd Qh Qs Jk", LAN), JOKERS)
    name = names(table)[0]
    assert watch(table).calls[:2] == [
        ("Paired flush!", f"{name} beats any plain flush"),
        ("Five of a kind!", f"Five blessings for {name}: +9 for each win"),
    ]
    jokers = [item for item in table.stage.crew.cards[0] if item.card.is_joker]
    assert [(item.stands_for.rank, item.pose.height) for item in jokers] == [(9, 78), (12, 78)]
    assert jokers[0].stands_for == Card.parse("9s")
    assert "Middle, Paired flush: 9 of spades, 7 of spades, Joker as 9 of spades" in table.stage.announcement


def test_six_of_a_kind_is_celebrated_as_a_natural(table):
    six = "7s 7s 7h 7h 7d 7c Ks 9h 9c 3s 2d Jh 4s"
    show_round(table, (six, LAN), replace(JOKERS, extra_suits=2))
    assert ("Six of a kind", f"{names(table)[0]}: 20 from each player") in watch(table).calls


def test_a_click_a_tap_or_a_key_shows_a_players_duels(table, monkeypatch):
    show_round(table, MOON_SHOT, TWO_HORSES)
    stage, who = table.stage, names(table)
    table.keys("Return")
    table.click(lane_of(table, 5))
    assert stage.announcement.startswith(f"{who[5]} loses, −74.")
    assert stage.announcement.count("against ") == 7
    assert {"Two horses: not doubled", "Cap +4", "loss: −1, bonus −3"} <= set(written(table, monkeypatch))
    order = [lane.seat for lane in stage.lanes]
    table.keys("Up")
    assert stage.chosen == order[order.index(5) - 1]
    table.keys("Esc")
    assert stage.chosen is None
    table.keys("Z")
    assert stage.chosen == 0
    finger, window, point = QTest.createTouchDevice(), table.window.windowHandle(), table.point(lane_of(table, 0))
    QTest.touchEvent(window, finger).press(0, point, window).commit()
    QTest.touchEvent(window, finger).release(0, point, window).commit()
    assert stage.chosen is None


def test_a_screen_reader_hears_the_verdict_the_standings_and_every_hand(table):
    show_round(table, FIVE, JOKERS)
    things, announced = spoken(table)
    who = names(table)
    assert announced.startswith(f"You win, +83. Place 1, {who[0]}: +83 this round, +83 in the match. Place 2,")
    assert "Front, Pair: Joker as K of spades, K of diamonds, 4 of clubs." in announced
    assert sum("Back, " in words for words in things) == 5
    while table.table.focused is not lane_of(table, 3):
        table.keys("Tab")
    table.keys("Space")
    assert spoken(table)[1].startswith(f"{who[3]} loses, −29.")


def test_with_no_motion_the_result_comes_at_once_with_its_biggest_moment(table, monkeypatch):
    heard = []
    table.game.settings.prefer(speed="none")
    table.table.sounded.connect(heard.append)
    show_round(table, MOON_SHOT, JOKERS)
    assert (table.stage.is_over, heard[-1]) == (True, "moon_shot")
    assert {"Home run", "5 sweeps", "Swept by 4", "Paired flush 7"} <= set(written(table, monkeypatch))


@pytest.mark.parametrize(("language", "size"), with_each_language(((800, 500),), ((1920, 1080),)))
def test_the_result_and_every_duel_fit_with_the_largest_text(launch, cut_short, language, size):  # noqa: F811
    table = launch(7, language)
    table.game.settings.prefer(text_size="larger")
    table.window.resize(*size)
    for hands, rules in EVERY_KIND[2:]:
        show_round(table, hands, rules)
        for key in ("Esc", "Z", "Down"):
            table.keys(key)
            check_table(table)
    assert cut_short == []


def test_a_match_of_eight_shows_its_standings_and_gives_the_table_back(table, qtbot):
    start_match(table, 8)
    table.settle()
    purse = table.table.purse.frame
    table.keys("A", "Return", "Return", "Return")
    table.settle()
    assert table.table.purse.frame == purse
    assert all(item.isVisible() for item in (*table.table.seats, *table.table.cards[0]))
    assert all(any(item.isVisible() for item in hand) for hand in table.table.cards)
    table.assert_cards_are_in_place()
    table.keys("A", "Return")
    table.table.animator.advance(700)
    table.window.resize(1000, 640)
    qtbot.waitUntil(lambda: table.stage.is_over)
    check_table(table)
    record = table.match.record
    lanes = sorted(table.stage.lanes, key=lambda lane: lane.y())
    assert [lane.standing.points for lane in lanes] == [score.points for score in record.ranking]
    assert [lane.standing.place for lane in lanes] == [record.place_of(score.points) for score in record.ranking]
    qtbot.waitUntil(lambda: not any(timer.isActive() for timer in table.window.findChildren(QTimer)), timeout=60000)


def test_a_natural_that_waited_beside_the_ladder_is_fanned_out_whole(table):
    show_round(table, NATURALS_AND_A_FOUL, BANKED)
    cards = table.stage.crew.cards[4]
    while not all(item.turn == 1 for item in cards):
        table.table.animator.advance(50)
    assert {(item.isVisible(), item.tucked_at) for item in cards} == {(True, None)}


def test_a_remark_lies_beside_the_coach_until_remarks_are_switched_off(table, monkeypatch):
    start_match(table, 8)
    table.keys("A", "Return")
    check_table(table)
    assert table.table.reactions.said[1] in written(table, monkeypatch)
    narrow = table.stage.buttons["review"].frame.width()
    table.game.settings.prefer(lines=False)
    assert not table.stage.remark.isVisible()
    assert table.stage.buttons["review"].frame.width() > 2 * narrow


def test_with_real_cards_whoever_sits_out_keeps_a_place_and_a_replay_has_only_its_round(table, monkeypatch):
    table.add_people("Bo", "Lan", "Kai", "Yu", "Ming")
    people = [person.id for person in table.game.saving.roster.people]
    table.game.matches.start(replace(evening(JOKERS, people[:5]), seats=5))
    table.match.send(EnterRound(Entry.of(plays(*FIVE)), now()))
    table.keys("Return", "Return")
    table.match.send(Arrive(Participant(Kind.PERSON, people[5])))
    table.match.send(ChangeLineup(Lineup.of([people[5], *people[1:5]])))
    table.match.send(EnterRound(Entry.of(plays(*FIVE[1:], FIVE[0])), now()))
    check_table(table)
    # The first player has 83 points, and is not at the table.
    assert [lane.standing[1:3] for lane in table.stage.lanes] == [(2, 33), (3, -2), (4, -4), (5, -31), (6, -79)]
    assert {"Match", "Undo", "Correct this round…"} <= set(written(table, monkeypatch))
    table.game.navigator._replay(next(table.game.saving.store.rounds()), None)
    check_table(table)
    assert table.stage.verdict.spoken == "Player wins, +83."
    assert "Match" not in written(table, monkeypatch)
