from datetime import date, timedelta

import pytest

from tests.ui.test_fit import check_panel
from thirteen_qt.career.practice import streak


@pytest.mark.parametrize(("days_ago", "run"), [([], 0), ([0], 1), ([1, 2], 2), ([0, 1, 3], 2), ([2, 3], 0)])
def test_a_streak_holds_until_a_whole_day_is_missed(days_ago, run):
    today = date(2026, 3, 1)
    assert streak({(today - timedelta(days)).isoformat(): None for days in days_ago}, today) == run


def test_todays_result_joins_the_earlier_ones_on_the_calendar(table):
    earlier = date.today().replace(day=1) - timedelta(1)
    table.game.saving.store.set_preferences(**{"daily:1": {earlier.isoformat(): 0}})
    table.keys("Ctrl+T")
    table.press("daily")
    table.set_back_first()
    table.keys("Return", "Return", "Ctrl+T")
    check_panel(table)
    assert f". {date.today().day} " in table.panel.named("days").accessibleName()
    table.press("earlier")
    assert table.panel.named("days").accessibleName().endswith(f"{earlier.day} best setting")
    assert not table.panel.named("earlier").isEnabled()
