"""Paths, files, processes and the log."""
