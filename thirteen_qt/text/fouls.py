"""Explains a foul: which rows are out of order, what decides that, and what it costs."""

from collections.abc import Sequence

from thirteen_qt.core.cards import ACE, Cards, rank_label
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Foul
from thirteen_qt.core.strength import Category, Ranking, in_reading_order, is_suited
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import category_name, is_wheel, row_category, row_name, wheel_place


def foul_price(rules: Rules) -> str:
    """Says what a foul pays, under rules that give it a price."""
    return tr("foul.pays_points", n=rules.foul) if isinstance(rules.foul, int) else tr("foul.pays_rows")


def foul_reason(foul: Foul, rows: Sequence[Cards], ranking: Ranking) -> str:
    """Says which row is too strong for the one behind it, and what decides that."""
    ahead, behind = rows[foul.stronger], rows[foul.weaker]
    row_names = _row_names(foul)
    high, low = (category_name(row_category(cards, ranking)).lower() for cards in (ahead, behind))
    if _is_uncounted_flush(behind, ranking):
        return tr("foul.by_flush", **row_names, high=high)
    if not (ranks := deciding_ranks(ahead, behind, ranking)):
        return tr("foul.by_category", **row_names, high=high, low=low)
    if is_wheel(ahead) or is_wheel(behind):
        return tr("foul.by_wheel", **row_names, wheel=wheel_place(ranking))
    return tr("foul.by_rank", **row_names, category=high, high=rank_label(ranks[0]), low=rank_label(ranks[1]))


def foul_note(foul: Foul, name: str) -> str:
    """Tells the table what a player did to foul."""
    return tr("showdown.foul_note", name=name, **_row_names(foul))


def flush_note(rows: Sequence[Cards], ranking: Ranking) -> str:
    """Says that a flush does not count, if a row holds five of a suit that make only high card. Otherwise empty."""
    return tr("foul.no_flush") if any(_is_uncounted_flush(cards, ranking) for cards in rows) else ""


def deciding_ranks(stronger: Cards, weaker: Cards, ranking: Ranking) -> tuple[int, int] | None:
    """Returns the rank in each of two rows by which the first beats the second. None if their categories differ."""
    if row_category(stronger, ranking) is not row_category(weaker, ranking):
        return None
    high, low = ([card.rank for card in in_reading_order(cards)] for cards in (stronger, weaker))
    if is_wheel(stronger):
        # It beats another straight only under rules that count its ace high.
        return ACE, next(rank for rank in low if rank != ACE)
    return next(pair for pair in zip(high, low, strict=False) if pair[0] != pair[1])


def _row_names(foul: Foul) -> dict[str, str]:
    return {"stronger": row_name(foul.stronger).lower(), "weaker": row_name(foul.weaker).lower()}


def _is_uncounted_flush(cards: Cards, ranking: Ranking) -> bool:
    return is_suited(cards) and row_category(cards, ranking) is Category.HIGH_CARD
