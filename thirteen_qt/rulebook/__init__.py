"""The sets of rules that there are: the presets, and the players' own."""
