"""Reads words as cards: `Qc`, `CQ`, `♣Q`, `梅花Q`, `queen of clubs`, `QcQdQh`, `♠AKQ`, `🃝`, `Jk`, `鬼`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby

from thirteen_qt.core.cards import ACE, HAND_SIZE, JACK, JOKER, KING, QUEEN, Card, Suit
from thirteen_qt.core.setting import MalformedError, Row

_SUIT_SPELLINGS = {
    Suit.SPADES: "s ♠ ♤ spade spades 黑桃 葵扇 黑 葵 bích",
    Suit.HEARTS: "h ♥ ♡ ❤ heart hearts 紅心 红心 紅桃 红桃 愛心 爱心 紅 红 心 cơ",
    Suit.DIAMONDS: "d ♦ ♢ ◆ ◇ diamond diamonds 方塊 方块 方片 方磚 方砖 紅磚 红砖 磚塊 砖块 階磚 阶砖 "
    "紅方 红方 菱形 鑽石 钻石 方 磚 砖 片 rô",
    Suit.CLUBS: "c ♣ ♧ ☘ club clubs 梅花 草花 黑梅 黑花 梅 草 花 chuồn tép nhép",
}
_RANK_SPELLINGS = {
    2: "2 two deuce 二",
    3: "3 three 三",
    4: "4 four 四",
    5: "5 five 五",
    6: "6 six 六",
    7: "7 seven 七",
    8: "8 eight 八",
    9: "9 nine 九",
    10: "10 t ten 十 🔟",
    JACK: "j jack 勾 鉤 钩 丁 bồi",
    QUEEN: "q queen 圈 皮蛋 đầm",
    KING: "k king 老k 凱 凯 già",
    ACE: "a ace 尖 át xì",
}
# `Jk` is not among these, because it also spells a jack and a king.
_JOKER_SPELLINGS = "joker 鬼 鬼牌 大鬼 小鬼 王 王牌 大王 小王 百變 百变 百搭 癩子 癞子 🃏 🂿 🃟"
_JACK_AND_KING = re.compile("jk", re.IGNORECASE)
_WHOLE_SIZES = (Row.FRONT.size, Row.BACK.size, HAND_SIZE)

Piece = int | Suit | Card
_PIECES: dict[str, Piece] = {
    **{word: suit for suit, words in _SUIT_SPELLINGS.items() for word in words.split()},
    **{word: rank for rank, words in _RANK_SPELLINGS.items() for word in words.split()},
    **dict.fromkeys(_JOKER_SPELLINGS.split(), JOKER),
    # Unicode's playing cards, which keep a place for a knight between jack and queen.
    **{
        chr(first + {ACE: 1, QUEEN: 13, KING: 14}.get(rank, rank)): Card(rank, suit)
        for suit, first in zip(_SUIT_SPELLINGS, range(0x1F0A0, 0x1F0E0, 0x10), strict=True)
        for rank in _RANK_SPELLINGS
    },
}
_PIECE = re.compile("|".join(map(re.escape, sorted(_PIECES, key=len, reverse=True))))
_ANY_JOKER = re.compile("|".join(sorted(_JOKER_SPELLINGS.split(), key=len, reverse=True)))
_SUIT_NAME = re.compile(
    "|".join(name for name in " ".join(_SUIT_SPELLINGS.values()).split() if len(name) > 1 or not name.isalpha()),
    re.IGNORECASE,
)
_LONGEST_SHOWN = 30
_RANK_AS_NUMBER = re.compile(r"(\D{0,2})(1|11|12|13|14|0)(\D{0,2})")


def read_cards(words: Sequence[str]) -> list[Card]:
    """Reads words as cards. Raises MalformedError, naming the first word that is no card or part of one.

    Among ranks that share a suit, JK is a jack and a king, unless only a joker there makes a whole row or hand.
    """
    words = [word for word in words if word.lower() != "of"]
    cards = _read_in_turn(words)
    if len(cards) not in _WHOLE_SIZES:
        as_printed = [word.replace("Jk", "🃏") for word in words]
        for spelled in as_printed, ["🃏" if word.lower() == "jk" else word for word in as_printed]:
            with suppress(MalformedError):
                if spelled != words and len(with_jokers := _read_in_turn(spelled)) in _WHOLE_SIZES:
                    return with_jokers
    return cards


def _read_in_turn(words: Sequence[str]) -> list[Card]:
    cards: list[Card] = []
    place = 0
    while place < len(words):
        found, used = cards_in(words[place]), 1
        if not found:
            found, used = _across_words(words[place:])
        cards += found
        place += used
    return cards


@lru_cache(maxsize=4096)
def cards_in(word: str) -> tuple[Card, ...]:
    """Returns the cards that one word spells in full, or none if it spells anything else."""
    return _cards_and_jokers(word) or _cards_and_jokers(_JACK_AND_KING.sub("🃏", word))


def may_be_a_name(word: str) -> bool:
    """Says whether a word spells a joker, but may as well be somebody's name, such as 小王, Joker or 王心凱."""
    cards = cards_in(word)
    return JOKER in cards and len(cards) - cards.count(JOKER) < 2


