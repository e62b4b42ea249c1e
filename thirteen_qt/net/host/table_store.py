"""Keeps one hosted table in the save, together with its match and the players whom its seats name."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from thirteen_qt.match.players import Kind, Participant, Player
from thirteen_qt.match.records import MatchPlan, Score
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.match.state import Match
from thirteen_qt.net.host.saved_table import Occupant, SavedTable
from thirteen_qt.net.protocol.messages import NONSENSE
from thirteen_qt.net.protocol.seats import Role, SeatState
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.runner.dealers import secret_deal
from thirteen_qt.runner.roster import Roster
from thirteen_qt.runner.runner import Runner
from thirteen_qt.store.errors import MangledError
from thirteen_qt.store.evenings import join_evening
from thirteen_qt.store.hosted_tables import guest_player, is_together, save_table, saved_table, start_together
from thirteen_qt.store.matches import SavedMatches, end_match, load_match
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
        self._store, self._plugins, self._key, self._name_of = store, plugins, key, name_of
        self._players: dict[int, Player] = {}
        self.saved = new
        with suppress(MangledError, *NONSENSE):
            found = SavedTable.parse(saved_table(store, key) or "")
            if not found.match or is_together(store, found.match):
                self.saved = found
        if self.saved is new:
            self.save(new)

    @property
    def roster(self) -> Roster:
        return Roster(self._store, self._plugins.known_bot)

    def save(self, table: SavedTable) -> None:
        with self._store.transaction():
            table = self._with_players(table) if table.match else table
            save_table(self._store, self._key, table.as_text())
        self.saved = table

    def load_match(self) -> Runner | None:
        """Returns a runner for the table's match, or None in the lobby."""
        return self._runner(load_match(self._store, self.saved.match)) if self.saved.match else None

    def start_match(self, rounds: int | None) -> Runner:
        """Starts a match and deals its first round in one step, so that no guest is ever shown one with no cards."""
        with self._store.transaction():
            table, options = self._with_players(self.saved), self.saved.options
            evening = join_evening(self._store, self._key)
            plan = MatchPlan(options.rules, self.participants(table), rounds, evening=evening)
            runner = self._runner(start_together(self._store, plan))
            runner.send()
            table = replace(table, match=runner.record.id)
            save_table(self._store, self._key, table.as_text())
        self.saved = table
        return runner

    def end_match(self, lobby: SavedTable | None) -> None:
        """Ends any match and saves that lobby, in one step. With None, the table is forgotten."""
        with self._store.transaction():
            if self.saved.match:
                end_match(self._store, self.saved.match)
            save_table(self._store, self._key, lobby.as_text() if lobby else None)
        self.saved = lobby or replace(self.saved, match=0)

    def round(self, number: int) -> RoundRecord | None:
        """Returns a finished round of the table's match."""
        return self._store.round(self.saved.match, number)

    def score_of(self, participant: Participant, ids: set[int]) -> Score:
        """Adds up the rounds of the table's match that somebody played under those ids."""
        rounds = self._store.rounds(self.saved.match)
        won = [played.totals[seat] for played in rounds for seat, one in enumerate(played.players) if one in ids]
        return Score(participant, sum(won), len(won), tuple(ids))

    def bot_for(self, seat: int, bot: str) -> Occupant:
        """Finds or makes an opponent whom that bot plays, and who has no other seat at the table."""
        roster, occupants = self.roster, self.saved.occupants
        beside = [roster[one.player_id] for place, one in enumerate(occupants) if one.player_id and place != seat]
        roster.save(player := roster.opponent(bot, beside))
        return Occupant(Role.BOT, player=player.id)

    def participants(self, table: SavedTable) -> tuple[Participant, ...]:
        """Returns who is in each seat, as a match knows them."""
        return tuple(
            self.player(one.player_id).participant if one.is_this_computers else Participant(Kind.GUEST, one.player)
            for one in table.occupants
        )

    def player(self, key: int) -> Player:
        """Returns a player of the save. It is read only once, since every message to the guests names the players."""
        if key not in self._players:
            self._players[key] = self.roster[key]
        return self._players[key]

    def reread_players(self) -> None:
        self._players.clear()

    def identity(self, seat: int) -> SeatState:
        """Returns who is in that seat, without what they are doing."""
        occupant = self.saved.occupants[seat]
        if not occupant.is_this_computers:
            return SeatState(occupant.role, occupant.name, occupant.avatar)
        return self.identity_of(occupant.player_id)._replace(kind=occupant.role, person=occupant.person)

    def identity_of(self, key: int) -> SeatState:
        """Returns the name and the face of a player of the save."""
        player = self.player(key)
        names = None if player.name or player.twin else player.bot_names
        kind, bot = (Role.BOT, player.bot) if player.kind is Kind.BOT else (Role.GUEST, None)
        return SeatState(kind, self._name_of(player), player.avatar, names=names, bot=bot)

    def _runner(self, match: Match) -> Runner:
        return Runner(match, dealer=secret_deal, store=SavedMatches(self._store), bots=self._plugins.bot)

    def _with_players(self, table: SavedTable) -> SavedTable:
        """Gives each guest a player in the save, and each open seat too, since a round names one for every seat."""
        for seat, occupant in enumerate(table.occupants):
            if not occupant.player_id:
                taken = [other.player for other in table.occupants]
                player = guest_player(self._store, occupant.name or None, occupant.avatar, taken)
                table = table.changing(seat, player=player)
        return table
