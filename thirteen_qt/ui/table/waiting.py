"""The stages with no cards in play: the covers before a person's turn or a shared showdown, and the wait for bots."""

from collections.abc import Sequence

from PySide6.QtCore import QElapsedTimer, QRectF
from PySide6.QtGui import QPainter

from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.ui.actions import Action, key_label
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Box, Caption
from thirteen_qt.ui.table.layout import ArrangingLayout
from thirteen_qt.ui.table.scene import TableScene, TableStage

SECOND_PRESS = 700
"""For this many milliseconds, a press is taken for the last person's second one, and lifts no cover."""
_MOST_IN_A_LINE = 4


class _Portrait(Box):
    def __init__(self, table: TableScene, seat: int) -> None:
        super().__init__()
        self._table, self._seat = table, seat

    def draw(self, painter: QPainter) -> None:
        look.draw_portrait(painter, self.rect, self._table.seats[self._seat].player, self._table.catalogue)


def _line_up(portraits: Sequence[_Portrait], side: float, bottom: float) -> None:
    left = -((side + 12) * len(portraits) - 12) / 2
    for place, portrait in enumerate(portraits):
        portrait.place(QRectF(left + (side + 12) * place, bottom - side, side, side))


class _Interval(TableStage):
    def __init__(self, table: TableScene) -> None:
        super().__init__(table)
        self.title, self.note = self.add(Caption(32, look.GOLD_LIGHT, bold=True)), self.add(Caption(15))
        self.add_button(Action.ADVANCE, "next", primary=True).note = key_label(Action.ADVANCE)

    @property
    def announcement(self) -> str:
        return f"{self.title.text} {self.note.text}"

    def enter(self) -> None:
        for item in self.table.all_cards:
            item.hide()
        self.refresh()

    def refresh(self) -> None:
        layout = ArrangingLayout(self.table.sceneRect().width(), len(self.table.seats))
        for seat in range(len(self.table.seats)):
            self.table.move_seat(seat, layout.seat(seat))
        self.title.place(QRectF(-290, 286, 580, 48))
        self.note.place(QRectF(-290, 336, 580, 26))
        self.buttons[Action.ADVANCE].place(QRectF(-120, 386, 240, 52))


class CoverStage(_Interval):
    """Hides the hand of the person in the first seat until they ask to see it."""

    def __init__(self, table: TableScene, seats: Sequence[int] = (0,)) -> None:
        super().__init__(table)
        self._portraits = [self.add(_Portrait(table, seat)) for seat in seats]
        self._shown = QElapsedTimer()
        self._shown.start()

    @property
    def may_lift(self) -> bool:
        return self._shown.elapsed() >= SECOND_PRESS

    def refresh(self) -> None:
        super().refresh()
        count = len(self._portraits)
        if count > _MOST_IN_A_LINE:
            _line_up(self._portraits[: count // 2], 92, 172)
            _line_up(self._portraits[count // 2 :], 92, 276)
        else:
            _line_up(self._portraits, 150 if count == 1 else 112, 272)
        self.title.change(text=tr("cover.title", name=player_name(self.table.seats[0].player)))
        self.note.change(text=tr("cover.note"))
        self.name_button(Action.ADVANCE, tr("cover.show"))


class GatherStage(CoverStage):
    """Calls back those who looked away. The round is scored by now, so the scores and the purse must not tell."""

    def __init__(self, table: TableScene, totals_before: Sequence[int]) -> None:
        super().__init__(table, [seat for seat, item in enumerate(table.seats) if item.player.is_person])
        self._totals = totals_before

    def enter(self) -> None:
        self.table.purse.hide()
        self.table.show_scores(self._totals)
        super().enter()

    def leave(self) -> None:
        self.table.purse.show()
        super().leave()

    def refresh(self) -> None:
        super().refresh()
        self.title.change(text=tr("cover.all_set"))
        self.note.change(text=tr("cover.gather"))
        self.name_button(Action.ADVANCE, tr("cover.show_all"))


class WaitingStage(_Interval):
    """Waits for the bots, in a match that is resumed after every person has confirmed."""

    def refresh(self) -> None:
        super().refresh()
        self.note.change(text=tr("arrange.waiting"))
        self.buttons[Action.ADVANCE].hide()
