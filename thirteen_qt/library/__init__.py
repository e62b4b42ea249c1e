"""What the player has installed: theme packs as folders or zips, and other games' decks."""
