"""Updates the results, tallies and album tables inside the transaction that writes or removes a round."""

import sqlite3
from collections.abc import Iterable

from thirteen_qt.career.credits import Credit
from thirteen_qt.career.tally import LOSS_UNIT


def add(db: sqlite3.Connection, round_id: int, rule_set: int, real_cards: bool, credits: Iterable[Credit]) -> None:
    for credit in credits:
        _count(db, rule_set, real_cards, credit, 1)
        if credit.is_person:
            losses = (in_units(credit.rated_loss), real_cards, in_units(credit.gave_up))
            row = (credit.who, round_id, rule_set, credit.points, *losses)
            db.execute("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?)", row)
            add_to_album(db, round_id, credit.who, credit.feats)


def take_off(db: sqlite3.Connection, round_id: int, rule_set: int, real_cards: bool, credits: Iterable[Credit]) -> None:
    for credit in credits:
        _count(db, rule_set, real_cards, credit, -1)
        db.execute("DELETE FROM results WHERE who = ? AND round = ?", (credit.who, round_id))
        db.execute("DELETE FROM album WHERE who = ? AND round = ?", (credit.who, round_id))
        db.execute("DELETE FROM tallies WHERE who = ? AND rule_set = ? AND count = 0", (credit.who, rule_set))


def add_to_album(db: sqlite3.Connection, round_id: int, who: str, feats: Iterable[str]) -> None:
    db.executemany("INSERT OR IGNORE INTO album VALUES (?, ?, ?)", [(who, feat, round_id) for feat in feats])


def in_units(loss: float | None) -> int | None:
    return None if loss is None else round(loss * LOSS_UNIT)


def _count(db: sqlite3.Connection, rule_set: int, real_cards: bool, credit: Credit, sign: int) -> None:
    db.executemany(
        "INSERT INTO tallies VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET count = count + excluded.count",
        [(credit.who, rule_set, real_cards, key, sign * count) for key, count in credit.counts.items() if count],
    )
