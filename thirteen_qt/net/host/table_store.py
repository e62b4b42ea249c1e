"""The seats of a hosted table as the save has them: its layout, and the players whom that names."""

from collections.abc import Callable
from contextlib import suppress

from thirteen_qt.match.players import Kind, Participant, Player
from thirteen_qt.net.host.saved_table import SavedTable
from thirteen_qt.net.protocol.messages import NONSENSE
from thirteen_qt.net.protocol.seats import Role, SeatState
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.runner.roster import Roster
from thirteen_qt.store.errors import MangledError
from thirteen_qt.store.hosted_tables import guest_player, is_together, save_layout, saved_layout
from thirteen_qt.store.store import Store


def plain_name(player: Player) -> str:
    """For a host with no window, and so no language."""
    name = player.name or (player.bot_names or {}).get("en") or player.bot or f"Player {player.id}"
    return f"{name} {player.twin + 1}" if player.twin else name


class TableStore:
    """Any method may raise StoreError, and then `layout` is as it was."""

    def __init__(
        self, store: Store, plugins: Plugins, key: str, new: SavedTable, name_of: Callable[[Player], str]
    ) -> None:
        """Takes up the layout that is saved under that key. One that makes no sense gives way to the new one."""
        self._store, self._plugins, self._key, self._name_of = store, plugins, key, name_of
        self._players: dict[int, Player] = {}
        self.layout = new
        with suppress(MangledError, *NONSENSE):
            saved = SavedTable.parse(saved_layout(store, key) or "")
            if not saved.match or is_together(store, saved.match):
                self.layout = saved
        if self.layout is new:
            self.save(new)
        self._players = self._read_players(self.layout)

    @property
    def roster(self) -> Roster:
        return Roster(self._store, self._plugins.known_bot)

    def save(self, layout: SavedTable) -> None:
        with self._store.transaction():
            layout = self.with_players(layout) if layout.match else layout
            self.write(layout)
            players = self._players if _known(layout) == list(self._players) else self._read_players(layout)
        self.layout, self._players = layout, players

    def write(self, layout: SavedTable | None) -> None:
        """As part of a larger transaction, after which the caller sets `layout`."""
        save_layout(self._store, self._key, layout.as_text() if layout else None)

    def with_players(self, layout: SavedTable) -> SavedTable:
        """Every seat of a match needs a player in the save, also one that has become open."""
        for seat, sitter in enumerate(layout.sitters):
            if not sitter.player_id:
                taken = [other.player for other in layout.sitters]
                player = guest_player(self._store, sitter.name or None, sitter.avatar, taken)
                layout = layout.changing(seat, player=player)
        return layout

    def opponent(self, bot: str, seat: int) -> int:
        roster, sitters = self.roster, self.layout.sitters
        beside = [roster[one.player_id] for place, one in enumerate(sitters) if one.player_id and place != seat]
        roster.save(player := roster.opponent(bot, beside))
        return player.id

    def in_a_match(self, layout: SavedTable) -> tuple[Participant, ...]:
        ids = [sitter.player_id for sitter in layout.sitters]
        return tuple(self._players[key].seat if key in self._players else Participant(Kind.GUEST, key) for key in ids)

    def shown(self, seat: int) -> SeatState:
        """Who it is, without what they are doing."""
        sitter = self.layout.sitters[seat]
        if (player := self._players.get(sitter.player_id)) is None:
            return SeatState(sitter.role, sitter.name, sitter.avatar)
        names = None if player.name or player.twin else player.bot_names
        bot = player.bot if sitter.role is Role.BOT else None
        return SeatState(sitter.role, self._name_of(player), player.avatar, names=names, person=sitter.person, bot=bot)

    def _read_players(self, layout: SavedTable) -> dict[int, Player]:
        known = _known(layout)
        return dict(zip(known, map(self.roster.__getitem__, known), strict=True)) if known else {}


def _known(layout: SavedTable) -> list[int]:
    """The players whose names and faces are this computer's."""
    return [sitter.player_id for sitter in layout.sitters if sitter.person or sitter.role is Role.BOT]
