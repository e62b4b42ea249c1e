"""Decides how each player takes a result, and which character remarks on it."""

from collections.abc import Container, Hashable, Iterator, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from thirteen_qt.core.scoring import Reason, Result

QUIET_ROUNDS = 2
"""Nobody speaks for this many rounds after a remark, unless a home run or a natural comes."""
_BIG = 2.25
"""A win or a loss is big from this many points per opponent."""


class Mood(StrEnum):
    PLEASED = auto()
    DISMAYED = auto()


_WON, _LOST = ("won1", "won2"), ("lost1", "lost2")
_SWEPT, _RARE = ("sweep", *_WON), ("rare", *_WON)


class Remark(NamedTuple):
    seat: int
    line: str


def mood_for(points: int) -> Mood | None:
    return Mood.PLEASED if points > 0 else Mood.DISMAYED if points < 0 else None


def round_moods(totals: Sequence[int]) -> list[Mood | None]:
    """Gives each seat's mood.

    Under a point per opponent leaves a player unmoved, unless it was the best or the worst.
    """

    def mood(total: int) -> Mood | None:
        is_middling = abs(total) < len(totals) - 1 and min(totals) < total < max(totals)
        return None if is_middling else mood_for(total)

    return list(map(mood, totals))


def match_moods(totals: Sequence[int]) -> list[Mood | None]:
    return [Mood.PLEASED if total == max(totals) else Mood.DISMAYED if total < 0 else None for total in totals]


class Chatter:
    """Remembers what was said, so that remarks are rare and vary."""

    def __init__(self) -> None:
        self._quiet = 0
        self._said: list[tuple[Hashable, str]] = []
        """These are the lines that have been said, each with its speaker, the latest last."""

    def on_round(self, result: Result, speakers: Sequence[Hashable | None]) -> Remark | None:
        """Picks a remark on a round, if one is due.

        `speakers` names each seat's character, or None if it never speaks.
        """
        seats = [seat for seat, speaker in enumerate(speakers) if speaker]
        due = list(_feats(result, seats, Reason.HOME_RUN, Reason.NATURAL))
        if not self._quiet:
            due += [*_feats(result, seats, Reason.BONUS, Reason.SWEEP), *_extremes(result.totals, seats)]
        self._quiet = QUIET_ROUNDS if due else max(0, self._quiet - 1)
        return self._say(due, speakers)

    def on_match(self, totals: Sequence[int], speakers: Sequence[Hashable | None]) -> Remark | None:
        """Picks the last remark of a match. It comes from the character who did best."""
        seats = [seat for seat, speaker in enumerate(speakers) if speaker]
        best = sorted(seats, key=lambda seat: -totals[seat])[:1]
        due = [(seat, ("match_won", *_WON) if totals[seat] == max(totals) else ("match_lost", *_LOST)) for seat in best]
        return self._say(due, speakers, varies=False)

    def _say(
        self, due: Sequence[tuple[int, Sequence[str]]], speakers: Sequence[Hashable | None], *, varies: bool = True
    ) -> Remark | None:
        if not due:
            return None
        seat, lines = due[0]
        said = [line for speaker, line in self._said if speaker == speakers[seat]]
        stale = said if varies else [line for speaker, line in self._said[-1:] if speaker == speakers[seat]]
        line = min(lines, key=lambda line: stale.index(line) if line in stale else -1)
        self._said = [entry for entry in self._said if entry != (speakers[seat], line)] + [(speakers[seat], line)]
        return Remark(seat, line)


def _feats(result: Result, seats: Container[int], *reasons: Reason) -> Iterator[tuple[int, Sequence[str]]]:
    """Yields the seats that could remark on those payments. Nobody boasts in a lost round, or moans in a won one."""
    totals = result.totals
    paid_for = [paid for reason in reasons for paid in result.payments if paid.reason is reason]
    for paid in sorted(paid_for, key=lambda paid: -totals[paid.winner]):
        if paid.winner in seats and totals[paid.winner] > 0:
            yield paid.winner, _RARE if paid.reason in (Reason.NATURAL, Reason.BONUS) else _SWEPT
    for paid in sorted(paid_for, key=lambda paid: totals[paid.loser]):
        if paid.loser in seats and totals[paid.loser] < 0:
            yield paid.loser, _LOST


def _extremes(totals: Sequence[int], seats: Sequence[int]) -> Iterator[tuple[int, Sequence[str]]]:
    for seat in sorted(seats, key=lambda seat: -abs(totals[seat])):
        if abs(totals[seat]) >= _BIG * (len(totals) - 1):
            yield seat, _WON if totals[seat] > 0 else _LOST
