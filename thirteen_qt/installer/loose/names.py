"""Finds the rank and the suit in a name such as `cardSpades10`, `ace_of_hearts`, `0S` or `黑桃K`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from thirteen_qt.core.cards import ACE, JACK, KING, QUEEN, RANKS, Card, Suit
from thirteen_qt.typed.words import cards_in

_SUIT_WORDS = {
    Suit.SPADES: "s spade spades ♠ ♤ 黑桃 葵扇 黑 葵",
    Suit.HEARTS: "h heart hearts ♥ ♡ ❤ 紅心 红心 紅桃 红桃 愛心 爱心 紅 红 心",
    Suit.DIAMONDS: "d diamond diamonds ♦ ♢ ◆ ◇ 方塊 方块 方片 方磚 方砖 紅磚 红砖 磚塊 砖块 階磚 阶砖 紅方 红方 "
    "菱形 鑽石 钻石 方 磚 砖",
    Suit.CLUBS: "c club clubs clover clovers ♣ ♧ 梅花 草花 黑梅 梅 草",
}
# These are short forms, the English of translated decks, and pinyin.
_MORE_SUIT_WORDS = {
    Suit.SPADES: "sp spa spd pike pikes heitao",
    Suit.HEARTS: "he hea hrt hongtao hongxin",
    Suit.DIAMONDS: "di dia dmd diam diams tile tiles fangkuai fangpian",
    Suit.CLUBS: "cl clu clb meihua caohua",
}
_RANK_WORDS = {
    2: "two deuce 二",
    3: "three 三",
    4: "four 四",
    5: "five 五",
    6: "six 六",
    7: "seven 七",
    8: "eight 八",
    9: "nine 九",
    10: "t ten 十",
    JACK: "j jack knave 十一 勾 鉤 钩 傑克 杰克 騎士 骑士",
    QUEEN: "q queen 十二 圈 皮蛋 皇后 王后",
    KING: "k king 十三 老k 國王 国王",
    ACE: "a ace one 一 尖 王牌",
}
_SUITS = {
    word: suit for words in (_SUIT_WORDS, _MORE_SUIT_WORDS) for suit, line in words.items() for word in line.split()
}
_RANKS = {word: rank for rank, line in _RANK_WORDS.items() for word in line.split()}
_SUIT, _RANK = (re.compile(f"(?=({'|'.join(sorted(words, key=len, reverse=True))}))") for words in (_SUITS, _RANKS))
_NUMBER = re.compile(r"(?<![0-9])[0-9]{1,3}(?![0-9])")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_SEPARATORS = re.compile(r"[\s_\-.,+()\[\]\ufe0f]+")
_BACK = re.compile(r"back(?!ground|up|drop)|reverse|\bcover\b|^(b|bk|b[12]f[vh]|[12]b)$|背")
_JOKER = re.compile(r"joker|鬼|[大小]王|小丑")
_COLOURED = r"red|colou?r(?:ed)?|big|large|high|[紅红]色?|彩色?|大"
_JOKER_ALONE = re.compile(
    rf"(?:cards?|{_COLOURED}|black|bw|small|little|low|黑[白色]?|小|[0-9]| )*"
    r"(?:jokers?|jolly|jkr?|xx?|[0-9rb]j|j[0-9rb]|0[12]z|鬼牌?|王牌?|小丑牌?|百[變变搭]牌?|dawang|xiaowang|🃏)"
    rf"(?:{_COLOURED}|black|bw|small|little|low|黑[白色]?|小|[0-9ab]|@[0-9]x| )*"
)
_HIGHEST_NUMBER, _LONGEST_NAME, _MOST_MATCHES = 15, 120, 8

SUIT_MARK, RANK_MARK = "\1", "\2"


class Reading(NamedTuple):
    """One way to read a file's name. Which one is meant shows only when it is compared with the other names."""

    rank: str
    """This is a rank's letter, or a number whose meaning depends on how the deck counts."""
    suit: Suit
    pattern: str
    """This is the name with marks in place of the rank and the suit. The cards of one set share it."""
    doubt: int
    """This is 0 if rank and suit are whole words side by side, 1 if they are apart, and 2 if one is inside a word."""
    words: tuple[str, ...]
    """These are the rank and the suit as the name spells them."""


class _Match(NamedTuple):
    start: int
    end: int
    word: str


def plain(name: str) -> str:
    """Puts a name in lower case with one space between its words, however they were separated."""
    spaced = _WORD_BREAK.sub(" ", unicodedata.normalize("NFKC", name[:_LONGEST_NAME]))
    return _SEPARATORS.sub(" ", "".join(map(_spelled_out, spaced))).casefold().strip()


def is_back(name: str) -> bool:
    return bool(_BACK.search(plain(name)))


def is_joker(name: str) -> bool:
    return bool(_JOKER.search(plain(name)))


def is_only_joker(name: str) -> bool:
    """Says whether a name means a joker and nothing else, as `red_joker` and `1J` do, and `joker_text` does not."""
    return bool(_JOKER_ALONE.fullmatch(plain(name)))


def is_coloured(name: str) -> bool:
    """Says whether a joker's name marks it as the coloured one of a pair."""
    return bool(re.search(_COLOURED, plain(name)))


