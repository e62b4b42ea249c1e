"""Remembers what was done to evenings with real cards, so that it can be undone and redone."""

from collections.abc import Sequence
from enum import StrEnum, auto

from msgspec import Struct

from thirteen_qt.match import events
from thirteen_qt.match.commands import RestoreMatch
from thirteen_qt.match.events import Event, RoundChange
from thirteen_qt.match.state import Match, Phase


class UndoStepKind(StrEnum):
    ROUND_ENTERED = auto()
    ROUND_CORRECTED = auto()
    ROUND_DELETED = auto()
    ARRIVAL = auto()
    LINEUP_CHANGED = auto()
    ENDED = auto()
    REOPENED = auto()


class UndoStep(Struct, frozen=True):
    """One thing that the user did to an evening, with the evening as it was before and after."""

    before: Match
    after: Match
    changes: tuple[RoundChange, ...]
    """This is what it did to the rounds, in order."""

    @property
    def match_id(self) -> int:
        return self.after.record.id

    @property
    def kind(self) -> UndoStepKind | None:
        """Says what was done. It is None if nothing changed that can be undone."""
        was_over, is_over = self.before.phase is Phase.OVER, self.after.phase is Phase.OVER
        if was_over != is_over:
            return UndoStepKind.ENDED if is_over else UndoStepKind.REOPENED
        match self.changes[-1:]:
            case [events.RoundRestored()]:
                return UndoStepKind.ROUND_ENTERED
            case [events.RoundCorrected(before, after)] if before != after:
                return UndoStepKind.ROUND_CORRECTED
            case [events.RoundDeleted()]:
                return UndoStepKind.ROUND_DELETED
        if self.arrivals:
            return UndoStepKind.ARRIVAL
        return UndoStepKind.LINEUP_CHANGED if self.before.record.lineup != self.after.record.lineup else None

    @property
    def round_number(self) -> int | None:
        """Gives the number of the round that was entered, corrected or deleted."""
        if not self.changes:
            return None
        last = self.changes[-1]
        return last.after.number if isinstance(last, events.RoundCorrected) else last.played.number

    @property
    def arrivals(self) -> list[int]:
        """Lists the ids of the people who came, or came back."""
        were_here = self.before.record.lineup.queue
        return [player for player in self.after.record.lineup.queue if player not in were_here]

    @property
    def undo_command(self) -> RestoreMatch:
        return RestoreMatch(self.before, tuple(map(_opposite, reversed(self.changes))))

    @property
    def redo_command(self) -> RestoreMatch:
        return RestoreMatch(self.after, self.changes)


class UndoHistory:
    """Keeps the changes in the order that they were made. The runners of several evenings may share one history."""

    def __init__(self) -> None:
        self._done: list[UndoStep] = []
        self._undone: list[UndoStep] = []

    @property
    def next_undo(self) -> UndoStep | None:
        return self._done[-1] if self._done else None

    @property
    def next_redo(self) -> UndoStep | None:
        return self._undone[-1] if self._undone else None

    def record(self, before: Match, after: Match, happened: Sequence[Event], *, only_rounds: bool = False) -> None:
        """Adds a saved change, if it is one that can be undone. What was undone can then no longer be redone.

        `only_rounds` is for a hosted table, which keeps its own lineup and never goes back to a match that has ended.
        """
        if not after.record.real_cards:
            return
        if only_rounds and after.phase is Phase.OVER and before.phase is not Phase.OVER:
            self.forget(after.record.id)
            return
        # Redoing puts a round back, and does not play it again.
        changes = [events.RoundRestored(one.played) if isinstance(one, events.RoundScored) else one for one in happened]
        step = UndoStep(before, after, tuple(one for one in changes if isinstance(one, RoundChange)))
        if step.kind and (step.changes or not only_rounds):
            self._done.append(step)
            self._undone.clear()

    def clear(self) -> None:
        self._done.clear()
        self._undone.clear()

    def forget(self, match_id: int) -> None:
        """Drops the changes to that match."""
        self._done = [step for step in self._done if step.match_id != match_id]
        self._undone = [step for step in self._undone if step.match_id != match_id]

    def mark_undone(self) -> None:
        """Moves the last change to the redo list. Call it once that change's `undo_command` is saved."""
        self._undone.append(self._done.pop())

    def mark_redone(self) -> None:
        """Moves the last undone change back to the undo list. Call it once that change's `redo_command` is saved."""
        self._done.append(self._undone.pop())


def _opposite(change: RoundChange) -> RoundChange:
    match change:
        case events.RoundCorrected(before, after):
            return events.RoundCorrected(after, before)
        case events.RoundDeleted(played):
            return events.RoundRestored(played)
        case events.RoundRestored(played):
            return events.RoundDeleted(played)
