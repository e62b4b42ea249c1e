"""Lists the evenings by name, and everybody's total in the one that is chosen."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLayout

from thirteen_qt.match.ledger import Evening
from thirteen_qt.store.errors import StoreError
from thirteen_qt.store.evenings import ledger_of, load_evening, name_evening
from thirteen_qt.text.evenings import evening_name
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import local_time
from thirteen_qt.ui.stats.frame import RecordFrame
from thirteen_qt.ui.stats.guests import GuestRoundsPanel
from thirteen_qt.ui.stats.leaderboard import listed_name
from thirteen_qt.ui.stats.periods import Period
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.listing import Cell, Listing, points_cell, portrait_of
from thirteen_qt.ui.widgets.naming import NamingPanel


def page(panel: RecordFrame) -> QLayout:
    store, keys, right = panel.saving.store, panel.record.evenings(), panel.column(spacing=6)
    if not keys:
        return panel.column(panel.label(tr("ledger.no_evenings")), None)

    def line(key: int) -> list[Cell]:
        evening, ledger = load_evening(store, key), ledger_of(store, key)
        leaders = tr("finale.and").join(player_name(panel.roster[leader]) for leader in ledger.leaders)
        return [Cell(evening_name(evening)), Cell(leaders, look.GOLD), Cell(str(ledger.played))]

    def choose(chosen: int) -> None:
        panel.place.evening = keys[chosen]
        panel.empty(right)
        try:
            right.addLayout(_details(panel, load_evening(store, keys[chosen])))
        except StoreError as error:
            right.addWidget(panel.failure_label(error))

    titles = [(tr("ledger.evening"), 0), (tr("ledger.winner"), 110), (tr("match.rounds"), 60)]
    listing = Listing(panel, titles, len(keys), lambda at, most: list(map(line, keys[at : at + most])), 13)
    listing.setFixedWidth(panel.px(390))
    listing.chosen.connect(choose)
    listing.choose(keys.index(panel.place.evening) if panel.place.evening in keys else 0)
    listing.doubleClicked.connect(lambda: _show_result(panel, panel.place.evening))
    layout = panel.line(panel.column(listing, None), right, spacing=12)
    layout.setStretch(0, 0)
    return layout


def _details(panel: RecordFrame, evening: Evening) -> QLayout:
    ledger, catalogue = ledger_of(panel.saving.store, evening.id), panel.host.table.catalogue
    players = [(panel.roster[score.player], score) for score in ledger.ranking]
    lines = [
        [
            Cell(str(ledger.place_of(score.points)), look.GOLD),
            Cell(listed_name(player), image=portrait_of(player, catalogue, panel, 26)),
            points_cell(score.points),
            Cell(str(score.rounds)),
        ]
        for player, score in players
    ]
    titles = {"#": 40, tr("player.name"): 0, tr("stats.points"): 80, tr("match.rounds"): 70}
    totals = Listing.of(panel, titles, lines, 9)
    totals.setObjectName("totals")

    facts = [local_time(evening.started, "%Y-%m-%d %H:%M"), "" if evening.ended else tr("ledger.not_ended")]
    heading = panel.column(
        panel.short_label(evening_name(evening), "heading", 320),
        panel.label(" · ".join(filter(None, facts)), "note", wrap=False),
        spacing=0,
    )
    rename = panel.small_button("rename", tr("ledger.rename"), "pencil", partial(_rename, panel, evening))
    only = partial(panel.go, period=Period("evening", evening=evening.id), match=0, round=0)
    first = [
        panel.small_button("result", tr("ledger.result"), "crown", partial(_show_result, panel, evening.id)),
        panel.small_button("leaderboard", tr("record.leaderboard"), "sort", partial(only, page="leaderboard")),
        panel.small_button("matches", tr("record.history"), "scores", partial(only, page="history")),
    ]
    guests = partial(panel.saving.attempt, partial(_open_guests, panel))
    second = [panel.small_button("guests", tr("guest_rounds.open"), "phone", guests)]
    if evening.ended:
        reopen = partial(panel.amend, partial(panel.round_actions.reopen_evening, evening.id))
        second.append(panel.small_button("reopen", tr("evening.reopen"), "next", reopen))
    rows = (panel.line(*buttons, None, spacing=6) for buttons in (first, second))
    return panel.column(panel.line(heading, rename), totals, *rows, None, spacing=6)


def _open_guests(panel: RecordFrame) -> None:
    panel.host.open(GuestRoundsPanel(panel.host, panel.saving, panel.round_actions.corrections.forget_history))


def _show_result(panel: RecordFrame, evening: int) -> None:
    panel.saving.attempt(partial(panel.round_actions.show_evening, evening))


def _rename(panel: RecordFrame, evening: Evening) -> None:
    by_date = evening_name(replace(evening, name=None))

    def save(name: str) -> None:
        # The name of its date is not saved, so that it goes on following the language.
        panel.amend(partial(name_evening, panel.saving.store, evening.id, None if name == by_date else name))

    panel.host.open(NamingPanel(tr("ledger.name_it"), by_date, (), save, evening.name or ""))
