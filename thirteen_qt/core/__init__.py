"""Cards, rules and scoring as plain values: no I/O and no Qt."""
