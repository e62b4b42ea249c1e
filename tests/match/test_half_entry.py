import json
from random import Random

import pytest

from thirteen_qt.core.cards import FACES, parse_cards
from thirteen_qt.core.deck import STANDARD_DECK
from thirteen_qt.core.entry import Entry
from thirteen_qt.core.order_entry import FOUL, OrderEntry, Standing
from thirteen_qt.core.points_entry import PointsEntry
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category
from thirteen_qt.match.entries import Way, entry_text, parse_entry, way_of
from thirteen_qt.match.half_entry import HalfEntry

ANN, BO, CY, DI, EVE = 1, 5, 6, 7, 9
FOUR, WITHOUT_BO = (ANN, BO, CY, DI), (ANN, CY, DI, EVE)


def front(*standings, **more):
    return OrderEntry(more.pop("specials", (None,) * 4), (tuple(standings), (), ()), **more)


def test_points_stay_with_their_person():
    half = HalfEntry().with_entry(PointsEntry((3, -7, 2, None)), FOUR)
    assert half.for_players(WITHOUT_BO).points == PointsEntry((3, 2, None, None))
    half = half.with_entry(PointsEntry((4, 2, None, 1)), WITHOUT_BO)
    assert half.for_players(FOUR).points == PointsEntry((4, -7, 2, None))


def test_a_place_a_tie_a_bonus_hand_a_foul_and_the_horse_stay_with_their_person():
    bo, cy = Standing(1, Category.PAIR), Standing(2, Category.PAIR, ties=True)
    entered = front(Standing(0, Category.THREE_OF_A_KIND), bo, cy, specials=(None, None, None, FOUL), horse=1)
    half = HalfEntry().with_entry(entered, FOUR)
    # Cy tied with Bo, which does not make her level with Ann.
    benched = front(
        Standing(0, Category.THREE_OF_A_KIND), Standing(1, Category.PAIR), specials=(None, None, FOUL, None)
    )
    assert half.for_players(WITHOUT_BO).order == benched
    half = half.with_entry(benched.picked(Row.FRONT, 3), WITHOUT_BO)
    assert half.for_players(FOUR).order == entered


def test_a_card_that_goes_to_somebody_else_leaves_the_benched_hand():
    ace, king = parse_cards("As Kd")
    half = HalfEntry().with_entry(
        Entry.empty(4).added(ace, (1, Row.BACK), STANDARD_DECK).added(king, (1, Row.BACK), STANDARD_DECK), FOUR
    )
    half = half.with_entry(Entry.empty(4).added(ace, (0, Row.FRONT), STANDARD_DECK), WITHOUT_BO)
    assert [half.for_players(FOUR).cards.cards(seat) for seat in range(4)] == [(ace,), (king,), (), ()]


def changed_a_little(entry, seats, rng):
    seat, row = rng.randrange(seats), rng.choice(list(Row))
    if way_of(entry) is Way.POINTS:
        return PointsEntry((*entry.points[:seat], rng.choice([None, 0, -3, 8]), *entry.points[seat + 1 :]))
    if way_of(entry) is Way.CARDS:
        card = rng.choice(FACES)
        return entry.removed(card) if entry.place_of(card) else entry.added(card, (seat, row), STANDARD_DECK)
    if seat not in entry.setters or rng.random() < 0.1:
        return entry.with_special(seat, rng.choice([None, FOUL]))
    named = Standing(seat, rng.choice([Category.HIGH_CARD, Category.PAIR]), rng.random() < 0.5)
    return rng.choice([entry.picked(row, seat), entry.with_standing(row, named)])


@pytest.mark.parametrize("seed", range(8))
def test_whoever_plays_sees_what_was_just_entered_and_it_is_stored_whole(seed):
    rng, half = Random(seed), HalfEntry()
    for _ in range(120):
        players, way = sorted(rng.sample(range(1, 7), rng.randint(2, 4))), rng.choice(list(Way))
        entry, before = changed_a_little(half.for_players(players).entry(way), len(players), rng), half
        half = half.with_entry(entry, players)
        assert half.for_players(players).entry(way) == entry
        benched = [player for player in before.players if player not in players]
        if way is not Way.CARDS:
            assert half.for_players(benched).entry(way) == before.for_players(benched).entry(way)
        for other in set(Way) - {way}:
            assert half.for_players(before.players).entry(other) == before.entry(other)
        assert HalfEntry.from_json(json.loads(json.dumps(half.to_json()))) == half


def test_an_order_that_names_a_seat_twice_is_not_read():
    assert parse_entry(entry_text(front(Standing(1), Standing(1))), 4) is None
