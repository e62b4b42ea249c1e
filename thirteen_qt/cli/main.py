"""Opens the game or runs a command, and turns every expected failure into one message."""

import errno
import gc
import io
import os
import stat
import sys
from collections.abc import Sequence

_BAD_INPUT, _INTERRUPTED = 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    _write_any_text()
    words = sys.argv[1:] if argv is None else argv
    # A click on the icon waits for none of the commands to be imported.
    return _run_command(words) if words else _play()


def _run_command(words: Sequence[str]) -> int:
    from thirteen_qt.cli.arguments import make_parser
    from thirteen_qt.cli.inputs import BadInput
    from thirteen_qt.cli.text import printable
    from thirteen_qt.store.errors import StoreError

    arguments = make_parser().parse_args(words)
    if arguments.run is None:
        return _play(arguments.deal, arguments.lang, no_plugins=arguments.no_plugins)
    try:
        status: int = arguments.run(arguments)
        if sys.stdout:
            sys.stdout.flush()
    except (BadInput, StoreError) as error:
        print("thirteen: " + "\n  ".join(printable(str(line)) for line in error.args), file=sys.stderr)
        return _BAD_INPUT
    except OSError as error:
        if not _is_closed_pipe(error):
            raise
        # The reader has all it wants. Without this, Python complains as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status


def _is_closed_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def _play(deal: int | None = None, language: str | None = None, *, no_plugins: bool = False) -> int:
    from thirteen_qt.system.linux_needs import missing_for_window

    if problem := missing_for_window():
        print(problem, file=sys.stderr)
        return 1
    # Until the window is up: a launch makes much and drops little.
    gc.disable()
    from thirteen_qt.ui.app import run

    return run(deal=deal, language=language, no_plugins=no_plugins)


def _write_any_text() -> None:
    """A pipe gets UTF-8, whatever the system's code page; a terminal shows what it can."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
