"""The sets of rules to choose from: the presets, and the players' own."""
