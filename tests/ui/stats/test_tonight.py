from datetime import UTC, datetime, timedelta

import pytest

from tests.matches import evening
from thirteen_qt.core.points_entry import PointsEntry
from thirteen_qt.match.commands import EnterRound
from thirteen_qt.ui.actions import Action


@pytest.mark.parametrize(
    ("evenings", "tonight"),
    [
        pytest.param([{1: -2}, {10: 0, 20: -365, 40: 0}], [10, 20, 40], id="a year slow for one round"),
        pytest.param([{1: -2}, {10: 0, 20: 0, 40: -365}], [10, 20, 40], id="slow for the last"),
        pytest.param([{1: -2}, {10: 0, 20: 365, 40: 0}], [10, 20, 40], id="a year fast for one round"),
        pytest.param([{10: 0}, {20: -365}, {40: 0}], [10, 40], id="slow for a whole match"),
        pytest.param([{1: -2, 2: 365}, {10: 0}], [10], id="fast on an earlier night"),
    ],
)
def test_tonight_keeps_its_rounds_whichever_way_the_clock_was_wrong(table, evenings, tonight):
    """Each evening maps the points of its rounds to the days by which their time is off."""
    for rounds in evenings:
        client = table.game.matches.start(evening(people=(1, 5)))
        for points, days in rounds.items():
            finished = datetime.now(UTC) + timedelta(days)
            client.send(EnterRound(PointsEntry((points, None)), finished.isoformat(timespec="seconds")))
    table.game.navigator.perform(Action.RECORD)
    table.choose("period", "Tonight")
    record = table.panel.record
    assert record.career("person:1").points == tonight
    assert record.tallies()["person:1"]["points"] == sum(tonight)
    assert record.match_count() == sum(0 in rounds.values() for rounds in evenings)
