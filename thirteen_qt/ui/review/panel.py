"""Shows a setting beside the best one, with what the difference was worth and why."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtWidgets import QLabel, QVBoxLayout

from thirteen_qt.ai.accuracy import loss_scale
from thirteen_qt.ai.advice import judged
from thirteen_qt.ai.coach import Review
from thirteen_qt.ai.valuation import Assessment
from thirteen_qt.core.cards import Cards, told_apart
from thirteen_qt.core.naturals import as_shown
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Play, Row, Setting
from thirteen_qt.core.strength import with_jokers_played
from thirteen_qt.formats.typed_names import clean_name
from thirteen_qt.match.players import Player
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.packs.parts import Mix
from thirteen_qt.render.card import card_image
from thirteen_qt.render.geometry import ASPECT
from thirteen_qt.text.coach import (
    chance_in_figures,
    chance_in_words,
    cost_sentence,
    expected_points,
    lesson_sentence,
    outlook_in_words,
    verdict_title,
)
from thirteen_qt.text.isolation import isolated
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import cards_in_words, natural_name, row_in_words, row_made_name
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.canvas import Canvas
from thirteen_qt.ui.widgets.panel import Panel

_WIDTH, _CARD, _STEP, _TOP = 402, 76, 82, 50


class Reviewed(NamedTuple):
    """A hand that the panel can show."""

    player: Player
    play: Play
    players: int
    """The number of players at the table."""
    is_banker: bool = False
    stood_in: bool = False


def review_of_round(played: RoundRecord, players: Sequence[Player], mix: Mix) -> "ReviewPanel":
    hands = [
        Reviewed(player, played.plays[seat], len(players), seat == played.banker, played.seatings[seat].stood_in)
        for seat, player in enumerate(players)
    ]
    return ReviewPanel(hands, played.rules, mix, {tr("common.close"): None})


def moved_places(play: Play, other: Play) -> frozenset[int]:
    """Finds the places, of the 13, whose card the other setting has in another row.

    Where a row holds two copies of a card and only one moves, it is the later one.
    """
    if not (isinstance(play, Setting) and isinstance(other, Setting)):
        return frozenset()
    rows = zip(map(told_apart, play.rows), map(told_apart, other.rows), strict=True)
    has_moved = [card not in due for was, due in rows for card in was]
    return frozenset(place for place, is_so in enumerate(has_moved) if is_so)


class ReviewPanel(Panel):
    sheet_width = 868

    def __init__(
        self, hands: Sequence[Reviewed], rules: Rules, mix: Mix, ways: Mapping[str, Callable[[], object] | None]
    ) -> None:
        """`ways` are the buttons that leave the panel, by their labels. Enter presses the last."""
        super().__init__()
        self._hands, self.rules, self._mix, self._ways = hands, rules, mix, ways
        self._shown = 0
        self._tuning_note = tr("coach.learnt_so_far", n=0)
        self._progress: QLabel | None = None
        """This label is there only while the panel waits for the coach to learn the rules."""

    @property
    def players(self) -> int:
        """The size of the table at which the hands were played."""
        return self._hands[0].players

    @property
    def _stakes(self) -> float:
        return loss_scale(self.rules, self.players)

    def show_tuning(self, percent: int | None, has_failed: bool) -> None:
        """Shows how far the coach has learnt the rules, and the review as soon as it has."""
        if self._progress is None:
            return
        self._tuning_note = tr("coach.cannot_learn") if has_failed else tr("coach.learnt_so_far", n=percent or 0)
        if percent is None:
            self.rebuild()
        else:
            self._progress.setText(self._tuning_note)

    def build(self, column: QVBoxLayout) -> None:
        hand = self._hands[self._shown]
        self._progress = None
        if review := judged(hand.play, self.rules, hand.players, hand.is_banker):
            self._build_review(column, hand, review)
        else:
            self._progress = self.label(self._tuning_note, "note")
            column.addWidget(self.label(tr("coach.title"), "title"))
            column.addWidget(self.label(tr("coach.learning"), "heading"))
            column.addWidget(self._progress)
        *others, last = self._ways
        buttons = [self.button(f"way:{place}", way, partial(self._leave, way)) for place, way in enumerate(others)]
        column.addLayout(self.footer(last, partial(self._leave, last), *buttons))

    def _build_review(self, column: QVBoxLayout, hand: Reviewed, review: Review) -> None:
        title, note = verdict_title(review), cost_sentence(review)
        whose = tr("coach.played", name=player_name(hand.player))
        if hand.stood_in:
            title, note, whose = tr("coach.by_stand_in"), tr("coach.stood_in"), tr("coach.by_stand_in")
        verdict = self.line(self.label(title, "title", wrap=False), spacing=16)
        verdict.addWidget(self.label(note, "note"), 1)
        column.addLayout(verdict)
        if len(self._hands) > 1:
            self._add_seat_choices(column)
        played, best = review.played, review.best
        # Nothing is marked if the played setting is worth as much as the best.
        moved = moved_places(played.play, best.play) if review.loss else frozenset()
        due = moved_places(best.play, played.play) if review.loss else frozenset()
        column.addLayout(
            self.line(self._side(whose, played, moved), self._side(tr("coach.best"), best, due), spacing=16)
        )
        self.lesson = self.label(lesson_sentence(review), "heading")
        column.addWidget(self.lesson)
        units = tr("coach.units")
        column.addWidget(self.label(tr("coach.marked", units=units) if moved else units, "note"))

    def _add_seat_choices(self, column: QVBoxLayout) -> None:
        """Adds a button for each player. A name that is too long for its share of the line is cut short."""
        metrics = QFontMetricsF(look.font(14))
        room = 2 * _WIDTH / len(self._hands) - 22
        names = {
            place: isolated(metrics.elidedText(clean_name(player_name(one.player)), Qt.TextElideMode.ElideRight, room))
            for place, one in enumerate(self._hands)
        }
        column.addLayout(self.choices("seat", names, self._shown, self._show))

    def _side(self, title: str, assessed: Assessment, moved: frozenset[int]) -> Canvas:
        canvas = Canvas(_WIDTH, _TOP + 3 * _STEP + 4, self.scale, partial(self._draw, title, assessed, moved))
        play, ranking = assessed.play, self.rules.ranking
        rows = [row_in_words(row, ranking) for row in play.rows] if isinstance(play, Setting) else []
        outlook = [outlook_in_words(assessed.expected, self._stakes), expected_points(assessed.expected, 2)]
        marked = [tr("coach.moved", cards=cards_in_words(sorted(play.cards[one] for one in moved)))] if moved else []
        canvas.setAccessibleName(". ".join([title, *outlook, *(rows or [cards_in_words(play.cards)]), *marked]))
        return canvas

    def _draw(self, title: str, assessed: Assessment, moved: frozenset[int], painter: QPainter) -> None:
        play, expected, chances = assessed
        look.draw_plate(painter, QRectF(1, 1, _WIDTH - 2, _TOP + 3 * _STEP + 2), 10, look.WELL)
        look.draw_text(painter, QRectF(12, 6, 230, 22), title, 15, look.GOLD, look.LEFT, bold=True)
        outlook = QRectF(246, 6, _WIDTH - 258, 22)
        look.draw_text(painter, outlook, outlook_in_words(expected, self._stakes), 15, align=look.RIGHT, bold=True)
        look.draw_text(
            painter, outlook.adjusted(-120, 22, 0, 16), expected_points(expected, 2), 12, look.MUTED, look.RIGHT
        )
        natural = None if isinstance(play, Setting) else self.rules.best_natural(play.cards)
        cards = as_shown(play.cards, natural[0]) if natural else play.cards
        for row, first in zip(Row, (0, 3, 8), strict=True):
            top, held = _TOP + _STEP * row, cards[first : first + row.size]
            self._draw_row(painter, held, top, frozenset(place - first for place in moved))
            line = QRectF(278, top + 10, _WIDTH - 290, 22)
            if natural and row is Row.MIDDLE:
                look.draw_text(painter, line.translated(0, 16), natural_name(natural[0]), 15, look.GOLD, bold=True)
            elif chances:
                made = row_made_name(held, self.rules.ranking)
                look.draw_text(painter, line, made, 14, align=look.LEFT, bold=True)
                look.draw_text(painter, line.translated(0, 21), chance_in_words(chances[row]), 13, align=look.LEFT)
                look.draw_meter(painter, QRectF(line.left(), top + 59, line.width() - 38, 5), chances[row])
                figure = QRectF(line.right() - 34, top + 54, 34, 15)
                look.draw_text(painter, figure, chance_in_figures(chances[row]), 11, look.MUTED, look.RIGHT)

    def _draw_row(self, painter: QPainter, held: Cards, top: float, moved: frozenset[int]) -> None:
        """Draws a row with a badge on each moved card. The others are shaded, so the mark does not rest on colour
        alone.
        """
        pixels, played = round(_CARD * look.device_scale(painter)), with_jokers_played(held, self.rules.ranking)
        for place, card in enumerate(held):
            face = QRectF(12 + 50 * place, top, _CARD * ASPECT, _CARD)
            look.draw_sharp(painter, face, card_image(self._mix, card, pixels, played[place]))
            if place in moved:
                look.draw_plate(painter, face, 5, QColor(0, 0, 0, 0), look.GOLD, 3)
                badge = QRectF(face.left() + 2, face.bottom() - 22, 20, 20)
                look.draw_plate(painter, badge, 10, QColor(look.GOLD), look.INK)
                look.draw_icon(painter, badge.adjusted(3, 3, -3, -3), "swap", look.INK)
            elif moved:
                look.draw_plate(painter, face, 4, QColor(6, 12, 24, 70), None)

    def _show(self, place: int) -> None:
        self._shown = place
        self.rebuild()

    def _leave(self, way: str) -> None:
        self.dismiss()
        if then := self._ways[way]:
            then()
