from pathlib import Path
from random import Random

import pytest

from tests.sample_cards import name_of
from thirteen_qt.core.cards import FACES, Card
from thirteen_qt.installer.loose.sets import file_art, sets_in_files

EXTRAS = ["red_joker.png", "Joker2.png", "大王.png", "logo.png", "preview 1.png", "back.png"]
SPELLED = dict(
    enumerate(
        ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"], 2
    )
)
CHINESE = dict(enumerate(["二", "三", "四", "五", "六", "七", "八", "九", "十", "J", "Q", "K", "A"], 2))
TAIWAN = {"s": "黑桃", "h": "紅心", "d": "方塊", "c": "梅花"}
CHINA = {"s": "黑桃", "h": "红桃", "d": "方片", "c": "草花"}
FORMS = [
    *("{r}{s}", "{s}{R}", "{R}-{s}", "{s}{n:02}", "{n:02}{s}", "{word}_of_{suits}", "{word} of {suits}", "{suit}_{n}"),
    *(
        "{suits}{word}",
        "card_{suits}_{n:02}",
        "{suits}/{R}",
        "{suits}/{word}",
        "deck/{suit}/card {n}",
        "{word}/{suits}",
    ),
    *("{R}{s}@2x", "English_pattern_{word}_of_{suits}", "{suits}/{R}{s}", "{R}{s} (1)", "v2 {s}{n} 300dpi"),
]
NAMINGS = {
    **{form: lambda card, form=form: name_of(card, form) for form in FORMS},
    "upper case": lambda card: str(card).upper(),
    "camel": lambda card: f"card{card.suit.name.title()}{name_of(card, '{R}')}",
    "0 for ten": lambda card: str(card).upper().replace("T", "0"),
    "ace as 14": lambda card: f"{card.suit}{card.rank}",
    "spelled, run together": lambda card: f"{SPELLED[card.rank]}of{card.suit.name.lower()}",
    "with a serial number": lambda card: f"{FACES.index(card) + 1:02}_{name_of(card, '{word}_of_{suits}')}",
    "signs": lambda card: "♣♦♥♠"["cdhs".index(card.suit)] + name_of(card, "{R}"),
    "Taiwan": lambda card: TAIWAN[card.suit] + name_of(card, "{R}"),
    "China, rank first": lambda card: name_of(card, "{n}") + CHINA[card.suit],
    "Chinese numerals": lambda card: TAIWAN[card.suit] + CHINESE[card.rank],
    "Chinese folders": lambda card: f"撲克牌/{TAIWAN[card.suit]}/{name_of(card, '{n}')}",
    "wide letters": lambda card: "".join(chr(ord(letter) + 0xFEE0) for letter in str(card)),
}


def sets_in(names):
    return sets_in_files(file_art([Path(name) for name in names], Path()))


def labels(cards):
    return {card: art.label for card, art in cards.faces.items()}


@pytest.mark.parametrize("naming", NAMINGS)
def test_every_card_is_found_however_it_is_named(naming):
    names = {card: f"{NAMINGS[naming](card)}.png" for card in FACES}
    (cards,) = sets_in(Random(1).sample([*names.values(), *EXTRAS], 52 + len(EXTRAS)))
    assert (labels(cards), cards.back.label, cards.faults()) == (names, "back.png", [])


def test_a_second_picture_of_a_card_is_passed_over():
    names = {card: name_of(card, "{word}_of_{suits}.png") for card in FACES}
    (cards,) = sets_in([*names.values(), "king_of_clubs2.png", "ace_of_spades2.png"])
    assert (labels(cards), cards.is_settled) == (names, True)


def test_sets_are_told_apart_by_folder_kind_and_pattern():
    forms = ["a/{r}{s}.png", "a/{r}{s}.svg", "b/red_{r}{s}.png", "b/blue_{r}{s}.png"]
    sets = sets_in([*(name_of(card, form) for form in forms for card in FACES), "a/back.png", "b/back.png"])
    assert {cards.title: cards.back.label for cards in sets} == {
        "a (PNG)": "a/back.png",
        "a (SVG)": "a/back.png",
        "b/red (PNG)": "b/back.png",
        "b/blue (PNG)": "b/back.png",
    }


@pytest.mark.parametrize("back", ["b/Blue_Back.png", "b/牌背.png", "b/b1fv.png", "backs/red.png", None])
def test_the_back(back):
    (cards,) = sets_in([*(f"b/{card}.png" for card in FACES), "b/background.png", *filter(None, [back])])
    assert (cards.back and cards.back.label) == back


def test_what_is_missing_or_ambiguous_is_named():
    names = [f"{card}.png" for card in FACES if str(card) not in ("7d", "Qh")]
    (cards,) = sets_in([*names, "K s.png"])
    assert cards.faults() == ["no image is named as 7d, Qh", "Ks is ambiguous: it may be Ks.png or K s.png"]


@pytest.mark.parametrize("name", [lambda card: f"{card.suit}{card.rank - 2}", lambda card: f"IMG_{FACES.index(card)}"])
def test_numbers_that_may_mean_several_things_leave_a_doubt(name):
    (cards,) = sets_in([f"{name(card)}.png" for card in FACES])
    assert (cards.missing, "is ambiguous" in cards.faults()[0]) == ([], True)


def test_any_names_give_sets_that_use_no_picture_twice():
    rng, found = Random(5), 0
    pieces = ["{r}", "{R}", "{n}", "{word}", "{s}", "{suits}", "/", "_", " ", "0", "14", "b", "back", "紅", "十", "."]
    for _ in range(120):
        forms = ["x" + "".join(rng.choices(pieces, k=rng.randint(2, 5))) + ".png" for _ in range(2)]
        for cards in sets_in(sorted({name_of(card, form) for form in forms for card in FACES if rng.random() < 0.99})):
            found += 1
            assert len(set(cards.faces.values())) == len(cards.faces)
            assert bool(cards.faults()) != cards.is_settled
    assert found > 20


def test_no_correction_loses_a_picture_or_uses_one_twice():
    (cards,) = sets_in([*(f"{card}.png" for card in FACES), *EXTRAS])
    before, rng = set(cards.pictures), Random(3)
    for _ in range(200):
        cards = cards.placing(rng.choice(cards.pictures), rng.choice([*FACES, None]))
        cards = cards.swapping(rng.choice(FACES).suit, Card.parse("2s").suit)
        assert (set(cards.pictures), len(cards.pictures), cards.missing) == (before, len(before), [])
