"""How much a guest may ask of a host, and how long each waits for the other. Times are in seconds."""

MESSAGE_BYTES = 4096
REQUEST_BYTES = 16_384
"""Of an HTTP request."""
MESSAGES_A_SECOND, BURST = 20, 60
NEW_SEATS = (20, 1)
"""At one table, in a burst and then each second. Each is a write to the disk."""
RETURNS = (60, 5)
"""The same, of coming back to one seat."""
UNREAD_BYTES = 1 << 17
"""A guest who leaves more than this waiting in the host is cut off."""
WITHOUT_A_SEAT = 64
"""Connections that hold no seat, besides one for each seat. The oldest makes room for a new one."""
TO_JOIN = 30
HEARTBEAT = 10
"""A ping goes out this often, and its answer may take as long."""
SLOW = 30
"""A seat that has kept the table waiting this long may be given a stand-in."""
BETWEEN_NUDGES, BETWEEN_EMOTES = 5, 1
CLOCKS = (10, 3600)
HOST_MESSAGE_BYTES = 1 << 17
"""The most that a guest takes from a host."""
