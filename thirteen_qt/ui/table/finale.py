"""The act that ends a match: its winner and the standings."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF, QRadialGradient

from thirteen_qt.match.records import MatchRecord
from thirteen_qt.ui.actions import Action, key_label
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table import effects
from thirteen_qt.ui.table.items import Box, Caption
from thirteen_qt.ui.table.layout import SEAT_HEIGHT
from thirteen_qt.ui.table.scene import TableScene, TableStage
from thirteen_qt.ui.text.language import tr
from thirteen_qt.ui.text.names import player_name
from thirteen_qt.ui.text.phrasing import signed_fraction

_CENTRE = QPointF(0, 148)
_RAYS, _GATHER = 18, 480


class _Winners(Box):
    def __init__(self, table: TableScene, seats: Sequence[int]) -> None:
        super().__init__()
        self._table, self._seats = table, seats

    def draw(self, painter: QPainter) -> None:
        centre, reach = self.rect.center(), self.rect.width() / 2
        glow = QRadialGradient(centre, reach)
        glow.setColorAt(0.15, look.faded(look.GOLD, 110))
        glow.setColorAt(1, look.faded(look.GOLD, 0))
        painter.setBrush(glow)
        painter.setPen(QColor(0, 0, 0, 0))
        for ray in range(_RAYS):
            edges = [(ray + half) * math.tau / _RAYS for half in (-0.25, 0.25)]
            painter.drawPolygon(
                QPolygonF([centre, *(centre + QPointF(math.sin(a), math.cos(a)) * reach for a in edges)])
            )
        side = 128 if len(self._seats) == 1 else 100
        for place, seat in enumerate(self._seats):
            x = centre.x() + (side + 10) * (place - (len(self._seats) - 1) / 2)
            portrait = QRectF(x - side / 2, centre.y() - side / 2, side, side)
            look.draw_portrait(painter, portrait, self._table.seats[seat].player, self._table.catalogue)
            look.draw_icon(painter, QRectF(x - 28, portrait.top() - 51, 56, 56), "crown", look.GOLD_LIGHT)


class FinaleStage(TableStage):
    def __init__(
        self, table: TableScene, record: MatchRecord, *, has_earlier: bool, losses: Sequence[float] | None = None
    ) -> None:
        """`losses` are what each seat gave up over the match, per opponent."""
        super().__init__(table)
        self.record = record
        self._from_play = [sum(losses) - len(losses) * own for own in losses] if losses else []
        """What the others' mistakes gave a seat, less what its own gave each of them."""
        self.shares = [self.add(Caption(13)) for _ in self._from_play]
        self._winners = self.add(_Winners(table, record.leaders), -1)
        self.title = self.add(Caption(34, look.GOLD_LIGHT, bold=True))
        self._note = self.add(Caption(14))
        self._ranks = [self.add(Caption(20, look.GOLD, bold=True)) for _ in record.totals]
        if has_earlier:
            self.add_button(Action.EARLIER_MATCH, "undo")
        self.add_button(Action.NEW_MATCH)
        self.add_button(Action.ADVANCE, "next", primary=True)

    @property
    def announcement(self) -> str:
        return " ".join([self.title.text, *(seat.spoken for seat in self.table.seats)])

    def enter(self) -> None:
        for item in self.table.all_cards:
            item.hide()
        self.table.show_scores(self.record.totals)
        self._lay_out(_GATHER)
        self._winners.setOpacity(0)
        self.table.animator.play(self._winners, _GATHER, self._winners.setOpacity)
        self.table.sound("win", in_passing=False)
        self.table.animator.after(
            200, partial(effects.celebrate, self.table, QRectF(-470, -30, 940, 620), 3000, behind=True)
        )

    def refresh(self) -> None:
        self._lay_out(0)

    def _lay_out(self, duration: float) -> None:
        record, seats = self.record, self.table.seats
        self._winners.place(QRectF(_CENTRE.x() - 280, _CENTRE.y() - 280, 560, 560))
        names = tr("finale.and").join(player_name(seats[seat].player) for seat in record.leaders)
        self.title.place(QRectF(-430, 222, 860, 46))
        self.title.change(text=tr("finale.wins", names=names, n=len(record.leaders)))
        self._note.place(QRectF(-300, 268, 600, 22))
        self._note.change(text=tr("finale.after", n=record.played))
        standings = sorted(range(len(seats)), key=lambda seat: -record.totals[seat])
        for place, (seat, rank) in enumerate(zip(standings, self._ranks, strict=True)):
            frame = QRectF(-170, 304 + (SEAT_HEIGHT + 7) * place, 340, SEAT_HEIGHT)
            self.table.move_seat(seat, frame, duration)
            rank.place(QRectF(frame.left() - 38, frame.top(), 30, SEAT_HEIGHT))
            rank.change(text=str(1 + sum(total > record.totals[seat] for total in record.totals)))
            if self.shares:
                play = self._from_play[seat]
                cards, play_words = signed_fraction(record.totals[seat] - play, 1), signed_fraction(play, 1)
                self.shares[seat].place(QRectF(frame.right() + 10, frame.top() + 9, 214, 28))
                self.shares[seat].change(text=tr("coach.shares", cards=cards, play=play_words), tone="notice")
                self.shares[seat].setToolTip(tr("coach.shares_tip"))
        again = "tour.see_stars" if record.plan.stop else "finale.again"
        left = -(178 * len(self.buttons) - 10) / 2
        for place, (action, button) in enumerate(self.buttons.items()):
            button.place(QRectF(left + 178 * place, 534, 168, 46))
            button.change(note=key_label(action))
            self.name_button(action, tr(again if action == Action.ADVANCE else f"action.{action}"))
