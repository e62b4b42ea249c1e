"""The master bot, the banks of solved hands that it plays from, and the coach."""
