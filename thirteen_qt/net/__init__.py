"""Playing together: a table that other devices join, and the joining of one. docs/protocol.md has the messages."""
