"""Lays the home screen out on the cloth."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from thirteen_qt.match.players import Player
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.ui.actions import ARROWS, Action
from thirteen_qt.ui.home.tile import Picture, Tile
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Caption, Clickable
from thirteen_qt.ui.table.layout import Layout
from thirteen_qt.ui.table.scene import TableScene, TableStage

_LINES = ((72, 290), (378, 206))
_GAP, _SMALL = 14, 5


class Destination(NamedTuple):
    """One tile of the home screen, and what a click on it does."""

    colour: str
    title: str
    note: str
    picture: Picture
    take: Callable[[], object]


class _Badge(Clickable):
    """Shows whose home screen this is, with their coins."""

    def __init__(self, catalogue: Catalogue, clicked: Callable[[], object]) -> None:
        super().__init__(clicked)
        self._catalogue = catalogue
        self.player, self.coins = Player(0, None, ""), 0

    @property
    def spoken(self) -> str:
        return f"{player_name(self.player)}. {tr('home.coins', n=self.coins)}. {tr('people.title')}"

    def draw(self, painter: QPainter) -> None:
        side = self.rect.height()
        look.draw_plate(
            painter, self.rect, side / 2, self.colours.glass, look.faded(look.GOLD, 220 if self.hovered else 80)
        )
        look.draw_portrait(painter, QRectF(2, 2, side - 4, side - 4), self.player, self._catalogue)
        line = QRectF(side + 6, 4, self.rect.width() - side - 20, 19)
        look.draw_text(painter, line, player_name(self.player), 14, align=look.LEFT, bold=True)
        look.draw_icon(painter, QRectF(line.left(), 25, 15, 15), "coin", look.GOLD)
        look.draw_text(painter, line.adjusted(20, 19, 0, 19), f"{self.coins:,}", 15, look.GOLD, look.LEFT, bold=True)


class HomeStage(TableStage):
    def __init__(
        self,
        table: TableScene,
        ways: Callable[[], Mapping[str, Destination]],
        person: Callable[[], tuple[Player, int]],
        people: Callable[[], object],
    ) -> None:
        """`ways` and `person` are called again at each refresh, for the tiles and for the person with their coins."""
        super().__init__(table)
        self._ways, self._person = ways, person
        self.left: Callable[[], object] = lambda: None
        self.badge = self.add(_Badge(table.catalogue, people), 1)
        self.tiles: dict[str, Tile] = {}
        self._title = self.add(Caption(30, look.GOLD_LIGHT, bold=True))
        self._cursor: int | None = None

    @property
    def announcement(self) -> str:
        return " ".join([f"{tr('action.home')}.", *(f"{tile.title}." for tile in self.tiles.values())])

    def enter(self) -> None:
        self._show_furniture(False)
        for item in self.table.all_cards:
            item.hide()
        self.refresh()

    def leave(self) -> None:
        self._show_furniture(True)
        self.left()
        super().leave()

    def refresh(self) -> None:
        layout, ways = Layout(self.table.sceneRect().width(), 1), self._ways()
        self._title.place(QRectF(-170, 10, 340, 48))
        self._title.change(text=tr("app.title").replace("●", "・"))
        player, coins = self._person()
        self.badge.change(player=player, coins=coins)
        self.badge.place(layout.right_column(12, 46, 180))
        self.badge.setToolTip(tr("people.title"))
        for name, way in ways.items():
            if name not in self.tiles:
                self.tiles[name] = self.add(Tile(way.take, way.colour), 1)
            self.tiles[name].change(
                title=way.title, note=way.note, picture=way.picture, is_main=name == next(iter(ways))
            )
        for (top, height), line in zip(_LINES, self._lines, strict=True):
            width = (2 * layout.edge + _GAP) / max(1, len(line)) - _GAP
            for place, tile in enumerate(line):
                tile.place(QRectF(-layout.edge + place * (width + _GAP), top, width, height))

    def perform(self, action: Action) -> None:
        tiles = list(self.tiles.values())
        if action is Action.ADVANCE and tiles:
            tiles[0].clicked()
        elif (step := ARROWS.get(action)) and tiles:
            here = tiles[self._cursor or 0]
            if step[1]:
                other = next(line for line in self._lines if here not in line)
                there = min(other, key=lambda tile: abs(tile.frame.center().x() - here.frame.center().x()))
            else:
                there = tiles[(tiles.index(here) + step[0]) % len(tiles)]
            self._cursor = tiles.index(there)
            self.table.focus_on(there)

    @property
    def _lines(self) -> tuple[list[Tile], list[Tile]]:
        tiles = list(self.tiles.values())
        return tiles[:-_SMALL], tiles[-_SMALL:]

    def _show_furniture(self, is_shown: bool) -> None:
        for item in (self.table.purse, self.table.bar.buttons[Action.SCORES]):
            item.setVisible(is_shown)
        self.table.bar.buttons[Action.HOME].change(usable=is_shown)
