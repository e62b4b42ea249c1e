"""The game's end of the conversation with a plugin's process."""

import json
import threading
from queue import Empty, SimpleQueue
from random import Random
from typing import IO, Any

from thirteen_qt.core.cards import format_cards
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.setting import Play, parse_play
from thirteen_qt.plugin_host.bots import BotFault, Cause
from thirteen_qt.plugin_host.sources import Source
from thirteen_qt.system.child_process import ChildProcess

IMPORT_SECONDS, HAND_SECONDS = 5.0, 3.0
_LONGEST_ANSWER = 1 << 20


class PluginProcess:
    """Starts the process when it is first needed, and again after a fault that ends it."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._turn = threading.Lock()
        self._life = threading.Lock()
        self._child: ChildProcess | None = None
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        self._closed = False

    def describe(self) -> dict[str, Any]:
        """Raises BotFault. Leaves no process running: most plugins' bots are never seated."""
        with self._turn:
            try:
                return self._start()
            finally:
                self._stop()

    def arrange(self, bot_id: str, view: SeatView, rng: Random) -> Play:
        """Raises BotFault."""
        question = {
            "bot": bot_id,
            "hand": format_cards(view.hand),
            "rules": view.rules.to_table(),
            "players": view.players,
            "is_banker": view.is_banker,
        }
        with self._turn:
            if self._child is None or not self._child.is_running:
                try:
                    self._start()
                except BotFault:
                    self._stop()
                    raise
            return parse_play(self._ask({**question, "seed": rng.getrandbits(64)}, HAND_SECONDS)["play"])

    def close(self) -> None:
        """From any thread; a question that is under way fails at once."""
        self._closed = True
        self._stop()

    def _start(self) -> dict[str, Any]:
        self._stop()
        with self._life:
            if self._closed:
                raise BotFault(Cause.MISSING)
            self._spawn()
        where = {"path": str(self.source.path or ""), "entry_point": self.source.entry_point}
        return self._ask({"load": where}, IMPORT_SECONDS)

    def _spawn(self) -> None:
        try:
            self._child = ChildProcess("thirteen_qt.plugin_host.child", is_heard=True)
        except OSError as error:
            raise BotFault(Cause.CRASHED, str(error)) from error
        self._answers = SimpleQueue()
        threading.Thread(target=_listen, args=(self._child.answers, self._answers), daemon=True).start()

    def _ask(self, question: dict[str, Any], seconds: float) -> dict[str, Any]:
        child = self._child
        try:
            if child is None:
                raise BrokenPipeError
            child.questions.write(json.dumps(question).encode() + b"\n")
            child.questions.flush()
            answer = dict(json.loads(self._answers.get(timeout=seconds)))
        except Empty:
            self._stop()
            raise BotFault(Cause.HUNG, f"{seconds:g} s") from None
        except (OSError, ValueError, TypeError):
            self._stop()
            raise BotFault(Cause.EXITED) from None
        if "cause" in answer:
            raise BotFault(Cause(answer["cause"]), answer["detail"])
        return answer

    def _stop(self) -> None:
        with self._life:
            child, self._child = self._child, None
            if child:
                child.stop()


def _listen(stream: IO[bytes], answers: SimpleQueue[bytes]) -> None:
    with stream:
        while line := stream.readline(_LONGEST_ANSWER):
            answers.put(line)
    answers.put(b"")
