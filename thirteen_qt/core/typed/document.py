"""Reads a whole text as hands, plays or rounds, past its titles, notes and blank lines."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from thirteen_qt.core.cards import HAND_SIZE, Card, Cards
from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import check_play
from thirteen_qt.core.setting import IllegalError, MalformedError, Play
from thirteen_qt.core.typed.line import BAR, has_row_labels, plain, read_line, split_name, words_of
from thirteen_qt.core.typed.words import cards_in, suit_names_in

MAX_LINE = 1000
Track = Callable[[Sequence[Any]], Iterator[Any]]
"""Goes through the items, and may show how far it is."""

_LINE_END = re.compile("\r*\n|[\r\u2028\u2029\x85\x0b\x0c]")
_ROUND_HEADING = re.compile(r"\W*(?:(?:round|game|hand|deal)\s*#?\d+|第\s*\w{1,4}\s*[局把回輪轮盤盘])", re.IGNORECASE)
_TITLE_WORDS = re.compile(
    r"\b(?:date|time|place|where|when|title|round|game|match|table|notes?|rules|players|source|night)\b"
    r"|\d$|日期|時間|时间|地點|地点|標題|标题|備註|备注|規則|规则|[牌第].*局|十三[支水張张]",
    re.IGNORECASE,
)
_MISTYPED_CARD = re.compile(r"[2-9AKQJT]\D?|1\d?\D|[2-9AKQJT]{3,5}|\D[2-9]", re.IGNORECASE)


class InputError(ValueError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)
        self.line = line


class _Line(NamedTuple):
    number: int
    text: str


@dataclass(frozen=True)
class TypedRound:
    names: tuple[str, ...]
    """Empty where a player has none."""
    plays: tuple[Play, ...]


def read_hands(text: str, track: Track = iter) -> list[Cards]:
    hands = []
    for line in track([line for block in _blocks(text) for line in block]):
        with _blaming(line):
            hands.append(read_line(line.text).hand())
    return hands


def read_plays(text: str, rules: Rules, track: Track = iter) -> list[Play]:
    """Each is legal under `rules`, and has nothing to do with the others."""
    plays = []
    for line in track([line for block in _blocks(text) for line in block]):
        with _blaming(line):
            plays.append(read_line(line.text, bare_name=True).play())
            check_play(plays[-1], rules)
    return plays


def read_rounds(text: str, rules: Rules, track: Track = iter) -> list[TypedRound]:
    """Every round is legal under `rules`."""
    blocks = _blocks(text)
    # One double-spaced round. Any more lines than a table seats could be grouped in several ways.
    if len(blocks) <= MAX_PLAYERS and all(len(block) == 1 for block in blocks):
        blocks = [[block[0] for block in blocks]]
    return [_read_round(block, rules) for block in track(blocks)]


def _read_round(block: list[_Line], rules: Rules) -> TypedRound:
    names: list[str] = []
    plays: list[Play] = []
    held: dict[Card, int] = {}
    for line in block:
        with _blaming(line):
            typed = read_line(line.text, bare_name=True)
            play = typed.play()
            if len(plays) == MAX_PLAYERS:
                raise MalformedError(f"a round has at most {MAX_PLAYERS} players; put a blank line between rounds")
            for card in play.cards:
                if held.setdefault(card, line.number) != line.number:
                    again = typed.name and typed.name in names
                    hint = "; put a blank line between rounds" if again else ""
                    raise MalformedError(f"{card} is held twice, here and on line {held[card]}{hint}")
            check_play(play, rules)
        names.append(typed.name)
        plays.append(play)
    if len(plays) < MIN_PLAYERS:
        cause = f"a round needs {MIN_PLAYERS} to {MAX_PLAYERS} players on consecutive lines; this has 1"
        raise InputError(block[0].number, cause)
    return TypedRound(tuple(names), tuple(plays))


@contextmanager
def _blaming(line: _Line) -> Iterator[None]:
    try:
        yield
    except (MalformedError, IllegalError) as error:
        raise InputError(line.number, str(error)) from error


def _blocks(text: str) -> list[list[_Line]]:
    """The lines that should hold cards, in the groups that blank lines and round headings make."""
    paragraphs: list[list[_Line]] = [[]]
    for line in map(_Line._make, enumerate(_LINE_END.split(text), start=1)):
        if len(line.text) > MAX_LINE:
            raise InputError(line.number, f"the line is longer than {MAX_LINE:,} characters")
        bare = plain(line.text)
        if words_of(bare):
            if _ROUND_HEADING.match(bare) and _is_prose(line.text):
                paragraphs.append([])
            else:
                paragraphs[-1].append(line)
        elif "#" not in line.text:
            paragraphs.append([])

    blocks = [block for paragraph in paragraphs if (block := _without_titles(paragraph))]
    if not blocks:
        for line in (line for paragraph in paragraphs for line in paragraph):
            with _blaming(line):
                read_line(line.text).hand()
        raise InputError(0, "there are no cards in the input")
    return blocks


def _without_titles(paragraph: list[_Line]) -> list[_Line]:
    """Words above the cards are a title, unless they could be a player whose cards went missing."""
    first = next((place for place, line in enumerate(paragraph) if not _is_prose(line.text)), None)
    if first is None:
        return []
    for line in paragraph[:first]:
        name, rest = split_name(line.text)
        if name and not _TITLE_WORDS.search(name):
            said = words_of(plain(rest))
            cause = f'"{said[0]}" is not a card' if said else f'"{name}" has no cards'
            raise InputError(line.number, f"{cause}; if this line is a title, start it with #")
    return paragraph[first:]


def _is_prose(line: str) -> bool:
    text = plain(split_name(line)[1])
    words = words_of(text)
    cards = sum(len(cards_in(word)) for word in words)
    if cards >= 3 or (cards and 2 * cards >= len(words)):
        return False
    if sum(bool(words_of(part)) for part in BAR.split(text)) >= 3 and not has_row_labels(text):
        return False
    # Mistyped cards, and cards of several words each such as "ace of spades", are still no title.
    lookalikes = [word for word in words if _MISTYPED_CARD.fullmatch(word)]
    return len("".join(lookalikes)) < HAND_SIZE and sum(map(suit_names_in, words)) < 3
