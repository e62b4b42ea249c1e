"""Checks the tables of a hand-written file, and collects every fault by the name of its field."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

T = TypeVar("T")
Reader = Callable[[Any], T]
"""Returns the clean value, or raises ValueError with what is wrong."""

Names = Mapping[str, str]
"""A name by language; "en" is always there."""

MAX_TOML_LETTERS = 1 << 20
MAX_TOML_STEPS = 100_000
"""Of keys, parts of keys and items of lists, in all. Python's parser keeps some hundred bytes for each."""
MAX_KEY_PARTS = 16
"""Python's parser needs time and memory by the square of them."""
_MOST_HINTS, _LONGEST_SHOWN = 50, 80

# Each also matches when it is never closed, so that no stretch of the text is searched twice.
_TEXT_OR_COMMENT = "|".join(
    (
        r'"""(?:\\[\s\S]|[^"\\]|"(?!""))*+"{0,5}',
        r"'''(?:[^']|'(?!''))*+'{0,5}",
        r'"(?:\\.|[^"\\\n])*+"?',
        r"'[^'\n]*+'?",
        "#.*",
    )
)


class FieldErrors(ValueError):
    def __init__(self, faults: list[str]) -> None:
        super().__init__("; ".join(faults))
        self.faults = faults


def parse_toml(typed: str) -> dict[str, Any]:
    """Forgives any line ends, the fence of a copied example, and curly quotes and wide signs outside quotes."""
    import tomllib
    import unicodedata

    def plain_form(found: re.Match[str]) -> str:
        return found[1] or (f'"{found[2]}"' if found[2] is not None else unicodedata.normalize("NFKC", found[0]))

    if len(typed) > MAX_TOML_LETTERS:
        raise ValueError(f"it is over {MAX_TOML_LETTERS >> 20} MB, the limit")
    lines = re.sub(r"(?<!\r)\r++\n", "\n", typed).replace("\r", "\n")
    if fenced := re.fullmatch(r"(\s*+)```\w*+(.*\n)```\s*+", lines, re.DOTALL):
        lines = fenced[1] + fenced[2]
    plain = re.sub(rf'({_TEXT_OR_COMMENT})|[“”]([^“”"\n]*+)[“”"]|[\xa0\u3000＝，［］｛｝]', plain_form, lines)
    _check_size(plain)
    try:
        return tomllib.loads(plain)
    except tomllib.TOMLDecodeError as error:
        at = re.search(r"\(at line (\d+)", str(error))
        line = ": " + plain.split("\n")[int(at[1]) - 1].strip()[:_LONGEST_SHOWN] if at else ""
        advice = " (text goes in quotes)" * str(error).startswith("Invalid value")
        raise ValueError(f"{error}{line}{advice}") from None
    except RecursionError:
        raise ValueError("its tables are nested too deeply") from None
    except ValueError:
        raise ValueError("a number has too many digits") from None


def _check_size(toml: str) -> None:
    bare = re.sub(_TEXT_OR_COMMENT, lambda found: "\n" * found[0].count("\n"), toml)
    if deep := re.search(rf"(?:\.[^.=,\n]*+){{{MAX_KEY_PARTS}}}", bare):
        line = bare.count("\n", 0, deep.start()) + 1
        raise ValueError(f"line {line}: a key has over {MAX_KEY_PARTS} parts between dots, or text lacks its quotes")
    if sum(map(bare.count, ".=,[{")) > MAX_TOML_STEPS:
        raise ValueError(f"it has over {MAX_TOML_STEPS:,} keys and values, the limit")


def read_table(
    table: Any,
    readers: Mapping[str, Reader[Any]],
    faults: list[str],
    *,
    where: str = "",
    required: Collection[str] = (),
    unknown: list[str] | None = None,
) -> dict[str, Any]:
    """The good fields of `table`; each bad one adds a line to `faults`, and to `unknown` too if it has no reader."""
    if not isinstance(table, dict):
        faults.append(f"{where or 'the file'}: must be a table")
        return {}
    prefix = f"{where}." if where else ""
    faults.extend(f"{prefix}{key}: is missing" for key in required if key not in table)
    clean = {}
    for key, value in table.items():
        if key not in readers:
            shown = key if len(key) <= _LONGEST_SHOWN else key[:_LONGEST_SHOWN] + "…"
            hint = _hint(shown, readers) if len(faults) < _MOST_HINTS else ""
            faults.append(f"{prefix}{shown}: is not a known field{hint}")
            if unknown is not None:
                unknown.append(faults[-1])
            continue
        try:
            clean[key] = readers[key](value)
        except ValueError as error:
            faults.append(f"{prefix}{key}: {error}")
    return clean


def _hint(key: str, known: Collection[str]) -> str:
    import difflib

    close = difflib.get_close_matches(key, list(known), n=1)
    return f" (is it {close[0]}?)" if close else ""


def _unquoted(value: Any) -> str:
    return ", with no quotes" * isinstance(value, str)


def anything(value: Any) -> Any:
    return value


def flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"must be true or false{_unquoted(value)}")
    return value


def text(value: Any) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError("must be text in quotes" + ", and not empty" * isinstance(value, str))
    return value.strip()


def identifier(value: Any) -> str:
    name = text(value)
    if len(name) > 64 or name.startswith(".") or not all(letter.isalnum() or letter in "-_." for letter in name):
        raise ValueError("must be up to 64 letters, digits, dots, hyphens or underscores")
    return name


def names(value: Any) -> Names:
    if not isinstance(value, Mapping):
        return {"en": text(value)}
    if not value:
        raise ValueError("must hold at least one language")
    by_language = {language.replace("-", "_"): text(name) for language, name in value.items()}
    return {"en": next(iter(by_language.values())), **by_language}


def name_in(by_language: Names, language: str) -> str:
    """The name in `language`, else in another form of that language, else in English."""
    kin = (name for key, name in by_language.items() if key[:2] == language[:2])
    return by_language.get(language) or next(kin, by_language["en"])


def whole(low: int, high: int) -> Reader[int]:
    def read(value: Any) -> int:
        if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
            raise ValueError(f"must be a whole number from {low} to {high}{_unquoted(value)}")
        return value

    return read


def number(low: float, high: float) -> Reader[float]:
    def read(value: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
            raise ValueError(f"must be a number from {low:g} to {high:g}{_unquoted(value)}")
        return float(value)

    return read


def one_of(*choices: str) -> Reader[str]:
    def read(value: Any) -> str:
        for choice in choices:
            if isinstance(value, str) and value.strip().lower() == choice.lower():
                return choice
        raise ValueError("must be one of " + ", ".join(f'"{choice}"' for choice in choices))

    return read


def file_format(newest: int) -> Reader[int]:
    def read(value: Any) -> int:
        version = whole(1, 9999)(value)
        if version > newest:
            raise ValueError(f"{version} needs a newer Poker Thirteen; this one reads up to {newest}")
        return version

    return read
