"""The theme pack that ships with the game."""

from pathlib import Path

from thirteen_qt.plugin_api import hookimpl


@hookimpl
def thirteen_theme_packs() -> list[Path]:
    return [Path(__file__).resolve().parent.parent / "resources" / "art"]
