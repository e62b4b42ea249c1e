"""A plugin that pip installs: a bot, and a theme pack beside it."""

from pathlib import Path
from random import Random

from thirteen_qt.plugin_api import Answer, Bot, SeatView, hookimpl, ranked_options, strength


def arrange(view: SeatView, rng: Random) -> Answer:
    """The strongest front among the settings that give up less than half a point."""
    options = ranked_options(view)
    close = [option.setting for option in options if option.expected > options[0].expected - 0.5]
    return max(close, key=lambda setting: strength(setting.front, view.rules.ranking))


@hookimpl
def thirteen_bots() -> list[Bot]:
    return [Bot(id="front-heavy", name="Front-heavy", arrange=arrange)]


@hookimpl
def thirteen_theme_packs() -> list[Path]:
    return [Path(__file__).parent / "art"]
