"""Follows the evening that a hosted table's matches count towards, and encodes its totals and its end."""

from functools import partial

from thirteen_qt.match.ledger import Evening, Ledger
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.settlement import Transfer
from thirteen_qt.net.host.state_message import score_line
from thirteen_qt.net.host.table_store import TableStore
from thirteen_qt.net.protocol.messages import Json, encode
from thirteen_qt.store.evenings import going_evening, load_evening, matches_of, settlement_of
from thirteen_qt.text.evenings import amount, evening_name, worth
from thirteen_qt.text.language import in_every_language, tr


class TableEvening:
    """Holds what the save said of the evening when it was last read. The open match is added as it goes."""

    def __init__(self, store: TableStore) -> None:
        self._store = store
        self.evening: Evening | None = None
        self._matches: dict[int, MatchRecord] = {}
        self.settlement: list[Transfer] = []
        self._encoded: str | None = None

    @property
    def ledger(self) -> Ledger:
        return Ledger.of(self._matches.values())

    @property
    def going(self) -> int | None:
        """The evening's id, unless there is none or it has ended."""
        return self.evening.id if self.evening and not self.evening.ended else None

    def read(self, key: int | None) -> None:
        """Reads that evening, or with None the one that is going at this table. Raises StoreError."""
        file = self._store.file
        evening = load_evening(file, key) if key else going_evening(file, self._store.key)
        matches = matches_of(file, evening.id) if evening else []
        self.settlement = settlement_of(file, evening.id) if evening and evening.ended else []
        self.evening, self._matches, self._encoded = evening, {record.id: record for record in matches}, None

    def count(self, record: MatchRecord) -> None:
        """Takes in the table's match as it now stands."""
        if (known := self._matches.get(record.id)) and known.standings != record.standings:
            self._matches[record.id], self._encoded = record, None
            if self.evening and self.evening.ended:
                # A round of real cards has been corrected, and the settlement with it.
                self.read(self.evening.id)

    def encoded(self) -> str:
        """Returns the `evening` key of a `state`."""
        if self._encoded is None:
            self._encoded = encode({"evening": self._described(self.evening) if self.evening else None})
        return self._encoded

    def _described(self, evening: Evening) -> Json:
        ledger = self.ledger
        described = {
            "name": in_every_language(partial(evening_name, evening)),
            "finished": ledger.played,
            "ended": evening.ended is not None,
            "standings": [score_line(score, ledger, self._store) for score in ledger.ranking if score.rounds],
        }
        if not evening.ended:
            return described
        payments = [
            {"from": payer, "to": payee, "points": n, "amount": in_every_language(partial(amount, n, evening.stake))}
            for payer, payee, n in self.settlement
        ]
        return described | {
            "winners": ledger.leaders if ledger.played else [],
            "settlement": payments,
            "stake": f"{evening.stake:f}" if evening.stake else None,
            "worth": in_every_language(partial(worth, evening.stake)),
            "note": in_every_language(partial(tr, "ledger.without_bots")) if ledger.has_bots else None,
        }
