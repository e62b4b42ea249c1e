"""The record: history, statistics and the leaderboard."""
