"""Shows the stars that were won at a stop, why, and where to go next."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from thirteen_qt.career.stars import Aim, GoalProgress
from thirteen_qt.career.tour import Stop
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.runner.tour import Tour
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.tour import goal_description, goal_progress, localised
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.scene import TableScene
from thirteen_qt.ui.tour.goals import goal_line
from thirteen_qt.ui.widgets.canvas import Canvas
from thirteen_qt.ui.widgets.panel import Panel
from thirteen_qt.ui.widgets.postcard import draw_postcard, draw_star

_POSTCARD = QRectF(0, 0, 492, 170)
_STAR, _POP = 62, 420


class StarsPanel(Panel):
    sheet_width = 540

    def __init__(
        self,
        tour: Tour,
        stop: Stop,
        record: MatchRecord,
        table: TableScene,
        start: Callable[[Stop], object],
        show_map: Callable[[Stop], object],
    ) -> None:
        super().__init__()
        self._stop, self._record, self._table, self._start, self._show_map = stop, record, table, start, show_map
        self._progress, self._host = tour.progress, tour.host_of(stop)
        self._standings = tour.standings(record)
        self._won = [one.goal for one in self._standings if one.is_met and record.is_complete]
        self._new = [goal for goal in self._won if self._progress.won_in.get((stop.id, goal.aim)) == record.id]
        self._sizes = [1.0] * len(self._won)
        self.closed.connect(table.animator.finish)

    def pop_stars(self) -> None:
        """Animates the stars that were won, one after another."""
        animator = self._table.animator
        for place in range(len(self._won)):
            self._grow(place, 0)
            delay = _POP * (place + 0.5)
            animator.play((self, place), _POP, partial(self._grow, place), delay=delay, easing="back")
            animator.after(delay, partial(self._table.sound, "points"))

    def build(self, column: QVBoxLayout) -> None:
        self._picture = Canvas(_POSTCARD.width(), _POSTCARD.height() + _STAR / 2 + 8, self.scale, self._draw_picture)
        title, summary = self.label(self._title(), "title"), self.label(self._summary())
        for label in (title, summary):
            label.setAlignment(look.CENTRE)
        assert self.sheet
        self.sheet.setAccessibleDescription(summary.text())
        column.addSpacing(self.px(6))
        column.addWidget(self._picture)
        column.addLayout(self.column(title, summary, spacing=2))
        column.addLayout(self.column(*map(self._goal, self._standings), spacing=7))
        column.addLayout(self._buttons())

    def _title(self) -> str:
        stop = self._stop
        if not stop.following and any(goal.aim is Aim.HOST for goal in self._won):
            return tr("tour.champion", host=player_name(self._host))
        return tr("tour.stars_at" if self._won else "tour.no_stars", n=len(self._won), name=localised(stop.name))

    def _summary(self) -> str:
        stop, held = self._stop, self._progress.stars_at(self._stop)
        if not self._record.is_complete:
            return tr("tour.ended_early")
        if not self._new:
            return tr("tour.nothing_new" if held else "tour.try_again")
        coins = stop.coins * len(self._new)
        if stop.following and held == len(self._new):
            return tr("tour.paid_and_opened", n=coins, name=localised(stop.following.name))
        return tr("tour.paid", n=coins, stars=self._progress.stars, most=self._progress.most_stars)

    def _goal(self, standing: GoalProgress) -> QHBoxLayout:
        goal, note = standing.goal, goal_progress(standing)
        if goal in self._new:
            note = tr("tour.new_star", standing=note, n=self._stop.coins)
        elif self._progress.has(self._stop, goal):
            note = tr("tour.old_star", standing=note)
        return goal_line(self, goal_description(goal, player_name(self._host)), note, is_won=goal in self._won)

    def _buttons(self) -> QHBoxLayout:
        stop, following = self._stop, self._stop.following
        retry, to_map = (partial(self._leave_for, go, stop) for go in (self._start, self._show_map))
        if not self._progress.stars_at(stop):
            return self.footer(tr("tour.retry"), retry, self.button("map", tr("tour.to_map"), to_map), None)
        again = self.button("retry", tr("tour.retry"), retry)
        if following is None:
            return self.footer(tr("tour.to_map"), to_map, again)
        # The way on leads through the map, where the next host says what is different.
        onward = partial(self._leave_for, self._show_map, following)
        words = tr("tour.onward", name=localised(following.name))
        return self.footer(words, onward, self.button("map", tr("tour.to_map"), to_map), None, again)

    def _draw_picture(self, painter: QPainter) -> None:
        draw_postcard(painter, _POSTCARD, self._stop)
        look.draw_portrait(painter, QRectF(14, _POSTCARD.bottom() - 90, 80, 80), self._host, self._table.catalogue)
        count, middle = len(self._stop.goals), _POSTCARD.bottom() + 4
        plate = QRectF(_POSTCARD.center().x() - count * _STAR / 2 - 14, middle - 27, count * _STAR + 28, 56)
        look.draw_plate(painter, plate, 28, QColor("#1c3d36"), look.GOLD, 1.5)
        for place in range(count):
            x = plate.left() + 14 + _STAR * (place + 0.5)
            draw_star(painter, QRectF(x - 20, middle - 20, 40, 40), is_won=False)
            if place < len(self._sizes) and (side := _STAR * self._sizes[place]) > 1:
                draw_star(painter, QRectF(x - side / 2, middle - side / 2, side, side), is_won=True)

    def _grow(self, place: int, size: float) -> None:
        self._sizes[place] = size
        self._picture.update()

    def _leave_for(self, go: Callable[[Stop], object], stop: Stop) -> None:
        self.dismiss()
        go(stop)
