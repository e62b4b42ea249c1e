"""Added suits, jokers, and tables of five to eight."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from tests.brute_force import best_order, plain_order
from thirteen_qt.core.cards import FACES, JOKER, Card, Suit, format_cards, parse_cards, same_cards, told_apart
from thirteen_qt.core.combos import offers, playable_categories
from thirteen_qt.core.deal import deal_hands
from thirteen_qt.core.deck import STANDARD_DECK, Deck
from thirteen_qt.core.naturals import Natural, as_shown, naturals_in
from thirteen_qt.core.result_json import result_as_json
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import FoulError, Reason, score_hands, score_round
from thirteen_qt.core.setting import MalformedError, Row, parse_play
from thirteen_qt.core.strength import (
    WHEELS,
    Category,
    Ranking,
    category_of,
    in_reading_order,
    pairs_in_flush,
    strength,
    with_jokers_played,
)
from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.rulebook.presets import preset

FUJIAN, JOKERS, TAIWAN = preset("fujian"), preset("fujian-jokers"), preset("taiwan")
FLUSH = FUJIAN.ranking
ROUND = """Jk Kd 4c | 9s 9s 6s 3s 2s | Qc Qd Qh Qs Qs
Kc Kh 4d | As Ks Js 8s 5s | 7c 7d 7h 2c 2d
Ac 8d 3c | Tc Td 6c 6d 2h | Jk 3h 4h 5h 6h
Ad Jc 8c | 5c 5d 3d 9c 8h | Ts Ts Th As 4s
7s 4s 2s | Ah Jh 9d 8s 3s | Jd Js Ks 9h 6s"""
EXCHANGED = ROUND.replace("Kh 4d", "Kh 3d").replace("5d 3d", "5d 4d")


def plays(text):
    return list(map(parse_play, text.splitlines()))


def brute_force(cards, ranking):
    """Tries each of the 52 cards for each joker. Three or more take one suit, which loses nothing and is quicker."""
    if cards.count(JOKER) < 3:
        return best_order(cards, ranking)
    return best_order(cards, ranking, [cards[0].suit or Suit.SPADES])


@pytest.mark.parametrize("ranking", [Ranking(flush, wheel) for flush in (False, True) for wheel in WHEELS], ids=str)
def test_rows_rank_as_a_brute_force_ranks_them(ranking):
    rng, rows = Random(str(ranking)), []
    for jokers, count in ((0, 1500), (1, 300), (2, 25), (3, 20), (4, 3)):
        for _ in range(count):
            # Few suits and few ranks bring the rare categories up often.
            suits, low = rng.sample(list(Suit), rng.choice([1, 1, 2, 4])), rng.randrange(1, 12)
            ranks = rng.choice([range(2, 15), range(low, low + 6), [14, 2, 3, 4, 5], [low + 1, low + 3, 14]])
            pool = [card for card in Deck(4).cards if card.suit in suits and card.rank in ranks]
            size = rng.choice([3, 5, 5, 5])
            if 0 <= size - jokers <= len(pool):
                rows.append((*rng.sample(pool, size - jokers), *[JOKER] * jokers))
    ranked = sorted((brute_force(row, ranking), strength(row, ranking), row) for row in rows)
    for (order, power, row), (next_order, next_power, _) in pairwise(ranked):
        assert category_of(power) == order[0], row
        assert (order == next_order) == (power == next_power) and power <= next_power, row
        played = with_jokers_played(row, ranking)
        assert JOKER not in played and plain_order(played, ranking) == order
        assert same_cards(in_reading_order(row, ranking), row)
    assert {order[0] for order, _, _ in ranked} == set(Category) - ({Category.FLUSH} if not ranking.flush else set())


def test_rows_from_weak_to_strong():
    rows = """As As As Ks Qs, 2s 3h 4s 5s 6s, As Ks Qs Js 9s, 2s 2s 5s 4s 3s, 2s 2s 6s 4s 3s, 3s 3s 5s 4s 2s,
        As As Ks Qs Js, 3s 3s 2s 2s 4s, As As Ks Ks Qs, 2s 2s 2h 3s 3s, 2s 2s 2h 4s 4s, As As Ah Ah 2s, As As Ah Ah 3s,
        As Ks Qs Js Ts, 2s 2s 2h 2c 2d, Jk Jk Jk Jk 3s"""
    powers = [strength(parse_cards(row), FLUSH) for row in rows.split(",")]
    assert powers == sorted(set(powers))
    assert list(map(pairs_in_flush, powers)) == [0, 0, 0, 1, 1, 1, 1, 2, 2, *[0] * 7]


@pytest.mark.parametrize(
    ("row", "ranking", "read", "played"),
    [
        ("Jk Kd 4c", FLUSH, "Kd Jk 4c", "Kd Ks 4c"),
        ("Jk Jk Jk", FLUSH, "Jk Jk Jk", "As Ah Ac"),
        ("Jk 9h 7h 4h 2h", FLUSH, "9h Jk 7h 4h 2h", "9h 9h 7h 4h 2h"),
        ("Jk Jk 9h 4h 2h", FLUSH, "9h Jk 4h Jk 2h", "9h 9h 4h 4h 2h"),
        ("Jk Jk 9h 4h 2h", Ranking(), "9h Jk Jk 4h 2h", "9h 9s 9c 4h 2h"),
        ("Jk 2c 3h 4h 5h", FLUSH, "5h 4h 3h 2c Jk", "5h 4h 3h 2c As"),
        ("Jk 2c 3h 4h 5h", Ranking(), "Jk 5h 4h 3h 2c", "6s 5h 4h 3h 2c"),
    ],
)
def test_a_joker_lies_where_its_card_would(row, ranking, read, played):
    ordered = in_reading_order(parse_cards(row), ranking)
    assert (format_cards(ordered), format_cards(with_jokers_played(ordered, ranking))) == (read, played)


@pytest.mark.parametrize(
    ("rules", "text", "totals"),
    [
        (JOKERS, ROUND, (83, -2, -2, -29, -50)),
        (JOKERS, EXCHANGED, (192, -39, -26, -53, -74)),
        (replace(JOKERS, horse=Card.parse("As")), ROUND, (118, -10, 6, -52, -62)),
        (Rules.from_table(TAIWAN.to_table() | {"jokers": 2}), ROUND, (48, 3, 8, -19, -40)),
    ],
)
def test_the_worked_round(rules, text, totals):
    assert score_round(plays(text), rules).totals == totals


def test_json_names_both_holders_of_the_horse():
    told = result_as_json(score_round(plays(ROUND), replace(JOKERS, horse=Card.parse("As"))), "ABCDE")
    assert (told["horse"], told["horses"]) == (1, [1, 3])


def test_a_foul_between_flushes_names_their_pairs():
    fouled = "Kd 8c 4c | 9s 9s 3s 3s 2s | Ah Ah Qh 7h 5h\nAc 8d 3c | Tc Td 6c 6d 2h | 7c 7d 7h 2c 2d"
    with pytest.raises(FoulError, match=r"middle \(two-pair flush: .* back \(paired flush: "):
        score_round(plays(fouled), replace(JOKERS, extra_suits=2))


def test_a_joker_is_strongest_even_where_that_fouls():
    with pytest.raises(FoulError):
        score_round(
            plays("Jk Kd 4c | Qs Qh 6s 3d 2s | 7c 7d 7h 2c 2d\nAc 8d 3c | Tc Td 6c 6d 2h | Jk 3h 4h 5h 6h"), JOKERS
        )


@pytest.mark.parametrize(
    ("rules", "text", "cause"),
    [
        (FUJIAN, ROUND, "Jk is a joker, and these rules have none"),
        (replace(JOKERS, jokers=1), ROUND, "Jk is held by two players"),
        (JOKERS, ROUND.replace("Ah Jh", "Ah Qh"), "Qh is held by two players"),
        (JOKERS, ROUND.replace("Ah Jh", "Ah Qs"), r"Qs is held more often than the deck holds it \(2\)"),
        (JOKERS, ROUND.rsplit("\n", 1)[0], "9s is there twice"),
    ],
)
def test_more_of_a_card_than_the_deck_holds(rules, text, cause):
    with pytest.raises(MalformedError, match=cause):
        score_round(plays(text), rules)


@pytest.mark.parametrize("players", range(2, 9))
def test_a_home_run_is_a_sweep_of_everybody_at_a_table_of_four_or_more(players):
    high, low, level = (3, 3, 3), (1, 1, 1), (3, 1, 1)
    for last, is_made in ((low, players >= 4), (level, False), (Natural.SIX_PAIRS, False)):
        paid = score_hands([high, *[low] * (players - 2), last], FUJIAN)
        assert sum(one.reason is Reason.HOME_RUN for one in paid) == is_made * (players - 1)


@pytest.mark.parametrize(
    ("players", "extra", "doubled"), [(4, 0, ""), (5, 0, "s"), (6, 1, "hs"), (2, 3, "chs"), (8, 0, "cdhs")]
)
def test_the_deck(players, extra, doubled):
    deck = replace(JOKERS, extra_suits=extra).deck(players)
    assert Counter(deck.cards) == {JOKER: 2} | {card: 1 + (card.suit in doubled) for card in FACES}
    assert deck.could_deal(deal_hands(7, players, deck))
    assert FUJIAN.deck(min(players, 4)) is STANDARD_DECK


@pytest.mark.parametrize(
    ("hand", "fits", "lacks"),
    [
        ("9s 9s 9h 9c 9d 2c 2d 4c 4d 6c 6d Kc Kd", "five_pairs_and_triple six_pairs", "six_of_a_kind"),
        ("9s 9s 9h 9h 9c 9d 2c 2d 4c 4d 6c 6d Kd", "six_pairs six_of_a_kind", "five_pairs_and_triple seven_of_a_kind"),
        ("9s 9s 9h 9h 9c 9d 2c 2d 2h 4d 4c 4s Kd", "four_triples six_of_a_kind", "three_quads"),
        ("9s 9s 9h 9h 9c 9c 9d 9d 2c 2d 2h 2s Kd", "three_quads eight_of_a_kind seven_of_a_kind", "four_triples"),
        ("2s 2s 4s 5s 6s 7s 8s 9s Ts Js Qs Ks As", "three_flushes one_colour", "suited_dragon dragon"),
        ("2s 3s 4s 5s 6s 2s 3s 4s 5s 6s Qh Kh Ah", "three_straight_flushes three_straights", "dragon"),
    ],
)
def test_naturals_with_copies(hand, fits, lacks):
    for cards in (parse_cards(hand), told_apart(parse_cards(hand))):
        found = naturals_in(cards)
        assert set(fits.split()) <= set(found) and not set(lacks.split()) & set(found)
        assert all(same_cards(as_shown(cards, natural), cards) for natural in found)
    assert naturals_in((JOKER, *parse_cards(hand)[1:])) == []


def test_five_of_a_kind_earns_what_a_straight_flush_does_unless_it_is_given():
    assert [TAIWAN.bonus(row, Category.FIVE_OF_A_KIND) for row in Row] == [0, 9, 4]
    table = TAIWAN.to_table()
    assert table["format"] == 2
    table["bonus"]["back"]["five_of_a_kind"] = 0
    rules = Rules.from_table(table)
    assert [rules.bonus(row, Category.FIVE_OF_A_KIND) for row in Row] == [0, 9, 0]
    assert Rules.from_table(rules.to_table()) == rules and rules.to_table()["format"] == 3


@pytest.mark.parametrize(("key", "value"), [("jokers", 5), ("extra_suits", -1), ("horse", "Jk"), ("horse", "joker")])
def test_bad_fields(key, value):
    with pytest.raises(FieldErrors, match=key):
        Rules.from_table(FUJIAN.to_table() | {key: value})


def test_category_buttons_spend_jokers_last():
    hand = told_apart(parse_cards("Jk Ks Ks Kh Kd 9s 9s 8s 7s 6s 4h 3d 2c"))

    def offered(category):
        return list(map(format_cards, offers(hand, category, FLUSH)))

    assert offered(Category.FIVE_OF_A_KIND) == ["Ks Ks Kh Kd Jk"]
    assert offered(Category.PAIR)[:3] == ["9s 9s", "Ks Ks", "8s Jk"]
    assert offered(Category.STRAIGHT_FLUSH) == ["Jk 9s 8s 7s 6s"]
    assert offered(Category.THREE_OF_A_KIND) == ["Ks Ks Kh", "9s 9s Jk"]
    for category in playable_categories(FLUSH, JOKERS.deck(5)):
        for combo in offers(hand, category, FLUSH):
            assert category_of(strength(combo, FLUSH)) is category and len(set(combo) & set(hand)) == len(combo)
    assert Category.FIVE_OF_A_KIND not in playable_categories(FLUSH, FUJIAN.deck(4))
