"""The stage on which the player sets a hand. It carries out each action, and puts each card in its place."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF

from thirteen_qt.core.cards import FACES, JOKER, Card, told_apart
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.draft import Draft
from thirteen_qt.core.naturals import as_shown
from thirteen_qt.core.setting import Play, Row, Setting
from thirteen_qt.core.strength import Category, with_jokers_played
from thirteen_qt.runner.thinking import Hints
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import card_name, cards_in_words, category_name, natural_name, row_name
from thirteen_qt.ui.actions import ARROWS, Action, key_label
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table import effects
from thirteen_qt.ui.table.arranging_controls import ArrangingControls
from thirteen_qt.ui.table.card_item import CardItem
from thirteen_qt.ui.table.cloth import CARDS_Z
from thirteen_qt.ui.table.cursor import Cursor
from thirteen_qt.ui.table.dealing import Dealt, deal
from thirteen_qt.ui.table.flight import origin
from thirteen_qt.ui.table.layout import DECK_POSE, PLACES, Pose
from thirteen_qt.ui.table.own_hand import OwnHand
from thirteen_qt.ui.table.pointer import Drag, Pointer
from thirteen_qt.ui.table.scene import TableScene

_MOVE, _GATHER, _NOTICE = 190, 260, 1600
_HOVER_LIFT = 5


class Helpers(NamedTuple):
    """The hints for the stage, and what it calls when the draft changes, the deal ends and the first hint is taken."""

    hints: Hints
    changed: Callable[[], object]
    dealt: Callable[[], object]
    hinted: Callable[[], object]


class ArrangingStage(OwnHand):
    def __init__(
        self, table: TableScene, draft: Draft, view: SeatView, helpers: Helpers, coach: str, *, is_hinted: bool = False
    ) -> None:
        super().__init__(table, draft, view, helpers.hints, coach)
        self._helpers, self.is_hinted = helpers, is_hinted
        self.items = dict(zip(draft.order, table.cards[0], strict=True))
        self.pointer, self.cursor = Pointer(self), Cursor()
        self._offered: Play | None = None
        self.controls = ArrangingControls(self, self.pointer, self.suggest)

    @property
    def announcement(self) -> str:
        if self.is_dealing:
            return ""
        if (card := self.cursor.card(self.editor.draft)) and not self.notice and not self.editor.foul:
            return self.card_words(self.items[card])
        held = [row.spoken for row in self.controls.rows if row.cards]
        cards = sorted(self.editor.selected)
        selected = [tr("spoken.selected", card=cards_in_words(cards))] if cards else []
        hand = [] if held or selected else [tr("spoken.hand", cards=cards_in_words(self.editor.draft.loose))]
        messages = self.controls.message.text, self.controls.second_message.text
        return " ".join([*hand, *selected, *held, *messages]).strip()

    def card_words(self, item: CardItem) -> str:
        if item.card is None:
            return ""
        row = self.editor.draft.row_of(item.card)
        name = card_name(item.card)
        if item.card.is_joker and item.stands_for:
            name = tr("suit.joker_as", card=card_name(item.stands_for))
        if item.card.copy_number > 1:
            # A screen reader says nothing when the cursor moves and the words stay the same.
            name = tr("spoken.copy", card=name, n=item.card.copy_number)
        words = tr("spoken.card", card=name, place=tr("spoken.in_hand") if row is None else row_name(row))
        return tr("spoken.selected", card=words) if item.card in self.editor.selected else words

    def coach_as(self, coach: str) -> None:
        self.coach = coach
        if coach == "always" and not self.is_dealing:
            self._hint()
        self.controls.show()

    def explain_why_not(self) -> None:
        """Tells the player why the hand cannot be confirmed yet."""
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
            table.seats[seat].change(holds_cards=self.layout.is_big and seat > 0)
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

    def offer(self, play: Play) -> None:
        """Lays out a play that the player's own bot proposes, unless the player has already moved a card."""
        is_new, self._offered = play != self._offered, play
        if is_new and not any(self.editor.draft.rows) and not self.editor.history.can_undo:
            self._act(partial(self._take, play))

    def suggest(self, place: int) -> None:
        self._act(lambda: self._take(self.hints.suggestions[place].setting))

    def would_be_first_help(self, action: Action) -> bool:
        return not self.is_hinted and action in (Action.ARRANGE, Action.HINT, Action.NEXT_SUGGESTION)

    def perform(self, action: Action) -> None:
        if move := self._moves().get(action):
            self._act(move)

    def tell(self, notice: str, **values: object) -> None:
        super().tell(notice, **values)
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

    def _moves(self) -> dict[Action | None, Callable[[], object]]:
        editor, draft = self.editor, self.editor.draft
        return {
            Action.ARRANGE: lambda: self._take(self.hints.best),
            Action.HINT: self._ask_for_hint,
            Action.DECLARE: self._toggle_declaring,
            Action.NEXT_SUGGESTION: lambda: self._take(self.hints.after(draft.setting)),
            Action.SELECT: self._select_at_cursor,
            Action.DESELECT: partial(editor.select, ()),
            Action.TO_HAND: partial(self._send_marked, None),
            Action.SWAP_CARDS: self._swap_marked,
            Action.SWAP_ROWS: editor.swap_rows,
            Action.SORT: editor.sort,
            Action.CLEAR: partial(editor.send, draft.order, None),
            Action.UNDO: editor.undo,
            Action.REDO: editor.redo,
            **{name: partial(self.cursor.step, draft, *step) for name, step in ARROWS.items()},
            **{Action(f"to_{row.key}"): partial(self._send_marked, row) for row in Row},
            **{Action(f"clear_{row.key}"): partial(editor.send, draft.rows[row], None) for row in Row},
            **{Action(kind.key): partial(self._find, kind) for kind in list(Category)[1:]},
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

    def _toggle_declaring(self) -> None:
        if self.natural is None:
            self.notice = "arrange.no_natural"
            return
        self.is_declaring = not self.is_declaring
        if self.is_declaring:
            self.editor.apply(Draft(told_apart(as_shown(self.view.hand, self.natural[0]))))

    def _find(self, kind: Category) -> None:
        # The cursor is reset, or a number key after a search that found nothing would move the card under it.
        self.cursor = Cursor()
        if kind is Category.FLUSH and not self.editor.ranking.flush:
            self.tell("arrange.no_flush", note=tr("foul.no_flush"), key=key_label(Action.NEW_MATCH))
        elif found := self.editor.offers(kind):
            self.editor.cycle(found)
        else:
            self.tell("arrange.none_held", category=category_name(kind).lower())

    def _select_at_cursor(self) -> None:
        self.cursor.shown = True
        if card := self.cursor.card(self.editor.draft):
            self.editor.toggle(card)

    def _send_marked(self, row: Row | None) -> None:
        """Moves the selected cards to that row, or with none selected the card at the cursor. None is the hand."""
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

    def _show(self) -> None:
        drag, at_cursor = self.pointer.drag, self.cursor.card(self.editor.draft)
        for depth, card in enumerate(self.stacked):
            item, pose = self.items[card], self.resting_pose(card)
            selected = card in self.editor.selected
            aimed_at = card == (drag.onto if drag else at_cursor)
            rings = []
            if selected or self.is_declaring:
                rings.append(look.GOLD)
            elif card.face == self.rules.horse:
                rings.append(look.HORSE)
            if aimed_at:
                rings.append(look.FOCUS)
            item.ring(*rings)
            if drag and card in drag.cards:
                continue
            lifted = card == self.pointer.hovered and not selected and self.editor.draft.row_of(card) is None
            item.move(pose.raised(_HOVER_LIFT) if lifted else pose, _MOVE)
            item.setZValue(CARDS_Z + 100 + depth)
        if drag:
            self._carry(drag)
        self._show_what_jokers_stand_for()
        self.controls.show()

    def _show_what_jokers_stand_for(self) -> None:
        played: dict[Card, Card] = {}
        for row in self.editor.draft.rows:
            played |= dict(zip(row, with_jokers_played(row, self.editor.ranking), strict=True))
        for card, item in self.items.items():
            item.stand_for(played.get(card))

    def _carry(self, drag: Drag) -> None:
        for behind, card in enumerate(drag.cards):
            self.items[card].jump(Pose(drag.at.x() + 22 * behind, drag.at.y(), self.resting_pose(card).height))
            self.items[card].setZValue(CARDS_Z + 200 + behind)

    def _deal(self) -> None:
        table, layout = self.table, self.layout
        hands = [[Dealt(self.items[card], self.resting_pose(card), card) for card in self.stacked]]
        for seat in range(1, len(table.seats)):
            places = zip(table.cards[seat], PLACES, strict=True)
            hands.append([Dealt(item, layout.hidden_card(seat, *place)) for item, place in places])
            for item, (row, place) in zip(table.cards[seat], PLACES, strict=True):
                # At a big table a row is one pile, and the cards under its top one would only slow each frame.
                item.setVisible(not layout.is_big or place == row.size - 1)
        for seat, hand in enumerate(hands):
            for depth, dealt in enumerate(hand):
                dealt.item.setZValue(CARDS_Z + depth + (0 if seat else 100))
        self._show_what_jokers_stand_for()
        table.animator.after(deal(table, DECK_POSE, hands), self._dealt)

    def _dealt(self) -> None:
        self.is_dealing = False
        self._show()
        self._helpers.dealt()
        self.coach_as(self.coach)
        if self.natural:
            note = tr("arrange.natural_note", name=natural_name(self.natural[0]), n=self.natural[1])
            effects.call_out(self.table, tr("showdown.natural_call"), note, self.layout.natural.center(), _NOTICE)
            self.table.sound("bonus")
        self.controls.show()
        from thirteen_qt.ui.table.showdown import card_heights

        # The whole deck is drawn ahead for the showdown. Drawing all of it gives nothing of the other hands away.
        sides: list[tuple[Card | None, Pose]] = [(card, self.layout.slot(Row.FRONT, 0)) for card in self.items]
        faces = (None, *FACES, JOKER) if self.view.deck.jokers else (None, *FACES)
        sides += [(card, Pose(0, 0, height)) for height in card_heights(len(self.table.seats)) for card in faces]
        self.table.when_still(partial(self.table.all_cards[0].warm_up, *side) for side in sides)


class PracticeStage(ArrangingStage):
    """The arranging stage of a practice hand, which is not rated and has a button to leave."""

    def enter(self) -> None:
        self.is_rated = False
        self.add_button(Action.EARLIER_MATCH, "undo").note = key_label(Action.EARLIER_MATCH)
        super().enter()
        self._place_way_out()

    def refresh(self) -> None:
        super().refresh()
        self._place_way_out()

    def _place_way_out(self) -> None:
        self.buttons[Action.EARLIER_MATCH].place(self.layout.leave_button)
        self.name_button(Action.EARLIER_MATCH, tr("practice.leave"))
