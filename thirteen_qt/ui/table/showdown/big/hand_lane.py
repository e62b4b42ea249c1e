"""Draws one player's lane in a big table's result: the hand, and either the standing or a duel."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF

from thirteen_qt.core.scoring import Reason
from thirteen_qt.core.setting import Row, Setting
from thirteen_qt.match import highlights
from thirteen_qt.match.ladder import Standing
from thirteen_qt.match.moods import round_moods
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.render.geometry import ASPECT
from thirteen_qt.text.duels import Extra, duel_extras, duel_in_words, round_extras
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.payments import duel_in_row
from thirteen_qt.text.phrasing import natural_name, row_in_brief, signed
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Clickable
from thirteen_qt.ui.table.layout import PLACES
from thirteen_qt.ui.table.scene import TableScene
from thirteen_qt.ui.table.showdown.big.chips import SLATE, Chip, draw_chips
from thirteen_qt.ui.table.showdown.big.layout import POCKET, HandColumns
from thirteen_qt.ui.table.showdown.big.scenery import draw_face, draw_name, lane_fill
from thirteen_qt.ui.table.showdown.hand_plate import badges, hand_in_words
from thirteen_qt.ui.table.showdown.scenery import points_fill
from thirteen_qt.ui.table.sprites import sprite
from thirteen_qt.ui.table.stickers import CRIMSON, around


class HandLane(Clickable):
    """A click on it shows this player's duel with each of the others, on their lanes."""

    def __init__(
        self, table: TableScene, played: RoundRecord, standing: Standing, clicked: Callable[[], object], *, is_you: bool
    ) -> None:
        super().__init__(clicked)
        self._table, self._result, self._is_you = table, played.result, is_you
        self.standing, self.seat = standing, standing.seat
        self._stood_in = played.seatings[self.seat].stood_in
        self.takes_double_click = False
        self.card_height = 0.0
        self.shows_match = True
        """This is false while the match's points are only this round's."""
        self.chosen: int | None = None
        """The seat whose duels are on show, and whose gains and losses all the figures then are."""

    @property
    def spoken(self) -> str:
        hand = hand_in_words(self._result, self.seat)
        return f"{self.summary} {hand} {tr('coach.stood_in')}" if self._stood_in else f"{self.summary} {hand}"

    @property
    def summary(self) -> str:
        """Says what the lane's figures do: the player's standing, or their duel with the chosen player."""
        if self.chosen is not None and self.chosen != self.seat:
            return duel_in_words(self._result, self.chosen, self.seat, self._name)
        seat, place, points, rise = self.standing
        gain = signed(self._result.totals[seat])
        words = tr("ladder.spoken_place", place=place, name=self._name, gain=gain, points=signed(points))
        moved = tr("ladder.spoken_rise" if rise > 0 else "ladder.spoken_fall", n=abs(rise))
        return f"{words} {moved}" if rise else words

    @property
    def portrait(self) -> QRectF:
        """Where the player's face is, within the lane."""
        column = HandColumns.of(self.rect).face
        return around(column.center(), min(self.rect.height() - 8, column.width() - 2))

    @property
    def _name(self) -> str:
        return player_name(self._table.seats[self.seat].player)

    def draw(self, painter: QPainter) -> None:
        parts, is_chosen = HandColumns.of(self.rect), self.chosen == self.seat
        is_lit = self._is_you if self.chosen is None else is_chosen
        fill = look.gold_fill(self.rect) if is_chosen else lane_fill(self, is_lit=is_lit)
        edge = look.GOLD_LIGHT if is_lit or self.hovered else look.faded(look.GOLD, 60)
        look.draw_plate(painter, self.rect, 11, fill, edge, 1.5 if is_lit else 1)
        draw_face(painter, self.portrait, self._table, self.seat, round_moods(self._result.totals)[self.seat])
        ink = look.INK if is_chosen else look.CREAM
        draw_name(painter, parts.name.adjusted(5, 4, -5, -4), self._name, 17, ink)
        self._draw_cards(painter, parts)
        self._draw_pockets(painter, parts)
        if self.chosen is None:
            self._draw_standing(painter, parts)
        else:
            self._draw_duel(painter, parts, self.chosen)

    def _draw_cards(self, painter: QPainter, parts: HandColumns) -> None:
        """Draws the tops of the cards, as much of them as stands out of their pockets."""
        result, height = self._result, self.card_height
        pixels, width = round(height * look.device_scale(painter)), height * ASPECT
        shown = zip(highlights.shown_cards(result, self.seat), highlights.played_cards(result, self.seat), strict=True)
        painter.save()
        painter.setClipRect(self.rect.adjusted(0, 0, 0, -POCKET + 2))
        for (card, played), (row, place) in zip(shown, PLACES, strict=True):
            room = parts.row(row, height)
            frame = QRectF(room.left() + (room.width() - width) * place / (row.size - 1), room.top(), width, height)
            image = sprite(self._table.art.mix, card.face, pixels, played if card.is_joker else None)
            look.draw_sharp(painter, frame, image)
            if card == result.rules.horse:
                look.draw_plate(painter, frame, 4, look.faded(look.HORSE, 50), look.HORSE, 2.5)
        painter.restore()

    def _draw_pockets(self, painter: QPainter, parts: HandColumns) -> None:
        result, play = self._result, self._result.plays[self.seat]
        rooms = [parts.row(row, self.card_height) for row in Row]
        pockets = [room.adjusted(-1, room.height() - POCKET, 1, 0) for room in rooms]
        if isinstance(play, Setting):
            for row, pocket in zip(Row, pockets, strict=True):
                _draw_pocket(painter, pocket, *self._label(row, row_in_brief(play.rows[row], result.rules.ranking)))
        elif natural := highlights.natural_of(result, self.seat):
            _draw_pocket(painter, pockets[0].united(pockets[-1]), natural_name(natural[0]), CRIMSON, "star")

    def _label(self, row: Row, made: str) -> tuple[str, str, str]:
        """Returns the words, the colour and the icon of a row's pocket. In a duel with a bonus, it explains that."""
        result, seat, chosen = self._result, self.seat, self.chosen
        if chosen is not None and chosen != seat:
            payments = result.between(chosen, seat, row)
            if any(paid.reason is Reason.BONUS for paid in payments):
                return duel_in_row(result, chosen, seat, row), points_fill(highlights.net(payments, chosen)), ""
        elif highlights.earns_bonus(result, seat, row):
            return made, CRIMSON, "star"
        elif highlights.leads_row(result, seat, row):
            return made, look.GOLD, "crown"
        return made, SLATE, ""

    def _draw_standing(self, painter: QPainter, parts: HandColumns) -> None:
        result, (seat, place, points, rise) = self._result, self.standing
        number = around(parts.place.center() - QPointF(0, 8 if rise else 0), parts.place.width(), 26)
        if place == 1 and points > 0:
            look.draw_icon(painter, around(number.center(), 24), "crown", look.GOLD_LIGHT)
        else:
            look.draw_text(painter, number, str(place), 22, look.GOLD, bold=True)
        if rise:
            _draw_rise(painter, number.center() + QPointF(0, 21), rise)
        earned = [Chip(words, CRIMSON if is_proud else "") for words, is_proud in badges(result, seat)]
        if self._stood_in:
            earned.append(Chip(tr("column.stood_in")))
        gain = parts.round if self.shows_match else parts.round.united(parts.match)
        draw_chips(painter, parts.notes, earned)
        total = result.totals[seat]
        if seat in highlights.round_winners(result):
            plate = around(gain.center(), min(gain.width() - 2, 110), 40)
            look.draw_plate(painter, plate, 10, look.gold_fill(plate), None)
            look.draw_text(painter, plate.adjusted(4, 0, -4, 0), signed(total), 27, look.INK, bold=True)
        else:
            look.draw_text(painter, gain.adjusted(2, 0, -2, 0), signed(total), 25, look.points_colour(total), bold=True)
        if self.shows_match:
            look.draw_text(painter, parts.match.adjusted(6, 0, -4, 0), signed(points), 20, look.GOLD, bold=True)

    def _draw_duel(self, painter: QPainter, parts: HandColumns, chosen: int) -> None:
        """Draws what the chosen player won from this one. On the chosen player's own lane, it draws the sums."""
        result, seat = self._result, self.seat
        is_paid = chosen == seat or result.is_paid_between(chosen, seat)
        payments = result.payments if chosen == seat else highlights.duel(result, chosen, seat)
        others = highlights.opponents(result, chosen) if chosen == seat else [seat]
        if not is_paid:
            look.draw_plate(painter, self.rect, 11, look.faded(self.colours.well, 140), None)
        elif any(highlights.compares_rows(result, chosen, other) for other in others):
            for row in Row:
                room = parts.row(row, self.card_height).adjusted(0, 0, 0, -POCKET)
                points = highlights.net((paid for paid in payments if paid.row is row), chosen)
                pill = QRectF(room.right() - 30, room.center().y() - 12, 36, 25)
                look.draw_plate(painter, pill, 13, QColor(points_fill(points)), look.CREAM, 1.5)
                look.draw_text(painter, pill.adjusted(2, 0, -2, -1), signed(points), 15, "#ffffff", bold=True)
        if chosen != seat:
            look.draw_text(painter, parts.place, tr("ladder.versus"), 15, look.MUTED)
        told = round_extras(result, chosen) if chosen == seat else duel_extras(result, chosen, seat)
        draw_chips(painter, parts.notes.united(parts.round), _as_chips(told))
        if is_paid:
            total = highlights.net(payments, chosen)
            ink = look.INK if chosen == seat else look.points_colour(total)
            look.draw_text(painter, parts.match.adjusted(2, 0, -2, 0), signed(total), 25, ink, bold=True)


