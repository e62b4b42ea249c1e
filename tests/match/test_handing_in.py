"""Real cards that each player enters alone."""

import json
from dataclasses import replace

import pytest

from tests.matches import evening
from thirteen_qt.core.cards import Card, parse_cards
from thirteen_qt.core.points_entry import PointsEntry
from thirteen_qt.core.scoring import score_round
from thirteen_qt.core.setting import Declaration, parse_play
from thirteen_qt.match.commands import (
    ChangeLineup,
    EnterRound,
    HandIn,
    KeepEntry,
    Refusal,
    RefusedError,
    TakeBack,
)
from thirteen_qt.match.half_entry import HalfEntry
from thirteen_qt.match.handed_in import Clash
from thirteen_qt.match.handing_in import hands_known_to
from thirteen_qt.match.start import new_match
from thirteen_qt.match.state import Phase
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.runner.dealers import numbered_deal
from thirteen_qt.runner.runner import Runner

ANN, BO, CY, DI, EVE = 1, 5, 6, 7, 9
ANNS = parse_play("4c 3d 2h | 9s 9d 8c 7h 5s | As Ad Kh Kc Qs")
BOS = parse_play("5c 4d 3h | Ts Td 8d 7c 6s | Js Jc Jd 2c 2d")
BOS_WITH_ANNS_ACE = parse_play("5c 4d 3h | Ts Td 8d 7c As | Js Jd Jc 2c 2d")
BOS_FOUL = parse_play("5c 4d 3h | Js Jc Jd 2c 2d | Ts Td 8d 7c 6s")
SIX_PAIRS = Declaration(parse_cards("Ah Ac Ks Kd Qh Qd Th Tc 9h 9c 6h 6d 2s"))


def table(*people, rules="taiwan", seats=4):
    match = new_match(replace(evening(rules, people), seats=seats))
    return Runner(match, dealer=numbered_deal, store=None, bots=lambda bot: None)


def test_the_last_hand_scores_the_round():
    runner = table(ANN, BO, CY)
    runner.send(HandIn(CY, SIX_PAIRS, CY), HandIn(ANN, ANNS, ANN))
    assert (runner.match.phase, runner.view(None).ready) == (Phase.ENTERING, {0, 2})
    runner.send(HandIn(BO, BOS, BO))
    assert runner.match.last.totals == score_round([ANNS, BOS, SIX_PAIRS], preset("taiwan"), 0).totals
    assert runner.match.entry == HalfEntry()


def test_a_foul_is_scored_under_rules_that_give_it_no_price():
    runner = table(ANN, BO, rules="classic")
    runner.send(HandIn(ANN, ANNS), HandIn(BO, BOS_FOUL))
    assert runner.match.last.plays[1].has_rows_of(BOS_FOUL) and runner.record.totals[1] <= -3


def test_both_who_claim_a_card_are_asked_and_learn_only_that_card():
    runner = table(ANN, BO, CY)
    runner.send(HandIn(ANN, ANNS, ANN), HandIn(BO, BOS_WITH_ANNS_ACE, BO), HandIn(CY, SIX_PAIRS, CY))
    view, clash = runner.view(0), Clash(Card.parse("As"), (0, 1))
    assert (view.phase, view.ready, view.clashing, view.entry.handed_in) == (Phase.ENTERING, {2}, {0, 1}, ())
    known = [[(one.hand.play, one.clashes) for one in hands_known_to(runner.match, who)] for who in (ANN, BO, CY, None)]
    assert known == [[(ANNS, (clash,))], [(BOS_WITH_ANNS_ACE, (clash,))], [(SIX_PAIRS, ())], []]
    runner.send(HandIn(BO, BOS, BO))
    assert runner.match.last.totals == score_round([ANNS, BOS, SIX_PAIRS], preset("taiwan"), 0).totals


def test_a_card_that_the_deck_holds_twice_clashes_only_when_the_table_shrinks():
    runner = table(ANN, BO, CY, DI, EVE, seats=5)
    runner.send(HandIn(ANN, ANNS), HandIn(BO, BOS_WITH_ANNS_ACE))
    assert runner.view(None).ready == {0, 1}
    runner.send(ChangeLineup(runner.record.lineup.benching(EVE)))
    assert runner.view(None).clashing == {0, 1}


def test_a_hand_can_be_taken_back_until_the_last_is_in():
    runner = table(ANN, BO)
    runner.send(HandIn(ANN, ANNS), TakeBack(ANN), HandIn(BO, BOS))
    assert runner.view(None).ready == {1}
    runner.send(HandIn(ANN, ANNS))
    with pytest.raises(RefusedError):
        runner.send(TakeBack(ANN))


def test_benching_the_last_who_is_awaited_scores_the_round():
    runner = table(ANN, BO, CY)
    runner.send(HandIn(ANN, ANNS), HandIn(BO, BOS), ChangeLineup(runner.record.lineup.benching(CY)))
    assert runner.match.last.players == (ANN, BO)


@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        (HandIn(CY, ANNS), Refusal.NO_SUCH_SEAT),
        (HandIn(ANN, Declaration(ANNS.cards)), Refusal.ILLEGAL),
        (HandIn(ANN, parse_play("4c 3d 2h | 9s 9d 8c 7h 5s | As As Kc Kh Qs")), Refusal.WRONG_CARDS),
        (HandIn(ANN, parse_play("4c 3d 2h | 9s 9d 8c 7h 5s | As Jk Kc Kh Qs")), Refusal.WRONG_CARDS),
    ],
)
def test_a_hand_that_cannot_have_been_played_is_refused(command, refusal):
    with pytest.raises(RefusedError) as raised:
        table(ANN, BO, CY, seats=2).send(command)
    assert raised.value.refusal is refusal


def test_the_scorekeepers_draft_leaves_the_hands_alone_and_a_whole_round_clears_them():
    runner = table(ANN, BO)
    opened = runner.view(None).entry
    runner.send(HandIn(ANN, ANNS), KeepEntry(opened.with_entry(PointsEntry((3, None)), (ANN, BO), preset("taiwan"))))
    assert runner.view(None).ready == {0}
    runner.send(EnterRound(PointsEntry((3, None)), "2027-01-01T00:00:00+00:00"))
    assert (runner.record.totals, runner.view(None).ready) == ((3, -3), frozenset())


def test_the_hands_are_saved_and_follow_their_players_new_ids():
    runner = table(ANN, BO, CY)
    runner.send(HandIn(ANN, ANNS, BO), HandIn(CY, SIX_PAIRS))
    entry = HalfEntry.from_json(json.loads(json.dumps(runner.match.entry.to_json())))
    assert entry == runner.match.entry
    assert entry.renumbered(lambda player: 20 - player).handed_in == ((14, SIX_PAIRS, None), (19, ANNS, 15))
