"""Carries out what a player does with their own hand. A host's match and a guest's copy of the game both use it."""

from dataclasses import replace

from thirteen_qt.core.cards import Cards, same_cards
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.scoring import check_play
from thirteen_qt.core.setting import IllegalError
from thirteen_qt.match.commands import Confirm, HandCommand, MoveCards, Refusal, RefusedError, TakeHint, require
from thirteen_qt.match.state import Hand


def hand_after(hand: Hand, dealt: SeatView, command: HandCommand) -> Hand:
    """Returns the hand once the command is carried out. Raises RefusedError."""
    require(hand.play is None, Refusal.ALREADY_PLAYED)
    match command:
        case MoveCards(draft=draft):
            _check_cards(draft.order, dealt)
            return replace(hand, draft=draft)
        case TakeHint():
            return replace(hand, hinted=True)
        case Confirm(play=play, stood_in=stood_in):
            _check_cards(play.cards, dealt)
            try:
                check_play(play, dealt.rules)
            except IllegalError as error:
                raise RefusedError(Refusal.ILLEGAL) from error
            return replace(hand, play=play, stood_in=stood_in)


def _check_cards(cards: Cards, dealt: SeatView) -> None:
    require(same_cards(cards, dealt.hand), Refusal.WRONG_CARDS)
