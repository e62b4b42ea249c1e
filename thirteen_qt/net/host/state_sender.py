"""Sends a table's guests their `state`. It keeps the parts that seldom change, so that each is encoded only once."""

from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.net.host import entered_rounds, entering_state, state_message
from thirteen_qt.net.host.roll_call import RollCall
from thirteen_qt.net.host.table_evening import TableEvening
from thirteen_qt.net.host.table_store import TableStore
from thirteen_qt.net.protocol.messages import encode, joined


class StateSender:
    def __init__(self, store: TableStore, evening: TableEvening) -> None:
        self._store, self._evening = store, evening
        self._result = self._entered_rounds = encode({})

    def show_result(self, played: RoundRecord | None) -> None:
        """Has each later state show that round's hands. It may raise StoreError."""
        self._result = state_message.of_the_result(played, self._store)

    def read_rounds(self, record: MatchRecord | None) -> None:
        """Takes in any change to that match's rounds of real cards. It may raise StoreError."""
        self._entered_rounds = entered_rounds.encoded(record, self._store)

    def send(self, roll: RollCall, seconds_left: int | None, only: str | None) -> None:
        """Sends each guest its `state`, or only the guest with that token."""
        shared = state_message.for_everyone(roll, seconds_left)
        for member in roll.plan.present:
            if only in (None, member.token) and (channel := roll.guests.channel_of(member.token)):
                own = state_message.for_one_guest(roll, member)
                entering = entering_state.for_one_guest(roll, member.player)
                channel.send(joined(shared, own, entering, self._result, self._entered_rounds, self._evening.encoded()))
