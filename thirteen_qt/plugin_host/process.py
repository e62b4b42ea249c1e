"""Asks an outside plugin, in a child process, what it offers and how its bots set a hand."""

import threading
from random import Random
from typing import Any

from thirteen_qt.core.cards import format_cards
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.setting import Play, parse_play
from thirteen_qt.plugin_host.bots import BotFault, Cause
from thirteen_qt.plugin_host.sources import PluginSource
from thirteen_qt.system.child_process import ChildError, ChildProcess, Failure

IMPORT_SECONDS, HAND_SECONDS = 5.0, 3.0


class PluginProcess:
    """Starts the process when it is first needed, and again after a fault that ends it."""

    def __init__(self, source: PluginSource) -> None:
        self.source = source
        self._asking = threading.Lock()
        self._starting = threading.Lock()
        self._child: ChildProcess | None = None
        self._is_closed = False

    def describe(self) -> dict[str, Any]:
        """Returns what the plugin offers, or raises BotFault. It ends the process, as most bots are never seated."""
        with self._asking:
            try:
                return self._load()
            finally:
                self._stop()

    def arrange(self, bot_id: str, view: SeatView, rng: Random) -> Play:
        """Returns that bot's play, or raises BotFault."""
        question = {
            "bot": bot_id,
            "hand": format_cards(view.hand),
            "rules": view.rules.to_table(),
            "players": view.players,
            "is_banker": view.is_banker,
        }
        with self._asking:
            if self._child is None or not self._child.is_running:
                try:
                    self._load()
                except BotFault:
                    self._stop()
                    raise
            return parse_play(self._ask("arrange", {**question, "seed": rng.getrandbits(64)}, HAND_SECONDS)["play"])

    def close(self) -> None:
        """Ends the process for good, from any thread. A question that is under way fails at once."""
        with self._starting:
            self._is_closed = True
            self._stop()

    def _load(self) -> dict[str, Any]:
        with self._starting:
            if self._is_closed:
                raise BotFault(Cause.MISSING)
            self._stop()
            self._child = ChildProcess("thirteen_qt.plugin_host.worker", shows_stderr=True)
        where = {"path": str(self.source.path or ""), "entry_point": self.source.entry_point}
        return self._ask("load", where, IMPORT_SECONDS)

    def _ask(self, function: str, question: dict[str, Any], seconds: float) -> dict[str, Any]:
        assert self._child
        try:
            answer: dict[str, Any] = self._child.call(function, question, seconds=seconds).value
        except ChildError as error:
            if error.failure is Failure.TOO_SLOW:
                raise BotFault(Cause.HUNG, f"{seconds:g} s") from None
            if error.failure is Failure.NOT_STARTED:
                raise BotFault(Cause.CRASHED, error.detail) from error
            raise BotFault(Cause.EXITED) from error
        if "cause" in answer:
            raise BotFault(Cause(answer["cause"]), answer["detail"])
        return answer

    def _stop(self) -> None:
        if self._child:
            self._child.stop()
