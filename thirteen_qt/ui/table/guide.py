"""Lets the host of a stop talk the player through its lesson. The guide only watches, and never moves a card."""

from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QColor, QPainter, QPen, QPolygonF, QTransform

from thirteen_qt.career.guide import Cue, GuideStep, guide_card_by_card, judge_rows
from thirteen_qt.career.stars import HOST
from thirteen_qt.career.tour import Stop
from thirteen_qt.core.cards import HAND_SIZE
from thirteen_qt.core.draft import Draft
from thirteen_qt.core.setting import Row, Setting
from thirteen_qt.match.view import View
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import cards_in_words, category_name, row_category, row_name
from thirteen_qt.text.tour import localised
from thirteen_qt.ui.actions import Action, key_label
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.arranging import ArrangingStage, Helpers
from thirteen_qt.ui.table.cloth import CARDS_Z
from thirteen_qt.ui.table.items import Box
from thirteen_qt.ui.table.layout import Pose
from thirteen_qt.ui.table.scene import TableScene

_ABOVE_THE_HAND = CARDS_Z + 150
_FACE, _ARROW, _BUBBLE_HEIGHT = 56, 22, 88


def stage_at(stop: Stop, table: TableScene, draft: Draft, view: View, helpers: Helpers, coach: str) -> ArrangingStage:
    """Makes the arranging stage for a stop of the tour, with a guide if the round has one.

    A lesson is saved as a hand that had help, but shows no suggestion until one is asked for.
    """
    assert view.cards
    is_lesson = view.is_chosen
    stage = ArrangingStage(table, draft, view.cards, helpers, coach, is_hinted=view.hand.hinted and not is_lesson)
    stage.is_rated = stage.help_costs_a_star = not is_lesson
    if is_lesson or (stop.is_guided and view.number == 2):
        Guide(stage, stop, is_lesson=is_lesson)
    return stage


def _over_the_index(pose: Pose) -> QPointF:
    corner = pose.rect.topLeft() + QPointF(17 - pose.x, 4 - pose.y)
    return QTransform().translate(pose.x, pose.y).rotate(pose.angle).map(corner)


class _Bubble(Box):
    def __init__(self, table: TableScene) -> None:
        super().__init__()
        self._table, self.text, self.more = table, "", ""

    @property
    def spoken(self) -> str:
        return f"{self.text} {self.more}".strip()

    def draw(self, painter: QPainter) -> None:
        middle, paper = self.rect.center().y(), self.rect.adjusted(_FACE + 12, 0, 0, 0)
        look.draw_plate(painter, paper.translated(0, 2), 14, QColor(0, 0, 0, 90), None)
        look.draw_plate(painter, paper, 14, QColor(look.CREAM), None)
        tail = ((1, -9), (-9, 0), (1, 9))
        painter.drawPolygon(QPolygonF([QPointF(paper.left() + x, middle + y) for x, y in tail]))
        look.draw_paragraph(painter, paper.adjusted(13, 3, -10, -3), self.text, 14, look.INK)
        face = QRectF(0, middle - _FACE / 2, _FACE, _FACE)
        look.draw_portrait(painter, face, self._table.seats[HOST].player, self._table.catalogue)


class _Arrow(Box):
    def draw(self, painter: QPainter) -> None:
        corners = ((0.3, 0), (0.7, 0), (0.7, 0.42), (1, 0.42), (0.5, 1), (0, 0.42), (0.3, 0.42))
        painter.setBrush(QColor(look.FOCUS))
        painter.setPen(QPen(QColor(look.INK), 1.5))
        painter.drawPolygon(QPolygonF([QPointF(x, y) * _ARROW for x, y in corners]))


class _Ring(Box):
    def draw(self, painter: QPainter) -> None:
        look.draw_plate(painter, self.rect, 11, QColor(0, 0, 0, 0), look.FOCUS, 3.5)


