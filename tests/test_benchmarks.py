"""The benchmarks are run by hand, so these tests notice when a change to the game leaves one behind."""

import sys
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest

from tests.benchmarks import saves
from thirteen_qt.store.statistics import Statistics
from thirteen_qt.store.store import Store
from thirteen_qt.system.paths import save_file


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks need Linux")
@pytest.mark.parametrize("name", sorted(file.stem for file in Path(saves.__file__).parent.glob("*.py")))
def test_each_can_be_imported_and_says_what_it_is_for(name):
    assert import_module(f"tests.benchmarks.{name}").__doc__


def test_a_long_past_is_made_by_repeating_a_block_of_rounds(home, monkeypatch):
    monkeypatch.setattr(saves, "BLOCK", 10)
    saves.make_save(home, 30)
    with closing(Store(save_file())) as store:
        totals = [played.totals for played in store.rounds()]
        assert (len(totals), totals) == (30, totals[:10] * 3)
        points = sum(first for first, *_ in totals)
        assert Statistics(store).tallies()["person:1"]["points"] == points == 3 * store.match(3).totals[0]
