"""The computer players that ship with the game."""

from random import Random

from thirteen_qt.plugin_api import Answer, Bot, Declaration, SeatView, hookimpl, ranked_options


def expert(view: SeatView, rng: Random) -> Answer:
    """Takes the most expected points over all three rows and their bonuses."""
    best = ranked_options(view)[0]
    natural = view.rules.best_natural(view.hand)
    if natural and natural[1] > best.expected:
        return Declaration(view.hand)
    return best.setting


@hookimpl
def thirteen_bots() -> list[Bot]:
    return [Bot(id="expert", name={"en": "Expert", "zh_TW": "高手", "zh_CN": "高手"}, arrange=expert)]
