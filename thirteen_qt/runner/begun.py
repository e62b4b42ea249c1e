"""Says whether ending a match would throw away anything that its players have done."""

from collections.abc import Iterable

from thirteen_qt.match.players import Kind
from thirteen_qt.match.state import Match
from thirteen_qt.store.matches import load_match
from thirteen_qt.store.store import Store


def has_begun(match: Match) -> bool:
    """A match has begun once a round is finished, or somebody has put a card in a row."""
    if match.record.played:
        return True
    if match.round is None:
        return False
    hands = [match.round.hands[seat] for seat in match.record.seats_of(Kind.PERSON, Kind.GUEST)]
    return any(hand.play or (hand.draft and any(hand.draft.rows)) for hand in hands)


def any_has_begun(store: Store, match_ids: Iterable[int]) -> bool:
    """Says whether one of these saved matches has begun. Raises StoreError."""
    return any(has_begun(load_match(store, match_id)) for match_id in match_ids)
