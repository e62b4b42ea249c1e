"""Gathers the files of the phone's page: resources/phone, and the game's words, icons and avatars."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from thirteen_qt.formats.names import name_in
from thirteen_qt.system.paths import RESOURCES, shipped_table
from thirteen_qt.text.language import LANGUAGES, phrases

_PAGE, _ART = RESOURCES / "phone", RESOURCES / "art"
_CHOSEN_BY_CODE = ("phone", "arrange.too_", "category.", "natural.", "row.", "standing.", "suit.")
"""The starts of the keys that the page puts together. Any other phrase is served if a script names it in full."""
_MOODS = {"image": "", "pleased": ".pleased", "dismayed": ".dismayed"}
_ICONS = (
    "check",
    "clear",
    "close",
    "coin",
    "crown",
    "help",
    "menu",
    "next",
    "plus",
    "redo",
    "sort",
    "swap",
    "undo",
    "wand",
)


@cache
def page_files() -> dict[str, bytes]:
    """Returns the page's files by address. Nothing else is ever served, so no address reaches the disk."""
    files = {file.name: file.read_bytes() for file in _PAGE.iterdir() if file.suffix in (".html", ".js")}
    # Without keep-alive each file costs a connection, so the styles go as one and the scripts are asked for together.
    styles = [file.read_text(encoding="utf-8") for file in sorted((_PAGE / "styles").glob("*.css"))]
    files["page.css"] = "\n".join([*styles, *_picture_styles()]).encode()
    preloads = "".join(f'<link rel="modulepreload" href="{name}">' for name in sorted(files) if name.endswith(".js"))
    files["index.html"] = files["index.html"].replace(b"</head>", f"{preloads}</head>".encode())
    # The page asks for these only when it first shows them.
    files |= {f"later/{file.name}": file.read_bytes() for file in (_PAGE / "later").iterdir()}
    files["icon.svg"] = (RESOURCES / "icon.svg").read_bytes()
    for language in LANGUAGES:
        files[f"words/{language}.json"] = json.dumps(words(language), ensure_ascii=False).encode()
    return files


def words(language: str) -> dict[str, str]:
    """Returns the page's phrases and the avatars' names. What the language lacks is in English."""
    used = {key: phrase for key, phrase in phrases(language).items() if _is_for_the_page(key)}
    for key, phrase in phrases("en").items():
        # A language with no singular must not get the English one.
        if _is_for_the_page(key) and key.removesuffix("_one") not in phrases(language):
            used[key] = phrase
    return used | {f"avatar.{name}": name_in(avatar["name"], language) for name, avatar in _avatars().items()}


def _is_for_the_page(key: str) -> bool:
    return key.startswith(_CHOSEN_BY_CODE) or key.removesuffix("_one") in _named_in_scripts()


@cache
def _named_in_scripts() -> set[str]:
    scripts = "".join(file.read_text(encoding="utf-8") for file in _PAGE.rglob("*.js"))
    return set(re.findall(r'"(\w+\.\w+)"', scripts))


@cache
def _avatars() -> dict[str, Any]:
    return dict(shipped_table(_ART / "pack.toml")["avatars"])


def _picture_styles() -> list[str]:
    icons = [f".icon-{name} {{ --icon: {_embedded(RESOURCES / 'icons' / f'{name}.svg')} }}" for name in _ICONS]
    icons.append(f".icon-joker {{ --icon: {_embedded(_ART / 'joker' / 'cap.svg')} }}")
    pictures = {
        f"avatar-{name}{mood}": _ART / avatar[key]
        for name, avatar in _avatars().items()
        for key, mood in _MOODS.items()
        if key in avatar
    }
    pictures |= {f"emote-{file.stem}": file for file in sorted((RESOURCES / "emotes").glob("*.svg"))}
    return icons + [f".{name} {{ background-image: {_embedded(file)} }}" for name, file in pictures.items()]


def _embedded(drawing: Path) -> str:
    text = re.sub(r"\s+", " ", drawing.read_text(encoding="utf-8"))
    return f'url("data:image/svg+xml,{quote(text, safe=" /=:,<>")}")'
