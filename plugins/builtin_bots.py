"""The computer players that ship with the game: five levels from weak to strong, then seven styles."""

from collections import Counter
from collections.abc import Callable, Container
from random import Random

from thirteen_qt.ai.coach import best_play
from thirteen_qt.ai.estimate import Prospect
from thirteen_qt.ai.master import valuer_for
from thirteen_qt.ai.obvious import back_first
from thirteen_qt.ai.search import Split
from thirteen_qt.ai.splits import sensible_splits
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.strength import with_jokers_played
from thirteen_qt.plugin_api import Answer, Bot, Category, Declaration, SeatView, category_of, hookimpl

Taste = Callable[[Split, Prospect, Prospect, Prospect], float | tuple[float, ...]]
"""A taste scores how much a player likes a setting, given the prospects of its front, middle and back."""

_HARD_TO_SPOT = (Natural.THREE_STRAIGHTS, Natural.THREE_FLUSHES)
_SHOWPIECES = (Category.THREE_OF_A_KIND, Category.FULL_HOUSE, Category.FOUR_OF_A_KIND)
"""The least that is worth showing off in each row."""


def beginner(view: SeatView, rng: Random) -> Answer:
    """Fills the back first, wastes high kickers on it, and sees neither straights nor naturals."""
    return back_first(view.hand, view.rules.ranking, overlooking=[Category.STRAIGHT])


def casual(view: SeatView, rng: Random) -> Answer:
    """Makes the best category in the back and then in the middle, and only then looks at the front."""

    def taste(split: Split, front: Prospect, middle: Prospect, back: Prospect) -> tuple[float, ...]:
        _, between, behind = split.strengths
        return category_of(behind), category_of(between), back.points + middle.points + front.points / 4

    return _by_taste(view, taste, overlooking=_HARD_TO_SPOT)


def regular(view: SeatView, rng: Random) -> Answer:
    """Weighs all three rows, but underrates the front and never splits a full house."""

    def taste(split: Split, front: Prospect, middle: Prospect, back: Prospect) -> tuple[float, ...]:
        is_whole = category_of(split.strengths[2]) >= Category.FULL_HOUSE
        return is_whole, back.points + middle.points + front.points * 0.6

    return _by_taste(view, taste, overlooking=[Natural.THREE_STRAIGHTS])


def expert(view: SeatView, rng: Random) -> Answer:
    """Knows the odds of each row, but counts neither cards nor sweeps, and is a little too fond of the back."""
    return _by_taste(view, lambda _, front, middle, back: front.points * 0.8 + middle.points + back.points * 1.4)


def master(view: SeatView, rng: Random) -> Answer:
    return best_play(view).play


def front_runner(view: SeatView, rng: Random) -> Answer:
    return _by_taste(view, lambda _, front, middle, back: front.points * 2.5 + middle.points + back.points)


def safe(view: SeatView, rng: Random) -> Answer:
    """Makes sure of one row, so as never to lose all three."""

    def taste(split: Split, front: Prospect, middle: Prospect, back: Prospect) -> float:
        surest = min(front.loses, middle.loses, back.loses)
        return front.points + middle.points + back.points - 4 * surest - 8 * front.loses * middle.loses * back.loses

    return _by_taste(view, taste)


def bonus_hunter(view: SeatView, rng: Random) -> Answer:
    """Takes the biggest bonuses at any cost. Where the rules pay none, it goes for the same hands out of habit."""
    # With jokers about, a big back is common and less of a thrill.
    love_of_the_back = 0.25 if view.rules.jokers else 0.5

    def taste(split: Split, *rows: Prospect) -> tuple[float, ...]:
        shown = sum(category_of(made) >= least for made, least in zip(split.strengths, _SHOWPIECES, strict=True))
        return (
            sum(row.pay for row in rows),
            shown,
            sum(row.points for row in rows) + category_of(split.strengths[2]) * love_of_the_back,
        )

    return _by_taste(view, taste)


def big_back(view: SeatView, rng: Random) -> Answer:
    """Puts the best five cards in the back, kickers and all, and the best five of the rest in the middle."""
    return back_first(view.hand, view.rules.ranking)


