"""What a player gains over many matches: coins, unlocks, a rating and practice."""
