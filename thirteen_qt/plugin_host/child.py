"""The process in which one outside plugin runs. It answers a line of JSON with a line of JSON.

This contains a plugin's faults; it is no sandbox.
"""

import json
import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from queue import SimpleQueue
from random import Random
from typing import Any, TextIO

from thirteen_qt.core.cards import parse_cards
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.validate import names
from thirteen_qt.plugin_host.blame import summary_of, traceback_of
from thirteen_qt.plugin_host.bots import BotFault, Cause, ask
from thirteen_qt.plugin_host.hooks import description_of, offer_of
from thirteen_qt.plugin_host.sources import import_path
from thirteen_qt.system.child_process import die_with_the_game

_MOST_SAID = 400


def main(lifeline: int) -> None:
    die_with_the_game(lifeline)
    questions, answers = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w", encoding="utf-8")
    # The plugin gets other streams, so that nothing it reads or prints can touch the conversation.
    with tempfile.TemporaryFile() as printed, open(os.devnull) as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
        os.dup2(printed.fileno(), 1)
        sys.stdin, sys.stdout = nothing, os.fdopen(1, "w", encoding="utf-8", errors="replace", closefd=False)
        bots = {}
        for question in _until_the_game_leaves(questions):
            printed.seek(0)
            printed.truncate()
            try:
                if "load" in question:
                    plugin = _load(**question["load"])
                    offer = offer_of(plugin)
                    bots = {bot.id: bot for bot in reversed(offer.bots)}
                    answer = {
                        "bots": [[bot.id, names(bot.name), description_of(bot), bot.avatar] for bot in offer.bots],
                        "packs": list(map(str, offer.packs)),
                        **{key: str(getattr(plugin, f"__{key}__", "")) for key in ("author", "version")},
                    }
                else:
                    view = SeatView(
                        parse_cards(question["hand"]),
                        Rules.from_table(question["rules"]),
                        question["players"],
                        question["is_banker"],
                    )
                    answer = {"play": str(ask(bots[question["bot"]], view, Random(question["seed"])))}
                    sys.stdout.flush()
                    printed.seek(0)
                    if said := printed.read(_MOST_SAID):
                        raise BotFault(Cause.PRINTED, said.decode(errors="replace").strip())
            except BotFault as fault:
                answer = {"cause": fault.cause, "detail": fault.detail[:_MOST_SAID]}
            except (Exception, SystemExit) as error:
                cause = Cause.EXITED if isinstance(error, SystemExit) else Cause.CRASHED
                answer = {"cause": cause, "detail": f"{summary_of(error)}\n{traceback_of(error)}"}
            sys.stdout.flush()
            print(json.dumps(answer), file=answers, flush=True)


def _load(path: str, entry_point: str) -> object:
    if path:
        # Python would trust a stale .pyc of a file that was edited within the same second.
        sys.dont_write_bytecode = True
        return import_path(Path(path))
    from importlib.metadata import EntryPoint

    return EntryPoint("", entry_point, "").load()


def _until_the_game_leaves(questions: TextIO) -> Iterator[dict[str, Any]]:
    """Read on another thread, which ends the process even while a bot hangs."""
    waiting: SimpleQueue[str] = SimpleQueue()

    def listen() -> None:
        for line in questions:
            waiting.put(line)
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        yield json.loads(waiting.get())


if __name__ == "__main__":
    main(int(sys.argv[1]))
