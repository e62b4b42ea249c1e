"""The showdown: a story told row by row, and then a verdict."""

from thirteen_qt.ui.table.showdown.stage import ShowdownStage

__all__ = ["ShowdownStage"]
