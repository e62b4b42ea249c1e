"""The showdown, in which the hands are compared row by row and then the result is shown."""

from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.ui.table.showdown.small import SmallShowdown
from thirteen_qt.ui.table.showdown.stage import ShowdownStage

__all__ = ["ShowdownStage", "showdown_for"]


def showdown_for(players: int) -> type[ShowdownStage]:
    """Returns the kind of stage that shows a round of that many players."""
    if players <= USUAL_PLAYERS:
        return SmallShowdown
    from thirteen_qt.ui.table.showdown.big.stage import BigShowdown

    return BigShowdown
