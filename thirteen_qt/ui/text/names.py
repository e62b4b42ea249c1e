"""Who is who: the names and faces of people and of the bots that play the computer's seats."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from thirteen_qt.core.validate import name_in, names
from thirteen_qt.match.records import COMPUTER_SEATS, FIRST_PERSON, Player, RoundRecord
from thirteen_qt.plugin_api import Bot
from thirteen_qt.ui.text.language import current_language, tr

_OWN_FACES = dict(zip(COMPUTER_SEATS, ("builtin/fox", "builtin/panda", "builtin/cat"), strict=True))
_find_bot: Callable[[str], Bot | None] = lambda bot_id: None  # noqa: E731


def know_bots(find: Callable[[str], Bot | None]) -> None:
    """`find` must not wait: names are asked for while painting."""
    global _find_bot
    _find_bot = find


def player_name(player: Player) -> str:
    return player.name or default_name(player)


def default_name(player: Player) -> str:
    """A computer seat that wears its bot's face goes by its bot's name."""
    if bot := _character(player):
        return bot_name(bot)
    return tr(f"name.player{player.id}") if player.id <= max(COMPUTER_SEATS) else tr("name.another", n=player.id - 3)


def bot_name(bot: Bot) -> str:
    return name_in(names(bot.name), current_language())


def bot_description(bot: Bot | None) -> str:
    return name_in(names(bot.description), current_language()) if bot and bot.description else ""


def recast(seat: Player, bot: Bot, others: Sequence[Player]) -> Player:
    """The seat takes the bot's face, unless the player gave it another or the table has that face already."""
    is_own_choice = seat.name or seat.photo or not (_character(seat) or seat.avatar == _OWN_FACES.get(seat.id))
    if seat.is_person or is_own_choice or seat.bot == bot.id:
        return replace(seat, bot=bot.id)
    is_free = bot.avatar and not any(other.id != seat.id and _character(other) == bot for other in others)
    return replace(seat, bot=bot.id, avatar=bot.avatar if is_free else _OWN_FACES[seat.id])


def holder_of(who: str, players: Mapping[int, Player]) -> Player:
    """The person or bot that a record belongs to."""
    kind, _, key = who.partition(":")
    if kind == "person":
        return players.get(int(key), Player(int(key), None, players[FIRST_PERSON].avatar))
    bot = _find_bot(key)
    return Player(COMPUTER_SEATS[0], bot_name(bot) if bot else key, bot.avatar if bot else "", key)


def seated_in(played: RoundRecord, players: Mapping[int, Player]) -> list[Player]:
    """A computer seat that has another bot by now is shown as the bot that played."""
    seated = [players.get(seat) or holder_of(f"person:{seat}", players) for seat in played.seats]
    if not played.seatings:
        return seated
    pairs = zip(seated, played.seatings, strict=True)
    return [now if now.who == then.who else holder_of(then.who, players) for now, then in pairs]


def _character(player: Player) -> Bot | None:
    bot = None if player.is_person or not player.bot else _find_bot(player.bot)
    return bot if bot and bot.avatar == player.avatar else None
