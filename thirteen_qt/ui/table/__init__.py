"""The scene that fills the window."""
