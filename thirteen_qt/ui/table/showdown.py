"""The act in which the rows turn over and the points change hands."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import permutations

from PySide6.QtCore import QPointF

from thirteen_qt.core.cards import HAND_SIZE
from thirteen_qt.core.scoring import Reason
from thirteen_qt.core.setting import Row, Setting
from thirteen_qt.match.records import RoundRecord
from thirteen_qt.ui.actions import ARROWS, Action, key_label
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table import effects
from thirteen_qt.ui.table.card_item import CardItem
from thirteen_qt.ui.table.cloth import CARDS_Z
from thirteen_qt.ui.table.coach_note import CoachNote
from thirteen_qt.ui.table.dealing import reveal
from thirteen_qt.ui.table.items import Caption
from thirteen_qt.ui.table.layout import PLACES, ShowdownLayout
from thirteen_qt.ui.table.scene import TableScene, TableStage
from thirteen_qt.ui.table.showdown_items import (
    Account,
    Cell,
    Grid,
    HandPlate,
    calls_sweeps,
    leads_row,
    made_in,
    natural_of,
    shown_cards,
)
from thirteen_qt.ui.text.language import tr
from thirteen_qt.ui.text.names import player_name
from thirteen_qt.ui.text.phrasing import bonus_call, natural_name, row_name

_GATHER, _PAUSE, _CALL, _FLIGHT, _FADE = 420, 320, 1150, 640, 220
_CARD_AFTER_CARD, _ROUND_WON, _NATURAL = 35, 1800, 1900


class ShowdownStage(TableStage):
    def __init__(
        self,
        table: TableScene,
        played: RoundRecord,
        totals: Sequence[int],
        onward: str,
        *,
        coached: bool,
        can_correct: bool = False,
        over: Callable[[], object] = lambda: None,
    ) -> None:
        """`totals` are the match's, with this round counted. `onward` is the phrase of the button that leaves."""
        super().__init__(table)
        self.played, self._totals, self._onward = played, totals, onward
        self.result = result = played.result
        self.is_over, self._over = False, over
        self._counted: list[Row | None] = []
        self._items_by_seat = [self._card_items(seat) for seat in range(len(result.plays))]
        self.plates = [self.add(HandPlate(result, seat, table.seats)) for seat in range(len(result.plays))]
        self.grid, self.account = self.add(Grid(result, table.seats)), self.add(Account(result, table.seats))
        self._title = self.add(Caption(40, look.GOLD, bold=True))
        self.add_button(Action.ADVANCE, "skip", primary=True)
        if can_correct:
            self.add_button(Action.CORRECT, "pencil").hide()
        elif coached and not played.real_cards:
            self.buttons[Action.REVIEW] = self.add(
                CoachNote(played, table.seats, partial(table.request, Action.REVIEW)), 1
            )
            self.buttons[Action.REVIEW].hide()

    @property
    def announcement(self) -> str:
        if not self.is_over:
            return ""
        return self.account.spoken if self.grid.cell != (0, Row.FRONT) else self.grid.spoken

    @property
    def layout(self) -> ShowdownLayout:
        return ShowdownLayout(self.table.sceneRect().width(), len(self.result.plays))

    def enter(self) -> None:
        animator = self.table.animator
        self._lay_out(_GATHER)
        self._fade_in_grid(0)
        self._show_scores()
        for plate in self.plates:
            plate.setOpacity(0)
            animator.play(plate, _GATHER, plate.setOpacity)
        time: float = _GATHER
        for step, lasts in self._script():
            animator.after(time, step)
            time += lasts
        animator.after(time, self._conclude)

    def _script(self) -> Iterator[tuple[Callable[[], object], float]]:
        """Each step, and how long it lasts."""
        result, flip = self.result, self.table.animation.flip
        setters = [seat for seat, play in enumerate(result.plays) if isinstance(play, Setting)]
        for row in Row if setters else ():
            yield partial(self._turn_over, setters, row), flip + _CARD_AFTER_CARD * row.size
            yield partial(self._light_up, row), _PAUSE
            for seat in self._winners(Reason.BONUS, row):
                yield partial(self._call_bonus, seat, row), _CALL
            yield from self._payment(row)
        for seat in (seat for seat in setters if result.has_fouled(seat)):
            yield partial(self._call_foul, seat), _CALL
        if calls_sweeps(result):
            for seat in self._winners(Reason.SWEEP):
                yield partial(self._call_sweep, seat), _CALL
            for seat in self._winners(Reason.HOME_RUN):
                yield (
                    partial(self._call, seat, tr("showdown.home_run_call"), "showdown.home_run_note", _NATURAL),
                    _NATURAL,
                )
        for seat in (seat for seat in range(len(result.plays)) if seat not in setters):
            yield partial(self._turn_over, [seat], None), flip + _CARD_AFTER_CARD * 2 * HAND_SIZE
            yield partial(self._call_natural, seat), _NATURAL
        if result.horse is not None and any(paid.reason is Reason.HORSE for paid in result.payments):
            yield partial(self._call_horse, result.horse), _CALL
        yield from self._payment(None)

    def _payment(self, row: Row | None) -> Iterator[tuple[Callable[[], object], float]]:
        if any(paid.row is row for paid in self.result.payments):
            yield partial(self._pay, row), _FLIGHT
            yield partial(self._show_scores, row), _PAUSE / 2

    def _winners(self, reason: Reason, row: Row | None = None) -> list[int]:
        return sorted({paid.winner for paid in self.result.payments if paid.reason is reason and paid.row is row})

    def refresh(self) -> None:
        self._lay_out(0)

    def perform(self, action: Action) -> None:
        across, down = ARROWS.get(action, (0, 0))
        if across or down or action in (Action.SELECT, Action.DESELECT):
            self.table.animator.finish()
            seat, row = self.grid.cell
            columns = self.grid.columns
            self._explain(((seat + down) % len(self.plates), columns[(columns.index(row) + across) % len(columns)]))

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
        cards = shown_cards(self.result, seat)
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
        self.buttons[Action.ADVANCE].place(layout.main_button)
        if Action.REVIEW in self.buttons:
            self.buttons[Action.REVIEW].place(layout.coach)
            self.buttons[Action.REVIEW].setToolTip(f"{tr('action.review')}  [{key_label(Action.REVIEW)}]")
        if Action.CORRECT in self.buttons:
            self.buttons[Action.CORRECT].place(layout.right_column(62, 34, 190))
            self.name_button(Action.CORRECT, tr("action.correct"))
        self._name_button()

    def _name_button(self) -> None:
        self.name_button(Action.ADVANCE, tr(self._onward if self.is_over else "showdown.skip"))
        self.buttons[Action.ADVANCE].change(icon="next" if self.is_over else "skip", note=key_label(Action.ADVANCE))

    def _turn_over(self, seats: Sequence[int], row: Row | None) -> None:
        """With None, the whole hand in one ripple."""
        self._light_up(None)
        self._title.change(text=tr("showdown.natural_call") if row is None else row_name(row))
        self.table.sound("flip")
        for seat in seats:
            cards = zip(self._items_by_seat[seat], shown_cards(self.result, seat), PLACES, strict=True)
            for depth, (item, card, (its_row, place)) in enumerate(cards):
                if row in (None, its_row) and item.card != card:
                    delay = _CARD_AFTER_CARD * (2 * depth if row is None else place)
                    self.table.animator.after(delay, partial(reveal, self.table, item, card))

    def _light_up(self, row: Row | None) -> None:
        for seat, items in enumerate(self._items_by_seat):
            if row is not None:
                self.plates[seat].change(rows_shown=row + 1)
            leads = row is not None and leads_row(self.result, seat, row)
            for item, (its_row, _) in zip(items, PLACES, strict=True):
                is_horse = item.card is not None and item.card == self.result.rules.horse
                item.ring(*[look.GOLD] * (leads and its_row is row) or [look.HORSE] * is_horse)

    def _call(self, seat: int, text: str, note: str, duration: float, **values: object) -> None:
        self._title.change(text="")
        words = tr(note, name=player_name(self.table.seats[seat].player), **values)
        effects.call_out(self.table, text, words, self.layout.grid.center(), duration)
        effects.celebrate(self.table, self.layout.hand(seat).adjusted(-40, -70, 40, 50), duration)
        self.table.sound("bonus")

    def _call_bonus(self, seat: int, row: Row) -> None:
        made = made_in(self.result, seat, row)
        assert made is not None
        self._call(seat, bonus_call(row, made), "showdown.bonus_note", _CALL, n=self.result.rules.bonus(row, made))

    def _call_sweep(self, seat: int) -> None:
        swept = [paid.loser for paid in self.result.payments if paid.reason is Reason.SWEEP and paid.winner == seat]
        others = tr("how.comma").join(player_name(self.table.seats[other].player) for other in swept)
        self._light_up(None)
        self.plates[seat].change(is_sealed=True)
        self._call(seat, tr("showdown.sweep_call"), "showdown.sweep_note", _CALL, others=others)

    def _call_foul(self, seat: int) -> None:
        self._light_up(None)
        self._title.change(text="")
        self.plates[seat].change(is_sealed=True)
        words = tr("showdown.foul_note", name=player_name(self.table.seats[seat].player))
        effects.call_out(self.table, tr("showdown.foul_call"), words, self.layout.grid.center(), _CALL)
        self.table.sound("place")

    def _call_horse(self, seat: int) -> None:
        self._light_up(None)
        self._call(seat, tr("showdown.horse_call"), "showdown.horse_note", _CALL)

    def _call_natural(self, seat: int) -> None:
        natural = natural_of(self.result, seat)
        assert natural
        for item in self._items_by_seat[seat]:
            item.ring(look.GOLD)
        self.plates[seat].change(is_sealed=True)
        self._call(seat, natural_name(natural[0]), "showdown.natural_note", _NATURAL, n=natural[1])

    def _pay(self, row: Row | None) -> None:
        self.table.sound("points")
        purses = [item.frame.topLeft() + QPointF(23, 23) for item in self.table.seats]
        for winner, loser in permutations(range(len(purses)), 2):
            points = sum(paid.for_seat(winner) for paid in self.result.between(winner, loser, row))
            if points > 0:
                effects.fly_points(self.table, points, purses[loser], purses[winner], _FLIGHT)

    def _show_scores(self, *now_paid: Row | None) -> None:
        self._counted += now_paid
        seats = range(len(self.plates))
        gains = [sum(self.result.in_row(seat, row) for row in self._counted) for seat in seats]
        totals = [self._totals[seat] - self.result.totals[seat] + gains[seat] for seat in seats]
        self.table.show_scores(totals, gains if self._counted else None)

    def _conclude(self) -> None:
        self.is_over = True
        for plate in self.plates:
            plate.change(is_sealed=True, shows_total=True)
        for button in self.buttons.values():
            button.show()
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
