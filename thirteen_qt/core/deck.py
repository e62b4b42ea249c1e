"""The cards that a round is dealt from. `Rules.deck` says which deck a table uses."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from thirteen_qt.core.cards import FACES, HAND_SIZE, JOKER, SUITS_AS_SHOWN, Card, Cards, faces, told_apart

MAX_ADDED_SUITS, MAX_JOKERS = 4, 4


@dataclass(frozen=True)
class Deck:
    """The 52 cards, a second copy of some suits, and some jokers. `deck_with` gives one that has been used before."""

    added_suits: int = 0
    """How many suits are there twice: spades, then hearts, clubs and diamonds."""
    jokers: int = 0

    @cached_property
    def cards(self) -> Cards:
        """Each card, as many times as the deck holds it. Their order makes no difference to a deal."""
        added = [card for card in FACES if card.suit in SUITS_AS_SHOWN[: self.added_suits]]
        return (*FACES, *added, *[JOKER] * self.jokers)

    @property
    def is_standard(self) -> bool:
        """Says whether this is one of each of the 52 cards, and nothing else."""
        return not self.added_suits and not self.jokers

    def __len__(self) -> int:
        return len(self.cards)

    def count(self, card: Card) -> int:
        """Returns how many of that card the deck holds."""
        return self._counts[card.face]

    def copies(self, card: Card) -> Cards:
        """Returns the deck's copies of that card, told apart."""
        return told_apart([card] * self.count(card))

    def first_excess(self, cards: Iterable[Card]) -> Card | None:
        """Returns the first card that is among `cards` more often than the deck holds it, or None."""
        seen: dict[Card, int] = {}
        for card in faces(cards):
            times = seen[card] = seen.get(card, 0) + 1
            if times > self._counts[card]:
                return card
        return None

    def holds(self, cards: Iterable[Card]) -> bool:
        """Says whether all of these cards can be taken from the deck at once."""
        return self.first_excess(cards) is None

    def could_deal(self, hands: Sequence[Cards]) -> bool:
        """Says whether each hand has 13 cards, and the deck holds them all at once."""
        return all(len(hand) == HAND_SIZE for hand in hands) and self.holds(card for hand in hands for card in hand)

    def is_dealt_out(self, players: int) -> bool:
        """Says whether a deal to that many players leaves no card over."""
        return len(self) == players * HAND_SIZE

    def deal(self, seed: str, players: int) -> tuple[Cards, ...]:
        """Deals a hand to each player, sorted from high to low.

        A seed gives the same cards on every platform: SHA-256 orders the deck, where `random` promises nothing.
        """
        if players * HAND_SIZE > len(self):
            raise ValueError(f"a deck of {len(self)} cards is too small for {players} players")
        # It loads OpenSSL, which the first frame need not wait for.
        import hashlib

        # Each copy is hashed by its own mark, or copies would always lie side by side.
        order = sorted(self._marked, key=lambda mark: hashlib.sha256(f"{seed}:{mark}".encode()).digest())
        shuffled = [self._marked[mark] for mark in order]
        return tuple(
            tuple(sorted(shuffled[seat * HAND_SIZE : (seat + 1) * HAND_SIZE], reverse=True)) for seat in range(players)
        )

    @cached_property
    def _counts(self) -> Counter[Card]:
        return Counter(self.cards)

    @cached_property
    def _marked(self) -> dict[str, Card]:
        return {card.marked: card.face for card in told_apart(self.cards)}


@cache
def deck_with(added_suits: int, jokers: int) -> Deck:
    """Returns that deck. It is the same object each time, so its cards are counted only once."""
    return Deck(added_suits, jokers)


STANDARD_DECK = deck_with(0, 0)
"""One of each of the 52 cards."""
