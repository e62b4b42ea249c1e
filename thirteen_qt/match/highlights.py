"""Picks out what is worth showing of a finished round or match, and puts it in order."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from thirteen_qt.core.cards import Cards
from thirteen_qt.core.deal import MAX_PLAYERS
from thirteen_qt.core.naturals import Natural, as_shown
from thirteen_qt.core.scoring import Payment, Reason, Result
from thirteen_qt.core.setting import Row, Setting
from thirteen_qt.core.strength import Category, category_of, pairs_in_flush, strength, with_jokers_played
from thirteen_qt.match.rounds import RoundRecord

# The weakest category that good players lay in each row about once in a hundred hands or less.
_RARE_FROM = (Category.THREE_OF_A_KIND, Category.FOUR_OF_A_KIND, Category.STRAIGHT_FLUSH)
_FEW_ADDED_SUITS = 2
COMMON_NATURALS = (Natural.THREE_FLUSHES, Natural.SIX_PAIRS, Natural.THREE_STRAIGHTS)


class Feat(StrEnum):
    """The kinds of highlight, from the smallest to the biggest."""

    PAIRED_FLUSH = auto()
    BONUS = auto()
    SWEEP = auto()
    FOUL = auto()
    RARE = auto()
    FIVE_OF_A_KIND = auto()
    NATURAL = auto()
    HOME_RUN = auto()
    MOON_SHOT = auto()
    """A home run at a full table, over seven opponents."""


class Highlight(NamedTuple):
    """One highlight of a round, and the seat that it belongs to."""

    feat: Feat
    seat: int
    row: Row | None = None
    """The row that made it, if one row did."""
    loser: int | None = None
    """The seat that was swept, if this is a sweep."""


def moments(result: Result) -> list[Highlight]:
    """Returns a round's highlights in the order in which they are shown."""
    seats = range(len(result.plays))
    found = [Highlight(Feat.FOUL, seat) for seat in seats if result.has_fouled(seat)]
    for row in Row:
        feats = [(feat_in_row(result, seat, row), seat) for seat in turning_order(result, row)]
        found += [Highlight(feat, seat, row) for feat, seat in feats if feat]
    naturals = sorted((natural[1], seat) for seat in seats if (natural := natural_of(result, seat)))
    found += [Highlight(Feat.NATURAL, seat) for _, seat in naturals]
    sweepers = sorted(sweeps(result), key=lambda one: (result.totals[one.winner], one.winner))
    found += [Highlight(Feat.SWEEP, one.winner, loser=one.loser) for one in sweepers]
    home_run = Feat.MOON_SHOT if len(seats) == MAX_PLAYERS else Feat.HOME_RUN
    return found + [Highlight(home_run, seat) for seat in seats if has_home_run(result, seat)]


def feat_in_row(result: Result, seat: int, row: Row) -> Feat | None:
    """Says which kind of highlight the seat's row is, if any. A foul or a natural has none in its rows."""
    row_strength = row_rank(result, seat, row)[0]
    if row_strength < 0:
        return None
    made = category_of(row_strength)
    if made is Category.FIVE_OF_A_KIND:
        return Feat.FIVE_OF_A_KIND
    if earns_bonus(result, seat, row):
        return Feat.RARE if _is_rare(result, row, made) else Feat.BONUS
    return Feat.PAIRED_FLUSH if pairs_in_flush(row_strength) else None


def _is_rare(result: Result, row: Row, made: Category) -> bool:
    deck = result.rules.deck(len(result.plays))
    # With jokers or many added suits, somebody has a straight flush in the back every few rounds.
    if row is Row.BACK and (deck.jokers or deck.added_suits > _FEW_ADDED_SUITS):
        return False
    return made >= _RARE_FROM[row]


def earns_bonus(result: Result, seat: int, row: Row) -> bool:
    return any(paid.reason is Reason.BONUS and (paid.row, paid.winner) == (row, seat) for paid in result.payments)


def has_home_run(result: Result, seat: int) -> bool:
    return any(paid.reason is Reason.HOME_RUN and paid.winner == seat for paid in result.payments)


