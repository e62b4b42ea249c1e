"""Sets how much a guest may ask of a host, and how long each waits for the other. Times are in seconds."""

MESSAGE_BYTES = 4096
REQUEST_BYTES = 16_384
"""The largest HTTP request that is read."""
MESSAGES_A_SECOND, BURST = 20, 60
NEW_SEATS = (20, 1)
"""This is how many new seats one table gives out in a burst, and then each second. Each is a write to the disk."""
RETURNS = (60, 5)
"""This is how often a guest may come back to one seat in a burst, and then each second."""
UNREAD_BYTES = 1 << 19
"""A guest who leaves more than this unread is cut off. A result of eight is sent again as each of them goes on."""
WITHOUT_A_SEAT = 64
"""This many connections without a seat are allowed, besides one for each seat. The oldest makes room for a new one."""
TO_JOIN = 30
HEARTBEAT = 10
"""A ping goes out this often, and its answer may take as long."""
SLOW = 30
"""A seat that has kept the table waiting this long may be given a stand-in."""
BETWEEN_NUDGES, BETWEEN_EMOTES = 5, 1
CLOCKS = (10, 3600)
BIG_SHOWDOWN = 15
"""At a table of five or more, the clock of a result starts only after this time for its showdown."""
HOST_MESSAGE_BYTES = 1 << 17
"""The largest message that a guest takes from a host."""
