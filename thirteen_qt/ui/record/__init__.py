"""The record: history, statistics, the leaderboard, and what carries them off this computer."""
