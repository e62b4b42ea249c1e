from dataclasses import replace

import pytest

from thirteen_qt.core.cards import Card, parse_cards
from thirteen_qt.core.deck import Deck
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.text import how_to_play
from thirteen_qt.text.phrasing import row_made_name
from thirteen_qt.text.rules import full_description, summary

FUJIAN = preset("fujian")


def test_the_summary_and_the_description_tell_of_the_deck():
    rules = replace(preset("fujian-jokers"), extra_suits=2)
    assert summary(rules).endswith("Naturals · Added suits · Jokers")
    assert "Two to four play with 80 cards" in full_description(rules)
    assert "2 suits are always added, and one more for each player past 6." in full_description(rules)
    assert "Five of a kind is then worth 20 in the middle and 10 in the back." in full_description(FUJIAN)
    assert "joker" not in full_description(FUJIAN).lower()


@pytest.mark.parametrize(
    ("deck", "names"),
    [
        (Deck(added_suits=1), ["Five of a kind", "Two-pair flush", "Paired flush", "Flush"]),
        (Deck(jokers=2), ["Five of a kind", "Two-pair flush", "Paired flush", "Flush"]),
        (Deck(jokers=1), ["Five of a kind", "Paired flush", "Flush"]),
    ],
)
def test_each_example_comes_from_the_deck_that_it_explains(deck, names):
    rows = list(map(parse_cards, how_to_play.new_row_examples(FUJIAN, deck)))
    assert [row_made_name(cards, FUJIAN.ranking) for cards in rows] == names
    assert all(map(deck.holds, rows))


@pytest.mark.parametrize(("players", "count"), [(4, 13), (5, 13), (6, 14), (7, 15), (8, 16)])
def test_a_natural_is_listed_only_where_it_can_be_dealt(players, count):
    assert len(how_to_play.natural_lines(FUJIAN, FUJIAN.deck(players))) == count


@pytest.mark.parametrize(("players", "is_told"), [(5, False), (6, True)])
def test_two_horses_are_told_of_only_where_the_deck_has_two(players, is_told):
    rules = replace(FUJIAN, horse=Card.parse("Ah"))
    [horse] = how_to_play.extra_sections(rules, rules.deck(players))
    assert ("This deck has two" in " ".join(horse.paragraphs)) is is_told


def test_naturals_are_listed_from_the_least_to_the_most_points():
    lines = how_to_play.natural_lines(FUJIAN, FUJIAN.deck(8))
    assert [line.points for line in lines] == [6] * 7 + [20, 26, 26, 40, 52, 52, 52, 80, 104]
    told = full_description(FUJIAN)
    assert told.index("Six") < told.index("Royals") < told.index("Eight") < told.index("Suited")
