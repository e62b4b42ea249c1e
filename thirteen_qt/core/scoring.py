"""Scores a round, point by point."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import combinations

from thirteen_qt.core.cards import first_repeat, format_cards
from thirteen_qt.core.deal import HOME_RUN_PLAYERS, MAX_PLAYERS, MIN_PLAYERS
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Declaration, Foul, IllegalError, MalformedError, Play, Row, Setting, find_foul
from thirteen_qt.core.strength import Category, category_of, is_suited, strength


class Reason(StrEnum):
    ROW = auto()
    BONUS = auto()
    SWEEP = auto()
    HOME_RUN = auto()
    NATURAL = auto()


@dataclass(frozen=True)
class Payment:
    """Points that one seat takes from another."""

    winner: int
    loser: int
    points: int
    reason: Reason
    row: Row | None = None
    made: Category | Natural | None = None
    """What the winner held."""

    def for_seat(self, seat: int) -> int:
        return self.points if seat == self.winner else -self.points if seat == self.loser else 0


@dataclass(frozen=True)
class Result:
    rules: Rules
    plays: tuple[Play, ...]
    payments: tuple[Payment, ...]

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(paid.for_seat(seat) for paid in self.payments) for seat in range(len(self.plays)))

    def in_row(self, seat: int, row: Row | None) -> int:
        """A seat's net points in a row; with None, those that belong to no row."""
        return sum(paid.for_seat(seat) for paid in self.payments if paid.row is row)

    def between(self, seat: int, other: int, row: Row | None) -> list[Payment]:
        pair = {seat, other}
        return [paid for paid in self.payments if paid.row is row and {paid.winner, paid.loser} == pair]


class FoulError(IllegalError):
    def __init__(self, setting: Setting, foul: Foul, rules: Rules) -> None:
        def describe(row: Row) -> str:
            cards = setting.rows[row]
            made = category_of(strength(cards, rules.ranking))
            return f"the {row.key} ({made.key.replace('_', ' ')}: {format_cards(cards)})"

        message = f"foul: {describe(foul.stronger)} is stronger than {describe(foul.weaker)}"
        if not rules.ranking.flush and is_suited(setting.rows[foul.weaker]):
            message += f"; a flush does not count under {rules.id}, but does under classic-flush"
        super().__init__(message)
        self.foul = foul


def check_play(play: Play, rules: Rules) -> None:
    """Raises IllegalError for a foul, or for a declared hand that is no natural."""
    if isinstance(play, Setting):
        if foul := find_foul(play.rows, rules.ranking):
            raise FoulError(play, foul, rules)
    elif not rules.best_natural(play.cards):
        cause = "these cards make none" if rules.naturals else f"{rules.id} has no naturals"
        raise IllegalError(f"13 cards with no rows declare a natural, and {cause}; write them as front | middle | back")


def score_round(plays: Sequence[Play], rules: Rules) -> Result:
    if not MIN_PLAYERS <= len(plays) <= MAX_PLAYERS:
        raise MalformedError(f"a round takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(plays)}")
    if repeat := first_repeat(card for play in plays for card in play.cards):
        raise MalformedError(f"{repeat} is held by two players")
    for play in plays:
        check_play(play, rules)

    strengths = {
        seat: [strength(cards, rules.ranking) for cards in play.rows]
        for seat, play in enumerate(plays)
        if isinstance(play, Setting)
    }
    return Result(rules, tuple(plays), (*score_rows(strengths, rules), *_naturals(plays, rules)))


def score_rows(strengths: dict[int, list[int]], rules: Rules) -> list[Payment]:
    """What the seats that set rows pay each other, from the rows' strengths by seat."""
    duels = [list(_duel(one, other, strengths, rules)) for one, other in combinations(strengths, 2)]
    return [*(paid for duel in duels for paid in duel), *_home_runs(duels, rules)]


def _duel(one: int, other: int, strengths: dict[int, list[int]], rules: Rules) -> Iterator[Payment]:
    won = {one: 0, other: 0}
    net = {one: 0, other: 0}
    for row in Row:
        if strengths[one][row] == strengths[other][row]:
            continue
        winner, loser = (one, other) if strengths[one][row] > strengths[other][row] else (other, one)
        made = category_of(strengths[winner][row])
        yield Payment(winner, loser, 1, Reason.ROW, row, made)
        if bonus := rules.bonus(row, made):
            yield Payment(winner, loser, bonus, Reason.BONUS, row, made)
        won[winner] += 1
        net[winner] += 1 + bonus
        net[loser] -= 1 + bonus
    for winner, loser in ((one, other), (other, one)):
        if rules.sweep and rules.sweep.is_made(won[winner], won[loser]):
            # A majority can be won by the player who lost on points; that loss is not multiplied.
            yield Payment(winner, loser, int(rules.sweep.extra(max(0, net[winner]))), Reason.SWEEP)


def _home_runs(duels: list[list[Payment]], rules: Rules) -> Iterator[Payment]:
    if not rules.sweep or rules.sweep.home_run_multiplier == 1:
        return
    swept = [duel for duel in duels if duel and duel[-1].reason is Reason.SWEEP]
    for duel in swept:
        winner, loser = duel[-1].winner, duel[-1].loser
        if sum(other[-1].winner == winner for other in swept) == HOME_RUN_PLAYERS - 1:
            taken = max(0, sum(paid.for_seat(winner) for paid in duel))
            yield Payment(winner, loser, taken * (rules.sweep.home_run_multiplier - 1), Reason.HOME_RUN)


def _naturals(plays: Sequence[Play], rules: Rules) -> Iterator[Payment]:
    declared = [rules.best_natural(play.cards) if isinstance(play, Declaration) else None for play in plays]
    for winner, held in enumerate(declared):
        for loser, other in enumerate(declared):
            if held and held[1] > (other[1] if other else 0):
                yield Payment(winner, loser, held[1], Reason.NATURAL, made=held[0])