def _cards_and_jokers(word: str) -> tuple[Card, ...]:
    """Reads a word in which jokers may stand anywhere, even among ranks that share a suit: `♠34鬼67`."""
    pieces = _pieces(word)
    others = [piece for piece in pieces if piece != JOKER]
    real = list(_real_cards(others, is_lettered=_ANY_JOKER.sub("", word.lower()).isascii()))
    if others and not real:
        return ()
    return tuple(JOKER if piece == JOKER else real.pop(0) for piece in pieces if not isinstance(piece, Suit))


def _real_cards(pieces: list[Piece], *, is_lettered: bool) -> tuple[Card, ...]:
    if all(isinstance(piece, Card) for piece in pieces):
        return tuple(piece for piece in pieces if isinstance(piece, Card))
    runs = [list(run) for _, run in groupby(pieces, key=type)]
    if len(runs) % 2:
        return ()
    cards: list[Card] = []
    for one, other in zip(runs[::2], runs[1::2], strict=True):
        ranks = [piece for piece in one + other if isinstance(piece, int)]
        suits = [piece for piece in one + other if isinstance(piece, Suit)]
        # Ranks may share a sign, but not a letter: "task" and "chat" would become cards.
        if len(suits) != 1 or len(ranks) + 1 != len(one + other) or (len(ranks) > 1 and is_lettered):
            return ()
        cards += [Card(rank, suits[0]) for rank in ranks]
    return tuple(cards)


def suit_names_in(word: str) -> int:
    """Counts the suits that a word names by sign or in full. A single letter or character does not count."""
    return len(_SUIT_NAME.findall(word))


def _pieces(word: str) -> list[Piece]:
    lower = word.lower()
    spelled = _PIECE.findall(lower)
    return [_PIECES[spelling] for spelling in spelled] if "".join(spelled) == lower else []


def _across_words(words: Sequence[str]) -> tuple[tuple[Card, ...], int]:
    """Reads cards that take several words, such as `Q ♣` or `♠ A K Q`, and says how many words they took.

    A rank never borrows the suit of a whole card beside it, since its own suit may be missing.
    """
    first = _pieces(words[0])
    if len(first) == 1 and isinstance(first[0], Suit):
        ranks: list[int] = []
        used = 1
        while used < len(words) and (more := _ranks_only(words[used])):
            ranks += more
            used += 1
        if any(rank != JOKER.rank for rank in ranks):
            return tuple(JOKER if rank == JOKER.rank else Card(rank, first[0]) for rank in ranks), used
        raise MalformedError(f'"{words[0]}" has no rank')
    if len(first) == 1 and isinstance(first[0], int):
        after = _pieces(words[1]) if len(words) > 1 else []
        if len(after) == 1 and isinstance(after[0], Suit):
            return (Card(first[0], after[0]),), 2
        if len(words) > 1 and not after:
            raise MalformedError(f'"{words[0]}" has no suit, and "{shortened(words[1])}" is not the name of one')
        raise MalformedError(f'"{words[0]}" has no suit')
    raise MalformedError(_why_not(words[0]))


def _ranks_only(word: str) -> list[int]:
    """Returns the ranks that a word spells, a joker's among them, or none if it spells anything else."""
    pieces = [JOKER.rank if piece == JOKER else piece for piece in _pieces(word)]
    ranks = [piece for piece in pieces if isinstance(piece, int)]
    return ranks if len(ranks) == len(pieces) else []


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "…"


def _why_not(word: str) -> str:
    shown = shortened(word)
    numbered = _RANK_AS_NUMBER.fullmatch(word.lower())
    if numbered and isinstance(_PIECES.get(numbered[1] + numbered[3]), Suit):
        return f'"{shown}" is ambiguous; write the rank as A, 2 to 10, J, Q or K'
    if len(_ranks_only(word)) > 1 and not word.isalpha():
        return f'"{shown}" has no suits'
    return f'"{shown}" is not a card; write cards like As, 10♦ or 紅心K'
