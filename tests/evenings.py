"""Plays evenings into a save, with no window and no network."""

from dataclasses import replace

from tests.matches import evening
from thirteen_qt.core.points_entry import PointsEntry
from thirteen_qt.match.commands import EnterRound
from thirteen_qt.match.players import Kind, Player
from thirteen_qt.runner.local_client import LocalClient
from thirteen_qt.store.evenings import join_evening, ledger_of
from thirteen_qt.store.hosted_tables import start_together
from thirteen_qt.store.matches import SavedMatches, end_match
from thirteen_qt.store.rows import now

AMY, BO, CY, GUEST_MEI, GUEST_KAI = 1, 5, 6, 20, 21


def add_family(store):
    store.save_players(
        *(Player(key, name, "builtin/cat") for key, name in ((AMY, "Amy"), (BO, "Bo"), (CY, "Cy"))),
        *(Player(key, name, "builtin/fox", kind=Kind.GUEST) for key, name in ((GUEST_MEI, "Mei"), (GUEST_KAI, "Kai"))),
    )


def score(client, *rounds, at=None):
    client.send(*(EnterRound(PointsEntry(points), at or now()) for points in rounds))
    return client


def hosted_match(store, players, *rounds, at=None):
    """Plays a whole match of this computer's table, each round given by its points. Returns the evening's id."""
    known = store.players()
    plan = replace(evening(), participants=tuple(known[key].participant for key in players), seats=len(players))
    match = start_together(store, replace(plan, evening=join_evening(store)))
    score(LocalClient.of(match, None, SavedMatches(store)), *rounds, at=at)
    end_match(store, match.record.id)
    return match.record.evening


def totals_of(store, key):
    return {line.player: (line.points, line.rounds) for line in ledger_of(store, key).standings}


def set_clock(monkeypatch, moment):
    """`moment` is a local time, in ISO 8601. Returns it as the save writes it."""
    from datetime import UTC, datetime

    class Stopped(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.fromisoformat(moment).astimezone(tz or UTC)

    monkeypatch.setattr("thirteen_qt.store.rows.datetime", Stopped)
    return now()
