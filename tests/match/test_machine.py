from dataclasses import fields, is_dataclass
from random import Random

import pytest
from hypothesis import event, given, settings
from hypothesis import strategies as st

from tests.matches import plan
from tests.samples import any_legal_setting
from thirteen_qt.core.cards import Card
from thirteen_qt.core.deal import deal_hands
from thirteen_qt.core.deck import STANDARD_DECK
from thirteen_qt.core.draft import Draft
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Declaration, Row, Setting, is_foul
from thirteen_qt.match import commands, events
from thirteen_qt.match.commands import Refusal, RefusedError
from thirteen_qt.match.machine import step
from thirteen_qt.match.players import Kind, Participant
from thirteen_qt.match.start import new_match
from thirteen_qt.match.state import Deal, Phase
from thirteen_qt.match.view import view_of

NOW = "2026-02-17T12:00:00+00:00"
FIRST_DEAL = 987_654_321


def all_inside(value):
    yield value
    if is_dataclass(value) and not isinstance(value, Rules | Card):
        for field in fields(value):
            yield from all_inside(getattr(value, field.name))
    elif isinstance(value, tuple | frozenset) and not isinstance(value, Card):
        for item in value:
            yield from all_inside(item)


def foul_of(hand, rules):
    rng = Random(0)
    while not is_foul(setting := Setting(*rows_of(rng.sample(hand, 13))), rules.ranking):
        pass
    return setting


def rows_of(cards):
    return tuple(cards[:3]), tuple(cards[3:8]), tuple(cards[8:])


def any_command(match, rng):
    """Mostly one that could be taken; else for a seat that is not there, with another's cards, or out of turn."""
    players, rules = len(match.record.seated), match.record.rules
    seat = rng.randrange(players) if rng.random() < 0.9 else rng.choice([-1, players])
    hands = match.round.deal.hands if match.round else deal_hands(1)
    hand = hands[seat % len(hands)] if rng.random() < 0.85 else rng.choice(hands)
    dealt = Deal.numbered(FIRST_DEAL + rng.randrange(99), players if rng.random() < 0.8 else 2, STANDARD_DECK)
    weights = {
        commands.DealCards(dealt): 4,
        commands.DealCards(Deal((hand,) * players)): 1,
        commands.MoveCards(seat, Draft.dealt(hand).placed(hand[:3], rng.choice(list(Row)))): 2,
        commands.TakeHint(seat): 1,
        commands.Confirm(seat, any_legal_setting(hand, rules, rng)): 14,
        commands.Confirm(seat, foul_of(hand, rules)): 1,
        commands.Confirm(seat, Declaration(hand)): 1,
        commands.ScoreRound(NOW, (0.0,) * players): 5,
        commands.GoOn(seat): 6,
        commands.ChangeSeat(seat, Participant(rng.choice(list(Kind)), rng.randrange(1, 12), "safe")): 1,
        commands.End(): 0.05,
    }
    return rng.choices(list(weights), list(weights.values()))[0]


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(
    rules=st.sampled_from(["classic", "taiwan", "hong-kong", "mau-binh", "pusoy"]),
    players=st.integers(2, 4),
    people=st.integers(1, 4),
    rng=st.randoms(use_true_random=True),
)
def test_any_order_of_commands_keeps_the_cards_the_sum_and_the_secrets(rules, players, people, rng):
    match, rounds, endings = new_match(plan(rules, players, 2, (1, 5, 6, 7)[:people])), [], 0
    for _ in range(70):
        before = match
        try:
            match, happened = step(match, any_command(match, rng))
        except RefusedError:
            continue
        for played in (one.played for one in happened if isinstance(one, events.RoundScored)):
            assert [set(play.cards) for play in played.plays] == list(map(set, before.round.deal.hands))
            assert (sum(played.totals), played.result.totals) == (0, played.totals)
            rounds.append(dict(zip(played.players, played.totals, strict=True)))
        endings += events.MatchEnded() in happened
        for score in match.record.standings:
            own = [won[score.player] for won in rounds if score.player in won]
            assert (score.points, score.rounds) == (sum(own), len(own))
        assert {player for won in rounds for player in won} <= set(match.record.player_ids)
        assert match.record.played == len(rounds) <= 2
        assert endings == (match.phase is Phase.OVER)
        assert len(set(match.record.lineup.playing)) == len(match.record.seated) == players
        if match.round:
            assert len({card for hand in match.round.deal.hands for card in hand}) == 13 * players
        for seat, dealt in (*enumerate(match.round.deal.hands), (None, ())) if match.round else ():
            shown = list(all_inside(view_of(match, seat)))
            assert {value for value in shown if isinstance(value, Card)} == set(dealt)
            assert match.round.deal.number not in shown
    event(f"rounds played: {len(rounds)}")


