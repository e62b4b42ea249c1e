"""Sets up a match."""
