"""Explains a foul: which rows are out of order, what decides that, and what it costs."""

from collections.abc import Sequence
from dataclasses import replace

from thirteen_qt.core.cards import ACE, Cards, rank_label
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Foul
from thirteen_qt.core.strength import Category, Ranking, pairs_in_flush, strength
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import is_wheel, played_in_order, row_category, row_made_name, row_name, wheel_place


def foul_price(rules: Rules) -> str:
    """Says what a foul pays, under rules that give it a price."""
    return tr("foul.pays_points", n=rules.foul) if isinstance(rules.foul, int) else tr("foul.pays_rows")


def foul_reason(foul: Foul, rows: Sequence[Cards], ranking: Ranking) -> str:
    """Says which row is too strong for the one behind it, what decides that, and whether a joker brought it about."""
    reason, note = foul_comparison(foul, rows, ranking), joker_note(foul, rows, ranking)
    return tr("foul.with_note", reason=reason, note=note) if note else reason


def joker_note(foul: Foul, rows: Sequence[Cards], ranking: Ranking) -> str:
    """Says that a joker cannot play a lower card, if the row is too strong only by its jokers. Otherwise empty."""
    without_jokers = [card for card in rows[foul.stronger] if not card.is_joker]
    return "" if strength(without_jokers, ranking) > strength(rows[foul.weaker], ranking) else tr("foul.by_joker")


def foul_note(foul: Foul, name: str) -> str:
    """Tells the table what a player did to foul."""
    return tr("showdown.foul_note", name=name, **_row_names(foul))


def flush_note(rows: Sequence[Cards], ranking: Ranking) -> str:
    """Says that a flush does not count, if a row would be one where it does. Otherwise empty."""
    made = [row_category(cards, ranking) for cards in rows if _is_uncounted_flush(cards, ranking)]
    if not made:
        return ""
    return tr("foul.no_flush" if Category.HIGH_CARD in made else "foul.no_paired_flush")


def deciding_ranks(stronger: Cards, weaker: Cards, ranking: Ranking) -> tuple[int, int] | None:
    """Returns the rank in each of two rows by which the first beats the second.

    It is None if their categories differ, or if they are flushes with different numbers of pairs.
    """
    if _kind(stronger, ranking) != _kind(weaker, ranking):
        return None
    stronger, weaker = played_in_order(stronger, ranking), played_in_order(weaker, ranking)
    high, low = ([card.rank for card in cards] for cards in (stronger, weaker))
    if is_wheel(stronger):
        # It beats another straight only under rules that count its ace high.
        return ACE, next(rank for rank in low if rank != ACE)
    return next(pair for pair in zip(high, low, strict=False) if pair[0] != pair[1])


def foul_comparison(foul: Foul, rows: Sequence[Cards], ranking: Ranking) -> str:
    """Says which row is too strong for the one behind it, and what decides that."""
    ahead, behind = rows[foul.stronger], rows[foul.weaker]
    row_names = _row_names(foul)
    high, low = (row_made_name(cards, ranking).lower() for cards in (ahead, behind))
    if _is_uncounted_flush(behind, ranking):
        return tr("foul.by_flush", **row_names, high=high, low=low)
    if not (ranks := deciding_ranks(ahead, behind, ranking)):
        return tr("foul.by_category", **row_names, high=high, low=low)
    if any(is_wheel(played_in_order(cards, ranking)) for cards in (ahead, behind)):
        return tr("foul.by_wheel", **row_names, wheel=wheel_place(ranking))
    return tr("foul.by_rank", **row_names, category=high, high=rank_label(ranks[0]), low=rank_label(ranks[1]))


def _row_names(foul: Foul) -> dict[str, str]:
    return {"stronger": row_name(foul.stronger).lower(), "weaker": row_name(foul.weaker).lower()}


def _kind(cards: Cards, ranking: Ranking) -> tuple[Category, int]:
    return row_category(cards, ranking), pairs_in_flush(strength(cards, ranking))


def _is_uncounted_flush(cards: Cards, ranking: Ranking) -> bool:
    return not ranking.flush and row_category(cards, replace(ranking, flush=True)) is Category.FLUSH
