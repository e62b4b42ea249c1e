"""Saves with a long past."""

from contextlib import closing
from itertools import cycle, islice

from thirteen_qt.ai.advice import judged
from thirteen_qt.ai.master import valuer_for
from thirteen_qt.core.deal import deal_hands
from thirteen_qt.core.scoring import score_round
from thirteen_qt.match.records import DEFAULT_ROUNDS, MatchPlan, OpenHand, Seating
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.store.store import Store

BLOCK = 1000
WHOS = ("person:1", "bot:beginner", "bot:casual", "bot:regular")


def _round(deal, rules):
    plays = [valuer_for(rules).options(hand)[:2][-(deal % 2)].setting for hand in deal_hands(deal)]
    seatings = [Seating(who, round(judged(play, rules, 4).loss, 4)) for who, play in zip(WHOS, plays, strict=True)]
    return OpenHand(deal), score_round(plays, rules), seatings


def make_save(home, rounds):
    """In matches of the usual length. The game's own code stores one block of rounds, and SQL repeats it."""
    rules = preset("classic")
    played = cycle([_round(deal, rules) for deal in range(min(rounds, 101))])
    with closing(Store(home / "thirteen.sqlite3")) as store:
        store.set_preferences(welcomed=True, language="zh_TW")
        store._db.execute("PRAGMA synchronous = OFF")
        for _ in range(min(rounds, BLOCK) // DEFAULT_ROUNDS):
            match = store.start_match(MatchPlan(rules), [1, 2, 3, 4], OpenHand(0))
            for each in islice(played, DEFAULT_ROUNDS):
                match = store.finish_round(match, *each)
            store.end_match(match.id)
        with store.transaction() as db:
            for done in range(BLOCK, rounds, BLOCK):
                matches = done // DEFAULT_ROUNDS
                db.execute(
                    f"INSERT INTO matches SELECT id + {matches}, rule_set, seats, rounds, played, totals, started,"
                    f" ended, real_cards FROM matches WHERE id <= {BLOCK // DEFAULT_ROUNDS}"
                )
                db.execute(
                    f"INSERT INTO rounds SELECT id + {done}, match + {matches}, number, deal, chosen, plays, totals,"
                    f" finished, seatings FROM rounds WHERE id <= {BLOCK}"
                )
                db.execute(
                    f"INSERT INTO results SELECT who, round + {done}, rule_set, points, loss FROM results"
                    f" WHERE round <= {BLOCK}"
                )
            db.execute(f"UPDATE tallies SET count = count * {max(1, rounds // BLOCK)}")
