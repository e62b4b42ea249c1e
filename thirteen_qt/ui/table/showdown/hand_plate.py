"""Draws the plate that a shown hand lies on, with its rows' categories, its badges and its points."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.core.scoring import Result
from thirteen_qt.core.setting import Row, Setting
from thirteen_qt.match import highlights
from thirteen_qt.match.ladder import sweep_tally
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.payments import sweep_counts
from thirteen_qt.text.phrasing import cards_in_words, natural_name, row_in_words, row_made_name, row_name, signed
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Clickable
from thirteen_qt.ui.table.seat_item import SeatItem
from thirteen_qt.ui.table.showdown.layout import LABEL_WIDTH, ROW_STEP, in_hand
from thirteen_qt.ui.table.stickers import CRIMSON, around


def badges(result: Result, seat: int) -> list[tuple[str, bool]]:
    """Returns a hand's badges, such as a foul or a sweep. Each is its words, and whether it is to be proud of."""
    tally, is_home_run = sweep_tally(result, seat), highlights.has_home_run(result, seat)
    is_counted = len(result.plays) > USUAL_PLAYERS and not is_home_run and not result.has_fouled(seat)
    earned = {
        ("foul", False): result.has_fouled(seat),
        ("home_run" if is_home_run else "sweep", True): tally.swept and not is_counted,
        ("swept", False): tally.swept_by and not is_counted and not result.has_fouled(seat),
        ("horse", True): seat in result.horses,
    }
    named = [(tr(f"showdown.{name}"), is_proud) for (name, is_proud), is_so in earned.items() if is_so]
    return sweep_counts(tally) + named if is_counted else named


def hand_in_words(result: Result, seat: int) -> str:
    """Returns what a screen reader says of a seat's hand."""
    play, natural = result.plays[seat], highlights.natural_of(result, seat)
    lines = [f"{natural_name(natural[0])}: {cards_in_words(play.cards)}."] if natural else []
    for row, cards in zip(Row, play.rows, strict=True) if isinstance(play, Setting) else ():
        made = row_made_name(cards, result.rules.ranking)
        words = tr("spoken.row", row=row_name(row), made=made, cards=row_in_words(cards, result.rules.ranking))
        lines.append(f"{words} {signed(result.in_row(seat, row))}.")
    return " ".join([*lines, *(f"{words}." for words, _ in badges(result, seat))])


def draw_labels(painter: QPainter, plate: QRectF, result: Result, seat: int, *, stood_in: bool = False) -> None:
    column = QRectF(plate.right() - LABEL_WIDTH, plate.top() + 6, LABEL_WIDTH - 6, 3 * ROW_STEP - 4)
    if natural := highlights.natural_of(result, seat):
        look.draw_plate(painter, column, 8, QColor(CRIMSON), look.GOLD)
        lines = natural_name(natural[0]).rsplit(" ", 2)
        for place, words in enumerate(lines):
            line = around(column.center() + QPointF(0, 24 * place - 12 * (len(lines) - 1)), column.width() - 8, 24)
            look.draw_text(painter, line, words, 16, look.GOLD_LIGHT, bold=True)
    play = result.plays[seat]
    for row, cards in zip(Row, play.rows, strict=True) if isinstance(play, Setting) else ():
        label = QRectF(column.left(), column.top() + ROW_STEP * row, column.width(), ROW_STEP - 4)
        _draw_row(painter, label, row_made_name(cards, result.rules.ranking), result, seat, row)
    earned = badges(result, seat)
    if stood_in:
        earned.append((tr("column.stood_in"), False))
    _draw_seals(painter, plate, earned)
    total, line = result.totals[seat], QRectF(column.left(), column.bottom() + 3, column.width(), 41)
    if seat in highlights.round_winners(result) and total < 1000:
        # A crown beside a player's points is only ever the leader's, who may be sitting out.
        look.draw_icon(painter, QRectF(line.left() + 1, line.center().y() - 10, 20, 20), "star-won", look.GOLD)
        line.setLeft(line.left() + 22)
    look.draw_text(painter, line, signed(total), 27, look.points_colour(total), bold=True)


def _draw_row(painter: QPainter, label: QRectF, words: str, result: Result, seat: int, row: Row) -> None:
    """Draws a row's label: gold with a crown if it is the best of its row, and red with a star if it earned a bonus."""
    is_bonus, leads = highlights.earns_bonus(result, seat, row), highlights.leads_row(result, seat, row)
    ink = look.GOLD_LIGHT if is_bonus else look.INK if leads else look.CREAM
    if is_bonus:
        look.draw_plate(painter, label, 8, QColor(CRIMSON), look.GOLD)
    elif leads:
        look.draw_plate(painter, label, 8, look.gold_fill(label), None)
    if is_bonus or leads:
        icon = around(QPointF(label.center().x(), label.top() + 9), 12)
        look.draw_icon(painter, icon, "star" if is_bonus else "crown", ink)
        label = label.adjusted(0, 13, 0, -1)
    look.draw_text(painter, label.adjusted(3, 0, -3, 0), words, 13, ink, bold=is_bonus or leads)


def _draw_seals(painter: QPainter, plate: QRectF, earned: Sequence[tuple[str, bool]]) -> None:
    """Draws the badges in the room beside the front row, which has only three cards."""
    left, right = (in_hand(plate, row, row.size - 1).rect.right() for row in (Row.FRONT, Row.MIDDLE))
    height = 38 / max(1.5, len(earned))
    for place, (words, is_proud) in enumerate(earned):
        seal = around(QPointF((left + right) / 2 + 2, 0), right - left - 2, height - 1)
        seal.moveTop(plate.top() + 25 + height * (place - len(earned) / 2))
        look.draw_plate(
            painter, seal, 6, *((QColor(CRIMSON), look.GOLD) if is_proud else (look.SOLID_GLASS, look.LOSS))
        )
        colour = look.GOLD_LIGHT if is_proud else look.LOSS
        look.draw_text(painter, seal.adjusted(2, 0, -2, 0), words, 11, colour, bold=True)


class HandPlate(Clickable):
    """The plate under one seat's hand. A click on it shows the verdict as that seat sees it."""

    def __init__(
        self, played: RoundRecord, seat: int, seats: Sequence[SeatItem], clicked: Callable[[], object]
    ) -> None:
        super().__init__(clicked)
        self._result, self._seat, self._seats = played.result, seat, seats
        self._stood_in = played.seatings[seat].stood_in
        self.is_chosen = False

    @property
    def spoken(self) -> str:
        hand = f"{player_name(self._seats[self._seat].player)}. {hand_in_words(self._result, self._seat)}"
        return f"{hand} {tr('coach.stood_in')}" if self._stood_in else hand

    def draw(self, painter: QPainter) -> None:
        edge = look.faded(look.GOLD, 200) if self.is_chosen or self.hovered else look.HAIRLINE
        look.draw_plate(painter, self.rect, 11, look.GLASS, edge, 1.5 if self.is_chosen else 1)
        draw_labels(painter, self.rect, self._result, self._seat, stood_in=self._stood_in)
