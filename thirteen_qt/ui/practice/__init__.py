"""Chooses what to practise."""
