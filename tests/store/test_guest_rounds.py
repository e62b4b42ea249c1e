from contextlib import closing

import pytest

from tests.evenings import AMY, BO, CY, GUEST_KAI, GUEST_MEI, add_family, hosted_match, totals_of
from tests.store.test_format_4 import save_of
from thirteen_qt.store.evenings import end_evening
from thirteen_qt.store.guest_rounds import Gift, SatTogetherError, gifts_made, give_rounds, guests_rounds, take_back
from thirteen_qt.store.rescue import read_through, rescue
from thirteen_qt.store.statistics import Statistics
from thirteen_qt.store.store import Store
from thirteen_qt.system.steps import run_through


@pytest.fixture
def nights(store):
    """Cy played as the guest Mei on two evenings, and on the second also as himself."""
    add_family(store)
    end_evening(store, first := hosted_match(store, (GUEST_MEI, BO), (5, -5), (1, -1)))
    hosted_match(store, (GUEST_MEI, AMY, GUEST_KAI), (-2, 3, -1))
    return first, hosted_match(store, (CY, BO), (4, -4))


def everything(store):
    return store.matches(""), list(store.rounds()), Statistics(store).tallies()


def test_the_evenings_and_the_statistics_follow_and_it_can_be_taken_back(store, nights):
    before = everything(store)
    gift = give_rounds(store, GUEST_MEI, CY)
    assert [totals_of(store, key)[CY] for key in nights] == [(6, 2), (2, 2)]
    tallies = Statistics(store).tallies()
    assert (tallies[f"person:{CY}"]["points"], Statistics(store).career(f"person:{CY}").points) == (8, [5, 1, -2, 4])
    assert (list(guests_rounds(store)), gifts_made(store)) == ([GUEST_KAI], {Gift(GUEST_MEI, CY): 3})
    assert run_through(read_through(store.path)).rounds == 4
    take_back(store, gift)
    assert (everything(store), gifts_made(store)) == (before, {})


def test_one_evening_can_be_given_alone(store, nights):
    give_rounds(store, GUEST_MEI, AMY, nights[0])
    assert (totals_of(store, nights[0])[AMY], totals_of(store, nights[1])[GUEST_MEI]) == ((6, 2), (-2, 1))


def test_two_who_sat_in_one_round_cannot_be_one(store, nights):
    before = everything(store)
    with pytest.raises(SatTogetherError):
        give_rounds(store, GUEST_MEI, AMY)
    assert everything(store) == before


def test_a_released_saves_guest_gets_the_statistics_that_counting_anew_gives(home, tmp_path):
    with closing(Store(save_of("format-3-table", home / "old.sqlite3"))) as store:
        # Bo and Kai had the same seat, one after the other.
        for guest in (6, 9):
            give_rounds(store, guest, 10)
        assert totals_of(store, 1)[10] == (0, 2)
        run_through(rescue(store.path, tmp_path / "anew.sqlite3"))
        with closing(Store(tmp_path / "anew.sqlite3")) as anew:
            assert Statistics(store).tallies() == Statistics(anew).tallies()
