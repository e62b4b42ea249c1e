"""Works out what the master can tell a player: hints, what a play cost and why, and hands to practise on.

Values are in points per opponent, which under rules with a bank means per duel that is paid. Any thread may call.
"""

from random import Random
from typing import NamedTuple

from thirteen_qt.ai.accuracy import loss_scale
from thirteen_qt.ai.lessons import Lesson, Trade, lesson_of, trade_of, word_for_loss
from thirteen_qt.ai.master import valuer_for
from thirteen_qt.ai.splits import sensible_splits
from thirteen_qt.ai.valuation import Assessment, Study, different_shapes
from thirteen_qt.core.cards import HAND_SIZE, Cards
from thirteen_qt.core.deal import USUAL_PLAYERS, SeatView
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import check_play
from thirteen_qt.core.setting import Play, is_foul
from thirteen_qt.core.strength import category_of

_CLEAR_LOSS, _MOST_TRIES = 0.25, 150
_ROUNDING = 1e-9


class Review(NamedTuple):
    played: Assessment
    best: Assessment
    loss: float
    lesson: Lesson
    scale: float = 1
    """The rules' `loss_scale`."""

    @property
    def word(self) -> str:
        """The verdict: "best", "close", "slip", "mistake" or "costly"."""
        return word_for_loss(self.loss, self.scale)

    @property
    def trade(self) -> Trade | None:
        """Says what the best setting gives up for the lesson's gain."""
        played, best = self.played.chances, self.best.chances
        return trade_of(self.lesson, played, best) if played and best else None


def assess(play: Play, view: SeatView) -> Assessment:
    """Values a play. Raises IllegalError for a foul that has no price, or for a declared hand that is no natural."""
    check_play(play, view.rules)
    return _study(view).assess(play)


def advise(view: SeatView, most: int) -> list[Assessment]:
    """Returns settings of different shapes, best first. There is always at least one."""
    study = _study(view)
    return [study.assess(option.setting) for option in different_shapes(study.options(), max(1, most))]


def best_play(view: SeatView) -> Assessment:
    return _study(view).best_play()


def review(play: Play, rules: Rules, players: int = USUAL_PLAYERS, is_banker: bool = False) -> Review:
    """Compares a play with the best one, and finds its lesson. Raises IllegalError as `assess` does."""
    check_play(play, rules)
    study = _study(SeatView(play.cards, rules, players, is_banker))
    played, best = study.assess(play), study.best_play()
    # A cheap foul can beat every legal setting of a dreadful hand, but the coach never recommends one.
    if played.expected > best.expected and not is_foul(play, rules.ranking):
        best = played
    loss = best.expected - played.expected
    loss = loss if loss > _ROUNDING else 0.0
    scale = loss_scale(rules, players)
    return Review(played, best, loss, lesson_of(play, best.play, loss, study.odds, rules, scale), scale)


def tricky_hand(rules: Rules, rng: Random) -> Cards:
    """Deals a hand with no natural, in which making the strongest back and then the strongest middle is a clear
    mistake.

    The mistake is in the categories, so moving kickers about does not mend it.
    """
    valuer = valuer_for(rules, USUAL_PLAYERS)
    tried: list[tuple[float, Cards]] = []
    while len(tried) < _MOST_TRIES:
        hand = tuple(sorted(rng.sample(rules.deck(USUAL_PLAYERS).cards, HAND_SIZE), reverse=True))
        if rules.best_natural(hand):
            continue
        strengths = [split.strengths for split in sensible_splits(hand, rules.ranking)]
        shapes = {rows: (category_of(rows[2]), category_of(rows[1])) for rows in strengths}
        obvious = shapes[max(strengths, key=lambda rows: rows[::-1])]
        strengths.sort(key=lambda rows: valuer.estimator.expected(rows, USUAL_PLAYERS), reverse=True)
        loss = 0.0
        if shapes[strengths[0]] != obvious:
            odds = valuer.study(hand).odds
            loss = odds.expected(strengths[0]) - max(odds.expected(rows) for rows in shapes if shapes[rows] == obvious)
        if loss / loss_scale(rules, USUAL_PLAYERS) >= _CLEAR_LOSS:
            return hand
        tried.append((loss, hand))
    # Under some custom rules the obvious way is nearly always right.
    return max(tried)[1]


def _study(view: SeatView) -> Study:
    return valuer_for(view.rules, view.players).study(view.hand, view.players, view.is_banker)
