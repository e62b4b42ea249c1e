"""The showdown, in which the hands are compared row by row and then the result is shown."""

from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.ui.table.layout import MIN_WIDTH
from thirteen_qt.ui.table.showdown.big.layout import BigLayout
from thirteen_qt.ui.table.showdown.layout import LARGE_CARD, RESTING_CARD
from thirteen_qt.ui.table.showdown.small import SmallShowdown
from thirteen_qt.ui.table.showdown.stage import ShowdownStage

__all__ = ["ShowdownStage", "SmallShowdown", "card_heights", "showdown_for"]


def showdown_for(players: int) -> type[ShowdownStage]:
    """Returns the kind of stage that shows a round of that many players."""
    if players <= USUAL_PLAYERS:
        return SmallShowdown
    from thirteen_qt.ui.table.showdown.big.stage import BigShowdown

    return BigShowdown


def card_heights(players: int) -> tuple[float, float]:
    """Returns the heights at which a showdown of that many players shows cards, so that they can be drawn ahead."""
    if players <= USUAL_PLAYERS:
        return LARGE_CARD, RESTING_CARD
    layout = BigLayout(MIN_WIDTH, players)
    return layout.ladder_card, layout.result_card
