"""Asks where an export goes. Every file that the window writes for the player is chosen here."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from thirteen_qt.system.game_files import GameFileError, check_export_target, is_game_file
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import write_failure
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.widgets import file_dialogs


def save_as(window: Window, title: str, stem: str, suffix: str, write: Callable[[Path], object]) -> None:
    """Calls `write` with the chosen file, unless that is the game's own or the player wants to keep what is there."""
    chosen = file_dialogs.ask_where_to_save(title, stem, suffix)
    if chosen is None:
        return
    path = chosen if chosen.suffix.lower() == f".{suffix}" else Path(f"{chosen}.{suffix}")
    try:
        if is_game_file(chosen):
            raise GameFileError(chosen)
        check_export_target(path)
    except OSError as error:
        window.tell(tr("common.failed"), write_failure(error, path))
        return
    # The dialog has asked only about the name as it was typed.
    if path != chosen and path.exists():
        question = tr("ask.replace_title", name=path.name)
        window.confirm(question, tr("ask.replace_text"), tr("ask.replace"), partial(write, path))
    else:
        write(path)
