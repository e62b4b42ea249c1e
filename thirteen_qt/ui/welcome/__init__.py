"""The first launch."""
