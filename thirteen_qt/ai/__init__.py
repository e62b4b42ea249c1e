"""The master, its banks of solved hands and their tuning, and the coach."""
