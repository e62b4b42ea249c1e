"""What the showdowns of small and big tables share: their buttons, and how a story runs and ends on a verdict."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF

from thirteen_qt.match import highlights
from thirteen_qt.match.highlights import Feat
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.text.language import tr
from thirteen_qt.ui.actions import Action, key_label
from thirteen_qt.ui.table import effects
from thirteen_qt.ui.table.cloth import SEATS_Z
from thirteen_qt.ui.table.coach_note import CoachNote
from thirteen_qt.ui.table.items import Button
from thirteen_qt.ui.table.scene import TableScene, TableStage
from thirteen_qt.ui.table.showdown.crew import PROPS_Z, Crew, Script
from thirteen_qt.ui.table.showdown.leader_plate import LeaderPlate
from thirteen_qt.ui.table.stickers import Sticker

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
        absent: Sequence[int] = (),
        can_correct: bool = False,
        is_replay: bool = False,
        over: Callable[[], object] = lambda: None,
    ) -> None:
        """`totals` are the match's, with this round counted, and `absent` those of anybody who sat it out.

        `onward` is the phrase of the button that leaves.
        """
        super().__init__(table)
        self.played, self.totals, self.absent, self._onward = played, totals, absent, onward
        self.result = result = played.result
        self.is_over = self.shows_details = False
        self._over, self.crew = over, Crew(table, result, totals)
        people = [seat for seat in self.crew.seats if table.seats[seat].player.is_person]
        self.you = people[0] if len(people) == 1 and not is_replay else None
        """The seat that is spoken to and not named."""
        self.first = max(people or self.crew.seats, key=result.totals.__getitem__)
        """The seat whose verdict is shown first."""
        is_led_from_afar = table.best_absent_points >= max(*totals, 1)
        self.leader = self.add(LeaderPlate(table), 1) if is_led_from_afar else None
        self.corner = self.leader or table.purse
        """The corner shows the purse, unless the leader is not in this round."""
        self._build()
        self.add_button(Action.ADVANCE, "skip", primary=True).setZValue(PROPS_Z)
        self.add_button(Action.DETAILS, "scores")
        if can_correct:
            for action, icon in _CORRECTIONS.items():
                self.add_button(action, icon)
        elif coached and not played.real_cards:
            note = CoachNote(played, table.seats, partial(table.request, Action.REVIEW))
            self.buttons[Action.REVIEW] = self.add(note, 1)

    def enter(self) -> None:
        self.crew.show_jokers()
        self.table.purse.hide()
        self.refresh()
        self.crew.run(self._tell(), self._conclude)

    def leave(self) -> None:
        for item in (self.table.purse, *self.table.seats):
            item.show()
        super().leave()

    def show_remark(self) -> None:
        """Shows or hides a character's remark, on a stage that does not leave that to its speech bubble."""

    def _build(self) -> None:
        """Adds the items of the result."""
        raise NotImplementedError

    def _tell(self) -> Script:
        """Returns the animation that leads up to the result."""
        raise NotImplementedError

    def _show_result(self) -> None:
        """Brings in the result, whose items `refresh` has just put in their places."""
        raise NotImplementedError

    @property
    def _tools(self) -> list[Button]:
        """The coach's note, or the buttons that correct a round of real cards."""
        return [self.buttons[action] for action in (Action.REVIEW, *_CORRECTIONS) if action in self.buttons]

    def _place_tools(self, coach: QRectF, corrections: Sequence[QRectF]) -> None:
        if note := self.buttons.get(Action.REVIEW):
            note.place(coach)
            note.redraw()
            note.setToolTip(f"{tr('action.review')}  [{key_label(Action.REVIEW)}]")
        if Action.CORRECT in self.buttons:
            for action, frame in zip(_CORRECTIONS, corrections, strict=True):
                self.buttons[action].place(frame)
                self.name_button(action, tr(f"action.{action}"))

    def _name_buttons(self, details: str, back: str) -> None:
        """Words the two main buttons. `details` and `back` are the phrases that open and close the details."""
        is_over, buttons = self.is_over, self.buttons
        buttons[Action.DETAILS].setVisible(is_over)
        buttons[Action.DETAILS].change(icon="cards" if self.shows_details else "scores", note=key_label(Action.DETAILS))
        self.name_button(Action.DETAILS, tr(back if self.shows_details else details))
        buttons[Action.ADVANCE].change(icon="next" if is_over else "skip", note=key_label(Action.ADVANCE))
        self.name_button(Action.ADVANCE, tr(self._onward if is_over else "showdown.skip"))

    def _conclude(self) -> None:
        """Ends the animation, wherever it had got to, and shows the hands and the verdict."""
        self.is_over = True
        self.crew.clear_scenery(duration=0)
        self.crew.put_seats_at(SEATS_Z)
        self.table.show_scores(self.totals)
        self.refresh()
        self._over()
        self.table.reactions.to_round(self.played)
        self._show_result()
        self._sound_the_verdict()

    def _pop_up(self, verdict: Sticker) -> None:
        """Makes the verdict spring up, with a celebration if its player won the round."""
        self.crew.fade_in(verdict)
        self.table.animator.play(verdict, _VERDICT, lambda t: verdict.pose(zoom=0.8 + 0.2 * t), easing="back")
        if self.first in highlights.round_winners(self.result):
            effects.celebrate(self.table, verdict.frame.adjusted(-70, -70, 70, 50), _ROUND_WON, behind=True)

    def _sound_the_verdict(self) -> None:
        """Plays the sound of a win or a loss.

        If motion is off, it plays that of the round's biggest highlight instead.
        """
        is_still, total = not self.table.animator.speed, self.result.totals[self.first]
        feats = [moment.feat for moment in highlights.moments(self.result) if is_still]
        if name := max(feats, key=list(Feat).index, default="gain" if total > 0 else "loss" if total else ""):
            self.table.sound(name, in_passing=not is_still)
