"""Ranks the players of a period or an evening by any column, and copies the result as a picture."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLayout, QWidget

from thirteen_qt.career.rating import SETTLED_HANDS, rating
from thirteen_qt.career.tally import Tally
from thirteen_qt.match.players import Kind, Player
from thirteen_qt.store.evenings import load_evening
from thirteen_qt.store.leaderboard import winnings_in
from thirteen_qt.store.statistics import Statistics
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import percent, rules_name, signed_fraction
from thirteen_qt.ui.stats.frame import RecordFrame
from thirteen_qt.ui.stats.periods import tonight
from thirteen_qt.ui.stats.statistics import rating_text
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.poster import Entrant, Poster
from thirteen_qt.ui.widgets.listing import Cell, Listing, points_cell, portrait_of


class _Line(NamedTuple):
    player: Player
    tally: Tally
    career: Tally
    """The player's counts over all time, which their rating comes from."""

    @property
    def rating(self) -> int | None:
        return None if self.career.mean_loss is None else rating(self.career.mean_loss)

    @property
    def share_won(self) -> float:
        return self.tally["won"] / max(1, self.tally["rounds"])


_NAME, _POINTS, _A_ROUND = "player.name", "stats.points", "stats.a_round"
_FIGURES: dict[str, Callable[[_Line], float]] = {
    _POINTS: lambda line: line.tally["points"],
    _A_ROUND: lambda line: line.tally.points_a_round,
    "match.rounds": lambda line: line.tally["rounds"],
    "stats.won": lambda line: line.share_won,
    "stats.overall_rating": lambda line: line.rating or 0,
}
"""The columns of figures, by the phrase of their title."""
_COLUMNS = (_NAME, *_FIGURES)


def listed_name(player: Player) -> str:
    """Names a player, and says so if they are a bot or a guest."""
    phrase = {Kind.BOT: "match.computer", Kind.GUEST: "guest_rounds.marked"}.get(player.kind)
    return tr(phrase, name=player_name(player)) if phrase else player_name(player)


def page(panel: RecordFrame) -> QLayout:
    place = panel.place
    lines, has_solo_games = _lines(panel)
    # Over a few nights the question is who won. Over all time, whoever plays most would win by that.
    usual = _POINTS if panel.record.scope.is_limited else _A_ROUND
    column = place.sorted_by or usual
    figure = _FIGURES.get(column, _FIGURES[usual])
    lines.sort(key=lambda line: (-figure(line), -line.tally["points"]))
    if column == _NAME:
        lines.sort(key=lambda line: player_name(line.player).casefold())
    if place.is_reversed:
        lines.reverse()

    def sort_by(chosen: str) -> None:
        panel.go(sorted_by=chosen, is_reversed=chosen == column and not place.is_reversed)

    cells = [_cells(panel, line, 1 + sum(figure(other) > figure(line) for other in lines)) for line in lines]
    arrow = "▲" if place.is_reversed != (column == _NAME) else "▼"
    titles = {"#": 44} | {
        f"{tr(key)} {arrow}" if key == column else tr(key): 0 if key == _NAME else 136 if key == _COLUMNS[-1] else 104
        for key in _COLUMNS
    }
    listing = Listing.of(panel, titles, cells, 8, 34)
    listing.horizontalHeader().setSectionsClickable(True)
    listing.horizontalHeader().sectionClicked.connect(lambda section: sort_by((usual, *_COLUMNS)[section]))
    order = panel.drop_down(
        "sort", {key: tr("leaderboard.by", column=tr(key)) for key in _COLUMNS}, column, sort_by, 230
    )
    order.setAccessibleName(tr("leaderboard.order"))

    filters: list[QWidget] = [panel.rules_filter(), order]
    if has_solo_games:
        toggle = partial(panel.go, has_solo_games=not place.has_solo_games)
        solo = panel.button("solo", tr("leaderboard.with_solo"), toggle)
        solo.setCheckable(True)
        solo.setChecked(place.has_solo_games)
        filters.append(solo)
    copy = panel.small_button("copy_picture", tr("settle.copy_picture"), "photo", partial(_copy, panel, lines))
    copy.setEnabled(bool(lines))
    is_early = any(0 < line.career["rated"] < SETTLED_HANDS for line in lines)
    notes = [place.period.dates, tr("stats.provisional", n=SETTLED_HANDS) if is_early else ""]
    note = panel.label(" · ".join(filter(None, notes)) if lines else tr("record.none_of_these"), "note", wrap=False)
    return panel.column(
        panel.period_buttons(), panel.line(*filters), listing, panel.line(note, None, copy), None, spacing=6
    )


def _lines(panel: RecordFrame) -> tuple[list[_Line], bool]:
    """Returns who is listed, and whether the period has solo games beside those that people played together."""
    record, roster, store = panel.record, panel.roster, panel.saving.store
    if not record.scope.is_limited:
        lines = [_Line(roster.holder_of(who), tally, tally) for who, tally in record.tallies().items()]
        return [line for line in lines if not line.player.removed], False
    if panel.winnings is None:
        panel.winnings = winnings_in(store, record)
    everywhere, together = panel.winnings
    careers = Statistics(store, record.scope._replace(since=None, until=None, evening=None)).tallies()
    shown = together if together and not panel.place.has_solo_games else everywhere
    lines = [_Line(roster[key], tally, careers.get(roster[key].who, Tally({}))) for key, tally in shown.items()]
    return lines, bool(together) and together != everywhere


def _cells(panel: RecordFrame, line: _Line, rank: int) -> list[Cell]:
    tally = line.tally
    return [
        Cell(str(rank), look.GOLD),
        Cell(listed_name(line.player), image=portrait_of(line.player, panel.host.table.catalogue, panel, 28)),
        points_cell(tally["points"]),
        Cell(signed_fraction(tally.points_a_round), look.points_colour(tally.points_a_round)),
        Cell(f"{tally['rounds']:,}"),
        Cell(percent(line.share_won)),
        Cell(rating_text(line.rating, line.career["rated"])),
    ]


def _copy(panel: RecordFrame, lines: list[_Line]) -> None:
    def copy() -> None:
        place, period = panel.place, panel.place.period
        rules = panel.record.rule_sets().get(place.rule_set or 0)
        facts = [
            "" if period.kind == "dates" else period.dates,
            {True: tr("record.real_cards"), False: tr("record.on_computer"), None: ""}[place.real_cards],
            rules_name(rules) if rules else "",
        ]
        is_final = bool(period.nights and period.nights[1] < tonight())
        if period.evening:
            is_final = bool(load_evening(panel.saving.store, period.evening).ended)
        entrants = [Entrant(line.player, line.tally["points"], line.tally["rounds"]) for line in lines]
        subtitle, catalogue = " · ".join(filter(None, facts)), panel.host.table.catalogue
        poster = Poster(panel.period_name, subtitle, entrants, catalogue, is_final=is_final)
        QGuiApplication.clipboard().setImage(poster.picture())
        panel.host.toast.say(tr("settle.copied"))

    panel.saving.attempt(copy)
