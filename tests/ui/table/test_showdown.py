import re
from dataclasses import replace

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from tests.matches import plan
from tests.samples import BO, KAI, KAI_FOULS, LAN, MEI, NATURAL_DEAL
from tests.ui.story import show_again_and_skip, show_round, watch
from tests.ui.test_fit import check_table, cut_short  # noqa: F401
from thirteen_qt.core.cards import Card
from thirteen_qt.core.scoring import Reason
from thirteen_qt.core.setting import Row
from thirteen_qt.match.highlights import net, row_rank
from thirteen_qt.packs.parts import Picture
from thirteen_qt.render.card import card_image
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.text.names import player_name
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table import effects
from thirteen_qt.ui.table.showdown.grid import paid_in
from thirteen_qt.ui.table.showdown.hand_plate import badges
from thirteen_qt.ui.table.showdown.layout import CENTRE, LARGE_CARD
from thirteen_qt.ui.table.showdown.scenery import Points, RowTag

PLAIN = (BO, LAN, KAI, "Qc 9c 9d | Qd Qh 2s 2d 9h | 3s 4s 5s 6s 7s")
EVERYTHING = replace(preset("taiwan"), horse=Card.parse("Kd"), cap=24, foul=6)


def at_rest(table):
    shown = [item for item in table.table.items() if item.isVisible()]
    return sorted(
        (type(item).__name__, round(item.x()), round(item.y()), item.opacity(), item.scale(), item.rotation())
        for item in shown
        if item.parentItem() is None
    )


def written(table, monkeypatch):
    """Every text that the table draws."""
    texts = []
    with monkeypatch.context() as patch:
        for name in ("draw_text", "draw_paragraph"):
            patch.setattr(look, name, lambda painter, rect, text, *rest, **more: texts.append(text))
        table.table.redraw()
        table.window.view.grab()
    return texts


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_plain_round_turns_each_row_large_from_the_weakest_in_about_six_seconds(table, players):
    show_round(table, PLAIN[:players], preset("western-2-4"))
    seen, result = watch(table), table.stage.result
    assert 5500 <= seen.lasted <= 6500
    assert seen.calls == []
    for row, first in zip(Row, (0, 3, 8), strict=True):
        turned = [(seat, height) for seat, place, height in seen.turned if place == first]
        standings = [row_rank(result, seat, row) for seat, _ in turned]
        assert [height for _, height in turned] == [LARGE_CARD] * players
        assert standings == sorted(standings)
    assert [place for _, place, _ in seen.turned if place in (0, 3, 8)] == sorted([0, 3, 8] * players)


def test_a_bonus_is_called_and_every_point_flies(launch, monkeypatch):
    coins = []
    monkeypatch.setattr(effects, "fly_points", lambda table, points, *rest: coins.append(points))
    table = launch(31)
    table.keys("A", "Return")
    name, result = player_name(table.table.seats[1].player), table.stage.result
    assert watch(table).calls == [("Straight flush in the back!", f"{name}: +3 for each win")]
    assert sum(coins) == sum(paid.points for paid in result.payments)
    assert tuple(seat.score for seat in table.table.seats) == result.totals


@pytest.mark.parametrize(
    ("hands", "rules", "heard"),
    [
        ((MEI, BO, LAN, KAI), preset("taiwan"), "rare bonus rare sweep second_sweep third_sweep home_run gain"),
        ((KAI_FOULS, BO, LAN), preset("mau-binh"), "foul loss"),
        ((BO, MEI, LAN, KAI_FOULS), preset("pusoy"), "foul gain"),
        ((BO, MEI), EVERYTHING, "rare bonus rare sweep horse loss"),
    ],
)
def test_each_moment_is_heard_and_a_skip_at_any_time_ends_alike(table, hands, rules, heard):
    show_round(table, hands, rules)
    seen, wanted = watch(table), at_rest(table)
    assert [name for name in seen.sounds if name not in ("flip", "points")] == heard.split()
    for time in range(0, seen.lasted, 950):
        show_again_and_skip(table, time)
        assert at_rest(table) == wanted, time
        assert all(item.turn == 1 for hand in table.stage.crew.cards for item in hand)


