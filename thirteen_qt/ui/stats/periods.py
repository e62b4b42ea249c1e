"""Names the stretches of time that the record can show, and asks for a free range of dates."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from typing import NamedTuple

from PySide6.QtCore import QDate, QLocale, Qt
from PySide6.QtGui import QColor, QPixmap, QTextCharFormat
from PySide6.QtWidgets import QCalendarWidget, QToolButton, QVBoxLayout

from thirteen_qt.match.nights import latest_new_year, night_of, start_of
from thirteen_qt.store.rows import now
from thirteen_qt.store.statistics import RoundFilter
from thirteen_qt.text.evenings import date_in_words
from thirteen_qt.text.language import current_language, tr
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.panel import Panel

_EARLIEST, _LATEST = date(2000, 1, 1), date(2199, 12, 31)


class Period(NamedTuple):
    """A range of nights, one evening, or with neither all time."""

    kind: str = "all"
    nights: tuple[date, date] | None = None
    """The first night and the last."""
    evening: int | None = None

    @property
    def name(self) -> str:
        """Names a range. An evening has a name of its own."""
        if self.kind == "dates":
            return self.dates
        return tr(f"period.{self.kind}", year=self.nights[1].year if self.nights else "")

    @property
    def dates(self) -> str:
        return " – ".join(dict.fromkeys(map(str, self.nights or ())))

    def limiting(self, scope: RoundFilter) -> RoundFilter:
        if self.nights is None:
            return scope._replace(evening=self.evening)
        return scope._replace(since=start_of(self.nights[0]), until=start_of(self.nights[1] + timedelta(days=1)))


def tonight() -> date:
    return night_of(datetime.fromisoformat(now()))


def ready_periods() -> dict[str, Period]:
    """Returns the ranges that take one click, by their kind."""
    today = tonight()
    ranges = {
        "tonight": (today, today),
        "week": (today - timedelta(days=6), today),
        "new_year": latest_new_year(today),
        "year": (today.replace(month=1, day=1), today.replace(month=12, day=31)),
    }
    return {"all": Period()} | {kind: Period(kind, nights) for kind, nights in ranges.items() if nights}


class DatesPanel(Panel):
    sheet_width = 760
    first_focus = "first"

    def __init__(self, current: Period, chosen: Callable[[Period], object]) -> None:
        super().__init__()
        first, last = current.nights or (tonight().replace(day=1), tonight())
        self._days, self._chosen = {"first": first, "last": last}, chosen

    def build(self, column: QVBoxLayout) -> None:
        column.addWidget(self.label(tr("period.which_dates"), "title"))
        column.addLayout(self.line(*map(self._calendar, self._days), spacing=20))
        note = self.label(tr("period.night_note"), "note", wrap=False)
        column.addLayout(self.footer(tr("period.show"), self._accept, note, None, self.cancel_button()))

    def _calendar(self, end: str) -> QVBoxLayout:
        def follow() -> None:
            picked = calendar.selectedDate()
            self._days[end] = day = date(picked.year(), picked.month(), picked.day())
            heading.setText(tr(f"period.{end}", date=date_in_words(day)))
            calendar.setAccessibleName(heading.text())

        heading, calendar, plain = self.label("", "heading", wrap=False), QCalendarWidget(), QTextCharFormat()
        calendar.setObjectName(end)
        calendar.setLocale(QLocale(current_language()))
        calendar.setVerticalHeaderFormat(QCalendarWidget.VerticalHeaderFormat.NoVerticalHeader)
        plain.setForeground(QColor(look.CREAM))
        for weekday in Qt.DayOfWeek:
            calendar.setWeekdayTextFormat(weekday, plain)
        for name, icon in (("qt_calendar_prevmonth", "previous"), ("qt_calendar_nextmonth", "next")):
            if arrow := calendar.findChild(QToolButton, name):
                arrow.setIcon(QPixmap.fromImage(look.icon_image(icon, self.px(40), look.CREAM)))
        calendar.setDateRange(_as_qt(_EARLIEST), _as_qt(_LATEST))
        calendar.setSelectedDate(_as_qt(self._days[end]))
        calendar.setFixedHeight(self.px(290))
        calendar.selectionChanged.connect(follow)
        follow()
        return self.column(heading, calendar)

    def _accept(self) -> None:
        self.dismiss()
        self._chosen(Period("dates", (min(self._days.values()), max(self._days.values()))))


def _as_qt(day: date) -> QDate:
    return QDate(day.year, day.month, day.day)
