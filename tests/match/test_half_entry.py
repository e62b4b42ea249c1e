import json
from dataclasses import replace
from random import Random

import pytest

from thirteen_qt.core.cards import FACES, JOKER, Card, faces, parse_cards
from thirteen_qt.core.deck import STANDARD_DECK
from thirteen_qt.core.entry import Entry
from thirteen_qt.core.order_entry import FOUL, OrderEntry, Standing
from thirteen_qt.core.points_entry import PointsEntry
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category
from thirteen_qt.match.entries import Way, entry_text, parse_entry, way_of
from thirteen_qt.match.half_entry import HalfEntry
from thirteen_qt.rulebook.presets import preset

ANN, BO, CY, DI, EVE = 1, 5, 6, 7, 9
FOUR, WITHOUT_BO = (ANN, BO, CY, DI), (ANN, CY, DI, EVE)
ACE = Card.parse("As")
TAIWAN, FUJIAN = (replace(preset(rules), horse=ACE) for rules in ("taiwan", "fujian-jokers"))
FIVE, FIVE_WITHOUT_BO = (*FOUR, EVE), (*WITHOUT_BO, 10)


def front(*standings, **more):
    return OrderEntry(more.pop("specials", (None,) * 4), (tuple(standings), (), ()), **more)


def test_points_stay_with_their_person():
    half = HalfEntry.of(PointsEntry((3, -7, 2, None)), FOUR)
    assert half.for_players(WITHOUT_BO).points == PointsEntry((3, 2, None, None))
    half = half.with_entry(PointsEntry((4, 2, None, 1)), WITHOUT_BO, TAIWAN)
    assert half.for_players(FOUR).points == PointsEntry((4, -7, 2, None))


def test_a_place_a_tie_a_bonus_hand_a_foul_and_the_horse_stay_with_their_person():
    bo, cy = Standing(1, Category.PAIR), Standing(2, Category.PAIR, ties=True)
    entered = front(Standing(0, Category.THREE_OF_A_KIND), bo, cy, specials=(None, None, None, FOUL), horses=(1,))
    half = HalfEntry.of(entered, FOUR)
    # Cy tied with Bo, which does not make her level with Ann.
    benched = front(
        Standing(0, Category.THREE_OF_A_KIND), Standing(1, Category.PAIR), specials=(None, None, FOUL, None)
    )
    assert half.for_players(WITHOUT_BO).order == benched
    half = half.with_entry(benched.picked(Row.FRONT, 3), WITHOUT_BO, TAIWAN)
    assert half.for_players(FOUR).order == entered


def test_a_card_that_goes_to_somebody_else_leaves_the_benched_hand():
    ace, king = parse_cards("As Kd")
    half = HalfEntry.of(
        Entry.empty(4).added(ace, (1, Row.BACK), STANDARD_DECK).added(king, (1, Row.BACK), STANDARD_DECK), FOUR
    )
    half = half.with_entry(Entry.empty(4).added(ace, (0, Row.FRONT), STANDARD_DECK), WITHOUT_BO, TAIWAN)
    assert [half.for_players(FOUR).cards.cards(seat) for seat in range(4)] == [(ace,), (king,), (), ()]


@pytest.mark.parametrize(
    ("card", "seats", "stays"), [("As", [0], 1), ("As", [0, 1], 0), ("Ah", [0], 0), ("Jk", [0], 1)]
)
def test_a_benched_card_is_taken_back_only_when_the_deck_has_no_spare_copy(card, seats, stays):
    card, deck = Card.parse(card), FUJIAN.deck(5)
    half = HalfEntry.of(Entry.empty(5).added(card, (1, Row.BACK), deck), FIVE)
    for seat in seats:
        entry = half.for_players(FIVE_WITHOUT_BO).cards.added(card, (seat, Row.FRONT), deck)
        half = half.with_entry(entry, FIVE_WITHOUT_BO, FUJIAN)
    back = half.for_players(FIVE).cards
    assert faces(back.cards(1)) == (card,) * stays
    assert len(set(back.used)) == len(seats) + stays


def test_a_benched_copy_outlasts_other_cards_that_are_entered_at_the_smaller_table():
    entry = Entry.empty(5).added(ACE, (0, Row.BACK), FUJIAN.deck(5)).added(ACE, (1, Row.BACK), FUJIAN.deck(5))
    half = HalfEntry.of(entry, FIVE)
    smaller = half.for_players(WITHOUT_BO).cards.added(JOKER, (0, Row.FRONT), FUJIAN.deck(4))
    assert half.with_entry(smaller, WITHOUT_BO, FUJIAN).for_players(FIVE).cards.holders(ACE) == [0, 1]


@pytest.mark.parametrize(("named", "holders"), [((0,), (0, 1)), ((0, 1), (0, 2))])
def test_a_benched_person_keeps_the_horse_while_there_is_a_copy_for_them(named, holders):
    half = HalfEntry.of(OrderEntry((None,) * 5, horses=(1,)), FIVE)
    half = half.with_entry(OrderEntry((None,) * 5, horses=named), FIVE_WITHOUT_BO, FUJIAN)
    assert half.for_players(FIVE).order.horses == holders


def changed_a_little(entry, seats, rules, rng):
    seat, row = rng.randrange(seats), rng.choice(list(Row))
    if way_of(entry) is Way.POINTS:
        return PointsEntry((*entry.points[:seat], rng.choice([None, 0, -3, 8]), *entry.points[seat + 1 :]))
    if way_of(entry) is Way.CARDS:
        if entry.used and rng.random() < 0.3:
            return entry.removed(rng.choice(entry.used))
        return entry.added(rng.choice([*FACES[-12:], JOKER]), (seat, row), rules.deck(seats))
    if rng.random() < 0.2:
        return rng.choice([entry.with_horse_toggled(seat, rules), entry.with_undealt_toggled()])
    if seat not in entry.setters or rng.random() < 0.1:
        return entry.with_special(seat, rng.choice([None, FOUL]))
    named = Standing(seat, rng.choice([Category.HIGH_CARD, Category.PAIR]), rng.random() < 0.5)
    return rng.choice([entry.picked(row, seat), entry.with_standing(row, named)])


@pytest.mark.parametrize("seed", range(8))
def test_whoever_plays_sees_what_was_just_entered_and_it_is_stored_whole(seed):
    rng, half, rules = Random(seed), HalfEntry(), FUJIAN if seed % 2 else TAIWAN
    for _ in range(120):
        players, way = sorted(rng.sample(range(1, 9), rng.randint(2, 8))), rng.choice(list(Way))
        entry, before = changed_a_little(half.for_players(players).entry(way), len(players), rules, rng), half
        half = half.with_entry(entry, players, rules)
        assert half.for_players(players).entry(way) == entry
        benched = [player for player in before.players if player not in players]
        now, then = half.for_players(benched), before.for_players(benched)
        assert (now.points, now.order.rows, now.order.specials) == (then.points, then.order.rows, then.order.specials)
        assert set(now.order.horses) <= set(then.order.horses)
        assert len(then.cards.used) - len(now.cards.used) in range(3)
        for other in set(Way) - {way}:
            assert half.for_players(before.players).entry(other) == before.entry(other)
        assert HalfEntry.from_json(json.loads(json.dumps(half.to_json()))) == half


def test_an_order_that_names_a_seat_twice_is_not_read():
    assert parse_entry(entry_text(front(Standing(1), Standing(1))), 4) is None
