"""Names and describes the payments of a scored round."""

from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import Payment, Reason, Result
from thirteen_qt.core.setting import Row, Setting
from thirteen_qt.core.strength import Category
from thirteen_qt.match.ladder import SweepTally
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import category_name, natural_name, row_name, signed


def bonus_call(row: Row, category: Category) -> str:
    """Returns what the showdown calls out when a row earns a bonus, such as "Full house in the middle!"."""
    if row is Row.FRONT and category is Category.THREE_OF_A_KIND:
        return tr("showdown.front_triple")
    return tr("showdown.bonus_call", row=row_name(row).lower(), category=category_name(category))


def duel_in_row(result: Result, seat: int, other: int, row: Row) -> str:
    """Says how one row of a duel went for `seat`, such as "win: +1, bonus +2"."""
    payments = result.between(seat, other, row)
    if not all(isinstance(result.plays[one], Setting) for one in (seat, other)):
        return tr("showdown.not_compared")
    if not payments and (result.has_fouled(seat) or result.has_fouled(other)):
        return tr("showdown.fouled")
    if not payments:
        return tr("showdown.tied")
    bonus = sum(paid.for_seat(seat) for paid in payments if paid.reason is Reason.BONUS)
    verdict = tr("showdown.won" if payments[0].winner == seat else "showdown.lost")
    return tr("showdown.with_bonus", verdict=verdict, bonus=signed(bonus)) if bonus else verdict


def payment_name(paid: Payment, rules: Rules) -> str:
    """Names a payment that belongs to no row, such as "Sweep" or the natural that won it."""
    return natural_name(paid.made) if isinstance(paid.made, Natural) else reason_name(paid.reason, rules)


def reason_name(reason: Reason, rules: Rules) -> str:
    """Names a reason for a payment outside the rows. Under some rules a sweep is called a majority."""
    is_majority = reason is Reason.SWEEP and rules.sweep and rules.sweep.needs == "majority"
    return tr("showdown.majority" if is_majority else f"showdown.{reason}")


def sweep_counts(tally: SweepTally) -> list[tuple[str, bool]]:
    """Says how many a player swept, and how many swept them. Each is its words, and whether it is to be proud of."""
    counts = (("ladder.sweeps", tally.swept, True), ("ladder.swept_by", tally.swept_by, False))
    return [(tr(phrase, n=len(seats)), is_proud) for phrase, seats, is_proud in counts if seats]


def natural_note(result: Result, seat: int, name: str) -> str:
    """Tells the table what a declared natural pays. It says "from each player" only if each does pay."""
    natural = result.rules.best_natural(result.plays[seat].cards)
    assert natural
    payers = sum(paid.reason is Reason.NATURAL and paid.winner == seat for paid in result.payments)
    phrase = "showdown.natural_note" if payers == len(result.plays) - 1 else "showdown.natural_worth"
    return tr(phrase, name=name, n=natural[1])
