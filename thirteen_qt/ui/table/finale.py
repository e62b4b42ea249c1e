"""The stage that ends a match. It shows the winner, the standings, the best hand and the winner's prize."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from thirteen_qt.ai.accuracy import loss_scale
from thirteen_qt.core.strength import with_jokers_played
from thirteen_qt.match.highlights import shown_cards
from thirteen_qt.match.moods import match_moods
from thirteen_qt.match.players import Player
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.text.coach import shares_in_words
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import signed, signed_fraction
from thirteen_qt.ui.actions import Action, key_label
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table import effects
from thirteen_qt.ui.table.cloth import CARDS_Z
from thirteen_qt.ui.table.dealing import reveal
from thirteen_qt.ui.table.finale_layout import FinaleLayout
from thirteen_qt.ui.table.items import Box, Caption
from thirteen_qt.ui.table.layout import PLACES
from thirteen_qt.ui.table.scene import TableScene, TableStage
from thirteen_qt.ui.table.showdown.hand_plate import draw_labels, hand_in_words
from thirteen_qt.ui.table.showdown.layout import HAND_HEIGHT, in_hand
from thirteen_qt.ui.table.showdown.scenery import Hero
from thirteen_qt.ui.table.stickers import around, draw_rays

_GATHER, _COINS_AFTER, _MOST_COINS = 480, 900, 10
_CLOSE = 3
"""A person who lost by no more than this many points is told that it was close."""


class BestHand(NamedTuple):
    played: RoundRecord
    seat: int
    player: Player


class _Rays(Box):
    def draw(self, painter: QPainter) -> None:
        draw_rays(painter, self.rect.center(), self.rect.width() / 2, 110)


class _Share(Box):
    """Shows how much of a seat's score came from its cards and how much from its play, in words and in figures."""

    words = figures = ""

    @property
    def spoken(self) -> str:
        return f"{self.words}: {self.figures}"

    def draw(self, painter: QPainter) -> None:
        line = QRectF(6, 3, self.rect.width() - 6, 22)
        look.draw_text(painter, line, self.words, 13, align=look.LEFT)
        look.draw_text(painter, line.adjusted(0, 21, 0, 15), self.figures, 11, look.MUTED, look.LEFT)


class _Crown(Box):
    def draw(self, painter: QPainter) -> None:
        look.draw_icon(painter, QRectF(0, 0, self.rect.width(), self.rect.width()), "crown", look.GOLD_LIGHT)


class _BestHandPlate(Box):
    def __init__(self, best: BestHand) -> None:
        super().__init__()
        self.played, self.seat, self._player = best

    @property
    def spoken(self) -> str:
        points, cards = signed(self.played.totals[self.seat]), hand_in_words(self.played.result, self.seat)
        return f"{tr('finale.best_hand')}: {self._whose}, {points}. {cards}"

    @property
    def _whose(self) -> str:
        return tr("finale.whose", name=player_name(self._player), n=self.played.number)

    def draw(self, painter: QPainter) -> None:
        look.draw_plate(painter, self.rect, 11, look.GLASS, look.faded(look.GOLD, 150))
        line = QRectF(10, 6, self.rect.width() - 20, 26)
        title, whose = line.adjusted(0, 0, -0.62 * line.width(), 0), line.adjusted(0.4 * line.width(), 0, 0, 0)
        look.draw_text(painter, title, tr("finale.best_hand"), 15, look.GOLD, look.LEFT, bold=True)
        look.draw_text(painter, whose, self._whose, 13, align=look.RIGHT)
        draw_labels(painter, _hand_in(self.rect), self.played.result, self.seat)


def _hand_in(plate: QRectF) -> QRectF:
    return plate.adjusted(0, plate.height() - HAND_HEIGHT, 0, 0)


class _Prize(Box):
    def __init__(self, coins: int, *, is_shared: bool) -> None:
        super().__init__()
        self._coins, self._is_shared = coins, is_shared

    @property
    def spoken(self) -> str:
        return tr("finale.prize_each" if self._is_shared else "finale.prize", n=self._coins)

    def draw(self, painter: QPainter) -> None:
        width = min(self.rect.width(), look.text_width(self.spoken, 15, bold=True) + 58)
        plate = around(self.rect.center(), width, self.rect.height())
        look.draw_plate(painter, plate, plate.height() / 2, look.gold_fill(plate), look.GOLD_LIGHT)
        look.draw_icon(painter, around(QPointF(plate.left() + 22, plate.center().y()), 20), "coin", look.INK)
        look.draw_text(painter, plate.adjusted(38, 0, -16, 0), self.spoken, 15, look.INK, bold=True)


