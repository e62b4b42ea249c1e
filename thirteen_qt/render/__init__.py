"""Turns the parts of theme packs into pixels."""
