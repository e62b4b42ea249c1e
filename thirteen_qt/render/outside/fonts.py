"""The fonts that resvg finds on this computer. Left to itself, it drops any text whose font is missing."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element
from xml.sax.saxutils import quoteattr

import resvg_py
from PySide6.QtGui import QImage

from thirteen_qt.packs.svg import local_name
from thirteen_qt.render.canvas import PIXELS, is_blank
from thirteen_qt.system.paths import RESOURCES

_SANS = ("Arial", "Helvetica", "Liberation Sans", "DejaVu Sans", "Noto Sans", "Noto Sans CJK TC", "Noto Sans TC")
_SERIF = ("Times New Roman", "Times", "Liberation Serif", "DejaVu Serif", "Noto Serif", *_SANS)
_MONO = ("Courier New", "Menlo", "Liberation Mono", "DejaVu Sans Mono", "Noto Sans Mono", *_SANS)
_USUAL = {"serif": _SERIF, "sans_serif": _SANS, "monospace": _MONO, "cursive": _SERIF, "fantasy": _SANS}
_GENERIC = ("serif", "sans-serif", "sans", "monospace", "cursive", "fantasy", "system-ui", "inherit")
_DECLARED = re.compile(r"(?<![\w-])font-family\s*:\s*([^;}!]+)")
_LISTED = re.compile(r"(?<![\w-])(font(?:-family)?\s*:\s*)([^;}!]+)")
_LOOKS = {
    "monospace": re.compile(r"mono(?!type)|courier|consol|menlo", re.IGNORECASE),
    "serif": re.compile(
        r"(?<!sans.)serif|times|roman|georgia|garamond|palatino|cambria|book antiqua|ming|song|sun\b|mincho|[明宋]",
        re.IGNORECASE,
    ),
}
_HOLD_WORDS = ("text", "tspan", "textPath", "a")
_MOST_LOOKED_FOR = 20


@cache
def options() -> dict[str, Any]:
    chosen = {f"{kind}_family": next(filter(_is_installed, names), names[0]) for kind, names in _USUAL.items()}
    return {**_extra_fonts(), **chosen, "font_family": chosen["serif_family"]}


def add_fallbacks(root: Element) -> None:
    """Ends each font list with the generic family that it suggests, as resvg uses a serif for any missing font."""

    def in_styles(styles: str) -> str:
        return _LISTED.sub(lambda found: found[1] + _with_fallback(found[2]), styles)

    for element in root.iter():
        if families := element.get("font-family"):
            element.set("font-family", _with_fallback(families))
        if styles := element.get("style"):
            element.set("style", in_styles(styles))
        if element.text and local_name(element) == "style":
            element.text = in_styles(element.text)


def _with_fallback(families: str) -> str:
    if families.strip() in ("inherit", ""):
        return families
    kind = next((kind for kind, look in _LOOKS.items() if look.search(families)), "sans-serif")
    return f"{families.rstrip()}, {kind}"


def missing_from(root: Element) -> list[str]:
    """Returns the first font of each text for which none of the named fonts is installed."""
    missing = []
    for declared in list(dict.fromkeys(_declared(root, "")))[:_MOST_LOOKED_FOR]:
        names = [name for choice in declared.split(",") if (name := choice.strip(" \t\r\n'\""))]
        named = [name for name in names if name.lower() not in _GENERIC]
        if named and named[0] == names[0] and not any(map(_is_installed, named)):
            missing.append(named[0])
    return list(dict.fromkeys(missing))


def _declared(element: Element, inherited: str) -> Iterator[str]:
    own = [*_DECLARED.findall(element.get("style", "")), element.get("font-family", inherited)][0]
    if local_name(element) == "style":
        yield from _DECLARED.findall(element.text or "")
    elif local_name(element) == "tref" or (local_name(element) in _HOLD_WORDS and _has_own_words(element)):
        yield own
    for child in element:
        yield from _declared(child, own)


def _has_own_words(element: Element) -> bool:
    return any((words or "").strip() for words in (element.text, *(child.tail for child in element)))


@cache
def _extra_fonts() -> dict[str, Any]:
    """Returns resvg options for fonts that it would miss: the app's own, or those Windows lists by full path."""
    if sys.platform == "win32":
        import winreg

        listing = r"Software\Microsoft\Windows NT\CurrentVersion\Fonts"
        with suppress(OSError), winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, listing) as key:
            files = {str(winreg.EnumValue(key, number)[1]) for number in range(winreg.QueryInfoKey(key)[1])}
            return {"font_files": sorted(file for file in files if Path(file).is_absolute() and Path(file).is_file())}
    folder = RESOURCES / "fonts"
    return {"font_dirs": [str(folder)]} if folder.is_dir() else {}


@cache
def _is_installed(family: str) -> bool:
    """Returns whether resvg finds the font, by having it draw some text with no font to fall back on."""
    text = f"""<text y="15" font-family={quoteattr(f'"{family}"')}>A1中</text>"""
    trial = f'<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20">{text}</svg>'
    png = resvg_py.svg_to_bytes(svg_string=trial, font_family="?", serif_family="?", **_extra_fonts())
    return not is_blank(QImage.fromData(png).convertToFormat(PIXELS))
