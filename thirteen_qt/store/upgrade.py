"""Finishes the rounds of formats 1 and 2, which stored no payments. It goes on after a kill where it left off."""

import json
import sqlite3
from dataclasses import replace

from thirteen_qt.career.album import feats_of
from thirteen_qt.career.credits import all_credits, credits_for
from thirteen_qt.match.players import Kind, Participant, person_key
from thirteen_qt.match.rounds import RoundRecord, Seating
from thirteen_qt.store import tallies
from thirteen_qt.store.errors import MangledError
from thirteen_qt.store.rows import ROUNDS, RULE_SET, SEATINGS, Stored, payments_text, read_participants, read_round

_BATCH = 5000


def finish_old_rounds(db: sqlite3.Connection) -> None:
    after = 0
    waiting = f"{ROUNDS} WHERE payments IS NULL AND rounds.id > ? ORDER BY rounds.id LIMIT {_BATCH}"
    while rows := db.execute(waiting, (after,)).fetchall():
        with db:
            for row in rows:
                _finish(db, row)
        after = rows[-1][0]


def with_seatings(db: sqlite3.Connection, played: RoundRecord) -> RoundRecord:
    """Records who played each seat of a round of format 1, which did not say. It goes to each seat's present bot."""
    seats = read_participants(db)
    seatings = tuple(Seating(seats.get(key, Participant(Kind.PERSON, key)).who) for key in played.players)
    db.execute("UPDATE rounds SET seatings = ? WHERE id = ?", (json.dumps(seatings), played.id))
    return replace(played, seatings=seatings)


def _finish(db: sqlite3.Connection, row: Stored) -> None:
    try:
        played = read_round(row)
    except MangledError:
        # It stays as it is, and is named as damage when it is asked for.
        return
    rule_set, has_seatings = row[RULE_SET], row[SEATINGS] != "[]"
    if not has_seatings:
        played = with_seatings(db, played)
    db.execute("UPDATE rounds SET payments = ? WHERE id = ?", (payments_text(played.payments), played.id))
    # Format 2 counted real cards with the rest, and a deal again each time that it was played.
    is_miscounted = has_seatings and (played.real_cards or any(one.repeated for one in played.seatings))
    if is_miscounted:
        tallies.take_off(db, played.id, rule_set, False, all_credits(played))
    if is_miscounted or not has_seatings:
        tallies.add(db, played.id, rule_set, played.real_cards, credits_for(played))
    else:
        for seat, own in enumerate(played.seatings):
            if own.who == person_key(played.players[seat]):
                gave_up = (tallies.in_units(own.rated_loss), own.who, played.id)
                db.execute("UPDATE results SET gave_up = ? WHERE who = ? AND round = ?", gave_up)
                tallies.add_to_album(db, played.id, own.who, feats_of(played, seat))
