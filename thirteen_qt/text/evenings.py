"""Builds the words about an evening that the window, the commands and the host share."""

from collections.abc import Sequence
from datetime import date, datetime
from decimal import Decimal

from thirteen_qt.match.ledger import Evening
from thirteen_qt.match.nights import NEW_YEARS_DAYS, night_of
from thirteen_qt.text.language import tr

_NAMED_DAYS = range(-1, 5)
"""New Year's Eve and the first five days of the year have names of their own."""


def evening_name(evening: Evening) -> str:
    """Returns the name that an evening was given, or else names it for its night."""
    if evening.name:
        return evening.name
    try:
        night = night_of(datetime.fromisoformat(evening.started))
    except (ValueError, OverflowError, OSError):
        return tr("ledger.undated")
    if night.year in NEW_YEARS_DAYS and (day := (night - NEW_YEARS_DAYS[night.year]).days) in _NAMED_DAYS:
        return tr("ledger.new_years_days", year=night.year).split("|")[_NAMED_DAYS.index(day)]
    return tr("ledger.dated", weekday=tr("ledger.weekdays").split("|")[night.weekday()], date=date_in_words(night))


def date_in_words(day: date) -> str:
    return tr("ledger.date", day=day.day, month=tr("ledger.months").split("|")[day.month - 1], year=day.year)


def winners_line(names: Sequence[str]) -> str:
    """Says who has won. Equal leaders share the win."""
    return tr("finale.wins", n=len(names), names=tr("finale.and").join(names))


def worth(stake: Decimal | None) -> str:
    """Heads a settlement with what a point is worth."""
    return tr("settle.at_stake", stake=money(stake)) if stake else tr("settle.in_points")


def amount(points: int, stake: Decimal | None) -> str:
    """Prints a payment in money, or with no stake in points."""
    return money(stake * points) if stake else tr("settle.points", n=points)


def money(value: Decimal) -> str:
    return f"{value:,.0f}" if value == value.to_integral_value() else f"{value:,.2f}"
