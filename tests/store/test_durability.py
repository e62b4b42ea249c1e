import pytest

WAITS_FOR_THE_DISK_AND_THE_FOLDER = 3


@pytest.fixture
def never_wait_for_the_disk():
    """These tests are about that wait, so the game is left as it is."""


@pytest.mark.parametrize("as_serve_does", [False, True])
def test_a_write_has_reached_the_disk_when_it_returns(store, as_serve_does):
    if as_serve_does:
        store.write_ahead()
    with store.transaction() as db:
        assert db.execute("PRAGMA synchronous").fetchone() == (WAITS_FOR_THE_DISK_AND_THE_FOLDER,)
