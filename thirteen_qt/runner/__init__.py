"""Drives a match: asks the bots, saves, and tells its listeners."""
