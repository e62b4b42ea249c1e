"""The player's hand while it is being set, and where each of its cards lies."""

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
    """What the pointer and the controls know of `ArrangingStage`."""

    def __init__(self, table: TableScene, draft: Draft, view: SeatView, hints: Hints, coach: str) -> None:
        """`coach` is one of `preferences.COACHING`."""
        super().__init__(table)
        self.view, self.rules, self.hints, self.coach = view, view.rules, hints, coach
        self.editor = Editor(draft, self.rules.ranking)
        self.natural = self.rules.best_natural(view.hand)
        self.is_declaring = self.is_hinted = False
        self.is_rated = True
        """Whether help costs the hand its place in the skill rating."""
        self.help_costs_a_star = False
        """At a stop of the tour, a rated hand has more to lose."""
        self.is_dealing = True
        self.locked = False
        """The hand is confirmed, and waits for the other players."""
        self.notice = ""
        """The key of a phrase that answers the last thing the player tried."""
        self.notice_values: dict[str, object] = {}

    @property
    def layout(self) -> ArrangingLayout:
        return ArrangingLayout(self.table.sceneRect().width(), len(self.table.seats), not self.editor.draft.loose)

    @property
    def play(self) -> Play | None:
        """What confirming would play; None while there is nothing that the rules take."""
        if self.is_declaring:
            return Declaration(self.view.hand)
        return self.editor.draft.setting if self.rules.foul else self.editor.legal_setting

    @property
    def stacked(self) -> list[Card]:
        """From the lowest card to the one on top."""
        draft = self.editor.draft
        return [card for cards in (*draft.rows, draft.loose) for card in cards]

    def resting_pose(self, card: Card) -> Pose:
        draft, selected = self.editor.draft, card in self.editor.selected
        if (row := draft.row_of(card)) is not None:
            return self.layout.slot(row, draft.rows[row].index(card)).raised(_ROW_LIFT * selected)
        loose = draft.loose
        return self.layout.fan(loose.index(card), len(loose)).raised(_SELECTED_LIFT * selected)

    def card_at(self, point: QPointF) -> Card | None:
        """By where the cards will lie, so that a quick player need not wait for them."""
        return next((card for card in reversed(self.stacked) if self.resting_pose(card).contains(point)), None)

    def cards_between(self, one: float, other: float) -> set[Card]:
        """Those in the hand of which a part shows between two x."""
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
