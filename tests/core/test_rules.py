import hashlib
import json

import pytest
import tomli_w

from thirteen_qt.ai import bank_files
from thirteen_qt.core.cards import Card
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.validate import FieldErrors
from thirteen_qt.rulebook.presets import preset, preset_ids


@pytest.mark.parametrize("rules_id", preset_ids())
def test_rules_round_trip(rules_id):
    rules = preset(rules_id)
    assert rules.id == rules_id
    assert Rules.from_table(json.loads(json.dumps(rules.to_table()))) == rules


def test_every_bad_field_is_named():
    table = {
        "format": 3,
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
def test_a_newer_field_needs_format_2_and_is_written_with_it(fields):
    rules = Rules.from_table(PLAIN | fields)
    assert rules.substance != Rules.from_table(PLAIN).substance
    assert (rules.to_table()["format"], Rules.from_table(rules.to_table())) == (2, rules)
    with pytest.raises(FieldErrors, match="format: must be 2 in a file that uses"):
        Rules.from_table(PLAIN | fields | {"format": 1})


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


def test_newer_fields_that_change_nothing_are_not_written():
    idle = {"banker": False, "ties": "nobody", "sweep": {"needs": "all", "home_run_points": 0}}
    assert Rules.from_table(PLAIN | idle).to_table() == Rules.from_table(PLAIN | {"sweep": {"needs": "all"}}).to_table()
    assert Rules.from_table(PLAIN | idle).to_table()["format"] == 1


@pytest.mark.parametrize(
    ("rules_id", "digest"),
    [
        ("classic", "95280c987d55b3e3"),
        ("classic-flush", "0ab2eee55f0d5b61"),
        ("shisanshui", "936d4f7230be0f50"),
        ("taiwan", "c267895938bc01fb"),
        ("western-1-6", "272600a9f1dccc19"),
        ("western-2-4", "f4385469c88a4b71"),
    ],
)
def test_format_1_is_written_byte_for_byte_as_the_first_release_wrote_it(rules_id, digest):
    assert hashlib.sha256(tomli_w.dumps(preset(rules_id).to_table()).encode()).hexdigest().startswith(digest)


def test_a_table_that_the_first_release_tuned_is_still_found():
    fields = {"wheel": "second", "bonus": {"middle": {"full_house": 2}}, "naturals": {"dragon": 13}}
    rules = Rules.from_table(PLAIN | fields | {"sweep": {"needs": "all", "multiplier": 2}})
    assert bank_files.tuned(rules).name == "35721dfcb07b7265fc836472.bank"
