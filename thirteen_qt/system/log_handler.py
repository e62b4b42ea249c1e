"""Writes the log to a file, and to one older file once that is full."""

import logging
from collections.abc import Callable
from logging.handlers import RotatingFileHandler
from pathlib import Path


class LogFile(RotatingFileHandler):
    """Opens the file only to write: commands share it with the window, and Windows cannot rename an open file."""

    def __init__(self, place: Callable[[], Path], most_bytes: int) -> None:
        super().__init__(place(), "a", most_bytes, 1, "utf-8", delay=True, errors="backslashreplace")
        self._place = place
        self.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S %z"))

    def emit(self, record: logging.LogRecord) -> None:
        try:
            self.baseFilename = str(self._place())
            self._place().parent.mkdir(parents=True, exist_ok=True)
            super().emit(record)
            self.close()
        except OSError:
            self.handleError(record)

    def handleError(self, record: logging.LogRecord) -> None:
        """Adds a record that could not be written to its `failures` list, if the caller passed one in `extra`."""
        getattr(record, "failures", []).append(record)
