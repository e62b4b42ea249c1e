"""Holds the player's hand while it is being set, and knows where each of its cards lies."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPointF

from thirteen_qt.core.cards import Card
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.draft import Draft, NoRoomError
from thirteen_qt.core.editor import Editor
from thirteen_qt.core.setting import Declaration, Play, Row
from thirteen_qt.runner.thinking import Hints
from thirteen_qt.ui.table.layout import ArrangingLayout, Pose
from thirteen_qt.ui.table.scene import TableScene, TableStage

_SELECTED_LIFT, _ROW_LIFT = 14, 4


class OwnHand(TableStage):
    """The part of `ArrangingStage` that the pointer and the controls use."""

    def __init__(self, table: TableScene, draft: Draft, view: SeatView, hints: Hints, coach: str) -> None:
        """`coach` is one of `preferences.COACHING`."""
        super().__init__(table)
        self.view, self.rules, self.hints, self.coach = view, view.rules, hints, coach
        self.editor = Editor(draft, self.rules.ranking)
        self.natural = self.rules.best_natural(view.hand)
        self.is_declaring = self.is_hinted = False
        self.is_rated = True
        """This says whether help costs the hand its place in the skill rating."""
        self.help_costs_a_star = False
        """This says whether help also costs a star, as it does at a stop of the tour."""
        self.is_dealing = True
        self.locked = False
        """This says whether the hand is confirmed, and waits for the other players."""
        self.notice = ""
        """The key of a phrase that answers the last thing the player tried."""
        self.notice_values: dict[str, object] = {}

    @property
    def layout(self) -> ArrangingLayout:
        return ArrangingLayout(self.table.sceneRect().width(), len(self.table.seats), not self.editor.draft.loose)

    @property
    def play(self) -> Play | None:
        """The play that confirming would hand in, or None while the rules would take none."""
        if self.is_declaring:
            return Declaration(self.view.hand)
        return self.editor.draft.setting if self.rules.foul else self.editor.legal_setting

    @property
    def stacked(self) -> list[Card]:
        """The cards in the order that they are drawn, with the one on top last."""
        draft = self.editor.draft
        return [card for cards in (*draft.rows, draft.loose) for card in cards]

    def resting_pose(self, card: Card) -> Pose:
        draft, selected = self.editor.draft, card in self.editor.selected
        if (row := draft.row_of(card)) is not None:
            return self.layout.slot(row, draft.rows[row].index(card)).raised(_ROW_LIFT if selected else 0)
        loose = draft.loose
        return self.layout.fan(loose.index(card), len(loose)).raised(_SELECTED_LIFT if selected else 0)

    def card_at(self, point: QPointF) -> Card | None:
        """Returns the card at that point. It goes by where cards will come to rest, so a quick player need not wait."""
        return next((card for card in reversed(self.stacked) if self.resting_pose(card).contains(point)), None)

    def cards_between(self, one: float, other: float) -> set[Card]:
        """Returns the cards in the hand of which a part shows between two x coordinates."""
        loose, layout = self.editor.draft.loose, self.layout
        faces = [layout.fan(place, len(loose)).rect for place in range(len(loose))]
        ends = [*(face.left() for face in faces[1:]), faces[-1].right()]
        shown = zip(loose, faces, ends, strict=True)
        return {card for card, face, end in shown if face.left() <= max(one, other) and min(one, other) < end}

    def row_at(self, point: QPointF) -> Row | None:
        return next((row for row in Row if self.layout.row(row).adjusted(0, -2, 0, 2).contains(point)), None)

    def send(self, cards: Collection[Card], row: Row | None, onto: Card | None = None) -> None:
        with self._telling_of_no_room():
            self.editor.send(cards, row, onto)

    def tap(self, card: Card) -> None:
        with self._telling_of_no_room():
            self.editor.tap(card)

    def tell(self, notice: str, **values: object) -> None:
        self.notice, self.notice_values = notice, values

    @contextmanager
    def _telling_of_no_room(self) -> Iterator[None]:
        try:
            yield
        except NoRoomError as error:
            self.tell("arrange.no_room" if error.room else "arrange.row_full", n=error.room)
