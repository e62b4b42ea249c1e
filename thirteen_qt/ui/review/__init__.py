"""The coach's review of a setting."""
