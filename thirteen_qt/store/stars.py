"""Saves and reads the stars of the tour that each person has won. Any function may raise StoreError."""

from thirteen_qt.career.stars import TRAVELLER
from thirteen_qt.career.tour import Progress, stars_won, stop_of
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.store.store import Store


def progress_of(store: Store, person: int) -> Progress:
    with store.transaction() as db:
        rows = db.execute("SELECT stop, aim, match FROM stars WHERE player = ?", (person,)).fetchall()
    return Progress({(stop, aim): match for stop, aim, match in rows})


def award_stars(store: Store, record: MatchRecord) -> None:
    """Saves the stars that a match's saved rounds have won. A star's coins are paid only when it is first won."""
    if (stop := stop_of(record)) is None:
        return
    person = record.seated[TRAVELLER].player
    with store.transaction() as db:
        for aim in stars_won(stop, list(store.rounds(record.id))):
            if db.execute(
                "INSERT OR IGNORE INTO stars VALUES (?, ?, ?, ?)", (person, stop.id, aim, record.id)
            ).rowcount:
                store.add_coins({person: stop.coins})
