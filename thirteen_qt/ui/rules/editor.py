"""Changes one set of rules. It works on the table of their file, so it can make only what a file can hold."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from math import ceil
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QHBoxLayout, QLabel, QLayout, QSpinBox, QVBoxLayout, QWidget

from thirteen_qt.core.cards import FACES, SUITS_AS_SHOWN
from thirteen_qt.core.deal import MAX_PLAYERS
from thirteen_qt.core.deck import MAX_ADDED_SUITS, MAX_JOKERS
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import FRONT_CATEGORIES, SEATS_OF_ONE_DECK, Rules
from thirteen_qt.core.rules_fields import CAPS, FOUL_PRICES, MULTIPLIERS, POINTS
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import WHEELS, Category
from thirteen_qt.rulebook.examples import Scene, Topic, sweep_scene
from thirteen_qt.rulebook.house_rules import MAX_NAME
from thirteen_qt.text import rules as wording
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import card_name, category_name, deck_sentence, natural_name, plain_rules_name, row_name
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets import inputs
from thirteen_qt.ui.widgets.panel import Panel
from thirteen_qt.ui.widgets.worked_duel import WorkedDuel

_NEEDS = (None, "all", "unbeaten", "majority")
_SWEEP_SPANS = {
    "multiplier": MULTIPLIERS,
    "points": POINTS,
    "home_run_multiplier": MULTIPLIERS,
    "home_run_points": POINTS,
}
_ROW_VALUES = (1 + POINTS[0], 1 + POINTS[1])
"""Players count what a row is worth in all, while a file holds only the bonus on top of its 1 point."""
_HORSES = sorted(FACES, key=lambda card: (-card.rank, SUITS_AS_SHOWN.index(card.suit)))
_SCENES = {
    "flush": Scene.FLUSH,
    "wheel": Scene.WHEEL,
    "foul": Scene.FOUL,
    "banker": Scene.TIE,
    "capped": Scene.SWEEP,
    "extra_suits": Scene.COPIES,
    "jokers": Scene.JOKER,
}
"""This is what the duel shows after each of these choices."""
_USUAL_FOUL_PRICE, _USUAL_CAP = 6, 24
_PAGE_HEIGHT = 454


def _show_row_value(box: QSpinBox, value: int) -> None:
    """Shows what a row is worth, in gold if it has a bonus. This does not count as the player's change."""
    if box.value() != value:
        with QSignalBlocker(box):
            box.setValue(value)
    box.setStyleSheet(f"QSpinBox {{ color: {look.GOLD_LIGHT}; font-weight: bold; }}" if value > 1 else "")


