"""Who pays whom at the end of an evening, in as few payments as there can be."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations
from typing import NamedTuple

MOST_STAKE = 1_000_000
_MOST_SEARCHED = 14
"""Each person more doubles the time that the search for the fewest payments takes."""
_WITHOUT_CENTS = "₫|đồng|đ|vnđ|vnd|rp"
_CURRENCY = rf"^\s*(?:[a-z]{{0,3}}[$¥€£₱]|rm|{_WITHOUT_CENTS})|(?:[元塊块圓$€]|{_WITHOUT_CENTS})\s*$"


class Transfer(NamedTuple):
    payer: int
    payee: int
    points: int


class AmbiguousStakeError(ValueError):
    """Says that an amount such as `1.500` can be read in two ways."""

    def __init__(self, small: Decimal, large: Decimal) -> None:
        super().__init__(f"the amount may be {small} or {large}")
        self.readings = small, large


def settle(totals: Sequence[int]) -> list[Transfer]:
    """Returns the fewest payments that settle the totals. Payers and payees are indexes into them.

    A group whose points cancel needs one payment fewer than it has people, so this finds the most such groups. With
    more than fourteen people left to settle, it takes out the groups of three that it sees, and may miss larger ones.
    """
    if sum(totals):
        raise ValueError("the points do not add up to zero")
    owing = {seat: total for seat, total in enumerate(totals) if total}
    # Two whose points cancel are always best settled alone.
    groups = _take_groups(owing, size=2, leaving=0) + _take_groups(owing, size=3, leaving=_MOST_SEARCHED)
    groups += _most_groups(owing) if len(owing) <= _MOST_SEARCHED else [owing]
    transfers = [one for group in groups for one in _settle_group(group)]
    return sorted(transfers, key=lambda one: (totals[one.payer], one.payer, -one.points))


def parse_stake(typed: str) -> Decimal | None:
    """Reads what a point is worth, or None if it is blank or zero. Raises ValueError.

    Full-width digits, a currency sign and either decimal mark are accepted. A point before three digits marks
    thousands in a currency that has no cents. Without one, such an amount may raise AmbiguousStakeError.
    """
    if not typed.strip():
        return None
    whole = unicodedata.normalize("NFKC", typed).replace("。", ".")
    text = re.sub(_CURRENCY, "", whole, flags=re.IGNORECASE).strip()
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text):
        text = text.replace(",", "")
    elif re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+(,\d*)?", text):
        if re.fullmatch(r"\d+\.\d\d0", text) and not re.search(_WITHOUT_CENTS, whole, re.IGNORECASE):
            raise AmbiguousStakeError(Decimal(text[:-1]), Decimal(text.replace(".", "")))
        text = text.replace(".", "")
    text = text.replace(",", ".")
    if not re.fullmatch(r"\d{1,7}(\.\d{0,2})?|\.\d{1,2}", text) or Decimal(text) > MOST_STAKE:
        raise ValueError(f"{typed!r} is no amount up to {MOST_STAKE:,} with at most two decimals")
    return Decimal(text) or None


def _take_groups(owing: dict[int, int], *, size: int, leaving: int) -> list[dict[int, int]]:
    """Takes groups of that size whose points cancel out of `owing`, while more than `leaving` people are in it."""
    groups = []
    for seats in combinations(list(owing), size):
        if len(owing) <= leaving:
            break
        if all(seat in owing for seat in seats) and not sum(owing[seat] for seat in seats):
            groups.append({seat: owing.pop(seat) for seat in seats})
    return groups


def _most_groups(owing: dict[int, int]) -> list[dict[int, int]]:
    """Splits balances into as many groups that cancel as there can be. A set of people is the bits of a number."""
    seats = {1 << place: seat for place, seat in enumerate(owing)}
    sums, most = [0], [0]
    for seat in owing:
        sums += [total + owing[seat] for total in sums]
    for people in range(1, len(sums)):
        most.append(max([most[people ^ bit] for bit in seats if people & bit]) + (not sums[people]))
    groups: list[dict[int, int]] = []
    people = len(sums) - 1
    while people:
        if not sums[people]:
            groups.append({})
        _, bit = max((most[people ^ bit], bit) for bit in seats if people & bit)
        groups[-1][seats[bit]] = owing[seats[bit]]
        people ^= bit
    return [dict(sorted(group.items())) for group in groups]


def _settle_group(balances: dict[int, int]) -> list[Transfer]:
    transfers = []
    while any(balances.values()):
        payer, payee = min(balances, key=balances.__getitem__), max(balances, key=balances.__getitem__)
        points = min(-balances[payer], balances[payee])
        transfers.append(Transfer(payer, payee, points))
        balances[payer] += points
        balances[payee] -= points
    return transfers
