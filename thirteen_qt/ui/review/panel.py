"""Shows a setting beside the best one, with what the difference was worth and why."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QLabel, QVBoxLayout

from thirteen_qt.ai.accuracy import loss_scale
from thirteen_qt.ai.advice import judged
from thirteen_qt.ai.coach import Review
from thirteen_qt.ai.valuation import Assessment
from thirteen_qt.core.cards import Card, Cards
from thirteen_qt.core.naturals import as_shown
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Play, Row, Setting
from thirteen_qt.match.players import Player
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.packs.parts import Mix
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
from thirteen_qt.text.phrasing import cards_in_words, category_name, natural_name, row_category
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.canvas import Canvas, draw_cards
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


def moved_cards(review: Review) -> frozenset[Card]:
    """Finds the cards that the best setting has in another row; none, if the played one is worth as much."""
    played, best = review.played.play, review.best.play
    if not (review.loss and isinstance(played, Setting) and isinstance(best, Setting)):
        return frozenset()
    return frozenset(card for was, due in zip(played.rows, best.rows, strict=True) for card in was if card not in due)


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
            names = {place: isolated(player_name(one.player), 16) for place, one in enumerate(self._hands)}
            column.addLayout(self.choices("seat", names, self._shown, self._show))
        moved = moved_cards(review)
        sides = {whose: review.played, tr("coach.best"): review.best}
        column.addLayout(self.line(*(self._side(*side, moved) for side in sides.items()), spacing=16))
        self.lesson = self.label(lesson_sentence(review), "heading")
        column.addWidget(self.lesson)
        units = tr("coach.units")
        column.addWidget(self.label(tr("coach.marked", units=units) if moved else units, "note"))

    def _side(self, title: str, assessed: Assessment, moved: frozenset[Card]) -> Canvas:
        canvas = Canvas(_WIDTH, _TOP + 3 * _STEP + 4, self.scale, partial(self._draw, title, assessed, moved))
        rows = assessed.play.rows if isinstance(assessed.play, Setting) else [assessed.play.cards]
        outlook = [outlook_in_words(assessed.expected, loss_scale(self.rules)), expected_points(assessed.expected, 2)]
        marked = [tr("coach.moved", cards=cards_in_words(sorted(moved)))] if moved else []
        canvas.setAccessibleName(". ".join([title, *outlook, *map(cards_in_words, rows), *marked]))
        return canvas

    def _draw(self, title: str, assessed: Assessment, moved: frozenset[Card], painter: QPainter) -> None:
        play, expected, chances = assessed
        look.draw_plate(painter, QRectF(1, 1, _WIDTH - 2, _TOP + 3 * _STEP + 2), 10, look.WELL)
        look.draw_text(painter, QRectF(12, 6, 230, 22), title, 15, look.GOLD, look.LEFT, bold=True)
        outlook = QRectF(246, 6, _WIDTH - 258, 22)
        look.draw_text(
            painter, outlook, outlook_in_words(expected, loss_scale(self.rules)), 15, align=look.RIGHT, bold=True
        )
        look.draw_text(
            painter, outlook.adjusted(-120, 22, 0, 16), expected_points(expected, 2), 12, look.MUTED, look.RIGHT
        )
        natural = None if isinstance(play, Setting) else self.rules.best_natural(play.cards)
        cards = as_shown(play.cards, natural[0]) if natural else play.cards
        for row, held in zip(Row, (cards[:3], cards[3:8], cards[8:]), strict=True):
            top = _TOP + _STEP * row
            self._draw_row(painter, held, top, moved)
            line = QRectF(278, top + 10, _WIDTH - 290, 22)
            if natural and row is Row.MIDDLE:
                look.draw_text(painter, line.translated(0, 16), natural_name(natural[0]), 15, look.GOLD, bold=True)
            elif chances:
                made = category_name(row_category(held, self.rules.ranking))
                look.draw_text(painter, line, made, 14, align=look.LEFT, bold=True)
                look.draw_text(painter, line.translated(0, 21), chance_in_words(chances[row]), 13, align=look.LEFT)
                look.draw_meter(painter, QRectF(line.left(), top + 59, line.width() - 38, 5), chances[row])
                figure = QRectF(line.right() - 34, top + 54, 34, 15)
                look.draw_text(painter, figure, chance_in_figures(chances[row]), 11, look.MUTED, look.RIGHT)

    def _draw_row(self, painter: QPainter, held: Cards, top: float, moved: frozenset[Card]) -> None:
        """Draws a row with a badge on each moved card. The others are shaded, so the mark does not rest on colour
        alone.
        """
        for place, card in enumerate(held):
            face = QRectF(12 + 50 * place, top, _CARD * ASPECT, _CARD)
            draw_cards(painter, self._mix, str(card), face.left(), top, _CARD, 0)
            if card in moved:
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
