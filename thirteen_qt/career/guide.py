"""Decides what the host says next in a lesson, whatever the player has done so far."""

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
    """The setting is legal, but misses the lesson."""


class GuideStep(NamedTuple):
    cue: Cue
    row: Row | None = None
    cards: frozenset[Card] = frozenset()
    """These are the cards to point at."""


def guide_card_by_card(draft: Draft, selected: Set[Card], best: Setting, ranking: Ranking) -> GuideStep:
    """Leads the player card by card through the back and then the middle. The front fills itself."""
    if draft.setting and not is_foul(draft.setting, ranking):
        return judge_rows(draft, best, ranking)
    for row in Row:
        if not set(draft.rows[row]) <= set(best.rows[row]):
            return GuideStep(Cue.TAKE_BACK, row)
    row = next(row for row in reversed(Row) if len(draft.rows[row]) < row.size)
    wanted = frozenset(best.rows[row]) - set(draft.rows[row])
    if stray := frozenset(selected) - set(best.rows[row]):
        return GuideStep(Cue.UNPICK, row, stray)
    return GuideStep(Cue.PICK, row, wanted - selected) if wanted - selected else GuideStep(Cue.PLACE, row)


def judge_rows(draft: Draft, best: Play, ranking: Ranking, *, is_declaring: bool = False) -> GuideStep:
    """Lets the player set the hand alone, and says whether the rows are in essence those of the best play."""
    if is_declaring:
        return GuideStep(Cue.OTHERWISE if isinstance(best, Setting) else Cue.RIGHT)
    if (setting := draft.setting) is None:
        return GuideStep(Cue.TIP)
    if is_foul(setting, ranking):
        return GuideStep(Cue.FOUL)
    is_right = isinstance(best, Setting) and _gist(setting, ranking) == _gist(best, ranking)
    return GuideStep(Cue.RIGHT if is_right else Cue.OTHERWISE)


def _gist(setting: Setting, ranking: Ranking) -> list[tuple[Category, int]]:
    """Reduces each row to its hand and leading rank, such as a pair of kings, and ignores the kickers."""
    rows = zip(setting.strengths(ranking), setting.rows, strict=True)
    return [(category_of(made), in_reading_order(cards)[0].rank) for made, cards in rows]
