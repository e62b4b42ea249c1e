"""Says in words who won a round, and why."""

from collections.abc import Sequence

from thirteen_qt.core.scoring import Payment, Reason, Result
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category
from thirteen_qt.match import highlights
from thirteen_qt.text.language import tr
from thirteen_qt.text.payments import bonus_call
from thirteen_qt.text.phrasing import natural_name, row_name


def headline(points: int, name: str | None) -> str:
    """Says whether somebody won or lost the round. With no name, it says "you"."""
    outcome = "won" if points > 0 else "lost" if points < 0 else "even"
    return tr(f"verdict.you_{outcome}") if name is None else tr(f"verdict.{outcome}", name=name)


def winners_sentence(result: Result, seat: int, names: Sequence[str]) -> str:
    """Names the round's winners, or praises `seat` if it won alone."""
    winners = highlights.round_winners(result)
    if not winners:
        return tr("verdict.nobody")
    if winners == [seat]:
        return tr("verdict.best")
    if sum(total > 0 for total in result.totals) == 1:
        return tr("verdict.only_winner", name=names[winners[0]])
    return tr("verdict.took", names=tr("finale.and").join(names[winner] for winner in winners))


def row_outcomes(result: Result, seat: int, other: int) -> list[int]:
    """Returns 1, 0 or -1 for each row that `seat` won, tied or lost in a duel. Empty if no rows were compared."""
    rows = Row if highlights.compares_rows(result, seat, other) else ()
    won = [paid for paid in highlights.duel(result, seat, other) if paid.reason is Reason.ROW]
    return [highlights.net((paid for paid in won if paid.row is row), seat) for row in rows]


def duel_summary(result: Result, seat: int, other: int) -> str:
    """Says what decided a duel, as `seat` sees it, such as "Won front and middle, lost back". It gives no points."""
    payments = highlights.duel(result, seat, other)
    reasons = {paid.reason for paid in payments}
    parts = [*_naturals_and_fouls(result, seat, other), *_bonus_hands(payments, seat)]
    for sweep in (paid for paid in highlights.sweeps(result) if paid in payments):
        feat = "home_run" if Reason.HOME_RUN in reasons else "sweep"
        parts.insert(0, tr(f"verdict.{'own' if sweep.winner == seat else 'their'}_{feat}"))
    parts = parts or [_rows_won_and_lost(row_outcomes(result, seat, other))]
    if bank_took_a_tie(result, seat, other):
        parts.append(tr("verdict.bank_tie"))
    parts += [tr(f"verdict.{reason}") for reason in (Reason.CAP, Reason.HORSE) if reason in reasons]
    words = tr("verdict.comma").join(parts)
    return words[:1].upper() + words[1:]


def _naturals_and_fouls(result: Result, seat: int, other: int) -> list[str]:
    parts = []
    for one, whose in ((seat, "own"), (other, "their")):
        if natural := highlights.natural_of(result, one):
            parts.append(tr(f"verdict.{whose}_natural", hand=natural_name(natural[0]).lower()))
        elif result.has_fouled(one):
            parts.append(tr(f"verdict.{whose}_foul"))
    return parts


def _bonus_hands(payments: Sequence[Payment], seat: int) -> list[str]:
    parts = []
    for whose, is_own in (("own", True), ("their", False)):
        hands = [
            bonus_call(paid.row, paid.made).rstrip("!！").lower()
            for paid in payments
            if paid.reason is Reason.BONUS and (paid.winner == seat) == is_own
            if paid.row is not None and isinstance(paid.made, Category)
        ]
        if hands:
            parts.append(tr(f"verdict.{whose}_hand", hand=hands[0] if len(hands) == 1 else tr("verdict.bonuses")))
    return parts


def _rows_won_and_lost(outcomes: Sequence[int]) -> str:
    words = {1: "won", -1: "lost", 0: "tied"}
    if len(set(outcomes)) == 1:
        return tr(f"verdict.{words[outcomes[0]]}_all")
    rows = {
        word: tr("verdict.and").join(row_name(row).lower() for row in Row if outcomes[row] == outcome)
        for outcome, word in words.items()
    }
    return tr("verdict.comma").join(tr(f"verdict.{word}_rows", rows=named) for word, named in rows.items() if named)


def bank_took_a_tie(result: Result, seat: int, other: int) -> bool:
    pairs = [(highlights.row_rank(result, seat, row), highlights.row_rank(result, other, row)) for row in Row]
    return any(one != two and one[0] == two[0] for one, two in pairs)
