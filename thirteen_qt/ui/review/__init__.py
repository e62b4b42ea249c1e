"""The coach's review of how a hand was set."""
