"""The match so far."""
