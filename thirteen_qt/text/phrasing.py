"""Puts the core's codes into words."""

import errno
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from thirteen_qt.core.cards import Card, Cards, rank_label
from thirteen_qt.core.names import name_in
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import Payment, Reason, Result
from thirteen_qt.core.setting import Foul, Play, Row, Setting
from thirteen_qt.core.strength import Category, Ranking, category_of, in_reading_order, strength
from thirteen_qt.packs.limits import MAX_IMAGE_MEGABYTES
from thirteen_qt.packs.parts import Part
from thirteen_qt.plugin_api import Bot
from thirteen_qt.plugin_host.bots import BotFault, Cause
from thirteen_qt.text.isolation import isolated, plain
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
    """To be shown."""
    return isolated(plain_part_name(part))


def plain_part_name(part: Part) -> str:
    """To be edited, or to name a file."""
    return plain(name_in(part.name, current_language())) or part.id


def bot_failure(bot: Bot, fault: BotFault) -> str:
    told = tr("fault.replaced", name=bot_name(bot), cause=tr(f"fault.{fault.cause}"))
    return f"{told}\n{fault.detail[:120]}" if fault.cause is Cause.CRASHED else told


def card_name(card: Card) -> str:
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
    try:
        return datetime.fromisoformat(stored).astimezone().strftime(form)
    except (ValueError, OverflowError, OSError):
        return ""


def foul_price(rules: Rules) -> str:
    return tr("foul.pays_points", n=rules.foul) if isinstance(rules.foul, int) else tr("foul.pays_rows")


def row_name(row: Row) -> str:
    return tr(f"row.{row.key}")


def category_name(category: Category) -> str:
    return tr(f"category.{category.key}")


def natural_name(natural: Natural) -> str:
    return tr(f"natural.{natural}")


def rules_name(rules: Rules) -> str:
    """To be shown."""
    return isolated(plain_rules_name(rules))


def plain_rules_name(rules: Rules) -> str:
    """To be edited or compared, or to name a file."""
    return plain(rules.name(current_language())) or rules.id


def cards_in_words(cards: Sequence[Card]) -> str:
    return tr("how.comma").join(map(card_name, cards))


def made_by(cards: Cards, ranking: Ranking) -> Category:
    return category_of(strength(cards, ranking))


def row_in_brief(cards: Cards, ranking: Ranking) -> str:
    """What it makes, and its leading rank."""
    return f"{category_name(made_by(cards, ranking))} {rank_label(in_reading_order(cards)[0].rank)}"


def hand_in_brief(play: Play, rules: Rules) -> str:
    if isinstance(play, Setting):
        return " · ".join(category_name(made_by(cards, rules.ranking)) for cards in play.rows)
    natural = rules.best_natural(play.cards)
    return natural_name(natural[0]) if natural else ""


def bonus_call(row: Row, category: Category) -> str:
    if row is Row.FRONT and category is Category.THREE_OF_A_KIND:
        return tr("showdown.front_triple")
    return tr("showdown.bonus_call", row=row_name(row).lower(), category=category_name(category))


def foul_reason(foul: Foul, rows: Sequence[Cards], ranking: Ranking) -> str:
    ahead, behind = rows[foul.stronger], rows[foul.weaker]
    row_names = {"stronger": row_name(foul.stronger).lower(), "weaker": row_name(foul.weaker).lower()}
    high, low = (category_name(made_by(cards, ranking)).lower() for cards in (ahead, behind))
    if high != low:
        return tr("arrange.foul", **row_names, high=high, low=low)
    # Rows lie in reading order, so the first ranks that differ are the ones that decide.
    one, other = next(pair for pair in zip(ahead, behind, strict=False) if pair[0].rank != pair[1].rank)
    return tr("arrange.foul_rank", **row_names, category=high, high=rank_label(one.rank), low=rank_label(other.rank))


def duel_in_row(result: Result, seat: int, other: int, row: Row) -> str:
    payments = result.between(seat, other, row)
    if not all(isinstance(result.plays[one], Setting) for one in (seat, other)):
        return tr("showdown.not_compared")
    if not payments and (result.has_fouled(seat) or result.has_fouled(other)):
        return tr("showdown.fouled")
    if not payments:
        return tr("showdown.tied")
    bonus = sum(paid.for_seat(seat) for paid in payments if paid.reason is Reason.BONUS)
    verdict = tr("showdown.won" if payments[0].winner == seat else "showdown.lost")
    return tr("showdown.with_bonus", verdict=verdict, bonus=signed(bonus)) if bonus else verdict


def reason_name(paid: Payment, rules: Rules) -> str:
    if isinstance(paid.made, Natural):
        return natural_name(paid.made)
    is_majority = paid.reason is Reason.SWEEP and rules.sweep and rules.sweep.needs == "majority"
    return tr("showdown.majority" if is_majority else f"showdown.{paid.reason}")
