"""Says which hands belong in a person's album: the bonus hands and the naturals that they have made."""

from thirteen_qt.core.cards import Cards
from thirteen_qt.core.naturals import Natural, as_shown
from thirteen_qt.core.setting import Row, Setting
from thirteen_qt.core.strength import Category, category_of, in_reading_order
from thirteen_qt.match.rounds import RoundRecord

BONUS_HANDS = {
    f"{row.key}/{made.key}": (row, made)
    for row, made in (
        (Row.MIDDLE, Category.FULL_HOUSE),
        (Row.FRONT, Category.THREE_OF_A_KIND),
        (Row.BACK, Category.FOUR_OF_A_KIND),
        (Row.BACK, Category.STRAIGHT_FLUSH),
        (Row.MIDDLE, Category.FOUR_OF_A_KIND),
        (Row.MIDDLE, Category.STRAIGHT_FLUSH),
        (Row.BACK, Category.FIVE_OF_A_KIND),
        (Row.MIDDLE, Category.FIVE_OF_A_KIND),
    )
}
"""These are the hands that the usual rules pay a bonus for. The album counts them under any rules."""
FEATS = (*BONUS_HANDS, *map(str, Natural))
"""A feat is one entry of the album. These keys are saved, so they must never change."""


def feats_of(played: RoundRecord, seat: int) -> tuple[str, ...]:
    """Lists the album entries that a seat earned in a round. A foul earns none, and nor does a round without cards."""
    if not played.plays:
        return ()
    play, rules = played.plays[seat], played.rules
    if not isinstance(play, Setting):
        return tuple(str(natural[0]) for natural in [rules.best_natural(play.cards)] if natural)
    front, middle, back = strengths = play.strengths(rules.ranking)
    if not front <= middle <= back:
        return ()
    return tuple(key for key, (row, made) in BONUS_HANDS.items() if category_of(strengths[row]) is made)


def cards_of(feat: str, played: RoundRecord, seat: int) -> Cards:
    """Picks out the cards that earned that album entry, in the order that shows it."""
    play = played.plays[seat]
    if isinstance(play, Setting):
        return in_reading_order(play.rows[BONUS_HANDS[feat][0]], played.rules.ranking)
    return as_shown(play.cards, Natural(feat))
