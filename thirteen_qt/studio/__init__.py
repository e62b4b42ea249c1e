"""Cards of the player's own: the design, how it is painted, and its pack on disk. No widgets."""
