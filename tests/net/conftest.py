from itertools import count

import pytest

from tests.tables import Room


@pytest.fixture
def host(tmp_path, plugins):
    rooms = []

    def open_room(**options):
        rooms.append(Room(tmp_path / f"host-{len(rooms)}.sqlite3", plugins, **options))
        return rooms[-1]

    yield open_room
    for room in rooms:
        room.close()


@pytest.fixture
def secrets_to_deal(monkeypatch):
    """Deals from "0", "1" and so on, or first from those that the test puts in."""
    coming, numbers = [], count()
    monkeypatch.setattr(
        "thirteen_qt.runner.dealers.new_deal_secret", lambda: str(coming.pop(0) if coming else next(numbers))
    )
    return coming
