import json

import pytest

from thirteen_qt.ai import bank_files
from thirteen_qt.core.cards import Card
from thirteen_qt.core.deck import STANDARD_DECK
from thirteen_qt.core.rules import Rules
from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.rulebook.presets import preset, preset_ids


@pytest.mark.parametrize("rules_id", preset_ids())
def test_rules_round_trip(rules_id):
    rules = preset(rules_id)
    assert rules.id == rules_id
    assert Rules.from_table(json.loads(json.dumps(rules.to_table()))) == rules


def test_every_bad_field_is_named():
    table = {
        "format": 4,
        "id": "ours",
        "flsh": True,
        "bonus": {"front": {"straight": 1}, "middle": {"full_house": -1}},
        "sweep": {"needs": "most"},
        "naturals": {"dragon": "36"},
    }
    with pytest.raises(FieldErrors) as caught:
        Rules.from_table(table)
    assert {fault.split(":")[0] for fault in caught.value.faults} == {
        "format", "flush", "flsh", "bonus.front.straight", "bonus.middle.full_house", "sweep.needs", "naturals.dragon",
    }  # fmt: skip
    assert "is it flush?" in str(caught.value)


PLAIN = {"format": 2, "id": "ours", "flush": True}
NEWER = [
    {"wheel": "highest"},
    {"foul": {"pays": "rows"}},
    {"foul": {"pays": 6}},
    {"banker": True},
    {"banker": True, "ties": "banker"},
    {"sweep": {"needs": "all", "home_run_points": 5}},
    {"cap": 24},
    {"horse": "Ah"},
]


@pytest.mark.parametrize("fields", NEWER, ids=str)
def test_each_field_changes_the_rules_and_is_written_back(fields):
    rules = Rules.from_table(PLAIN | fields)
    assert rules.substance != Rules.from_table(PLAIN).substance
    assert (rules.to_table()["format"], Rules.from_table(rules.to_table())) == (2, rules)
    assert Rules.from_table(PLAIN | fields | {"format": 1}) == rules


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"foul": "rows"}, "foul: must be a table"),
        ({"foul": {}}, "foul.pays"),
        ({"foul": {"pays": 0}}, "foul.pays: must be"),
        ({"foul": {"pays": True}}, "foul.pays: must be"),
        ({"ties": "banker"}, "needs banker = true"),
        ({"cap": 0}, "cap: must be"),
        ({"horse": "Ah Kd"}, "horse: must be one card"),
        ({"horse": "1h"}, "horse: must be one card"),
        ({"horse": 1}, "horse: must be one card"),
    ],
)
def test_a_bad_newer_field_is_named(fields, fault):
    with pytest.raises(FieldErrors, match=fault):
        Rules.from_table(PLAIN | fields)


@pytest.mark.parametrize("typed", ["Th", "10H", "th", "♥10", "１０ｈ", "10♥\ufe0f", " 10♥ "])
def test_the_horse_is_read_as_people_type_a_card(typed):
    assert Rules.from_table(PLAIN | {"horse": typed}).horse == Card.parse("Th")


@pytest.mark.parametrize("rules_id", preset_ids())
def test_rules_are_written_in_the_format_that_they_need(rules_id):
    assert preset(rules_id).to_table()["format"] == (3 if "fujian" in rules_id else 2)


def test_a_tuned_table_is_named_by_how_the_rules_pay():
    names = {
        bank_files.tuned(Rules.from_table(PLAIN | fields), STANDARD_DECK) for fields in NEWER if "foul" not in fields
    }
    plain = bank_files.tuned(Rules.from_table(PLAIN), STANDARD_DECK)
    assert len(names | {plain}) == 7
    assert (
        bank_files.tuned(Rules.from_table(PLAIN | {"id": "other", "name": "Other", "foul": {"pays": 6}}), STANDARD_DECK)
        == plain
    )
