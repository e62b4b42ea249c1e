"""Controls the two stages on which no cards are played: the cover, and the wait for the other players."""

from thirteen_qt.match.view import View
from thirteen_qt.ui.play.controller import Context, Controller
from thirteen_qt.ui.table.waiting import CoverStage, GatherStage


class CoverController(Controller):
    stage: CoverStage

    def __init__(self, context: Context, view: View) -> None:
        super().__init__(context, view)
        if view.result:
            before = view.record.counting(view.result, -1)
            self.stage = GatherStage(self.table, before.points_of(self.moment.players_on_table(view, before)))
        else:
            self.stage = CoverStage(self.table)

    @property
    def lets_bots_think(self) -> bool:
        return False

    def advance(self) -> None:
        if self.stage.may_lift:
            self.context.lift_cover()


class WaitingController(Controller):
    def __init__(self, context: Context, view: View) -> None:
        super().__init__(context, view)
        self.stage = context.activity.waiting_stage(self.table, context.seats)
        context.signals.answers_wanted.emit()
