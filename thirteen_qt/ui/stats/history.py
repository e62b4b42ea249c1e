"""Lists every match, and the rounds of the one that is chosen."""

import re
from contextlib import suppress
from functools import partial

from PySide6.QtGui import QGuiApplication

from thirteen_qt.core.deal import MAX_PLAYERS, USUAL_PLAYERS
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.store.errors import StoreError
from thirteen_qt.store.hosted_tables import is_together
from thirteen_qt.text.isolation import isolated
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import plain_name, player_name
from thirteen_qt.text.phrasing import local_time, rules_name, signed
from thirteen_qt.ui.stats.frame import RecordFrame
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.listing import Cell, Listing, points_cell


def _points_cells(match: MatchRecord, played: RoundRecord) -> list[Cell]:
    """Makes a cell for each of the match's players. Points that a stand-in played for say so."""
    cells = []
    for seat in match.seats_in(played):
        if seat is None:
            cells.append(Cell("·", look.MUTED))
        elif played.seatings[seat].stood_in:
            cells.append(Cell(f"{signed(played.totals[seat])} {tr('record.stood_in')}", look.MUTED))
        else:
            cells.append(points_cell(played.totals[seat]))
    return cells


def _unbroken(name: str) -> str:
    """Keeps a name on one line, which could otherwise break at a space or between two Chinese characters."""
    return re.sub("(?<=[\u3400-\u9fff])(?=[\u3400-\u9fff])", "\u2060", name.replace(" ", "\xa0"))


class HistoryPage:
    def __init__(self, panel: RecordFrame) -> None:
        self._panel = panel
        titles = [(tr("record.when"), 132), (tr("match.rules"), 0), (tr("match.rounds"), 60)]
        self._matches = matches = Listing(panel, titles, panel.record.match_count(), self._match_lines, 13)
        self._right = panel.column()
        self.layout = panel.line(panel.column(matches, None), self._right, spacing=12)
        self.layout.setStretch(0, 0)
        panel.place.match = min(panel.place.match, panel.record.match_count() - 1)
        matches.choose(panel.place.match)
        self._show_match()
        matches.chosen.connect(self._choose_match)
        # A signal does not keep the object of a method alive.
        matches.setProperty("page", self)

    def _match_lines(self, skipped: int, most: int) -> list[list[Cell]]:
        return [
            [
                Cell(local_time(match.started, "%Y-%m-%d %H:%M")),
                Cell((f"{tr('record.real_cards')} · " if match.real_cards else "") + rules_name(match.rules)),
                Cell(str(match.played)),
            ]
            for match in self._panel.record.matches(skipped, most)
        ]

    def _choose_match(self, line: int) -> None:
        self._panel.place.match, self._panel.place.round = line, 0
        self._panel.empty(self._right)
        try:
            self._show_match()
        except StoreError as error:
            self._right.addWidget(self._panel.failure_label(error))

    def _show_match(self) -> None:
        panel = self._panel
        (match,) = panel.record.matches(panel.place.match, 1)
        is_real, roster = match.real_cards, panel.roster
        # An opponent of an old save may have changed its bot since, and is named as it last played.
        (last,) = panel.record.rounds(match, 0, 1)
        as_they_played = dict(zip(last.players, roster.seated_in(last), strict=True))
        seated = [as_they_played.get(key) or roster[key] for key in match.player_ids]
        names = list(map(player_name, seated))
        is_big = len(names) > USUAL_PLAYERS
        # The list of matches gives up its column of rules to a crowd.
        is_crowd = len(names) > MAX_PLAYERS
        self._matches.setColumnHidden(1, is_crowd)
        self._matches.setFixedWidth(panel.px(200 if is_crowd else 350))
        room = (430 if is_real else 370 if is_big else 340) + (150 if is_crowd else 0)
        titles = [("#", 44), *((name, room // len(names)) for name in names)]
        titles += [] if is_real else [(tr("record.given_up"), 0)]
        rounds = Listing(panel, titles, match.played, partial(self._round_lines, match), 9 if is_big else 10)
        rounds.horizontalHeader().setStretchLastSection(True)
        short = [_unbroken(isolated(panel.shortened(plain_name(player), 110))) for player in seated]
        totals = " · ".join(f"{name}\xa0{signed(total)}" for name, total in zip(short, match.totals, strict=True))
        store = panel.saving.store
        # Only its table may change a match that is still being played across the network.
        is_hosted = is_together(store, match.id)
        is_open = bool(store.matches("WHERE matches.id = ? AND ended IS NULL", match.id))
        real = {} if is_hosted and is_open else {"correct": "pencil", "delete": "trash"}
        numbered = {} if last.deal is None else {"again": "redo", "copy": "paste"}
        commands = {"replay": "play", **(real if is_real else numbered)}
        if match.evening:
            commands["settle"] = "coin"
        buttons = [
            panel.small_button(name, tr(f"record.{name}"), icon, partial(self._act, match, name))
            for name, icon in commands.items()
        ]

        def choose(line: int) -> None:
            panel.place.round = line
            with suppress(StoreError):
                buttons[0].setEnabled(bool(panel.record.rounds(match, line, 1)[0].plays))

        rounds.chosen.connect(choose)
        rounds.choose(min(panel.place.round, match.played - 1))
        rounds.doubleClicked.connect(lambda: buttons[0].click())
        heading = panel.line()
        heading.addWidget(panel.label(totals, "heading"), 1)
        if is_real and not is_hosted:
            reopen = partial(panel.leave_for, partial(panel.round_actions.corrections.reopen, match.id))
            words = tr("evening.go_on" if is_open else "evening.reopen")
            heading.addWidget(panel.small_button("reopen", words, "next", reopen))
        self._right.addLayout(heading)
        self._right.addWidget(rounds)
        self._right.addLayout(panel.line(*buttons, None, spacing=6))
        self._right.addStretch()

    def _round_lines(self, match: MatchRecord, skipped: int, most: int) -> list[list[Cell]]:
        return [
            [
                Cell(str(played.number)),
                *_points_cells(match, played),
                Cell(self._judgement(played), look.MUTED),
            ]
            for played in self._panel.record.rounds(match, skipped, most)
        ]

    def _judgement(self, played: RoundRecord) -> str:
        """Says what the hand of the person who is looking gave up, or else the first seat's."""
        person = self._panel.place.person
        own = played.seatings[played.players.index(person) if person in played.players else 0]
        if own.stood_in:
            return tr("record.stood_in")
        if own.hinted:
            return tr("record.hinted")
        return "–" if own.loss is None else f"{own.loss:.2f}"

    def _act(self, match: MatchRecord, action: str) -> None:
        panel, actions = self._panel, self._panel.round_actions
        try:
            (played,) = panel.record.rounds(match, panel.place.round, 1)
        except StoreError as error:
            panel.saving.tell_failure(panel.saving.path, error)
            return
        if action == "copy":
            QGuiApplication.clipboard().setText(str(played.deal))
            panel.host.toast.say(tr("record.copied", deal=played.deal))
        elif action == "again":
            panel.leave_for(partial(actions.play_again, played))
        elif action == "replay":
            panel.leave_for(partial(actions.replay, played, panel.place))
        elif action == "settle" and match.evening:
            panel.saving.attempt(partial(actions.show_evening, match.evening))
        else:
            panel.amend(
                partial(actions.corrections.correct if action == "correct" else actions.corrections.delete, played)
            )
