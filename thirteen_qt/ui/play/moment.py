"""Decides what the table shows for a view of a match, and who sits where on it."""

from enum import Enum, auto
from typing import NamedTuple

from thirteen_qt.core.deal import MAX_PLAYERS
from thirteen_qt.match.records import Mode, Standings
from thirteen_qt.match.rotation import rotated
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.match.state import Phase
from thirteen_qt.match.view import View
from thirteen_qt.runner.client import Screen


class RoundStep(Enum):
    COVER = auto()
    """The next hand, or the showdown, is hidden until the right people are looking."""
    ARRANGING = auto()
    WAITING = auto()
    SHOWDOWN = auto()
    SCOREBOARD = auto()
    FINALE = auto()


class Moment(NamedTuple):
    """One step of a round as one screen sees it. While this stays the same, so does the stage on the table."""

    step: RoundStep
    number: int
    """The round's number. It is 0 for the scoreboard, which stays on the table from round to round."""
    seat: int | None
    player: int | None
    """The id of the player whose hand is to be set."""
    result: RoundRecord | None
    screen: Screen

    @staticmethod
    def of(view: View, screen: Screen, uncovered: "Moment | None") -> "Moment":
        """Works out what a screen shows for that view. `uncovered` is the moment whose cover was last lifted."""
        player = None if view.seat is None else view.players[view.seat]
        step = _step_of(view, screen)
        number = 0 if step is RoundStep.SCOREBOARD else view.number
        # Switching hints on or off changes no stage.
        moment = Moment(step, number, view.seat, player, view.result, screen._replace(allows_hints=True))
        covered = moment._replace(step=RoundStep.COVER)
        return covered if _needs_cover(step, view, screen) and covered != uncovered else moment

    @property
    def nearest_seat(self) -> int:
        """The seat that is shown at the bottom of the table."""
        if self.seat is not None:
            return self.seat
        return self.screen.seats[0] if self.screen.is_online and self.screen.seats else 0

    def is_for_the_family(self, view: View) -> bool:
        """Says whether the whole room looks at this screen, so that it shows nobody's coins and no coach."""
        return view.record.real_cards or (self.screen.is_online and self.screen.is_shared)

    def players_by_seat(self, view: View) -> tuple[int, ...]:
        """Returns the id of the player in each seat. The table waits for whoever has a seat now, not who played it."""
        return view.record.lineup.playing if self.step is RoundStep.WAITING else view.players

    def players_on_table(self, view: View, standings: Standings) -> tuple[int, ...]:
        """Returns the id of the player in each place on the table, from the bottom. `standings` are those on show."""
        if self.step is RoundStep.SCOREBOARD:
            return ()
        seated = rotated(self.players_by_seat(view), self.nearest_seat)
        if self.step is not RoundStep.FINALE:
            return seated
        # Whoever has played is on the winner's screen, with a seat or without, for as long as there is room.
        ranked = [score.player for score in standings.ranking]
        own = [view.players[seat] for seat in self.screen.seats if view.players[seat] in ranked]
        shown = list(dict.fromkeys([*own[:1], *standings.leaders, *own, *ranked]))[:MAX_PLAYERS]
        return tuple(player for player in dict.fromkeys([*seated, *shown]) if player in shown)


def _step_of(view: View, screen: Screen) -> RoundStep:
    if view.phase is Phase.RESULT:
        return RoundStep.WAITING if screen.seats and view.ready.issuperset(screen.seats) else RoundStep.SHOWDOWN
    # A hosted table goes on to its next match from the winner's screen.
    if view.record.real_cards and not (screen.is_online and view.phase is Phase.OVER):
        return RoundStep.SCOREBOARD
    if view.phase is Phase.OVER:
        return RoundStep.FINALE
    return RoundStep.WAITING if view.cards is None else RoundStep.ARRANGING


def _needs_cover(step: RoundStep, view: View, screen: Screen) -> bool:
    if step is RoundStep.SHOWDOWN and view.result:
        # Those who took turns have looked away, and are called back first.
        return len(screen.seats) > 1 and view.record.mode is Mode.PLAY and not view.result.real_cards
    return step is RoundStep.ARRANGING and screen.is_shared
