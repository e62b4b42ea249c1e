"""A scored round as `score --json` prints it, and as a hosted table sends it."""

from collections.abc import Sequence

from thirteen_qt.core.scoring import Payment, Result
from thirteen_qt.core.strength import Category


def result_as_json(result: Result, names: Sequence[str]) -> dict[str, object]:
    return {
        "rules": result.rules.id,
        "names": list(names),
        "settings": list(map(str, result.plays)),
        "totals": result.totals,
        "payments": [_payment_json(paid) for paid in result.payments],
        **_seats_json(result),
    }


def _seats_json(result: Result) -> dict[str, object]:
    """Returns the keys `banker`, `horse`, `horses` and `fouls`, each only under rules that give it a meaning."""
    rules, fouls = result.rules, [seat for seat in range(len(result.plays)) if result.has_fouled(seat)]
    has_two_horses = rules.horse and rules.deck(len(result.plays)).count(rules.horse) > 1
    keys = {
        "banker": (rules.banker, result.banker),
        "horse": (rules.horse, min(result.horses, default=None)),
        "horses": (has_two_horses, list(result.horses)),
        "fouls": (rules.foul, fouls),
    }
    return {key: value for key, (applies, value) in keys.items() if applies}


def _payment_json(paid: Payment) -> dict[str, object]:
    return {
        "winner": paid.winner,
        "loser": paid.loser,
        "row": None if paid.row is None else paid.row.key,
        "reason": paid.reason,
        "made": paid.made.key if isinstance(paid.made, Category) else paid.made,
        "points": paid.points,
    }
