"""Asks a bot to set a hand, and checks its answer."""

from collections.abc import Mapping
from enum import StrEnum, auto
from random import Random
from typing import NamedTuple

from thirteen_qt.core.cards import Card, without
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.scoring import check_legal
from thirteen_qt.core.setting import Declaration, IllegalError, MalformedError, Play, Setting, check_fits
from thirteen_qt.core.strength import Ranking, in_reading_order
from thirteen_qt.plugin_api import Answer, Bot


class Cause(StrEnum):
    HUNG = auto()
    CRASHED = auto()
    EXITED = auto()
    PRINTED = auto()
    FOULED = auto()
    WRONG_CARDS = auto()
    MISSING = auto()
    NO_COPIES = auto()
    NO_JOKERS = auto()


_IN_WORDS = {
    Cause.HUNG: "did not answer in time",
    Cause.CRASHED: "failed",
    Cause.EXITED: "exited",
    Cause.PRINTED: "printed to standard output",
    Cause.FOULED: "fouled",
    Cause.WRONG_CARDS: "did not answer with its 13 cards in three rows",
    Cause.MISSING: "is not installed, or is switched off",
    Cause.NO_COPIES: "does not play with added suits",
    Cause.NO_JOKERS: "does not play with jokers",
}


class BotFault(Exception):
    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(f"{_IN_WORDS[cause]}: {detail}" if detail else _IN_WORDS[cause])
        self.cause, self.detail = cause, detail


class Turn(NamedTuple):
    play: Play
    bot: Bot
    fault: BotFault | None = None
    """This is why the bot's own answer was replaced by the master's."""


def take_turn(bot: Bot, view: SeatView, rng: Random) -> Turn:
    """Asks a bot, and always returns a legal play of the view's cards. If the bot fails, the master plays for it."""
    from thirteen_qt.ai.coach import best_play

    try:
        return Turn(ask(bot, view, rng), bot)
    except Exception as error:
        fault = error if isinstance(error, BotFault) else BotFault(Cause.CRASHED, f"{type(error).__name__}: {error}")
        return Turn(best_play(view).play, bot, fault)


def deck_refusal(bot: Bot, deck: Deck) -> Cause | None:
    """Returns why a bot may not be dealt from that deck, or None if it may."""
    if deck.jokers and not bot.plays_jokers:
        return Cause.NO_JOKERS
    if deck.added_suits and not bot.plays_copies:
        return Cause.NO_COPIES
    return None


def unfit_bots(bots: Mapping[str, Bot], deck: Deck) -> set[str]:
    """Returns the ids of the bots that may not be dealt from that deck."""
    return {key for key, bot in bots.items() if deck_refusal(bot, deck)}


def ask(bot: Bot, view: SeatView, rng: Random) -> Play:
    """Asks a bot and checks its answer. Raises BotFault for a wrong answer, and whatever the bot raises.

    Every hand reaches a bot through here, so one that has not asked for copies or jokers never sees any. A plugin's
    process calls this again with the bot as it was last imported, which an edit may have changed.
    """
    if cause := deck_refusal(bot, view.deck):
        raise BotFault(cause)
    answer = bot.arrange(view, rng)
    try:
        play = _as_play(answer, view.rules.ranking)
        check_fits(play.cards, view.deck)
        if strangers := without(play.cards, view.hand):
            raise MalformedError(f"it was not dealt {max(strangers)}")
        check_legal(play, view.rules)
    except IllegalError as error:
        raise BotFault(Cause.FOULED, str(error).removeprefix("foul: ")) from error
    except (ValueError, TypeError) as error:
        raise BotFault(Cause.WRONG_CARDS, str(error)) from error
    return play


def absent_bot(bot_id: str) -> Bot:
    """Returns a bot in place of one whose plugin has gone. It fails as missing on each hand."""

    def arrange(view: SeatView, rng: Random) -> Answer:
        raise BotFault(Cause.MISSING)

    return Bot(bot_id, bot_id, arrange, plays_copies=True, plays_jokers=True)


def _as_play(answer: Answer, ranking: Ranking) -> Play:
    if isinstance(answer, Declaration):
        return answer
    if answer is None:
        raise MalformedError("it returned None")
    rows = (
        answer.rows if isinstance(answer, Setting) else [row.split() if isinstance(row, str) else row for row in answer]
    )
    if len(rows) != 3:
        raise MalformedError(f"it returned {len(rows)} rows")
    return Setting(*(in_reading_order([Card.parse(str(card)) for card in row], ranking) for row in rows))
