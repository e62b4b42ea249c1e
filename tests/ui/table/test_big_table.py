"""Five to eight seats in the window, outside the showdown."""

from dataclasses import replace
from itertools import combinations

import pytest
from PySide6.QtCore import QPointF, QRectF

from tests.ui.pairs import with_each_language
from tests.ui.test_fit import check_panel, check_table, cut_short  # noqa: F401
from tests.ui.together.guests import until
from thirteen_qt.core.setting import Row
from thirteen_qt.match.players import Kind
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.text.names import plain_name
from thirteen_qt.ui.table.arranging import ArrangingStage
from thirteen_qt.ui.table.finale import FinaleStage
from thirteen_qt.ui.table.layout import ArrangingLayout
from thirteen_qt.ui.table.waiting import CoverStage, GatherStage


def start(table, players, people=(1,), rules="fujian-jokers"):
    setup = table.game.matches.setup
    table.game.matches.start(setup.plan_for(preset(rules), people, setup.last_bots[: players - len(people)], 1), 117)


def names(table):
    return [plain_name(seat.player) for seat in table.table.seats]


@pytest.mark.parametrize("width", [900, 960, 1067, 1400])
@pytest.mark.parametrize("players", [5, 6, 7, 8])
def test_seats_go_round_clockwise_and_take_nothing_from_the_players_own_cards(players, width):
    big, usual = ArrangingLayout(width, players), ArrangingLayout(width, 4)
    assert [big.row(row) for row in Row] == [usual.row(row) for row in Row]
    assert (big.fan(0, 13), big.slot(Row.BACK, 0)) == (usual.fan(0, 13), usual.slot(Row.BACK, 0))
    seats = [big.seat(seat) for seat in range(players)]
    around = [
        big.row(Row.FRONT),
        big.horse,
        big.scores_button,
        big.suggestions_title(5),
        QRectF(-big.edge, 12, 256, 32),
    ]
    assert not any(one.intersects(other) for one, other in combinations([*seats, *around], 2))
    slopes = [seat.center().x() / (600 - seat.center().y()) for seat in seats[1:]]
    assert slopes == sorted(slopes)


def test_a_table_of_four_has_cards_for_four_and_a_smaller_one_hides_the_rest(table):
    assert len(table.table.all_cards) == 52
    table.new_match(1, 8)
    table.new_match(1, 2)
    table.settle()
    assert sum(item.isVisible() for item in table.table.all_cards) == 26


def test_eight_are_dealt_as_quickly_as_four(table):
    def time_to_deal(players):
        start(table, players)
        elapsed = 0
        while table.stage.is_dealing:
            table.table.animator.advance(10)
            elapsed += 10
        return elapsed

    assert time_to_deal(8) <= time_to_deal(4) + 20


def test_seven_opponents_are_different_characters_and_each_is_read_out_and_can_be_clicked(table):
    table.new_match(1, 8)
    table.settle()
    seats = table.table.seats
    assert len({seat.player.bot for seat in seats}) == len({seat.player.avatar for seat in seats}) == 8
    narrator = table.window.view.start_narrator()
    narrator.describe()
    heard = [narrator.stand_ins[seat].accessibleName() for seat in seats]
    assert all(name in words for name, words in zip(names(table), heard, strict=True))
    table.click(seats[6])
    table.type("name", "Auntie Wu")
    table.keys("Return")
    assert names(table)[6] == "Auntie Wu"


def test_an_opponent_who_was_chosen_for_a_small_table_is_not_seated_again_when_it_grows(table):
    table.keys("Ctrl+N")
    table.choose("sitter:1", table.panel.named("sitter:1").itemText(4))
    chosen = table.panel.named("sitter:1").currentText()
    table.press("players:8")
    seated = [table.panel.named(f"sitter:{seat}").currentText() for seat in range(8)]
    assert "Prince Ribbit" in chosen
    assert (seated[1], len(set(seated))) == (chosen, 8)


