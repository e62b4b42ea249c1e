"""Checks, imports and installs theme packs and decks."""