def test_each_further_sweep_has_a_call_of_its_own(table):
    show_round(table, (MEI, BO, LAN, KAI), preset("taiwan"))
    winner, *losers = (player_name(seat.player) for seat in table.table.seats)
    assert watch(table).calls[-4:-1] == [
        (call, f"{winner} sweeps {', '.join(losers[:count])}")
        for count, call in enumerate(("Sweep!", "Double sweep!", "Triple sweep!"), start=1)
    ]


def test_the_horse_holds_up_its_card_and_puts_everything_back(table):
    show_round(table, (BO, MEI), EVERYTHING)
    scene, heard = table.table, []
    scene.sounded.connect(heard.append)
    depths = [seat.zValue() for seat in scene.seats]
    while "horse" not in heard:
        scene.animator.advance(50)
    card = next(item for item in scene.all_cards if item.card == EVERYTHING.horse)
    assert (card.destination.height, card.rings) == (LARGE_CARD, (look.HORSE,))
    scene.settle()
    assert card.pose.height < LARGE_CARD
    assert [seat.zValue() for seat in scene.seats] == depths


def test_a_tap_skips_and_taps_open_and_read_the_grid(table):
    finger, window = QTest.createTouchDevice(), table.window.windowHandle()

    def tap(target):
        point = table.point(target)
        QTest.touchEvent(window, finger).press(0, point, window).commit()
        QTest.touchEvent(window, finger).release(0, point, window).commit()

    table.keys("A", "Return")
    assert not table.stage.is_over
    tap(CENTRE)
    assert table.stage.is_over
    tap("details")
    tap(table.stage.grid.cell_frame((2, Row.BACK)).center())
    assert (table.stage.account.isVisible(), table.stage.account.cell) == (True, (2, Row.BACK))


@pytest.mark.parametrize(
    ("hands", "rules", "crowned"),
    [
        ((BO, LAN), "classic", []),
        ((BO, MEI, KAI), "classic-flush", ["Three of a kind Q"]),
        ((BO, MEI, KAI), "pusoy", ["High card A", "Three of a kind Q"]),
    ],
)
def test_the_crown_of_a_row_is_for_those_who_won_all_their_duels_in_it(table, hands, rules, crowned):
    show_round(table, hands, preset(rules))
    while not any(isinstance(item, Points) for item in table.table.items()):
        table.table.animator.advance(50)
    assert sorted(tag.made for tag in table.table.items() if isinstance(tag, RowTag) and tag.leads) == crowned


def test_a_card_on_dark_paper_has_an_edge(table):
    for picture in table.table.catalogue.all(Picture):
        image = card_image(replace(table.table.art.mix, picture=picture), Card.parse("7s"), 140)
        if (paper := QColor(picture.paper).lightness()) < 100:
            assert image.pixelColor(0, 70).lightness() > paper + 60, picture.id


def test_no_timer_runs_at_the_verdict_or_the_finale(table, qtbot):
    table.game.matches.start(plan("taiwan", rounds=1), NATURAL_DEAL)
    table.keys("V", "Return")
    for _ in ("the verdict", "the finale"):
        table.settle()
        qtbot.waitUntil(lambda: not any(timer.isActive() for timer in table.window.findChildren(QTimer)), timeout=60000)
        assert table.table.reactions.bubble.isVisible()
        table.keys("Return")


def test_with_no_motion_the_biggest_moment_is_heard_told_and_marked(table):
    heard = []
    table.game.settings.prefer(speed="none")
    table.table.sounded.connect(heard.append)
    show_round(table, (MEI, BO, LAN, KAI), preset("taiwan"))
    assert heard[-1] == "home_run"
    assert table.stage.announcement.count("A home run") == 3
    assert [splat.isVisible() for splats in table.stage.splats.values() for splat in splats] == [True] * 9


