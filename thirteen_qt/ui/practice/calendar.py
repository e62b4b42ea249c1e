"""Draws a calendar of the days on which the hand of the day was set."""

from calendar import Calendar
from datetime import date, timedelta
from functools import partial

from PySide6.QtCore import QLocale, QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QVBoxLayout

from thirteen_qt.career.practice import DailyResults, streak
from thirteen_qt.text.coach import NO_LOSS
from thirteen_qt.text.language import current_language, tr
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.canvas import Canvas
from thirteen_qt.ui.widgets.panel import Panel

_CELL, _HEAD, _WEEKS, _SUNDAY = 38, 24, 6, 6
WIDTH = 7 * _CELL


class Month:
    def __init__(self, panel: Panel, results: DailyResults, today: date) -> None:
        self._panel, self._results, self._today = panel, results, today
        self.first = today.replace(day=1)

    def build(self) -> QVBoxLayout:
        panel = self._panel
        earlier = panel.small_button("earlier", "‹", "", partial(self._turn, -1))
        later = panel.small_button("later", "›", "", partial(self._turn, 31))
        earlier.setEnabled(min(self._results, default="9") < self.first.isoformat())
        later.setEnabled(self.first < self._today.replace(day=1))
        for button in (earlier, later):
            button.setAccessibleName(tr(f"calendar.{button.objectName()}"))
            button.setFixedWidth(panel.px(38))
        name = tr("calendar.month", year=self.first.year, month=self._locale.monthName(self.first.month))
        days = Canvas(WIDTH, _HEAD + _WEEKS * _CELL, panel.scale, self._draw)
        played = [f"{day.day} {tr(f'calendar.{mark}')}" for day in self._days if (mark := self._mark(day))]
        days.setObjectName("days")
        days.setAccessibleName(". ".join([name, *played]))
        run = streak(self._results, self._today)
        title = panel.label(tr("calendar.streak", n=run) if run else tr("calendar.no_streak"), "name", wrap=False)
        key = panel.label(tr("calendar.key"), "note")
        key.setFixedWidth(panel.px(WIDTH))
        for label in (title, key):
            label.setAlignment(look.CENTRE)
        return panel.column(
            title, panel.line(earlier, None, panel.label(name, wrap=False), None, later), days, key, spacing=4
        )

    @property
    def _locale(self) -> QLocale:
        return QLocale(current_language())

    @property
    def _days(self) -> list[date]:
        return [
            day for day in Calendar().itermonthdates(self.first.year, self.first.month) if day.month == self.first.month
        ]

    def _mark(self, day: date) -> str:
        if day.isoformat() not in self._results:
            return ""
        loss = self._results[day.isoformat()]
        return "helped" if loss is None else "best" if loss < NO_LOSS else "played"

    def _turn(self, days: int) -> None:
        self.first = (self.first + timedelta(days)).replace(day=1)
        self._panel.rebuild()

    def _draw(self, painter: QPainter) -> None:
        for column in range(7):
            name = self._locale.dayName(column or 7, QLocale.FormatType.NarrowFormat)
            look.draw_text(painter, QRectF(column * _CELL, 4, _CELL, 16), name, 12, look.MUTED)
        for place, day in enumerate(self._days, start=(self.first.weekday() - _SUNDAY) % 7):
            down, across = divmod(place, 7)
            disc, mark = QRectF(across * _CELL + 3, _HEAD + down * _CELL + 3, _CELL - 6, _CELL - 6), self._mark(day)
            fill = (
                look.gold_fill(disc)
                if mark == "best"
                else QColor("#a81c2b")
                if mark == "played"
                else QColor(0, 0, 0, 0)
            )
            edge = look.FOCUS if day == self._today else look.GOLD if mark else None
            look.draw_plate(painter, disc, disc.height() / 2, fill, edge, 2 if day == self._today else 1.2)
            painter.setOpacity(0.45 if day > self._today else 1)
            look.draw_text(
                painter,
                disc.adjusted(4, 7, -4, -7),
                str(day.day),
                14,
                look.INK if mark == "best" else look.CREAM,
                bold=bool(mark),
            )
            painter.setOpacity(1)
            if mark == "best":
                look.draw_icon(painter, QRectF(disc.right() - 9, disc.top() - 4, 13, 13), "star", look.CREAM)
