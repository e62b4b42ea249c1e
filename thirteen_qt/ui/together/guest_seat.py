"""This window as a guest at another computer's table."""

from thirteen_qt.net.guest.joined_table import JoinedTable, Status
from thirteen_qt.net.protocol.seats import SeatState
from thirteen_qt.runner.client import Client
from thirteen_qt.text.language import tr
from thirteen_qt.ui.shell.services import Services
from thirteen_qt.ui.together.online_table import OnlineTable


class GuestSeat(OnlineTable):
    is_host = False

    def __init__(self, services: Services, table: JoinedTable) -> None:
        super().__init__(services, table)
        self.table = table
        table.on_refused = self._tell_refusal

    @property
    def client(self) -> Client | None:
        return self.table.client

    @property
    def own_seats(self) -> tuple[int, ...]:
        return () if self.table.seat is None else (self.table.seat,)

    @property
    def is_connected(self) -> bool:
        return self.table.status is Status.SEATED

    @property
    def is_reconnecting(self) -> bool:
        return self.table.status is Status.RECONNECTING

    @property
    def may_emote(self) -> bool:
        return True

    def saved_id(self, who: SeatState) -> int:
        return self.table.saved_id(who.id)

    def emote(self, emote: str) -> None:
        self.table.emote(emote)

    def play_again(self) -> None:
        self.table.again()
        self.services.window.toast.say(tr("joining.wants_another"))

    def stop(self, *, is_quitting: bool) -> None:
        self.table.on_save_error = lambda error: None
        if is_quitting and self.is_connected and not self.is_in_play:
            self.table.leave()
        self.table.stop(wait=is_quitting)

    def _tell_refusal(self, code: str) -> None:
        if code in ("not_saved", "too_fast", "not_allowed"):
            self.services.window.toast.say(tr("joining.not_saved" if code == "not_saved" else "together.not_now"))
