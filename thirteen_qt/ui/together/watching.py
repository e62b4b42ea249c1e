"""The stage on which this screen waits for the others. It shows no player's cards, so it can be the shared table."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QRectF, QTimer

from thirteen_qt.core.cards import Card
from thirteen_qt.match.lineup import MAX_PEOPLE
from thirteen_qt.net.protocol.seats import SeatState
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import plain_name, player_name
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.card_picture import CardPicture
from thirteen_qt.ui.table.cloth import CARDS_Z
from thirteen_qt.ui.table.dealing import Dealt, deal
from thirteen_qt.ui.table.items import Button, Caption
from thirteen_qt.ui.table.layout import DECK_POSE, PLACES, SEAT_HEIGHT, SEAT_WIDTH, Pose
from thirteen_qt.ui.table.news_strip import NewsStrip
from thirteen_qt.ui.table.scene import TableScene, TableStage
from thirteen_qt.ui.together.bench import Bench, Onlooker
from thirteen_qt.ui.together.hosting import HostedTable
from thirteen_qt.ui.together.online_table import OnlineTable
from thirteen_qt.ui.together.player_tile import PlayerTile
from thirteen_qt.ui.together.showcase import CodePlate, cards_on_show, turn_to
from thirteen_qt.ui.together.watching_layout import WatchingLayout

_SET, _BEAT, _BEATS_A_CARD, _CARDS_A_ROUND = 320, 900, 9, 5
_FAN_WIDTH, _ROWS_HEIGHT, _CARD = 184, 134, 66
"""A hand of cards that are `_CARD` high takes this much room. It shrinks to fit its tile."""
_HURRIES = ("nudge", "stand_in")


class WatchingStage(TableStage):
    def __init__(self, table: TableScene, online: OnlineTable, seats: Sequence[int]) -> None:
        """`seats` holds the seat of each place on the table, from the bottom. It may raise StoreError."""
        super().__init__(table)
        assert online.client
        self._online, self._client, self._seats = online, online.client, seats
        self._has_cards = online.source.phase == "setting"
        self._laid: dict[int, bool] = {}
        """This says whether each place's cards lie as set, once they are dealt."""
        self._emotes: Mapping[int, str] = {}
        self.title = self.add(Caption(28, look.GOLD_LIGHT, bold=True))
        self.bench, self.news = self.add(Bench(table.catalogue)), self.add(NewsStrip())
        self.code = self.add(CodePlate(partial(table.request, Action.TOGETHER)), 1)
        self._layout = self._layout_for_now()
        tiles = (PlayerTile(table, item, is_low=self._layout.is_big, has_cards=self._has_cards) for item in table.seats)
        self.places = [self.add(tile, 1) for tile in tiles]
        self.hurries = [
            {name: self.add(Button(partial(self._hurry, seat, name)), 1) for name in _HURRIES} for seat in self._seats
        ]
        self._beats = _BEATS_A_CARD * _CARDS_A_ROUND * (self._client.view.number - 1)
        self.art = self.add(CardPicture(table.art, self._card_on_show))
        self._art_title = self.add(Caption(14, look.GOLD))
        self.pulse = QTimer(table, interval=_BEAT)
        """Keeps a shared table alive while hands are set. It is stopped wherever nothing is to move."""
        self.pulse.timeout.connect(self._beat)
        self._read_the_last_round()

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
        self.pulse.stop()
        self.pulse.deleteLater()
        self._show_furniture(True)
        super().leave()

    def refresh(self) -> None:
        self._lay_out()
        self.show(self._emotes)

    def show(self, emotes: Mapping[int, str]) -> None:
        online, self._emotes = self._online, emotes
        states, seconds = online.source.seats, online.source.seconds_left
        if len(states) != len(self.places):
            return
        is_shared = self._client.screen.is_shared
        self.bench.change(onlookers=self._onlookers())
        self.code.change(link=online.link if is_shared and isinstance(online, HostedTable) else "")
        if self._layout != self._layout_for_now():
            self._lay_out()
        title = tr("together.all_setting" if self._has_cards else "together.all_reading")
        self.title.change(text=title if seconds is None else f"{title} · {tr('together.left_to_go', n=int(seconds))}")
        for place, seat in enumerate(self._seats):
            state, ways = states[seat], online.ways_to_hurry(seat, states)
            status = online.status(seat, state)
            is_away = online.absence_of(seat, state) == status
            self.places[place].change(status=status, is_ready=state.ready, is_away=is_away)
            self.places[place].change(player=self.table.seats[place].player, emote=emotes.get(seat, ""))
            self.places[place].thought.setVisible(self.places[place].is_thinking)
            for name, button in self.hurries[place].items():
                button.setVisible(name in ways)
                button.change(text=ways[name][0] if name in ways else "")
            if self._laid.get(place, state.ready) != state.ready:
                self._laid[place] = state.ready
                self.table.sound("place", in_passing=False)
                for card, pose in zip(self.table.cards[place], self._poses(place, state.ready), strict=True):
                    card.move(pose, _SET)
        if not (is_shared and self._has_cards and self.table.animator.speed):
            self.pulse.stop()
        elif not self.pulse.isActive():
            self.pulse.start()

    @property
    def _card_on_show(self) -> Card | None:
        cards = cards_on_show(self.table.art.mix.picture)
        return cards[self._beats // _BEATS_A_CARD % len(cards)]

    def _beat(self) -> None:
        """Moves each thinker's thoughts on, out of step with the others', and now and then turns the card on show."""
        self._beats += 1
        for place, tile in enumerate(self.places):
            tile.thought.change(beat=self._beats + 4 * place)
        if not self._beats % _BEATS_A_CARD:
            turn_to(self.art, self._card_on_show, self.table.animator)

    def _read_the_last_round(self) -> None:
        saving = self._online.services.saving
        # A copy that joined late lacks some of the rounds, and then shows none.
        last = saving.store.round(self._client.record.id, self._client.record.played)
        self.news.change(played=last, players=saving.roster.seated_in(last) if last else ())

    def _onlookers(self) -> list[Onlooker]:
        """Lists those who have no seat, from whoever plays soonest."""
        online, best = self._online, max(self._client.record.totals)
        waiting = sorted(
            (who for who in online.source.people if who.seat is None), key=lambda who: who.wait or MAX_PEOPLE
        )
        return [
            Onlooker(online.player_of(who), points, online.status_of(who)[0], who.wait == 1, points == best > 0)
            for who, points in zip(waiting, map(self._points_of, waiting), strict=True)
        ]

    def _points_of(self, who: SeatState) -> int:
        record = self._client.record
        if self._online.is_host:
            return record.points_of([who.id])[0]
        # This save has ids of its own for the host's people, but no two of them have the same name.
        players = self._online.services.saving.roster
        return next((one.points for one in record.standings if plain_name(players[one.player]) == who.name), 0)

    def _layout_for_now(self) -> WatchingLayout:
        return WatchingLayout(
            self.table.sceneRect().width(),
            len(self.table.seats),
            has_cards=self._has_cards,
            has_bench=bool(self.bench.onlookers),
            has_news=self.news.played is not None,
            has_code=bool(self.code.link),
        )

    def _lay_out(self) -> None:
        self._layout = layout = self._layout_for_now()
        self.title.place(layout.title)
        self.art.place(layout.art)
        self._art_title.place(layout.art_title)
        self._art_title.change(text=tr("news.our_cards"))
        for item, frame, is_shown in (
            (self.bench, layout.bench, layout.has_bench),
            (self.news, layout.news, layout.has_news),
            (self.code, layout.code, layout.has_code),
        ):
            item.place(frame)
            item.setVisible(is_shown)
        for place, (tile, frame) in enumerate(zip(self.places, layout.tiles, strict=True)):
            tile.place(frame)
            # The hidden seat moves here too, so that the showdown gathers the seats from where their players were.
            middle = frame.center().x()
            self.table.move_seat(place, QRectF(middle - SEAT_WIDTH / 2, frame.top(), SEAT_WIDTH, SEAT_HEIGHT))
            for button, below in zip(self.hurries[place].values(), layout.buttons(frame), strict=True):
                button.place(below)
            for card, pose in zip(self.table.cards[place], self._poses(place, self._laid.get(place)), strict=True):
                card.jump(pose)

    def _dealt(self) -> None:
        self._laid = dict.fromkeys(range(len(self.places)), False)
        self.show(self._emotes)

    def _poses(self, place: int, is_set: bool | None) -> list[Pose]:
        """Returns where a player's cards lie: in a fan while the hand is held, and in three rows once it is set."""
        room = self._layout.parts(self.places[place].frame).cards
        centre, size = room.center(), max(0.3, min(1, room.width() / _FAN_WIDTH, room.height() / _ROWS_HEIGHT))
        offsets: list[tuple[float, float, float]]
        if is_set:
            offsets = [(24 * (spot - (row.size - 1) / 2), 26 * (row - 1), 0) for row, spot in PLACES]
        else:
            offsets = [(9 * n, n * n / 2.6 - 6, 4.5 * n) for n in range(-6, 7)]
        return [Pose(centre.x() + size * x, centre.y() + size * y, size * _CARD, turn) for x, y, turn in offsets]

    def _hurry(self, seat: int, name: str) -> None:
        if way := self._online.ways_to_hurry(seat, self._online.source.seats).get(name):
            way[1]()

    def _show_furniture(self, is_shown: bool) -> None:
        for item in (self.table.purse, *self.table.seats):
            item.setVisible(is_shown)
