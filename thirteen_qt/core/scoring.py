"""Scores a round, point by point."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import combinations

from thirteen_qt.core.cards import format_cards
from thirteen_qt.core.deal import HOME_RUN_PLAYERS, MAX_PLAYERS, MIN_PLAYERS
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import (
    Foul,
    IllegalError,
    MalformedError,
    Play,
    Row,
    Setting,
    check_fits,
    find_foul,
    is_foul,
    too_often,
)
from thirteen_qt.core.strength import Category, Strengths, category_of, is_suited, pairs_in_flush, strength


class Reason(StrEnum):
    ROW = auto()
    BONUS = auto()
    SWEEP = auto()
    HOME_RUN = auto()
    NATURAL = auto()
    FOUL = auto()
    """A foul's flat price. Where a foul loses its rows instead, it pays for them as rows."""
    CAP = auto()
    """The loser of a duel gets back what it paid above the cap."""
    HORSE = auto()
    """A duel in which only one side holds the horse card is paid a second time."""


Held = Strengths | Foul | Natural
"""All that scoring needs to know of a hand."""
FOULED = Foul(Row.MIDDLE, Row.BACK)
"""Stands for a foul whose rows are not known. All fouls pay alike."""
_BELOW_ANY_ROW = (-1, -1, -1)


@dataclass(frozen=True)
class Payment:
    """Points that one seat takes from another."""

    winner: int
    loser: int
    points: int
    reason: Reason
    row: Row | None = None
    made: Category | Natural | None = None
    """The category or the natural with which the winner won."""

    def for_seat(self, seat: int) -> int:
        """Returns what this payment adds to that seat's points."""
        return self.points if seat == self.winner else -self.points if seat == self.loser else 0


@dataclass(frozen=True)
class Result:
    rules: Rules
    plays: tuple[Play, ...]
    payments: tuple[Payment, ...]
    banker: int | None = None
    """The seat that held the bank, under rules that have one."""

    @property
    def horses(self) -> tuple[int, ...]:
        """The seats that held the horse card. There are two if the deck has a copy of it and both were dealt apart."""
        return _horse_seats(self.plays, self.rules)

    def has_fouled(self, seat: int) -> bool:
        return is_foul(self.plays[seat], self.rules.ranking)

    def is_paid_between(self, seat: int, other: int) -> bool:
        """Says whether the duel of those two seats counts. Under a bank, only the banker's duels do."""
        return self.banker in (None, seat, other)

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(paid.for_seat(seat) for paid in self.payments) for seat in range(len(self.plays)))

    def in_row(self, seat: int, row: Row | None) -> int:
        """Returns a seat's net points in a row, or with None the points that belong to no row, such as a sweep's."""
        return sum(paid.for_seat(seat) for paid in self.payments if paid.row is row)

    def between(self, seat: int, other: int, row: Row | None) -> list[Payment]:
        """Lists what two seats paid each other for a row, or with None for anything but a row."""
        pair = {seat, other}
        return [paid for paid in self.payments if paid.row is row and {paid.winner, paid.loser} == pair]


class FoulError(IllegalError):
    def __init__(self, setting: Setting, foul: Foul, rules: Rules) -> None:
        def describe(row: Row) -> str:
            cards = setting.rows[row]
            held = strength(cards, rules.ranking)
            made = ("", "paired ", "two-pair ")[pairs_in_flush(held)] + category_of(held).key.replace("_", " ")
            return f"the {row.key} ({made}: {format_cards(cards)})"

        message = f"foul: {describe(foul.stronger)} is stronger than {describe(foul.weaker)}"
        if not rules.ranking.flush and is_suited(setting.rows[foul.weaker]):
            message += f"; a flush does not count under {rules.id}, but does under classic-flush"
        super().__init__(message)


def check_play(play: Play, rules: Rules) -> None:
    """Raises IllegalError for a foul that the rules give no price, or for a declared hand that is no natural."""
    _held(play, rules)


def check_legal(play: Play, rules: Rules) -> None:
    """Raises IllegalError as `check_play` does, and also for a foul that the rules give a price."""
    if isinstance(play, Setting) and (foul := find_foul(play.rows, rules.ranking)):
        raise FoulError(play, foul, rules)
    check_play(play, rules)


def score_round(plays: Sequence[Play], rules: Rules, banker: int = 0) -> Result:
    """Scores the plays of one round, given by seat. `banker` is a seat, and matters only under rules with a bank."""
    _check_table(len(plays), banker)
    _check_cards(plays, rules.deck(len(plays)))
    payments = score_hands([_held(play, rules) for play in plays], rules, banker, _horse_seats(plays, rules))
    return Result(rules, tuple(plays), payments, banker if rules.banker else None)


def score_hands(
    hands: Sequence[Held], rules: Rules, banker: int = 0, horses: Collection[int] = ()
) -> tuple[Payment, ...]:
    """Scores a round without its cards. `horses` are the seats that hold that card, under rules that have one."""
    _check_table(len(hands), banker)
    for held in hands:
        if isinstance(held, Foul) and not rules.foul:
            raise IllegalError(f"{rules.id} gives a foul no price")
        if isinstance(held, Natural) and held not in dict(rules.naturals):
            raise IllegalError(f"{rules.id} does not pay for {held.replace('_', ' ')}")
    return tuple(_settle(dict(enumerate(hands)), rules, banker, horses))


