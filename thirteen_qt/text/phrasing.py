"""Names cards, rows, hands and payments, and formats points, times and failures."""

import errno
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from thirteen_qt.core.cards import ACE, Card, Cards, rank_label
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import Payment, Reason, Result
from thirteen_qt.core.setting import Foul, Play, Row, Setting
from thirteen_qt.core.strength import Category, Ranking, category_of, in_reading_order, is_suited, strength
from thirteen_qt.formats.names import name_in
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
    """Returns the name of a pack's part for the screen."""
    return isolated(plain_part_name(part))


def plain_part_name(part: Part) -> str:
    """Returns the name of a pack's part without marks of direction, to edit or to name a file."""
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
    return plain(rules.name(current_language())) or rules.id


def cards_in_words(cards: Sequence[Card]) -> str:
    return tr("how.comma").join(map(card_name, cards))


def made_by(cards: Cards, ranking: Ranking) -> Category:
    return category_of(strength(cards, ranking))


def row_in_brief(cards: Cards, ranking: Ranking) -> str:
    """Names a row's category and its leading rank, such as "Pair K"."""
    # By its 5 alone, A-2-3-4-5 would look like the lowest straight under any rules.
    lead = "A–5" if is_wheel(cards) else rank_label(in_reading_order(cards)[0].rank)
    return f"{category_name(made_by(cards, ranking))} {lead}"


def is_wheel(cards: Sequence[Card]) -> bool:
    """Returns whether the cards are A-2-3-4-5."""
    return sorted(card.rank for card in cards) == [2, 3, 4, 5, ACE]


def wheel_place(ranking: Ranking) -> str:
    """Says where A-2-3-4-5 ranks among the straights."""
    return tr(f"rules.wheel_{ranking.wheel}")


def hand_in_brief(play: Play, rules: Rules) -> str:
    """Names the categories of a setting's rows, or the natural that was declared."""
    if isinstance(play, Setting):
        return " · ".join(category_name(made_by(cards, rules.ranking)) for cards in play.rows)
    natural = rules.best_natural(play.cards)
    return natural_name(natural[0]) if natural else ""


def bonus_call(row: Row, category: Category) -> str:
    """Returns what the showdown calls out when a row earns a bonus, such as "Full house in the middle!"."""
    if row is Row.FRONT and category is Category.THREE_OF_A_KIND:
        return tr("showdown.front_triple")
    return tr("showdown.bonus_call", row=row_name(row).lower(), category=category_name(category))


def foul_price(rules: Rules) -> str:
    """Says what a foul pays, under rules that give it a price."""
    return tr("foul.pays_points", n=rules.foul) if isinstance(rules.foul, int) else tr("foul.pays_rows")


def foul_reason(foul: Foul, rows: Sequence[Cards], ranking: Ranking) -> str:
    """Says which row is too strong for the one behind it, and what decides that."""
    ahead, behind = rows[foul.stronger], rows[foul.weaker]
    row_names = _row_names(foul)
    high, low = (category_name(made_by(cards, ranking)).lower() for cards in (ahead, behind))
    if _is_uncounted_flush(behind, ranking):
        return tr("foul.by_flush", **row_names, high=high)
    if not (ranks := deciding_ranks(ahead, behind, ranking)):
        return tr("foul.by_category", **row_names, high=high, low=low)
    if is_wheel(ahead) or is_wheel(behind):
        return tr("foul.by_wheel", **row_names, wheel=wheel_place(ranking))
    return tr("foul.by_rank", **row_names, category=high, high=rank_label(ranks[0]), low=rank_label(ranks[1]))


def foul_note(foul: Foul, name: str) -> str:
    """Tells the table what a player did to foul."""
    return tr("showdown.foul_note", name=name, **_row_names(foul))


def flush_note(rows: Sequence[Cards], ranking: Ranking) -> str:
    """Says that a flush does not count, if a row holds five of a suit that make only high card. Otherwise empty."""
    return tr("foul.no_flush") if any(_is_uncounted_flush(cards, ranking) for cards in rows) else ""


def deciding_ranks(stronger: Cards, weaker: Cards, ranking: Ranking) -> tuple[int, int] | None:
    """Returns the rank in each of two rows by which the first beats the second. None if their categories differ."""
    if made_by(stronger, ranking) is not made_by(weaker, ranking):
        return None
    high, low = ([card.rank for card in in_reading_order(cards)] for cards in (stronger, weaker))
    if is_wheel(stronger):
        # It beats another straight only under rules that count its ace high.
        return ACE, next(rank for rank in low if rank != ACE)
    return next(pair for pair in zip(high, low, strict=False) if pair[0] != pair[1])


def _row_names(foul: Foul) -> dict[str, str]:
    return {"stronger": row_name(foul.stronger).lower(), "weaker": row_name(foul.weaker).lower()}


def _is_uncounted_flush(cards: Cards, ranking: Ranking) -> bool:
    return is_suited(cards) and made_by(cards, ranking) is Category.HIGH_CARD


def duel_in_row(result: Result, seat: int, other: int, row: Row) -> str:
    """Says how one row of a duel went for `seat`, such as "win: +1, bonus +2"."""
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


def payment_name(paid: Payment, rules: Rules) -> str:
    """Names a payment that belongs to no row, such as "Sweep" or the natural that won it."""
    return natural_name(paid.made) if isinstance(paid.made, Natural) else reason_name(paid.reason, rules)


def reason_name(reason: Reason, rules: Rules) -> str:
    """Names a reason for a payment outside the rows. Under some rules a sweep is called a majority."""
    is_majority = reason is Reason.SWEEP and rules.sweep and rules.sweep.needs == "majority"
    return tr("showdown.majority" if is_majority else f"showdown.{reason}")


def natural_note(result: Result, seat: int, name: str) -> str:
    """Tells the table what a declared natural pays. It says "from each player" only if each does pay."""
    natural = result.rules.best_natural(result.plays[seat].cards)
    assert natural
    payers = sum(paid.reason is Reason.NATURAL and paid.winner == seat for paid in result.payments)
    phrase = "showdown.natural_note" if payers == len(result.plays) - 1 else "showdown.natural_worth"
    return tr(phrase, name=name, n=natural[1])


def horse_tip(horse: Card, *, is_held: bool) -> str:
    """Says which card is the horse and what it does, to a player who does or does not hold it."""
    return tr("table.horse_held_tip" if is_held else "table.horse_tip", card=card_name(horse))
