"""Keeps the rows, the buttons and the message line round the player's cards in step with the draft.

A button that can do nothing is hidden, and its key still works.
"""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF

from thirteen_qt.ai.accuracy import loss_scale
from thirteen_qt.ai.advice import MAX_SUGGESTIONS, judged
from thirteen_qt.ai.valuation import Assessment
from thirteen_qt.core.combos import playable_categories
from thirteen_qt.core.setting import Row
from thirteen_qt.text.coach import expected_points, outlook_in_words, suggestion_title
from thirteen_qt.text.fouls import flush_note, foul_comparison, joker_note
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import category_name, natural_name, row_category, row_name
from thirteen_qt.ui.actions import Action, key_label
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.arranging_items import HorsePlate, NaturalPlate, RowItem, SuggestionButton
from thirteen_qt.ui.table.items import Box, Caption
from thirteen_qt.ui.table.layout import ArrangingLayout
from thirteen_qt.ui.table.own_hand import OwnHand
from thirteen_qt.ui.table.pointer import Pointer

_TOOLS = {
    Action.SORT: "sort",
    Action.SWAP_ROWS: "swap",
    Action.CLEAR: "clear",
    Action.UNDO: "undo",
    Action.REDO: "redo",
}
_CLEAR = {row: Action(f"clear_{row.key}") for row in Row}
_CATEGORY_GAP, _LEAST_PADDING, _MOST_PADDING = 6, 9, 36
_GROW = 190
_REDO_WIDTH, _NOTE_HEIGHT = 40, 9


