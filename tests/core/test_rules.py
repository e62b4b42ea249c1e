import json

import pytest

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
