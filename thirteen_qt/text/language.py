"""Looks up the game's phrases in resources/translations, in the player's language."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TypeVar

from thirteen_qt.system.paths import RESOURCES, shipped_table

T = TypeVar("T")
LANGUAGES = {"zh_TW": "繁體中文", "zh_CN": "简体中文", "en": "English"}
_players_language = "en"
_spoken: ContextVar[str | None] = ContextVar("spoken", default=None)
"""The language that `speaking` has set, which only its own thread or task sees."""


def current_language() -> str:
    """Returns the language of the enclosing `speaking` block, or else the player's."""
    return _spoken.get() or _players_language


def set_language(language: str) -> None:
    """Sets the player's language, for every thread."""
    global _players_language
    _players_language = language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Puts all text that this thread builds inside the block into `language`. Other threads keep the player's."""
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def in_every_language(build: Callable[[], T]) -> dict[str, T]:
    """Calls `build` once in each language, and returns what it gives by language."""
    built = {}
    for language in LANGUAGES:
        with speaking(language):
            built[language] = build()
    return built


def tr(key: str, /, **values: object) -> str:
    """Returns a phrase with its blanks filled in, in English if the current language lacks it.

    Where `n` is 1, the phrase `key_one` is used if the language has one.
    """
    language = current_language()
    known = phrases(language) if key in phrases(language) else phrases("en")
    singular = known.get(f"{key}_one") if values.get("n") == 1 else None
    phrase = singular or known[key]
    for name, value in values.items():
        if isinstance(value, str) and language != "en":
            phrase = _without_spaces_between_chinese(phrase, f"{{{name}}}", value)
    return phrase.format(**values)


def _without_spaces_between_chinese(phrase: str, blank: str, value: str) -> str:
    """Drops the spaces around a blank where its value is Chinese. They are there to set off a Latin one."""
    before, found, after = phrase.partition(blank)
    if before.endswith(" ") and _is_chinese(before[-2:-1]) and _is_chinese(value[:1]) and found:
        before = before[:-1]
    if after.startswith(" ") and _is_chinese(after[1:2]) and _is_chinese(value[-1:]):
        after = after[1:]
    return before + found + after


def _is_chinese(character: str) -> bool:
    return "\u3400" <= character <= "\u9fff"


@cache
def phrases(language: str) -> dict[str, str]:
    """Returns all of a language's phrases, by keys such as "row.front"."""
    files = (RESOURCES / "translations" / language).glob("*.toml")
    tables = [table for file in files for table in shipped_table(file).items()]
    return {f"{group}.{key}": phrase for group, table in tables for key, phrase in table.items()}


def closest_language(preferred: Iterable[str]) -> str:
    """Returns the first of the user's languages that the game speaks. Hong Kong and Macao read Traditional."""
    for tag in preferred:
        language, *rest = tag.replace("_", "-").lower().split("-")
        if language == "en":
            break
        if language in ("zh", "yue"):
            traditional = language == "yue" or {"hant", "tw", "hk", "mo"} & set(rest)
            return "zh_TW" if traditional and "hans" not in rest else "zh_CN"
    return "en"
