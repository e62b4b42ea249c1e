"""Asks a bot to set a hand, and checks its answer."""

from random import Random
from typing import NamedTuple

from thirteen_qt.core.cards import Card
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.scoring import check_play
from thirteen_qt.core.setting import Declaration, MalformedError, Play, Setting
from thirteen_qt.core.strength import in_reading_order
from thirteen_qt.plugin_api import Answer, Bot, ranked_options


class Turn(NamedTuple):
    play: Play
    fault: str | None = None
    """Why the bot's own answer was replaced."""


def take_turn(bot: Bot, view: SeatView, rng: Random) -> Turn:
    """Always gives a legal play of the view's own cards."""
    try:
        play = _as_play(bot.arrange(view, rng))
        if set(play.cards) != set(view.hand):
            raise MalformedError("it answered with cards that it was not dealt")
        check_play(play, view.rules)
    except Exception as error:
        return Turn(ranked_options(view)[0].setting, f"{bot.id}: {error}")
    return Turn(play)


def _as_play(answer: Answer) -> Play:
    if isinstance(answer, Declaration):
        return answer
    rows = answer.rows if isinstance(answer, Setting) else answer
    return Setting(*(in_reading_order([Card.parse(str(card)) for card in row]) for row in rows))
