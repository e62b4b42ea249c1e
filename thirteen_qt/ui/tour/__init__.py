"""The tour of Taiwan: its map, and the stars after a stop."""
