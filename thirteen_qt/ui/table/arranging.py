"""The act in which the player sets a hand: what each action does, and where each card lies."""

from collections.abc import Callable, Collection
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPointF

from thirteen_qt.ai.advice import Suggestion, should_declare
from thirteen_qt.core.cards import DECK, Card
from thirteen_qt.core.combos import playable_categories
from thirteen_qt.core.deal import MAX_PLAYERS, SeatView
from thirteen_qt.core.draft import Draft, NoRoomError
from thirteen_qt.core.editor import Editor
from thirteen_qt.core.naturals import as_shown
from thirteen_qt.core.setting import Declaration, Play, Row, Setting
from thirteen_qt.core.strength import Category
from thirteen_qt.ui.actions import ARROWS, key_label
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table import effects
from thirteen_qt.ui.table.arranging_controls import ArrangingControls
from thirteen_qt.ui.table.card_item import CardItem
from thirteen_qt.ui.table.cloth import CARDS_Z
from thirteen_qt.ui.table.cursor import Cursor
from thirteen_qt.ui.table.dealing import Dealt, deal
from thirteen_qt.ui.table.flight import origin
from thirteen_qt.ui.table.layout import DECK_POSE, MIN_WIDTH, PLACES, ArrangingLayout, Pose, ShowdownLayout
from thirteen_qt.ui.table.pointer import Drag, Pointer
from thirteen_qt.ui.table.scene import TableScene
from thirteen_qt.ui.table.stage import Stage
from thirteen_qt.ui.text.language import tr
from thirteen_qt.ui.text.phrasing import card_name, cards_in_words, category_name, natural_name, row_name

if TYPE_CHECKING:
    from concurrent.futures import Future

_MOVE, _GATHER, _NOTICE = 190, 260, 1600
_SELECTED_LIFT, _ROW_LIFT, _HOVER_LIFT = 16, 4, 5


class Helpers(NamedTuple):
    """What the stage asks of whoever put it on, and tells them."""

    suggestions: Callable[[], "Future[list[Suggestion]]"]
    changed: Callable[[], object] = lambda: None
    dealt: Callable[[], object] = lambda: None
    hinted: Callable[[], object] = lambda: None


