"""Opens the game or runs a command, and turns every expected failure into one message."""

import errno
import gc
import io
import os
import stat
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress

from thirteen_qt.system.paths import swap_journal

_BAD_INPUT, _INTERRUPTED = 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    _write_any_text()
    _finish_interrupted_work()
    words = sys.argv[1:] if argv is None else argv
    # A click on the icon waits for none of the commands to be imported.
    return _run_command(words) if words else _play()


def _finish_interrupted_work() -> None:
    """Finishes a restore, an install or the like that a kill cut off, before anything reads the player's files."""
    if os.path.lexists(swap_journal()):
        from thirteen_qt.system.swap import finish_interrupted_swap

        finish_interrupted_swap()


def _run_command(words: Sequence[str]) -> int:
    from thirteen_qt.cli.arguments import make_parser
    from thirteen_qt.cli.commands import script
    from thirteen_qt.cli.inputs import BadInput
    from thirteen_qt.cli.output import StandardOutput, cause_of
    from thirteen_qt.store.errors import StoreError

    # The packaged window on Windows has no standard output.
    output = StandardOutput(sys.stdout or io.StringIO())
    try:
        with redirect_stdout(output):
            try:
                arguments = make_parser().parse_args(words)
                status: int | None = arguments.run(arguments) if arguments.run else None
            finally:
                output.flush()
    except (BadInput, StoreError) as error:
        return _fail(*error.args)
    except OSError as error:
        if output.error:
            is_no_longer_read = _is_closed_pipe(output.error)
            output.abandon()
            return 0 if is_no_longer_read else _fail(f"cannot write to standard output: {cause_of(output.error)}")
        if isinstance(error, BrokenPipeError):
            # Whoever read the warnings has left.
            return 0
        if arguments.run is script:
            # The script's author needs its traceback.
            raise
        return _fail(f"{error.filename}: {cause_of(error)}" if error.filename else cause_of(error))
    except KeyboardInterrupt:
        return _INTERRUPTED
    return _play(arguments.deal, arguments.lang, no_plugins=arguments.no_plugins) if status is None else status


def _fail(*lines: object) -> int:
    from thirteen_qt.cli.text import printable

    # Standard error may be on the full disk too.
    with suppress(OSError):
        print("thirteen: " + "\n  ".join(printable(str(line)) for line in lines), file=sys.stderr)
    return _BAD_INPUT


def _is_closed_pipe(error: OSError) -> bool:
    """Says whether the reader of standard output has left, which Windows calls an invalid argument."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def _play(deal: int | None = None, language: str | None = None, *, no_plugins: bool = False) -> int:
    from thirteen_qt.system.linux_needs import missing_for_window

    if problem := missing_for_window():
        print(problem, file=sys.stderr)
        return 1
    # Collection is off until the window is up, since a launch makes many objects and drops few.
    gc.disable()
    from thirteen_qt.ui.app import run

    return run(deal=deal, language=language, no_plugins=no_plugins)


def _write_any_text() -> None:
    """Lets the output take any character: a pipe gets UTF-8 whatever the code page, and a terminal
    shows what it can.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