def _as_chips(told: Sequence[Extra]) -> list[Chip]:
    return [Chip(str(extra), "" if extra.points is None else points_fill(extra.points)) for extra in told]


def _draw_pocket(painter: QPainter, pocket: QRectF, words: str, fill: str, icon: str) -> None:
    ink = look.INK if fill == look.GOLD else look.CREAM
    look.draw_plate(painter, pocket, 4, QColor(fill), None)
    side = 13 if icon else 0
    width = min(look.text_width(words, 12, bold=bool(icon)) + 1, pocket.width() - side - 6)
    line = QRectF(pocket.center().x() - (width - side) / 2, pocket.top() + 1, width, pocket.height() - 2)
    if icon:
        look.draw_icon(painter, QRectF(line.left() - side, line.center().y() - 5, 11, 11), icon, ink)
    look.draw_text(painter, line, words, 12, ink, bold=bool(icon))


def _draw_rise(painter: QPainter, centre: QPointF, rise: int) -> None:
    """Draws a triangle that points up or down, and the number of places."""
    tip, colour = -4 if rise > 0 else 4, look.points_colour(rise)
    look.draw_text(
        painter, QRectF(centre.x(), centre.y() - 8, 16, 15), str(abs(rise)), 13, colour, look.LEFT, bold=True
    )
    painter.setPen(QColor(colour))
    painter.setBrush(QColor(colour))
    painter.drawPolygon(QPolygonF([centre + QPointF(x, y) for x, y in ((-11, -tip), (-3, -tip), (-7, tip))]))
