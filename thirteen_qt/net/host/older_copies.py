"""Recognises a copy of the game from before big tables and jokers, so that it is told to update and takes no seat.

Such a copy would call a big table's `state` nonsense, hang up, and take another seat with each new try. It names no
version, and programs that send the same keys are served. So it is known by its library and by its exact `join`.
"""

import json
import re

from thirteen_qt.net.protocol.messages import encode
from thirteen_qt.net.protocol.seats import Options

_USER_AGENT = re.compile(r"Python/\S+ websockets/\S+")
_JOIN_KEYS = [["type", "protocol", "table", "name", "avatar", last] for last in ("token", "new_token")]
_MOST_SEATS, _NEWEST_RULES_FORMAT = 4, 2


def is_older_copy(join: str | bytes, user_agent: str) -> bool:
    """Says whether a valid `join`, as it came over the wire, is from such a copy."""
    message = json.loads(join)
    return bool(_USER_AGENT.fullmatch(user_agent)) and list(message) in _JOIN_KEYS and encode(message) == join


def suits_older_copies(seats: int, options: Options) -> bool:
    """Says whether such a copy can read a table of that size with those options."""
    has_older_rules = options.rules.to_table()["format"] <= _NEWEST_RULES_FORMAT
    return seats <= _MOST_SEATS and has_older_rules and not options.real_cards
