"""The act in which the rows turn over and the points change hands."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import permutations

from PySide6.QtCore import QPointF

from thirteen_qt.core.scoring import Reason, Result
from thirteen_qt.core.setting import Row
from thirteen_qt.ui import look
from thirteen_qt.ui.actions import ARROWS, key_label
from thirteen_qt.ui.language import tr
from thirteen_qt.ui.phrasing import bonus_call, player_name, row_name
from thirteen_qt.ui.table import effects
from thirteen_qt.ui.table.card_item import CardItem
from thirteen_qt.ui.table.cloth import CARDS_Z
from thirteen_qt.ui.table.dealing import reveal
from thirteen_qt.ui.table.items import Caption
from thirteen_qt.ui.table.layout import PLACES, ShowdownLayout
from thirteen_qt.ui.table.scene import TableScene
from thirteen_qt.ui.table.showdown_items import Account, Cell, Grid, HandPlate, leads_row, made_in
from thirteen_qt.ui.table.stage import Stage

_GATHER, _PAUSE, _CALL, _FLIGHT, _FADE = 420, 320, 1150, 640, 220
_CARD_AFTER_CARD, _ROUND_WON = 35, 1800


class ShowdownStage(Stage):
    def __init__(
        self, table: TableScene, result: Result, totals: Sequence[int], *, is_last: bool, over: Callable[[], object]
    ) -> None:
        """`totals` are the match's, with this round counted."""
        super().__init__(table)
        self.result, self._totals, self._is_last = result, totals, is_last
        self.is_over, self._over = False, over
        self._items_by_seat = [self._card_items(seat) for seat in range(len(result.plays))]
        self.plates = [self.add(HandPlate(result, seat)) for seat in range(len(result.plays))]
        self.grid, self.account = self.add(Grid(result, table.seats)), self.add(Account(result, table.seats))
        self._title = self.add(Caption(40, look.GOLD, bold=True))
        self.add_button("advance", "skip", primary=True)

    @property
    def layout(self) -> ShowdownLayout:
        return ShowdownLayout(self.table.sceneRect().width(), len(self.result.plays))

    def enter(self) -> None:
        animator = self.table.animator
        self._lay_out(_GATHER)
        self._fade_in_grid(0)
        self._count_rows(0)
        for plate in self.plates:
            plate.setOpacity(0)
            animator.play(plate, _GATHER, plate.setOpacity)
        time: float = _GATHER
        for row in Row:
            animator.after(time, partial(self._turn_over, row))
            time += self.table.animation.flip + _CARD_AFTER_CARD * row.size
            animator.after(time, partial(self._light_up, row))
            time += _PAUSE
            earned = {paid.winner for paid in self.result.payments if paid.row is row and paid.reason is Reason.BONUS}
            for seat in sorted(earned):
                animator.after(time, partial(self._call_bonus, seat, row))
                time += _CALL
            animator.after(time, partial(self._pay, row))
            time += _FLIGHT
            animator.after(time, partial(self._count_rows, row + 1))
            time += _PAUSE / 2
        animator.after(time, self._conclude)

    def refresh(self) -> None:
        self._lay_out(0)

    def perform(self, action: str) -> None:
        across, down = ARROWS.get(action, (0, 0))
        if across or down or action in ("select", "deselect"):
            self.table.animator.finish()
            seat, row = self.grid.cell
            self._explain(((seat + down) % len(self.plates), Row((row + across) % len(Row))))

    def press(self, point: QPointF, *, secondary: bool = False, double: bool = False) -> None:
        self.move(point, held=False)
        self.table.animator.finish()

    def move(self, point: QPointF, *, held: bool) -> None:
        if self.is_over and (cell := self.grid.cell_at(point)):
            self._explain(cell)

    def _card_items(self, seat: int) -> list[CardItem]:
        """In the order of the setting. The player's own cards are face up, and keep their faces."""
        items = self.table.cards[seat]
        by_card = {item.card: item for item in items}
        cards = self.result.plays[seat].cards
        return [by_card[card] for card in cards] if set(by_card) == set(cards) else items

    def _lay_out(self, duration: float) -> None:
        layout = self.layout
        for seat, items in enumerate(self._items_by_seat):
            self.plates[seat].place(layout.hand(seat))
            self.table.move_seat(seat, layout.seat(seat), duration)
            for depth, (item, place) in enumerate(zip(items, PLACES, strict=True)):
                item.setZValue(CARDS_Z + depth)
                item.move(layout.card(seat, *place), duration)
        # Fewer players make fewer lines.
        shorter = 21 * (4 - len(self.plates))
        self.grid.place(layout.grid.adjusted(0, shorter, 0, -shorter))
        self.account.place(layout.account)
        self._title.place(layout.grid)
        self.buttons["advance"].place(layout.main_button)
        self._name_button()

    def _name_button(self) -> None:
        onward = "showdown.see_winner" if self._is_last else "showdown.next_round"
        self.name_button("advance", tr(onward if self.is_over else "showdown.skip"))
        self.buttons["advance"].change(icon="next" if self.is_over else "skip", note=key_label("advance"))

    def _turn_over(self, row: Row) -> None:
        self._title.change(text=row_name(row))
        self.table.sound("flip")
        for items, play in zip(self._items_by_seat, self.result.plays, strict=True):
            for item, card, (its_row, place) in zip(items, play.cards, PLACES, strict=True):
                if its_row is row and item.card != card:
                    self.table.animator.after(_CARD_AFTER_CARD * place, partial(reveal, self.table, item, card))

    def _light_up(self, row: Row | None) -> None:
        for seat, items in enumerate(self._items_by_seat):
            if row is not None:
                self.plates[seat].change(rows_shown=row + 1)
            leads = row is not None and leads_row(self.result, seat, row)
            for item, (its_row, _) in zip(items, PLACES, strict=True):
                item.ring(*[look.GOLD] * (leads and its_row is row))

    def _call_bonus(self, seat: int, row: Row) -> None:
        made = made_in(self.result, seat, row)
        name = player_name(self.table.seats[seat].player)
        note = tr("showdown.bonus_note", name=name, n=self.result.rules.bonus(row, made))
        self._title.change(text="")
        effects.call_out(self.table, bonus_call(row, made), note, self.layout.grid.center(), _CALL)
        effects.celebrate(self.table, self.layout.hand(seat).adjusted(-40, -70, 40, 50), _CALL)
        self.table.sound("bonus")

    def _pay(self, row: Row) -> None:
        self.table.sound("points")
        purses = [item.frame.topLeft() + QPointF(23, 23) for item in self.table.seats]
        for winner, loser in permutations(range(len(purses)), 2):
            points = sum(paid.for_seat(winner) for paid in self.result.between(winner, loser, row))
            if points > 0:
                effects.fly_points(self.table, points, purses[loser], purses[winner], _FLIGHT)

    def _count_rows(self, count: int) -> None:
        """Shows the scores as they stand after that many rows."""
        seats = range(len(self.plates))
        gains = [sum(self.result.in_row(seat, row) for row in list(Row)[:count]) for seat in seats]
        totals = [self._totals[seat] - self.result.totals[seat] + gains[seat] for seat in seats]
        self.table.show_scores(totals, gains if count else None)

    def _conclude(self) -> None:
        self.is_over = True
        self._title.change(text="")
        self._light_up(None)
        self.table.show_scores(self._totals, self.result.totals)
        self._name_button()
        self._over()
        if self.result.totals[0] == max(self.result.totals) > 0:
            effects.celebrate(self.table, self.layout.hand(0).adjusted(-150, -90, 150, 30), _ROUND_WON)
        self.table.animator.play(self.grid, _FADE, self._fade_in_grid)

    def _fade_in_grid(self, opacity: float) -> None:
        self.grid.setOpacity(opacity)
        self.account.setOpacity(opacity)

    def _explain(self, cell: Cell) -> None:
        self.grid.change(cell=cell)
        self.account.change(cell=cell)
