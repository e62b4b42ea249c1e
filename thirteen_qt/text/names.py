"""The names of people and of opponents."""

from collections.abc import Mapping

from thirteen_qt.career.characters import characters
from thirteen_qt.core.deck import Deck
from thirteen_qt.formats.names import name_in, names
from thirteen_qt.formats.typed_names import clean_name
from thirteen_qt.match.players import FIRST_OPPONENTS, FIRST_PERSON, Kind, Player
from thirteen_qt.plugin_api import Bot
from thirteen_qt.plugin_host.bots import deck_refusal
from thirteen_qt.text.isolation import isolated
from thirteen_qt.text.language import current_language, tr

_TWIN_NAMES = 6


def player_name(player: Player) -> str:
    """Returns a player's name for the screen."""
    return isolated(plain_name(player))


def plain_name(player: Player) -> str:
    """Returns a player's name without marks of direction, to compare, export or send."""
    return clean_name(player.name or "") or default_name(player)


def default_name(player: Player) -> str:
    """Names a player who was given no name. An opponent takes its bot's, unless another opponent has that bot too."""
    if player.kind is not Kind.BOT:
        number = max(2, player.id - len(FIRST_OPPONENTS))
        return tr("name.player1") if player.id == FIRST_PERSON else tr("name.another", n=number)
    if player.twin:
        return tr(f"name.player{2 + (player.twin - 1) % _TWIN_NAMES}")
    return name_in(player.bot_names, current_language()) if player.bot_names else player.bot or ""


def bot_name(bot: Bot) -> str:
    character = characters().get(bot.id)
    return isolated(name_in(character.names if character else names(bot.name), current_language())) or bot.id


def level_name(level: int) -> str:
    return tr(f"character.level{level}")


def bot_choices(bots: Mapping[str, Bot], deck: Deck) -> dict[str, str]:
    """Returns a label for each bot, by id: first the characters, by strength and with their levels, then plugins'.

    The label of a bot that does not play with that deck says so.
    """
    ours = {
        key: tr("character.choice", name=bot_name(bots[key]), level=level_name(character.level))
        for key, character in characters().items()
    }
    return ours | {key: _with_refusal(bot, deck) for key, bot in bots.items() if key not in ours}


def _with_refusal(bot: Bot, deck: Deck) -> str:
    cause = deck_refusal(bot, deck)
    return tr("fault.unfit_choice", name=bot_name(bot), cause=tr(f"fault.{cause}")) if cause else bot_name(bot)


def bot_description(bot: Bot | None) -> str:
    return name_in(names(bot.description), current_language()) if bot and bot.description else ""
