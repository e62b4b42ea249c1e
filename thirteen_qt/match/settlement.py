"""Who pays whom at the end of an evening, in as few payments as there can be."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from itertools import combinations
from typing import NamedTuple

MOST_STAKE = 1_000_000


class Transfer(NamedTuple):
    payer: int
    payee: int
    points: int


def settle(totals: Sequence[int]) -> list[Transfer]:
    """Returns the fewest payments that settle the totals.

    A group whose points cancel needs one payment fewer than it has people, so this finds the most such groups.
    """

    @cache
    def groups(seats: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
        firsts = ((seats[0], *others) for size in range(1, len(seats) - 1) for others in combinations(seats[1:], size))
        cancelling = [group for group in firsts if not sum(totals[seat] for seat in group)]
        splits = [(group, *groups(tuple(seat for seat in seats if seat not in group))) for group in cancelling]
        return max(splits, key=len, default=(seats,))

    if sum(totals):
        raise ValueError("the points do not add up to zero")
    owing = tuple(seat for seat, total in enumerate(totals) if total)
    transfers = [one for group in groups(owing) for one in _settle_group({seat: totals[seat] for seat in group})]
    return sorted(transfers, key=lambda one: (totals[one.payer], one.payer, -one.points))


def parse_stake(typed: str) -> Decimal | None:
    """Reads what a point is worth, or None if it is blank or zero. Raises ValueError.

    Full-width digits, a currency sign and either decimal mark are accepted.
    """
    text = unicodedata.normalize("NFKC", typed).replace("。", ".")
    text = re.sub(r"^\s*(?:[A-Za-z]{0,3}[$¥€£₫₱])?|[元塊块圓₫]?\s*$", "", text).strip()
    text = text.replace(",", "") if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text) else text.replace(",", ".")
    if not typed.strip():
        return None
    if not re.fullmatch(r"\d{1,7}(\.\d{0,2})?|\.\d{1,2}", text) or Decimal(text) > MOST_STAKE:
        raise ValueError(f"{typed!r} is no amount up to {MOST_STAKE:,} with at most two decimals")
    return Decimal(text) or None


def _settle_group(balances: dict[int, int]) -> list[Transfer]:
    transfers = []
    while any(balances.values()):
        payer, payee = min(balances, key=balances.__getitem__), max(balances, key=balances.__getitem__)
        points = min(-balances[payer], balances[payee])
        transfers.append(Transfer(payer, payee, points))
        balances[payer] += points
        balances[payee] -= points
    return transfers
