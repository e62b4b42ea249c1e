"""The tools that the showdown's animations share: they move a round's cards, show its payments and add scenery."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QGraphicsItem

from thirteen_qt.core.cards import told_apart
from thirteen_qt.core.scoring import Payment, Result
from thirteen_qt.core.setting import Row
from thirteen_qt.match.highlights import net, played_cards, shown_cards
from thirteen_qt.match.moods import Mood
from thirteen_qt.text.names import player_name
from thirteen_qt.ui.table import effects
from thirteen_qt.ui.table.card_item import CardItem
from thirteen_qt.ui.table.cloth import CARDS_Z
from thirteen_qt.ui.table.items import Box
from thirteen_qt.ui.table.layout import PLACES, Pose
from thirteen_qt.ui.table.scene import TableScene
from thirteen_qt.ui.table.showdown.layout import ShowdownLayout, StoryLayout
from thirteen_qt.ui.table.showdown.scenery import Hero
from thirteen_qt.ui.table.stickers import Sticker, around

Script = Iterator[float]
"""An animation, written as a generator that yields the milliseconds to wait. It may be dropped at any yield."""
Item = TypeVar("Item", bound=Box)
Popped = TypeVar("Popped", bound=Sticker)

ROWS_Z, TAGS_Z, BACKDROP_Z, FEATURED_Z, PROPS_Z = 100, 200, 300, 310, 520
FADE = 200
_SLOWEST_FLIP = 300


class Crew:
    def __init__(self, table: TableScene, result: Result, totals: Sequence[int]) -> None:
        """`totals` are the match's, with this round counted."""
        self.table, self.animator, self.result = table, table.animator, result
        self.seats = range(len(totals))
        self.gains = [net(result.payments, seat) for seat in self.seats]
        self.faces = [shown_cards(result, seat) for seat in range(len(result.plays))]
        self.cards = [self._card_items(seat) for seat in range(len(result.plays))]
        self.scenery: list[Box] = []
        self._before = [total - gain for total, gain in zip(totals, self.gains, strict=True)]
        self._paid: list[Payment] = []

    @property
    def story(self) -> StoryLayout:
        return StoryLayout(self.table.sceneRect().width(), len(self.seats))

    @property
    def rest(self) -> ShowdownLayout:
        return ShowdownLayout(self.table.sceneRect().width(), len(self.seats))

    def run(self, script: Script, then: Callable[[], object]) -> None:
        """Plays a script, and calls `then` when it has ended or is skipped."""
        wait = None if self.animator.is_skipping else next(script, None)
        if wait is None:
            then()
        else:
            self.animator.after(wait, partial(self.run, script, then))

    def name(self, seat: int) -> str:
        return player_name(self.table.seats[seat].player)

    def hero(self, seat: int, mood: Mood | None = Mood.PLEASED) -> Hero:
        return Hero(self.table, seat, mood)

    def row(self, seat: int, row: Row) -> list[CardItem]:
        return [item for item, (its_row, _) in zip(self.cards[seat], PLACES, strict=True) if its_row is row]

    def move(
        self, seat: int, to: Callable[[Row, int], Pose], duration: float, z: float = CARDS_Z, only: Row | None = None
    ) -> None:
        for depth, (item, (row, place)) in enumerate(zip(self.cards[seat], PLACES, strict=True)):
            if only in (None, row):
                item.setZValue(z + depth)
                if duration:
                    item.move(to(row, place), duration)
                else:
                    item.jump(to(row, place))

    def show_cards(self, items: Iterable[CardItem]) -> None:
        """Shows those cards at once, whether they were hidden or had faded."""
        for item in items:
            self.animator.drop((item, "fade"))
            item.setOpacity(1)
            item.show()

    def hide_cards(self, items: Sequence[CardItem]) -> None:
        """Hides those cards, and undoes any fading or tucking, so that whatever shows them next shows them whole."""
        self.show_cards(items)
        for item in items:
            item.tuck(None)
            item.hide()

    def show_jokers(self) -> None:
        """Has each joker show the card that it stands for, whenever it lies face up."""
        for seat in self.seats:
            for item, played in zip(self.cards[seat], played_cards(self.result, seat), strict=True):
                item.stand_for(played)

    def put_seats_at(self, z: float) -> None:
        for item in self.table.seats:
            item.setZValue(z)

    def turn(self, seat: int, only: Row | None = None, apart: float = 16) -> None:
        style = replace(self.table.animation, flip=min(self.table.animation.flip, _SLOWEST_FLIP))
        cards = zip(self.cards[seat], self.faces[seat], PLACES, strict=True)
        for order, (item, face) in enumerate((item, face) for item, face, (row, _) in cards if only in (None, row)):
            if order:
                self.animator.after(apart * order, partial(item.turn_up, face, style))
            else:
                item.turn_up(face, style)

    def hop(self, items: Sequence[CardItem]) -> None:
        """Makes the cards hop one after another, within half a second."""
        for order, item in enumerate(items):
            home = item.destination

            def step(progress: float, item: CardItem = item, home: Pose = home) -> None:
                item.setY(home.y - 80 * progress * (1 - progress))

            self.animator.play((item, "move"), 300, step, delay=200 * order / len(items), easing="linear")

    def pay(self, payments: Iterable[Payment]) -> None:
        """Adds those payments to the scores on the table."""
        self._paid += payments
        gains = [net(self._paid, seat) for seat in self.seats]
        totals = [before + gain for before, gain in zip(self._before, gains, strict=True)]
        self.table.show_scores(totals, gains if self._paid else None)

    def put(self, item: Item, frame: QRectF, z: float) -> Item:
        """Adds a piece of scenery."""
        item.place(frame)
        item.setZValue(z)
        self.table.addItem(item)
        self.scenery.append(item)
        return item

    def pop(self, item: Popped, frame: QRectF, z: float = PROPS_Z, delay: float = 0) -> Popped:
        """Adds a piece of scenery that springs up to its full size."""

        self.put(item, frame, z).pose(zoom=0.3)
        if delay:
            item.hide()
            self.animator.after(delay, item.show)
        self.animator.play((item, "pop"), 220, lambda t: item.pose(zoom=0.3 + 0.7 * t), delay=delay, easing="back")
        return item

    def slide(self, item: Sticker, to: QPointF, duration: float) -> None:
        start = item.frame.center()
        self.animator.play(item, duration, lambda progress: item.pose(start + (to - start) * progress))

    def throw(self, item: Sticker, side: float, start: QPointF, end: QPointF, duration: float, rise: float) -> None:
        item.place(around(start, side))
        way, lift = end - start, QPointF(0, -4 * rise)
        effects.for_a_while(self.table, item, duration, lambda t: item.pose(start + way * t + lift * t * (1 - t)))
        item.setZValue(PROPS_Z + 1)

    def fade(self, items: Iterable[QGraphicsItem], to: float, duration: float = FADE, delay: float = 0) -> None:
        for item in items:

            def step(progress: float, item: QGraphicsItem = item, start: float = item.opacity()) -> None:
                item.setOpacity(start + (to - start) * progress)

            self.animator.play((item, "fade"), duration, step, delay=delay, easing="linear")

    def fade_in(self, *items: QGraphicsItem, delay: float = 0) -> None:
        for item in items:
            item.setOpacity(0)
        self.fade(items, 1, delay=delay)

    def clear_scenery(self, since: int = 0, duration: float = FADE) -> None:
        """Fades out and removes the scenery, except for the first `since` pieces."""
        gone, self.scenery = self.scenery[since:], self.scenery[:since]
        self.fade(gone, 0, duration)
        for item in gone:
            self.animator.after(duration, partial(self.table.discard, item))

    def _card_items(self, seat: int) -> list[CardItem]:
        """Returns a seat's items in the order of its setting. Those that lie face up already keep their faces."""
        items, wanted = self.table.cards[seat], told_apart(self.faces[seat])
        # Copies are numbered as they lie, from the front row on, so that they do not change rows.
        face_up = [(item.card, item) for item in sorted(items, key=CardItem.zValue) if item.card]
        by_card = dict(zip(told_apart(card for card, _ in face_up), (item for _, item in face_up), strict=True))
        return [by_card[card] for card in wanted] if set(by_card) == set(wanted) else items
