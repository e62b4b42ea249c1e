"""Answers what a page that holds no rules has to ask: what its rows make, the coach's hints and the verdict.

Each sentence comes in every language, so that a phone can change language without asking again.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, lru_cache, partial
from typing import Any, TypeVar

from thirteen_qt.ai import coach
from thirteen_qt.ai.accuracy import is_rough
from thirteen_qt.ai.advice import should_declare, suggestions_for
from thirteen_qt.core.cards import Cards, rank_label, without
from thirteen_qt.core.combos import offers, playable_categories
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Play, Row, Setting, find_foul
from thirteen_qt.core.strength import (
    Ranking,
    category_of,
    in_reading_order,
    pairs_in_flush,
    strength,
    with_jokers_played,
)
from thirteen_qt.net.protocol.messages import Json
from thirteen_qt.text.coach import chance_in_figures, lesson_sentence, verdict_title
from thirteen_qt.text.fouls import deciding_ranks, flush_note, foul_reason
from thirteen_qt.text.language import in_every_language

T = TypeVar("T")
_MOST_OFFERS = 24
"""The most sets of cards that one category's button offers. A hand of one suit holds over a thousand flushes."""


def in_the_background(work: Callable[..., T], *arguments: Any) -> Future[T]:
    """Runs the coach's work on its own thread, so that the tables' thread never waits for it."""
    return _worker().submit(work, *arguments)


def rows_made(rows: Sequence[Cards], rules: Rules) -> list[Json]:
    """Describes three rows, which may be part full: the cards in reading order, the category and the bonus of each."""
    return [_row_made(rows[row], row, rules) for row in Row]


def foul_in(rows: Sequence[Cards], ranking: Ranking) -> Json | None:
    """Describes the foul in these rows, by codes and as a sentence. None if the full rows are in order."""
    if not (foul := find_foul(rows, ranking)):
        return None
    ahead, behind = rows[foul.stronger], rows[foul.weaker]
    ranks = deciding_ranks(ahead, behind, ranking)
    return {
        "stronger": foul.stronger.key,
        "weaker": foul.weaker.key,
        "high": category_of(strength(ahead, ranking)).key,
        "low": category_of(strength(behind, ranking)).key,
        "ranks": list(map(rank_label, ranks)) if ranks else None,
        "why": in_every_language(partial(foul_reason, foul, rows, ranking)),
    }


def looked(hand: Cards, rows: Sequence[Cards], rules: Rules, deck: Deck) -> Json:
    """Makes the `looked` message for a hand that is being set."""
    ranking = rules.ranking
    loose = without(hand, (card for row in rows for card in row))
    return {
        "type": "looked",
        "rows": rows_made(rows, rules),
        "foul": foul_in(rows, ranking),
        "note": in_every_language(partial(flush_note, rows, ranking)) if flush_note(rows, ranking) else None,
        "offers": _offers(loose or hand, ranking, deck),
    }


def hints(view: SeatView) -> Json:
    """Makes the `hints` message. From rough figures it offers only one setting, so that none is ranked by them."""
    return _hints(view, is_rough(view.rules, view.players))


@lru_cache(maxsize=256)
def _hints(view: SeatView, was_rough: bool) -> Json:
    """Remembers each answer. `was_rough` is part of the key, so that a rough one is not given after the tuning."""
    found = suggestions_for(view)
    rough = found[0].standing is None
    suggestions = [
        {
            "play": str(setting),
            "rows": rows_made(setting.rows, view.rules),
            "expected": round(expected, 4),
            "chances": [round(chance, 4) for chance in chances],
            "percentages": list(map(chance_in_figures, chances)),
            "standing": standing or "best",
        }
        for setting, expected, chances, standing in (found[:1] if rough else found)
    ]
    return {"type": "hints", "declare": should_declare(view), "suggestions": suggestions, "rough": rough}


@lru_cache(maxsize=256)
def verdict(play: Play, rules: Rules, players: int, is_banker: bool) -> Json:
    """Makes the `verdict` message for a play. Ask only once the rules' figures are no longer rough."""
    review = coach.review(play, rules, players, is_banker)
    best, lesson, trade = review.best.play, review.lesson, review.trade
    return {
        "type": "verdict",
        "loss": round(review.loss, 4),
        "word": review.word,
        "best": str(best),
        "best_rows": rows_made(best.rows, rules) if isinstance(best, Setting) else [],
        "lesson": {
            **lesson._asdict(),
            "row": None if lesson.row is None else lesson.row.key,
            "category": None if lesson.category is None else lesson.category.key,
            "slight": lesson.is_slight,
        },
        "trade": trade and {**trade._asdict(), "row": trade.row.key},
        "title": in_every_language(partial(verdict_title, review)),
        "why": in_every_language(partial(lesson_sentence, review)),
    }


def _row_made(cards: Cards, row: Row, rules: Rules) -> Json:
    if not cards:
        return {"cards": [], "category": None, "bonus": 0}
    return {**named_row(cards, rules.ranking), "bonus": rules.bonus(row, category_of(strength(cards, rules.ranking)))}


def named_row(cards: Cards, ranking: Ranking) -> Json:
    """Describes a row: its cards in reading order, its category, what its jokers stand for and its flush's pairs."""
    row_strength, shown = strength(cards, ranking), in_reading_order(cards, ranking)
    made: Json = {"cards": list(map(str, shown)), "category": category_of(row_strength).key}
    if any(card.is_joker for card in cards):
        made["stands_for"] = list(map(str, with_jokers_played(shown, ranking)))
    if pairs := pairs_in_flush(row_strength):
        made["pairs"] = pairs
    return made


@lru_cache(maxsize=256)
def _offers(cards: Cards, ranking: Ranking, deck: Deck) -> Json:
    return {
        category.key: [list(map(str, combo)) for combo in offers(cards, category, ranking)[:_MOST_OFFERS]]
        for category in playable_categories(ranking, deck)
    }


@cache
def _worker() -> ThreadPoolExecutor:
    """Returns the only thread, since each further one that computes makes the sockets wait longer for their turn."""
    return ThreadPoolExecutor(1, "guests' advice")
