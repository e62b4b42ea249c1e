from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from tests.matches import evening, plan
from tests.runner.test_evening import any_entry
from thirteen_qt.core.points_entry import PointsEntry
from thirteen_qt.match import commands
from thirteen_qt.match.commands import RefusedError
from thirteen_qt.match.half_entry import HalfEntry
from thirteen_qt.match.players import Kind, Participant
from thirteen_qt.runner.open_matches import OpenMatches
from thirteen_qt.runner.undo_history import UndoStepKind
from thirteen_qt.store.errors import StoreError, Trouble
from thirteen_qt.store.matches import SavedMatches, load_match
from thirteen_qt.store.rows import now
from thirteen_qt.store.store import Store

HALF = HalfEntry.of(PointsEntry((4, None)), (1, 5))
TABLES = (
    "SELECT id, played, standings, lineup, ended IS NULL FROM matches",
    *(f"SELECT * FROM {table} ORDER BY 1, 2, 3" for table in ("rounds", "results", "album")),
    "SELECT * FROM tallies WHERE count ORDER BY 1, 2, 3, 4",
)


def enter(client, points=1):
    others = len(client.record.lineup.playing) - 1
    client.send(commands.EnterRound(PointsEntry((*[points] * others, None)), now()))


def any_act(store, client, rng):
    lineup, person = client.record.lineup, rng.choice(client.record.player_ids)
    entered = commands.EnterRound(any_entry(len(lineup.playing), rng), now())
    bank = commands.ChangeLineup(lineup.with_banker(rng.choice(lineup.playing)))
    acts = [[entered], [entered], [bank, entered], [commands.End()], [commands.Reopen()], [commands.Reopen()]]
    acts.append([commands.Arrive(Participant(Kind.PERSON, rng.randrange(5, 15)))])
    acts += [[commands.ChangeLineup(change(person))] for change in (lineup.seating, lineup.benching, lineup.left_by)]
    acts.append([commands.ChangeLineup(replace(lineup, rotates=not lineup.rotates))])
    if rounds := list(store.rounds(client.record.id)):
        played = rng.choice(rounds)
        corrected = commands.CorrectRound(played, any_entry(len(played.players), rng), rng.choice([None, 0, 1]))
        acts += [[commands.DeleteRound(played)], [corrected], [corrected]]
    return rng.choice(acts)


@pytest.mark.parametrize("seed", range(12))
def test_any_acts_in_two_evenings_are_undone_and_redone_exactly_in_memory_and_in_the_save(plugins, seed):
    def state():
        in_memory = [matches.client_of(key).runner.match for key in (1, 2)]
        assert in_memory == [load_match(store, key) for key in (1, 2)]
        with store.transaction() as db:
            return in_memory, [db.execute(query).fetchall() for query in TABLES]

    rng, store = Random(seed), Store()
    matches = OpenMatches(store, plugins)
    for rules in ("taiwan", "pusoy"):
        client = matches.start(evening(rules, (1, 5, 6)))
        enter(client)
    matches.use(store)
    matches.resume()
    states = [state()]
    while len(states) < 20:
        client = matches.client_of(rng.choice([1, 2, 2]))
        with suppress(RefusedError):
            client.send(*any_act(store, client, rng))
        client.go_on()
        if state() != states[-1]:
            states.append(state())
    for expected in reversed(states[:-1]):
        matches.client_of(matches.history.next_undo.match_id).runner.undo()
        assert state() == expected
    assert matches.history.next_undo is None
    for expected in states[1:]:
        matches.client_of(matches.history.next_redo.match_id).runner.redo()
        assert state() == expected
    assert matches.history.next_redo is None
    store.close()


def test_a_new_act_ends_redo_and_a_half_entered_round_does_not(matches):
    client = matches.start(evening(people=(1, 5)))
    enter(client)
    client.runner.undo()
    client.send(commands.KeepEntry(HALF))
    client.send(commands.ChangeLineup(client.record.lineup))
    assert (matches.history.next_undo, matches.history.next_redo.kind) == (None, UndoStepKind.ROUND_ENTERED)
    client.send(commands.End())
    assert (matches.history.next_undo.kind, matches.history.next_redo) == (UndoStepKind.ENDED, None)


def test_a_half_entered_round_outlasts_every_other_act_with_its_undo_and_redo(store, matches):
    client = matches.start(evening(people=(1, 5, 6)))
    enter(client)
    client.send(commands.KeepEntry(HALF))
    for act in (
        lambda: client.send(commands.ChangeLineup(client.record.lineup.benching(1))),
        lambda: client.send(commands.Arrive(Participant(Kind.PERSON, 9))),
        lambda: client.send(commands.CorrectRound(store.round(1, 1), PointsEntry((2, 2, None)))),
        lambda: client.send(commands.DeleteRound(store.round(1, 1))),
        lambda: client.send(commands.End()),
        lambda: client.send(commands.Reopen()),
        *[matches.undo] * 7,
        *[matches.redo] * 7,
    ):
        act()
        assert client.runner.match.entry == load_match(store, 1).entry == HALF
    enter(client)
    assert client.runner.match.entry == load_match(store, 1).entry == HalfEntry()


def test_an_evening_that_a_new_one_ended_is_reopened_beside_it_with_its_half_entered_round(store, matches):
    first = matches.start(evening(people=(1, 5)))
    enter(first, 3)
    first.send(commands.KeepEntry(HALF))
    matches.start(evening())
    assert ([match.id for match in store.open_matches()], matches.history.next_undo) == ([2], None)
    reopened = matches.reopen(1)
    assert ([match.id for match in store.open_matches()], reopened.view.entry) == ([2, 1], HALF)
    matches.use(store)
    assert (matches.resume().record.totals, matches.current.is_over) == ((3, -3), False)


def test_a_dealt_match_is_neither_undone_nor_reopened(matches):
    client = matches.start(plan())
    client.send(commands.End())
    assert matches.history.next_undo is None
    with pytest.raises(RefusedError):
        client.send(commands.Reopen())


def test_an_undo_that_cannot_be_saved_can_be_tried_again(store, matches, monkeypatch):
    def fail(*_):
        raise StoreError(Trouble.DAMAGED, None)

    client = matches.start(evening(people=(1, 5)))
    enter(client)
    with monkeypatch.context() as patched:
        patched.setattr(SavedMatches, "save", fail)
        with pytest.raises(StoreError):
            client.runner.undo()
    assert (client.record.played, matches.history.next_redo) == (1, None)
    client.runner.undo()
    assert list(store.rounds()) == []
