"""Reads cards as people type and save them: bytes to text, text to rounds, a line to rows, words to cards."""
