"""The How to play panel, which shows the rules in force on two to four pages."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout

from thirteen_qt.core.cards import parse_cards
from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Row
from thirteen_qt.packs.parts import Mix
from thirteen_qt.rulebook.examples import Scene
from thirteen_qt.text import how_to_play
from thirteen_qt.text import rules as wording
from thirteen_qt.text.how_to_play import Section
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import category_name, row_category, row_name, rules_name, signed
from thirteen_qt.ui.help.deck_page import deck_steps
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.canvas import Canvas, draw_cards
from thirteen_qt.ui.widgets.panel import Panel
from thirteen_qt.ui.widgets.worked_duel import WorkedDuel

SETTING = ("Qs Qh 4c", "9s 9d 3c 3h Kd", "8s 7d 6c 5h 4s")
DUEL = (("Qs Qh 4c", "Ad Jc 7h", 1), ("9s 9d 3c 3h Kd", "Ts Th Tc 8d 2s", -1), ("8s 7d 6c 5h 4s", "7c 6h 5d 4d 3s", 1))
_WIDTH, _PICTURE, _ROOM_FOR_BONUSES = 256, 164, 170


class HowToPlayPanel(Panel):
    sheet_width = 868
    closes_on_outside_click = True
    keeps_its_top = True

    def __init__(self, rules: Rules, mix: Mix, players: int = USUAL_PLAYERS) -> None:
        super().__init__()
        self._players, self._deck = players, rules.deck(players)
        self._rules, self._mix, self._page = rules, mix, "basics"

    def build(self, column: QVBoxLayout) -> None:
        rules, pages = self._rules, {"basics": self._basics, "points": self._points}
        if not self._deck.is_standard:
            pages["deck"] = self._big_deck
        if wording.extra_rules_played(rules):
            pages["more"] = self._more
        names = {page: tr(f"how.{page}_page") for page in pages}
        title = self.label(tr("action.how_to_play"), "title", wrap=False)
        column.addLayout(self.line(title, self.choices("page", names, self._page, self._turn_to), spacing=60))
        column.addLayout(pages[self._page]())
        name = self.label(tr("how.in_force", name=rules_name(rules)), "note", wrap=False)
        column.addLayout(self.footer(tr("how.close"), self.dismiss, name, None))

    def _turn_to(self, page: str) -> None:
        self._page = page
        self.rebuild()

    def _points(self) -> QHBoxLayout:
        rules = self._rules
        sweeps = how_to_play.sweeps_section(rules)
        duels = self.column(
            self.label(tr("rules.bonuses_tab"), "heading"),
            self.label("\n".join([*wording.row_values(rules, self._deck), wording.ties(rules)]), "small"),
            self.label(sweeps.heading, "heading"),
            self.label("\n".join(sweeps.paragraphs), "small"),
            self.label(tr("people.coins"), "heading"),
            self.label(wording.coins(rules, self._players), "small"),
            None,
        )
        grid = QGridLayout()
        grid.setVerticalSpacing(self.px(4))
        grid.setColumnStretch(1, 1)
        for line, natural in enumerate(how_to_play.natural_lines(rules, self._deck)):
            texts = (natural.name, natural.meaning, f"+{natural.points}")
            for place, (text, role) in enumerate(zip(texts, ("small", "note", "small"), strict=True)):
                grid.addWidget(self.label(text, role, wrap=False), line, place)
        about = how_to_play.naturals_section(rules)
        naturals = self.column(
            self.label(about.heading, "heading"), self.label("\n".join(about.paragraphs), "small"), grid, None
        )
        return self.line(duels, naturals, spacing=28)

    def _more(self) -> QHBoxLayout:
        rules, text = self._rules, self.column(spacing=4)
        for section in how_to_play.extra_sections(rules, self._deck):
            text.addWidget(self.label(section.heading, "heading"))
            text.addWidget(self.label("\n".join(section.paragraphs)))
            text.addSpacing(self.px(8))
        text.addStretch()
        text.addWidget(self.label(tr("rules.more_note"), "note"))
        scene = Scene.TIE if rules.banker_wins_ties else Scene.FOUL if rules.foul else Scene.SWEEP
        return self.line(text, WorkedDuel(rules, scene, self._mix, self.scale), spacing=28)

    def _basics(self) -> QHBoxLayout:
        rules = self._rules
        setting, ranking = how_to_play.setting_section(), how_to_play.ranking_section(rules)
        scoring = how_to_play.scoring_section(rules)
        ladder = Canvas(_WIDTH, 258, self.scale, self._draw_ladder)
        kinds = how_to_play.category_examples(rules, self._deck)
        ladder.setAccessibleName(tr("how.comma").join(map(category_name, kinds)))
        rows, duel = (Canvas(_WIDTH, _PICTURE, self.scale, draw) for draw in (self._draw_setting, self._draw_duel))
        steps = [
            (Section(setting.heading, [*setting.paragraphs, tr("how.set_controls")]), rows),
            (Section(ranking.heading, ["\n".join(ranking.paragraphs)]), ladder),
            (Section(scoring.heading, [*scoring.paragraphs, *self._bonuses_and_where_to_read_on()]), duel),
        ]
        return self._side_by_side(steps)

    def _big_deck(self) -> QHBoxLayout:
        return self._side_by_side(deck_steps(self._rules, self._deck, self._mix, self.scale))

    def _side_by_side(self, steps: list[tuple[Section, Canvas]]) -> QHBoxLayout:
        side_by_side = self.line(spacing=24)
        for (heading, paragraphs), picture in steps:
            step = QVBoxLayout()
            step.setSpacing(self.px(9))
            step.addWidget(self.label(heading, "heading"))
            step.addWidget(picture)
            for paragraph in paragraphs:
                step.addWidget(self.label(paragraph, "small"))
            step.addStretch()
            side_by_side.addLayout(step, 1)
        return side_by_side

    def _bonuses_and_where_to_read_on(self) -> list[str]:
        """Returns the first page's last paragraphs: the bonuses if they fit, and which pages say more."""
        rules, bonuses = self._rules, "\n".join(wording.bonuses(self._rules, self._deck))
        fits = len(bonuses) <= _ROOM_FOR_BONUSES
        if wording.extra_rules_played(rules) or not self._deck.is_standard:
            ending = tr("how.see_pages")
        elif rules.sweep or rules.naturals or not fits:
            ending = tr("how.see_points")
        else:
            ending = wording.sweeps(rules)
        return [bonuses, ending] if fits else [ending]

    def _draw_setting(self, painter: QPainter) -> None:
        for row, cards in zip(Row, SETTING, strict=True):
            top = 55 * row
            look.draw_text(painter, QRectF(0, top + 8, 60, 20), row_name(row), 14, look.GOLD, look.LEFT, bold=True)
            look.draw_text(painter, QRectF(0, top + 27, 60, 16), tr(f"row.{row.key}_rank"), 11, look.MUTED, look.LEFT)
            draw_cards(painter, self._mix, cards, 63 + 19.5 * (5 - row.size), top, 52, 39)

    def _draw_ladder(self, painter: QPainter) -> None:
        ladder = how_to_play.category_examples(self._rules, self._deck)
        step = 258 / len(ladder)
        for place, (kind, cards) in enumerate(ladder.items()):
            line = QRectF(0, place * step, _WIDTH, step - 3)
            look.draw_text(painter, line.adjusted(0, 0, -150, 0), category_name(kind), 13, align=look.LEFT)
            # Only the corners show: they are what a player reads.
            painter.save()
            painter.setClipRect(line)
            draw_cards(painter, self._mix, cards, 112, line.top(), 2.9 * line.height(), 20.5)
            painter.restore()

    def _draw_duel(self, painter: QPainter) -> None:
        for row, (mine, theirs, side) in zip(Row, DUEL, strict=True):
            won_with = row_category(parse_cards(mine if side > 0 else theirs), self._rules.ranking)
            points = side * (1 + self._rules.bonus(row, won_with))
            top, spread = 55 * row, 14 * (5 - row.size)
            draw_cards(painter, self._mix, mine, spread, top, 52, 14)
            draw_cards(painter, self._mix, theirs, _WIDTH - 94, top, 52, 14)
            verdict, colour = QRectF(96, top + 6, 63, 22), look.points_colour(points)
            look.draw_text(painter, verdict, signed(points), 18, colour, bold=True)
            look.draw_text(
                painter, verdict.translated(0, 19), tr("how.wins" if points > 0 else "how.loses"), 11, colour
            )
