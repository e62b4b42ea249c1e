"""Shows the players' moods on their seats, and a character's remark."""

from collections.abc import Callable, Sequence
from functools import partial
from math import pi, sin

from PySide6.QtCore import QRectF
from PySide6.QtGui import QTransform

from thirteen_qt.career.characters import characters
from thirteen_qt.match.moods import Chatter, Mood, Remark, match_moods, round_moods
from thirteen_qt.match.players import Kind
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.ui.table.bubble import Bubble
from thirteen_qt.ui.table.card_item import CardItem
from thirteen_qt.ui.table.cloth import Cloth
from thirteen_qt.ui.table.items import Box
from thirteen_qt.ui.table.seat_item import SeatItem

_MOVE, _FADE = 620, 180
_AFTER_A_ROUND, _AFTER_A_MATCH = 450, 900


class Reactions:
    """Shows moods and a remark, which last until the next stage, so no timer has to end them."""

    def __init__(self, table: Cloth) -> None:
        self._table, self._chatter = table, Chatter()
        self.seats: Sequence[SeatItem] = ()
        self.has_lines = True
        self.bubble: Bubble | None = None
        self._remark: Remark | None = None
        self._last: tuple[RoundRecord | MatchRecord | None, Remark | None] = None, None

    @property
    def spoken(self) -> str:
        return self.bubble.spoken if self.bubble and self.has_lines else ""

    @property
    def said(self) -> tuple[int, str] | None:
        """The seat that has made a remark and its words, for a stage that hides the seats."""
        if self._remark and self.bubble and self.bubble.text and self.has_lines:
            return self._remark.seat, self.bubble.text
        return None

    @property
    def room(self) -> QRectF:
        return self._table.sceneRect().adjusted(6, 6, -6, -6)

    def show(self, seat: int, mood: Mood | None, delay: float = 0) -> None:
        item = self.seats[seat]

        def step(progress: float) -> None:
            item.change(mood=mood)
            item.setTransform(QTransform.fromTranslate(*_sway(mood, progress)))

        if mood is not item.mood:
            self._table.animator.play((item, "mood"), _MOVE, step, delay=delay, easing="linear")

    def to_round(self, played: RoundRecord) -> None:
        if played != self._last[0]:
            self._last = played, self._chatter.on_round(played.result, self._speakers())
        self._react(round_moods(played.totals), _AFTER_A_ROUND, self.seats.__getitem__)

    def to_match(self, record: MatchRecord, totals: Sequence[int], face_of: Callable[[int], Box]) -> None:
        """Reacts to the end of a match.

        The standings leave no room for a bubble, so it comes from `face_of` the seat.
        """
        if record != self._last[0]:
            self._last = record, self._chatter.on_match(totals, self._speakers())
        self._react(match_moods(totals), _AFTER_A_MATCH, face_of if self.has_lines else self.seats.__getitem__)

    def clear(self) -> None:
        self._hush()
        for item in self.seats:
            self._table.animator.drop((item, "mood"))
            item.change(mood=None)
            item.resetTransform()

    def allow_lines(self, allowed: bool) -> None:
        if allowed != self.has_lines:
            self.has_lines = allowed
            self.refresh()

    def refresh(self) -> None:
        """Words and places the bubble again, after a change of size, language or player."""
        if not (self.bubble and self._remark):
            return
        self._put_into_words(self.bubble, self._remark)
        if self.has_lines and self.bubble.text:
            self.bubble.find_room(self.room, self.taken())
        else:
            self.bubble.hide()

    def _react(self, moods: Sequence[Mood | None], pause: float, face_of: Callable[[int], Box]) -> None:
        self._hush()
        for seat, mood in enumerate(moods):
            self.show(seat, mood)
        if remark := self._last[1]:
            self._remark, self.bubble = remark, Bubble(face_of(remark.seat))
            self.bubble.setOpacity(0)
            self._put_into_words(self.bubble, remark)
            self._table.animator.play(self.bubble, _FADE, partial(self._appear, self.bubble), delay=pause)

    def _appear(self, bubble: Bubble, progress: float) -> None:
        """Fades the bubble in. It looks for room only now, when the stage has put everything in its place."""
        if not bubble.opacity():
            self.refresh()
        bubble.setOpacity(progress)

    def _hush(self) -> None:
        if self.bubble:
            self._table.animator.drop(self.bubble)
            self._table.discard(self.bubble)
        self.bubble = self._remark = None

    def _put_into_words(self, bubble: Bubble, remark: Remark) -> None:
        speaker, name = self._speakers()[remark.seat], player_name(self.seats[remark.seat].player)
        text = tr(f"says-{speaker}.{remark.line}") if speaker else ""
        bubble.change(text=text, told=text and tr("character.says", name=name, line=text))

    def _speakers(self) -> list[str | None]:
        """Returns the character in each seat, or None. A second opponent with the same bot is not that character."""
        players = (item.player for item in self.seats)
        bots = (player.bot if player.kind is Kind.BOT and not player.twin else None for player in players)
        return [bot if bot in characters() else None for bot in bots]

    def taken(self) -> list[QRectF]:
        """Returns the rectangles that a bubble must not cover."""
        shown = [item for item in self._table.items() if item.isVisible() and item is not self.bubble]
        cards = [item.destination.rect for item in shown if isinstance(item, CardItem)]
        return cards + [item.frame for item in shown if isinstance(item, Box) and (item.spoken or item.zValue() >= 0)]


def _sway(mood: Mood | None, progress: float) -> tuple[float, float]:
    """Returns how far a seat is moved: two hops for joy, and a shiver and a slump for dismay."""
    left = 1 - progress
    if mood is Mood.PLEASED:
        return 0, -10 * abs(sin(2 * pi * progress)) * left
    return (5 * sin(7 * pi * progress) * left, 5 * sin(pi * progress) * left) if mood else (0, 0)