class Guide(QObject):
    """Follows the player's moves with a speech bubble, arrows and a ring. It deletes itself when its stage has gone."""

    def __init__(self, stage: ArrangingStage, stop: Stop, *, is_lesson: bool) -> None:
        """Without `is_lesson`, it only says how to go on alone, and points out a foul."""
        super().__init__(stage.table)
        self._stage, self._stop, self._is_lesson = stage, stop, is_lesson
        self.step = GuideStep(Cue.TIP)
        self.bubble = stage.add(_Bubble(stage.table), _ABOVE_THE_HAND)
        self.arrows = [stage.add(_Arrow(), _ABOVE_THE_HAND) for _ in range(HAND_SIZE)]
        self.ring = stage.add(_Ring(), 2)
        for item in (self.bubble, self.ring, *self.arrows):
            item.hide()
        table = stage.table
        for signal in (table.stirred, table.requested, table.animator.stopped):
            signal.connect(self._follow)

    def _follow(self) -> None:
        stage = self._stage
        if stage.table.stage is not stage:
            self.deleteLater()
        elif not stage.is_dealing:
            before, self.step = self.bubble.spoken, self._next_step()
            self._point()
            self._speak()
            if self.bubble.spoken != before and QAccessible.isActive():
                view = stage.table.views()[0]
                QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(view, self.bubble.spoken))

    def _next_step(self) -> GuideStep:
        stage, editor = self._stage, self._stage.editor
        if not self._is_lesson:
            return GuideStep(Cue.FOUL if editor.foul else Cue.TIP)
        answer = self._stop.answer
        if self._stop.is_guided and isinstance(answer, Setting):
            return guide_card_by_card(editor.draft, editor.selected, answer, editor.ranking)
        return judge_rows(editor.draft, answer, editor.ranking, is_declaring=stage.is_declaring)

    def _point(self) -> None:
        stage, (cue, row, cards) = self._stage, self.step
        corners = [_over_the_index(stage.resting_pose(card)) for card in sorted(cards)]
        target = QRectF()
        if cue is Cue.PLACE and row is not None:
            target = stage.layout.row(row)
        elif cue is Cue.TAKE_BACK and row is not None:
            target = stage.layout.clear_button(row).adjusted(-3, -3, 3, 3)
        elif cue is Cue.RIGHT and not stage.locked:
            target = stage.buttons[Action.ADVANCE].frame.adjusted(-3, -3, 3, 3)
        elif cue is Cue.TIP and self._is_lesson and stage.natural:
            target = stage.buttons[Action.DECLARE].frame.adjusted(-3, -3, 3, 3)
        self.ring.place(target)
        self.ring.setVisible(not target.isNull())
        for place, arrow in enumerate(self.arrows):
            arrow.setVisible(place < len(corners))
            if place < len(corners):
                arrow.place(QRectF(corners[place].x() - _ARROW / 2, corners[place].y() - _ARROW, _ARROW, _ARROW))

    def _speak(self) -> None:
        room, cards = self._room(), self.step.cards
        self.bubble.change(text=self._words())
        self.bubble.more = cards_in_words(sorted(cards, reverse=True))
        self.bubble.setVisible(room is not None and not self._stage.locked)
        # The table's own advice would tell the player to place the cards before all five are picked.
        message, is_leading = self._stage.controls.message, self.step.row is not None and not self._stage.notice
        message.setVisible(not is_leading and not (room and room.intersects(message.frame)))
        if room:
            spare = max(0, room.height() - _BUBBLE_HEIGHT) / 2
            self.bubble.place(room.adjusted(0, spare, 0, -spare))

    def _room(self) -> QRectF | None:
        """Finds a place for the bubble that hides no card: on an empty row, or where the hand was. None if there is
        none.
        """
        stage, draft, layout = self._stage, self._stage.editor.draft, self._stage.layout
        if not draft.loose:
            room = layout.hand.adjusted(0, 6, 0, -8)
            if stage.editor.foul or stage.notice:
                room.setTop(layout.message.bottom() + 3)
            return room if self._is_lesson or stage.editor.foul else None
        empty = [Row.BACK] if stage.is_declaring else [row for row in Row if not draft.rows[row]]
        if not empty:
            return None
        room = layout.row(empty[0]).adjusted(0, 0, -8, 0)
        if stage.is_declaring:
            room.setTop(layout.natural.bottom() + 6)
        room.setLeft(layout.slot(Row.BACK, 0).rect.left())
        return room

    def _words(self) -> str:
        stop, (cue, row, _) = self._stop, self.step
        if cue is Cue.TIP:
            return localised(stop.tip) if self._is_lesson else tr("guide.alone")
        if cue is Cue.OTHERWISE:
            return tr("guide.also_legal") if stop.is_guided else tr("guide.otherwise", tip=localised(stop.tip))
        if cue is Cue.RIGHT:
            return tr("guide.first_done" if stop.is_guided else "guide.right", key=key_label(Action.ADVANCE))
        if row is None or not isinstance(stop.answer, Setting):
            return tr("guide.foul")
        category = category_name(row_category(stop.answer.rows[row], self._stage.editor.ranking)).lower()
        key = key_label(Action(f"to_{row.key}"))
        if cue is Cue.PICK:
            return localised(stop.tip) if row is Row.BACK else tr("guide.pick", row=row_name(row), category=category)
        return tr(f"guide.{cue}", row=row_name(row), category=category, key=key)
