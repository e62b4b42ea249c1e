"""Runs the processes of one plugin, as many as it has seats thinking at once."""

import threading
from random import Random
from typing import Any

from thirteen_qt.core.deal import MAX_PLAYERS, SeatView
from thirteen_qt.core.setting import Play
from thirteen_qt.plugin_host.bots import BotFault
from thirteen_qt.plugin_host.process import PluginProcess
from thirteen_qt.plugin_host.sources import PluginSource


class ProcessPool:
    """Sends each question to the first idle process. A process starts only when it is first asked."""

    def __init__(self, source: PluginSource) -> None:
        self.source = source
        self._processes = [PluginProcess(source) for _ in range(MAX_PLAYERS)]
        self._idle = set(range(MAX_PLAYERS))
        self._freed = threading.Condition()

    def describe(self) -> dict[str, Any]:
        """Asks what the plugin offers. It may raise BotFault, whose detail has the traceback below its first line."""
        return self._processes[0].describe()

    def arrange(self, bot_id: str, view: SeatView, rng: Random) -> Play:
        """Asks one of the plugin's bots to set a hand. It may raise BotFault, with a detail of one line."""
        with self._freed:
            self._freed.wait_for(lambda: self._idle)
            place = min(self._idle)
            self._idle.remove(place)
        try:
            return self._processes[place].arrange(bot_id, view, rng)
        except BotFault as fault:
            raise BotFault(fault.cause, fault.detail.partition("\n")[0]) from None
        finally:
            with self._freed:
                self._idle.add(place)
                self._freed.notify()

    def close(self) -> None:
        for process in self._processes:
            process.close()
