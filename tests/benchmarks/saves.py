"""Saves with a long past."""

from contextlib import closing
from itertools import chain, cycle, islice

from tests.matches import plan
from thirteen_qt.ai.advice import judged
from thirteen_qt.ai.master import valuer_for
from thirteen_qt.core.deal import deal_hands
from thirteen_qt.core.deck import STANDARD_DECK
from thirteen_qt.match.commands import Confirm, DealCards, GoOn, ScoreRound
from thirteen_qt.match.records import DEFAULT_ROUNDS
from thirteen_qt.match.state import Deal
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.runner.dealers import numbered_deal
from thirteen_qt.runner.runner import Runner
from thirteen_qt.store.matches import SavedMatches, start_match
from thirteen_qt.store.rows import now
from thirteen_qt.store.store import Store

BLOCK = 1000


def _round(deal, rules):
    """The commands that play it."""
    plays = [valuer_for(rules, 4).options(hand)[:2][-(deal % 2)].setting for hand in deal_hands(deal)]
    losses = tuple(round(judged(play, rules, 4).loss, 4) for play in plays)
    confirms = [Confirm(seat, play) for seat, play in enumerate(plays)]
    return [DealCards(Deal.numbered(deal, 4, STANDARD_DECK)), *confirms, ScoreRound(now(), losses), GoOn(0)]


def open_a_hand(store):
    """So that a launch goes to the table, and not to the home screen."""
    Runner(start_match(store, plan()), dealer=numbered_deal, store=SavedMatches(store), bots=None).send()


def _repeat(db, table, where, **shifts):
    """Inserts the chosen rows again, with those numbers added to those columns."""
    columns = [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(f"{name} + {shifts[name]}" if name in shifts else name for name in columns)
    db.execute(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {where}")


def make_save(home, rounds):
    """In matches of the usual length. The game's own code stores one block of rounds, and SQL repeats it."""
    rules = preset("classic")
    played = cycle([_round(deal, rules) for deal in range(min(rounds, 101))])
    with closing(Store(home / "thirteen.sqlite3")) as store:
        store.set_preferences(welcomed=True, language="zh_TW")
        store._db.execute("PRAGMA synchronous = OFF")
        for _ in range(min(rounds, BLOCK) // DEFAULT_ROUNDS):
            runner = Runner(start_match(store, plan(rules)), dealer=numbered_deal, store=SavedMatches(store), bots=None)
            runner.send(*chain.from_iterable(islice(played, DEFAULT_ROUNDS)))
        with store.transaction() as db:
            for done in range(BLOCK, rounds, BLOCK):
                matches = done // DEFAULT_ROUNDS
                _repeat(db, "matches", f"id <= {BLOCK // DEFAULT_ROUNDS}", id=matches)
                _repeat(db, "rounds", f"id <= {BLOCK}", id=done, match=matches)
                for table in ("results", "album"):
                    _repeat(db, table, f"round <= {BLOCK}", round=done)
            db.execute(f"UPDATE tallies SET count = count * {max(1, rounds // BLOCK)}")
        open_a_hand(store)
