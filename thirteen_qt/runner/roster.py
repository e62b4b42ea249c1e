"""Looks up and adds this computer's people, and the opponents that its bots play. Any method may raise StoreError."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count

from thirteen_qt.career.characters import characters
from thirteen_qt.formats.names import names
from thirteen_qt.match.players import TWIN_FACES, Kind, Player, person_key
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.plugin_api import Bot
from thirteen_qt.store.store import Store


class Roster:
    """Holds the players as the save had them when this was made, and those that were saved through it since."""

    def __init__(self, store: Store, known_bot: Callable[[str], Bot | None] = lambda bot: None) -> None:
        """Reads the players from the save. `known_bot` must not wait for plugins to load."""
        self._store, self._known_bot = store, known_bot
        self.players = {key: self._named(player) for key, player in store.players().items()}

    def __getitem__(self, key: int) -> Player:
        """Looks up a player by id. An id that the save does not know gives a person with no name."""
        return self.players.get(key) or Player(key, None, "")

    @property
    def people(self) -> list[Player]:
        return [player for player in self.players.values() if player.is_person and not player.removed]

    def save(self, *players: Player) -> None:
        self._store.save_players(*players)
        self.players |= {player.id: self._named(player) for player in players}

    def add_person(self, name: str, faces: Sequence[str]) -> Player:
        """Saves a new person, with the first of those avatars that nobody has."""
        worn = {player.avatar for player in self.players.values()}
        person = Player(self._new_id(), name, next((face for face in faces if face not in worn), faces[0]))
        self.save(person)
        return person

    def opponent(self, bot: str, beside: Iterable[Player], preferred: Sequence[int] = ()) -> Player:
        """Finds or makes an opponent whom that bot plays, and who is not one of `beside`. A new one is not saved yet.

        An opponent whose id is in `preferred` is chosen before any other.
        """
        seated = list(beside)
        twins = {player.twin for player in seated} - {0}
        free = [
            player
            for player in self.players.values()
            if player.kind is Kind.BOT and player.bot == bot and player.twin not in twins
            if all(player.id != other.id for other in seated)
        ]
        if free:
            return min(free, key=lambda player: (player.id not in preferred, player.twin, player.id))
        is_first = not any(other.kind is Kind.BOT and other.bot == bot and not other.twin for other in seated)
        twin = 0 if is_first else next(number for number in count(1) if number not in twins)
        known, worn = self._known_bot(bot), {player.avatar for player in seated}
        faces = [TWIN_FACES[max(0, twin - 1)], *TWIN_FACES]
        spare = next((face for face in faces if face not in worn), faces[0])
        face = known.avatar if known and known.avatar and not twin else spare
        key = max([self._new_id(), *(player.id + 1 for player in seated)])
        return self._named(Player(key, None, face, bot, kind=Kind.BOT, twin=twin))

    def opponents(self, bots: Sequence[str], preferred: Sequence[int] = ()) -> list[Player]:
        """Finds or makes a different opponent for each bot, and saves the new ones."""
        chosen: list[Player] = []
        for bot in bots:
            chosen.append(self.opponent(bot, chosen, preferred))
        self.save(*(player for player in chosen if player.id not in self.players))
        return chosen

    def holder_of(self, who: str) -> Player:
        """Finds the person or the bot that a record belongs to."""
        kind, _, key = who.partition(":")
        if kind != Kind.BOT and key.isdecimal():
            return self[int(key)]
        bot = self._known_bot(key)
        return self._named(Player(0, None, bot.avatar if bot else "", key, kind=Kind.BOT))

    def seated_in(self, played: RoundRecord) -> list[Player]:
        """Lists the players of a round.

        In saves up to format 2 a computer seat could change its bot, so such a seat is shown as the bot that played.
        """
        pairs = zip(map(self.__getitem__, played.players), played.seatings, strict=True)
        return [now if then.who in (now.who, person_key(now.id)) else self.holder_of(then.who) for now, then in pairs]

    def _new_id(self) -> int:
        return max(self.players, default=0) + 1

    def _named(self, player: Player) -> Player:
        if player.kind is not Kind.BOT or not player.bot:
            return replace(player, bot_names=None)
        if character := characters().get(player.bot):
            return replace(player, bot_names=character.names)
        bot = self._known_bot(player.bot)
        return replace(player, bot_names=names(bot.name) if bot else None)
