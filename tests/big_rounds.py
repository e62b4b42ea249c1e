"""Rounds of real cards at a big table, under Fujian's rules with jokers and a horse."""

from dataclasses import replace
from itertools import count

from thirteen_qt.ai.search import undominated_settings
from thirteen_qt.core.cards import Card
from thirteen_qt.core.deal import deal_hands
from thirteen_qt.core.setting import Declaration
from thirteen_qt.rulebook.presets import preset

HORSE = Card.parse("As")
OURS = replace(preset("fujian-jokers"), id="own-1", names=(("en", "Ours"),), horse=HORSE)


def round_with(players, horses, first_deal=0):
    """Returns the plays of the first deal in which that many players hold the horse."""
    deals = (deal_hands(number, players, OURS.deck(players)) for number in count(first_deal))
    hands = next(hands for hands in deals if sum(HORSE in hand for hand in hands) == horses)
    return [
        Declaration(hand) if OURS.best_natural(hand) else undominated_settings(hand, OURS.ranking)[0].setting
        for hand in hands
    ]
