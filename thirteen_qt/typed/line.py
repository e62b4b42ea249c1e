"""Reads one line: perhaps a name, then cards, perhaps in rows."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from thirteen_qt.core.cards import HAND_SIZE, Cards
from thirteen_qt.core.setting import Declaration, MalformedError, Play, Row, Setting
from thirteen_qt.typed.words import cards_in, may_be_a_name, read_cards

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff\u20e3\x1a]")
_BULLET = re.compile(r"^\s*(?:[-*•·>]|\(?\d{1,3}[.)、])\s+")
_BOLD = re.compile(r"^\s*\*\*([^*]+)\*\*")
# A spreadsheet's errors begin with # too.
_COMMENT = re.compile(r"(?:^|\s)#(?!\d|N/A|NAME\?|[A-Z/0]+!).*")
# What a chat program leaves of a suit's emoji when its text is copied.
_EMOJI_CODE = re.compile(r":(spade|heart|diamond|club|black_joker)(?:s|_suit)?:", re.IGNORECASE)
_EMOJI = {"spade": "♠", "heart": "♥", "diamond": "♦", "club": "♣", "black_joker": "🃏"}
# Programs for Fuzhou's form of the game write suits with the signs on a keyboard.
_FUZHOU_SUITS = {"$": "♠", "&": "♥", "#": "♦", "*": "♣"}
_FUZHOU_CARD = re.compile(r"(?<![\w$&#*])([$&#*])(10|[2-9AKQJ])(?![\w.*])", re.IGNORECASE)
_FUZHOU_JOKER = re.compile(r"(?<!\w)(?:jk|鬼牌?|🃏)(?!\w)", re.IGNORECASE)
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
    found = _FUZHOU_CARD.findall(text)
    signs = [sign for sign, _ in found]
    # "JK $5 $3" is what somebody owes.
    are_prices = all(sign == "$" and rank.isdigit() for sign, rank in found)
    cards = len(signs) + (0 if are_prices else len(_FUZHOU_JOKER.findall(text)))
    if cards < Row.FRONT.size:
        return text
    # A few of one sign among other words are prices or numbers.
    others = len(words_of(text)) - cards
    if others < cards and (not others or len(set(signs)) > 1 or cards >= Row.BACK.size):
        return _FUZHOU_CARD.sub(lambda card: _FUZHOU_SUITS[card[1]] + card[2], text)
    return text


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


@lru_cache(maxsize=_REMEMBERED)
def count_cards(text: str) -> int:
    """Counts the cards that are each spelled within one word.

    Jokers that may be names count only where they make up a row, or more, with cards that cannot be.
    """
    found = [(len(cards), may_be_a_name(word)) for word in words_of(text) if (cards := cards_in(word))]
    every, certain = sum(size for size, _ in found), sum(size for size, is_in_doubt in found if not is_in_doubt)
    return every if certain and every >= Row.FRONT.size else certain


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
    may_have_name = bare_name and not name
    try:
        typed = TypedLine(name, read_groups(rest))
    except MalformedError:
        if may_have_name and (named := _with_bare_name(rest)):
            return named
        raise
    # A name such as 小王 has been read as a joker, and so as a card too many.
    if may_have_name and len(typed.cards) > HAND_SIZE and any(map(may_be_a_name, words_of(rest)[:3])):
        return _with_bare_name(rest) or typed
    return typed


def _with_bare_name(text: str) -> TypedLine | None:
    words = list(_WORD.finditer(text))[:3]
    for word in words:
        if cards_in(word[0]) and not may_be_a_name(word[0]):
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
