"""Poker Thirteen (撲克●十三支)."""

__version__ = "0.1.0"
