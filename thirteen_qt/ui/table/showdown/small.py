"""The stage of a showdown among two to four. The rows turn over round the table, and each duel gets a verdict."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QPointF

from thirteen_qt.core.setting import Row
from thirteen_qt.match import highlights
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import signed
from thirteen_qt.ui.actions import ARROWS, Action
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.showdown import story
from thirteen_qt.ui.table.showdown.crew import PROPS_Z, TAGS_Z, Script
from thirteen_qt.ui.table.showdown.grid import Account, Cell, Grid
from thirteen_qt.ui.table.showdown.hand_plate import HandPlate
from thirteen_qt.ui.table.showdown.stage import ShowdownStage
from thirteen_qt.ui.table.showdown.sweeps import PAINTS
from thirteen_qt.ui.table.showdown.verdict import Verdict
from thirteen_qt.ui.table.stickers import Prop


class SmallShowdown(ShowdownStage):
    def _build(self) -> None:
        table, result = self.table, self.result
        self.verdict = self.add(Verdict(table, result, self.first, self.you))
        self.plates = [
            self.add(HandPlate(self.played, seat, table.seats, partial(self._judge, seat))) for seat in self.crew.seats
        ]
        self.splats = {
            (paid.winner, paid.loser): [self.add(Prop("splat", PAINTS[paid.winner]), TAGS_Z) for _ in Row]
            for paid in highlights.sweeps(result)
        }
        self.grid = self.add(Grid(result, table.seats), PROPS_Z)
        self.account = self.add(Account(result, table.seats), PROPS_Z)
        self._judge(self.first)

    @property
    def announcement(self) -> str:
        if not self.is_over:
            return ""
        if self.shows_details:
            return self.account.spoken
        totals = zip(self.table.seats, self.result.totals, strict=True)
        lines = [tr("spoken.seat", name=player_name(item.player), points=signed(total)) for item, total in totals]
        told = (self.verdict, self.plates[self.verdict.seat], self.table.reactions)
        return " ".join([tr("spoken.result"), *lines, *(one.spoken for one in told)]).strip()

    def refresh(self) -> None:
        layout, marked = self.crew.rest, Counter[int]()
        for seat, plate in enumerate(self.plates):
            plate.place(layout.hand(seat))
            plate.setToolTip(tr("verdict.tip"))
            if self.is_over:
                self.table.move_seat(seat, layout.seat(seat))
                self.crew.move(seat, partial(layout.card, seat), 0)
        for (_, loser), splats in self.splats.items():
            for row, splat in zip(Row, splats, strict=True):
                splat.place(layout.splat(loser, row, marked[loser]))
            marked[loser] += 1
        self.verdict.place(layout.verdict)
        self.corner.place(self.table.purse.frame)
        self.grid.place(layout.grid)
        self.account.place(layout.account)
        self.buttons[Action.ADVANCE].place(layout.main_button)
        self.buttons[Action.DETAILS].place(layout.details_button)
        correct = layout.coach.adjusted(0, layout.coach.height() - 40, 0, 0)
        undo = correct.adjusted(0, -46, -correct.width() / 2 - 3, -46)
        self._place_tools(layout.coach, (undo, undo.translated(undo.width() + 6, 0), correct))
        self._show_what_is_due()

    def perform(self, action: Action) -> None:
        across, down = ARROWS.get(action, (0, 0))
        was_over = self.is_over
        if across or down or action in (Action.SELECT, Action.DESELECT, Action.DETAILS):
            self.table.animator.finish()
        if action is Action.DETAILS:
            self._show_details(not self.shows_details)
        elif action is Action.DESELECT:
            self._show_details(False)
        elif (across or down) and was_over:
            (seat, column), columns = self.grid.cell, self.grid.columns
            self._show_details(True)
            self._explain(((seat + down) % len(self.plates), columns[(columns.index(column) + across) % len(columns)]))

    def press(self, point: QPointF, *, secondary: bool = False, double: bool = False) -> None:
        self.move(point, held=False)
        self.table.animator.finish()
        if not self.grid.frame.united(self.account.frame).contains(point):
            self._show_details(False)

    def move(self, point: QPointF, *, held: bool) -> None:
        if self.shows_details and (cell := self.grid.cell_at(point)):
            self._explain(cell)

    def _tell(self) -> Script:
        return story.tell(self.crew, self.splats)

    def _show_result(self) -> None:
        crew = self.crew
        for seat in crew.seats:
            for item, face in zip(crew.cards[seat], crew.faces[seat], strict=True):
                item.lay(face)
                rings = [look.HORSE] if face == self.result.rules.horse else []
                item.ring(*rings)
            crew.show_cards(crew.cards[seat])
        crew.fade_in(*self.plates)
        self._pop_up(self.verdict)

    def _show_what_is_due(self) -> None:
        """Shows and hides the stage's items. The purse waits for the verdict, as it may already hold this round's
        coins.
        """
        is_over, details = self.is_over, self.shows_details
        marks = [splat for splats in self.splats.values() for splat in splats]
        for item in (self.verdict, self.corner, *self.plates, *marks, *self._tools):
            item.setVisible(is_over and not details)
        for piece in (*self.table.seats, *(card for hand in self.crew.cards for card in hand)):
            piece.setVisible(not details)
        self.grid.setVisible(details)
        self.account.setVisible(details)
        self._name_buttons("action.details", "verdict.back")

    def _judge(self, seat: int) -> None:
        self.verdict.change(seat=seat)
        self._explain((seat, Row.FRONT))
        for other, plate in enumerate(self.plates):
            plate.change(is_chosen=other == seat)
        if self.is_over:
            # A screen reader tells of whatever has the focus, and must now tell the verdict.
            self.table.focus_on(None)

    def _show_details(self, shown: bool) -> None:
        self.shows_details = shown
        self.table.focus_on(None)
        self._show_what_is_due()

    def _explain(self, cell: Cell) -> None:
        self.grid.change(cell=cell)
        self.account.change(cell=cell)
