"""The deck as a value, and hands that hold two copies of a card."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from tests.added_suits import SIX_SUITS, TWO_ACES, TWO_ACES_SET
from thirteen_qt.ai.bank import lacking_each_card
from thirteen_qt.ai.obvious import back_first
from thirteen_qt.ai.solver import bank_hands, solve
from thirteen_qt.core.cards import Card, Suit, format_cards, parse_cards, parse_marked, told_apart
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.deck import STANDARD_DECK, Deck
from thirteen_qt.core.draft import Draft, NoRoomError
from thirteen_qt.core.editor import Editor
from thirteen_qt.core.entry import Entry
from thirteen_qt.core.naturals import Natural, as_shown, naturals_in
from thirteen_qt.core.order_entry import OrderEntry
from thirteen_qt.core.scoring import score_round
from thirteen_qt.core.setting import MalformedError, Row, check_hand, parse_play
from thirteen_qt.core.strength import Category, Ranking
from thirteen_qt.plugin_api import Bot
from thirteen_qt.plugin_host.bots import BotFault, ask
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.typed.document import InputError, read_hands, read_plays, read_rounds

ACE, SECOND_ACE = parse_marked("As As2")
RULES = preset("classic-flush")
ADDED = replace(RULES, extra_suits=2)
OTHER = "2d 3c 4d | 7c 7d 8c 8d Tc | Js Js Jh Kc Ks"


def test_a_card_is_still_a_pair_of_rank_and_suit():
    rank, suit = Card.parse("As")
    assert (rank, suit) == (14, "s") == Card(14, Suit.SPADES)
    with pytest.raises(ValueError, match="not a card"):
        Card.parse("As2")


def test_copies_print_alike_and_are_not_equal():
    assert told_apart(parse_cards("As Kd As")) == (ACE, Card.parse("Kd"), SECOND_ACE)
    assert (str(SECOND_ACE), SECOND_ACE.rank, SECOND_ACE.suit, SECOND_ACE.face) == ("As", 14, "s", ACE)
    assert len({ACE, SECOND_ACE}) == 2


def test_a_deck_counts_its_copies_and_knows_what_fits():
    assert (len(SIX_SUITS), SIX_SUITS.count(SECOND_ACE), SIX_SUITS.count(Card.parse("Ad"))) == (78, 2, 1)
    assert SIX_SUITS.could_deal([TWO_ACES, parse_play(OTHER).cards])
    assert not SIX_SUITS.could_deal([TWO_ACES, TWO_ACES])
    assert not SIX_SUITS.could_deal([TWO_ACES[1:]])
    assert STANDARD_DECK.first_excess(TWO_ACES) == ACE
    assert Deck() == STANDARD_DECK == RULES.deck(4) != SIX_SUITS
    with pytest.raises(MalformedError, match=r"As is there more often than the deck holds it \(2\)"):
        check_hand((ACE, *TWO_ACES[:12]), SIX_SUITS)


def test_a_larger_deck_is_dealt_whole_and_as_plain_cards_and_a_small_one_is_refused():
    hands = SIX_SUITS.deal("seed", 6)
    assert Counter(card for hand in hands for card in hand) == Counter(SIX_SUITS.cards)
    assert RULES.deck(6).deal("seed", 4) == hands[:4]
    with pytest.raises(ValueError, match="52 cards is too small for 5"):
        STANDARD_DECK.deal("seed", 5)


def test_two_copies_are_shuffled_apart():
    together = sum(hand.count(ACE) == 2 for seed in range(600) for hand in SIX_SUITS.deal(str(seed), 6))
    # The second copy takes one of 77 places, of which 12 are in the hand of the first: 94 in 600.
    assert 65 < together < 125


def test_any_moves_keep_both_copies_and_give_a_play_of_the_dealt_hand():
    rng, editor, plays_made = Random(3), Editor(Draft.dealt(TWO_ACES), Ranking()), 0
    cards = editor.draft.order
    for _ in range(1000):
        with suppress(NoRoomError):
            editor.send(rng.sample(cards, rng.randint(1, 5)), rng.choice([*Row, None]), rng.choice([None, *cards]))
        draft = editor.draft
        assert sorted(draft.loose + sum(draft.rows, ())) == sorted(cards)
        assert Draft.parse(str(draft)) == draft
        if play := draft.setting:
            plays_made += 1
            assert sorted(play.cards) == sorted(TWO_ACES)
            assert parse_play(str(play)) == play
            assert draft.set_as(play) == draft
    assert plays_made > 50


@pytest.mark.parametrize(
    ("order", "front"), [("As As", ""), ("As2 As3", ""), ("As Ks", "As2"), ("As As2", "As2 As2"), ("As As1", "")]
)
def test_a_saved_draft_whose_copies_do_not_add_up_is_refused(order, front):
    with pytest.raises(ValueError, match=r"told apart|do not fit|not a card"):
        Draft.parse(f"{order} Ah Kd Qd 9h 9d 9c 6d 5s 4c 3d 2c | {front} | | ")


def test_category_buttons_select_copies_and_only_those_in_the_hand():
    editor = Editor(Draft.dealt(TWO_ACES), Ranking(flush=True))
    assert set(editor.offers(Category.THREE_OF_A_KIND)[0]) == set(parse_marked("As As2 Ah"))
    editor.send([ACE], Row.FRONT)
    editor.cycle(editor.offers(Category.FULL_HOUSE))
    assert editor.selected == set(parse_marked("9h 9h2 9c As2 Ah"))


def test_three_straights_may_share_a_face():
    hand = parse_cards("2s 3s 4s 5s 6h 2s 3s 4s 5s 6h Jc Qd Kc")
    assert Natural.THREE_STRAIGHTS in naturals_in(hand)
    assert sorted(as_shown(hand, Natural.THREE_STRAIGHTS)) == sorted(hand)


def test_a_round_is_checked_against_the_deck_of_its_rules():
    plays = [parse_play(TWO_ACES_SET), parse_play(OTHER)]
    with pytest.raises(MalformedError, match="9h is there twice"):
        score_round(plays, RULES)
    assert score_round(plays, ADDED).totals == (1, -1)
    with pytest.raises(MalformedError, match="As is held more often than the deck holds it"):
        score_round([plays[0], parse_play(OTHER.replace("2d", "As"))], ADDED)


def test_typed_cards_are_checked_against_the_deck():
    assert read_hands(format_cards(TWO_ACES), deck=SIX_SUITS) == [TWO_ACES]
    assert read_plays(TWO_ACES_SET, ADDED) == [(parse_play(TWO_ACES_SET), ADDED, 4)]
    assert read_rounds(f"{TWO_ACES_SET}\n{OTHER}", ADDED)[0].plays == (parse_play(TWO_ACES_SET), parse_play(OTHER))
    with pytest.raises(InputError, match=r"line 2: As is held more often than the deck holds it \(2\), here and on"):
        read_rounds(f"{TWO_ACES_SET}\n{OTHER.replace('2d', 'As')}", ADDED)


def test_real_cards_take_each_copy_once():
    rules, entry = replace(RULES, extra_suits=2), Entry.empty(2)
    for seat in (0, 1, 1):
        entry = entry.added(ACE, (seat, Row.FRONT), SIX_SUITS)
    assert [entry.cards(seat) for seat in (0, 1)] == [(ACE,), (SECOND_ACE,)]
    entry = entry.removed(ACE)
    assert Entry.parse(str(entry), 2) == entry
    assert entry.spare_copy(ACE, SIX_SUITS) == ACE
    with pytest.raises(MalformedError, match="As is there more often"):
        entry.with_play(0, parse_play(TWO_ACES_SET), SIX_SUITS)
    entry = entry.with_play(1, parse_play(OTHER), SIX_SUITS).with_play(0, parse_play(TWO_ACES_SET), SIX_SUITS)
    plays = entry.plays(rules)
    assert list(map(str, plays)) == [TWO_ACES_SET, "4d 3c 2d | 8d 8c 7d 7c Tc | Js Js Jh Ks Kc"]
    assert Entry.of(plays).plays(rules) == plays


def test_entered_copies_make_no_round_under_a_deck_without_them():
    assert Entry.of([parse_play(TWO_ACES_SET), parse_play(OTHER)]).plays(RULES) is None


def test_with_cards_left_over_nobody_need_hold_the_horse():
    rules = replace(RULES, horse=ACE)
    assert OrderEntry.empty(4).lacks_horse(rules)
    assert not OrderEntry.empty(4).lacks_horse(replace(rules, extra_suits=2))


def test_a_bot_may_play_both_copies_but_not_one_card_for_two():
    def answering(text):
        return Bot("fixed", "Fixed", lambda view, rng: text.split("|"), plays_copies=True)

    assert str(ask(answering(TWO_ACES_SET), SeatView(TWO_ACES, RULES, 6), Random(0))) == TWO_ACES_SET
    with pytest.raises(BotFault, match="it was not dealt 5s"):
        ask(answering(TWO_ACES_SET.replace("Qd", "5s")), SeatView(TWO_ACES, RULES, 6), Random(0))


def test_the_built_in_bots_play_the_hand_that_they_were_dealt(plugins):
    for bot in plugins.builtin_bots.values():
        assert sorted(ask(bot, SeatView(TWO_ACES, RULES, 6), Random(0)).cards) == sorted(TWO_ACES)
    assert sorted(back_first(TWO_ACES, RULES.ranking).cards) == sorted(TWO_ACES)


def test_the_solver_deals_from_the_deck_of_its_rules():
    hands = bank_hands(SIX_SUITS, 2, 0)
    assert any(len(set(hand)) < 13 for hand in hands)
    assert solve(ADDED, SIX_SUITS, 12, 0).lacking == lacking_each_card(hands, SIX_SUITS)
