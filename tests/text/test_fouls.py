from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from thirteen_qt.core.cards import parse_cards
from thirteen_qt.core.deck import deck_with
from thirteen_qt.core.setting import find_foul
from thirteen_qt.core.strength import WHEELS, Ranking
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.text.fouls import deciding_ranks, flush_note, foul_reason
from thirteen_qt.text.language import speaking
from thirteen_qt.text.phrasing import row_in_brief

HONG_KONG, CLASSIC = preset("hong-kong").ranking, preset("classic").ranking
WHEEL, TO_THE_EIGHT, TO_THE_ACE = "As 2d 3c 4h 5s", "4s 5d 6c 7h 8s", "Ts Jd Qc Kh Ad"
SPADES = "Ks Js 9s 6s 3s"


def rows_of(middle, back):
    return (), parse_cards(middle), parse_cards(back)


def reason(middle, back, ranking):
    rows = rows_of(middle, back)
    return foul_reason(find_foul(rows, ranking), rows, ranking)


@pytest.mark.parametrize(
    ("middle", "back", "wheel", "place"),
    [
        (WHEEL, TO_THE_EIGHT, "second", "second highest"),
        (TO_THE_ACE, WHEEL, "second", "second highest"),
        (WHEEL, TO_THE_ACE, "highest", "highest"),
        (TO_THE_EIGHT, WHEEL, "lowest", "lowest"),
        ("Ah 2h 3h 4h 5h", "4s 5s 6s 7s 8s", "second", "second highest"),
    ],
)
def test_a_foul_with_ace_to_five_says_where_that_straight_ranks(middle, back, wheel, place):
    assert reason(middle, back, replace(HONG_KONG, wheel=wheel)) == (
        f"Foul: the middle may not be stronger than the back (A-2-3-4-5 is the {place} straight here)."
    )


def test_it_does_so_in_chinese():
    with speaking("zh_TW"):
        assert reason(WHEEL, TO_THE_EIGHT, HONG_KONG) == "倒水：中墩不能比尾墩大（這場 A-2-3-4-5 是第二大的順子）。"


@pytest.mark.parametrize("wheel", WHEELS)
def test_the_rank_that_wins_is_never_the_lower(wheel):
    ranking = Ranking(flush=True, wheel=wheel)
    for pair in permutations((WHEEL, TO_THE_EIGHT, TO_THE_ACE, "9s Td Jc Qh Kd"), 2):
        if find_foul(rows := rows_of(*pair), ranking):
            high, low = deciding_ranks(rows[1], rows[2], ranking)
            assert high > low, pair


def test_ace_to_five_is_not_named_by_its_five_alone():
    assert row_in_brief(parse_cards(WHEEL), HONG_KONG) == "Straight A–5"


def test_the_ranks_are_found_in_whatever_order_the_cards_lie():
    assert reason("2c 9s 9d 4h 5s", "Ks 8s 8d 4c 3h", CLASSIC).endswith("(pair in both, and 9 beats 8).")


def test_five_of_a_suit_behind_a_pair_say_that_there_is_no_flush():
    pair = "9h 9d 2c 4h 5d"
    assert reason(pair, SPADES, CLASSIC) == (
        "Foul: the middle (pair) may not be stronger than the back (high card: this match has no flush)."
    )
    assert flush_note(rows_of(pair, SPADES), CLASSIC) == "This match has no flush: five of a suit is high card."
    assert flush_note(rows_of(pair, SPADES), HONG_KONG) == flush_note(rows_of(pair, "4s 5s 6s 7s 8s"), CLASSIC) == ""


@pytest.mark.parametrize(
    ("middle", "back", "why"),
    [
        ("9s 9s 6s 3s 2s", "Ah Kh Jh 8h 5h", "(paired flush) may not be stronger than the back (flush)."),
        ("4s 4s 3s 3s 2s", "Ah Ah Jh 8h 5h", "(two-pair flush) may not be stronger than the back (paired flush)."),
        ("9s 9s 6s 3s 2s", "Ah Kh 8h 8h 5h", "(paired flush in both, and 9 beats 8)."),
        ("Qs Qs Qc Kd 2c", "Qh Qh Qd Jd 9c", "(three of a kind in both, and K beats J)."),
        ("2s 2s 2h 2c 2d", "Ah Kh Qh Jh Th", "(five of a kind) may not be stronger than the back (straight flush)."),
        ("Ks Kd 4c 3h 2d", "Jk Qd 9c 5h 3s", "(pair in both, and K beats Q)."),
        ("Ks Kd Kc Jk 2d", "Ah Ad 9c 5h 3s", "(four of a kind) may not be stronger than the back (pair)."),
        ("Jk Kd 9c 4h 2d", "Qh Qd 9d 5h 3s", "and K beats Q). A joker always plays as the strongest card."),
        ("As 2d Jk 4h 5s", TO_THE_EIGHT, "highest straight here). A joker always plays as the strongest card."),
    ],
)
def test_a_foul_with_copies_or_jokers(middle, back, why):
    assert reason(middle, back, HONG_KONG).endswith(why)


def test_a_flush_with_a_pair_is_only_a_pair_where_no_flush_counts():
    assert reason("Kh Kd 2c 4h 5d", "9s 9s 6s 3s 2s", CLASSIC).endswith("the back (pair: this match has no flush).")
    assert flush_note(rows_of("", "Jk 9s 6s 3s 2s"), CLASSIC).endswith("five of a suit count only by their ranks.")


@pytest.mark.parametrize("ranking", [HONG_KONG, CLASSIC, Ranking(flush=True, wheel="highest")])
def test_every_foul_from_the_largest_deck_has_a_reason_that_is_true(ranking):
    chance = Random(22)
    # Few ranks and suits, so that rows are often alike.
    cards = [card for card in deck_with(2, 4).cards if card.is_joker or (card.rank % 14 < 7 and card.suit in "sh")]
    for _ in range(600):
        drawn = tuple(chance.sample(cards, 13))
        rows = drawn[:3], drawn[3:8], drawn[8:]
        if foul := find_foul(rows, ranking):
            assert foul_reason(foul, rows, ranking).startswith("Foul: ")
            ranks = deciding_ranks(rows[foul.stronger], rows[foul.weaker], ranking)
            assert ranks is None or 14 >= ranks[0] > ranks[1], rows