class ArrangingControls:
    def __init__(self, stage: OwnHand, pointer: Pointer, suggest: Callable[[int], object]) -> None:
        self._stage, self._pointer = stage, pointer
        self._categories = playable_categories(stage.rules.ranking, stage.view.deck)
        self._laid_out: ArrangingLayout | None = None
        self.rows = [stage.add(RowItem(row, stage.rules.ranking)) for row in Row]
        self.message = stage.add(Caption(13))
        self.second_message = stage.add(Caption(13))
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
        self.horse: HorsePlate | None = None
        if horse := stage.rules.horse:
            has_copy = stage.view.deck.count(horse) > 1
            self.horse = stage.add(HorsePlate(horse, is_held=horse in stage.view.hand, has_copy=has_copy))
        self.deck: Box | None = None
        if not stage.view.deck.is_standard:
            from thirteen_qt.ui.table.deck_plate import DeckPlate

            self.deck = stage.add(DeckPlate(stage.view.deck, stage.table.art))
        if stage.natural:
            stage.add_button(Action.DECLARE, "star").lit = True
        stage.add_button(Action.HINT, "help")
        stage.add_button(Action.ARRANGE, "wand")
        stage.add_button(Action.ADVANCE, "check", primary=True)

    def refresh(self) -> None:
        stage, layout, buttons = self._stage, self._stage.layout, self._stage.buttons
        self._lay_out(0)
        for row in Row:
            stage.name_button(_CLEAR[row], "", tr("action.clear_row"))
        for action in _TOOLS:
            stage.name_button(action, tr(f"action.{action}"))
        stage.name_button(Action.REDO, "", tr("action.redo"))
        stage.name_button(Action.SWAP_ROWS, tr("action.swap_rows"), tr("keys.swap_rows"))
        if self._natural and stage.natural:
            self._natural.place(layout.natural)
            buttons[Action.DECLARE].change(note=f"{natural_name(stage.natural[0])} +{stage.natural[1]}")
        if self.horse:
            self.horse.place(layout.horse)
            self.horse.setToolTip(self.horse.spoken)
        if self.deck:
            self.deck.place(layout.deck_plate(stage.view.deck, has_horse=self.horse is not None))
            self.deck.setToolTip(self.deck.spoken)
        buttons[Action.ADVANCE].place(layout.main_button)
        buttons[Action.ADVANCE].change(note=key_label(Action.ADVANCE))
        self.show()

    def show(self) -> None:
        stage, editor, buttons = self._stage, self._stage.editor, self._stage.buttons
        if stage.layout != self._laid_out:
            self._lay_out(_GROW)
        assessed = self._assessed()
        self._show_rows(assessed)
        self._show_message(assessed)
        self._show_categories()
        self._show_tools()
        self._show_help()
        self._show_offers()
        confirm = "arrange.confirm_foul" if stage.play and editor.foul else "arrange.confirm"
        stage.name_button(Action.ADVANCE, tr("arrange.declare" if stage.is_declaring else confirm))
        buttons[Action.ADVANCE].change(usable=stage.play is not None and not stage.locked)

    def _lay_out(self, duration: float) -> None:
        """Places the rows. They grow as the last card leaves the hand, and shrink as one comes back."""
        stage = self._stage
        layout = self._laid_out = stage.layout
        starts = [item.frame for item in self.rows]

        def step(progress: float) -> None:
            for item, start in zip(self.rows, starts, strict=True):
                end = layout.row(item.row)
                top, bottom = (
                    (start.top() - end.top()) * (1 - progress),
                    (start.bottom() - end.bottom()) * (1 - progress),
                )
                item.place(end.adjusted(0, top, 0, bottom))

        for row, item in zip(Row, self.rows, strict=True):
            middle = layout.row(row).center()
            slots = [layout.slot(row, place).rect.translated(-middle) for place in range(row.size)]
            item.change(slots=slots, cards_width=layout.cards_width)
            stage.buttons[_CLEAR[row]].place(layout.clear_button(row))
        self.message.place(layout.message)
        self.second_message.place(layout.second_message)
        if duration:
            stage.table.animator.play(self, duration, step)
        else:
            step(1)

    def _assessed(self) -> Assessment | None:
        """Returns the coach's figures for a finished setting, or None unless the player has asked for help."""
        stage = self._stage
        if stage.is_hinted and stage.coach != "off" and (setting := stage.editor.legal_setting):
            review = judged(setting, stage.rules, stage.view.players, stage.view.is_banker)
            return review.played if review else None
        return None

    def _show_tools(self) -> None:
        """Shows the tools that can be used.

        Each has a place of its own, so a click that is meant for one cannot land on another.
        """
        stage, editor, buttons = self._stage, self._stage.editor, self._stage.buttons
        draft, history, layout = editor.draft, editor.history, stage.layout
        wanted = {
            Action.SORT: bool(draft.loose),
            Action.UNDO: history.can_undo or history.can_redo,
            Action.REDO: history.can_undo or history.can_redo,
            # A single row is cleared by its own button.
            Action.CLEAR: sum(map(bool, draft.rows)) > 1,
            # A finished setting could only be swapped into a foul.
            Action.SWAP_ROWS: bool(draft.rows[Row.MIDDLE]) and editor.legal_setting is None,
        }
        for action, is_wanted in wanted.items():
            buttons[action].setVisible(is_wanted)
        line = layout.tool(1)
        buttons[Action.UNDO].place(line.adjusted(0, 0, -_REDO_WIDTH - 4, 0))
        buttons[Action.REDO].place(line.adjusted(line.width() - _REDO_WIDTH, 0, 0, 0))
        buttons[Action.UNDO].change(usable=history.can_undo)
        buttons[Action.REDO].change(usable=history.can_redo)
        buttons[Action.SWAP_ROWS].place(layout.tool(2))
        buttons[Action.CLEAR].place(layout.tool(3))
        buttons[Action.SORT].place(layout.tool(0))
        stage.name_button(Action.SORT, tr("arrange.sort_by_rank" if draft.is_by_suit else "arrange.sort_by_suit"))

    def _if_rated(self, key: str) -> str:
        return tr(key) if self._stage.is_rated else ""

    def _show_help(self) -> None:
        """Labels the Hint and Arrange buttons. If using one would cost a star of the tour, both say so."""
        stage, buttons = self._stage, self._stage.buttons
        star = tr("tour.costs_a_star") if stage.help_costs_a_star and not stage.is_hinted else ""
        for action, tip in ((Action.HINT, "arrange.hint_tip"), (Action.ARRANGE, "arrange.auto_tip")):
            stage.name_button(action, tr(f"action.{action}"), "\n".join(filter(None, (star, self._if_rated(tip)))))
        buttons[Action.HINT].change(note=star or self._if_rated("arrange.hint_note"))
        buttons[Action.ARRANGE].change(note=star)
        taller = _NOTE_HEIGHT if star else 0
        buttons[Action.HINT].place(stage.layout.hint_button.translated(0, -taller))
        buttons[Action.ARRANGE].place(stage.layout.arrange_button.adjusted(0, -taller, 0, 0))

    def _show_offers(self) -> None:
        """Lays out the right column: the button that declares a natural, and the suggestions or the Hint button."""
        stage, buttons = self._stage, self._stage.buttons
        is_coached = stage.coach != "off" and not stage.is_dealing
        options = stage.hints.suggestions if is_coached and stage.is_hinted and stage.hints.are_ready else []
        tip = f"{tr('action.next_suggestion')}  [{key_label(Action.NEXT_SUGGESTION)}]"
        column: list[Box] = []
        if self._natural:
            self._natural.setVisible(stage.is_declaring)
            stage.name_button(Action.DECLARE, tr("arrange.decline" if stage.is_declaring else "action.declare"))
            column.append(buttons[Action.DECLARE])
        can_ask = is_coached and not stage.is_hinted
        buttons[Action.HINT].setVisible(can_ask)
        for button, option in zip(self.suggestions[: MAX_SUGGESTIONS - len(column)], options, strict=False):
            is_laid = option.setting.has_rows_of(stage.editor.draft.setting)
            # Declaring the natural may be better than even the first suggestion.
            is_hedged = stage.natural and option is options[0] and option.standing
            standing = tr("standing.best_rows") if is_hedged else suggestion_title(option.standing)
            button.change(option=option, standing=standing, lit=is_laid)
            button.setToolTip("\n".join([*button.in_full, tip]))
            column.append(button)
        for offer in self.suggestions:
            offer.setVisible(offer in column)
        for place, box in enumerate(column):
            box.place(stage.layout.suggestion(place, len(column) + can_ask))
        self._title.place(stage.layout.suggestions_title(len(column)))
        self._title.change(text=self._if_rated("arrange.hinted") if stage.is_hinted else "")

    def _show_rows(self, assessed: Assessment | None) -> None:
        stage, editor = self._stage, self._stage.editor
        foul, drag = editor.foul, self._pointer.drag
        faults = {foul.stronger: "too_strong", foul.weaker: "too_weak"} if foul else {}
        moving = set(drag.cards) if drag else editor.selected
        for row, cards in zip(Row, editor.draft.rows, strict=True):
            made = row_category(cards, editor.ranking) if cards else None
            arriving = len(moving - set(cards))
            self.rows[row].change(
                cards=cards,
                chance=assessed.chances[row] if assessed and assessed.chances else None,
                full=len(cards) == row.size,
                bonus=0 if made is None else stage.rules.bonus(row, made),
                fault=faults.get(row, ""),
                inviting=arriving > 0 and (arriving <= row.size - len(cards) or len(moving) == row.size),
                aimed_at=drag is not None and drag.row is row and drag.onto is None,
            )
            stage.buttons[_CLEAR[row]].setVisible(bool(cards))

    def _show_message(self, assessed: Assessment | None) -> None:
        stage, editor = self._stage, self._stage.editor
        draft = editor.draft
        note = flush_note(draft.rows, editor.ranking)
        no_flush = tr("arrange.no_flush", note=note, key=key_label(Action.NEW_MATCH)) if note else ""
        if stage.notice:
            text, tone = tr(stage.notice, **stage.notice_values), "notice"
        elif stage.natural and not any(draft.rows) and not editor.selected:
            offer = "arrange.declaring" if stage.is_declaring else "arrange.natural_offer"
            text, tone = tr(offer, name=natural_name(stage.natural[0]), key=key_label(Action.DECLARE)), "notice"
        elif foul := editor.foul:
            text, tone = foul_comparison(foul, draft.rows, editor.ranking), "foul"
        elif no_flush and draft.loose:
            text, tone = no_flush, "notice"
        elif editor.selected:
            text, tone = tr("arrange.hint_place" if draft.loose else "arrange.hint_swap"), ""
        elif assessed:
            outlook, worth = (
                outlook_in_words(assessed.expected, loss_scale(stage.rules, stage.view.players)),
                expected_points(assessed.expected),
            )
            text, tone = tr("coach.prospects", outlook=outlook, worth=worth), ""
        elif any(draft.rows) and (row := draft.next_open_row()) is not None:
            text, tone = tr("arrange.hint_double", row=row_name(row).lower()), ""
        else:
            text, tone = tr("arrange.hint_pick" if draft.loose else "arrange.hint_ready"), ""
        self.message.change(text=text, tone=tone)
        # With every card placed, a note has the hand's room, and can stand beside a foul that it explains.
        by_joker = joker_note(editor.foul, draft.rows, editor.ranking) if editor.foul else ""
        self.second_message.change(text="" if draft.loose else by_joker or no_flush, tone="notice")

    def _show_categories(self) -> None:
        """Shows a button for each category that the hand holds, from the weakest."""
        stage, editor, bar = self._stage, self._stage.editor, self._stage.layout.categories
        found = {kind: editor.offers(kind) if editor.draft.loose else [] for kind in self._categories}
        for kind, offers in found.items():
            stage.buttons[Action(kind.key)].setVisible(bool(offers))
        names = {kind: category_name(kind) for kind in found if found[kind]}
        if not names:
            return
        widths = [look.text_width(name, 13) for name in names.values()]
        # Larger text shrinks again by the same share in every button.
        room = bar.width() - _CATEGORY_GAP * (len(names) - 1)
        widths = [width * min(1, (room - _LEAST_PADDING * len(names)) / sum(widths)) for width in widths]
        padding = min(_MOST_PADDING, (room - sum(widths)) / len(names))
        left = bar.left() + (room - sum(widths) - padding * len(names)) / 2
        for (kind, name), width in zip(names.items(), widths, strict=True):
            button = stage.buttons[Action(kind.key)]
            stage.name_button(Action(kind.key), name, tr("arrange.find", category=name.lower()))
            button.change(lit=editor.selected in map(frozenset, found[kind]))
            button.place(QRectF(left, bar.top(), width + padding, bar.height()))
            left += width + padding + _CATEGORY_GAP
