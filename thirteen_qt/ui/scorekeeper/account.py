"""Accounts for every point of a round of real cards: what each player won, what for, and from whom."""

from collections.abc import Sequence

from PySide6.QtWidgets import QVBoxLayout

from thirteen_qt.core.setting import Row
from thirteen_qt.match.players import Player
from thirteen_qt.match.round_summary import summary_of
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.payments import reason_name
from thirteen_qt.text.phrasing import row_name
from thirteen_qt.text.round_news import cap_note, columns_of, horse_note, points_by_column, round_news
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.listing import Cell, Listing, points_cell
from thirteen_qt.ui.widgets.panel import Panel

_PLAYERS_WIDTH, _DUELS_WIDTH = 200, 616
_MOST_NEWS = 4


class AccountPanel(Panel):
    sheet_width = 868
    padding = 20
    closes_on_outside_click = True
    first_focus = "listing"

    def __init__(self, played: RoundRecord, players: Sequence[Player]) -> None:
        """`players` are by seat."""
        super().__init__()
        self._played, self._players = played, players
        self._seats = sorted(range(len(players)), key=lambda seat: -played.totals[seat])
        self._line = 0

    def build(self, column: QVBoxLayout) -> None:
        played, names = self._played, list(map(player_name, self._players))
        column.setSpacing(self.px(8))
        column.addWidget(self.label(tr("news.account", n=played.number), "title"))
        lines = [[Cell(names[seat]), points_cell(played.totals[seat])] for seat in self._seats]
        players = Listing.of(self, {tr("news.player"): 0, tr("showdown.total"): 64}, lines, len(lines), 32)
        players.setFixedWidth(self.px(_PLAYERS_WIDTH))
        self._duels = self.line()
        column.addLayout(self.line(players, self._duels, spacing=12))
        horses = [names[seat] for seat in summary_of(played).horses]
        notes = [
            " · ".join(round_news(played, names)[1:_MOST_NEWS]),
            cap_note(played, names),
            tr("news.feat", name=tr("showdown.horse"), feat=horse_note(horses)) if horses else "",
        ]
        for note in filter(None, notes):
            column.addWidget(self.label(note))
        footer = self.footer(tr("common.close"), self.dismiss)
        footer.insertWidget(0, self.label(tr("news.account_note"), "note", wrap=False))
        column.addLayout(footer)
        players.chosen.connect(self._show_duels)
        players.choose(self._line)

    def _show_duels(self, line: int) -> None:
        played, seat, self._line = self._played, self._seats[line], line
        columns = [
            row_name(one) if isinstance(one, Row) else reason_name(one, played.rules) for one in columns_of(played)
        ]
        width = min(84, (_DUELS_WIDTH - 110) // (len(columns) + 1))
        titles = {tr("news.duels_of", name=player_name(self._players[seat])): 0}
        titles |= dict.fromkeys([*columns, tr("showdown.total")], width)
        lines = [
            [Cell(player_name(self._players[other])), *_figures(points_by_column(played, seat, other))]
            for other in self._seats
            if other != seat and played.result.is_paid_between(seat, other)
        ]
        lines.append([Cell(tr("showdown.total"), look.GOLD), *_figures(points_by_column(played, seat))])
        duels = Listing.of(self, titles, lines, len(self._seats), 32)
        self.empty(self._duels)
        self._duels.addWidget(duels)


def _figures(points: Sequence[int]) -> list[Cell]:
    """Returns a cell for each figure, and one for their sum."""
    cells = [points_cell(one) if one else Cell("·", look.MUTED) for one in points]
    return [*cells, points_cell(sum(points))]