class FinaleStage(TableStage):
    def __init__(
        self,
        table: TableScene,
        record: MatchRecord,
        *,
        has_earlier: bool,
        best: BestHand | None,
        prizes: Mapping[int, int],
        losses: Sequence[float] | None = None,
    ) -> None:
        """`prizes` are coins by person. `losses` are what each seat gave up over the match, per opponent."""
        super().__init__(table)
        self.record, self._prizes = record, prizes
        players = [item.player.id for item in table.seats]
        self.totals = record.points_of(players)
        self.leaders = [place for place, player in enumerate(players) if player in record.leaders]
        """The places on the table of those who won."""
        self._from_play = [sum(losses) - len(losses) * own for own in losses] if losses else []
        """This is what the others' mistakes gave a seat, less what its own gave each of them."""
        self.shares = [self.add(_Share()) for _ in self._from_play]
        self._people = [seat for seat, item in enumerate(table.seats) if item.player.is_person]
        self.is_lost = bool(self._people) and not set(self._people) & set(self.leaders)
        """This says whether people play at this screen and none of them won, so that there is no fanfare."""
        self._rays = self.add(_Rays(), -1)
        self._rays.setVisible(not self.is_lost)
        self._faces = {seat: self.add(Hero(table, seat)) for seat in self.leaders}
        self._crowns = [self.add(_Crown()) for _ in self.leaders]
        self.title = self.add(Caption(28, bold=True) if self.is_lost else Caption(36, look.GOLD_LIGHT, bold=True))
        self.note = self.add(Caption(16))
        self.best = self.add(_BestHandPlate(best)) if best else None
        self.prize = self.add(_Prize(max(prizes.values()), is_shared=len(self.leaders) > 1)) if prizes else None
        self._ranks = [self.add(Caption(20, look.GOLD, bold=True)) for _ in self.totals]
        if has_earlier:
            self.add_button(Action.EARLIER_MATCH, "undo")
        self.add_button(Action.NEW_MATCH)
        self.add_button(Action.ADVANCE, "next", primary=True)

    @property
    def announcement(self) -> str:
        told = (self.title, self.note, self.prize, *self.table.seats, self.best)
        return " ".join([*(item.spoken for item in told if item), self.table.reactions.spoken]).strip()

    @property
    def layout(self) -> FinaleLayout:
        return FinaleLayout(
            self.table.sceneRect().width(),
            len(self.totals),
            winners=len(self.leaders),
            is_lost=self.is_lost,
            has_prize=self.prize is not None,
            has_shares=bool(self.shares),
            has_best=self.best is not None,
        )

    def enter(self) -> None:
        table = self.table
        for item in table.all_cards:
            item.setVisible(self.best is not None and item in table.cards[0])
        table.show_scores(self.totals)
        self._lay_out(_GATHER)
        for piece in filter(None, (self._rays, *self._faces.values(), *self._crowns, self.best, self.prize)):
            piece.setOpacity(0)
            table.animator.play(piece, _GATHER, piece.setOpacity)
        if self.best:
            self._turn_up_best_hand(self.best)
        table.sound("defeat" if self.is_lost else "win", in_passing=False)
        if not self.is_lost:
            table.animator.after(_GATHER, partial(effects.celebrate, table, self.layout.confetti, 3000, behind=True))
        # The purse on the table is the first seat's.
        for coin in range(min(_MOST_COINS, self._prizes.get(table.seats[0].player.id, 0))):
            table.animator.after(_COINS_AFTER + 110 * coin, self._fly_a_coin)
        table.reactions.to_match(self.record, self.totals, self._face_of)

    def refresh(self) -> None:
        self._lay_out(0)

    def _turn_up_best_hand(self, best: _BestHandPlate) -> None:
        table, ranking = self.table, best.played.rules.ranking
        faces = shown_cards(best.played.result, best.seat)
        rows = (faces[:3], faces[3:8], faces[8:])
        played = [card for row in rows for card in with_jokers_played(row, ranking)]
        for depth, (item, face) in enumerate(zip(table.cards[0], faces, strict=True)):
            item.lay(None)
            item.stand_for(played[depth])
            table.animator.after(_GATHER + 40 * depth, partial(reveal, table, item, face))

    def _face_of(self, seat: int) -> Hero:
        """Returns the face that a seat speaks from. One who did not win is first brought in beside the winners."""
        if seat not in self._faces:
            face = self.add(Hero(self.table, seat, match_moods(self.totals)[seat]))
            face.place(self.layout.speaker)
            face.setOpacity(0)
            self.table.animator.play(face, _GATHER, face.setOpacity, delay=_GATHER)
            self._faces[seat] = face
        return self._faces[seat]

    def _fly_a_coin(self) -> None:
        if self.prize:
            effects.fly_points(self.table, 1, self.prize.frame.center(), self.table.purse.frame.center(), 700)

    def _lay_out(self, duration: float) -> None:
        record, layout = self.record, self.layout
        self._rays.place(layout.rays)
        for seat, face in self._faces.items():
            face.place(layout.face(self.leaders.index(seat)) if seat in self.leaders else layout.speaker)
        for place, crown in enumerate(self._crowns):
            crown.place(layout.crown(place))
        self.title.place(layout.title)
        self.title.change(text=self._who_won())
        self.note.place(layout.note)
        self.note.change(text=self._consolation() if self.is_lost else self._margin())
        if self.prize:
            self.prize.place(layout.prize)
        self._lay_out_results(duration)
        again = "tour.see_stars" if record.stop else "finale.again"
        left = -(178 * len(self.buttons) - 10) / 2
        for place, (action, button) in enumerate(self.buttons.items()):
            button.place(QRectF(left + 178 * place, 538, 168, 46))
            button.change(note=key_label(action))
            self.name_button(action, tr(again if action == Action.ADVANCE else f"action.{action}"))

    def _who_won(self) -> str:
        count = len(self.leaders)
        names = tr("finale.and").join(player_name(self.table.seats[seat].player) for seat in self.leaders)
        if self.layout.is_big and count > 2:
            # The title has only half the screen, and the standings beside it name them all.
            names = tr("finale.many", n=count)
        return tr("finale.takes" if self.is_lost else "finale.wins", names=names, n=count)

    def _margin(self) -> str:
        first, second = sorted(self.totals, reverse=True)[:2]
        margin = [tr("finale.margin", n=first - second)] if first > second else []
        return " · ".join([*margin, tr("finale.after", n=self.record.played)])

    def _consolation(self) -> str:
        """Returns the kindest thing that is true of the person who did best."""
        totals = self.totals
        seat = max(self._people, key=totals.__getitem__)
        behind = max(totals) - totals[seat]
        if behind <= _CLOSE:
            return tr("finale.so_close", n=behind)
        if self._from_play and self._from_play[seat] >= max(self._from_play):
            return tr("finale.played_best")
        return tr("finale.still_ahead", n=totals[seat]) if totals[seat] > 0 else tr("finale.next_time")

    def _lay_out_results(self, duration: float) -> None:
        """Places the standings and the best hand."""
        record, count, layout = self.record, len(self.totals), self.layout
        for place, seat in enumerate(sorted(range(count), key=lambda seat: -self.totals[seat])):
            self.table.move_seat(seat, layout.seat(place), duration)
            self._ranks[place].place(layout.rank(place))
            self._ranks[place].change(text=str(record.place_of(self.totals[seat])))
            if self.shares:
                play = self._from_play[seat]
                cards, scale = self.totals[seat] - play, loss_scale(record.rules, count)
                self.shares[seat].place(layout.share(place))
                self.shares[seat].change(
                    words=shares_in_words(cards / scale, play / scale, record.played * (count - 1)),
                    figures=tr("coach.shares", cards=signed_fraction(cards, 1), play=signed_fraction(play, 1)),
                )
                self.shares[seat].setToolTip(tr("coach.shares_tip"))
        if self.best:
            self.best.place(layout.best)
            for depth, (item, place_in_hand) in enumerate(zip(self.table.cards[0], PLACES, strict=True)):
                item.setZValue(CARDS_Z + depth)
                item.move(in_hand(_hand_in(self.best.frame), *place_in_hand), duration)
