"""The files of the phone's page: those in resources/phone, and those made from the game's words, icons and avatars."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from thirteen_qt.system.paths import RESOURCES, shipped_table

_PAGE, _ART, _TRANSLATIONS = RESOURCES / "phone", RESOURCES / "art", RESOURCES / "translations"
_SHARED_WORDS = {
    *("action", "app", "arrange", "category", "coach", "common", "finale", "foul", "how", "lesson", "loss", "natural"),
    *("natural_means", "player", "row", "settings", "showdown", "spoken", "standing", "suit", "table", "welcome"),
}
_MOODS = {"image": "", "pleased": ".pleased", "dismayed": ".dismayed"}
_ICONS = ("check", "clear", "close", "crown", "help", "menu", "next", "redo", "sort", "swap", "undo", "wand")


@cache
def page_files() -> dict[str, bytes]:
    """By address. Nothing else is ever served, so no address reaches the disk."""
    files = {file.name: file.read_bytes() for file in _PAGE.iterdir() if file.suffix in (".html", ".js")}
    # Without keep-alive each file costs a connection, so the styles go as one and the scripts are asked for together.
    styles = [file.read_text(encoding="utf-8") for file in sorted((_PAGE / "styles").glob("*.css"))]
    files["page.css"] = "\n".join([*styles, *_picture_styles()]).encode()
    preloads = "".join(f'<link rel="modulepreload" href="{name}">' for name in sorted(files) if name.endswith(".js"))
    files["index.html"] = files["index.html"].replace(b"</head>", f"{preloads}</head>".encode())
    files["icon.svg"] = (RESOURCES / "icon.svg").read_bytes()
    for language in (folder.name for folder in _TRANSLATIONS.iterdir() if folder.is_dir()):
        files[f"words/{language}.json"] = json.dumps(words(language), ensure_ascii=False).encode()
    return files


def words(language: str) -> dict[str, str]:
    """The page's phrases, those that it shares with the window, and the avatars' names."""
    tables = [table for file in (_TRANSLATIONS / language).glob("*.toml") for table in shipped_table(file).items()]
    wanted = [(group, table) for group, table in tables if group in _SHARED_WORDS or group.startswith("phone")]
    phrases = {f"{group}.{key}": phrase for group, table in wanted for key, phrase in table.items()}
    return phrases | {f"avatar.{name}": avatar["name"][language] for name, avatar in _avatars().items()}


@cache
def _avatars() -> dict[str, Any]:
    return dict(shipped_table(_ART / "pack.toml")["avatars"])


def _picture_styles() -> list[str]:
    icons = [f".icon-{name} {{ --icon: {_embedded(RESOURCES / 'icons' / f'{name}.svg')} }}" for name in _ICONS]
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
