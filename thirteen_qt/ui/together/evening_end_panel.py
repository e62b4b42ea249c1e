"""Shows a guest's copy of the game who has won the host's evening, and who pays whom."""

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QVBoxLayout

from thirteen_qt.match.players import Kind, Player
from thirteen_qt.net.protocol.host_messages import EveningEnd
from thirteen_qt.text.language import tr
from thirteen_qt.ui.table.payments import Payments
from thirteen_qt.ui.table.poster import HEIGHT, WIDTH, Entrant, Poster
from thirteen_qt.ui.together.guest_seat import GuestSeat
from thirteen_qt.ui.together.live_panel import LivePanel
from thirteen_qt.ui.widgets.canvas import Canvas


class EveningEndPanel(LivePanel):
    sheet_width = WIDTH + 36
    padding = 18

    def __init__(self, guest: GuestSeat, end: EveningEnd) -> None:
        super().__init__(guest)
        self._guest, self._end, self._page = guest, end, "winner"

    def shown_state(self) -> object:
        return self._guest.table.evening_end

    def build(self, column: QVBoxLayout) -> None:
        end = self._end = self._guest.table.evening_end or self._end
        players = [
            Player(key, one.name or tr("together.open_seat"), one.avatar, kind=Kind.GUEST)
            for key, one in enumerate(end.standings)
        ]
        pages = {"winner": tr("ledger.winner"), "payments": tr("ledger.payments")}
        title = self.label(tr("ledger.is_over"), "title", wrap=False)
        column.addLayout(self.line(title, self.choices("page", pages, self._page, self._turn_to), None, spacing=24))
        entrants = [Entrant(who, one.points, one.rounds) for who, one in zip(players, end.standings, strict=True)]
        catalogue = self.online.services.window.table.catalogue
        self.poster = Poster(end.name, tr("finale.after", n=end.rounds), entrants, catalogue, is_final=True)
        self.payments = Payments(end.payments, players, catalogue, has_bots=end.has_bots)
        self.payments.stake = end.stake
        column.addWidget(canvas := Canvas(WIDTH, HEIGHT, self.scale, self._draw))
        canvas.setAccessibleName(self.poster.text if self._page == "winner" else self.payments.text)
        column.addLayout(self.footer(tr("common.close"), self.dismiss))

    def _draw(self, painter: QPainter) -> None:
        if self._page == "winner":
            self.poster.draw(painter)
        else:
            self.poster.draw_framed(painter, self.payments.draw)

    def _turn_to(self, page: str) -> None:
        self._page = page
        self.rebuild()
