"""Shows the bonus hands and naturals that a person has made, each with its replay."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QLayout

from thirteen_qt.career.album import BONUS_HANDS, FEATS, cards_of
from thirteen_qt.core.cards import HAND_SIZE, Card, Cards
from thirteen_qt.core.naturals import OF_ONE_RANK, Natural
from thirteen_qt.core.strength import Category
from thirteen_qt.match.players import person_key
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.render.card import card_image
from thirteen_qt.render.geometry import ASPECT
from thirteen_qt.rulebook.examples import rows_of, worked_duel
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import cards_in_words, category_name, local_time, natural_name, row_name
from thirteen_qt.ui.stats.frame import RecordFrame
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.canvas import Canvas
from thirteen_qt.ui.widgets.choice_group import ChoiceGroup
from thirteen_qt.ui.widgets.listing import Cell, Listing, points_cell

_COLUMNS, _WIDTH, _HEIGHT, _CARD = 4, 150, 68, 40
_EXAMPLE_WIDTH, _EXAMPLE_CARD = 222, 66


def feat_name(feat: str) -> str:
    if feat not in BONUS_HANDS:
        return natural_name(Natural(feat))
    row, made = BONUS_HANDS[feat]
    return (
        tr("album.front_triple") if row.size == 3 else tr("album.in_row", row=row_name(row), made=category_name(made))
    )


def example_of(feat: str) -> Cards:
    """Returns cards that would make the feat."""
    hand = worked_duel(preset("fujian-jokers"), BONUS_HANDS.get(feat) or Natural(feat)).mine
    return rows_of(hand)[BONUS_HANDS[feat][0]] if feat in BONUS_HANDS else hand


def _draw_fan(painter: QPainter, panel: RecordFrame, room: QRectF, cards: Sequence[Card | None]) -> None:
    """Draws the cards overlapping in the middle of `room`, with an empty place for each None."""
    width, mix = room.height() * ASPECT, panel.host.table.art.mix
    step = min(0.6 * width, (room.width() - width) / (len(cards) - 1))
    left, pixels = room.center().x() - (width + step * (len(cards) - 1)) / 2, room.height() * look.device_scale(painter)
    for place, card in enumerate(cards):
        rect = QRectF(left + step * place, room.top(), width, room.height())
        if card:
            look.draw_sharp(painter, rect, card_image(mix, card, round(pixels)))
        else:
            look.draw_plate(painter, rect, 3, QColor(panel.host.colours.button), look.HAIRLINE)


class _Tile(QAbstractButton):
    def __init__(self, panel: RecordFrame, feat: str, count: int, cards: Cards) -> None:
        super().__init__()
        self._panel, self._feat, self._count, self._cards = panel, feat, count, cards
        self.setObjectName(f"feat:{feat}")
        self.setAccessibleName(f"{feat_name(feat)}, {tr('album.times', n=count) if count else tr('album.not_yet')}")
        self.setCheckable(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedSize(panel.px(_WIDTH), panel.px(_HEIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.scale(self._panel.scale, self._panel.scale)
            has_keys = self.hasFocus() and self.property("keys")
            edge = look.FOCUS if has_keys else look.GOLD if self.isChecked() else look.HAIRLINE
            fill = QColor(140, 22, 34, 210) if self._count else look.WELL
            look.draw_plate(painter, QRectF(1, 1, _WIDTH - 2, _HEIGHT - 2), 9, fill, edge, 2 if self.isChecked() else 1)
            count = BONUS_HANDS[self._feat][0].size if self._feat in BONUS_HANDS else HAND_SIZE
            _draw_fan(painter, self._panel, QRectF(6, 5, _WIDTH - 12, _CARD), self._cards or [None] * count)
            colour = look.GOLD_LIGHT if self._count else look.MUTED
            look.draw_text(
                painter,
                QRectF(5, _HEIGHT - 22, _WIDTH - 10, 18),
                feat_name(self._feat),
                12,
                colour,
                bold=bool(self._count),
            )
            if self._count > 1:
                badge = QRectF(_WIDTH - 42, _CARD - 12, 38, 17)
                look.draw_plate(painter, badge, 8.5, look.gold_fill(badge), None)
                look.draw_text(painter, badge.adjusted(3, 2, -3, -2), f"×{self._count}", 11, look.INK, bold=True)


def page(panel: RecordFrame) -> QLayout:
    person, grid, tiles = panel.place.person, QGridLayout(), []
    counts = panel.record.album(person_key(person))
    chosen = panel.place.feat or next((feat for feat in FEATS if feat in counts), FEATS[0])
    grid.setSpacing(panel.px(4))
    for place, feat in enumerate(FEATS):
        latest = panel.record.rounds_with(person_key(person), feat, 0, 1) if feat in counts else []
        cards = cards_of(feat, latest[0], latest[0].players.index(person)) if latest else ()
        tiles.append(tile := _Tile(panel, feat, counts.get(feat, 0), cards))
        tile.setChecked(feat == chosen)
        tile.clicked.connect(lambda _=False, feat=feat: panel.go(feat=feat))
        grid.addWidget(tile, *divmod(place, _COLUMNS))
    ChoiceGroup(grid, tiles, _COLUMNS)
    found = panel.label(tr("album.found", n=len(counts), total=len(FEATS)), "heading")
    found.setAlignment(look.CENTRE)
    across = panel.line(spacing=12)
    across.addLayout(grid)
    across.addLayout(panel.column(_details(panel, chosen, counts.get(chosen, 0)), found), 1)
    return across


def _details(panel: RecordFrame, feat: str, count: int) -> QLayout:
    person = panel.place.person
    rounds = partial(panel.record.rounds_with, person_key(person), feat)

    def line(played: RoundRecord) -> list[Cell]:
        return [
            Cell(local_time(played.finished, "%Y-%m-%d %H:%M")),
            points_cell(played.totals[played.players.index(person)]),
        ]

    def replay() -> None:
        place = listing.currentIndex().row()
        panel.leave_for(lambda: panel.round_actions.replay(rounds(place, 1)[0], panel.place))

    top = (panel.person_filter(), panel.label(feat_name(feat), "heading"), panel.label(_means(feat), "note"))
    if not count:
        return panel.column(*top, panel.label(tr("album.not_yet")), _example(panel, feat), None)
    titles = [(tr("record.when"), 0), (tr("stats.points"), 64)]
    listing = Listing(panel, titles, count, lambda skipped, most: list(map(line, rounds(skipped, most))), 6)
    listing.choose(0)
    listing.doubleClicked.connect(replay)
    return panel.column(*top, listing, panel.small_button("replay", tr("record.replay"), "play", replay), None)


def _means(feat: str) -> str:
    """Says what a feat is, and what it takes to make it."""
    if feat in BONUS_HANDS:
        return tr("album.five_means" if BONUS_HANDS[feat][1] is Category.FIVE_OF_A_KIND else "album.bonus_means")
    how = tr("album.of_one_rank_means" if feat in OF_ONE_RANK else "album.natural_means")
    return f"{tr(f'natural_means.{feat}')}\n{how}"


def _example(panel: RecordFrame, feat: str) -> QLayout:
    cards, room = example_of(feat), QRectF(0, 0, _EXAMPLE_WIDTH, _EXAMPLE_CARD)
    fan = Canvas(_EXAMPLE_WIDTH, _EXAMPLE_CARD, panel.scale, lambda painter: _draw_fan(painter, panel, room, cards))
    fan.setObjectName("example")
    fan.setAccessibleName(cards_in_words(cards))
    return panel.column(panel.label(tr("album.example"), "note"), fan, spacing=4)
