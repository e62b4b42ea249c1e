from contextlib import contextmanager
from dataclasses import replace

import pytest
from wakepy import keep

from tests.ui.together.guests import link_of, until


@pytest.fixture
def holds(monkeypatch):
    """One entry for each request to stay awake that has not been let go."""
    held = []

    @contextmanager
    def presenting(on_fail):
        held.append("screen")
        yield
        held.pop()

    monkeypatch.setattr(keep, "presenting", presenting)
    return held


def test_the_computer_stays_awake_while_a_table_is_open_or_joined(holds, lobby, computer):
    until(lambda: len(holds) == 1)
    guest = computer("guest")
    guest.game.navigator.together._join(link_of(lobby), 1)
    until(lambda: len(holds) == 2)
    until(lambda: lobby.panel.named("name:0"))
    lobby.game.navigator.together.hosting.controls.remove(0)
    until(lambda: len(holds) == 1)
    lobby.window.close()
    until(lambda: holds == [])


def test_the_computer_stays_awake_while_the_scoreboard_is_shown(holds, launch):
    table = launch(7)
    table.add_people("Mei")
    matches = table.game.matches
    people = [person.id for person in matches.setup.roster.people]
    matches.start(replace(matches.setup.plan_for(matches.rules, people, [], None), real_cards=True))
    until(lambda: len(holds) == 1)
    table.keys("Home")
    until(lambda: holds == [])