def sweeps(result: Result) -> list[Payment]:
    """Returns the sweeps that are worth showing.

    Those for a mere majority of rows are not: nearly every duel has one.
    """
    is_event = result.rules.sweep is not None and result.rules.sweep.needs != "majority"
    return [paid for paid in result.payments if is_event and paid.reason is Reason.SWEEP]


def opponents(result: Result, seat: int) -> list[int]:
    """Returns the seats that this seat plays against. With a banker, only the banker's duels are played."""
    return [other for other in range(len(result.plays)) if other != seat and result.is_paid_between(seat, other)]


def compares_rows(result: Result, seat: int, other: int) -> bool:
    """Says whether two seats' duel is decided row by row, and not by a natural or the fixed price of a foul."""
    if not all(isinstance(result.plays[one], Setting) for one in (seat, other)):
        return False
    fouls = result.has_fouled(seat) + result.has_fouled(other)
    return not fouls or (fouls == 1 and not isinstance(result.rules.foul, int))


def row_rank(result: Result, seat: int, row: Row) -> tuple[int, bool]:
    """Returns a key for comparing that seat's row with the others'. The higher key wins the row."""
    play = result.plays[seat]
    if not isinstance(play, Setting) or result.has_fouled(seat):
        return -1, False
    return strength(play.rows[row], result.rules.ranking), seat == result.banker and result.rules.banker_wins_ties


def turning_order(result: Result, row: Row) -> list[int]:
    """Returns the seats whose row is compared with any other, from the weakest to the strongest."""
    seats = range(len(result.plays))
    compared = [seat for seat in seats if any(compares_rows(result, seat, other) for other in opponents(result, seat))]
    return sorted(compared, key=lambda seat: row_rank(result, seat, row))


def leads_row(result: Result, seat: int, row: Row) -> bool:
    """Says whether the seat beats somebody in that row, and loses to nobody."""
    involved = [paid for paid in result.payments if paid.row is row and paid.for_seat(seat)]
    return bool(involved) and all(paid.winner == seat for paid in involved)


def round_winners(result: Result) -> list[int]:
    totals = result.totals
    return [seat for seat, total in enumerate(totals) if total == max(totals) > 0]


def duel(result: Result, seat: int, other: int) -> list[Payment]:
    """Returns the payments between two seats."""
    return [paid for paid in result.payments if {paid.winner, paid.loser} == {seat, other}]


def net(payments: Iterable[Payment], seat: int) -> int:
    """Returns what the seat won in those payments, less what it lost."""
    return sum(paid.for_seat(seat) for paid in payments)


def made_in(result: Result, seat: int, row: Row) -> Category | None:
    """Returns the category of the seat's row, or None if the seat declared a natural."""
    play = result.plays[seat]
    return category_of(strength(play.rows[row], result.rules.ranking)) if isinstance(play, Setting) else None


def natural_of(result: Result, seat: int) -> tuple[Natural, int] | None:
    """Returns the natural that the seat declared and its points, or None if the seat set rows."""
    play = result.plays[seat]
    return None if isinstance(play, Setting) else result.rules.best_natural(play.cards)


def shown_cards(result: Result, seat: int) -> Cards:
    """Returns the seat's cards in the order for the showdown, where a natural is grouped by its pattern."""
    natural = natural_of(result, seat)
    return as_shown(result.plays[seat].cards, natural[0]) if natural else result.plays[seat].cards


def played_cards(result: Result, seat: int) -> Cards:
    """Returns the same cards as `shown_cards`, with each joker replaced by the card that it stands for in its row."""
    play = result.plays[seat]
    if not isinstance(play, Setting):
        return shown_cards(result, seat)
    return tuple(card for cards in play.rows for card in with_jokers_played(cards, result.rules.ranking))


def best_hand(rounds: Iterable[RoundRecord]) -> tuple[RoundRecord, int] | None:
    """Finds the round and the seat of the first hand that won the most. A stand-in's hands are passed over."""
    hands = (
        (played, seat)
        for played in rounds
        for seat in range(len(played.plays))
        if played.totals[seat] > 0 and not played.seatings[seat].stood_in
    )
    return max(hands, key=lambda hand: hand[0].totals[hand[1]], default=None)
