"""Cleans a name that somebody typed, and says when two names look alike."""

import re
import unicodedata

# These patterns take milliseconds to compile, so `re` does that when each is first used, and not at launch.
_DROPPED = "[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff\ufff0-\ufffc]"
# These count as letters or symbols, but draw nothing.
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
_UNSEEN_MARKS = "[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0000-\U000e0fff]"
_EMOJI = "[\u2190-\u2bff\U0001f000-\U0001faff]"
# A joiner between two emoji, and the tags after a black flag, make another picture.
_JOINED_EMOJI = f"({_EMOJI}\ufe0f?)\u200d(?={_EMOJI})"
_FLAG_TAGS = "(?<=\U0001f3f4)[\U000e0020-\U000e007f]+"
_WIDE = "[\u2e80-\ud7a3\uf900-\ufaff\U00020000-\U0003ffff]"
_SPACE_BY_WIDE = f"(?<={_WIDE}) | (?={_WIDE})"


def clean_name(typed: str) -> str:
    """Returns a name on one line, with nothing that steers a terminal or turns text around. Empty if none would show.

    The joiners that emoji and some scripts need are kept.
    """
    letters = (" " if _is_gap(letter) else letter for letter in re.sub(_DROPPED, "", typed))
    name = unicodedata.normalize("NFC", " ".join("".join(letters).split()))
    shows = any(
        unicodedata.category(letter) not in ("Cf", "Mn", "Me", "Zs") for letter in re.sub(_UNSEEN_MARKS, "", name)
    )
    return name if shows else ""


def name_key(name: str) -> str:
    """Returns a text that is the same for all names that look alike. It is for comparing, and is never shown.

    Case, width, the way that accents are stored and invisible characters make no difference. Nor do extra spaces, or
    any beside Chinese characters: "阿 嬤" is "阿嬤", but "Li An" is not "Lian".
    """
    pictures = re.sub(_FLAG_TAGS, lambda tags: ascii(tags[0]), re.sub(_JOINED_EMOJI, "\\1\0", clean_name(name)))
    seen = "".join(letter for letter in re.sub(_UNSEEN_MARKS, "", pictures) if unicodedata.category(letter) != "Cf")
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", seen).casefold())
    return re.sub(_SPACE_BY_WIDE, "", " ".join(folded.split()))


def look_alike(one: str, other: str) -> bool:
    """Says whether somebody who reads these two names would take them for the same."""
    return name_key(one) == name_key(other)


def _is_gap(letter: str) -> bool:
    return letter in _FILLERS or unicodedata.category(letter) in ("Cc", "Cs")
