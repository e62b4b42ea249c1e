"""Names cards, rows, hands and rules, and formats points, times and failures."""

import errno
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from thirteen_qt.core.cards import ACE, Card, Cards, rank_label
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Play, Row, Setting
from thirteen_qt.core.strength import Category, Ranking, category_of, in_reading_order, strength
from thirteen_qt.formats.names import name_in
from thirteen_qt.packs.limits import MAX_IMAGE_MEGABYTES
from thirteen_qt.packs.parts import Part
from thirteen_qt.plugin_api import Bot
from thirteen_qt.plugin_host.bots import BotFault, Cause
from thirteen_qt.text.isolation import isolated, plain_line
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
    return plain_line(name_in(part.name, current_language())) or part.id


def bot_failure(bot: Bot, fault: BotFault) -> str:
    told = tr("fault.replaced", name=bot_name(bot), cause=tr(f"fault.{fault.cause}"))
    return f"{told}\n{fault.detail[:120]}" if fault.cause is Cause.CRASHED else told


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
    return plain_line(rules.name(current_language())) or rules.id


def cards_in_words(cards: Sequence[Card]) -> str:
    return tr("how.comma").join(map(card_name, cards))


def row_category(cards: Cards, ranking: Ranking) -> Category:
    return category_of(strength(cards, ranking))


def row_in_brief(cards: Cards, ranking: Ranking) -> str:
    """Names a row's category and its leading rank, such as "Pair K"."""
    # By its 5 alone, A-2-3-4-5 would look like the lowest straight under any rules.
    lead = "A–5" if is_wheel(cards) else rank_label(in_reading_order(cards)[0].rank)
    return f"{category_name(row_category(cards, ranking))} {lead}"


def is_wheel(cards: Sequence[Card]) -> bool:
    """Returns whether the cards are A-2-3-4-5."""
    return sorted(card.rank for card in cards) == [2, 3, 4, 5, ACE]


def wheel_place(ranking: Ranking) -> str:
    """Says where A-2-3-4-5 ranks among the straights."""
    return tr(f"rules.wheel_{ranking.wheel}")


def hand_in_brief(play: Play, rules: Rules) -> str:
    """Names the categories of a setting's rows, or the natural that was declared."""
    if isinstance(play, Setting):
        return " · ".join(category_name(row_category(cards, rules.ranking)) for cards in play.rows)
    natural = rules.best_natural(play.cards)
    return natural_name(natural[0]) if natural else ""


def horse_tip(horse: Card, *, is_held: bool) -> str:
    """Says which card is the horse and what it does, to a player who does or does not hold it."""
    return tr("table.horse_held_tip" if is_held else "table.horse_tip", card=card_name(horse))
