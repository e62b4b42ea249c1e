"""Moves the lanes of a big table, each with the cards that lie on it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF

from thirteen_qt.core.setting import Row
from thirteen_qt.ui.table.card_item import CardItem
from thirteen_qt.ui.table.items import Box
from thirteen_qt.ui.table.showdown.big.layout import BigLayout, RungColumns
from thirteen_qt.ui.table.showdown.big.scenery import RungItem
from thirteen_qt.ui.table.showdown.crew import ROWS_Z, TAGS_Z, Crew
from thirteen_qt.ui.table.showdown.scenery import Points
from thirteen_qt.ui.table.stickers import around

_LANE_DEPTH = 10
_BETWEEN_POINTS = 35


class Ladder:
    def __init__(self, crew: Crew, order: Sequence[int], you: int | None) -> None:
        """Puts a lane for each seat on the table, in that order from the top."""
        self.crew, self.order = crew, list(order)
        self.layout = BigLayout(crew.table.sceneRect().width(), len(order))
        self.frames = dict(zip(order, self.layout.rungs(), strict=True))
        """Where each seat's lane lies, or will when it has stopped moving."""
        self.rungs = {
            seat: crew.put(RungItem(crew.table, seat, is_you=seat == you), frame, self._depth(seat))
            for seat, frame in self.frames.items()
        }

    def deal(self, seat: int, row: Row, duration: float) -> None:
        """Spreads a seat's row face down along its lane."""
        cards, frame = self.crew.row(seat, row), self.frames[seat]
        for place, item in enumerate(cards):
            item.lay(None)
            item.jump(self.layout.card_on(frame, row, 0))
            item.setZValue(self._depth(seat) + 1 + place)
            item.move(self.layout.card_on(frame, row, place), duration)
        self.tuck(seat, row)
        self.crew.show_cards(cards)

    def tuck(self, seat: int, row: Row) -> None:
        """Cuts a seat's cards off at the foot of its lane."""
        for item in self.crew.row(seat, row):
            item.tuck(self.rungs[seat].frame.bottom() - 1)

    def blank(self) -> None:
        """Leaves only the players' faces and names on the lanes."""
        for rung in self.rungs.values():
            rung.change(place_text="", made="", plate="", note="", wins=False, mood=None)

    def sort(self, order: Sequence[int], duration: float, winners: int = 0) -> None:
        """Slides the lanes into that order, each with its cards. The first `winners` grow taller."""
        self.order = list(order)
        self.frames = dict(zip(order, self.layout.rungs(winners), strict=True))
        for seat, frame in self.frames.items():
            rung, cards = self.rungs[seat], [item for item in self.crew.cards[seat] if item.isVisible()]
            rung.place(QRectF(rung.pos(), frame.size()))
            for depth, item in enumerate((rung, *cards)):
                item.setZValue(self._depth(seat) + depth)
            slide = partial(self._slide, rung, cards, rung.y(), frame.top())
            self.crew.animator.play(rung, duration, slide, easing="in-out")

    def show_points(self, points: dict[int, int]) -> None:
        """Pops up those seats' points at the ends of their lanes, from the top down."""
        for order, (seat, amount) in enumerate(points.items()):
            room = RungColumns.of(self.frames[seat]).points
            frame = around(room.center(), min(room.width() - 4, Points.room(amount, room.center()).width() + 8), 39)
            self.crew.pop(Points(amount), frame, TAGS_Z, delay=_BETWEEN_POINTS * order)

    def _depth(self, seat: int) -> float:
        """Lays higher lanes over lower ones, so that whoever climbs passes in front."""
        return ROWS_Z + _LANE_DEPTH * (len(self.order) - self.order.index(seat))

    @staticmethod
    def _slide(rung: Box, cards: Sequence[CardItem], start: float, end: float, progress: float) -> None:
        moved = start + (end - start) * progress - rung.y()
        rung.moveBy(0, moved)
        for item in cards:
            item.jump(item.destination.raised(-moved))
            item.tuck(rung.frame.bottom() - 1)
