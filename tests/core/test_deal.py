from collections import Counter

import pytest

from thirteen_qt.core.cards import FACES, format_cards
from thirteen_qt.core.deal import MAX_DEAL, deal_hands, parse_deal_number


def test_a_numbered_deal_never_changes():
    assert format_cards(deal_hands(1)[0]) == "Ah Ac 9h 7h 6h 6d 5s 5d 5c 3s 3h 3d 2d"
    assert format_cards(deal_hands(MAX_DEAL)[3]) == "As Kh Kc Qd Jh Jd 9h 6s 6h 4s 4h 4d 3h"


def test_a_deal_is_the_whole_deck_and_a_smaller_table_gets_the_same_hands():
    assert sorted(card for hand in deal_hands(5) for card in hand) == sorted(FACES)
    assert deal_hands(5, 2) == deal_hands(5)[:2]


def test_every_card_comes_equally_often():
    held = Counter(card for number in range(4000) for card in deal_hands(number)[0])
    assert all(900 < held[card] < 1100 for card in FACES)


@pytest.mark.parametrize("typed", ["1234", " #1,234 ", "１２３４", "1 234"])
def test_a_deal_number_as_typed(typed):
    assert parse_deal_number(typed) == 1234


@pytest.mark.parametrize("typed", ["", "-1", "1.5", "²", "9" * 19])
def test_a_bad_deal_number(typed):
    with pytest.raises(ValueError, match="whole number"):
        parse_deal_number(typed)