def dealt(rules="classic", **more):
    return step(
        new_match(plan(rules, **more)), commands.DealCards(Deal.numbered(7, more.get("players", 4), STANDARD_DECK))
    )[0]


def confirming(match, seat):
    return commands.Confirm(seat, any_legal_setting(match.round.deal.hands[seat], match.record.rules, Random(0)))


def after(match, *sent):
    for command in sent:
        match = step(match, command)[0]
    return match


def refusal_of(match, command):
    with pytest.raises(RefusedError) as caught:
        step(match, command)
    return caught.value.refusal


def test_each_wrong_command_is_refused_with_its_reason():
    match = dealt()
    hand, rules = match.round.deal.hands[0], match.record.rules
    assert refusal_of(match, commands.Confirm(0, confirming(match, 1).play)) is Refusal.WRONG_CARDS
    assert refusal_of(match, commands.MoveCards(1, Draft.dealt(hand))) is Refusal.WRONG_CARDS
    assert refusal_of(match, commands.Confirm(0, foul_of(hand, rules))) is Refusal.ILLEGAL
    assert refusal_of(match, commands.Confirm(0, Declaration(hand))) is Refusal.ILLEGAL
    assert refusal_of(match, commands.TakeHint(4)) is Refusal.NO_SUCH_SEAT
    assert refusal_of(match, commands.ScoreRound(NOW, (0,) * 4)) is Refusal.WRONG_PHASE
    other = commands.Confirm(0, any_legal_setting(hand, rules, Random(1)))
    assert refusal_of(after(match, confirming(match, 0)), other) is Refusal.ALREADY_PLAYED


def test_seats_play_in_any_order_and_the_match_ends_when_everybody_has_seen_the_last_result():
    match = dealt(rounds=1, people=(1, 5))
    ends = {after(match, *(confirming(match, seat) for seat in order)) for order in ((0, 1, 2, 3), (3, 1, 0, 2))}
    (match,) = ends
    match = after(match, commands.ScoreRound(NOW, (0,) * 4), commands.GoOn(1))
    assert (match.phase, view_of(match, 0).ready) == (Phase.RESULT, {1})
    assert step(match, commands.GoOn(0))[1] == [events.MatchEnded()]


def test_the_bank_passes_on_one_seat_each_round_and_a_priced_foul_is_taken():
    match, bankers = new_match(plan("pusoy", 3)), []
    for number in range(4):
        match = after(match, commands.DealCards(Deal.numbered(number, 3, STANDARD_DECK)))
        bankers.append([seat for seat in range(3) if view_of(match, seat).cards.is_banker])
        foul = commands.Confirm(0, foul_of(match.round.deal.hands[0], match.record.rules))
        match = after(match, foul, confirming(match, 1), confirming(match, 2), commands.ScoreRound(NOW, (0,) * 3))
        assert match.last.totals[0] == (-4 if bankers[-1] == [0] else -2)
        match = after(match, commands.GoOn(0))
    assert bankers == [[0], [1], [2], [0]]
