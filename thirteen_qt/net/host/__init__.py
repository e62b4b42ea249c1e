"""Hosts tables for phones and other copies of the game."""
