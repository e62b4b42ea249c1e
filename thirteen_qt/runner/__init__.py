"""Drives a match: asks the bots, saves, and then tells its listeners. No Qt."""
