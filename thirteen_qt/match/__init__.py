"""A match as a pure state machine: no I/O and no Qt."""
