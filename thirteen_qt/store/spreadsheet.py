"""Exports the history as CSV that a spreadsheet opens as it is, with a line for each player in each round."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path

from thirteen_qt.core.cards import format_cards
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.order_entry import OrderEntry
from thirteen_qt.core.setting import Setting
from thirteen_qt.core.strength import category_of, strength
from thirteen_qt.match.entries import entry_of
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.system.files import replacing

COLUMNS = (
    *("time", "match", "round", "rules", "deal", "player", "points"),
    *("front", "middle", "back", "front_made", "middle_made", "back_made", "natural", "loss", "hinted", "stood_in"),
    "evening",
)
ROUNDS_A_STEP = 200
# This matches a formula, and what a spreadsheet would turn into a number, a date or a truth value.
_NOT_TAKEN_AS_TEXT = re.compile(r"""\s*(?:[=+\-@'"]|[\d\s.,/:%$()eE-]*\d[\d\s.,/:%$()eE-]*$|(?:true|false)$)""", re.I)
# This matches text that cannot end a quotation or a cell, or call a function. Excel quotes at most 255 characters.
_SAFE_IN_A_FORMULA = re.compile(r"[\w .,/:%$+\-@]{1,255}")


def as_text(typed: str) -> str:
    """Guards typed text so that a spreadsheet shows it as text, and never runs it.

    Harmless text such as 007 becomes ="007". Anything else gets an apostrophe, which the spreadsheet shows.
    """
    # Where the list separator is a semicolon, one inside a name starts a new cell.
    guarded = re.sub(r"(?<=[;\t\r\n])(?=\s*[=+\-@＝＋－＠])", "'", typed)
    visible = "".join(letter for letter in unicodedata.normalize("NFKC", typed) if unicodedata.category(letter) != "Cf")
    if not _NOT_TAKEN_AS_TEXT.match(visible):
        return guarded
    return f'="{typed}"' if _SAFE_IN_A_FORMULA.fullmatch(typed) else f"'{guarded}"


def export_csv(
    path: Path,
    rounds: Iterable[RoundRecord],
    names: Callable[[RoundRecord], Sequence[str]],
    word: Callable[[str, str], str],
    language: str,
    evenings: Mapping[int, str],
) -> Generator[None, None, None]:
    """Writes the rounds to a file, in steps. The file appears only at the end. Raises OSError.

    `word` translates a key of the kind `column`, `category` or `natural`. `evenings` names each match's evening.
    """
    with replacing(path) as file:
        # Without the byte-order mark, Excel reads Chinese in the system's code page.
        text = io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace", newline="")
        writer = csv.writer(text)
        writer.writerow(word("column", column) for column in COLUMNS)
        for count, played in enumerate(rounds, start=1):
            evening = as_text(evenings.get(played.match, ""))
            writer.writerows([*line, evening] for line in _lines(played, names(played), word, language))
            if count % ROUNDS_A_STEP == 0:
                yield
        text.detach()


def _lines(
    played: RoundRecord, names: Sequence[str], word: Callable[[str, str], str], language: str
) -> Iterator[list[object]]:
    time = f"{datetime.fromisoformat(played.finished).astimezone():%Y-%m-%d %H:%M:%S}"
    # With no #, a spreadsheet would round a long number.
    deal = "" if played.deal is None else f"#{played.deal}"
    start = [time, played.match, played.number, as_text(played.rules.name(language)), deal]
    # The banker comes first, as `thirteen score` reads a round.
    for seat in sorted(range(len(names)), key=lambda seat: seat != played.banker):
        own, cards = played.seatings[seat], _cards(played, seat, word)
        judged = ["" if own.loss is None else f"{own.loss:.3f}", int(own.hinted), int(own.stood_in)]
        yield [*start, as_text(names[seat]), played.totals[seat], *cards, *judged]


def _cards(played: RoundRecord, seat: int, word: Callable[[str, str], str]) -> list[str]:
    """Returns one seat's cells: the three rows, the category of each, and any natural."""
    if not played.plays:
        entry = entry_of(played)
        special = entry.specials[seat] if isinstance(entry, OrderEntry) else None
        return [*[""] * 6, word("natural", special) if isinstance(special, Natural) else ""]
    play = played.plays[seat]
    if isinstance(play, Setting):
        made = [word("category", category_of(strength(row, played.rules.ranking)).key) for row in play.rows]
        return [*map(format_cards, play.rows), *made, ""]
    natural = played.rules.best_natural(play.cards)
    return [str(play), *[""] * 5, word("natural", natural[0]) if natural else ""]
