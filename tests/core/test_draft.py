from contextlib import suppress
from itertools import combinations
from random import Random

import pytest

from thirteen_qt.core.cards import FACES, format_cards, parse_cards, parse_marked
from thirteen_qt.core.combos import offers
from thirteen_qt.core.draft import Draft, NoRoomError
from thirteen_qt.core.editor import Editor
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category, Ranking, category_of, strength, with_jokers_played

HAND = parse_cards("As Ah Kd Qd 9d 9c 9h 6d 5s 4c 3d 2h 2c")


def rows_of(draft):
    return " | ".join(map(format_cards, draft.rows))


def test_the_last_row_fills_itself_but_a_card_can_be_taken_out_again():
    draft = Draft.dealt(HAND).placed(parse_cards("9d 9c 9h 2h 2c"), Row.BACK).placed(HAND[:3], Row.FRONT)
    assert rows_of(draft) == "As Ah Kd | Qd 6d 5s 4c 3d | 9h 9d 9c 2h 2c"
    assert draft.returned(HAND[:1]).loose == HAND[:1]


def test_a_whole_rows_worth_changes_places_and_anything_else_needs_room():
    draft = Draft.dealt(HAND).placed(HAND[:3], Row.FRONT).placed(HAND[4:7], Row.BACK)
    assert rows_of(draft.placed(HAND[4:7], Row.FRONT)) == "9h 9d 9c |  | As Ah Kd"
    with pytest.raises(NoRoomError) as caught:
        draft.placed(HAND[7:10], Row.BACK)
    assert caught.value.room == 2


@pytest.mark.parametrize(
    ("category", "found"),
    [
        (Category.PAIR, ["As Ah", "2h 2c", "9h 9d"]),
        (Category.THREE_OF_A_KIND, ["9h 9d 9c"]),
        (Category.STRAIGHT, ["2h 3d 4c 5s 6d", "As 2h 3d 4c 5s"]),
        (Category.FLUSH, ["Kd Qd 9d 6d 3d"]),
        (Category.FULL_HOUSE, ["9h 9d 9c 2h 2c", "9h 9d 9c As Ah"]),
        (Category.FOUR_OF_A_KIND, []),
        (Category.STRAIGHT_FLUSH, []),
    ],
)
def test_offers(category, found):
    assert [format_cards(combo) for combo in offers(HAND, category, Ranking(flush=True))] == found


@pytest.mark.parametrize(
    ("hand", "category", "first"),
    [
        ("As Ah Kd Qd 9h 9d 9c 6d 5s 4c 3d 2h 2c", Category.FULL_HOUSE, "9h 9d 9c 2h 2c"),
        ("As Ah 9h 9d 4c 4d Kd 7s", Category.TWO_PAIR, "9h 9d 4c 4d"),
        ("As Ah Ks Kh 9h 9d 7s 7c 4c 4d 2c", Category.TWO_PAIR, "Ks Kh 4c 4d"),
        ("As Ah 9h 9d 4c 4d Kd 7s", Category.PAIR, "As Ah"),
        ("Ts Th 9d 8c 7s 6h 5d 2c", Category.STRAIGHT, "9d 8c 7s 6h 5d"),
        ("Ad As Jd 9d 6d 4d 2d 7c", Category.FLUSH, "Jd 9d 6d 4d 2d"),
        ("9s 9c 8h 7d 6h 5d Ks Qs 3s 2s", Category.STRAIGHT, "9c 8h 7d 6h 5d"),
    ],
)
def test_the_first_offer_spares_what_the_other_rows_need(hand, category, first):
    assert set(offers(parse_cards(hand), category, Ranking(flush=True))[0]) == set(parse_cards(first))


def test_every_way_to_make_a_category_is_offered():
    rng, ranking = Random(1), Ranking(flush=True)
    sizes = {Category.PAIR: 2, Category.THREE_OF_A_KIND: 3, Category.TWO_PAIR: 4, Category.FOUR_OF_A_KIND: 4}
    for hand in (rng.sample(FACES, 13) for _ in range(40)):
        made = {size: {strength(some, ranking) for some in combinations(hand, size)} for size in (2, 3, 4, 5)}
        for category in list(Category)[1:]:
            offered = {strength(combo, ranking) for combo in offers(hand, category, ranking)}
            assert offered == {one for one in made[sizes.get(category, 5)] if category_of(one) is category}


def test_any_moves_keep_13_cards_and_can_all_be_undone_and_redone():
    rng, start = Random(2), Draft.dealt(HAND)
    editor = Editor(start, Ranking())
    for _ in range(1500):
        with suppress(NoRoomError):
            editor.send(rng.sample(HAND, rng.randint(1, 5)), rng.choice([*Row, None]), rng.choice([None, *HAND]))
        draft = editor.draft
        assert sorted(draft.loose + sum(draft.rows, ())) == sorted(HAND)
        assert Draft.parse(str(draft)) == draft
    while editor.history.can_undo:
        editor.undo()
    assert editor.draft == start
    while editor.history.can_redo:
        editor.redo()
    assert editor.draft == draft != start


TWO_JOKERS = parse_cards("Jk Jk Kh 9h 9s 7d 6c 5s 4h 4d 3c 2c 2d")


@pytest.mark.parametrize(
    ("by_suit", "order"),
    [(False, "Jk Jk Kh 9s 9h 7d 6c 5s 4h 4d 3c 2c 2d"), (True, "Jk Jk 9s 5s Kh 9h 4h 6c 3c 2c 7d 4d 2d")],
)
def test_jokers_lead_the_hand_however_it_is_sorted(by_suit, order):
    draft = Draft.dealt(TWO_JOKERS, by_suit=by_suit)
    assert (format_cards(draft.order), draft.is_by_suit) == (order, by_suit)


@pytest.mark.parametrize(
    ("cards", "ranking", "ranks"),
    [
        ("Jk Jk2 9s 7d 6c", Ranking(), [10, 9, 8, 7, 6]),
        ("Jk Jk2 5s 4d 2c", Ranking(wheel="second"), [5, 4, 3, 2, 14]),
        ("Jk Jk2 5s 4d 2c", Ranking(wheel="lowest"), [6, 5, 4, 3, 2]),
        ("Jk Jk2 Kh 9h 4h", Ranking(flush=True), [13, 13, 9, 9, 4]),
        ("Jk Jk2 Kh 9h 4h", Ranking(flush=False), [13, 13, 13, 9, 4]),
    ],
)
def test_each_joker_lies_where_the_card_that_it_stands_for_would(cards, ranking, ranks):
    editor = Editor(Draft.dealt(TWO_JOKERS), ranking)
    editor.send(parse_marked(cards), Row.BACK)
    assert [card.rank for card in with_jokers_played(editor.draft.rows[Row.BACK], ranking)] == ranks