def test_bots_think_one_by_one_and_not_while_a_card_is_held(table, monkeypatch):
    start(table, 8)
    thinking, asked, at_once = table.match.runner._thinking, set(), []
    ask = thinking.turn

    def watched(bot, view):
        at_once.append(sum(not turn.done() for turn in asked if turn is not thinking._turns.get((bot, view))))
        asked.add(turn := ask(bot, view))
        return turn

    monkeypatch.setattr(thinking, "turn", watched)
    table.table.animator.finish()
    held = table.pick_up(table.stage.layout.fan(6, 13).rect.center(), QPointF(0, 300))
    table.table.animator.finish()
    assert table.stage.hints.suggestions
    table.game.presenter._use_answers()
    assert not asked
    table.let_go(held)
    until(lambda: len(table.match.view.ready) == 7)
    assert (len(asked), max(at_once)) == (7, 0)


@pytest.mark.parametrize(
    ("language", "size", "players"),
    with_each_language(((900, 600), 8), ((780, 460), 7), ((1920, 1080), 6), ((800, 500), 5), ((800, 500), 8)),
)
def test_the_new_match_the_table_the_winner_and_the_scores_fit(launch, cut_short, language, size, players):  # noqa: F811
    table = launch(7, language, size=size)
    table.game.settings.prefer(text_size="larger")
    table.game.navigator._new_match(rules=preset("fujian-jokers"))
    table.press(f"players:{players}")
    check_panel(table)
    table.keys("Esc")
    start(table, players)
    table.keys("A")
    table.settle()
    seats, cards = table.table.seats, table.table.cards
    for seat, hand in zip(seats[1:], cards[1:], strict=True):
        held = [item for item in hand if item.isVisible()]
        assert len(held) == 3
        assert all(item.pose.rect.top() > seat.frame.center().y() - 1 for item in held), "they leave the name clear"
    check_table(table)
    table.keys("Return")
    table.settle()
    table.keys("Return")
    assert isinstance(table.stage, FinaleStage)
    assert len(seats) == players
    check_table(table)
    table.keys("L")
    check_panel(table)
    assert cut_short == []


@pytest.mark.parametrize("winners", [1, 2, 3, 7])
def test_any_number_can_share_the_win(table, cut_short, winners):  # noqa: F811
    start(table, 8)
    table.keys("A", "Return", "Return", "Return")
    totals = [8 - winners] * winners + [-winners] * (8 - winners)
    scores = zip(table.match.record.standings, totals, strict=True)
    standings = tuple(score._replace(points=points, rounds=1) for score, points in scores)
    record = replace(table.match.record, standings=standings, played=1)
    table.table.play(FinaleStage(table.table, record, has_earlier=True, best=None, prizes={1: 5}, losses=[0] * 8))
    check_table(table)
    assert table.stage.title.text.startswith(f"{winners} players" if winners > 2 else "Player")
    assert cut_short == []


@pytest.mark.parametrize("people", [8, 5])
def test_people_take_turns_at_a_table_of_eight_and_nobody_sees_anothers_cards(table, people):
    roster = table.game.saving.roster
    ids = [1, *(roster.add_person(f"Cousin {n}", ["builtin/cat"]).id for n in range(1, people))]
    start(table, 8, ids)
    for person in ids:
        assert (type(table.stage), table.table.seats[0].player.id) == (CoverStage, person)
        assert not any(item.card for item in table.table.all_cards)
        assert {seat.player.id for seat in table.table.seats if seat.has_had_turn} == set(ids[: ids.index(person)])
        table.keys("Return")
        table.settle()
        assert isinstance(table.stage, ArrangingStage)
        assert sorted(item.card.face for item in table.table.all_cards if item.card) == sorted(table.hand)
        table.keys("A", "Return")
    assert isinstance(table.stage, GatherStage)
    assert not any(seat.has_had_turn for seat in table.table.seats)
    check_table(table)
    table.keys("Return")
    table.settle()
    table.keys("Return")
    assert sum(seat.player.kind is Kind.PERSON for seat in table.table.seats) == people
    assert (len(table.table.seats), sum(table.stage.totals)) == (8, 0)
