"""Shows the tour's map, and beside it the stop that is chosen on it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from thirteen_qt.career.characters import characters
from thirteen_qt.career.tour import Stop, stop_of, stops
from thirteen_qt.match.players import Player
from thirteen_qt.packs.outfit import Outfit
from thirteen_qt.packs.parts import Mix
from thirteen_qt.render.card import card_image
from thirteen_qt.render.geometry import ASPECT
from thirteen_qt.runner.tour import Tour
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import level_name, player_name
from thirteen_qt.text.phrasing import part_name, rules_name
from thirteen_qt.text.tour import goal_description, goal_progress, localised, stop_title
from thirteen_qt.ui.shell.collection import CardCollection
from thirteen_qt.ui.style import look
from thirteen_qt.ui.tour.goals import goal_line
from thirteen_qt.ui.tour.map import TourMap
from thirteen_qt.ui.widgets.canvas import Canvas, draw_cards
from thirteen_qt.ui.widgets.panel import Panel
from thirteen_qt.ui.widgets.postcard import draw_postcard

_POSTCARD = QRectF(0, 0, 366, 137)
_CARD = 62


class TourPanel(Panel):
    sheet_width, padding = 880, 14
    closes_on_outside_click = True

    def __init__(
        self,
        tour: Tour,
        person: Player,
        collection: CardCollection,
        shown: Stop | None,
        play: Callable[[Stop], object],
        start: Callable[[Stop], object],
    ) -> None:
        """`play` resumes a stop that is under way, and `start` begins one anew."""
        super().__init__()
        self._person, self._collection, self._play, self._start = person, collection, play, start
        self._progress, self._left = tour.progress, tour.under_way
        self._left_at = stop_of(self._left) if self._left else None
        self._so_far = tour.standings(self._left) if self._left and self._left.played else []
        self._hosts = {stop: tour.host_of(stop) for stop in stops()}
        self.stop = shown or self._left_at or self._progress.next_stop or stops()[-1]
        self.first_focus = self._focus_name = f"stop:{self.stop.id}"

    def build(self, column: QVBoxLayout) -> None:
        stop = self.stop
        heading = self.label(tr("tour.title_of", name=self.shortened(player_name(self._person), 200)), "heading")
        facts = tr("tour.facts", rules=rules_name(stop.rules), players=stop.players, rounds=stop.rounds)
        postcard = Canvas(_POSTCARD.width(), _POSTCARD.height(), self.scale, self._draw_postcard)
        postcard.setToolTip(tr("tour.lends", name=part_name(self._mix.picture)))
        postcard.setAccessibleName(postcard.toolTip())
        details = self.column(
            heading,
            postcard,
            self.column(self.label(stop_title(stop), "title"), self.label(facts, "note"), spacing=0),
            self._host(),
            None,
            *self._goals(),
            None,
            self.label(self._note(), "note"),
            self._buttons(),
            spacing=6,
        )
        column.addLayout(
            self.line(TourMap(self._progress, stop, self.scale, self._draw_traveller, self._show), details, spacing=14)
        )

    @property
    def _mix(self) -> Mix:
        return Outfit.of({**self._collection.choice, **self.stop.outfit}, self._collection.catalogue).mix

    def _host(self) -> QVBoxLayout:
        host, level = self._hosts[self.stop], level_name(characters()[self.stop.bots[0]].level)
        heading = self.label(tr("tour.host", name=self.shortened(player_name(host), 200), level=level), "heading")
        return self.column(heading, self.label(localised(self.stop.twist), "speech"), spacing=3)

    def _goals(self) -> list[QHBoxLayout]:
        stop, lines = self.stop, []
        for place, goal in enumerate(stop.goals):
            is_won = self._progress.has(stop, goal)
            is_counting = stop is self._left_at and self._so_far and not is_won
            note = tr("tour.so_far", standing=goal_progress(self._so_far[place])) if is_counting else ""
            words = goal_description(goal, player_name(self._hosts[stop]))
            lines.append(goal_line(self, words, note, is_won=is_won, role="small" if stop is self._left_at else ""))
        return lines

    def _note(self) -> str:
        stop, progress = self.stop, self._progress
        if not progress.is_open(stop):
            return tr("tour.closed", name=localised(stops()[stop.number - 2].name))
        if self._left_at and self._left_at is not stop:
            return tr("tour.gives_up", name=localised(self._left_at.name))
        if progress.stars_at(stop) == len(stop.goals):
            return tr("tour.all_won")
        return tr("tour.pays" if progress.stars_at(stop) or not stop.following else "tour.pays_and_opens", n=stop.coins)

    def _buttons(self) -> QHBoxLayout:
        stop, close = self.stop, self.button("close", tr("common.close"), self.dismiss)
        if self._left and stop is self._left_at:
            anew = self.button("anew", tr("tour.anew"), partial(self._start, stop))
            return self.footer(tr("tour.go_on"), partial(self._play, stop), close, None, anew)
        words = tr("tour.again" if self._progress.stars_at(stop) else "tour.play")
        play = self.button("primary", words, partial(self._start, stop))
        play.setEnabled(self._progress.is_open(stop))
        return self.line(close, None, play)

    def _draw_postcard(self, painter: QPainter) -> None:
        collection, foot = self._collection, _POSTCARD.bottom() - 8
        draw_postcard(painter, _POSTCARD, self.stop)
        look.draw_portrait(painter, QRectF(12, foot - 68, 68, 68), self._hosts[self.stop], collection.catalogue)
        back = QRectF(_POSTCARD.right() - 86, foot - _CARD, _CARD * ASPECT, _CARD)
        look.draw_sharp(painter, back, card_image(self._mix, None, round(_CARD * look.device_scale(painter))))
        draw_cards(painter, self._mix, "Qh", back.left() + 31, back.top(), _CARD, 0)

    def _draw_traveller(self, painter: QPainter, square: QRectF) -> None:
        look.draw_portrait(painter, square, self._person, self._collection.catalogue)

    def _show(self, stop: Stop) -> None:
        self.stop = stop
        self.rebuild()
