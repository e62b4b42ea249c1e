"""Where the packaged app starts."""

import gc
import os
import sys

from thirteen_qt.system.processes import set_for_the_game


def restore_environment() -> None:
    """Sets the environment so that the game and the programs that it starts each load their own libraries."""
    if sys.platform.startswith("linux"):
        os.environ.pop("LD_LIBRARY_PATH", None)
        if theirs := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = theirs
    set_for_the_game("PYINSTALLER_RESET_ENVIRONMENT", "1")
    if sys.platform != "darwin":
        # Another Qt's plugins would not load into this one.
        for name in ("QT_PLUGIN_PATH", "QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_PLATFORMTHEME"):
            set_for_the_game(name, "")


def supply_streams(*, from_terminal: bool) -> None:
    """Opens any standard stream that is missing, as they are in a Windows program with no console."""
    has_console = False
    if sys.platform == "win32" and from_terminal and None in (sys.stdout, sys.stderr):
        import ctypes

        has_console = bool(ctypes.windll.kernel32.AttachConsole(-1))
    for name, mode, device in (("stdin", "r", "CONIN$"), ("stdout", "w", "CONOUT$"), ("stderr", "w", "CONOUT$")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(device if has_console else os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115


def act_as_python(words: list[str]) -> bool:
    """Runs a child process of the game or of `multiprocessing`, if the arguments ask. Returns whether they did."""
    if words[:1] == ["--run-module"]:
        import runpy

        del sys.argv[1:3]
        runpy.run_module(words[1], run_name="__main__")
    elif words[:1] == ["--multiprocessing-fork"]:
        from multiprocessing.spawn import freeze_support

        freeze_support()
    elif words[-2:-1] == ["-c"] and words[-1].startswith("from multiprocessing."):
        exec(words[-1])
    else:
        return False
    return True


def start() -> int:
    words = sys.argv[1:]
    restore_environment()
    supply_streams(from_terminal=bool(words))
    if act_as_python(words):
        return 0
    if not words:
        gc.disable()
    try:
        from thirteen_qt.cli.main import main

        return main()
    except Exception as error:
        from thirteen_qt.system import log

        report, file = log.record(log.describe(error))
        print(report, f"thirteen: that was not expected; it is also in {file}" if file else "", file=sys.stderr)
        if sys.platform == "win32" and not words:
            import ctypes

            # Qt itself did not load. Ctrl+C copies this box.
            ctypes.windll.user32.MessageBoxW(None, report, "Poker Thirteen", 0x10)
        return 1


if __name__ == "__main__":
    sys.exit(start())
