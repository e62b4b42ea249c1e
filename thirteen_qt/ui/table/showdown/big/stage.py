"""The stage of a showdown among five to eight. It ends on the standings, and a click on a player shows their duels."""

from functools import partial

from PySide6.QtCore import QPointF

from thirteen_qt.match.ladder import standings
from thirteen_qt.text.duels import round_extras
from thirteen_qt.text.language import tr
from thirteen_qt.ui.actions import ARROWS, Action
from thirteen_qt.ui.table.layout import DECK_POSE
from thirteen_qt.ui.table.showdown.big import story
from thirteen_qt.ui.table.showdown.big.captions import Headings, RemarkItem, VerdictBanner
from thirteen_qt.ui.table.showdown.big.hand_lane import HandLane
from thirteen_qt.ui.table.showdown.big.layout import BigLayout
from thirteen_qt.ui.table.showdown.crew import Script
from thirteen_qt.ui.table.showdown.hand_plate import hand_in_words
from thirteen_qt.ui.table.showdown.stage import ShowdownStage

_BETWEEN_LANES, _BEFORE_THE_CLIMB, _CLIMB = 20, 260, 620


class BigShowdown(ShowdownStage):
    def _build(self) -> None:
        table, result = self.table, self.result
        self.chosen: int | None = None
        """The seat whose duels are on show."""
        self.verdict = self.add(VerdictBanner(table, result, self.first, self.you), 1)
        self.headings = self.add(Headings(table))
        self.remark = self.add(RemarkItem(table, result), 1)
        self.lanes = [
            self.add(HandLane(table, self.played, one, partial(self._pick, one.seat), is_you=one.seat == self.you))
            for one in standings(self.totals, result.totals, self.absent)
        ]
        """They are in the order of the standings."""
        self._purse_home = table.purse.frame
        self._order_before = sorted(self.crew.seats, key=lambda seat: result.totals[seat] - self.totals[seat])

    @property
    def announcement(self) -> str:
        if not self.is_over:
            return ""
        lines = [lane.summary for lane in self.lanes if lane.seat != self.chosen]
        if self.chosen is None:
            hand = f"{self.crew.name(self.first)}. {hand_in_words(self.result, self.first)}"
            return " ".join([self.verdict.spoken, *lines, hand])
        sums = [f"{extra}." for extra in round_extras(self.result, self.chosen)]
        return " ".join([self.verdict.spoken, *sums, *lines])

    @property
    def _layout(self) -> BigLayout:
        return BigLayout(self.table.sceneRect().width(), len(self.lanes))

    def refresh(self) -> None:
        layout, table = self._layout, self.table
        shows_match = tuple(self.totals) != self.result.totals
        for item in (self.headings, *self.lanes):
            item.change(card_height=layout.result_card, shows_match=shows_match)
        for place, lane in enumerate(self.lanes):
            lane.place(layout.hand(place))
            lane.setToolTip(tr("ladder.tip"))
        self.verdict.place(layout.banner)
        self.headings.place(layout.headings)
        if table.purse.frame != layout.purse:
            self._purse_home = table.purse.frame
        table.purse.place(layout.purse)
        self.corner.place(layout.purse)
        self.buttons[Action.ADVANCE].place(layout.main_button)
        self.buttons[Action.DETAILS].place(layout.details_button)
        self.show_remark()
        for item in (self.verdict, self.headings, self.corner, *self.lanes, *self._tools):
            item.setVisible(self.is_over)
        for seat in table.seats:
            seat.hide()
        self._name_buttons("ladder.duels", "ladder.standings")

    def show_remark(self) -> None:
        """Shares the foot of the table between the tools and a character's remark, if there is one."""
        layout, has_remark = self._layout, self.is_over and self.table.reactions.said is not None
        tools = layout.tools((4, 5) if has_remark and self._tools else (1,))
        self._place_tools(tools[0], layout.tools((2, 2, 3)))
        self.remark.place(tools[-1])
        self.remark.setVisible(has_remark)

    def leave(self) -> None:
        self.table.purse.place(self._purse_home)
        super().leave()

    def perform(self, action: Action) -> None:
        step, was_over = sum(ARROWS.get(action, ())), self.is_over
        if step or action in (Action.SELECT, Action.DESELECT, Action.DETAILS):
            self.table.animator.finish()
        if action is Action.DETAILS:
            self._show_duels(self.first if self.chosen is None else None)
        elif action is Action.DESELECT:
            self._show_duels(None)
        elif step and was_over:
            order = [lane.seat for lane in self.lanes]
            following = self.first if self.chosen is None else order[(order.index(self.chosen) + step) % len(order)]
            self._show_duels(following)

    def press(self, point: QPointF, *, secondary: bool = False, double: bool = False) -> None:
        self.table.animator.finish()
        self._show_duels(None)

    def _tell(self) -> Script:
        return story.tell(self.crew, self._order_before, self.you)

    def _show_result(self) -> None:
        """Puts the cards away, since the lanes draw them, and has the lanes climb or drop from their earlier places."""
        crew, layout = self.crew, self._layout
        for item in (item for hand in crew.cards for item in hand):
            item.lay(None)
            item.ring()
            item.jump(DECK_POSE)
            crew.hide_cards([item])
        self.show_remark()
        self._pop_up(self.verdict)
        crew.fade_in(self.headings, self.remark)
        for place, lane in enumerate(self.lanes):
            was = self._order_before.index(lane.seat) if lane.shows_match else place
            climb = partial(_climb, lane, layout.hand(was).top(), lane.y())
            climb(0)
            crew.animator.play(lane, _CLIMB, climb, delay=_BEFORE_THE_CLIMB, easing="in-out")
            crew.fade_in(lane, delay=_BETWEEN_LANES * was)

    def _pick(self, seat: int) -> None:
        self.table.animator.finish()
        self._show_duels(None if seat == self.chosen else seat)

    def _show_duels(self, seat: int | None) -> None:
        self.chosen, self.shows_details = seat, seat is not None
        self.verdict.change(seat=self.first if seat is None else seat)
        for item in (self.headings, *self.lanes):
            item.change(chosen=seat)
        # A screen reader tells of whatever has the focus, and must now tell the duels.
        self.table.focus_on(None)
        self._name_buttons("ladder.duels", "ladder.standings")


def _climb(lane: HandLane, start: float, end: float, progress: float) -> None:
    lane.setY(end if progress == 1 else start + (end - start) * progress)
