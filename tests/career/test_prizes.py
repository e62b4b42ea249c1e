import sqlite3
from dataclasses import replace

import pytest

from tests.matches import evening, plan, play_round
from thirteen_qt.career.credits import coins_won, prize_for, prizes
from thirteen_qt.match.commands import End
from thirteen_qt.match.records import Score
from thirteen_qt.match.start import new_match
from thirteen_qt.store.matches import end_match


@pytest.mark.parametrize(
    ("planned", "played", "totals", "paid"),
    [
        (plan(), 10, (9, 1, -4, -6), {1: 5}),
        (plan(players=2), 10, (3, -3), {1: 2}),
        (plan(people=(1, 5)), 10, (5, 5, -4, -6), {1: 2, 5: 2}),
        (plan(), 10, (5, 5, -4, -6), {1: 2}),
        (plan(), 10, (1, 9, -4, -6), {}),
        (plan(), 9, (9, 1, -4, -6), {}),
        (plan(rounds=4), 4, (9, 1, -4, -6), {}),
        (plan(rounds=None), 50, (9, 1, -4, -6), {}),
        (replace(evening(), rounds=10), 10, (9, 1, -4, -6), {}),
    ],
)
def test_who_is_paid(planned, played, totals, paid):
    record = new_match(planned).record
    standings = tuple(Score(*score, played) for score in zip(planned.participants, totals, strict=True))
    assert prizes(replace(record, played=played, standings=standings), any_deal_chosen=False) == paid


def test_no_length_or_table_pays_an_even_player_more_than_the_usual_match():
    rates = [prize_for(rounds, players) / players / rounds for rounds in range(1, 1000) for players in (2, 3, 4)]
    assert max(rates) == pytest.approx(prize_for(10, 4) / 4 / 10)


def to_its_last_result(matches, deal=None):
    client = matches.start(plan(rounds=6, people=(1,), players=2), deal)
    for _ in range(6):
        play_round(client)
    assert client.record.leaders == (1,)
    return client


def beyond_the_rounds(store):
    return store.purse(1).balance - sum(coins_won(played)[1] for played in store.rounds())


@pytest.mark.parametrize("way", ["going on", "ending it", "starting another"])
def test_the_prize_is_paid_once_however_the_last_result_is_left(matches, store, dealer, way):
    dealer.coming = [1] * 6
    client = to_its_last_result(matches)
    assert beyond_the_rounds(store) == 0
    {"going on": client.go_on, "ending it": lambda: client.send(End()), "starting another": matches.start_again}[way]()
    assert beyond_the_rounds(store) == 1
    end_match(store, client.record.id)
    assert beyond_the_rounds(store) == 1


def test_a_match_that_began_with_a_chosen_deal_pays_no_prize(matches, store, dealer):
    dealer.coming = [1] * 6
    to_its_last_result(matches, deal=1).go_on()
    assert beyond_the_rounds(store) == 0


def test_a_match_whose_prize_cannot_be_saved_has_not_ended(matches, store, dealer):
    dealer.coming = [1] * 6
    client = to_its_last_result(matches)
    store._db.execute("CREATE TEMP TRIGGER full BEFORE UPDATE ON purses BEGIN SELECT raise(FAIL, 'full'); END")
    with pytest.raises(sqlite3.IntegrityError):
        client.go_on()
    assert store.open_matches() == [client.record]
    store._db.execute("DROP TRIGGER full")
    client.go_on()
    assert (store.open_matches(), beyond_the_rounds(store)) == ([], 1)
