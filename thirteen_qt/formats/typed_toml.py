"""Parses TOML as people type and paste it, within limits that keep the parser quick."""

import re
import tomllib
import unicodedata
from typing import Any

MAX_TOML_LETTERS = 1 << 20
MAX_TOML_STEPS = 100_000
"""The most keys, parts of keys and list items in a file. Python's parser keeps some hundred bytes for each."""
MAX_KEY_PARTS = 16
"""The most parts between a key's dots. Python's parser needs time and memory by the square of their number."""
_LONGEST_SHOWN = 80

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


def parse_toml(typed: str) -> dict[str, Any]:
    """Returns the text's table. Raises ValueError.

    It forgives any line ends, the fence of a copied example, and curly quotes and wide signs outside quotes.
    """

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
        advice = " (text goes in quotes)" if str(error).startswith("Invalid value") else ""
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
