"""Tells people who play with real cards how to put their deck together."""

from thirteen_qt.core.cards import SUITS_AS_SHOWN
from thirteen_qt.core.deck import MAX_ADDED_SUITS, Deck
from thirteen_qt.text.language import tr


def deck_to_make(deck: Deck) -> str:
    """Says which suits of a second pack, and how many jokers, go into the deck."""
    if deck.added_suits in (0, MAX_ADDED_SUITS):
        packs = tr("real_deck.two_packs" if deck.added_suits else "real_deck.one_pack")
    else:
        *others, last = (tr(f"suit.{suit.name.lower()}") for suit in SUITS_AS_SHOWN[: deck.added_suits])
        suits = tr("real_deck.both", first=tr("how.comma").join(others), last=last) if others else last
        packs = tr("real_deck.added_suits", suits=suits)
    jokers = tr("real_deck.jokers", n=deck.jokers) if deck.jokers else tr("real_deck.no_jokers")
    return tr("real_deck.use", packs=packs, jokers=jokers, n=len(deck))
