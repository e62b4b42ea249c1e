"""Reads cards as people type them: a text to rounds, a line to rows, words to cards."""
