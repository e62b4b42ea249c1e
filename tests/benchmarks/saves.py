"""Saves with a long past."""

from contextlib import closing
from itertools import cycle, islice

from thirteen_qt.core.deal import deal_hands
from thirteen_qt.core.records import DEFAULT_ROUNDS, MatchPlan, OpenHand
from thirteen_qt.core.scoring import score_round
from thirteen_qt.presets import preset, valuer_for
from thirteen_qt.store.store import Store


def make_save(home, rounds):
    """In matches of the usual length, stored by the game's own code. The deals repeat."""
    rules = preset("classic")
    results = [
        (deal, score_round([valuer_for(rules).options(hand)[0].setting for hand in deal_hands(deal)], rules))
        for deal in range(min(rounds, 101))
    ]
    played = cycle(results)
    with closing(Store(home / "thirteen.sqlite3")) as store:
        store.set_preferences(welcomed=True, language="zh_TW")
        store._db.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
        for _ in range(rounds // DEFAULT_ROUNDS):
            match = store.start_match(MatchPlan(rules), [1, 2, 3, 4], OpenHand(0))
            for deal, result in islice(played, DEFAULT_ROUNDS):
                match = store.finish_round(match, OpenHand(deal), result)
            store.end_match(match.id)
