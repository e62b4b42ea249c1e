"""Puts the core's codes into words."""

import errno
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from thirteen_qt.core.cards import Card, Cards, rank_label
from thirteen_qt.core.fields import name_in, names
from thirteen_qt.core.records import Player
from thirteen_qt.core.scoring import Reason, Result
from thirteen_qt.core.setting import Foul, Row
from thirteen_qt.core.strength import Category, Ranking, category_of, strength
from thirteen_qt.host.bots import BotFault, Cause
from thirteen_qt.plugin_api import Bot
from thirteen_qt.themes.parts import Part
from thirteen_qt.ui.language import current_language, tr

if TYPE_CHECKING:
    from thirteen_qt.render.photo import PhotoError


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def player_name(player: Player) -> str:
    return player.name or default_name(player)


def default_name(player: Player) -> str:
    return tr(f"name.player{player.id}")


def part_name(part: Part) -> str:
    return name_in(part.name, current_language())


def bot_name(bot: Bot) -> str:
    return name_in(names(bot.name), current_language())


def bot_failure(bot: Bot, fault: BotFault) -> str:
    told = tr("fault.replaced", name=bot_name(bot), cause=tr(f"fault.{fault.cause}"))
    return f"{told}\n{fault.detail[:120]}" if fault.cause is Cause.CRASHED else told


def card_name(card: Card) -> str:
    return tr("suit.card", suit=tr(f"suit.{card.suit.name.lower()}"), rank=rank_label(card.rank))


def photo_failure(error: "PhotoError") -> str:
    from thirteen_qt.render.photo import MAX_MEGABYTES

    return tr(f"photo.{error.cause}", megabytes=MAX_MEGABYTES)


def write_failure(error: OSError, path: Path) -> str:
    cause = {errno.ENOSPC: "full", errno.EACCES: "denied", errno.EPERM: "denied", errno.EROFS: "denied"}
    return tr(f"write.{cause.get(error.errno or 0, 'failed')}", path=path, cause=error.strerror)


def row_name(row: Row) -> str:
    return tr(f"row.{row.key}")


def category_name(category: Category) -> str:
    return tr(f"category.{category.key}")


def made_by(cards: Cards, ranking: Ranking) -> Category:
    return category_of(strength(cards, ranking))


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
    if not payments:
        return tr("showdown.tied")
    bonus = sum(paid.for_seat(seat) for paid in payments if paid.reason is Reason.BONUS)
    verdict = tr("showdown.won" if payments[0].winner == seat else "showdown.lost")
    return tr("showdown.with_bonus", verdict=verdict, bonus=signed(bonus)) if bonus else verdict
