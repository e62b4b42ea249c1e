"""Lists the presets and the players' own rules, and copies, edits, exports and imports them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QVBoxLayout

from thirteen_qt.core.rules import Rules
from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.rulebook import house_rules
from thirteen_qt.rulebook.presets import preset_ids
from thirteen_qt.runner.match_setup import known_rules
from thirteen_qt.system.files import file_stem, numbered_name
from thirteen_qt.text.language import current_language, tr
from thirteen_qt.text.phrasing import plain_rules_name, rules_name, write_failure
from thirteen_qt.text.rules import full_description
from thirteen_qt.ui.shell.save_as import save_as
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.widgets import file_dialogs
from thirteen_qt.ui.widgets.listing import Cell, Listing
from thirteen_qt.ui.widgets.panel import Panel


def import_rules(window: Window, saving: Saving, path: Path) -> None:
    known = known_rules(saving.store)
    try:
        rules = house_rules.as_newcomer(house_rules.read_file(path), known, current_language())
    except FieldErrors as error:
        window.tell(tr("addons.not_added"), tr("rules.bad_file", name=path.name), "\n".join(error.faults))
        return
    if rules.id not in known:
        saving.store.save_rules(rules)
    window.toast.say(tr("rules.known" if rules.id in known else "rules.added", name=rules_name(rules)))
    if window.panels and isinstance(top := window.panels[-1], RulesPanel):
        top.show_rules(rules)


class RulesPanel(Panel):
    sheet_width = 820
    first_focus = "listing"

    def __init__(
        self,
        window: Window,
        saving: Saving,
        rules: Rules,
        chosen: Callable[[Rules], object],
        edited: Callable[[Rules], object],
    ) -> None:
        super().__init__()
        self._window, self._saving, self._chosen, self._edited = window, saving, chosen, edited
        self.rules = rules

    def build(self, column: QVBoxLayout) -> None:
        self._known = known_rules(self._saving.store)
        listed = list(self._known.values())
        column.addWidget(self.label(tr("rules.title"), "title"))
        listing = Listing.of(self, {tr("match.rules"): 0}, [[Cell(rules_name(rules))] for rules in listed], 10)
        listing.setFixedWidth(self.px(250))
        self._text = self.text_box("", 1)
        self._text.setFixedHeight(listing.height())
        self._text.setAccessibleName(tr("rules.title"))
        column.addLayout(self.line(listing, self._text, spacing=12))
        commands: dict[str, tuple[str, Callable[[], object]]] = {
            "copy": ("plus", self._copy),
            "edit": ("pencil", lambda: self._edit(self.rules)),
            "delete": ("trash", self._delete),
            "share": ("export", self._share),
            "open": ("paste", self._open),
        }
        buttons = [self.small_button(name, tr(f"rules.{name}"), *command) for name, command in commands.items()]
        self._for_own = buttons[1:3]
        column.addLayout(self.line(*buttons[:3], None, *buttons[3:], spacing=6))
        column.addLayout(
            self.footer(tr("rules.play"), self._play, self.button("cancel", tr("common.close"), self.dismiss))
        )
        listing.chosen.connect(lambda line: self._describe(listed[line]))
        listing.choose(list(self._known).index(self.rules.id) if self.rules.id in self._known else 0)

    def show_rules(self, rules: Rules) -> None:
        self.rules = rules
        self.rebuild()

    def _describe(self, rules: Rules) -> None:
        self.rules = rules
        self._text.setPlainText(full_description(rules))
        for button in self._for_own:
            button.setEnabled(rules.id not in preset_ids())

    def _names_besides(self, rules_id: str) -> set[str]:
        return {plain_rules_name(rules) for key, rules in self._known.items() if key != rules_id}

    def _copy(self) -> None:
        name = numbered_name(tr("rules.default_name"), self._names_besides("").__contains__)
        self._edit(house_rules.named_copy(self.rules, name))

    def _edit(self, rules: Rules) -> None:
        from thirteen_qt.ui.rules.editor import RulesEditor

        def save(edited: Rules) -> None:
            self._saving.store.save_rules(edited)
            self.show_rules(edited)
            self._edited(edited)

        taken = self._names_besides(rules.id)
        self._window.open(
            RulesEditor(self._window, rules, taken, lambda edited: self._saving.attempt(partial(save, edited)))
        )

    def _delete(self) -> None:
        def delete() -> None:
            self._saving.store.delete_rules(self.rules.id)
            self.rebuild()

        answers = {tr("rules.delete"): partial(self._saving.attempt, delete), tr("designer.keep_it"): None}
        self._window.ask(tr("designer.delete_title", name=rules_name(self.rules)), tr("rules.delete_text"), answers)

    def _share(self) -> None:
        def write(path: Path) -> None:
            try:
                house_rules.write_file(self.rules, path)
            except OSError as error:
                self._window.tell(tr("common.failed"), write_failure(error, path))
            else:
                self._window.toast.say(tr("export.done", path=path))

        save_as(self._window, tr("rules.title"), file_stem(plain_rules_name(self.rules)), "toml", write)

    def _open(self) -> None:
        if path := file_dialogs.ask_for_file(tr("rules.title"), "*.toml *.txt"):
            self._saving.attempt(partial(import_rules, self._window, self._saving, path))

    def _play(self) -> None:
        self.dismiss()
        self._chosen(self.rules)
