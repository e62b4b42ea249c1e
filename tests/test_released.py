"""A program that was written against a release keeps working."""

import importlib
import json
from functools import reduce
from pathlib import Path

from tests import surface
from thirteen_qt.cli.arguments import make_parser
from thirteen_qt.cli.main import main

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text(encoding="utf-8"))


def takes_every_old_call(now, then):
    """The same names in the same order, no default lost, and nothing new that a caller must give."""
    old, new = ([name.strip("*=") for name in listed if not name.startswith("*")] for listed in (then, now))
    kept = {name.strip("*="): name.endswith("=") for name in now}
    return (
        new[: len(old)] == old
        and all(name.strip("*=") in kept and (kept.pop(name.strip("*=")) or not name.endswith("=")) for name in then)
        and all(kept.values())
    )


def test_every_released_name_imports_from_its_old_place_and_takes_the_same_arguments():
    broken = []
    for place, then in RELEASED["names"].items():
        module, _, name = place.partition(":")
        try:
            value = reduce(getattr, name.split("."), importlib.import_module(module))
        except (ImportError, AttributeError):
            broken.append(place)
            continue
        if then is not None and not takes_every_old_call(surface.parameters(value), then):
            broken.append((place, then, surface.parameters(value)))
    assert broken == []
    assert len(RELEASED["names"]) > 300


def test_the_comparison_of_arguments_knows_a_break():
    assert takes_every_old_call(["a", "b=", "c=", "*d="], ["a", "b"])
    assert not any(
        takes_every_old_call(now, ["a", "b="]) for now in (["a"], ["b=", "a"], ["a", "b"], ["a", "b=", "*c"])
    )


def test_every_released_command_flag_and_id_is_still_there(capsys):
    assert main(["list", "--json"]) == 0
    for kind, now in {
        "flags": surface.flags(make_parser()),
        "ids": surface.ids(json.loads(capsys.readouterr().out)),
    }.items():
        assert {key: set(then) - set(now.get(key, ())) for key, then in RELEASED[kind].items()} == {
            key: set() for key in RELEASED[kind]
        }
