"""Judges whether a deck's own corners can be read in a fan, or it needs the game's index."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage

from thirteen_qt.core.cards import FACES, Card
from thirteen_qt.render.canvas import blank, bytes_of, painting
from thirteen_qt.render.geometry import ASPECT

_CORNER = (14, 28)
# Beside the corner each pair has the same pips or the same frame, so only a clear index tells them apart.
_RANK_PAIRS, _SUIT_PAIRS = ("2s 3s", "4h 5h", "6c 7c", "Js Qs", "Qh Kh"), ("2h 2d", "3s 3c")
_BARE_SHARE, _MOST_CHANGED = 0.45, 0.6


class FanCheck:
    def __init__(self) -> None:
        self._corners: dict[Card | None, bytes] = {}
        self._is_wide = False

    def add(self, side: Card | None, image: QImage) -> None:
        self._corners[side] = _corner(image)
        self._is_wide |= side is not None and image.width() > 1.25 * ASPECT * image.height()

    def needs_index(self, *, in_doubt: bool) -> bool:
        """Says whether the deck needs the game's index. Call it once every face has been added.

        `in_doubt` is the answer where the corners differ, but not as plain indexes do.
        """
        return self._is_wide or not _shows_in_a_fan(self._corners, is_strict=in_doubt)


def _corner(card: QImage) -> bytes:
    """Returns the part of a card that a fan shows, as grey levels at the size of a small card."""
    small = card.scaled(70, 98, mode=Qt.TransformationMode.SmoothTransformation)
    corner = blank(16, _CORNER[1])
    corner.fill(QColor("white"))
    with painting(corner) as painter:
        painter.drawImage(QRectF(0, 0, *_CORNER), small, QRectF(0, 0, *_CORNER))
    return bytes_of(corner, QImage.Format.Format_Grayscale8)


def _shows_in_a_fan(corners: Mapping[Card | None, bytes], *, is_strict: bool) -> bool:
    def differences(one: bytes, other: bytes) -> list[bool]:
        return [abs(a - b) > 40 for a, b in zip(one, other, strict=True)]

    def differ(pair: str, pixels: int) -> bool:
        return sum(differences(*(corners[Card.parse(card)] for card in pair.split()))) >= pixels

    def is_mostly_like_the_two(card: Card) -> bool:
        """Says whether the corner is much like the two's. If not, the picture runs through it, and that is what
        differs.
        """
        changed = differences(corners[card], corners[Card(2, card.suit)])
        edge = [pixel for place, pixel in enumerate(changed) if place % 16 < 10]
        return sum(edge) < (_BARE_SHARE if is_strict else _MOST_CHANGED) * len(edge)

    suit_mark = differences(corners[Card.parse("2s")], corners[Card.parse("2h")])

    def is_laid_out_like_the_two(card: Card) -> bool:
        """Says whether the suit is marked as on the two. Some decks give their courts a large pip in place of the
        index.
        """
        changed = differences(corners[card], corners[Card(2, card.suit)])
        below_rank = [pixel for place, pixel in enumerate(changed) if suit_mark[place] and place >= 16 * 12]
        return sum(below_rank) <= _BARE_SHARE * len(below_rank)

    shows_ranks = all(differ(pair, 12) for pair in _RANK_PAIRS) and all(map(is_mostly_like_the_two, FACES))
    suits = [differ(pair, 2) for pair in _SUIT_PAIRS]
    return shows_ranks and (all(suits) and all(map(is_laid_out_like_the_two, FACES)) if is_strict else any(suits))