def _check_table(players: int, banker: int) -> None:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise MalformedError(f"a round takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}")
    if not 0 <= banker < players:
        raise MalformedError(f"the banker must sit in a seat from 0 to {players - 1}, not {banker}")


def _check_cards(plays: Sequence[Play], deck: Deck) -> None:
    if card := deck.first_excess(card for play in plays for card in play.cards):
        for play in plays:
            check_fits(play.cards, deck)
        how = "by two players" if deck.count(card) == 1 else too_often(card, deck)
        raise MalformedError(f"{card} is held {how}")


def _held(play: Play, rules: Rules) -> Held:
    if isinstance(play, Setting):
        front, middle, back = strengths = play.strengths(rules.ranking)
        foul = None if front <= middle <= back else find_foul(play.rows, rules.ranking)
        if foul and not rules.foul:
            raise FoulError(play, foul, rules)
        return foul or strengths
    if natural := rules.best_natural(play.cards):
        return natural[0]
    cause = "these cards make none" if rules.naturals else f"{rules.id} has no naturals"
    raise IllegalError(f"13 cards with no rows declare a natural, and {cause}; write them as front | middle | back")


def _horse_seats(plays: Sequence[Play], rules: Rules) -> tuple[int, ...]:
    return tuple(seat for seat, play in enumerate(plays) if rules.horse in play.cards) if rules.horse else ()


def _settle(hands: Mapping[int, Held], rules: Rules, banker: int, horses: Collection[int]) -> list[Payment]:
    """Lists a round's payments in the rules' order: rows or a foul, the sweep, the home run, the cap, the horse."""
    pairs = [pair for pair in combinations(hands, 2) if not rules.banker or banker in pair]
    takes_ties = banker if rules.banker and rules.banker_wins_ties else None
    duels = [list(_duel({seat: hands[seat] for seat in pair}, rules, takes_ties)) for pair in pairs]
    payments = [*(paid for duel in duels for paid in duel), *_home_runs(duels, rules, len(hands))]
    if rules.cap:
        for winner, loser, points in _balances(pairs, payments):
            if points > rules.cap:
                payments.append(Payment(loser, winner, points - rules.cap, Reason.CAP))
    payments += _naturals(hands, pairs, rules)
    if rules.horse:
        doubled = _balances([(one, other) for one, other in pairs if (one in horses) != (other in horses)], payments)
        payments += [Payment(*balance, Reason.HORSE) for balance in doubled]
    return payments


def _duel(hands: Mapping[int, Held], rules: Rules, takes_ties: int | None) -> Iterator[Payment]:
    rows = {seat: held for seat, held in hands.items() if not isinstance(held, Foul | Natural)}
    fouled = [seat for seat, held in hands.items() if isinstance(held, Foul)]
    if rows and fouled:
        if isinstance(rules.foul, int):
            yield Payment(min(rows), fouled[0], rules.foul, Reason.FOUL)
        else:
            rows[fouled[0]] = _BELOW_ANY_ROW
    if len(rows) == 2:
        yield from _rows_and_sweep(rows, rules, takes_ties)


def _rows_and_sweep(strengths: Mapping[int, Strengths], rules: Rules, takes_ties: int | None) -> Iterator[Payment]:
    one, other = strengths
    won = {one: 0, other: 0}
    net = {one: 0, other: 0}
    for row in Row:
        first, second = (strengths[one][row], one == takes_ties), (strengths[other][row], other == takes_ties)
        if first == second:
            continue
        winner, loser = (one, other) if first > second else (other, one)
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


def _home_runs(duels: list[list[Payment]], rules: Rules, players: int) -> Iterator[Payment]:
    """Yields the extra pay for sweeping every opponent. Under a bank, only the banker has a duel with each."""
    if players < HOME_RUN_PLAYERS or not rules.sweep or not rules.sweep.pays_home_runs:
        return
    swept = [duel for duel in duels if duel and duel[-1].reason is Reason.SWEEP]
    for duel in swept:
        winner, loser = duel[-1].winner, duel[-1].loser
        if sum(other[-1].winner == winner for other in swept) == players - 1:
            taken = max(0, sum(paid.for_seat(winner) for paid in duel))
            yield Payment(winner, loser, int(rules.sweep.home_run_extra(taken)), Reason.HOME_RUN)


def _naturals(hands: Mapping[int, Held], pairs: list[tuple[int, int]], rules: Rules) -> Iterator[Payment]:
    worth = {seat: dict(rules.naturals)[held] if isinstance(held, Natural) else 0 for seat, held in hands.items()}
    for winner, held in hands.items():
        if isinstance(held, Natural):
            for loser in hands:
                if worth[winner] > worth[loser] and ((winner, loser) in pairs or (loser, winner) in pairs):
                    yield Payment(winner, loser, worth[winner], Reason.NATURAL, made=held)


def _balances(pairs: list[tuple[int, int]], payments: list[Payment]) -> list[tuple[int, int, int]]:
    """Returns the winner, the loser and the points of each of those duels that is not level so far."""
    balances = []
    for one, other in pairs:
        if net := sum(paid.for_seat(one) for paid in payments if other in (paid.winner, paid.loser)):
            balances.append((one, other, net) if net > 0 else (other, one, -net))
    return balances
