"""Dates play by its night, which lasts until six the next morning, and knows the nights of the Lunar New Year."""

from datetime import UTC, date, datetime, time, timedelta

_NIGHT_ENDS = time(6)
_LONGEST_BREAK = timedelta(hours=3)
_NEW_YEARS_DAYS = """
    2024-02-10 2025-01-29 2026-02-17 2027-02-06 2028-01-26 2029-02-13 2030-02-03 2031-01-23 2032-02-11
    2033-01-31 2034-02-19 2035-02-08 2036-01-28 2037-02-15 2038-02-04 2039-01-24 2040-02-12 2041-02-01
    2042-01-22 2043-02-10 2044-01-30 2045-02-17 2046-02-06 2047-01-26 2048-02-14 2049-02-02 2050-01-23
"""
NEW_YEARS_DAYS = {day.year: day for day in map(date.fromisoformat, _NEW_YEARS_DAYS.split())}
"""The first day of the Lunar New Year, by year."""


def night_of(moment: datetime) -> date:
    """Returns the date on which that moment's night began, by this computer's time zone."""
    local = moment.astimezone()
    return local.date() - timedelta(days=local.time() < _NIGHT_ENDS)


def start_of(night: date) -> str:
    """Returns six in the morning of that date as the save writes times: in UTC, in ISO 8601."""
    return datetime.combine(night, _NIGHT_ENDS).astimezone(UTC).isoformat(timespec="seconds")


def is_a_night_apart(one: datetime, other: datetime) -> bool:
    """Says whether people have slept between two moments. Those who play through six in the morning have not."""
    return night_of(one) != night_of(other) and abs(one - other) > _LONGEST_BREAK


def latest_new_year(tonight: date) -> tuple[date, date] | None:
    """Returns the first and last nights of the latest New Year that has begun, or None if its dates are not known.

    It lasts from the night before New Year's Eve to the Lantern Festival.
    """
    for year in (tonight.year, tonight.year - 1):
        if (day := NEW_YEARS_DAYS.get(year)) and day - timedelta(days=2) <= tonight:
            return day - timedelta(days=2), day + timedelta(days=14)
    return None
