"""Ranks this computer's people and bots by their points a round."""

from PySide6.QtWidgets import QLayout

from thirteen_qt.career.rating import SETTLED_HANDS, rating
from thirteen_qt.career.tally import Tally
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import percent, signed_fraction
from thirteen_qt.ui.stats.frame import RecordFrame
from thirteen_qt.ui.stats.statistics import rating_text
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.listing import Cell, Listing, points_cell, portrait_of


def page(panel: RecordFrame) -> QLayout:
    tallies = panel.record.tallies()
    listed = [who for who in tallies if not panel.roster.holder_of(who).removed]

    def line(who: str, tally: Tally) -> list[Cell]:
        holder, pace = panel.roster.holder_of(who), tally.points_a_round
        name = player_name(holder) if holder.is_person else tr("match.computer", name=player_name(holder))
        return [
            Cell(str(1 + sum(tallies[other].points_a_round > pace for other in listed)), look.GOLD),
            Cell(name, image=portrait_of(holder, panel.host.table.catalogue, panel)),
            Cell(signed_fraction(pace), look.points_colour(pace)),
            points_cell(tally["points"]),
            Cell(f"{tally['rounds']:,}"),
            Cell(percent(tally["won"] / max(1, tally["rounds"]))),
            Cell(rating_text(None if tally.mean_loss is None else rating(tally.mean_loss), tally["rated"])),
        ]

    lines = [line(who, tallies[who]) for who in sorted(listed, key=lambda who: -tallies[who].points_a_round)]
    titles = {"#": 50, tr("player.name"): 0} | {
        tr(key): 112 for key in ("stats.a_round", "stats.points", "match.rounds", "stats.won", "stats.overall_rating")
    }
    is_early = any(0 < tallies[who]["rated"] < SETTLED_HANDS for who in listed)
    note = panel.label(tr("stats.provisional", n=SETTLED_HANDS) if is_early else "", "note", wrap=False)
    return panel.column(
        panel.line(panel.rules_filter(), note, spacing=14), Listing.of(panel, titles, lines, 9, 38), None
    )
