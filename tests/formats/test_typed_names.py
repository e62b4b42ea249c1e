"""Names that look alike, and names that show nothing."""

import pytest

from thirteen_qt.formats.typed_names import clean_name, look_alike

ENGLAND = "🏴\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f"
WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


@pytest.mark.parametrize(
    "twin",
    ["mei", "Mei\u200b", "M\u200dei", "Ｍｅｉ", " Mei\u3164", "Me\u00adi\ufe0f", "\u2800Mei\U000e0041", "\u202eMEI"],
)
def test_case_width_and_invisible_characters_make_no_other_name(twin):
    assert look_alike("Mei", twin)


@pytest.mark.parametrize(
    ("one", "other"), [("René", "Rene\u0301"), ("阿　嬤", "阿嬤"), ("A  Bo", "a\u00a0bo"), ("❤️", "❤")]
)
def test_nor_do_stored_accents_or_extra_spaces(one, other):
    assert look_alike(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Mei", "Méi"), ("Li An", "Lian"), ("👩‍👧", "👩👧"), ("👍🏻", "👍🏿"), (ENGLAND, WALES), ("มา", "ม้า")],
)
def test_names_that_can_be_told_apart_stay_apart(one, other):
    assert not look_alike(one, other)


@pytest.mark.parametrize(
    "blank", ["\u3164", "\u2800 \u2800", "\u115f\u1160", "\uffa0\u200d", "\ufe0f", "\U000e0fff", "\ufffc"]
)
def test_a_name_that_shows_nothing_is_empty(blank):
    assert clean_name(blank) == ""


@pytest.mark.parametrize("name", ["👨‍👩‍👧", "❤️‍🔥", WALES, "علی\u200cرضا", "ශ්\u200dරී", "葛\U000e0100"])
def test_emoji_and_scripts_keep_their_joiners(name):
    assert clean_name(name) == name
