"""Names cards, rows, hands, decks and rules, and formats points, times and failures."""

import errno
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from thirteen_qt.core.cards import ACE, SUITS_AS_SHOWN, Card, Cards, rank_label
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Play, Row, Setting
from thirteen_qt.core.strength import (
    Category,
    Ranking,
    category_of,
    in_reading_order,
    pairs_in_flush,
    strength,
    with_jokers_played,
)
from thirteen_qt.formats.names import name_in
from thirteen_qt.formats.typed_names import clean_name
from thirteen_qt.packs.limits import MAX_IMAGE_MEGABYTES
from thirteen_qt.packs.parts import Part
from thirteen_qt.plugin_api import Bot
from thirteen_qt.plugin_host.bots import BotFault, Cause, deck_refusal
from thirteen_qt.text.isolation import isolated
from thirteen_qt.text.language import current_language, tr
from thirteen_qt.text.names import bot_name

if TYPE_CHECKING:
    from thirteen_qt.packs.photo_error import PhotoError


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def signed_fraction(points: float, digits: int = 2) -> str:
    return f"{points:+.{digits}f}".replace("-", "−") if round(points, digits) else f"{0:.{digits}f}"


def percent(share: float) -> str:
    return f"{share:.0%}"


def part_name(part: Part) -> str:
    """Returns the name of a pack's part for the screen."""
    return isolated(plain_part_name(part))


def plain_part_name(part: Part) -> str:
    """Returns the name of a pack's part without marks of direction, to edit or to name a file."""
    return clean_name(name_in(part.name, current_language())) or part.id


def bot_failure(bot: Bot, fault: BotFault) -> str:
    told = tr("fault.replaced", name=bot_name(bot), cause=tr(f"fault.{fault.cause}"))
    return f"{told}\n{fault.detail[:120]}" if fault.cause is Cause.CRASHED else told


def bot_refusal(bot: Bot, deck: Deck) -> str:
    """Says why a bot cannot sit at a table with that deck. Empty if it can."""
    cause = deck_refusal(bot, deck)
    return tr("fault.unfit", name=bot_name(bot), cause=tr(f"fault.{cause}")) if cause else ""


def card_name(card: Card) -> str:
    if card.suit is None:
        return tr("suit.joker")
    return tr("suit.card", suit=tr(f"suit.{card.suit.name.lower()}"), rank=rank_label(card.rank))


def photo_failure(error: "PhotoError") -> str:
    return tr(f"photo.{error.cause}", megabytes=MAX_IMAGE_MEGABYTES)


def write_failure(error: OSError, path: Path) -> str:
    from thirteen_qt.system.game_files import GameFileError

    if isinstance(error, GameFileError):
        return tr("write.game_file")
    cause = {errno.ENOSPC: "full", errno.EACCES: "denied", errno.EPERM: "denied", errno.EROFS: "denied"}
    return tr(f"write.{cause.get(error.errno or 0, 'failed')}", path=path, cause=error.strerror)


def local_time(stored: str, form: str = "%Y-%m-%d") -> str:
    """Formats a saved ISO time in this computer's time zone. Empty if it is not a time."""
    try:
        return datetime.fromisoformat(stored).astimezone().strftime(form)
    except (ValueError, OverflowError, OSError):
        return ""


def row_name(row: Row) -> str:
    return tr(f"row.{row.key}")


def category_name(category: Category) -> str:
    return tr(f"category.{category.key}")


def natural_name(natural: Natural) -> str:
    return tr(f"natural.{natural}")


def rules_name(rules: Rules) -> str:
    """Returns the name of a set of rules for the screen."""
    return isolated(plain_rules_name(rules))


def plain_rules_name(rules: Rules) -> str:
    """Returns the name of a set of rules without marks of direction, to edit, compare or name a file."""
    return clean_name(rules.name(current_language())) or rules.id


def cards_in_words(cards: Sequence[Card]) -> str:
    return tr("how.comma").join(map(card_name, cards))


def row_category(cards: Cards, ranking: Ranking) -> Category:
    return category_of(strength(cards, ranking))


def strength_name(row_strength: int) -> str:
    """Names the category of a row of that strength, and tells a flush that holds pairs from a plain one."""
    if pairs := pairs_in_flush(row_strength):
        return tr("category.flush_with_pair" if pairs == 1 else "category.flush_with_two_pairs")
    return category_name(category_of(row_strength))


def row_made_name(cards: Sequence[Card], ranking: Ranking) -> str:
    """Names what a row makes, such as "Full house" or "Paired flush"."""
    return strength_name(strength(cards, ranking))


def played_in_order(cards: Sequence[Card], ranking: Ranking) -> Cards:
    """Returns a row in reading order, with each joker replaced by the card that it stands for."""
    return in_reading_order(with_jokers_played(cards, ranking), ranking)


def row_in_words(cards: Sequence[Card], ranking: Ranking) -> str:
    """Reads a row's cards aloud, and says which card each joker stands for."""
    return tr("how.comma").join(
        tr("suit.joker_as", card=card_name(played)) if card.is_joker else card_name(card)
        for card, played in zip(cards, with_jokers_played(cards, ranking), strict=True)
    )


def deck_sentence(deck: Deck) -> str:
    """Says how many cards a deck has, which suits it holds twice, and how many jokers."""
    if deck.is_standard:
        return tr("dealt_from.standard")
    suits = [tr(f"suit.{suit.name.lower()}") for suit in SUITS_AS_SHOWN[: deck.added_suits]]
    if not suits:
        cards = tr("dealt_from.one_deck")
    elif len(suits) == len(SUITS_AS_SHOWN):
        cards = tr("dealt_from.two_decks")
    else:
        cards = tr("dealt_from.added", suits=listed(suits))
    jokers = tr("dealt_from.jokers", n=deck.jokers) if deck.jokers else ""
    return tr("dealt_from.sentence", size=len(deck), cards=cards, jokers=jokers)


def listed(names: Sequence[str]) -> str:
    """Joins names as a sentence would: "spades, hearts and clubs"."""
    if len(names) == 1:
        return names[0]
    return tr("dealt_from.and", most=tr("how.comma").join(names[:-1]), last=names[-1])


def row_in_brief(cards: Cards, ranking: Ranking) -> str:
    """Names what a row makes and its leading rank, such as "Pair K"."""
    played = played_in_order(cards, ranking)
    # By its 5 alone, A-2-3-4-5 would look like the lowest straight under any rules.
    lead = "A–5" if is_wheel(played) else rank_label(played[0].rank)
    return f"{row_made_name(cards, ranking)} {lead}"


def is_wheel(cards: Sequence[Card]) -> bool:
    """Returns whether the cards are A-2-3-4-5."""
    return sorted(card.rank for card in cards) == [2, 3, 4, 5, ACE]


def wheel_place(ranking: Ranking) -> str:
    """Says where A-2-3-4-5 ranks among the straights."""
    return tr(f"rules.wheel_{ranking.wheel}")


def hand_in_brief(play: Play, rules: Rules) -> str:
    """Names the categories of a setting's rows, or the natural that was declared."""
    if isinstance(play, Setting):
        return " · ".join(row_made_name(cards, rules.ranking) for cards in play.rows)
    natural = rules.best_natural(play.cards)
    return natural_name(natural[0]) if natural else ""


def horse_tip(horse: Card, *, is_held: bool) -> str:
    """Says which card is the horse and what it does, to a player who does or does not hold it."""
    return tr("table.horse_held_tip" if is_held else "table.horse_tip", card=card_name(horse))
