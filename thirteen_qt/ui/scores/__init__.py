"""The scores of the match so far."""
