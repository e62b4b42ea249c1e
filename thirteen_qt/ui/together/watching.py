"""The stage on which this screen waits for the others. It shows no card's face, so it can be the shared table."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import signed
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.cloth import CARDS_Z
from thirteen_qt.ui.table.dealing import Dealt, deal
from thirteen_qt.ui.table.items import Button, Caption, Clickable
from thirteen_qt.ui.table.layout import DECK_POSE, PLACES, SEAT_HEIGHT, SEAT_WIDTH, Layout, Pose
from thirteen_qt.ui.table.scene import TableScene, TableStage
from thirteen_qt.ui.table.seat_item import SeatItem, draw_bank_badge, draw_tick
from thirteen_qt.ui.together.marks import draw_emote
from thirteen_qt.ui.together.online_table import OnlineTable

_TOP, _HEIGHT, _WIDEST, _GAP = 136, 366, 250, 12
_PORTRAIT, _CARD, _SET = 112, 66, 320
_LOW_HEIGHT, _LOW_PORTRAIT, _LOW_CARD, _LINE = 170, 78, 48, 222
"""These are for five or more, whose tiles are lower and go in two lines, `_LINE` apart."""
_HURRIES = ("nudge", "stand_in")


class PlayerTile(Clickable):
    """One player, large enough to be read from across a room."""

    def __init__(self, table: TableScene, seat: SeatItem, *, is_low: bool) -> None:
        super().__init__(seat.clicked)
        self._table, self._seat, self._is_low = table, seat, is_low
        self.player, self.status, self.emote = seat.player, ("", look.MUTED), ""
        self.is_ready = self.is_away = self.has_cards = False

    @property
    def spoken(self) -> str:
        return f"{self._seat.spoken} {self.status[0]}"

    def draw(self, painter: QPainter) -> None:
        rect, seat, (words, colour) = self.rect, self._seat, self.status
        edge = look.WIN if self.is_ready else look.faded(look.GOLD, 220 if self.hovered else 80)
        look.draw_plate(painter, rect, 16, self.colours.glass, edge, 2 if self.is_ready else 1)
        portrait, name, score, pill = self._parts()
        look.draw_portrait(painter, portrait, self.player, self._table.catalogue)
        if self.is_away:
            look.draw_plate(painter, portrait, portrait.width() / 2, look.GLASS, colour, 3)
        if self.emote:
            draw_emote(painter, portrait, self.emote)
        if self.is_ready:
            draw_tick(painter, QRectF(portrait.right() - 30, portrait.bottom() - 34, 36, 36))
        if seat.is_banker:
            draw_bank_badge(painter, QRectF(portrait.left() - 4, portrait.bottom() - 32, 32, 32))
        if seat.leading:
            crown = QRectF(4, 3, 22, 22) if self._is_low else QRectF(12, 10, 26, 26)
            look.draw_icon(painter, crown, "crown", look.GOLD)
        look.draw_text(painter, name, player_name(self.player), 21, bold=True)
        look.draw_text(painter, score, signed(seat.score), 24, look.GOLD, bold=True)
        look.draw_plate(painter, pill, 15, QColor(colour) if self.is_away else look.WELL, None)
        look.draw_text(painter, pill.adjusted(8, 0, -8, 0), words, 15, look.INK if self.is_away else colour, bold=True)

    def _parts(self) -> tuple[QRectF, QRectF, QRectF, QRectF]:
        """Returns the frames of the portrait, the name, the score and the status."""
        width, bottom = self.rect.width(), self.rect.bottom()
        if not self._is_low:
            portrait, name = QRectF((width - _PORTRAIT) / 2, 14, _PORTRAIT, _PORTRAIT), QRectF(10, 130, width - 20, 30)
            return portrait, name, name.translated(0, 30), QRectF(14, bottom - 42, width - 28, 30)
        # The cards lie to the right of the portrait.
        left = width / 2 - 88 if self.has_cards else (width - _LOW_PORTRAIT) / 2
        portrait, name = QRectF(left, 14, _LOW_PORTRAIT, _LOW_PORTRAIT), QRectF(10, 97, width - 20, 30)
        return portrait, name, QRectF(6, bottom - 40, 68, 30), QRectF(76, bottom - 40, width - 86, 30)


class WatchingStage(TableStage):
    def __init__(self, table: TableScene, online: OnlineTable, seats: Sequence[int]) -> None:
        """`seats` holds the seat of each place on the table, from the bottom."""
        super().__init__(table)
        self._online, self._has_cards = online, online.source.phase == "setting"
        self._seats, self._is_big = seats, len(seats) > USUAL_PLAYERS
        self._laid: dict[int, bool] = {}
        """This says whether each place's cards lie as set, once they are dealt."""
        self.title = self.add(Caption(28, look.GOLD_LIGHT, bold=True))
        self.places = [self.add(PlayerTile(table, item, is_low=self._is_big), 1) for item in table.seats]
        self.hurries = [
            {name: self.add(Button(partial(self._hurry, seat, name)), 1) for name in _HURRIES} for seat in self._seats
        ]
        self._emotes: Mapping[int, str] = {}

    @property
    def announcement(self) -> str:
        return " ".join([self.title.text, *(f"{player_name(one.player)}: {one.status[0]}." for one in self.places)])

    def enter(self) -> None:
        table = self.table
        table.conceal()
        self._show_furniture(False)
        self.refresh()
        for place, hand in enumerate(table.cards):
            for depth, item in enumerate(hand):
                item.setVisible(self._has_cards and place < len(self.places))
                item.setZValue(CARDS_Z + depth)
        if self._has_cards:
            hands = [
                list(map(Dealt, table.cards[place], self._poses(place, is_set=False)))
                for place in range(len(self.places))
            ]
            table.animator.after(deal(table, DECK_POSE, hands), self._dealt)

    def leave(self) -> None:
        self._show_furniture(True)
        super().leave()

    def refresh(self) -> None:
        edge = Layout(self.table.sceneRect().width(), 1).edge
        frames = self._big_frames(edge) if self._is_big else self._frames(edge)
        self.title.place(QRectF(-edge, frames[0].top() - 62, 2 * edge, 48))
        for place, (item, frame) in enumerate(zip(self.places, frames, strict=True)):
            item.place(frame)
            item.change(has_cards=self._has_cards)
            # The hidden seat moves here too, so that the showdown gathers the seats from where their players were.
            middle = frame.center().x()
            self.table.move_seat(place, QRectF(middle - SEAT_WIDTH / 2, frame.top(), SEAT_WIDTH, SEAT_HEIGHT))
            for button, below in zip(self.hurries[place].values(), self._button_frames(frame), strict=True):
                button.place(below)
            for card, pose in zip(self.table.cards[place], self._poses(place, self._laid.get(place)), strict=True):
                card.jump(pose)
        self.show(self._emotes)

    def show(self, emotes: Mapping[int, str]) -> None:
        online, self._emotes = self._online, emotes
        states, seconds = online.source.seats, online.source.seconds_left
        if len(states) != len(self.places):
            return
        title = tr("together.all_setting" if self._has_cards else "together.all_reading")
        self.title.change(text=title if seconds is None else f"{title} · {tr('together.left_to_go', n=int(seconds))}")
        for place, seat in enumerate(self._seats):
            state, ways = states[seat], online.ways_to_hurry(seat)
            is_away = online.absence(seat) == online.status(seat)
            self.places[place].change(status=online.status(seat), is_ready=state.ready, is_away=is_away)
            self.places[place].change(player=self.table.seats[place].player, emote=emotes.get(seat, ""))
            for name, button in self.hurries[place].items():
                button.setVisible(name in ways)
                button.change(text=ways[name][0] if name in ways else "")
            if self._laid.get(place, state.ready) != state.ready:
                self._laid[place] = state.ready
                self.table.sound("place", in_passing=False)
                for card, pose in zip(self.table.cards[place], self._poses(place, state.ready), strict=True):
                    card.move(pose, _SET)

    def _frames(self, edge: float) -> list[QRectF]:
        top, height = (_TOP, _HEIGHT) if self._has_cards else (_TOP + 50, _HEIGHT - 120)
        return _centred_line(len(self.places), _tile_width(edge, len(self.places)), top, height)

    def _big_frames(self, edge: float) -> list[QRectF]:
        lower = len(self.places) // 2
        upper = len(self.places) - lower
        width = _tile_width(edge, upper)
        return _centred_line(upper, width, _TOP, _LOW_HEIGHT) + _centred_line(lower, width, _TOP + _LINE, _LOW_HEIGHT)

    def _button_frames(self, tile: QRectF) -> list[QRectF]:
        """Returns where the two buttons that hurry a player go, under their tile."""
        if not self._is_big:
            return [QRectF(tile.left() + 10, tile.bottom() + 8 + 41 * line, tile.width() - 20, 36) for line in (0, 1)]
        first = QRectF(tile.left(), tile.bottom() + 5, 0.35 * tile.width(), 36)
        return [first, QRectF(first.right() + 4, first.top(), tile.right() - first.right() - 4, 36)]

    def _dealt(self) -> None:
        self._laid = dict.fromkeys(range(len(self.places)), False)
        self.show(self._emotes)

    def _poses(self, place: int, is_set: bool | None) -> list[Pose]:
        """Returns where a player's cards lie: in a fan while the hand is held, and in three rows once it is set."""
        frame = self.places[place].frame
        if self._is_big:
            centre, card, spread = QPointF(frame.center().x() + 44, frame.top() + 53), _LOW_CARD, 0.48
        else:
            centre, card, spread = QPointF(frame.center().x(), _TOP + 256), _CARD, 1
        offsets: list[tuple[float, float, float]]
        if is_set:
            offsets = [(24 * (spot - (row.size - 1) / 2), 26 * (row - 1), 0) for row, spot in PLACES]
        else:
            offsets = [(9 * n, n * n / 2.6 - 6, 4.5 * n) for n in range(-6, 7)]
        return [Pose(centre.x() + spread * x, centre.y() + spread * y, card, spread * turn) for x, y, turn in offsets]

    def _hurry(self, seat: int, name: str) -> None:
        way: tuple[str, Callable[[], object]] | None = self._online.ways_to_hurry(seat).get(name)
        if way:
            way[1]()

    def _show_furniture(self, is_shown: bool) -> None:
        for item in (self.table.purse, *self.table.seats):
            item.setVisible(is_shown)


def _tile_width(edge: float, across: int) -> float:
    return min(_WIDEST, (2 * edge + _GAP) / across - _GAP)


def _centred_line(count: int, width: float, top: float, height: float) -> list[QRectF]:
    return [QRectF((width + _GAP) * (place - count / 2) + _GAP / 2, top, width, height) for place in range(count)]
