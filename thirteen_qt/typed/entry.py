"""Puts typed or pasted cards into a round of real cards that is being entered."""

from collections.abc import Sequence

from thirteen_qt.core.cards import HAND_SIZE, Card, Cards
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.entry import Entry, Place
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Declaration, MalformedError, Play, Row, Setting, check_fits, check_size
from thirteen_qt.formats.typed_names import look_alike
from thirteen_qt.typed.layout import blocks_in
from thirteen_qt.typed.line import TypedLine, read_line
from thirteen_qt.typed.source import blaming


class HeldError(ValueError):
    """Every copy of a typed card is in a hand already."""

    def __init__(self, card: Card) -> None:
        super().__init__(f"{card} is in a hand already")
        self.card = card


def with_typed(entry: Entry, text: str, aim: Place, names: Sequence[str], rules: Rules) -> Entry:
    """Returns the entry with the text's cards in it. Raises HeldError, or another ValueError that names the cause.

    Three rows or a natural replace a whole hand, and so does each of several lines. Other cards go where a click
    would. A line that names one of the players is theirs; the rest go to the seats from `aim` on.
    """
    deck = rules.deck(len(names))
    if len(text.strip().splitlines()) > 1:
        return _with_hands(entry, _read_hands(text, rules, deck), aim[0], names, deck)
    line = read_line(text)
    check_fits(line.cards, deck)
    if len(line.groups) > 1 or (len(line.cards) == HAND_SIZE and rules.best_natural(line.cards)):
        return _with_hands(entry, [(line.name, line.play())], aim[0], names, deck)
    _check_free(entry.used, line.cards, deck)
    seat = _seat_named(line.name, names)
    for card in line.cards:
        entry = entry.added(card, aim if seat in (None, aim[0]) else (seat or 0, Row.FRONT), deck)
    return entry


def _read_hands(text: str, rules: Rules, deck: Deck) -> list[tuple[str, Play]]:
    """Returns the name and the play on each line that has cards."""
    hands = []
    for found in (found for block in blocks_in(text, lambda line, remark: None) for found in block):
        assert found.read
        with blaming(found.line):
            line = found.read()
            hands.append((line.name or found.name, _whole_play(line, rules)))
            check_fits([card for _, play in hands for card in play.cards], deck)
    return hands


def _whole_play(line: TypedLine, rules: Rules) -> Play:
    """Reads 13 cards with no rows as a natural if they make one, and otherwise as front, middle and back."""
    if len(line.groups) > 1:
        return line.play()
    cards = line.cards
    check_size(cards)
    return Declaration(cards) if rules.best_natural(cards) else Setting(cards[:3], cards[3:8], cards[8:])


def _with_hands(entry: Entry, hands: Sequence[tuple[str, Play]], first: int, names: Sequence[str], deck: Deck) -> Entry:
    if len(hands) > len(names):
        raise MalformedError(f"there are {len(hands)} hands, and {len(names)} players")
    named = [_seat_named(name, names) for name, _ in hands]
    if twice := [seat for seat in named if seat is not None and named.count(seat) > 1]:
        raise MalformedError(f"{names[twice[0]]} has more than one hand")
    start = 0 if len(hands) == len(names) else first
    others = iter(seat for seat in [*range(start, len(names)), *range(start)] if seat not in named)
    plays = {next(others) if seat is None else seat: play for seat, (_, play) in zip(named, hands, strict=True)}
    for card in [card for seat in plays for card in entry.cards(seat)]:
        entry = entry.removed(card)
    _check_free(entry.used, tuple(card for play in plays.values() for card in play.cards), deck)
    for seat, play in plays.items():
        entry = entry.with_play(seat, play, deck)
    return entry


def _seat_named(name: str, names: Sequence[str]) -> int | None:
    seats = [seat for seat, own in enumerate(names) if look_alike(own, name)]
    return seats[0] if len(seats) == 1 else None


def _check_free(used: Cards, wanted: Cards, deck: Deck) -> None:
    if excess := deck.first_excess([*(card for card in used if card.face in wanted), *wanted]):
        raise HeldError(excess)
