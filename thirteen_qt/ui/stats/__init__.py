"""The history, the statistics and the leaderboard."""
