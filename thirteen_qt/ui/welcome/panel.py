"""Asks for a name, an avatar, a language and rules at the first launch."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QVBoxLayout

from thirteen_qt.core.rules import Rules
from thirteen_qt.formats.typed_names import look_alike
from thirteen_qt.match.players import FIRST_PERSON, Player
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.rulebook.presets import DEFAULT_RULES, preset
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import default_name, plain_name
from thirteen_qt.text.phrasing import rules_name
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.shell.services import Services
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets import inputs
from thirteen_qt.ui.widgets.canvas import Canvas, draw_cards
from thirteen_qt.ui.widgets.choice_group import ChoiceGroup
from thirteen_qt.ui.widgets.panel import Panel

_OFFERED = ("classic", "classic-flush", "taiwan", "hong-kong")
"""The welcome offers these presets. The others are in every new match's list."""


def welcome(
    services: Services,
    explain: Callable[[Rules], object],
    restore: Callable[[], object],
    go_to: Callable[[Action], object],
) -> None:
    """Opens the welcome. `go_to` opens what a player has chosen in place of a first match."""
    window, saving, settings, matches = services.window, services.saving, services.settings, services.matches

    def begin(player: Player, rules: Rules, instead: Action | None) -> None:
        roster = saving.roster
        namesakes = [
            other
            for other in roster.players.values()
            if not other.is_person and look_alike(plain_name(other), player.name or "")
        ]
        roster.save(player, *(replace(other, name=tr("name.spare")) for other in namesakes))
        plan = replace(matches.setup.plan_like_last(), rules=rules)
        matches.setup.remember(plan)
        settings.save(welcomed=True)
        if instead:
            go_to(instead)
        else:
            matches.start(plan)

    panel = WelcomePanel(
        saving.roster[FIRST_PERSON],
        window.table.catalogue,
        language_chosen=settings.choose_language,
        help_wanted=explain,
        restore_wanted=restore,
        done=lambda player, rules, instead: saving.attempt(partial(begin, player, rules, instead)),
    )
    window.open(panel)


class WelcomePanel(Panel):
    sheet_width = 760
    dismissable = False
    first_focus = "name"

    def __init__(
        self,
        player: Player,
        catalogue: Catalogue,
        *,
        language_chosen: Callable[[str], object],
        help_wanted: Callable[[Rules], object],
        restore_wanted: Callable[[], object],
        done: Callable[[Player, Rules, Action | None], object],
    ) -> None:
        """`done` is also told what the player wants in place of a match against the computer, if anything."""
        super().__init__()
        self._player, self._catalogue = player, catalogue
        self._language_chosen, self._help_wanted, self._done = language_chosen, help_wanted, done
        self._restore_wanted = restore_wanted
        self._name, self._avatar, self._rules = player.name or "", player.avatar, DEFAULT_RULES

    def build(self, column: QVBoxLayout) -> None:
        column.setSpacing(self.px(8))
        column.addWidget(Canvas(712, 88, self.scale, self._draw_banner))
        inputs.add_language_field(self, column, self._language_chosen)
        name = inputs.name_field(default_name(self._player), self._name, partial(setattr, self, "_name"))
        column.addLayout(self.field(tr("player.name"), name))
        avatars = inputs.avatar_grid(self, self._catalogue, self._avatar, partial(setattr, self, "_avatar"))
        line = self.field(tr("player.avatar"), avatars)
        line.addStretch(1)
        column.addLayout(line)
        column.addLayout(self.field(tr("match.rules"), self._rules_by_name()))
        how = self.button("how", tr("action.how_to_play"), lambda: self._help_wanted(preset(self._rules)))
        restore = self.button("restore", tr("backup.restore"), self._restore_wanted)
        tour = self.button("tour", tr("welcome.tour"), partial(self._start, Action.TOUR))
        phones = self.small_button("together", tr("welcome.together"), "phone", partial(self._start, Action.TOGETHER))
        real = self.small_button(
            "real_cards", tr("welcome.real_cards"), "cards", partial(self._start, Action.SCOREKEEPER)
        )
        column.addLayout(self.field(tr("welcome.with_family"), self.line(phones, real, None)))
        column.addLayout(self.footer(tr("welcome.start"), self._start, how, restore, None, tour))

    def _rules_by_name(self) -> QGridLayout:
        grid, buttons = QGridLayout(), []
        grid.setHorizontalSpacing(self.px(10))
        grid.setVerticalSpacing(self.px(3))
        for line, key in enumerate(_OFFERED):
            button = self.small_button(
                f"rules:{key}", rules_name(preset(key)), "", partial(setattr, self, "_rules", key)
            )
            note = tr(f"welcome.{key.replace('-', '_')}")
            button.setCheckable(True)
            button.setChecked(key == self._rules)
            button.setAccessibleDescription(note)
            buttons.append(button)
            grid.addWidget(button, line, 0)
            grid.addWidget(self.label(note, "small", wrap=False), line, 1)
        grid.setColumnStretch(1, 1)
        ChoiceGroup(grid, buttons)
        return grid

    def _draw_banner(self, painter: QPainter) -> None:
        left = 0.0
        for word in tr("app.title").partition("●"):
            # At the size of the characters, the dot would look like a blacked-out one.
            size = 14 if word == "●" else 36
            width = look.text_width(word, size, bold=True) + 1
            look.draw_text(painter, QRectF(left, 6, width, 48), word, size, look.GOLD_LIGHT, bold=True)
            left += width + 6
        look.draw_text(painter, QRectF(0, 54, 370, 24), tr("welcome.tagline"), 14, look.MUTED, look.LEFT)
        draw_cards(painter, self._catalogue.mix(), "As Kh Qc Jd", 548, 2, 84, 34.5)

    def _start(self, instead: Action | None = None) -> None:
        self.dismiss()
        self._done(
            replace(self._player, name=inputs.tidy_name(self._name), avatar=self._avatar), preset(self._rules), instead
        )
