from collections import Counter
from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.matches import evening
from thirteen_qt.core.deal import deal_hands
from thirteen_qt.core.entry import Entry
from thirteen_qt.core.order_entry import FOUL, OrderEntry
from thirteen_qt.core.points_entry import PointsEntry
from thirteen_qt.core.setting import Row, Setting
from thirteen_qt.match import commands
from thirteen_qt.match.commands import RefusedError
from thirteen_qt.match.nights import night_of, start_of
from thirteen_qt.match.players import Kind, Participant
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.runner.open_matches import OpenMatches
from thirteen_qt.store.matches import load_match
from thirteen_qt.store.rows import now
from thirteen_qt.store.statistics import RoundFilter, Statistics
from thirteen_qt.store.store import Store


def any_entry(players, rng):
    order = OrderEntry.empty(players).with_special(0, rng.choice([None, FOUL]))
    for row in Row:
        for seat in rng.sample(order.setters, len(order.setters)):
            order = order.picked(row, seat)
    points = PointsEntry((*(rng.randint(-9, 9) for _ in range(players - 1)), None))
    hands = deal_hands(rng.randrange(99), players, preset("taiwan").deck(players))
    return rng.choice([order, points, Entry.of([Setting(hand[:3], hand[3:8], hand[8:]) for hand in hands])])


@settings(derandomize=True, database=None, deadline=None, max_examples=15, suppress_health_check=list(HealthCheck))
@given(rules=st.sampled_from(["taiwan", "pusoy"]), rng=st.randoms(use_true_random=True))
def test_whatever_is_entered_corrected_or_undone_the_totals_and_statistics_follow(plugins, rules, rng):
    store = Store()
    client, earlier = OpenMatches(store, plugins).start(evening(rules, (1, 5, 6, 7, 8))), []
    for _ in range(25):
        client.go_on()
        rounds, lineup = list(store.rounds(1)), client.record.lineup
        choices = [commands.EnterRound(any_entry(len(lineup.playing), rng), now())] * 3
        choices += [commands.Arrive(Participant(Kind.PERSON, rng.randrange(5, 15)))]
        change = rng.choice([lineup.seating, lineup.benching, lineup.left_by])
        choices += [commands.ChangeLineup(change(rng.choice(client.record.player_ids)))]
        choices += [commands.ChangeLineup(lineup.with_seats(rng.randint(4, 8)))]
        for played in rng.sample(rounds, min(1, len(rounds))):
            choices += [
                commands.DeleteRound(played),
                commands.CorrectRound(played, any_entry(len(played.players), rng)),
            ]
        if earlier and rng.random() < 0.25:
            client.runner.undo()
            assert list(store.rounds(1)) == earlier.pop()
        else:
            last_act = client.runner.history.next_undo
            try:
                client.send(command := rng.choice(choices))
            except RefusedError:
                assert isinstance(command, commands.Arrive | commands.ChangeLineup)
            if client.runner.history.next_undo is not last_act:
                earlier.append(rounds)
        rounds, points, record = list(store.rounds(1)), Counter(), client.record
        for played in rounds:
            points.update(dict(zip(played.players, played.totals, strict=True)))
        assert [played.number for played in rounds] == list(range(1, record.played + 1))
        assert record.totals == tuple(points[player] for player in record.player_ids)
        assert load_match(store, 1).record == record
        assert Statistics(store).tallies() == Statistics(store, RoundFilter(since="2000")).tallies()
        assert 2 <= len(client.record.lineup.playing) <= client.record.lineup.seats and len(record.standings) <= 8
    store.close()


@pytest.mark.parametrize("people", range(4, 9))
def test_by_rotation_everybody_plays_and_banks_as_often_as_any_other(store, matches, people):
    client = matches.start(evening("pusoy", range(11, 11 + people)))
    for _ in range(people * 4):
        client.send(commands.EnterRound(PointsEntry((1, 1, 1, None)), now()))
    rounds = list(store.rounds())
    assert set(Counter(player for played in rounds for player in played.players).values()) == {16}
    banked = Counter(played.players[played.banker] for played in rounds)
    assert (len(banked), max(banked.values()) - min(banked.values()) <= 1) == (people, True)


def test_taking_the_last_round_back_gives_its_players_their_turn_again(matches):
    client = matches.start(evening("pusoy", range(11, 17)))
    lineups = []
    for _ in range(3):
        lineups.append((client.record.lineup.queue, client.record.lineup.banker))
        client.send(commands.EnterRound(PointsEntry((1, 1, 1, None)), now()))
    while client.runner.history.next_undo:
        client.runner.undo()
        assert (client.record.lineup.queue, client.record.lineup.banker) == lineups.pop()
    assert lineups == []


def test_tonight_runs_past_midnight_and_real_cards_are_kept_apart(store, matches):
    evening_time, small_hours, morning = (datetime(2026, 2, *when, tzinfo=UTC) for when in ((16, 20), (17, 2), (17, 7)))
    assert night_of(evening_time) == night_of(small_hours) != night_of(morning)
    client = matches.start(evening(people=(1, 5)))
    for points, time in ((1, datetime(2026, 2, 15, 22, tzinfo=UTC)), (10, evening_time), (100, small_hours)):
        client.send(commands.EnterRound(PointsEntry((points, None)), time.isoformat()))
    tonight = Statistics(store, RoundFilter(since=start_of(night_of(small_hours))))
    assert (tonight.tallies()["person:1"]["points"], tonight.career("person:1").points) == (110, [10, 100])
    assert [Statistics(store, RoundFilter(real_cards=real)).match_count() for real in (True, False, None)] == [1, 0, 1]
    assert Statistics(store, RoundFilter(real_cards=False)).tallies() == {}
