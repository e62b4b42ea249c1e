"""Looks up the game's phrases in resources/translations, in the player's language."""

from collections.abc import Iterable
from functools import cache

from thirteen_qt.system.paths import RESOURCES, shipped_table

LANGUAGES = {"zh_TW": "繁體中文", "zh_CN": "简体中文", "en": "English"}
_current = "en"


def current_language() -> str:
    return _current


def set_language(language: str) -> None:
    global _current
    _current = language


def tr(key: str, /, **values: object) -> str:
    """Where `n` is 1, a phrase `key_one` is used if the language has one. What it lacks is said in English."""
    known = phrases(_current) if key in phrases(_current) else phrases("en")
    singular = known.get(f"{key}_one") if values.get("n") == 1 else None
    phrase = singular or known[key]
    for name, value in values.items():
        if isinstance(value, str) and _current != "en":
            phrase = _closed_up(phrase, f"{{{name}}}", value)
    return phrase.format(**values)


def _closed_up(phrase: str, blank: str, value: str) -> str:
    """Chinese sets a Latin name off with spaces, and a Chinese one with none."""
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
    files = (RESOURCES / "translations" / language).glob("*.toml")
    tables = [table for file in files for table in shipped_table(file).items()]
    return {f"{group}.{key}": phrase for group, table in tables for key, phrase in table.items()}


def closest_language(preferred: Iterable[str]) -> str:
    """The first of the user's languages that the game speaks. Hong Kong and Macao read Traditional."""
    for tag in preferred:
        language, *rest = tag.replace("_", "-").lower().split("-")
        if language == "en":
            break
        if language in ("zh", "yue"):
            traditional = language == "yue" or {"hant", "tw", "hk", "mo"} & set(rest)
            return "zh_TW" if traditional and "hans" not in rest else "zh_CN"
    return "en"
