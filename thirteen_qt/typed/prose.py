"""Tells a line of cards from a line of words, and a title from a player whose cards went missing."""

import re
import unicodedata

from thirteen_qt.core.cards import HAND_SIZE
from thirteen_qt.typed.line import BAR, count_cards, has_row_labels, plain, split_name, words_of
from thirteen_qt.typed.words import shortened, suit_names_in

_ROUND_HEADING = re.compile(r"\W*(?:(?:round|game|hand|deal)\s*#?\d+|第\s*\w{1,4}\s*[局把回輪轮盤盘])", re.IGNORECASE)
_TITLE_WORD = re.compile(
    r"\b(?:date|time|place|where|when|title|round|game|match|table|note|rule|players|source|night|hand|deal|poker"
    r"|thirteen|score|result|report|export(?:ed)?|generated|sheet|(?:sub)?total|sum|winner|sep"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day)s?(?![a-z])"
    r"|日期|時間|时间|地點|地点|標題|标题|備註|备注|規則|规则|牌局|第\s*\w{1,4}\s*[局把回輪轮盤盘]|十三[支水張张]|撲克|扑克"
    r"|[紀記记][錄录]|成績|成绩|[計记计]分表?|[合總总小][計计]|(?:[週周]|星期|禮拜|礼拜)[一二三四五六日天]|\d[年月日]",
    re.IGNORECASE,
)
# What people write in place of cards: a natural's name, a foul, or that somebody sat out.
_PLAY_WORD = re.compile(
    r"\b(?:natural|dragon|pair|triple|trips|quad|flush(?:es)?|straight|royal|full house|one colou?r|all (?:low|high)"
    r"|foul(?:ed)?|mis-?set|fold(?:ed)?|pass(?:ed)?|absent|s[ai]ts? out|lủng|sảnh)s?\b"
    r"|一[條条][龍龙]|[清青][龍龙]|[六五][對对]|三[順顺]|同花|三[條条]|一色|全[大小紅红黑]|三分天下|皇族|[報报]到|特殊牌"
    r"|[鐵铁]支|葫[蘆芦]|倒水|相公|[烏乌][龍龙]|[擺摆]烏|[棄弃][權权牌]|[沒没][來来玩]|休息",
    re.IGNORECASE,
)
_MISTYPED_CARD = re.compile(r"[2-9AKQJT]\D?|1\d?\D|[2-9AKQJT]{3,5}|\D[2-9]", re.IGNORECASE)
_DATE_OR_TIME = re.compile(r"\d[-/.:]\d")
_WORDS_OF_A_PLAYER = 3


def is_prose(line: str) -> bool:
    text = plain(split_name(line)[1])
    words, cards = words_of(text), count_cards(text)
    if cards >= 3 or (cards and 2 * cards >= len(words)):
        return False
    if sum(bool(words_of(part)) for part in BAR.split(text)) >= 3 and not has_row_labels(text):
        return False
    # Mistyped cards, and cards of several words each such as "ace of spades", are still no title.
    lookalikes = [word for word in words if _MISTYPED_CARD.fullmatch(word)]
    return len("".join(lookalikes)) < HAND_SIZE and sum(map(suit_names_in, words)) < 3


def is_round_heading(line: str) -> bool:
    return bool(_ROUND_HEADING.match(plain(line))) and is_prose(line)


def is_only_title(line: str) -> bool:
    """Says whether a line is a title in which no word can be a name, such as "Friday game" or "Place: at home"."""
    label = plain(split_name(line)[0])
    is_labelled = bool(_TITLE_WORD.search(label)) and not any(map(str.isdigit, label))
    text = label if is_labelled else plain(line)
    rest = _TITLE_WORD.sub("", text)
    has_a_name = any(letter.isalpha() or unicodedata.category(letter) == "So" for letter in rest)
    return not has_a_name and (rest != text or bool(_DATE_OR_TIME.search(text)))


def tells_of_a_play(line: str) -> bool:
    """Says whether a line names a play in place of its cards, such as "Mei six pairs" or "阿美 倒水"."""
    return bool(_PLAY_WORD.search(plain(line))) and not _TITLE_WORD.search(plain(split_name(line)[0] or line))


def looks_like_a_player(line: str, *, among_bare_names: bool) -> bool:
    """Says whether a line without cards is probably a player's, and no title.

    `among_bare_names` says that the players below it have no colon after their names.
    """
    if name := plain(split_name(line)[0]):
        is_title = name.isdigit() or _TITLE_WORD.search(name) or _DATE_OR_TIME.search(plain(line))
        return tells_of_a_play(line) or not is_title
    is_short = len(words_of(plain(line))) <= _WORDS_OF_A_PLAYER
    return tells_of_a_play(line) or (among_bare_names and is_short and not _TITLE_WORD.search(plain(line)))


def as_name(line: str) -> str:
    """Returns the name that stands alone on a line, or nothing if the line cannot be just a name."""
    name, rest = split_name(line)
    if (name and words_of(plain(rest))) or is_only_title(line) or len(words_of(plain(line))) > _WORDS_OF_A_PLAYER:
        return ""
    return "" if tells_of_a_play(line) else name or line.strip().strip(",;\t")


def why_no_player(line: str, known_name: str = "") -> str:
    name, rest = (known_name, "") if known_name else split_name(line)
    said = words_of(plain(rest))
    cause = f'"{shortened(said[0])}" is not a card' if name and said else f"{quoted(name or line)} has no cards"
    advice = "type all 13 cards, for a natural or a foul too; " if tells_of_a_play(line) else ""
    return f"{cause}; {advice}if this line is a title or a note, start it with #"


def why_left_out(line: str) -> str:
    return f"{quoted(line)} has no cards, and was left out"


def quoted(line: str) -> str:
    return f'"{shortened(line.strip().strip(",;|"))}"'
