"""Accounts for a duel's points outside its rows, and says in words how the whole duel went."""

from collections.abc import Iterable
from typing import NamedTuple

from thirteen_qt.core.scoring import Payment, Reason, Result
from thirteen_qt.core.setting import Row
from thirteen_qt.match import highlights
from thirteen_qt.text.language import tr
from thirteen_qt.text.payments import duel_in_row, payment_name
from thirteen_qt.text.phrasing import row_name, signed
from thirteen_qt.text.verdict import bank_took_a_tie, duel_summary


class Extra(NamedTuple):
    """Something that is paid besides the rows, such as a sweep, or a note that explains why nothing is."""

    name: str
    points: int | None = None

    def __str__(self) -> str:
        return self.name if self.points is None else f"{self.name} {signed(self.points)}"


def _sums(result: Result, seat: int, payments: Iterable[Payment]) -> list[Extra]:
    """Sums what those payments gave the seat outside the rows, for each reason, in the order of the rules."""
    sums: dict[str, int] = {}
    for paid in sorted(payments, key=lambda paid: list(Reason).index(paid.reason)):
        if paid.row is None and paid.for_seat(seat):
            name = _name(result, paid, seat)
            sums[name] = sums.get(name, 0) + paid.for_seat(seat)
    return [Extra(name, points) for name, points in sums.items()]


def _name(result: Result, paid: Payment, seat: int) -> str:
    """Names a payment. The loser of a sweep or a majority is not given the winner's word for it."""
    if paid.reason is Reason.SWEEP and paid.loser == seat:
        return tr("showdown.swept" if paid in highlights.sweeps(result) else "ladder.fewer_rows")
    return payment_name(paid, result.rules)


def round_extras(result: Result, seat: int) -> list[Extra]:
    """Lists all that a seat's rows leave unexplained in the whole round."""
    found = _sums(result, seat, result.payments)
    if result.banker not in (None, seat):
        found.append(Extra(tr("ladder.bank_only")))
    return found


def duel_extras(result: Result, seat: int, other: int) -> list[Extra]:
    """Lists all that a duel's rows leave unexplained, as `seat` sees it."""
    if not result.is_paid_between(seat, other):
        return [Extra(tr("ladder.unpaid"))]
    payments = highlights.duel(result, seat, other)
    if not payments and not highlights.compares_rows(result, seat, other):
        return [Extra(duel_summary(result, seat, other))]
    found = _sums(result, seat, payments)
    if bank_took_a_tie(result, seat, other):
        found.append(Extra(tr("ladder.bank_tie")))
    if seat in result.horses and other in result.horses:
        found.append(Extra(tr("ladder.two_horses")))
    return found


def duel_in_words(result: Result, seat: int, other: int, name: str) -> str:
    """Says how `seat` did against the player of that name, point by point."""
    parts = [str(extra) for extra in duel_extras(result, seat, other)]
    versus = tr("showdown.versus", name=name)
    if result.is_paid_between(seat, other):
        versus = f"{versus} {signed(highlights.net(highlights.duel(result, seat, other), seat))}"
        if highlights.compares_rows(result, seat, other):
            parts = [*(f"{row_name(row)}, {duel_in_row(result, seat, other, row)}" for row in Row), *parts]
    return " ".join(f"{part}." for part in (versus, *parts))
