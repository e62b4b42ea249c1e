"""Loads one outside plugin and asks its bots, inside a `ChildProcess`. This contains their faults; it is no sandbox."""

import os
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random
from typing import IO, Any

from thirteen_qt.core.cards import parse_cards
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.rules import Rules
from thirteen_qt.formats.names import names
from thirteen_qt.plugin_api import Bot
from thirteen_qt.plugin_host.blame import summary_of, traceback_of
from thirteen_qt.plugin_host.bots import BotFault, Cause, ask
from thirteen_qt.plugin_host.hooks import description_of, offer_of
from thirteen_qt.plugin_host.sources import import_path
from thirteen_qt.system.child_messages import Reply, Request

_LONGEST_DETAIL = 400
_bots: dict[str, Bot] = {}


def load(request: Request) -> Reply:
    """Imports the plugin, and replies with its bots and packs, or with a fault."""
    return _answer_or_fault(_load, request.value)


def arrange(request: Request) -> Reply:
    """Replies with the play of one of the loaded bots, or with a fault."""
    return _answer_or_fault(_arrange, request.value)


def _answer_or_fault(work: Callable[..., dict[str, Any]], arguments: dict[str, Any]) -> Reply:
    printed = _captured_stdout()
    printed.seek(0)
    printed.truncate()
    try:
        return Reply(work(**arguments))
    except BotFault as fault:
        return Reply({"cause": fault.cause, "detail": fault.detail[:_LONGEST_DETAIL]})
    except (Exception, SystemExit) as error:
        cause = Cause.EXITED if isinstance(error, SystemExit) else Cause.CRASHED
        return Reply({"cause": cause, "detail": f"{summary_of(error)}\n{traceback_of(error)}"})
    finally:
        sys.stdout.flush()


@cache
def _captured_stdout() -> IO[bytes]:
    """Sends standard output to a file from now on, and returns that file."""
    file = tempfile.TemporaryFile()  # noqa: SIM115 - it lasts as long as the process
    os.dup2(file.fileno(), 1)
    sys.stdout = os.fdopen(1, "w", encoding="utf-8", errors="replace", closefd=False)
    return file


def _load(path: str, entry_point: str) -> dict[str, Any]:
    plugin = _import(path, entry_point)
    offer = offer_of(plugin)
    _bots.update({bot.id: bot for bot in reversed(offer.bots)})
    return {
        "bots": [
            [bot.id, names(bot.name), description_of(bot), bot.avatar, bot.plays_copies, bot.plays_jokers]
            for bot in offer.bots
        ],
        "packs": list(map(str, offer.packs)),
        **{key: str(getattr(plugin, f"__{key}__", "")) for key in ("author", "version")},
    }


def _import(path: str, entry_point: str) -> object:
    if path:
        # Python would trust a stale .pyc of a file that was edited within the same second.
        sys.dont_write_bytecode = True
        return import_path(Path(path))
    from importlib.metadata import EntryPoint

    return EntryPoint("", entry_point, "").load()


def _arrange(bot: str, hand: str, rules: dict[str, Any], players: int, is_banker: bool, seed: int) -> dict[str, Any]:
    view = SeatView(parse_cards(hand), Rules.from_table(rules), players, is_banker)
    play = ask(_bots[bot], view, Random(seed))
    sys.stdout.flush()
    printed = _captured_stdout()
    printed.seek(0)
    if text := printed.read(_LONGEST_DETAIL):
        raise BotFault(Cause.PRINTED, text.decode(errors="replace").strip())
    return {"play": str(play)}
