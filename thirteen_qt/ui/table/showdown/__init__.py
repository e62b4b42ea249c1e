"""The showdown, in which the hands are compared row by row and then the result is shown."""

from thirteen_qt.ui.table.showdown.stage import ShowdownStage

__all__ = ["ShowdownStage"]
