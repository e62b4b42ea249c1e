"""What the host says next over a lesson, whatever the player has done so far."""

from collections.abc import Set
from enum import StrEnum, auto
from typing import NamedTuple

from thirteen_qt.core.cards import Card
from thirteen_qt.core.draft import Draft
from thirteen_qt.core.setting import Play, Row, Setting, is_foul
from thirteen_qt.core.strength import Category, Ranking, category_of, in_reading_order


class Cue(StrEnum):
    TIP = auto()
    PICK = auto()
    UNPICK = auto()
    PLACE = auto()
    TAKE_BACK = auto()
    FOUL = auto()
    RIGHT = auto()
    OTHERWISE = auto()
    """A legal setting that misses the lesson."""


class GuideStep(NamedTuple):
    cue: Cue
    row: Row | None = None
    cards: frozenset[Card] = frozenset()
    """Those to point at."""


def lead(draft: Draft, selected: Set[Card], best: Setting, ranking: Ranking) -> GuideStep:
    """Card by card: the back, then the middle, and the front fills itself."""
    if draft.setting and not is_foul(draft.setting, ranking):
        return watch(draft, best, ranking)
    for row in Row:
        if not set(draft.rows[row]) <= set(best.rows[row]):
            return GuideStep(Cue.TAKE_BACK, row)
    row = next(row for row in reversed(Row) if len(draft.rows[row]) < row.size)
    wanted = frozenset(best.rows[row]) - set(draft.rows[row])
    if stray := frozenset(selected) - set(best.rows[row]):
        return GuideStep(Cue.UNPICK, row, stray)
    return GuideStep(Cue.PICK, row, wanted - selected) if wanted - selected else GuideStep(Cue.PLACE, row)


def watch(draft: Draft, best: Play, ranking: Ranking, *, is_declaring: bool = False) -> GuideStep:
    """Leaves the player to it, and says whether the rows are in essence those of the best play."""
    if is_declaring:
        return GuideStep(Cue.OTHERWISE if isinstance(best, Setting) else Cue.RIGHT)
    if (setting := draft.setting) is None:
        return GuideStep(Cue.TIP)
    if is_foul(setting, ranking):
        return GuideStep(Cue.FOUL)
    is_right = isinstance(best, Setting) and _gist(setting, ranking) == _gist(best, ranking)
    return GuideStep(Cue.RIGHT if is_right else Cue.OTHERWISE)


def _gist(setting: Setting, ranking: Ranking) -> list[tuple[Category, int]]:
    """Such as a pair of kings, whatever its kickers."""
    rows = zip(setting.strengths(ranking), setting.rows, strict=True)
    return [(category_of(made), in_reading_order(cards)[0].rank) for made, cards in rows]
