"""Reads one line: perhaps a name, then cards, perhaps in rows."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from thirteen_qt.core.cards import HAND_SIZE, Cards
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.setting import Declaration, MalformedError, Play, Row, Setting, check_hand
from thirteen_qt.typed.words import cards_in, read_cards

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff\u20e3\x1a]")
_BULLET = re.compile(r"^\s*(?:[-*•·>]|\(?\d{1,3}[.)、])\s+")
_BOLD = re.compile(r"^\s*\*\*([^*]+)\*\*")
# A spreadsheet's errors begin with # too.
_COMMENT = re.compile(r"(?:^|\s)#(?!\d|N/A|NAME\?|[A-Z/0]+!).*")
# What a chat program leaves of a suit's emoji when its text is copied.
_EMOJI_CODE = re.compile(r":(spade|heart|diamond|club)(?:s|_suit)?:", re.IGNORECASE)
_EMOJI = {"spade": "♠", "heart": "♥", "diamond": "♦", "club": "♣"}
# Programs for Fuzhou's form of the game write suits with the signs on a keyboard.
_FUZHOU_SUITS = {"$": "♠", "&": "♥", "#": "♦", "*": "♣"}
_FUZHOU_CARD = re.compile(r"(?<![\w$&#*])([$&#*])(10|[2-9AKQJ])(?![\w.*])", re.IGNORECASE)
_WORD = re.compile(r"""[^\s|丨│¦‖/\\;,、。.·・•+_\-–—−~()\[\]{}<>【】「」『』《》"'“”‘’`*:=]+""")
_COLON = re.compile("[:：﹕︰]")
# Each line is asked several questions in a row.
_REMEMBERED = 64
_AROUND_A_NAME = ' \t"\ufeff\u3000\xa0'
_ROW_LABELS = {
    Row.FRONT: r"\b(?:front|top)\b|[頭头前首上][墩道敦]|[頭头前](?=\s*[:：])",
    Row.MIDDLE: r"\b(?:middle|mid)\b|中[墩道敦]|中(?=\s*[:：])",
    Row.BACK: r"\b(?:back|bottom)\b|[尾後后底下][墩道敦]|[尾後后](?=\s*[:：])",
}
_ANY_LABEL = "|".join(f"(?P<{row.name}>{label})" for row, label in _ROW_LABELS.items())
# The first letters, so that most places are passed over quickly.
_LABEL = re.compile(f"(?=[ftmb頭头前首上中尾後后底下])(?:{_ANY_LABEL})", re.IGNORECASE)
BAR = re.compile(r"[|丨│¦‖]")
_ROW_MARKS = (BAR, re.compile(r"[/\\]"), re.compile(";"))
# These also stand between cards, so they mark rows only where they give three, five and five.
_GAPS = tuple(map(re.compile, (r"\t", r"[)\]}】」』]", r"[-–—−]", ",", "、", "[。.]", r"\s{2,}", r"\s")))


@dataclass(frozen=True)
class TypedLine:
    name: str
    groups: tuple[Cards, ...]
    """The cards between the row marks."""

    @property
    def cards(self) -> Cards:
        return tuple(card for group in self.groups for card in group)

    def hand(self, deck: Deck) -> Cards:
        check_hand(self.cards, deck)
        return self.cards

    def play(self) -> Play:
        sizes = [len(group) for group in self.groups]
        if len(sizes) == 1:
            return Declaration(self.cards)
        if len(sizes) != 3:
            raise MalformedError(f"there are {len(sizes)} rows; write front | middle | back")
        if sizes == [5, 5, 3]:
            raise MalformedError("the front has 5 cards; write the three-card front first: front | middle | back")
        return Setting(*self.groups)


@lru_cache(maxsize=_REMEMBERED)
def plain(text: str) -> str:
    """Returns the text with full-width forms and emoji made plain, and without any closing # comment."""
    return _COMMENT.sub("", _with_suit_signs(unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))))


def _with_suit_signs(text: str) -> str:
    text = _EMOJI_CODE.sub(lambda code: _EMOJI[code[1].lower()], text)
    signs = [sign for sign, _ in _FUZHOU_CARD.findall(text)]
    if len(signs) < Row.FRONT.size:
        return text
    # A few of one sign among other words are prices or numbers.
    others = len(words_of(text)) - len(signs)
    if others < len(signs) and (not others or len(set(signs)) > 1 or len(signs) >= Row.BACK.size):
        return _FUZHOU_CARD.sub(lambda card: _FUZHOU_SUITS[card[1]] + card[2], text)
    return text


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