def pair_lover(view: SeatView, rng: Random) -> Answer:
    """Never parts a pair, and wants one in every row."""
    ranking = view.rules.ranking

    def taste(split: Split, *rows: Prospect) -> tuple[float, ...]:
        played = (with_jokers_played(row, ranking) for row in split.setting(view.hand, ranking).rows)
        ranks = [Counter(card.rank for card in row) for row in played]
        pairs = [sum(held // 2 for held in row.values()) for row in ranks]
        return sum(pairs), sum(map(bool, pairs)), sum(row.points for row in rows)

    return _by_taste(view, taste, overlooking=_HARD_TO_SPOT)


def even_keel(view: SeatView, rng: Random) -> Answer:
    """Helps the row with the worst chances, whatever that costs the other two."""
    return _by_taste(view, lambda _, *rows: tuple(sorted(row.wins for row in rows)))


def sweep_seeker(view: SeatView, rng: Random) -> Answer:
    """Wants the best chance of winning all three rows, even with a hand that has hardly any."""
    return _by_taste(view, lambda _, front, middle, back: front.wins * middle.wins * back.wins)


def _by_taste(view: SeatView, taste: Taste, overlooking: Container[Natural] = ()) -> Answer:
    estimator = valuer_for(view.rules, view.players).estimator_for(is_banker=view.is_banker)
    splits = sensible_splits(view.hand, view.rules.ranking)
    liked = max(splits, key=lambda split: taste(split, *estimator.prospects(split.strengths)))
    natural = view.rules.best_natural(view.hand)
    if natural and natural[0] not in overlooking and natural[1] > estimator.expected(liked.strengths, view.players):
        return Declaration(view.hand)
    return liked.setting(view.hand, view.rules.ranking)


def _bot(arrange: Callable[[SeatView, Random], Answer], avatar: str, **words: tuple[str, str]) -> Bot:
    names, descriptions = ({language: said[place] for language, said in words.items()} for place in (0, 1))
    bot_id = arrange.__name__.replace("_", "-")
    return Bot(bot_id, names, arrange, descriptions, f"builtin/{avatar}", plays_copies=True, plays_jokers=True)


@hookimpl
def thirteen_bots() -> list[Bot]:
    return [
        _bot(
            beginner,
            "rabbit",
            en=("Beginner", "Fills the back first, and overlooks straights."),
            zh_TW=("新手", "好牌全往尾墩放，還會漏看順子。"),
            zh_CN=("新手", "好牌全往尾墩放，还会漏看顺子。"),
        ),
        _bot(
            casual,
            "penguin",
            en=("Casual", "Builds a big back and middle; the front gets what is left."),
            zh_TW=("休閒玩家", "先顧尾墩和中墩，剩下的才給頭墩。"),
            zh_CN=("休闲玩家", "先顾尾墩和中墩，剩下的才给头墩。"),
        ),
        _bot(
            regular,
            "shiba",
            en=("Regular", "Weighs all three rows, but never splits a full house."),
            zh_TW=("老手", "三墩都會顧，就是捨不得拆葫蘆。"),
            zh_CN=("老手", "三墩都会顾，就是舍不得拆葫芦。"),
        ),
        _bot(
            expert,
            "dragon",
            en=("Expert", "Knows the odds, but is a little too fond of the back."),
            zh_TW=("高手", "熟知各墩勝率，只是有點偏愛尾墩。"),
            zh_CN=("高手", "熟知各墩胜率，只是有点偏爱尾墩。"),
        ),
        _bot(
            master,
            "owl",
            en=("Master", "Counts every card, and gives nothing away."),
            zh_TW=("大師", "每張牌都算過，幾乎不會失誤。"),
            zh_CN=("大师", "每张牌都算过，几乎不会失误。"),
        ),
        _bot(
            front_runner,
            "tiger",
            en=("Front-runner", "Will weaken any row to win the front."),
            zh_TW=("衝頭王", "為了贏頭墩，什麼牌都敢拆。"),
            zh_CN=("冲头王", "为了赢头墩，什么牌都敢拆。"),
        ),
        _bot(
            safe,
            "capybara",
            en=("Safe player", "Makes sure of one row, for fear of losing all three."),
            zh_TW=("保守派", "先守穩一墩，最怕三墩全輸。"),
            zh_CN=("保守派", "先守稳一墩，最怕三墩全输。"),
        ),
        _bot(
            bonus_hunter,
            "monkey",
            en=("Bonus hunter", "Chases big hands and bonuses, whatever they cost."),
            zh_TW=("大牌獵人", "專追大牌和加分，不計代價。"),
            zh_CN=("大牌猎人", "专追大牌和加分，不计代价。"),
        ),
        _bot(
            big_back,
            "pig",
            en=("Big back", "Heaps the best cards on the back, and starves the front."),
            zh_TW=("尾墩大戶", "最大的牌全堆在尾墩，頭墩只能撿剩的。"),
            zh_CN=("尾墩大户", "最大的牌全堆在尾墩，头墩只能捡剩的。"),
        ),
        _bot(
            pair_lover,
            "frog",
            en=("Pair lover", "Never parts a pair, and wants one in every row."),
            zh_TW=("對子迷", "絕不拆對子，最好每墩都有一對。"),
            zh_CN=("对子迷", "绝不拆对子，最好每墩都有一对。"),
        ),
        _bot(
            even_keel,
            "buffalo",
            en=("Even keel", "Helps the weakest row, whatever it costs the others."),
            zh_TW=("平均派", "哪墩最弱就補哪墩，三墩一樣疼。"),
            zh_CN=("平均派", "哪墩最弱就补哪墩，三墩一样疼。"),
        ),
        _bot(
            sweep_seeker,
            "rooster",
            en=("Sweep seeker", "Plays to win all three rows, even with a poor hand."),
            zh_TW=("打槍王", "一心想三墩全贏，牌再差也要拚。"),
            zh_CN=("打枪王", "一心想三墩全赢，牌再差也要拼。"),
        ),
    ]
