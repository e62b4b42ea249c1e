from decimal import Decimal
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from thirteen_qt.match.settlement import AmbiguousStakeError, parse_stake, settle


def fewest_payments(balances):
    """By trying everybody whom the first could settle with."""
    first, *others = [balance for balance in balances if balance] or [0]
    places = [place for place, other in enumerate(others) if other * first < 0]
    return min((1 + fewest_payments([*others[:at], others[at] + first, *others[at + 1 :]]) for at in places), default=0)


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.integers(-9, 9), min_size=1, max_size=7))
def test_everybody_ends_even_after_the_fewest_payments_and_only_losers_pay(totals):
    totals.append(-sum(totals))
    transfers, left = settle(totals), list(totals)
    for payer, payee, points in transfers:
        assert totals[payer] < 0 < min(points, totals[payee])
        left[payer] += points
        left[payee] -= points
    assert (any(left), len(transfers)) == (False, fewest_payments(totals))


@pytest.mark.parametrize(
    ("typed", "stake"),
    [
        *product(("5", " ５ ", "NT$5", "5元", "$ 5", "5.", "5.00"), ["5"]),
        *product(("0.5", "0,5", ".5", "０．５", "0。5"), ["0.5"]),
        *product(("10.000₫", "10,000₫", "10.000 đ", "10000Đ", "10.000 VND", "Rp10.000"), ["10000"]),
        ("5000đ", "5000"),
        ("1.000.000", "1000000"),
        ("1.234,50 €", "1234.5"),
        ("1,000", "1000"),
        ("", None),
        ("0", None),
    ],
)
def test_a_stake_is_read_as_people_type_it(typed, stake):
    assert parse_stake(typed) == (stake and Decimal(stake))


@pytest.mark.parametrize(("typed", "readings"), [("10.000", (10, 10000)), ("$1.500", (1.5, 1500))])
def test_an_amount_that_can_be_read_in_two_ways_is_asked_about(typed, readings):
    with pytest.raises(AmbiguousStakeError) as asked:
        parse_stake(typed)
    assert asked.value.readings == readings


@pytest.mark.parametrize(
    ("totals", "fewest"),
    [([2] * 4 + [-1] * 8, 8), ([5, 2, -7, 11, 20, -31] * 2, 8), ([3] * 10 + [-1, -2] * 10, 20), ([39] + [-1] * 39, 39)],
)
def test_a_crowd_is_settled(totals, fewest):
    transfers, left = settle(totals), list(totals)
    for payer, payee, points in transfers:
        left[payer] += points
        left[payee] -= points
    assert (any(left), len(transfers)) == (False, fewest)


@pytest.mark.parametrize("typed", ["five", "-5", "1e3", "NaN", "0.001", "1000001", "$", "5 5"])
def test_anything_else_is_refused(typed):
    with pytest.raises(ValueError, match="no amount"):
        parse_stake(typed)
