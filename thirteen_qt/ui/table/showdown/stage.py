"""The stage on which the rows turn over, the points change hands, and a verdict is given."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF

from thirteen_qt.core.setting import Row
from thirteen_qt.match import highlights
from thirteen_qt.match.highlights import Feat
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import signed
from thirteen_qt.ui.actions import ARROWS, Action, key_label
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table import effects
from thirteen_qt.ui.table.cloth import SEATS_Z
from thirteen_qt.ui.table.coach_note import CoachNote
from thirteen_qt.ui.table.scene import TableScene, TableStage
from thirteen_qt.ui.table.showdown import story
from thirteen_qt.ui.table.showdown.crew import PROPS_Z, TAGS_Z, Crew, Script
from thirteen_qt.ui.table.showdown.grid import Account, Cell, Grid
from thirteen_qt.ui.table.showdown.hand_plate import HandPlate
from thirteen_qt.ui.table.showdown.sweeps import PAINTS
from thirteen_qt.ui.table.showdown.verdict import Verdict
from thirteen_qt.ui.table.stickers import Prop

_VERDICT, _ROUND_WON = 260, 1500
_CORRECTIONS = {Action.UNDO: "undo", Action.REDO: "redo", Action.CORRECT: "pencil"}


class ShowdownStage(TableStage):
    undo_repeats = False

    def __init__(
        self,
        table: TableScene,
        played: RoundRecord,
        totals: Sequence[int],
        onward: str,
        *,
        coached: bool,
        can_correct: bool = False,
        is_replay: bool = False,
        over: Callable[[], object] = lambda: None,
    ) -> None:
        """`totals` are the match's, with this round counted. `onward` is the phrase of the button that leaves."""
        super().__init__(table)
        self.played, self._totals, self._onward = played, totals, onward
        self.result = result = played.result
        self.is_over = self.shows_details = False
        self._over, self.crew = over, Crew(table, result, totals)
        seats = self.crew.seats
        people = [seat for seat in seats if table.seats[seat].player.is_person]
        you = people[0] if len(people) == 1 and not is_replay else None
        first = max(people or seats, key=result.totals.__getitem__)
        self.verdict = self.add(Verdict(table, result, first, you))
        self.plates = [self.add(HandPlate(played, seat, table.seats, partial(self._judge, seat))) for seat in seats]
        self.splats = {
            (paid.winner, paid.loser): [self.add(Prop("splat", PAINTS[paid.winner]), TAGS_Z) for _ in Row]
            for paid in highlights.sweeps(result)
        }
        self.grid = self.add(Grid(result, table.seats), PROPS_Z)
        self.account = self.add(Account(result, table.seats), PROPS_Z)
        self.add_button(Action.ADVANCE, "skip", primary=True).setZValue(PROPS_Z)
        self.add_button(Action.DETAILS, "scores")
        if can_correct:
            for action, icon in _CORRECTIONS.items():
                self.add_button(action, icon)
        elif coached and not played.real_cards:
            note = CoachNote(played, table.seats, partial(table.request, Action.REVIEW))
            self.buttons[Action.REVIEW] = self.add(note, 1)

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

    def enter(self) -> None:
        self._judge(self.verdict.seat)
        self.refresh()
        self._go_on(story.tell(self.crew, self.splats))

    def leave(self) -> None:
        for item in (self.table.purse, *self.table.seats):
            item.show()
        super().leave()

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
        self.grid.place(layout.grid)
        self.account.place(layout.account)
        self.buttons[Action.ADVANCE].place(layout.main_button)
        self.buttons[Action.DETAILS].place(layout.details_button)
        if Action.REVIEW in self.buttons:
            self.buttons[Action.REVIEW].place(layout.coach)
            self.buttons[Action.REVIEW].redraw()
            self.buttons[Action.REVIEW].setToolTip(f"{tr('action.review')}  [{key_label(Action.REVIEW)}]")
        if Action.CORRECT in self.buttons:
            correct = layout.coach.adjusted(0, layout.coach.height() - 40, 0, 0)
            undo = correct.adjusted(0, -46, -correct.width() / 2 - 3, -46)
            for action, frame in zip(_CORRECTIONS, (undo, undo.translated(undo.width() + 6, 0), correct), strict=True):
                self.buttons[action].place(frame)
                self.name_button(action, tr(f"action.{action}"))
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

    def _go_on(self, script: Script) -> None:
        wait = None if self.table.animator.is_skipping else next(script, None)
        if wait is None:
            self._conclude()
        else:
            self.table.animator.after(wait, partial(self._go_on, script))

    def _conclude(self) -> None:
        """Ends the animation, wherever it had got to, and shows the hands and the verdict."""
        table, crew, result = self.table, self.crew, self.result
        self.is_over = True
        crew.clear_scenery(duration=0)
        crew.put_seats_at(SEATS_Z)
        for seat in crew.seats:
            for item, face in zip(crew.cards[seat], crew.faces[seat], strict=True):
                item.lay(face)
                rings = [look.HORSE] if face == result.rules.horse else []
                item.ring(*rings)
                table.animator.drop((item, "fade"))
                item.setOpacity(1)
        table.show_scores(self._totals)
        self.refresh()
        self._over()
        table.reactions.to_round(self.played)
        crew.fade_in(self.verdict, *self.plates)
        table.animator.play(self.verdict, _VERDICT, lambda t: self.verdict.pose(zoom=0.8 + 0.2 * t), easing="back")
        self._sound_the_verdict()
        if self.verdict.seat in highlights.round_winners(result):
            effects.celebrate(table, self.verdict.frame.adjusted(-70, -70, 70, 50), _ROUND_WON, behind=True)

    def _sound_the_verdict(self) -> None:
        """Plays the sound of a win or a loss.

        If motion is off, it plays that of the round's biggest highlight instead.
        """
        is_still, total = not self.table.animator.speed, self.result.totals[self.verdict.seat]
        feats = [moment.feat for moment in highlights.moments(self.result) if is_still]
        if name := max(feats, key=list(Feat).index, default="gain" if total > 0 else "loss" if total else ""):
            self.table.sound(name, in_passing=not is_still)

    def _show_what_is_due(self) -> None:
        """Shows and hides the stage's items. The purse waits for the verdict, as it may already hold this round's
        coins.
        """
        is_over, details, buttons = self.is_over, self.shows_details, self.buttons
        marks = [splat for splats in self.splats.values() for splat in splats]
        notes = [buttons[action] for action in (Action.REVIEW, *_CORRECTIONS) if action in buttons]
        for item in (self.verdict, self.table.purse, *self.plates, *marks, *notes):
            item.setVisible(is_over and not details)
        for piece in (*self.table.seats, *(card for hand in self.crew.cards for card in hand)):
            piece.setVisible(not details)
        self.grid.setVisible(details)
        self.account.setVisible(details)
        buttons[Action.DETAILS].setVisible(is_over)
        buttons[Action.DETAILS].change(icon="cards" if details else "scores", note=key_label(Action.DETAILS))
        self.name_button(Action.DETAILS, tr("verdict.back" if details else "action.details"))
        buttons[Action.ADVANCE].change(icon="next" if is_over else "skip", note=key_label(Action.ADVANCE))
        self.name_button(Action.ADVANCE, tr(self._onward if is_over else "showdown.skip"))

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
