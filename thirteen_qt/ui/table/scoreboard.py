"""The scoreboard of an evening with real cards, large enough to read from across the room."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from thirteen_qt.match.lineup import Lineup
from thirteen_qt.match.players import Player
from thirteen_qt.match.records import Standings
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.match.state import Phase
from thirteen_qt.match.view import View
from thirteen_qt.runner.client import Screen
from thirteen_qt.text.language import tr
from thirteen_qt.ui.actions import Action, key_label
from thirteen_qt.ui.table.items import Box
from thirteen_qt.ui.table.layout import Layout
from thirteen_qt.ui.table.news_strip import NewsStrip
from thirteen_qt.ui.table.scene import TableScene, TableStage
from thirteen_qt.ui.table.score_line import ScoreLine

_TOP, _BOTTOM, _GAP, _TALLEST, _IN_A_COLUMN = 68, 530, 8, 150, 4
_IN_TWO_COLUMNS, _NEWS, _ACCOUNT = 14, 36, 136
_ASIDE_WIDTH, _ASIDE_HEIGHT = 156, 170
_SLIDE, _OVER_THE_SHOW = 520, 600
_TOOLS = {
    Action.LINEUP: "swap",
    Action.REOPEN: "play",
    Action.SCORES: "scores",
    Action.UNDO: "undo",
    Action.REDO: "redo",
    Action.SETTLE: "coin",
    Action.EARLIER_MATCH: "cards",
}
_NARROW_TOOLS, _NARROW = (Action.UNDO, Action.REDO), 0.72


class ScoreboardStage(TableStage):
    undo_repeats = False

    def __init__(self, table: TableScene, screen: Screen, celebrated: Callable[[], object]) -> None:
        """`celebrated` is called at the end of each celebration."""
        super().__init__(table)
        self._screen, self._celebrated = screen, celebrated
        self._waits: Mapping[int, int | None] = {}
        self._phones_off: Collection[int] = ()
        self.aside: Box | None = None
        self.lines: list[ScoreLine] = []
        """They are in the order of the evening's standings."""
        self._view: View | None = None
        self._last_id: int | None = None
        self._after_the_show: Callable[[], object] = lambda: None
        self.news = self.add(NewsStrip())
        """The last round. It is set before each call of `show`."""
        self._account = self.add_button(Action.DETAILS, "zoom")
        self._tools = {action: self.add_button(action, icon) for action, icon in _TOOLS.items()}
        self.add_button(Action.ADVANCE, "plus", primary=True)

    @property
    def announcement(self) -> str:
        told = (self.news, *self._standings) if self.is_over else ()
        return " ".join(item.spoken for item in told).strip()

    def enter(self) -> None:
        """Does nothing, since there is nothing to lay out until `show`."""

    def perform(self, action: Action) -> None:
        if action in (Action.SELECT, Action.DESELECT):
            self.table.animator.finish()

    def press(self, point: QPointF, *, secondary: bool = False, double: bool = False) -> None:
        self.table.animator.finish()

    def show(self, view: View, standings: Standings, players: Sequence[Player], *, has_earlier: bool) -> None:
        """Shows the evening's standings, whose `players` are in the same order.

        A round that has just been entered by its order is celebrated first.
        """
        last, before = self.news.played, self._view
        has_scored = before is not None and before.record.played < view.record.played
        # Undoing the deletion of an earlier round adds a round too.
        is_new, self._last_id = last is not None and last.id != self._last_id, last.id if last else None
        if before and before.record != view.record:
            self.table.animator.finish()
        self._view = view
        self._after_the_show = partial(self._show_standings, view, standings, players, has_earlier, has_scored)
        if has_scored and is_new and last and last.payments and not last.plays and self.table.animator.speed:
            self._celebrate(last)
        elif self.is_over:
            self._after_the_show()

    def show_people(self, waits: Mapping[int, int | None], phones_off: Collection[int]) -> None:
        """Marks how many rounds each onlooker at a hosted table waits, and whose phone is off. Both go by id."""
        self._waits, self._phones_off = waits, phones_off
        if self._view and self.is_over:
            self._mark_lines(self._view)

    def set_aside(self, item: Box) -> Box:
        """Gives an item a place beside the lines, and returns it."""
        self.aside = self.add(item, 1)
        item.setVisible(self.is_over)
        if self.lines:
            self._lay_out(0)
        return item

    def _mark_lines(self, view: View) -> None:
        is_on = view.phase is not Phase.OVER
        for line in self.lines:
            player = line.player.id
            line.change(status=self._status(view, player) if is_on else "", is_phone_off=player in self._phones_off)

    def _celebrate(self, played: RoundRecord) -> None:
        from thirteen_qt.ui.table.showdown.without_cards import CardlessCrew, celebrate

        def conclude() -> None:
            crew.clear_scenery(duration=0)
            self._set_playing(False)
            self._after_the_show()
            self._celebrated()

        crew = CardlessCrew(self.table, played, self.news.players)
        self._set_playing(True)
        crew.run(celebrate(crew), conclude)

    def _set_playing(self, is_playing: bool) -> None:
        """Clears the table for a celebration, all but the button that skips it, or brings the lines back."""
        self.is_over = not is_playing
        for item in (self.news, self._account, *self._tools.values(), *self.lines):
            item.setVisible(self.is_over)
        if self.aside:
            self.aside.setVisible(self.is_over)
        self.buttons[Action.ADVANCE].setZValue(1 if self.is_over else _OVER_THE_SHOW)
        self.buttons[Action.ADVANCE].change(icon="plus" if self.is_over else "skip")
        self.name_button(Action.ADVANCE, tr("showdown.skip"))
        self._place_main_button()

    def _place_main_button(self) -> None:
        """Makes the button as narrow as a showdown's during a celebration, which needs the room."""
        layout = Layout(self.table.sceneRect().width(), 1)
        self.buttons[Action.ADVANCE].place(layout.right_column(542, 46, 220) if self.is_over else layout.main_button)

    def _show_standings(
        self, view: View, standings: Standings, players: Sequence[Player], has_earlier: bool, has_scored: bool
    ) -> None:
        totals, lineup, is_on = standings.totals, view.record.lineup, view.phase is not Phase.OVER
        last = self.news.played
        gains = standings.points_in(last) if last else None
        # Undoing an arrival leaves a line too many.
        for line in self.lines[len(players) :]:
            self.table.animator.drop(line)
            self.remove(line)
        del self.lines[len(players) :]
        for player in players[len(self.lines) :]:
            clicked = partial(self.table.player_clicked.emit, player.id)
            self.lines.append(self.add(ScoreLine(player, self.table.catalogue, clicked), 1))
        for place, (line, player, total) in enumerate(zip(self.lines, players, totals, strict=True)):
            is_out = is_on and player.id not in lineup.playing
            line.change(
                player=player,
                score=total,
                rank=1 + sum(other > total for other in totals),
                gain=gains[place] if gains and is_on else None,
                is_out=is_out,
                is_leading=total == max(totals) > 0,
                is_banker=is_on and view.record.rules.banker and player.id == lineup.banker,
            )
        self._mark_lines(view)
        is_offered = {Action.LINEUP: is_on, Action.REOPEN: not is_on, Action.EARLIER_MATCH: has_earlier}
        if self._screen.is_online:
            # The table's own panel says who plays.
            is_offered = dict.fromkeys(self._tools, self._screen.keeps_score)
            is_offered |= dict.fromkeys((Action.LINEUP, Action.REOPEN, Action.EARLIER_MATCH), False)
        tools = {action: button for action, button in self._tools.items() if is_offered.get(action, True)}
        for action, button in self._tools.items():
            button.setVisible(action in tools)
        self.news.setVisible(last is not None)
        self._account.setVisible(bool(last and last.payments))
        account = {Action.DETAILS: self._account} if self._account.isVisible() else {}
        self.buttons = {**tools, **account, Action.ADVANCE: self.buttons[Action.ADVANCE]}
        self._lay_out(_SLIDE)
        if has_scored:
            self.table.sound("points", in_passing=False)
        self.table.stirred.emit()

    def refresh(self) -> None:
        self._lay_out(0)

    @property
    def _standings(self) -> list[ScoreLine]:
        return sorted(self.lines, key=lambda line: line.rank)

    def _lay_out(self, duration: float) -> None:
        if self._view is None:
            return
        edge = Layout(self.table.sceneRect().width(), 1).edge
        columns = 1 if len(self.lines) <= _IN_A_COLUMN else 2 if len(self.lines) <= _IN_TWO_COLUMNS else 3
        bottom = _BOTTOM - _NEWS - _GAP if self.news.played else _BOTTOM
        deep = -(-len(self.lines) // columns)
        aside = _ASIDE_WIDTH + _GAP if self.aside else 0
        room = 2 * edge - aside
        width = min(room, 820) if columns == 1 else (room + _GAP) / columns - _GAP
        height = min(_TALLEST, (bottom - _TOP + _GAP) / deep - _GAP)
        left, top = -(columns * (width + _GAP) - _GAP + aside) / 2, (_TOP + bottom + _GAP - deep * (height + _GAP)) / 2
        for place, line in enumerate(self._standings):
            across, down = divmod(place, deep)
            self._move(
                line, QRectF(left + across * (width + _GAP), top + down * (height + _GAP), width, height), duration
            )
            line.setToolTip(tr("table.seat_tip"))
        if self.aside:
            self.aside.place(QRectF(-left - _ASIDE_WIDTH, top, _ASIDE_WIDTH, _ASIDE_HEIGHT))
        news = QRectF(left, _BOTTOM - _NEWS, -2 * left, _NEWS)
        if Action.DETAILS in self.buttons:
            self._account.place(news.adjusted(news.width() - _ACCOUNT, 0, 0, 0))
            self.name_button(Action.DETAILS, tr("action.details"))
            news.setWidth(news.width() - _ACCOUNT - 6)
        self.news.place(news)
        tools = [action for action in self.buttons if action in self._tools]
        shares = {action: _NARROW if action in _NARROW_TOOLS else 1 for action in tools}
        left, step = -edge, min(150, (2 * edge - 226) / max(1, sum(shares.values())))
        for action, share in shares.items():
            self.buttons[action].place(QRectF(left, 542, step * share - 6, 46))
            left += step * share
            self.buttons[action].change(note=key_label(action))
            self.name_button(action, tr(f"evening.{action}"))
        self._place_main_button()
        self.buttons[Action.ADVANCE].change(note=key_label(Action.ADVANCE))
        if self._view.phase is Phase.OVER:
            self.name_button(Action.ADVANCE, tr("evening.another"))
        elif self._screen.is_online:
            self.buttons[Action.ADVANCE].change(usable=self._screen.keeps_score or bool(self._screen.seats))
            is_asked = self._view.clashing.intersection(self._screen.seats)
            self.name_button(Action.ADVANCE, tr("own_hand.look_again" if is_asked else "own_hand.enter"))
        else:
            phrase = "evening.enter" if self._view.entry.is_blank else "evening.enter_rest"
            self.name_button(Action.ADVANCE, tr(phrase, n=self._view.number))

    def _status(self, view: View, player: int) -> str:
        """Returns the key of the phrase under a name. At a table with phones it says whether their cards are in."""
        if player in self._waits and player not in view.players:
            return "evening.up_next" if self._waits[player] == 1 else "evening.sits_out"
        if not (self._screen.is_online and player in view.players):
            return _turn_status(view.record.lineup, player)
        seat = view.players.index(player)
        if seat in view.ready | view.clashing:
            return "own_hand.is_in" if seat in view.ready else "own_hand.clashes"
        return "own_hand.enter_here" if seat in self._screen.seats else "own_hand.awaited"

    def _move(self, line: ScoreLine, frame: QRectF, duration: float) -> None:
        start = line.frame
        self.table.animator.drop(line)
        if not duration or start.size() != frame.size() or start == frame:
            line.place(frame)
        else:
            way = frame.topLeft() - start.topLeft()
            self.table.animator.play(line, duration, lambda progress: line.place(start.translated(way * progress)))


def _turn_status(lineup: Lineup, player: int) -> str:
    """Returns the key of the phrase that says whether somebody plays, or nothing where everybody does."""
    if player not in lineup.queue:
        return "evening.has_left"
    if player in lineup.playing:
        return "evening.plays" if len(lineup.sitting_out) >= len(lineup.playing) else ""
    is_picked = player in lineup.up_next and lineup.up_next != lineup.sitting_out
    return "evening.up_next" if is_picked else "evening.sits_out"
