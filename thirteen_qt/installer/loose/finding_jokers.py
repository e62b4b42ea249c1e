"""Finds the joker of a set of cards: by its name, or as what is left over from a sheet or from numbered files."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from thirteen_qt.core.cards import JOKER
from thirteen_qt.installer.loose import names
from thirteen_qt.installer.loose.best_joker import MOST_JOKERS, best_joker
from thirteen_qt.installer.loose.card_set import Art, CardSet
from thirteen_qt.installer.loose.pictures import Pictures
from thirteen_qt.installer.loose.pixels import area, channels, on_white, unlike
from thirteen_qt.installer.loose.sets import shared_start
from thirteen_qt.render.canvas import SMOOTH
from thirteen_qt.system.steps import Steps

_MOST_LEFT_OVER = 3
"""Four pictures more than a deck may as well be a tarot deck's knights, or the aces again."""
_WIDTH, _HEIGHT = 30, 42
_LEAST_LOPSIDED, _INK_SLACK = 0.015, 0.12


def is_named_joker(art: Art) -> bool:
    """Says whether an image is called a joker, or lies in a folder such as `jokers`."""
    if art.element or art.cell:
        return names.is_only_joker(art.element)
    path = PurePosixPath(art.label)
    # A folder called 2x is for a size, and one called Joker Deck holds a whole deck.
    is_among_jokers = names.is_joker(path.parent.name) and names.is_only_joker(path.parent.name)
    is_named = names.is_joker(path.stem) or names.is_only_joker(path.stem)
    return (is_named or is_among_jokers) and not names.is_back(path.stem)


def with_named_joker(
    cards: CardSet, others: Sequence[CardSet], art: Sequence[Art], pictures: Pictures
) -> Steps[CardSet]:
    """Gives the set the best of the jokers in `art`. One that lies nearer to another set belongs to that."""
    face = next(iter(cards.faces.values()))
    stems = [one.file.stem for one in cards.faces.values()]
    start = stems[0][: shared_start(*stems)]
    end = stems[0][len(stems[0]) - shared_start(*(stem[::-1] for stem in stems)) :]

    def remoteness(joker: Art) -> tuple[int, bool, bool]:
        is_named_alike = joker.file.stem.startswith(start) and joker.file.stem.endswith(end)
        return -_nearness(joker, cards), joker.kind != face.kind, not is_named_alike

    taken = {one for other in others for one in other.faces.values()}
    free = [
        one
        for one in art
        if one not in taken and _nearness(one, cards) == max(_nearness(one, other) for other in others)
    ]
    least = min(map(remoteness, free), default=None)
    nearest = [one for one in free if remoteness(one) == least]
    nearest.sort(key=lambda one: not names.is_coloured(one.element or one.file.stem))
    return (yield from _with_best(cards, nearest[:MOST_JOKERS], pictures))


def with_left_over_joker(cards: CardSet, pictures: Pictures) -> Steps[CardSet]:
    """Gives a set whose images have no names a joker from those that are left over, if one looks like a joker."""
    left_over = [art for art in cards.spare if not names.is_back(art.file.stem) or art.cell]
    if not 0 < len(left_over) <= _MOST_LEFT_OVER:
        return cards
    inkiest = 0.0
    for face in cards.faces.values():
        if proof := (yield from pictures.try_proof(face)):
            inkiest = max(inkiest, _ink(proof))
    likely = []
    for art in left_over:
        proof = yield from pictures.try_proof(art)
        # A back is covered in ink, or else is its own mirror image, as a blank card is too.
        if proof and _ink(proof) <= inkiest + _INK_SLACK and _is_lopsided(proof):
            likely.append(art)
    return (yield from _with_best(cards, likely, pictures))


def _with_best(cards: CardSet, jokers: Sequence[Art], pictures: Pictures) -> Steps[CardSet]:
    """Makes the best of these the set's joker, and offers the others as spare. An unreadable one is passed over."""
    face = (yield from pictures.try_proof(next(iter(cards.faces.values())))) if jokers else None
    proofs = {}
    for art in jokers:
        if proof := (yield from pictures.try_proof(art)):
            proofs[art] = proof
    if not (face and (best := best_joker(proofs, face))):
        return cards
    return replace(cards, spare=tuple(dict.fromkeys([*proofs, *cards.spare]))).placing(best, JOKER)


def _nearness(art: Art, cards: CardSet) -> int:
    """Counts the steps that the image's path shares with a card's. The pieces of one sheet share them all."""
    face = next(iter(cards.faces.values()))
    return shared_start(art.file.parts, face.file.parts)


def _small(image: QImage) -> QImage:
    return on_white(image.scaled(_WIDTH, _HEIGHT, mode=SMOOTH))


def _ink(image: QImage) -> float:
    return area(unlike(channels(_small(image))[:3], [255] * 3, 40, _WIDTH)) / (_WIDTH * _HEIGHT)


def _is_lopsided(image: QImage) -> bool:
    grey = _small(image)
    one, other = (channels(side)[1] for side in (grey, grey.flipped(Qt.Orientation.Horizontal)))
    return sum(abs(a - b) > 60 for a, b in zip(one, other, strict=True)) > _LEAST_LOPSIDED * len(one)
