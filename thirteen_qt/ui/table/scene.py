"""The table: its cloth, cards, seats and top bar, and the stage that is playing on it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem, QGraphicsSceneMouseEvent, QToolTip

from thirteen_qt.core.cards import HAND_SIZE
from thirteen_qt.match.players import Player
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.packs.outfit import Outfit
from thirteen_qt.text.language import tr
from thirteen_qt.ui.actions import Action, key_label
from thirteen_qt.ui.table.card_item import CardItem
from thirteen_qt.ui.table.cloth import SEATS_Z, Cloth
from thirteen_qt.ui.table.items import Clickable
from thirteen_qt.ui.table.layout import DECK_POSE, HEIGHT, MIN_WIDTH, Layout
from thirteen_qt.ui.table.purse_item import PurseItem
from thirteen_qt.ui.table.reactions import Reactions
from thirteen_qt.ui.table.seat_item import SeatItem
from thirteen_qt.ui.table.stage import Stage


class TableScene(Cloth):
    """Shows the table and reports what the player wants. It never holds the state of a match."""

    requested = Signal(object)
    """This carries an `Action` that the player has asked for."""
    player_clicked = Signal(int)
    """This carries the id of the player who was clicked."""
    stirred = Signal()
    """This is sent when what is on the table may have changed."""

    def __init__(self, catalogue: Catalogue, parent: QObject) -> None:
        outfit = Outfit.of({}, catalogue)
        super().__init__(outfit, parent)
        self.setSceneRect(-MIN_WIDTH / 2, 0, MIN_WIDTH, HEIGHT)
        self.catalogue = catalogue
        self.seats: list[SeatItem] = []
        self.reactions = Reactions(self)
        self.cards: list[list[CardItem]] = []
        """The cards of each seat. A hand is made when a seat first needs it, and is hidden while that seat is empty."""
        self._shares_corner = False
        self.focused: Clickable | None = None
        self.stage = self._stage_at_press = Stage(self)
        self.bar = Stage(self)
        for action, icon in {
            Action.HOME: "home",
            Action.GAME_MENU: "menu",
            Action.HELP_MENU: "help",
            Action.SCORES: "scores",
        }.items():
            self.bar.add_button(action, icon)
        self.bar.buttons[Action.SCORES].hide()
        self.private = self.bar.add(QGraphicsRectItem(), 1)
        """Holds what belongs to one person. While it is hidden, as on a family's screen, no stage can show that."""
        self.private.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents)
        self.purse = PurseItem(partial(self.request, Action.NEXT_UNLOCK), outfit)
        self.purse.setParentItem(self.private)
        self.purse.setZValue(1)
        self.best_absent: Sequence[Player] = ()
        """Those who have the most points of all who are in the standings and not on the table."""
        self.best_absent_points = 0

    @property
    def all_cards(self) -> list[CardItem]:
        return [item for hand in self.cards for item in hand]

    def share_corner(self, is_shared: bool) -> QRectF:
        """Makes room for a second button beside the scores, or gives it back, and returns that button's frame."""
        self._shares_corner = is_shared
        self._place_scores_button()
        return self._layout.shared_corner[0]

    def request(self, action: Action) -> None:
        self.requested.emit(action)

    def play(self, stage: Stage) -> None:
        """Replaces the stage on the table with that one."""
        self.settle()
        self.reactions.clear()
        self.stage.leave()
        self.stage = stage
        for seat, hand in enumerate(self.cards):
            for item in hand:
                item.ring()
                item.stand_for(None)
                item.setVisible(seat < len(self.seats))
        for seat_item in self.seats:
            seat_item.change(holds_cards=False)
        self.focus_on(None)
        stage.enter()
        self.stirred.emit()

    def settle(self) -> None:
        """Ends any drag and any motion."""
        self.stage.interrupt()
        self.animator.finish()

    def conceal(self) -> None:
        """Turns every card down and gathers them at once, so that no face shows for even a frame after this."""
        self.settle()
        for item in self.all_cards:
            item.lay(None)
            item.jump(DECK_POSE)

    def focus_on(self, item: Clickable | None) -> None:
        for one, focused in ((self.focused, False), (item, True)):
            if one:
                one.change(focused=focused)
        self.focused = item

    def move_focus(self, step: int) -> None:
        """Moves the focus to the next or the previous button or seat, in reading order."""
        self.settle()
        stops = [item for item in self.items() if isinstance(item, Clickable) and item.isVisible()]
        stops.sort(key=lambda item: (item.frame.top() // 40, item.frame.left()))
        start = stops.index(self.focused) if self.focused and self.focused in stops else -(step > 0)
        self.focus_on(stops[(start + step) % len(stops)])
        self.stirred.emit()

    def seat_players(self, players: Sequence[Player], banker: int | None = None) -> None:
        if len(players) != len(self.seats):
            self.settle()
            self.reactions.clear()
            for old in self.seats:
                self.discard(old)
            self.seats = [
                SeatItem(player, self.catalogue, partial(self._report_click, seat))
                for seat, player in enumerate(players)
            ]
            self.reactions.seats = self.seats
            for item in self.seats:
                item.setToolTip(tr("table.seat_tip"))
                item.setZValue(SEATS_Z)
                self.addItem(item)
            self.cards += [self._new_hand() for _ in players[len(self.cards) :]]
            self._place_scores_button()
        for seat, (item, player) in enumerate(zip(self.seats, players, strict=True)):
            item.change(player=player, is_banker=seat == banker)

    def show_scores(self, totals: Sequence[int], gains: Sequence[int] | None = None) -> None:
        for seat, (item, total) in enumerate(zip(self.seats, totals, strict=True)):
            leading = total == max(*totals, self.best_absent_points) > 0
            item.change(score=total, gain=gains[seat] if gains else None, leading=leading)

    def move_seat(self, seat: int, frame: QRectF, duration: float = 0) -> None:
        item = self.seats[seat]
        start = item.frame if duration and not item.rect.isNull() else frame

        def step(progress: float) -> None:
            corner = start.topLeft() + (frame.topLeft() - start.topLeft()) * progress
            item.place(QRectF(corner, start.size() + (frame.size() - start.size()) * progress))

        self.animator.drop(item)
        if start != frame:
            item.change(hovered=False)
            QToolTip.hideText()
        if start == frame:
            item.place(frame)
        else:
            self.animator.play(item, duration, step)

    def show_status(self, text: str, note: str) -> None:
        self.bar.buttons[Action.SCORES].change(note=note)
        self.bar.name_button(Action.SCORES, text, tr("action.scores"))
        self.bar.buttons[Action.SCORES].show()

    def refresh(self) -> None:
        self.settle()
        layout = self._layout
        left = -layout.edge
        for action, width in ((Action.HOME, 82), (Action.GAME_MENU, 82), (Action.HELP_MENU, 80)):
            self.bar.name_button(action, tr(f"action.{action}"))
            self.bar.buttons[action].place(QRectF(left, 12, width, 32))
            left += width + 6
        self._place_scores_button()
        self.purse.place(layout.left_column(456, 78))
        self.purse.setToolTip(f"{tr('purse.tip')}  [{key_label(Action.DESIGNER)}]")
        for seat in self.seats:
            seat.setToolTip(tr("table.seat_tip"))
        self.stage.refresh()
        self.animator.finish()
        self.reactions.refresh()
        self.redraw()
        self.stirred.emit()

    def mousePressEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        self._stage_at_press = self.stage
        super().mousePressEvent(event)
        self._offer_press(event, double=False)

    def mouseDoubleClickEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        # If the first click brought another stage, the second was not aimed at anything on it.
        if self.stage is not self._stage_at_press:
            return
        super().mouseDoubleClickEvent(event)
        self._offer_press(event, double=True)

    def mouseMoveEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self.stage.move(event.scenePos(), held=bool(event.buttons() & Qt.MouseButton.LeftButton))

    def mouseReleaseEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() is Qt.MouseButton.LeftButton:
            self.stage.release(event.scenePos())
        self.stirred.emit()

    @property
    def _layout(self) -> Layout:
        return Layout(self.sceneRect().width(), len(self.seats))

    def _place_scores_button(self) -> None:
        layout, button = self._layout, self.bar.buttons[Action.SCORES]
        button.place(layout.shared_corner[1] if self._shares_corner else layout.scores_button)
        # Where the two buttons share one frame, the round's number needs the icon's room.
        button.change(icon="" if self._shares_corner and layout.is_big else "scores")

    def _new_hand(self) -> list[CardItem]:
        hand = [CardItem(self.art, self.animator) for _ in range(HAND_SIZE)]
        for item in hand:
            item.hide()
            self.addItem(item)
        return hand

    def _report_click(self, seat: int) -> None:
        self.player_clicked.emit(self.seats[seat].player.id)

    def _offer_press(self, event: QGraphicsSceneMouseEvent, *, double: bool) -> None:
        self.focus_on(None)
        if self.mouseGrabberItem() is None and event.button() in (
            Qt.MouseButton.LeftButton,
            Qt.MouseButton.RightButton,
        ):
            event.accept()
            self.stage.press(event.scenePos(), secondary=event.button() is Qt.MouseButton.RightButton, double=double)


class TableStage(Stage):
    """A stage that moves the table's cards and seats."""

    def __init__(self, table: TableScene) -> None:
        super().__init__(table)
        self.table = table
