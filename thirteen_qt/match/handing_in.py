"""Carries out a round of real cards in which each hand is entered by itself, usually on its player's phone.

The round is scored once every seat's hand is in and the deck could have dealt them all.
"""

from dataclasses import replace
from typing import NamedTuple

from thirteen_qt.core.entry import Entry
from thirteen_qt.core.scoring import check_play
from thirteen_qt.core.setting import Declaration, IllegalError
from thirteen_qt.match import commands, events
from thirteen_qt.match.commands import Refusal, RefusedError, require
from thirteen_qt.match.events import Event
from thirteen_qt.match.handed_in import Clash, HandedIn, clashes_among
from thirteen_qt.match.state import Match, Phase


class OwnHand(NamedTuple):
    """An entered hand as it is shown to its player, and to whoever entered it."""

    seat: int
    hand: HandedIn
    clashes: tuple[Clash, ...]
    """The cards of this hand that are claimed too often. They are all that it tells of any other hand."""


def step(match: Match, command: commands.HandIn | commands.TakeBack) -> tuple[Match, list[Event]]:
    """Returns the match after the command, and the events that it caused. Raises RefusedError."""
    record = match.record
    require(match.phase is Phase.ENTERING, Refusal.WRONG_PHASE)
    require(command.player in record.lineup.playing, Refusal.NO_SUCH_SEAT)
    if isinstance(command, commands.TakeBack):
        entry = match.entry.without_hand(command.player)
    else:
        require(record.rules.deck(len(record.seated)).holds(command.play.cards), Refusal.WRONG_CARDS)
        try:
            check_play(command.play, record.rules.pricing_fouls())
        except IllegalError as error:
            raise RefusedError(Refusal.ILLEGAL) from error
        entry = match.entry.with_hand(HandedIn(command.player, command.play, command.by))
    return (match, []) if entry == match.entry else (replace(match, entry=entry), [events.HandsChanged()])


def hands_by_seat(match: Match) -> dict[int, HandedIn]:
    """Returns the hands that are in for the round that is being entered.

    A benched player's hand does not count, and nor does a natural that the rules no longer pay.
    """
    if match.phase is not Phase.ENTERING:
        return {}
    rules = match.record.rules
    hands = {
        hand.player: hand
        for hand in match.entry.handed_in
        if not isinstance(hand.play, Declaration) or rules.best_natural(hand.play.cards)
    }
    return {seat: hands[player] for seat, player in enumerate(match.record.lineup.playing) if player in hands}


def clashes(match: Match) -> list[Clash]:
    hands = hands_by_seat(match)
    return clashes_among(hands, match.record.rules.deck(len(match.record.seated))) if hands else []


def clashing_seats(match: Match) -> frozenset[int]:
    """Returns the seats that are asked to look at their cards again."""
    return frozenset(seat for clash in clashes(match) for seat in clash.seats)


def ready_seats(match: Match) -> frozenset[int]:
    """Returns the seats whose hand is in, and clashes with no other."""
    return frozenset(hands_by_seat(match)) - clashing_seats(match)


def hands_known_to(match: Match, player: int | None) -> list[OwnHand]:
    """Lists that player's own hand and those that they entered for others. None stands for the host's screen."""
    found = clashes(match)
    return [
        OwnHand(seat, hand, tuple(clash for clash in found if seat in clash.seats))
        for seat, hand in hands_by_seat(match).items()
        if player in (hand.player, hand.by)
    ]


def whole_round(match: Match) -> Entry | None:
    """Returns the round's cards once every seat is ready, and else None."""
    if len(ready_seats(match)) < len(match.record.seated):
        return None
    return Entry.of([hand.play for hand in hands_by_seat(match).values()])
