"""This computer's people and bots, by points a round."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLayout

from thirteen_qt.coach import rating
from thirteen_qt.core.tally import Tally
from thirteen_qt.ui import look
from thirteen_qt.ui.cast import holder_of, player_name
from thirteen_qt.ui.language import tr
from thirteen_qt.ui.panels.listing import Cell, Listing, points_cell, portrait_of
from thirteen_qt.ui.phrasing import percent, signed_fraction

if TYPE_CHECKING:
    from thirteen_qt.ui.record.panel import RecordPanel


def page(panel: "RecordPanel") -> QLayout:
    tallies = panel.record.tallies(panel.place.rule_set)
    listed = [who for who in tallies if not holder_of(who, panel.players).removed]

    def line(who: str, tally: Tally) -> list[Cell]:
        holder, pace = holder_of(who, panel.players), tally.points_a_round
        name = player_name(holder) if holder.is_person else tr("match.computer", name=player_name(holder))
        return [
            Cell(str(1 + sum(tallies[other].points_a_round > pace for other in listed)), look.GOLD),
            Cell(name, image=portrait_of(holder, panel.host.table.catalogue, panel)),
            Cell(signed_fraction(pace), look.points_colour(pace)),
            points_cell(tally["points"]),
            Cell(f"{tally['rounds']:,}"),
            Cell(percent(tally["won"] / max(1, tally["rounds"]))),
            Cell("–" if tally.mean_loss is None else str(rating(tally.mean_loss))),
        ]

    lines = [line(who, tallies[who]) for who in sorted(listed, key=lambda who: -tallies[who].points_a_round)]
    titles = {"#": 50, tr("player.name"): 0} | {
        tr(key): 112 for key in ("stats.a_round", "stats.points", "match.rounds", "stats.won", "stats.overall_rating")
    }
    return panel.column(panel.line(panel.rules_filter()), Listing.of(panel, titles, lines, 9, 38), None)
