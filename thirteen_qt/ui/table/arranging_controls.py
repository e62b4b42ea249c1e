"""The rows, buttons and message line round the player's cards, kept true to the draft."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF

from thirteen_qt.ai.advice import MAX_SUGGESTIONS, judged
from thirteen_qt.core.combos import playable_categories
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category, is_suited
from thirteen_qt.ui.actions import Action, key_label
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.arranging_items import HorsePlate, NaturalPlate, RowItem, SuggestionButton
from thirteen_qt.ui.table.items import Box, Caption
from thirteen_qt.ui.table.own_hand import OwnHand
from thirteen_qt.ui.table.pointer import Pointer
from thirteen_qt.ui.text.coach import rough_note
from thirteen_qt.ui.text.language import tr
from thirteen_qt.ui.text.phrasing import category_name, foul_reason, made_by, natural_name, percent, signed_fraction

_TOOLS = {
    Action.SORT: "sort",
    Action.SWAP_ROWS: "swap",
    Action.CLEAR: "clear",
    Action.UNDO: "undo",
    Action.REDO: "redo",
}
_CLEAR = {row: Action(f"clear_{row.key}") for row in Row}
_CATEGORY_GAP, _LEAST_PADDING = 4, 9


class ArrangingControls:
    def __init__(self, stage: OwnHand, pointer: Pointer, suggest: Callable[[int], object]) -> None:
        self._stage, self._pointer = stage, pointer
        self._categories = playable_categories(stage.rules.ranking)
        self.rows = [stage.add(RowItem(row)) for row in Row]
        self.message = stage.add(Caption(13))
        self.flush_note = stage.add(Caption(13))
        self._title = stage.add(Caption(12, look.MUTED))
        self.suggestions = [
            stage.add(SuggestionButton(partial(suggest, place), stage.rules.ranking), 1)
            for place in range(MAX_SUGGESTIONS)
        ]
        for action, icon in _TOOLS.items():
            stage.add_button(action, icon)
        for row in Row:
            stage.add_button(_CLEAR[row], "close")
        for kind in self._categories:
            stage.add_button(Action(kind.key))
        self._natural = stage.add(NaturalPlate(*stage.natural), 0.5) if stage.natural else None
        horse = stage.rules.horse
        self.horse = stage.add(HorsePlate(horse, is_held=horse in stage.view.hand)) if horse else None
        if stage.natural:
            stage.add_button(Action.DECLARE, "star").lit = True
        stage.add_button(Action.HINT, "help")
        stage.add_button(Action.ARRANGE, "wand")
        stage.add_button(Action.ADVANCE, "check", primary=True)

    def refresh(self) -> None:
        stage, layout, buttons = self._stage, self._stage.layout, self._stage.buttons
        for row, item in zip(Row, self.rows, strict=True):
            item.place(layout.row(row))
            item.change(slots=[layout.slot(row, place).rect for place in range(row.size)])
            buttons[_CLEAR[row]].place(layout.clear_button(row))
            stage.name_button(_CLEAR[row], "", tr("action.clear_row"))
        for place, action in enumerate(_TOOLS):
            buttons[action].place(layout.tool(place))
            stage.name_button(action, tr(f"action.{action}"))
        stage.name_button(Action.SWAP_ROWS, tr("action.swap_rows"), tr("keys.swap_rows"))
        stage.name_button(Action.HINT, tr("action.hint"), self._if_rated("arrange.hint_tip"))
        buttons[Action.HINT].change(note=self._if_rated("arrange.hint_note"))
        if self._natural and stage.natural:
            self._natural.place(layout.natural)
            buttons[Action.DECLARE].change(note=f"{natural_name(stage.natural[0])} +{stage.natural[1]}")
        for button in self.suggestions:
            button.setToolTip(f"{tr('arrange.suggestions')}  [{key_label(Action.NEXT_SUGGESTION)}]")
        if self.horse:
            self.horse.place(layout.horse)
            self.horse.setToolTip(self.horse.spoken)
        self._title.place(layout.suggestions_title)
        self.message.place(layout.message)
        self.flush_note.place(layout.message.translated(0, 120))
        buttons[Action.ARRANGE].place(layout.arrange_button)
        stage.name_button(Action.ARRANGE, tr("action.arrange"), self._if_rated("arrange.auto_tip"))
        buttons[Action.ADVANCE].place(layout.main_button)
        buttons[Action.ADVANCE].change(note=key_label(Action.ADVANCE))
        self._place_categories(layout.categories)
        self.show()

    def show(self) -> None:
        stage, editor, buttons = self._stage, self._stage.editor, self._stage.buttons
        draft = editor.draft
        self._show_rows()
        self._show_message()
        for kind in self._categories:
            found = [frozenset(combo) for combo in editor.combos(kind)]
            buttons[Action(kind.key)].change(usable=bool(found), lit=editor.selected in found)
        self._show_offers()
        confirm = "arrange.confirm_foul" if stage.play and editor.foul else "arrange.confirm"
        stage.name_button(Action.ADVANCE, tr("arrange.declare" if stage.is_declaring else confirm))
        stage.name_button(Action.SORT, tr("arrange.sort_by_rank" if draft.is_by_suit else "arrange.sort_by_suit"))
        buttons[Action.SORT].change(usable=bool(draft.loose))
        buttons[Action.SWAP_ROWS].change(usable=any(draft.rows[1:]))
        buttons[Action.CLEAR].change(usable=any(draft.rows))
        buttons[Action.UNDO].change(usable=editor.history.can_undo)
        buttons[Action.REDO].change(usable=editor.history.can_redo)
        buttons[Action.ADVANCE].change(usable=stage.play is not None and not stage.locked)

    def _if_rated(self, key: str) -> str:
        return tr(key) if self._stage.is_rated else ""

    def _show_offers(self) -> None:
        """The column of the natural, and of the suggestions or the button that asks for them."""
        stage, buttons = self._stage, self._stage.buttons
        is_coached = stage.coach != "off" and not stage.is_dealing
        options = stage.hints.suggestions if is_coached and stage.is_hinted and stage.hints.are_ready else []
        column: list[Box] = []
        if self._natural:
            self._natural.setVisible(stage.is_declaring)
            stage.name_button(Action.DECLARE, tr("arrange.decline" if stage.is_declaring else "action.declare"))
            column.append(buttons[Action.DECLARE])
        if is_coached and not stage.is_hinted:
            column.append(buttons[Action.HINT])
        for button, option in zip(self.suggestions[: MAX_SUGGESTIONS - len(column)], options, strict=False):
            button.change(option=option, lit=option.setting == stage.editor.draft.setting)
            column.append(button)
        for offer in (buttons[Action.HINT], *self.suggestions):
            offer.setVisible(offer in column)
        for place, box in enumerate(column):
            box.place(stage.layout.suggestion(place, len(column)))
        self._title.change(text=self._if_rated("arrange.hinted") if stage.is_hinted else "")

    def _show_rows(self) -> None:
        stage, editor = self._stage, self._stage.editor
        foul, drag = editor.foul, self._pointer.drag
        faults = {foul.stronger: "too_strong", foul.weaker: "too_weak"} if foul else {}
        moving = set(drag.cards) if drag else editor.selected
        for row, cards in zip(Row, editor.draft.rows, strict=True):
            made = made_by(cards, editor.ranking) if cards else None
            arriving = len(moving - set(cards))
            self.rows[row].change(
                made=made,
                cards=cards,
                full=len(cards) == row.size,
                bonus=0 if made is None else stage.rules.bonus(row, made),
                fault=faults.get(row, ""),
                inviting=arriving > 0 and (arriving <= row.size - len(cards) or len(moving) == row.size),
                aimed_at=drag is not None and drag.row is row and drag.onto is None,
            )
            stage.buttons[_CLEAR[row]].setVisible(bool(cards))

    def _show_message(self) -> None:
        stage, editor = self._stage, self._stage.editor
        draft = editor.draft
        uncounted_flush = any(
            is_suited(cards) and made_by(cards, editor.ranking) is Category.HIGH_CARD for cards in draft.rows
        )
        no_flush = tr("arrange.no_flush", key=key_label(Action.NEW_MATCH)) if uncounted_flush else ""
        rough = ""
        if stage.notice:
            text, tone = tr(stage.notice, **stage.notice_values), "notice"
        elif stage.natural and not any(draft.rows) and not editor.selected:
            offer = "arrange.declaring" if stage.is_declaring else "arrange.natural_offer"
            text, tone = tr(offer, name=natural_name(stage.natural[0]), key=key_label(Action.DECLARE)), "notice"
        elif foul := editor.foul:
            text, tone = foul_reason(foul, draft.rows, editor.ranking), "foul"
        elif no_flush and draft.loose:
            text, tone = no_flush, "notice"
        elif editor.selected:
            text, tone = tr("arrange.hint_place" if draft.loose else "arrange.hint_swap"), ""
        elif stage.is_hinted and stage.coach != "off" and (setting := editor.legal_setting):
            _, expected, chances = judged(setting, stage.rules, stage.view.players, stage.view.is_banker).played
            rows = dict(zip(("front", "middle", "back"), map(percent, chances or ()), strict=True))
            text, tone = tr("coach.prospects", points=signed_fraction(expected), **rows), ""
            rough = rough_note(stage.rules)
        else:
            text, tone = tr("arrange.hint_pick" if draft.loose else "arrange.hint_ready"), ""
        self.message.change(text=text, tone=tone)
        # With every card placed, the note has the hand's room, and can stand beside a foul that it explains.
        self.flush_note.change(text="" if draft.loose else no_flush or rough, tone="notice")

    def _place_categories(self, bar: QRectF) -> None:
        names = [category_name(kind) for kind in self._categories]
        widths = [look.text_width(name, 12) for name in names]
        # Larger text shrinks again by the same share in every button.
        room = bar.width() - (_CATEGORY_GAP + _LEAST_PADDING) * len(names)
        widths = [width * min(1, room / sum(widths)) for width in widths]
        padding = (bar.width() - sum(widths) - _CATEGORY_GAP * (len(names) - 1)) / len(names)
        left = bar.left()
        for kind, name, width in zip(self._categories, names, widths, strict=True):
            self._stage.name_button(Action(kind.key), name, tr("arrange.find", category=name.lower()))
            self._stage.buttons[Action(kind.key)].change(size=13 if padding > 18 else 12)
            self._stage.buttons[Action(kind.key)].place(QRectF(left, bar.top(), width + padding, bar.height()))
            left += width + padding + _CATEGORY_GAP