class RulesEditor(Panel):
    sheet_width = 868
    padding = 20
    first_focus = "name"

    def __init__(self, window: Window, rules: Rules, taken: Collection[str], saved: Callable[[Rules], object]) -> None:
        super().__init__()
        self._window, self._first, self._taken, self._saved = window, rules, taken, saved
        self._table, self._name, self._tab, self._is_taken = rules.to_table(), plain_rules_name(rules), "bonuses", False
        self._table = {"extra_suits": 0, "jokers": 0} | self._table
        # These two keep their numbers while a rule is switched off.
        self._sweep = {"needs": None, "points": 0, "multiplier": 2, "home_run_multiplier": 1, "home_run_points": 0}
        self._sweep |= self._table.get("sweep", {})
        self._more: dict[str, Any] = {
            "foul": "sum" if isinstance(rules.foul, int) else rules.foul,
            "price": rules.foul if isinstance(rules.foul, int) else _USUAL_FOUL_PRICE,
            "banker": "ties" if rules.banker_wins_ties else "plain" if rules.banker else None,
            "capped": bool(rules.cap),
            "cap": rules.cap or _USUAL_CAP,
            "horse": rules.horse,
        }
        self._topic: Topic = Scene.ORDINARY
        self._topics: dict[str, Topic] = {}
        """This is what the duel shows while a field has the focus, by the field's name."""
        self._row_values: dict[tuple[Row, Category], QSpinBox] = {}
        self._sentences: list[tuple[QLabel, Callable[[Rules], str]]] = []

    @property
    def has_unsaved_work(self) -> bool:
        return self._result() != self._first

    def build(self, column: QVBoxLayout) -> None:
        self._sentences = []
        column.setSpacing(self.px(7))
        name = inputs.name_field(plain_rules_name(self._first), self._name, partial(setattr, self, "_name"), MAX_NAME)
        name.setFixedWidth(self.px(304))
        title = self.label(tr("rules.editor"), "title", wrap=False)
        column.addLayout(self.line(title, None, self.label(tr("editor.name"), "heading", wrap=False), name))
        pages = {
            "bonuses": self._rows,
            "sweeps": self._sweeps,
            "naturals": self._naturals,
            "deck": self._deck,
            "more": self._more_rules,
        }
        tabs = self.choices("tab", {tab: tr(f"rules.{tab}_tab") for tab in pages}, self._tab, self._open_tab)
        self._duel = WorkedDuel(self._result(), self._topic, self._window.table.art.mix, self.scale)
        body = self.line(self.column(tabs, pages[self._tab](), None), self._duel, spacing=16)
        # Every page is as tall as the tallest, so that the tabs stay under the pointer.
        body.addStrut(self.px(_PAGE_HEIGHT))
        column.addLayout(body)
        note = self.label(tr("designer.name_taken") if self._is_taken else tr(f"rules.{self._tab}_note"), "note")
        note.setProperty("role", "error" if self._is_taken else "note")
        footer = self.footer(tr("common.save"), self._save, self.cancel_button())
        footer.takeAt(0)
        footer.insertWidget(0, note, 1)
        column.addLayout(footer)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.FocusIn and watched.objectName() in self._topics:
            self._show(self._topics[watched.objectName()])
        return False

    def _rows(self) -> QLayout:
        table, grid = self._table, QGridLayout()
        grid.setSpacing(self.px(3))
        kinds = [kind for kind in reversed(Category) if table["flush"] or kind is not Category.FLUSH]
        for row in Row:
            grid.addWidget(self.label(row_name(row), "heading", wrap=False), 0, 1 + row, Qt.AlignmentFlag.AlignCenter)
            grid.setColumnStretch(1 + row, 1)
        for line, kind in enumerate(kinds, start=1):
            grid.addWidget(self.label(category_name(kind), wrap=False), line, 0)
            for row in Row if kind in FRONT_CATEGORIES else (Row.MIDDLE, Row.BACK):
                grid.addWidget(self._row_value(row, kind), line, 1 + row)
        grid.setColumnMinimumWidth(0, self.px(130))
        flushes = {False: tr("match.flush_off"), True: tr("match.flush_on")}
        flush = self.field(tr("category.flush"), self._options(table, "flush", flushes))
        wheel = self.field("A-2-3-4-5", self._options(table, "wheel", {key: tr(f"rules.{key}") for key in WHEELS}))
        return self.column(flush, wheel, grid, spacing=5)

    def _row_value(self, row: Row, kind: Category) -> QSpinBox:
        def change(value: int) -> None:
            self._table["bonus"][row.key][kind.key] = value - 1
            # Until it is given a value of its own, five of a kind has the straight flush's.
            for shown in {kind, Category.FIVE_OF_A_KIND} if kind is Category.STRAIGHT_FLUSH else {kind}:
                _show_row_value(self._row_values[row, shown], 1 + self._result().bonus(row, shown))

        box = self._row_values[row, kind] = self.number(f"{row.key}:{kind.key}", _ROW_VALUES, 1, change)
        _show_row_value(box, 1 + self._result().bonus(row, kind))
        return self._watched(box, f"{row_name(row)}, {category_name(kind)}", (row, kind))

    def _sweeps(self) -> QLayout:
        sweep = self._sweep
        needs = self._options(sweep, "needs", {needs: tr(f"rules.when_{needs or 'never'}") for needs in _NEEDS})
        needs.setDirection(QBoxLayout.Direction.TopToBottom)
        needs.setSpacing(self.px(4))
        page = self.column(self.field(tr("rules.sweep_needs"), needs), spacing=9)
        for key, span in _SWEEP_SPANS.items():
            words = tr(f"rules.field_{key}")
            box = self._number("sweep", sweep, key, span, words, sweep_scene(self._result()))
            box.setEnabled(sweep["needs"] is not None)
            page.addLayout(self.line(box, self.label(words, wrap=False), None, spacing=12))
        page.addWidget(self._sentence(wording.sweeps))
        return page

    def _naturals(self) -> QLayout:
        grid, lines = QGridLayout(), ceil(len(Natural) / 2)
        grid.setHorizontalSpacing(self.px(8))
        grid.setVerticalSpacing(self.px(4))
        for place, natural in enumerate(Natural):
            name, (side, line) = natural_name(natural), divmod(place, lines)
            meaning = self.label(tr(f"natural_means.{natural}"), "note")
            box = self._number("natural", self._table["naturals"], natural, POINTS, name, natural)
            grid.addWidget(box, line, 2 * side)
            grid.addLayout(self.column(self.label(name, wrap=False), meaning, spacing=0), line, 2 * side + 1)
            grid.setColumnStretch(2 * side + 1, 1)
        return grid

    def _deck(self) -> QLayout:
        rules, page = self._result(), self.column(spacing=3)
        fields = {"extra_suits": (MAX_ADDED_SUITS, wording.added_suits), "jokers": (MAX_JOKERS, wording.jokers)}
        for key, (most, say) in fields.items():
            counts = self._options(self._table, key, {count: str(count) for count in range(most + 1)})
            page.addLayout(self.field(tr(f"rules.{key}"), counts))
            page.addLayout(self._said_below(say))
        sizes = QGridLayout()
        sizes.setColumnMinimumWidth(0, self.px(90))
        sizes.setColumnStretch(1, 1)
        for line, players in enumerate(range(SEATS_OF_ONE_DECK, MAX_PLAYERS + 1)):
            table = tr("match.player_count" if line else "rules.two_to_four", n=players)
            sizes.addWidget(self.label(table, "small", wrap=False), line, 0, Qt.AlignmentFlag.AlignTop)
            sizes.addWidget(self.label(deck_sentence(rules.deck(players)), "note"), line, 1)
        page.addLayout(sizes)
        return page

    def _more_rules(self) -> QLayout:
        more = self._more
        fouls = self._options(
            more, "foul", {key: tr(f"rules.foul_{key or 'refused'}") for key in (None, "rows", "sum")}
        )
        price = self._number("more", more, "price", FOUL_PRICES, tr("rules.foul_sum"), Scene.FOUL)
        price.setEnabled(more["foul"] == "sum")
        fouls.addWidget(price)
        banks = self._options(
            more, "banker", {key: tr(f"rules.bank_{key or 'none'}") for key in (None, "plain", "ties")}
        )
        caps = self._options(more, "capped", {False: tr("rules.cap_none"), True: tr("rules.cap_at")})
        cap = self._number("more", more, "cap", CAPS, tr("rules.cap"), Scene.SWEEP)
        cap.setEnabled(more["capped"])
        caps.addWidget(cap)
        names = {card: card_name(card) if card else tr("rules.horse_none") for card in (None, *_HORSES)}
        horse = self.drop_down("horse", names, more["horse"], partial(self._change, more, "horse", Scene.SWEEP))
        fields: dict[str, QWidget | QLayout] = {"foul": fouls, "banker": banks, "cap": caps, "horse": horse}
        page = self.column(spacing=3)
        for rule, content in fields.items():
            page.addLayout(self.field(tr(f"rules.{rule}"), content))
            page.addLayout(self._said_below(wording.EXTRA_RULES[rule]))
        return page

    def _said_below(self, say: Callable[[Rules], str]) -> QLayout:
        """Makes room below a field for the sentence that says what it does."""
        said = self.line(self._sentence(say))
        said.setContentsMargins(self.px(96), 0, 0, 0)
        said.addStrut(self.px(54))
        return said

    def _options(self, table: dict[str, Any], key: str, options: Mapping[Any, str]) -> QHBoxLayout:
        line = self.choices(key, options, table[key], partial(self._choose, table, key))
        line.setSpacing(self.px(5))
        for place in range(line.count()):
            if (item := line.itemAt(place)) and (button := item.widget()):
                button.setProperty("small", True)
        return line

    def _number(
        self, group: str, table: dict[str, Any], key: str, span: tuple[int, int], words: str, topic: Topic
    ) -> QSpinBox:
        box = self.number(f"{group}:{key}", span, table.get(key, 0), partial(table.__setitem__, str(key)))
        box.setFixedSize(self.px(62), self.px(27))
        return self._watched(box, words, topic)

    def _watched(self, box: QSpinBox, words: str, topic: Topic) -> QSpinBox:
        """Has the worked duel show `topic` whenever that field is focused or changed."""
        box.setProperty("small", True)
        box.setAccessibleName(words)
        box.installEventFilter(self)
        box.valueChanged.connect(lambda _: self._show(topic))
        self._topics[box.objectName()] = topic
        return box

    def _sentence(self, say: Callable[[Rules], str]) -> QLabel:
        label = self.label(say(self._result()), "small")
        label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._sentences.append((label, say))
        return label

    def _show(self, topic: Topic) -> None:
        self._topic, rules = topic, self._result()
        self._duel.work_out(rules, topic)
        for label, say in self._sentences:
            label.setText(say(rules))

    def _change(self, table: dict[str, Any], key: str, topic: Topic, value: object) -> None:
        table[key] = value
        self._show(topic)

    def _choose(self, table: dict[str, Any], key: str, value: object) -> None:
        table[key] = value
        self._topic = _SCENES.get(key) or sweep_scene(self._result())
        if key == "jokers" and not value:
            self._topic = Scene.ORDINARY
        self.rebuild()

    def _open_tab(self, tab: str) -> None:
        topics: dict[str, Topic] = {
            "sweeps": sweep_scene(self._result()),
            "naturals": Natural.SIX_PAIRS,
            "deck": Scene.JOKER if self._table["jokers"] else Scene.COPIES,
        }
        self._tab, self._topic = tab, topics.get(tab, Scene.ORDINARY if tab == "bonuses" else Scene.SWEEP)
        self.rebuild()

    def _result(self) -> Rules:
        more, name = self._more, inputs.tidy_name(self._name) or plain_rules_name(self._first)
        changed = {
            "name": self._table["name"] if name == plain_rules_name(self._first) else name,
            "sweep": self._sweep["needs"] and self._sweep,
            "foul": more["foul"] and {"pays": more["price"] if more["foul"] == "sum" else more["foul"]},
            "banker": bool(more["banker"]),
            "ties": "banker" if more["banker"] == "ties" else None,
            "cap": more["cap"] if more["capped"] else None,
            "horse": more["horse"] and str(more["horse"]),
        }
        return Rules.from_table({key: value for key, value in (self._table | changed).items() if value is not None})

    def _save(self) -> None:
        self._is_taken = plain_rules_name(self._result()) in self._taken
        if self._is_taken:
            self.rebuild()
        else:
            self.dismiss()
            self._saved(self._result())
