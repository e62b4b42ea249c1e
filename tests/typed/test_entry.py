import pytest

from thirteen_qt.core.cards import JOKER, Card
from thirteen_qt.core.entry import Entry
from thirteen_qt.core.scoring import score_round
from thirteen_qt.core.setting import Row
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.typed.entry import HeldError, with_typed

RULES, FIRST = preset("fujian-jokers"), (0, Row.FRONT)
HANDS = {
    "Mei": "Jk Kd 4c | 9s 9s 6s 3s 2s | Qc Qd Qh Qs Qs",
    "Bo": "Kc Kh 4d | As Ks Js 8s 5s | 7c 7d 7h 2c 2d",
    "Lan": "Ac 8d 3c | Tc Td 6c 6d 2h | Jk 3h 4h 5h 6h",
    "Kai": "Ad Jc 8c | 5c 5d 3d 9c 8h | Ts Ts Th As 4s",
    "Yu": "7s 4s 2s | Ah Jh 9d 8s 3s | Jd Js Ks 9h 6s",
}
NAMES, LINES = list(HANDS), [f"{name}: {hand}" for name, hand in HANDS.items()]


def typed(*texts, aim=FIRST):
    entry = Entry.empty(len(NAMES))
    for text in texts:
        entry = with_typed(entry, text, aim, NAMES, RULES)
    return entry


@pytest.mark.parametrize(
    "texts",
    [
        ["\n".join(LINES)],
        ["Round 3\r\n" + "\r\n".join(reversed(LINES)).lower()],
        ["\n".join(HANDS.values()).replace(" |", "")],
        ["\n".join([LINES[4], *list(HANDS.values())[:4]])],
        [*reversed(LINES)],
        ["\n".join(LINES)] * 2,
    ],
)
def test_a_pasted_round_goes_to_the_players_that_it_names_or_else_in_order(texts):
    assert score_round(typed(*texts, aim=(2, Row.BACK)).plays(RULES), RULES).totals == (83, -2, -2, -29, -50)


def test_some_hands_without_names_go_to_the_seats_from_the_one_that_is_aimed_at():
    entry = typed(f"{HANDS['Mei']}\n{HANDS['Bo']}", aim=(4, Row.FRONT))
    assert (entry.holders(JOKER), entry.holders(Card.parse("Kc"))) == ([4], [0])


def test_a_few_cards_after_a_name_go_to_that_player():
    assert typed("kai: As As").holders(Card.parse("As")) == [3]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{LINES[0]}\nMei: {HANDS['Bo']}", "Mei has more than one hand"),
        (f"{LINES[0]}\nBo: {HANDS['Mei']}", "line 2: .* is there"),
        (f"{LINES[0]}\nBo: Kc Kh 4d | As Ks | 7c 7d 7h 2c 2d", "line 2"),
    ],
)
def test_a_paste_that_is_no_round_names_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        typed(text)


def test_a_card_is_refused_only_when_every_copy_is_in_a_hand():
    assert len(typed("As", "As").used) == 2
    with pytest.raises(HeldError):
        typed("As", "As", "As")


@pytest.mark.parametrize(("rules", "fills"), [("fujian", True), ("fujian-jokers", False)])
def test_the_last_row_fills_itself_only_when_every_card_is_dealt(rules, fills):
    deck, entry = preset(rules).deck(8), Entry.empty(8)
    hands = deck.deal("1", 8)
    for card in [card for hand in hands for card in hand][:-5]:
        entry = entry.added(card, FIRST, deck)
    assert sorted(card.face for card in entry.hands[7][Row.BACK]) == (sorted(hands[7][-5:]) if fills else [])
    assert Entry.parse(str(entry), 8) == entry
