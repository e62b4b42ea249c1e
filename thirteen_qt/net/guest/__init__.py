"""Lets this copy of the game play as a guest at another's table."""