@pytest.mark.parametrize("language", ["en", "zh_TW"])
@pytest.mark.parametrize(("rules", "deal"), [("classic", 1), ("taiwan", 46), ("pusoy", 4)])
def test_at_rest_there_are_at_most_25_numbers_and_the_grid_is_one_click_away(
    launch, monkeypatch, language, rules, deal
):
    table = launch(7, language)
    table.game.matches.start(plan(rules), deal)
    table.settle()
    table.click(*map(str, table.draft.loose[:3]), Row.FRONT)
    table.keys("A", "Return", "Return")
    assert 12 <= len(re.findall(r"\d+(?:\.\d+)?", " ".join(written(table, monkeypatch)))) <= 25
    table.click("details")
    assert (table.stage.grid.isVisible(), table.stage.verdict.isVisible()) == (True, False)
    table.keys("Esc")
    assert (table.stage.grid.isVisible(), table.stage.verdict.isVisible()) == (False, True)


def test_a_sweep_and_a_natural_are_kept_apart(table):
    table.game.matches.start(plan("taiwan"), 46)
    table.keys("V", "Return", "Return")
    result = table.stage.result
    assert [[words for words, _ in badges(result, seat)] for seat in range(4)] == [[], [], ["Swept"], ["Sweep"]]
    assert table.stage.grid.columns[3:] == [Reason.SWEEP, Reason.NATURAL]
    assert [net(paid_in(result, column), 3) for column in (Reason.SWEEP, Reason.NATURAL)] == [3, -4]


def test_a_natural_takes_the_table_after_the_rows(table):
    table.game.matches.start(plan("taiwan"), NATURAL_DEAL)
    table.keys("V", "Return")
    seen = watch(table)
    assert [seat for seat, _, _ in seen.turned[-13:]] == [0] * 13
    assert "natural" in seen.sounds


def test_a_click_on_a_hand_gives_its_verdict_by_name(table):
    show_round(table, (BO, MEI, LAN), preset("classic"))
    table.settle()
    assert table.stage.verdict.spoken.startswith("You lose, −9.")
    table.click(table.stage.plates[1])
    assert table.stage.verdict.spoken.startswith(f"{player_name(table.table.seats[1].player)} wins, +18.")


def test_a_screen_reader_is_told_the_players_own_front(table):
    table.keys("A", "Return", "Return")
    assert "Player. Front, " in table.stage.announcement
    table.keys("Z")
    assert table.stage.announcement.startswith("Player · Front · ")
    assert table.stage.announcement.count("against ") == 3


@pytest.mark.parametrize("language", ["en", "zh_TW"])
def test_long_scores_fit_with_the_largest_text(launch, cut_short, language):  # noqa: F811
    table = launch(7, language)
    table.game.settings.prefer(text_size="larger")
    sweep = replace(EVERYTHING.sweep, multiplier=10)
    bonuses = tuple(tuple(999 if points else 0 for points in row) for row in EVERYTHING.bonuses)
    huge = replace(EVERYTHING, sweep=sweep, cap=9999, foul="rows", bonuses=bonuses)
    show_round(table, (MEI, BO, LAN, KAI_FOULS), huge)
    assert table.stage.result.totals[0] > 9999
    check_table(table)
    table.keys("Z")
    check_table(table)
    assert cut_short == []


def test_the_end_of_a_match_shows_its_best_hand_and_fills_the_purse(table, dealer):
    dealer.coming = [1, 1, 1, 2, 1, 1]
    table.game.matches.start(plan(rounds=6))
    for _ in range(6):
        table.keys("A", "Return", "Return")
        before = table.table.purse.balance
        table.keys("Return")
    check_table(table)
    best, rounds = table.stage.best, list(table.game.saving.store.rounds())
    assert best.played.totals[best.seat] == max(max(played.totals) for played in rounds)
    assert [item.card for item in table.table.all_cards if item.isVisible()] == list(best.played.plays[best.seat].cards)
    assert (table.stage.prize.spoken, table.table.purse.balance) == ("Winner's prize: 3 coins", before + 3)
