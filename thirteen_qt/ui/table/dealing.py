"""Deals cards onto the table with the animation that the player chose."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from thirteen_qt.core.cards import Card
from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.ui.table import effects
from thirteen_qt.ui.table.card_item import CardItem
from thirteen_qt.ui.table.cloth import Cloth
from thirteen_qt.ui.table.flight import origin
from thirteen_qt.ui.table.layout import Pose


class Dealt(NamedTuple):
    item: CardItem
    pose: Pose
    face: Card | None = None
    """The card to turn up, or None if it stays face down."""


def deal(cloth: Cloth, deck: Pose, hands: Sequence[Sequence[Dealt]]) -> float:
    """Starts the animation of a deal. Returns how long it takes, in milliseconds at normal speed.

    A card that is hidden goes straight to its place.
    """
    style, end = cloth.animation, 0.0
    # A big table is dealt in the time that four players take.
    between_seats = style.stagger * min(1, USUAL_PLAYERS / len(hands))
    cloth.sound("deal")
    for seat, hand in enumerate(hands):
        for depth, (item, pose, face) in enumerate(hand):
            item.lay(None)
            if not item.isVisible():
                item.jump(pose)
                continue
            item.jump(origin(style, deck, pose, cloth.sceneRect(), depth))
            if style.together:
                # The hand arrives as one packet, and then opens.
                delay = seat * len(hand) * between_seats / 2
                item.move(hand[0].pose, style.duration, delay=delay, style=style)
                delay += style.duration + 1
                cloth.animator.after(delay, partial(item.move, pose, style.duration))
                turns = delay + depth * style.stagger
            else:
                delay = (depth * len(hands) + seat) * between_seats
                item.move(pose, style.duration, delay=delay, style=style)
                turns = delay + 0.6 * style.duration
            if item is not (hand if style.together else hands[0])[-1].item:
                # A card is hidden until it leaves its pile, since only the top card shows.
                item.setOpacity(0)
                cloth.animator.after(delay, partial(item.setOpacity, 1))
            if face:
                cloth.animator.after(turns, partial(reveal, cloth, item, face))
            end = max(end, delay + style.duration, turns + style.flip)
    return end


def reveal(cloth: Cloth, item: CardItem, face: Card) -> None:
    item.turn_up(face, cloth.animation)
    if cloth.animation.sparkle:
        effects.sparkle(cloth, item.destination.rect)
