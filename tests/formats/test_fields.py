"""A fault names its field, and says in plain words what the value must be."""

from typing import Annotated, Required, TypedDict

import pytest

from thirteen_qt.formats.fields import Checker, Colour, Id, Name, Text, Word, between, converted, one_of
from thirteen_qt.formats.saved_settings import usable_settings

Count = Annotated[int, between(1, 9)]
Share = Annotated[float, between(0, 1)]
Side = Annotated[Word, one_of("left", "right")]


class Inner(TypedDict):
    count: Count


class Outer(TypedDict, total=False):
    id: Required[Id]
    side: Side
    inner: Inner


@pytest.mark.parametrize(
    ("wanted", "value", "said"),
    [
        (Count, "2", "a whole number from 1 to 9, with no quotes"),
        *((Count, value, "a whole number from 1 to 9") for value in (0, 10, True, 2.0, 10**30)),
        (Share, "1", "a number from 0 to 1, with no quotes"),
        *((Share, value, "a number from 0 to 1") for value in (float("nan"), True, 10**400)),
        (bool, "true", "true or false, with no quotes"),
        (bool, 1, "true or false"),
        (Side, "up", 'one of "left", "right"'),
        (Text, " ", "text in quotes, and not empty"),
        (Name, 3, "text in quotes, or a table of such by language"),
        *((Colour | None, value, 'a colour such as "#c01a2b"') for value in ("red", "#fff\n")),
    ],
)
def test_a_wrong_value_is_told_what_it_must_be(wanted, value, said):
    with pytest.raises(ValueError) as caught:
        converted(value, wanted)
    assert str(caught.value) == f"must be {said}"


def test_values_are_tidied():
    assert [converted(" Left ", Side), converted(" 燈籠-2 ", Id)] == ["left", "燈籠-2"]
    assert converted({"zh-TW": " 燈籠"}, Name) == {"en": "燈籠", "zh_TW": "燈籠"}


def test_every_fault_is_listed_and_the_good_fields_are_kept():
    check = Checker()
    assert check.table({"sied": 1, "side": "left", "inner": {"count": 0}}, Outer) == {"side": "left", "inner": {}}
    assert check.faults == [
        "id: is missing",
        "sied: is not a known field (is it side?)",
        "inner.count: must be a whole number from 1 to 9",
    ]
    assert check.unknown == check.faults[1:2]


def test_a_saved_setting_that_makes_no_sense_is_left_out():
    allowed = {"muted": bool, "volume": range(101), "speed": {"slow": 1}}
    good = {"muted": False, "volume": 0, "speed": "slow"}
    assert usable_settings(good | {"later": 1}, allowed) == good
    assert usable_settings({"muted": 1, "volume": True, "speed": ["slow"]}, allowed) == {}
