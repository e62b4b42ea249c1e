"""Who is who: this computer's people, and the opponents that its bots play. Any method may raise StoreError."""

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
    """As the save held them when this was made."""

    def __init__(self, store: Store, known_bot: Callable[[str], Bot | None] = lambda bot: None) -> None:
        """`known_bot` must not wait for plugins."""
        self._store, self._known_bot = store, known_bot
        self.players = {key: self._named(player) for key, player in store.players().items()}

    def __getitem__(self, key: int) -> Player:
        """One whom the save does not know is a person with no name."""
        return self.players.get(key) or Player(key, None, "")

    @property
    def people(self) -> list[Player]:
        return [player for player in self.players.values() if player.is_person and not player.removed]

    def save(self, *players: Player) -> None:
        self._store.save_players(*players)
        self.players |= {player.id: self._named(player) for player in players}

    def add_person(self, name: str, faces: Sequence[str]) -> Player:
        """With the first of those faces that nobody has."""
        worn = {player.avatar for player in self.players.values()}
        person = Player(self._new_id(), name, next((face for face in faces if face not in worn), faces[0]))
        self.save(person)
        return person

    def opponent(self, bot: str, beside: Iterable[Player], preferred: Sequence[int] = ()) -> Player:
        """One whom that bot plays, and who is none of those at the table. A new one is not saved yet.

        A bot whose id is in `preferred` is chosen before any other.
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
        spare = TWIN_FACES[twin - 1] if twin else next((face for face in TWIN_FACES if face not in worn), TWIN_FACES[0])
        face = known.avatar if known and known.avatar and not twin else spare
        key = max([self._new_id(), *(player.id + 1 for player in seated)])
        return self._named(Player(key, None, face, bot, kind=Kind.BOT, twin=twin))

    def opponents(self, bots: Sequence[str], preferred: Sequence[int] = ()) -> list[Player]:
        """One for each bot, saved."""
        chosen: list[Player] = []
        for bot in bots:
            chosen.append(self.opponent(bot, chosen, preferred))
        self.save(*(player for player in chosen if player.id not in self.players))
        return chosen

    def holder_of(self, who: str) -> Player:
        """The person or the bot that a record belongs to."""
        kind, _, key = who.partition(":")
        if kind != Kind.BOT and key.isdecimal():
            return self[int(key)]
        bot = self._known_bot(key)
        return self._named(Player(0, None, bot.avatar if bot else "", key, kind=Kind.BOT))

    def seated_in(self, played: RoundRecord) -> list[Player]:
        """Up to format 2 a computer seat could change its bot; such a one is shown as the bot that played."""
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
