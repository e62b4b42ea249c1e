"""A round of real cards that is entered as each player's points."""

import re
import unicodedata

from msgspec import Struct

MOST_POINTS = 99_999


class PointsEntry(Struct, frozen=True):
    points: tuple[int | None, ...]
    """Each seat's points, or None where nothing is typed."""

    @staticmethod
    def empty(players: int) -> "PointsEntry":
        return PointsEntry((None,) * players)

    @property
    def balance(self) -> int:
        """What the typed points add up to."""
        return sum(points or 0 for points in self.points)

    @property
    def totals(self) -> tuple[int, ...] | None:
        """Every seat's points, or None while they are unfinished or do not sum to zero. One blank is worked out."""
        blanks = self.points.count(None)
        if blanks > 1 or (not blanks and self.balance):
            return None
        return tuple(-self.balance if points is None else points for points in self.points)


def parse_points(typed: str) -> int | None:
    """Reads points, which may have full-width digits and any dash. A blank or a lone sign gives None."""
    text = re.sub(r"[−–—‐ー]", "-", re.sub(r"\s", "", unicodedata.normalize("NFKC", typed)))
    if text in ("", "-", "+"):
        return None
    if not re.fullmatch(r"[+-]?\d{1,9}", text) or abs(int(text)) > MOST_POINTS:
        raise ValueError(f"{typed!r} is no whole number up to {MOST_POINTS:,}")
    return int(text)