class ArrangingStage(Stage):
    is_rated = True
    """Whether help costs the hand its place in the skill rating."""

    def __init__(
        self, table: TableScene, draft: Draft, view: SeatView, helpers: Helpers, coach: str, *, is_hinted: bool = False
    ) -> None:
        """`coach` is one of `preferences.COACHING`."""
        super().__init__(table)
        self.view, self.rules, self._helpers = view, view.rules, helpers
        self.editor = Editor(draft, self.rules.ranking)
        self.coach, self.is_hinted = coach, is_hinted
        self.natural = self.rules.best_natural(view.hand)
        self.is_declaring = False
        self.items = dict(zip(draft.order, table.cards[0], strict=True))
        self.pointer, self.cursor = Pointer(self), Cursor()
        self.notice = ""
        """The key of a phrase that answers the last thing the player tried."""
        self.notice_values: dict[str, object] = {}
        self.locked = False
        """The hand is confirmed, and waits for the other players."""
        self.is_dealing = True
        self._offered: Play | None = None
        self.controls = ArrangingControls(self)

    @property
    def layout(self) -> ArrangingLayout:
        return ArrangingLayout(self.table.sceneRect().width(), len(self.table.seats))

    @property
    def suggestions(self) -> "Future[list[Suggestion]]":
        return self._helpers.suggestions()

    @property
    def play(self) -> Play | None:
        """What confirming would play; None while there is nothing legal."""
        return Declaration(self.view.hand) if self.is_declaring else self.editor.legal_setting

    @property
    def announcement(self) -> str:
        if self.is_dealing:
            return ""
        if (card := self.cursor.card(self.editor.draft)) and not self.notice and not self.editor.foul:
            return self.card_words(self.items[card])
        held = [row.spoken for row in self.controls.rows if row.cards]
        selected = [tr("spoken.selected", card=cards_in_words(sorted(self.editor.selected)))] * bool(
            self.editor.selected
        )
        hand = [] if held or selected else [tr("spoken.hand", cards=cards_in_words(self.editor.draft.loose))]
        return " ".join([*hand, *selected, *held, self.controls.message.text])

    def card_words(self, item: CardItem) -> str:
        if item.card is None:
            return ""
        row = self.editor.draft.row_of(item.card)
        words = tr(
            "spoken.card", card=card_name(item.card), place=tr("spoken.in_hand") if row is None else row_name(row)
        )
        return tr("spoken.selected", card=words) if item.card in self.editor.selected else words

    def coach_as(self, coach: str) -> None:
        self.coach = coach
        if coach == "always" and not self.is_dealing:
            self._hint()
        self.controls.show()

    def explain_why_not(self) -> None:
        loose = len(self.editor.draft.loose)
        self.tell("arrange.still_in_hand" if loose and not self.editor.foul else "", n=loose)

    def enter(self) -> None:
        """Gathers the cards that lie about, and deals."""
        table = self.table
        self.controls.refresh()
        gathered = origin(table.animation, DECK_POSE, DECK_POSE, table.sceneRect(), 0)
        scattered = [item for item in table.all_cards if item.isVisible() and item.pose != DECK_POSE]
        for seat in range(len(table.seats)):
            table.move_seat(seat, self.layout.seat(seat), _GATHER)
        for item in table.all_cards:
            item.lay(None)
            item.move(gathered, _GATHER if item in scattered else 0)
        table.animator.after(_GATHER if scattered else 0, self._deal)

    def refresh(self) -> None:
        for seat in range(len(self.table.seats)):
            self.table.move_seat(seat, self.layout.seat(seat))
            for item, place in zip(self.table.cards[seat], PLACES, strict=True) if seat else ():
                item.jump(self.layout.hidden_card(seat, *place))
        self.controls.refresh()
        self._show()

    def resting_pose(self, card: Card) -> Pose:
        draft, selected = self.editor.draft, card in self.editor.selected
        if (row := draft.row_of(card)) is not None:
            return self.layout.slot(row, draft.rows[row].index(card)).raised(_ROW_LIFT * selected)
        loose = draft.loose
        return self.layout.fan(loose.index(card), len(loose)).raised(_SELECTED_LIFT * selected)

    def card_at(self, point: QPointF) -> Card | None:
        """By where the cards will lie, so that a quick player need not wait for them."""
        return next((card for card in reversed(self._stacked()) if self.resting_pose(card).contains(point)), None)

    def row_at(self, point: QPointF) -> Row | None:
        return next((row for row in Row if self.layout.row(row).adjusted(0, -2, 0, 2).contains(point)), None)

    def send(self, cards: Collection[Card], row: Row | None, onto: Card | None = None) -> None:
        try:
            self.editor.send(cards, row, onto)
        except NoRoomError as error:
            self.tell("arrange.no_room" if error.room else "arrange.row_full", n=error.room)

    def offer(self, play: Play) -> None:
        """Lays it out once the cards are dealt, unless the player has begun."""
        self._offered = play
        if not self.is_dealing and not any(self.editor.draft.rows) and not self.editor.history.can_undo:
            self._act(partial(self._take, play))

    def suggest(self, place: int) -> None:
        self._act(partial(self._take_suggestion, place))

    def perform(self, action: str) -> None:
        if move := self._moves().get(action):
            self._act(move)

    def tell(self, notice: str, **values: object) -> None:
        self.notice, self.notice_values = notice, values
        self.controls.show()

    def press(self, point: QPointF, *, secondary: bool = False, double: bool = False) -> None:
        self.cursor.shown = False
        self._act(partial(self.pointer.press, point, secondary=secondary, double=double))

    def move(self, point: QPointF, *, held: bool) -> None:
        was = self.pointer.drag
        if self.is_dealing or self.locked or not self.pointer.move(point, held=held):
            return
        if was and (drag := self.pointer.drag) and (was.row, was.onto) == (drag.row, drag.onto):
            self._carry(drag)
        else:
            self._show()

    def release(self, point: QPointF) -> None:
        if self.pointer.is_pressed:
            self._act(partial(self.pointer.release, point), keep_pointer=True)

    def interrupt(self) -> None:
        was_dragging = self.pointer.drag is not None
        self.pointer.cancel()
        if was_dragging:
            self._show()

    def _act(self, move: Callable[[], object], *, keep_pointer: bool = False) -> None:
        if self.is_dealing:
            self.table.animator.finish()
        if self.locked:
            return
        if not keep_pointer:
            self.pointer.cancel()
        before, self.notice = self.editor.draft, ""
        move()
        if any(self.editor.draft.rows) or self.editor.selected:
            self.is_declaring = False
        self._show()
        if self.editor.draft != before:
            self.table.sound("place", in_passing=False)
            self._helpers.changed()

    def _moves(self) -> dict[str, Callable[[], object]]:
        editor, draft = self.editor, self.editor.draft
        return {
            "arrange": self._arrange,
            "hint": self._ask_for_hint,
            "declare": self._toggle_declaring,
            "next_suggestion": self._next_suggestion,
            "select": self._select_at_cursor,
            "deselect": partial(editor.select, ()),
            "to_hand": partial(self._send_marked, None),
            "swap_cards": self._swap_marked,
            "swap_rows": lambda: editor.apply(draft.with_middle_and_back_swapped()),
            "sort": lambda: editor.apply(draft.sorted(by_suit=not draft.is_by_suit), keep_selection=True),
            "clear": partial(editor.send, draft.order, None),
            "undo": editor.undo,
            "redo": editor.redo,
            **{name: partial(self.cursor.step, draft, *step) for name, step in ARROWS.items()},
            **{f"to_{row.key}": partial(self._send_marked, row) for row in Row},
            **{f"clear_{row.key}": partial(editor.send, draft.rows[row], None) for row in Row},
            **{kind.key: partial(self._find, kind) for kind in Category},
        }

    def _hint(self) -> None:
        if not self.is_hinted:
            self.is_hinted = True
            self._helpers.hinted()

    def _ask_for_hint(self) -> None:
        if self.coach == "off":
            self.notice = "arrange.coach_off"
        else:
            self._hint()

    def _take(self, play: Play) -> None:
        self._hint()
        self.cursor.shown = False
        if isinstance(play, Setting):
            self.editor.apply(self.editor.draft.set_as(play))
        elif not self.is_declaring:
            self._toggle_declaring()

    def _arrange(self) -> None:
        self._take(Declaration(self.view.hand) if should_declare(self.view) else self.suggestions.result()[0].setting)

    def _toggle_declaring(self) -> None:
        if self.natural is None:
            self.notice = "arrange.no_natural"
            return
        self.is_declaring = not self.is_declaring
        if self.is_declaring:
            self.editor.apply(Draft(as_shown(self.view.hand, self.natural[0])))

    def _take_suggestion(self, place: int) -> None:
        self._take(self.suggestions.result()[place].setting)

    def _next_suggestion(self) -> None:
        settings = [option.setting for option in self.suggestions.result()]
        setting = self.editor.draft.setting
        self._take_suggestion((settings.index(setting) + 1) % len(settings) if setting in settings else 0)

    def _find(self, kind: Category) -> None:
        # Else a number key after a search that found nothing would move the card at the cursor.
        self.cursor = Cursor()
        if kind not in playable_categories(self.editor.ranking):
            self.tell("arrange.no_flush", key=key_label("new_match"))
        elif self.editor.combos(kind):
            self.editor.select_next(kind)
        else:
            self.tell("arrange.none_held", category=category_name(kind).lower())

    def _select_at_cursor(self) -> None:
        self.cursor.shown = True
        if card := self.cursor.card(self.editor.draft):
            self.editor.toggle(card)

    def _send_marked(self, row: Row | None) -> None:
        """The selected cards; with none, the one at the cursor."""
        under = self.cursor.card(self.editor.draft)
        if cards := self.editor.selected or ([under] if under else []):
            self.send(cards, row)
        else:
            self.notice = "arrange.pick_first"

    def _swap_marked(self) -> None:
        marked = set(self.editor.selected)
        if len(marked) == 1 and (under := self.cursor.card(self.editor.draft)):
            marked.add(under)
        if len(marked) == 2:
            self.editor.apply(self.editor.draft.swapped(*marked))
        else:
            self.notice = "arrange.pick_two"

    def _stacked(self) -> list[Card]:
        draft = self.editor.draft
        return [card for cards in (*draft.rows, draft.loose) for card in cards]

    def _show(self) -> None:
        drag, at_cursor = self.pointer.drag, self.cursor.card(self.editor.draft)
        for depth, card in enumerate(self._stacked()):
            item, pose = self.items[card], self.resting_pose(card)
            selected = card in self.editor.selected
            aimed_at = card == (drag.onto if drag else at_cursor)
            item.ring(*[look.GOLD] * (selected or self.is_declaring), *[look.FOCUS] * aimed_at)
            if drag and card in drag.cards:
                continue
            lifted = card == self.pointer.hovered and not selected and self.editor.draft.row_of(card) is None
            item.move(pose.raised(_HOVER_LIFT * lifted), _MOVE)
            item.setZValue(CARDS_Z + 100 + depth)
        if drag:
            self._carry(drag)
        self.controls.show()

    def _carry(self, drag: Drag) -> None:
        for behind, card in enumerate(drag.cards):
            self.items[card].jump(Pose(drag.at.x() + 22 * behind, drag.at.y(), self.resting_pose(card).height))
            self.items[card].setZValue(CARDS_Z + 200 + behind)

    def _deal(self) -> None:
        table, layout = self.table, self.layout
        hands = [[Dealt(self.items[card], self.resting_pose(card), card) for card in self._stacked()]]
        for seat in range(1, len(table.seats)):
            places = zip(table.cards[seat], PLACES, strict=True)
            hands.append([Dealt(item, layout.hidden_card(seat, *place)) for item, place in places])
        for seat, hand in enumerate(hands):
            for depth, dealt in enumerate(hand):
                dealt.item.setZValue(CARDS_Z + depth + (0 if seat else 100))
        table.animator.after(deal(table, DECK_POSE, hands), self._dealt)

    def _dealt(self) -> None:
        self.is_dealing = False
        self._helpers.dealt()
        self.coach_as(self.coach)
        if self.natural:
            note = tr("arrange.natural_note", name=natural_name(self.natural[0]), n=self.natural[1])
            effects.call_out(self.table, tr("showdown.natural_call"), note, self.layout.natural.center(), _NOTICE)
            self.table.sound("bonus")
        self.controls.show()
        if self._offered:
            self.offer(self._offered)
        # The whole deck is readied for the showdown, which tells nothing of the other hands.
        slot, shown = self.layout.slot(Row.FRONT, 0), ShowdownLayout(MIN_WIDTH, MAX_PLAYERS).card(0, Row.FRONT, 0)
        sides = [*((card, slot) for card in self.items), *((card, shown) for card in (None, *DECK))]
        self.table.when_still(partial(self.table.all_cards[0].warm_up, *side) for side in sides)
