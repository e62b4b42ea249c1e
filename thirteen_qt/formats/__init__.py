"""Reads the files that people write by hand: their encoding, their TOML, and the types and limits of their fields."""
