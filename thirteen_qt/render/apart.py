"""Runs an export in a process of its own: drawing at print size would hold up the window, even on a thread."""

import os
import pickle
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from thirteen_qt.system.child_process import ChildProcess, die_with_the_game
from thirteen_qt.system.files import drafting
from thirteen_qt.system.steps import Steps, aside

Export = Callable[[Path], Steps[None]]
"""Writes a file or a folder there. It is pickled, so it is a module's function or a `partial` of one."""

_ONE_MORE, _DONE = "one more", "done"


class CutShort(Exception):
    """The process ended without a word, as it does when memory runs out."""


def export_apart(export: Export, target: Path) -> Steps[None]:
    """`target` appears whole or not at all. Raises CutShort, or what the export raises. Closing this cancels it."""
    with drafting(target) as draft:
        child = ChildProcess(__name__)

        def ask() -> None:
            with suppress(OSError, ValueError):
                pickle.dump((export, draft), child.questions)
                child.questions.flush()

        def hear() -> object:
            try:
                return pickle.load(child.answers)
            except (EOFError, OSError, ValueError, pickle.UnpicklingError):
                return CutShort()

        try:
            yield from aside(ask)
            while (said := (yield from aside(hear))) != _DONE:
                if isinstance(said, Exception):
                    raise said
                yield None
        finally:
            child.stop()
            child.answers.close()


def main(lifeline: int) -> None:
    die_with_the_game(lifeline)
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    # Only now: Qt must not be loaded before the fork.
    from PySide6.QtGui import QGuiApplication

    _application = QGuiApplication(["thirteen", "-platform", "offscreen"])
    try:
        export, draft = pickle.load(questions)
        for step in export(draft):
            if step is None:
                pickle.dump(_ONE_MORE, answers)
    except Exception as error:
        error.add_note(traceback.format_exc())
        pickle.dump(error, answers)
    else:
        pickle.dump(_DONE, answers)


if __name__ == "__main__":
    main(int(sys.argv[1]))
