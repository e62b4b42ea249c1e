"""Keeps one hosted table in the save, together with its match and the players whom its list names."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from thirteen_qt.match.commands import ChangeLineup
from thirteen_qt.match.lineup import Lineup
from thirteen_qt.match.players import Kind, Player
from thirteen_qt.match.records import MatchPlan
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.match.state import Match, Phase
from thirteen_qt.net.host.earlier_tables import brought_up_to_date
from thirteen_qt.net.host.saved_table import SavedTable
from thirteen_qt.net.host.seating_plan import Member, SeatingPlan
from thirteen_qt.net.protocol.messages import NONSENSE
from thirteen_qt.net.protocol.seats import Role, SeatState
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.runner.dealers import secret_deal
from thirteen_qt.runner.roster import Roster
from thirteen_qt.runner.runner import Runner
from thirteen_qt.store import hosted_tables
from thirteen_qt.store.errors import MangledError
from thirteen_qt.store.evenings import join_evening
from thirteen_qt.store.guest_rounds import SatTogetherError, give_rounds
from thirteen_qt.store.matches import SavedMatches, end_match, load_match, write_record
from thirteen_qt.store.store import Store


def plain_name(player: Player) -> str:
    """Names a player in English, for a host that has no window and so no language."""
    name = player.name or (player.bot_names or {}).get("en") or player.bot or f"Player {player.id}"
    return f"{name} {player.twin + 1}" if player.twin else name


class TableStore:
    """Reads and writes one table in the save. Any method may raise StoreError, and then `saved` is unchanged."""

    def __init__(
        self, store: Store, plugins: Plugins, key: str, new: SavedTable, name_of: Callable[[Player], str]
    ) -> None:
        """Loads the table that is saved under that key. If there is none that makes sense, it saves the new one."""
        self.file, self.key, self.name_of, self._plugins = store, key, name_of, plugins
        self._players: dict[int, Player] = {}
        self.saved = new
        text = hosted_tables.saved_table(store, key) or ""
        with suppress(MangledError, *NONSENSE):
            found = SavedTable.read(brought_up_to_date(store, json.loads(text)))
            if not found.match or hosted_tables.is_together(store, found.match):
                self.saved = found
        if self.saved.as_text() != text:
            self.save(self.saved)

    @property
    def roster(self) -> Roster:
        return Roster(self.file, self._plugins.known_bot)

    def save(self, table: SavedTable) -> None:
        self.write(table)
        self.saved = table

    def write(self, table: SavedTable) -> None:
        """Writes the table within the caller's transaction, and remembers the phones that are new to it."""
        known = {(member.device, member.player) for member in self.saved.members}
        with self.file.transaction():
            hosted_tables.save_table(self.file, self.key, table.as_text())
            for member in table.members:
                if member.device and (member.device, member.player) not in known:
                    hosted_tables.remember_device(self.file, member.device, member.player)

    def save_in_match(self, table: SavedTable, lineup: Lineup, runner: Runner) -> None:
        """Saves the table and its match's new lineup in one step, and only then has the runner tell of it."""
        with self.file.transaction():
            self.write(table)
            announce = runner.save_ahead(self.change_to(lineup))
        self.saved = table
        announce()

    def change_to(self, lineup: Lineup) -> ChangeLineup:
        """Returns the command that gives a match that lineup. Each open seat gets a guest with no name."""
        for key in [key for key in lineup.queue if key < 0]:
            nobody = hosted_tables.guest_player(self.file, None, "", lineup.queue)
            self._players[nobody] = Player(nobody, None, "", kind=Kind.GUEST)
            lineup = lineup.replacing(key, nobody)
        return ChangeLineup(lineup, tuple(self.player(key).participant for key in lineup.queue))

    def load_match(self) -> Runner | None:
        """Returns a runner for the table's match, or None in the lobby."""
        if not self.saved.match:
            return None
        match = load_match(self.file, self.saved.match)
        if match.phase is not Phase.OVER and (self.saved.lineup or match.record.lineup.rotates):
            match = self._adopt(match)
        return self._runner(match)

    def start_match(self, plan: SeatingPlan, rounds: int | None) -> Runner:
        """Starts a match and deals its first round in one step, so that no guest is ever shown one with no cards."""
        options, seated = self.saved.options, tuple(self.player(key).participant for key in plan.seated)
        with self.file.transaction():
            evening = join_evening(self.file, self.key)
            new = MatchPlan(options.rules, seated, rounds, options.real_cards, seats=len(seated), evening=evening)
            runner = self._runner(hosted_tables.start_together(self.file, new))
            lineup = plan.lineup if plan.lineup.bank_order else plan.lineup.with_banker(runner.record.lineup.banker)
            runner.send(self.change_to(lineup))
            self.write(table := replace(self.saved, members=plan.members, lineup=None, match=runner.record.id))
        self.saved = table
        return runner

    def end_match(self, lobby: SavedTable | None) -> None:
        """Ends any match and saves that lobby, in one step. With None, the table is forgotten."""
        with self.file.transaction():
            if self.saved.match:
                end_match(self.file, self.saved.match)
            hosted_tables.save_table(self.file, self.key, lobby.as_text() if lobby else None)
        self.saved = lobby or SavedTable(self.saved.options, secret=self.saved.secret)

    def round(self, number: int) -> RoundRecord | None:
        """Returns a finished round of the table's match."""
        return self.file.round(self.saved.match, number)

    def bot(self, bot: str, beside: Iterable[int], *, is_filling_in: bool = False) -> Member:
        """Finds or makes an opponent whom that bot plays, and who is not one of `beside`."""
        roster = self.roster
        roster.save(player := roster.opponent(bot, [roster[key] for key in beside if key > 0]))
        self._players[player.id] = roster[player.id]
        return Member(player.id, Role.BOT, gives_way=is_filling_in)

    def new_guest(self, name: str, avatar: str) -> int:
        guest = hosted_tables.new_guest(self.file, name, avatar)
        self._players[guest.id] = guest
        return guest.id

    def player(self, key: int) -> Player:
        """Returns a player of the save. It is read only once, since every message to the guests names the players."""
        if key not in self._players:
            roster = self.roster
            self._players |= {one: roster[one] for one in (key, *(member.player for member in self.saved.members))}
        return self._players[key]

    def reread_players(self) -> None:
        self._players.clear()

    def identity_of(self, key: int) -> SeatState:
        """Returns the name and the face of a player of the save. An open seat has neither."""
        player = self.player(key) if key > 0 else None
        if player is None or (player.kind is Kind.GUEST and not player.name):
            return SeatState(Role.OPEN, id=key)
        names = None if player.name or player.twin else player.bot_names
        kind, bot = (Role.BOT, player.bot) if player.kind is Kind.BOT else (Role.GUEST, None)
        person = key if player.is_person else None
        return SeatState(kind, self.name_of(player), player.avatar, names=names, person=person, bot=bot, id=key)

    def _adopt(self, match: Match) -> Match:
        """Takes on the match of an earlier release, which kept the seats apart from the match's lineup."""
        record, seats = match.record, self.saved.lineup or match.record.lineup
        for old, new in zip(record.lineup.playing, seats.playing, strict=False):
            if new > 0 and new not in record.lineup.queue:
                record = record.replacing(old, self.player(new).participant)
        size = len(record.lineup.playing)
        record = replace(record, lineup=replace(record.lineup, size=size, seats=size, rotates=False))
        with self.file.transaction() as db:
            write_record(db, record)
            # A guest who was counted as a person in mid-match left their earlier rounds under their own name.
            for member in self.saved.members:
                if record.evening and member.guest not in (0, member.player):
                    with suppress(SatTogetherError):
                        give_rounds(self.file, member.guest, member.player, record.evening)
            self.write(table := replace(self.saved, lineup=None))
        self.saved = table
        return load_match(self.file, record.id)

    def _runner(self, match: Match) -> Runner:
        return Runner(match, dealer=secret_deal, store=SavedMatches(self.file), bots=self._plugins.bot)