def suit_of_folder(name: str) -> Suit | None:
    """Finds the suit in a folder's name such as `Spades`, `01 黑桃` or `suit_h`, but not in `Ace of Spades deck`."""
    word = re.sub(r"[0-9]|suits?|cards?|牌|花色", " ", plain(name)).split()
    suits = {_SUITS.get(part) for part in word}
    return suits.pop() if len(suits) == 1 else None


def rank_of_folder(name: str) -> str | None:
    """Finds the rank in a folder's name such as `Kings` or `7`."""
    word = plain(name)
    if _NUMBER.fullmatch(word):
        return str(int(word)) if int(word) <= _HIGHEST_NUMBER else None
    known = next((form for form in (word, word.removesuffix("s"), word.removesuffix("es")) if form in _RANKS), None)
    return _rank_key(known) if known else None


def readings(name: str, suit: Suit | None = None, rank: str | None = None) -> list[Reading]:
    """Lists the cards that a file's name could mean, the likeliest first.

    `suit` or `rank` comes from the file's folder, for a name that leaves it out.
    """
    text = plain(name)
    if _JOKER.search(text):
        return []
    numbers = (_Match(*found.span(), found[0]) for found in _NUMBER.finditer(text) if int(found[0]) <= _HIGHEST_NUMBER)
    ranks, suits = [*_matches(_RANK, text), *numbers][-2 * _MOST_MATCHES :], _matches(_SUIT, text)
    found = [
        _reading(text, _rank_key(one.word), _SUITS[other.word], {RANK_MARK: one, SUIT_MARK: other})
        for one, other in product(ranks, suits)
        if (one.end <= other.start or other.end <= one.start) and suit in (None, _SUITS[other.word])
    ]
    if suit:
        found += [_reading(text, _rank_key(one.word), suit, {RANK_MARK: one}) for one in ranks]
    if rank:
        found += [_reading(text, rank, _SUITS[one.word], {SUIT_MARK: one}) for one in suits]
    return sorted(found, key=lambda reading: (reading.doubt, len(reading.pattern)))


class Counting(NamedTuple):
    ranks: dict[str, int]
    """Maps each `Reading.rank` to the rank that it stands for."""
    is_settled: bool


def counting(used: Iterable[str]) -> Counting:
    """Works out which rank each number in a set's file names stands for, from which numbers are used."""
    keys = set(used)
    ranks = {key: rank for rank in RANKS for key in (str(rank), str(Card(rank, Suit.SPADES))[0])} | {"1": ACE}
    has_ten, has_ace = bool(keys & {"10", "T"}), bool(keys & {"A", "14"})
    if "0" in keys and "12" in keys and not keys & {"13", "K"}:
        # The set counts from zero, and its first card could be the two as well as the ace.
        return Counting(ranks | {str(number): number + 1 for number in range(1, 13)} | {"0": ACE}, False)
    if "0" in keys and not has_ten:
        ranks["0"] = 10
    elif "1" in keys and has_ace and not has_ten:
        ranks["1"] = 10
    if "15" in keys and "2" not in keys:
        # The set counts as Big Two does, where the two is the highest card.
        ranks["15"] = 2
    if {"1", "14"} <= keys:
        # A tarot deck has a knight between jack and queen. Others give the ace twice.
        return Counting({key: rank for key, rank in ranks.items() if key != "14"}, False)
    return Counting(ranks, True)


def _spelled_out(letter: str) -> str:
    """Turns one of Unicode's playing card characters into the card's short name, and leaves any other as it is."""
    cards = cards_in(letter) if letter >= "\U0001f0a0" else ()
    return f" {cards[0]} " if cards else letter


def _rank_key(word: str) -> str:
    return str(Card(_RANKS[word], Suit.SPADES))[0] if word in _RANKS else str(int(word))


def _matches(words: re.Pattern[str], text: str) -> list[_Match]:
    """Finds the longest word at each place, but none that lies within another, so `king` is not also `k`."""
    found: list[_Match] = []
    for match in words.finditer(text):
        if not found or match.end(1) > found[-1].end:
            found.append(_Match(*match.span(1), match[1]))
    return [*found[-_MOST_MATCHES:], *_singulars(found[-_MOST_MATCHES:], text)]


def _singulars(found: list[_Match], text: str) -> Iterator[_Match]:
    """Also reads each plural without its `s` if a letter follows, because `clubsix` is `club` and `six`."""
    for start, end, word in found:
        if len(word) > 4 and word.endswith("s") and _is_letter(text, end):
            yield _Match(start, end - 1, word[:-1])


def _reading(text: str, rank: str, suit: Suit, marks: dict[str, _Match]) -> Reading:
    pattern = text
    for mark, match in sorted(marks.items(), key=lambda item: item[1], reverse=True):
        pattern = pattern[: match.start] + mark + pattern[match.end :]
    words = tuple(match.word for match in marks.values())
    return Reading(rank, suit, pattern.replace(" ", ""), _doubt(text, *marks.values()), words)


def _doubt(text: str, *matches: _Match) -> int:
    first, last = min(matches), max(matches)
    between = text[first.end : last.start]
    is_together = between.strip() in ("", "of", "的")
    edges = [(first.start, first.start - 1), (last.end - 1, last.end)]
    if not is_together:
        edges += [(first.end - 1, first.end), (last.start, last.start - 1)]
    if any(_is_letter(text, inside) and _is_letter(text, outside) for inside, outside in edges):
        return 2
    return 0 if is_together else 1


def _is_letter(text: str, place: int) -> bool:
    return 0 <= place < len(text) and text[place].isascii() and text[place].isalpha()
