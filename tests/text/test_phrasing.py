import pytest

from thirteen_qt.core.cards import parse_cards
from thirteen_qt.core.deck import deck_with
from thirteen_qt.core.setting import parse_play
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.text.language import speaking
from thirteen_qt.text.phrasing import deck_sentence, hand_in_brief, row_in_brief, row_in_words

FUJIAN = preset("fujian-jokers")


@pytest.mark.parametrize(
    ("row", "english", "chinese"),
    [
        ("Jk Kd 4c", "Pair K", "一對 K"),
        ("Jk", "High card A", "單張 A"),
        ("Jk Jk Jk", "Three of a kind A", "三條 A"),
        ("Jk 3h 4h 5h 6h", "Straight flush 7", "同花順 7"),
        ("As 2d Jk 4h 5s", "Straight A–5", "順子 A–5"),
        ("Qc Qd Qh Qs Qs", "Five of a kind Q", "五同 Q"),
        ("As 9s 9s 3s 2s", "Paired flush 9", "對子同花 9"),
        ("As 9s 9s 3s Jk", "Two-pair flush A", "雙對同花 A"),
    ],
)
def test_a_row_is_named_by_what_its_jokers_and_copies_make(row, english, chinese):
    assert row_in_brief(parse_cards(row), FUJIAN.ranking) == english
    with speaking("zh_TW"):
        assert row_in_brief(parse_cards(row), FUJIAN.ranking) == chinese


def test_a_hand_names_its_paired_flush():
    mei = parse_play("Jk Kd 4c | 9s 9s 6s 3s 2s | Qc Qd Qh Qs Qs")
    assert hand_in_brief(mei, FUJIAN) == "Pair · Paired flush · Five of a kind"


def test_a_joker_is_read_aloud_with_the_card_that_it_stands_for():
    assert row_in_words(parse_cards("Kd Jk 4c"), FUJIAN.ranking) == "K of diamonds, Joker as K of spades, 4 of clubs"


@pytest.mark.parametrize(
    ("suits", "jokers", "english", "chinese"),
    [
        (0, 0, "One deck of 52 cards.", "一副牌，共 52 張。"),
        (0, 1, "53 cards: one deck, plus a joker.", "一副牌，另加 1 張鬼牌，共 53 張。"),
        (1, 0, "65 cards: one deck with a second set of spades.", "一副牌多加一組黑桃，共 65 張。"),
        (
            3,
            2,
            "93 cards: one deck with a second set of spades, hearts and clubs, plus 2 jokers.",
            "一副牌多加一組黑桃、紅心和梅花，另加 2 張鬼牌，共 93 張。",
        ),
        (4, 4, "108 cards: two decks, plus 4 jokers.", "兩副牌，另加 4 張鬼牌，共 108 張。"),
    ],
)
def test_a_deck_is_told_in_one_sentence(suits, jokers, english, chinese):
    assert deck_sentence(deck_with(suits, jokers)) == english
    with speaking("zh_TW"):
        assert deck_sentence(deck_with(suits, jokers)) == chinese
