"""A bot in one file. Drop it on the game's window, or into the plugins folder."""

from itertools import combinations
from random import Random

from thirteen_qt.plugin_api import Answer, Bot, Card, SeatView, hookimpl, strength

__version__ = "1.0"


def arrange(view: SeatView, rng: Random) -> Answer:
    """The best five cards go to the back, and the best five of the rest to the middle."""

    def best_five(cards: list[Card]) -> tuple[Card, ...]:
        return max(combinations(cards, 5), key=lambda five: strength(five, view.rules.ranking))

    back = best_five(list(view.hand))
    middle = best_five([card for card in view.hand if card not in back])
    front = [card for card in view.hand if card not in back + middle]
    return front, middle, back


@hookimpl
def thirteen_bots() -> list[Bot]:
    return [Bot(id="back-first", name={"en": "Back first", "zh_TW": "先顧尾墩", "zh_CN": "先顾尾墩"}, arrange=arrange)]
