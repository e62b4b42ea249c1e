import os
import time

from tests.samples import ODD_RULES
from thirteen_qt.ai import bank_files, tuning
from thirteen_qt.core.deck import STANDARD_DECK


def test_a_table_that_is_tuned_under_a_slow_clock_is_not_cleared_away_as_the_oldest(monkeypatch):
    monkeypatch.setattr(tuning, "tables_to_solve", lambda rules, deck: [80])
    file, next_year = bank_files.tuned(ODD_RULES, STANDARD_DECK), time.time() + 365 * 24 * 3600
    file.parent.mkdir(parents=True)
    for number in range(25):
        (other := file.with_name(f"{number}.bank")).touch()
        os.utime(other, (next_year, next_year))
    tuning.tune(ODD_RULES, STANDARD_DECK, lambda share: None)
    assert file.exists()
    assert len(list(file.parent.iterdir())) == 20
