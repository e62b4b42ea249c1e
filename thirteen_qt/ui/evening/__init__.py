"""The end of an evening: its winner, and who pays whom."""
