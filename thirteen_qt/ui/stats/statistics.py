"""Shows one person's figures and charts."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLayout, QProgressBar

from thirteen_qt.career.rating import RATED_HANDS, SETTLED_HANDS, latest_rating
from thirteen_qt.career.tally import Tally
from thirteen_qt.core.rules import FRONT_CATEGORIES
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category
from thirteen_qt.match.players import person_key
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.store.errors import StoreError
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import (
    category_name,
    hand_in_brief,
    local_time,
    percent,
    row_name,
    rules_name,
    signed,
    signed_fraction,
)
from thirteen_qt.ui.stats.charts import MOST_POINTS, Bar, bar_chart, line_chart, thinned
from thirteen_qt.ui.stats.frame import RecordFrame
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.listing import Cell, Listing, points_cell, portrait_of

_HEIGHT, _BEST, _COUNTED_AT_ONCE = 296, 8, 300


def rating_text(value: int | None, hands: int) -> str:
    return "–" if value is None else tr("stats.unsettled", rating=value) if hands < SETTLED_HANDS else str(value)


def page(panel: RecordFrame) -> QLayout:
    place = panel.place
    if panel.record.rounds_to_count > _COUNTED_AT_ONCE:
        return _counting(panel)
    tally = panel.record.tallies().get(person_key(place.person), Tally({}))
    charts: dict[str, Callable[[RecordFrame, Tally], QLayout]] = {
        "points": _points,
        "skill": _skill,
        "rows": _rows,
        "opponents": _opponents,
        "best": _best,
    }
    tabs = panel.choices(
        "chart", {name: tr(f"stats.{name}") for name in charts}, place.chart, lambda name: panel.go(chart=name)
    )
    chart = charts[place.chart](panel, tally) if tally["rounds"] else panel.line(panel.label(tr("scores.none_yet")))
    return panel.column(
        panel.line(panel.person_filter(), panel.rules_filter()), _figures(panel, tally), tabs, chart, None
    )


def _counting(panel: RecordFrame) -> QLayout:
    """Counts the rounds of a long period while the window stays alive, and then shows the page."""

    def step() -> None:
        try:
            bar.setValue(round(100 * (next(steps) or 0)))
        except StopIteration:
            timer.stop()
            panel.rebuild()
        except StoreError as error:
            timer.stop()
            layout.insertWidget(2, panel.failure_label(error))

    steps, bar = panel.record.count_up(), QProgressBar(maximum=100, textVisible=False)
    timer = QTimer(bar, interval=1)
    timer.timeout.connect(step)
    timer.start()
    layout = panel.column(panel.label(tr("stats.counting")), bar, None)
    return layout


def _figures(panel: RecordFrame, tally: Tally) -> QLayout:
    figures = {
        "match.rounds": f"{tally['rounds']:,}",
        "stats.points": signed(tally["points"]),
        "stats.a_round": signed_fraction(tally.points_a_round),
        "stats.won": percent(tally["won"] / max(1, tally["rounds"])),
        "rules.sweeps": f"{tally['sweeps']:,}",
        "stats.home_runs": f"{tally['home_runs']:,}",
        "rules.naturals": f"{tally['naturals']:,}",
    }
    labels = [
        (panel.label(tr(key), "note", wrap=False), panel.label(text, "heading", wrap=False))
        for key, text in figures.items()
    ]
    for label in (label for pair in labels for label in pair):
        label.setAlignment(look.CENTRE)
    return panel.line(*(panel.column(*pair, spacing=0) for pair in labels))


def _points(panel: RecordFrame, tally: Tally) -> QLayout:
    career = panel.record.career(person_key(panel.place.person))
    ends = (local_time(career.since), local_time(career.until))
    line = line_chart(
        panel, (566, _HEIGHT), tr("stats.over_time"), thinned([0, *accumulate(career.points)]), ends, signed
    )
    bars = [Bar(row_name(row), tally.win_rate(row), percent(tally.win_rate(row))) for row in Row]
    return panel.line(line, bar_chart(panel, (272, _HEIGHT), tr("stats.win_rate"), bars, 54))


def _skill(panel: RecordFrame, tally: Tally) -> QLayout:
    losses = panel.record.career(person_key(panel.place.person)).losses
    ends = map(int, thinned(range(1, len(losses) + 1), MOST_POINTS))
    ratings = [latest_rating(losses[max(0, end - RATED_HANDS) : end]) or 0 for end in ends]
    under = ("1", tr("stats.hands", n=f"{len(losses):,}")) if len(losses) > 1 else (tr("stats.unrated"), "")
    now = panel.label(tr("stats.rating_now", rating=rating_text(latest_rating(losses), len(losses))), "title")
    notes = tr("stats.rating_note", n=RATED_HANDS, hinted=f"{tally['hinted']:,}")
    if 0 < len(losses) < SETTLED_HANDS:
        notes += "\n\n" + tr("stats.provisional", n=SETTLED_HANDS)
    beside = panel.column(now, panel.label(notes, "small"), None)
    return panel.line(line_chart(panel, (566, _HEIGHT), tr("stats.rating"), ratings, under, str), beside, spacing=16)


def _rows(panel: RecordFrame, tally: Tally) -> QLayout:
    # Somebody who has only played with one deck is not shown a hand that it cannot make.
    has_five = any(tally.made(row, Category.FIVE_OF_A_KIND) for row in Row)
    kinds = [kind for kind in Category if has_five or kind is not Category.FIVE_OF_A_KIND]

    def bars(row: Row) -> list[Bar]:
        made = {kind: tally.made(row, kind) for kind in reversed(FRONT_CATEGORIES if row is Row.FRONT else kinds)}
        return [Bar(category_name(kind), count / max(1, *made.values()), f"{count:,}") for kind, count in made.items()]

    titles = {row: tr("stats.made_in", row=row_name(row), chance=percent(tally.win_rate(row))) for row in Row}
    return panel.line(*(bar_chart(panel, (276, _HEIGHT), title, bars(row), 92) for row, title in titles.items()))


def _opponents(panel: RecordFrame, tally: Tally) -> QLayout:
    def line(who: str) -> list[Cell]:
        holder, (duels, ahead, behind, net) = (
            panel.roster.holder_of(who),
            (tally[f"{key}/{who}"] for key in ("duels", "ahead", "behind", "net")),
        )
        face = portrait_of(holder, panel.host.table.catalogue, panel, 26)
        counts = (Cell(f"{count:,}") for count in (duels, ahead, behind))
        return [Cell(player_name(holder), image=face), *counts, points_cell(net), Cell(signed_fraction(net / duels))]

    titles = {tr("stats.opponent"): 0} | {
        tr(key): 110 for key in ("match.rounds", "stats.ahead", "stats.behind", "stats.points", "stats.a_round")
    }
    return panel.line(Listing.of(panel, titles, list(map(line, tally.opponents)), 8, 32))


def _best(panel: RecordFrame, _tally: Tally) -> QLayout:
    person = panel.place.person
    best = panel.record.best_rounds(person_key(person), _BEST)

    def line(played: RoundRecord) -> list[Cell]:
        seat = played.players.index(person)
        cells = (
            local_time(played.finished, "%Y-%m-%d %H:%M"),
            rules_name(played.rules),
            hand_in_brief(played.plays[seat], played.rules) if played.plays else tr("record.no_cards"),
        )
        return [points_cell(played.totals[seat]), *map(Cell, cells)]

    def replay() -> None:
        if (played := best[listing.currentIndex().row()]).plays:
            panel.leave_for(partial(panel.round_actions.replay, played, panel.place))

    titles = {tr("stats.points"): 80, tr("record.when"): 150, tr("match.rules"): 190, tr("stats.hand"): 0}
    listing = Listing.of(panel, titles, list(map(line, best)), _BEST, 28)
    listing.choose(0)
    listing.doubleClicked.connect(replay)
    button = panel.small_button("replay", tr("record.replay"), "play", replay)
    button.setEnabled(bool(best and best[0].plays))
    listing.chosen.connect(lambda line: button.setEnabled(bool(best[line].plays)))
    return panel.column(listing, panel.line(button, None))