@lru_cache(maxsize=_REMEMBERED)
def count_cards(text: str) -> int:
    """Counts the cards that are each spelled within one word."""
    return sum(len(cards_in(word)) for word in words_of(text))


def has_row_labels(text: str) -> bool:
    return len({label.lastgroup for label in _LABEL.finditer(text)}) == len(Row)


@lru_cache(maxsize=_REMEMBERED)
def split_name(line: str) -> tuple[str, str]:
    """Splits a line into the name, which stands before the last colon ahead of the cards, and the rest."""
    if not _COLON.search(line):
        return "", line
    labels = list(_LABEL.finditer(line))[-3:] if has_row_labels(line) else []
    name, rest, cards = "", line, 0
    without_codes = _EMOJI_CODE.sub(lambda code: " " * len(code[0]), line)
    for colon in _COLON.finditer(without_codes, 0, labels[0].start() if labels else len(line)):
        cards += count_cards(plain(line[len(name) : colon.start()]))
        if cards >= 3:
            break
        name, rest = line[: colon.start()], line[colon.end() :]
    return name.strip(_AROUND_A_NAME), rest


def split_row(line: str) -> tuple[str, Row, str] | None:
    """Splits a line that labels one row into any name, the row and the rest. Any other line gives None."""
    labels = list(_LABEL.finditer(line))
    if not labels or has_row_labels(line) or count_cards(plain(line[: labels[-1].start()])) >= 3:
        return None
    label, rest = labels[-1], line[labels[-1].end() :]
    if count_cards(plain(rest)) >= HAND_SIZE - 1 or any(len(_split(plain(rest), mark)) >= 3 for mark in _ROW_MARKS):
        return None
    return _BULLET.sub("", line[: label.start()]).strip(_AROUND_A_NAME + ":：,;|"), Row[str(label.lastgroup)], rest


def read_line(line: str, *, bare_name: bool = False) -> TypedLine:
    """Reads a player's line. With `bare_name`, a name needs no colon after it if exactly 13 cards follow."""
    name, rest = split_name(_BOLD.sub(r"\1", _BULLET.sub("", line)))
    rest = plain(rest)
    try:
        return TypedLine(name, read_groups(rest))
    except MalformedError:
        if bare_name and not name and (named := _with_bare_name(rest)):
            return named
        raise


def _with_bare_name(text: str) -> TypedLine | None:
    words = list(_WORD.finditer(text))[:3]
    for word in words:
        if cards_in(word[0]):
            break
        try:
            line = TypedLine(text[words[0].start() : word.end()], read_groups(text[word.end() :]))
        except MalformedError:
            continue
        if len(line.cards) == HAND_SIZE:
            return line
    return None


def read_groups(text: str) -> tuple[Cards, ...]:
    if has_row_labels(text):
        return _labelled_rows(text)
    marked = [groups for mark in _ROW_MARKS if 1 < len(groups := _split(text, mark)) < HAND_SIZE]
    if marked:
        rows = next((groups for groups in marked if len(groups) == len(Row)), marked[0])
        return tuple(tuple(read_cards(words)) for words in rows)
    cards = tuple(read_cards(words_of(text)))
    for gap in _GAPS:
        if len(groups := _split(text, gap)) == len(Row):
            try:
                spaced = tuple(tuple(read_cards(words)) for words in groups)
            except MalformedError:
                continue
            if [len(row) for row in spaced] == [row.size for row in Row]:
                return spaced
    return (cards,)


def _split(text: str, mark: re.Pattern[str]) -> list[list[str]]:
    return [words for part in mark.split(text) if (words := words_of(part))]


def _labelled_rows(text: str) -> tuple[Cards, ...]:
    labels = list(_LABEL.finditer(text))
    if len(labels) > len(Row):
        raise MalformedError("a row is named twice")
    if stray := words_of(text[: labels[0].start()]):
        raise MalformedError(f'"{stray[0]}" stands before the first row; put a colon after a name')
    ends = [label.start() for label in labels[1:]] + [len(text)]
    rows = {
        label.lastgroup: tuple(read_cards(words_of(text[label.end() : end])))
        for label, end in zip(labels, ends, strict=True)
    }
    return tuple(rows[row.name] for row in Row)
