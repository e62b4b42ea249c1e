"""A hosted table whose deck holds copies. They are printed alike in every message."""

import pytest

from tests.tables import play_round
from thirteen_qt.core.cards import Card, parse_cards
from thirteen_qt.core.deck import STANDARD_DECK
from thirteen_qt.net.host.advice import looked
from thirteen_qt.net.protocol.host_messages import read_state
from thirteen_qt.rulebook.presets import preset

ACE = Card.parse("As")


@pytest.fixture
def guests(host, secrets_to_deal):
    """The first holds both aces of spades."""
    secrets_to_deal.append(237)
    return host(players=6).begin()


def test_a_look_may_hold_as_many_copies_as_were_dealt(guests):
    first = guests[0]
    assert first.state["hand"] == ["As", "As", "Kh", "Kd", "Qd", "9s", "8h", "8d", "7h", "7h", "4s", "3s", "2h"]
    first.say("look", rows=[["As", "As"], ["7h"], []])
    assert first.answer("looked")["rows"][0] == {"cards": ["As", "As"], "category": "pair", "bonus": 0}
    assert first.refusal("look", rows=[["9s", "9s"], [], []]) == "wrong_cards"


def test_the_last_copy_in_the_hand_still_makes_a_flush():
    hand = parse_cards("Kh 9h 7h 7h 4h 2h As Ad Qc Jc 8s 5d 3c")
    offers = looked(hand, [parse_cards("7h"), (), ()], preset("classic-flush"), STANDARD_DECK)["offers"]
    assert offers["flush"] == [["Kh", "9h", "7h", "4h", "2h"]]


def test_a_round_with_copies_is_played_and_another_copy_of_the_game_can_read_it(guests):
    first = guests[0]
    assert read_state(first.state, "en").hand.count(ACE) == 2
    play_round(guests)
    state = first.reach("result")
    assert state["result"]["settings"][0].count("As") == 2
    assert read_state(state, "en").result.totals == tuple(state["result"]["totals"])


def test_a_card_that_is_sent_more_often_than_the_deck_holds_it_is_refused(host):
    first, _ = host().begin()
    card = first.state["hand"][0]
    assert first.refusal("play", play=f"{card} " * 13) == "bad_play"
    assert first.refusal("look", rows=[[card], [card], []]) == "bad_message"
