"""The scoreboard of an evening with real cards, large enough to read from across the room."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from thirteen_qt.match.players import Player
from thirteen_qt.match.records import Standings
from thirteen_qt.match.state import Phase
from thirteen_qt.match.view import View
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import signed
from thirteen_qt.ui.actions import Action, key_label
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Clickable
from thirteen_qt.ui.table.layout import Layout
from thirteen_qt.ui.table.scene import TableScene, TableStage
from thirteen_qt.ui.table.seat_item import draw_bank_badge

_TOP, _BOTTOM, _GAP, _TALLEST, _IN_A_COLUMN = 68, 530, 8, 150, 4
_SLIDE = 520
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


class ScoreLine(Clickable):
    def __init__(self, player: Player, catalogue: Catalogue, clicked: Callable[[], object]) -> None:
        super().__init__(clicked)
        self.player, self._catalogue = player, catalogue
        self.score, self.rank = 0, 1
        self.gain: int | None = None
        """This is what the player won in the last round, or None if they sat it out."""
        self.status = ""
        """The key of the phrase that says why the player is not playing, or an empty text."""
        self.is_banker = self.is_leading = self.is_out = False

    @property
    def spoken(self) -> str:
        words = tr("spoken.seat", name=player_name(self.player), points=signed(self.score))
        return " ".join(filter(None, (words, self._notes(), tr("table.has_bank") if self.is_banker else "")))

    def draw(self, painter: QPainter) -> None:
        rect, unit = self.rect, min(self.rect.height() / 110, self.rect.width() / 470)
        edge = look.GOLD if self.is_leading or self.hovered else look.faded(look.GOLD, 70)
        look.draw_plate(painter, rect, 18 * unit, self.colours.solid_glass, edge, 2.5 if self.is_leading else 1)
        middle, side = rect.center().y(), 80 * unit
        mark = QRectF(10 * unit, middle - 16 * unit, 32 * unit, 32 * unit)
        if self.is_leading:
            look.draw_icon(painter, mark, "crown", look.GOLD_LIGHT)
        else:
            look.draw_text(painter, mark, str(self.rank), round(26 * unit), look.MUTED, bold=True)
        portrait = QRectF(48 * unit, middle - side / 2, side, side)
        look.draw_portrait(painter, portrait, self.player, self._catalogue)
        if self.is_out:
            look.draw_plate(painter, portrait, side / 2, QColor(0, 0, 0, 140), None)
        if self.is_banker:
            draw_bank_badge(
                painter, QRectF(portrait.right() - 26 * unit, portrait.bottom() - 28 * unit, 32 * unit, 32 * unit)
            )
        size = round((84 if rect.width() > 600 else 68) * unit)
        width = min(0.32 * rect.width(), look.text_width(signed(self.score), size, bold=True) + 2)
        score = QRectF(rect.right() - 20 * unit - width, middle - size / 2 - 2 * unit, width, size)
        look.draw_text(painter, score, signed(self.score), size, look.points_colour(self.score), look.RIGHT, bold=True)
        left, notes = portrait.right() + 16 * unit, self._notes()
        name = QRectF(left, middle - (38 if notes else 24) * unit, score.left() - 10 * unit - left, 46 * unit)
        look.draw_text(painter, name, player_name(self.player), round(38 * unit), align=look.LEFT, bold=True)
        under = QRectF(left, name.bottom() + 2 * unit, name.width(), 24 * unit)
        look.draw_text(painter, under, notes, round(18 * unit), look.MUTED, look.LEFT)

    def _notes(self) -> str:
        gain = "" if self.gain is None else tr("evening.last_round", points=signed(self.gain))
        return (
            tr(self.status)
            if self.status and self.rect.width() < 600
            else " · ".join(filter(None, (self.status and tr(self.status), gain)))
        )


class ScoreboardStage(TableStage):
    undo_repeats = False

    def __init__(self, table: TableScene) -> None:
        super().__init__(table)
        self.lines: list[ScoreLine] = []
        """They are in the order of the evening's standings."""
        self._view: View | None = None
        self._tools = {action: self.add_button(action, icon) for action, icon in _TOOLS.items()}
        self.add_button(Action.ADVANCE, "plus", primary=True)

    @property
    def announcement(self) -> str:
        return " ".join(line.spoken for line in self._standings)

    def enter(self) -> None:
        self.table.purse.hide()

    def leave(self) -> None:
        self.table.purse.show()
        super().leave()

    def show(
        self,
        view: View,
        standings: Standings,
        players: Sequence[Player],
        gains: Sequence[int | None] | None,
        *,
        has_earlier: bool,
    ) -> None:
        """`standings` are the evening's. `players` and their `gains` in the last round are in the same order."""
        totals, lineup, is_on = standings.totals, view.record.lineup, view.phase is not Phase.OVER
        has_scored = self._view is not None and self._view.record.played < view.record.played
        self._view = view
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
            absence = "evening.sits_out" if player.id in lineup.queue else "evening.has_left"
            line.change(
                player=player,
                score=total,
                rank=1 + sum(other > total for other in totals),
                gain=gains[place] if gains and is_on else None,
                status=absence if is_out else "",
                is_out=is_out,
                is_leading=total == max(totals) > 0,
                is_banker=is_on and view.record.rules.banker and player.id == lineup.banker,
            )
        is_offered = {Action.LINEUP: is_on, Action.REOPEN: not is_on, Action.EARLIER_MATCH: has_earlier}
        tools = {action: button for action, button in self._tools.items() if is_offered.get(action, True)}
        for action, button in self._tools.items():
            button.setVisible(action in tools)
        self.buttons = {**tools, Action.ADVANCE: self.buttons[Action.ADVANCE]}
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
        columns = 1 if len(self.lines) <= _IN_A_COLUMN else 2
        deep = -(-len(self.lines) // columns)
        width = min(edge * 2, 820) if columns == 1 else edge - _GAP / 2
        height = min(_TALLEST, (_BOTTOM - _TOP + _GAP) / deep - _GAP)
        left, top = -(columns * (width + _GAP) - _GAP) / 2, (_TOP + _BOTTOM + _GAP - deep * (height + _GAP)) / 2
        for place, line in enumerate(self._standings):
            across, down = divmod(place, deep)
            self._move(
                line, QRectF(left + across * (width + _GAP), top + down * (height + _GAP), width, height), duration
            )
            line.setToolTip(tr("table.seat_tip"))
        *tools, _ = self.buttons
        shares = {action: _NARROW if action in _NARROW_TOOLS else 1 for action in tools}
        left, step = -edge, min(150, (2 * edge - 226) / sum(shares.values()))
        for action, share in shares.items():
            self.buttons[action].place(QRectF(left, 542, step * share - 6, 46))
            left += step * share
            self.buttons[action].change(note=key_label(action))
            self.name_button(action, tr(f"evening.{action}"))
        self.buttons[Action.ADVANCE].place(QRectF(edge - 220, 542, 220, 46))
        self.buttons[Action.ADVANCE].change(note=key_label(Action.ADVANCE))
        if self._view.phase is Phase.OVER:
            self.name_button(Action.ADVANCE, tr("evening.another"))
        else:
            phrase = "evening.enter" if self._view.entry.is_blank else "evening.enter_rest"
            self.name_button(Action.ADVANCE, tr(phrase, n=self._view.number))

    def _move(self, line: ScoreLine, frame: QRectF, duration: float) -> None:
        start = line.frame
        self.table.animator.drop(line)
        if not duration or start.size() != frame.size() or start == frame:
            line.place(frame)
        else:
            way = frame.topLeft() - start.topLeft()
            self.table.animator.play(line, duration, lambda progress: line.place(start.translated(way * progress)))
