"""Works out the two columns of a match that format 4 of the save changed. SQLite calls these during the migration.

Up to format 3 a match's totals belonged to its seats, and a lineup held seats' numbers. Both now hold people.
Every value arrives as bytes, since a damaged save may hold anything. One that makes no sense gives an empty text,
which the game later names as damage.
"""

import json
from contextlib import suppress

_NONSENSE = (ValueError, TypeError, LookupError, ArithmeticError, RecursionError)


def standings_of_format_4(seats: bytes, totals: bytes, played: int, rounds: bytes | None) -> str:
    """Adds up each person's own rounds. `rounds` has a line for each, with its seats and its totals."""
    try:
        counted = {player: [player, 0, 0] for player in json.loads(seats)}
    except _NONSENSE:
        return ""
    seated, count = list(counted), 0
    for line in (rounds or b"").splitlines():
        with suppress(*_NONSENSE):
            for player, points in list(zip(*json.loads(line), strict=True)):
                score = counted.setdefault(player, [player, 0, 0])
                score[1:] = score[1] + points, score[2] + 1
            count += 1
    if count != played:
        # Rounds are missing, and the old totals are all that is left of them.
        with suppress(*_NONSENSE):
            return json.dumps([[*score, played] for score in zip(seated, json.loads(totals), strict=True)])
    return json.dumps(list(counted.values()))


def lineup_of_format_4(seats: bytes, lineup: bytes | None, first_banker: int) -> str:
    """Names the people of an evening's lineup. Without one, everybody plays, and the bank is at `first_banker`."""
    with suppress(*_NONSENSE):
        players = json.loads(seats)
        with suppress(*_NONSENSE):
            queue, size, rotates, bank_order = json.loads(lineup or b"")
            bankers = [players[seat] for seat in bank_order if seat < len(players)]
            return json.dumps([[players[seat] for seat in queue], players, size, rotates, bankers])
        first = first_banker % len(players)
        return json.dumps([players, players, 4, True, players[first:] + players[:first] if first else []])
    return ""
