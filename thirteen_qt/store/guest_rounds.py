"""Gives the rounds that a guest played to one of this computer's people, and takes them back.

The standings, the evenings and the statistics follow. No coins change hands. A runner that holds one of the matches
must load it again. Any function may raise StoreError.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from thirteen_qt.career.credits import credits_for
from thirteen_qt.match.players import Kind, Participant
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.rounds import RoundRecord, Seating
from thirteen_qt.store import tallies
from thirteen_qt.store.errors import parsing
from thirteen_qt.store.matches import load_match, write_record
from thirteen_qt.store.open_round import open_round_text
from thirteen_qt.store.rows import read_participants
from thirteen_qt.store.store import Store

_WITH_PLAYER = """WHERE (evening = ? OR ?) AND matches.id IN together
    AND EXISTS (SELECT 1 FROM json_each(standings) WHERE json_extract(value, '$[0]') = ?)"""
_Reseat = Callable[[RoundRecord, Seating], Seating | None]


class Gift(NamedTuple):
    """Names the rounds of a guest that go to a person: those of one evening, or with None all of them."""

    guest: int
    person: int
    evening: int | None = None


class SatTogetherError(Exception):
    """Says that two players cannot be one, since both sat in this round."""

    def __init__(self, played: RoundRecord) -> None:
        super().__init__(f"both played round {played.number} of match {played.match}")
        self.played = played


def guests_rounds(store: Store) -> dict[int, Counter[int | None]]:
    """Counts the rounds that each guest still has, by the guest's id and then by the evening's. The latest is first."""
    counts: dict[int, Counter[int | None]] = {}
    for record in store.matches("WHERE played AND matches.id IN together ORDER BY matches.id DESC"):
        for score in record.standings:
            if score.rounds and score.participant.kind is Kind.GUEST:
                counts.setdefault(score.player, Counter())[record.evening] += score.rounds
    return counts


def gifts_made(store: Store) -> Counter[Gift]:
    """Counts the rounds that each guest has given to each person."""
    query = """SELECT seats, seatings FROM rounds WHERE match IN together AND seatings LIKE '%, "guest:%'"""
    with store.transaction() as db, parsing():
        return Counter(
            Gift(int(was.partition(":")[2]), person)
            for seats, seatings in db.execute(query)
            for person, seating in zip(json.loads(seats), json.loads(seatings), strict=True)
            if (was := Seating(*seating).was)
        )


def check_gift(store: Store, gift: Gift) -> None:
    """Raises SatTogetherError if the guest and the person both sat in one of the gift's rounds."""
    for record in _matches_with(store, gift.guest, gift.evening):
        if (persons_line := record.index_of(gift.person)) is not None:
            for played in store.rounds(record.id):
                if gift.guest in played.players and record.seats_in(played)[persons_line] is not None:
                    raise SatTogetherError(played)


def give_rounds(store: Store, guest: int, person: int, evening: int | None = None) -> Gift:
    """Makes the guest's rounds the person's, and seats the person in the guest's place. Raises SatTogetherError."""
    gift = Gift(guest, person, evening)
    with store.transaction() as db:
        check_gift(store, gift)
        known = read_participants(db)
        old, new = Participant(Kind.GUEST, guest), known.get(person) or Participant(Kind.PERSON, person)
        for record in _matches_with(store, guest, evening):
            _move(store, record, guest, new, lambda _, seating: seating._replace(who=new.who, was=old.who))
    return gift


def take_back(store: Store, gift: Gift) -> None:
    """Returns to the guest the rounds that they gave. Those that the person has played in their own name stay."""
    guest = Participant(Kind.GUEST, gift.guest)

    def returned(played: RoundRecord, seating: Seating) -> Seating | None:
        return seating._replace(who=guest.who, was="") if seating.was == guest.who else None

    with store.transaction():
        for record in _matches_with(store, gift.person, gift.evening):
            if any(returned(played, seating) for played in store.rounds(record.id) for seating in played.seatings):
                _move(store, record, gift.person, guest, returned)


def move_rounds(store: Store, old: Participant, new: Participant, evening: int, guest: Participant, after: int) -> None:
    """Counts as `new` what one guest has played in an evening as `old`. Raises SatTogetherError.

    That is the rounds with ids above `after`, and those that they played under their own name, `guest`.
    """

    def moved(played: RoundRecord, seating: Seating) -> Seating | None:
        if played.id <= after and guest.who not in (seating.who, seating.was):
            return None
        return seating._replace(who=new.who, was=guest.who if new.kind is Kind.PERSON else "")

    with store.transaction():
        for record in _matches_with(store, old.player, evening):
            for played in store.rounds(record.id):
                seatings = dict(zip(played.players, played.seatings, strict=True))
                if old.player in seatings and new.player in seatings and moved(played, seatings[old.player]):
                    raise SatTogetherError(played)
            _move(store, record, old.player, new, moved)


def _matches_with(store: Store, player: int, evening: int | None) -> list[MatchRecord]:
    return store.matches(_WITH_PLAYER, evening, evening is None, player)


def _move(store: Store, record: MatchRecord, old: int, new: Participant, reseat: _Reseat) -> None:
    """Moves to `new` each of the old player's rounds in a match for which `reseat` gives a seating."""
    with store.transaction() as db:
        record = record.including(new)
        for played in list(store.rounds(record.id)):
            if old not in played.players or new.player in played.players:
                continue
            seat = played.players.index(old)
            if seating := reseat(played, played.seatings[seat]):
                players, seatings = list(played.players), list(played.seatings)
                players[seat], seatings[seat] = new.player, seating
                moved = replace(played, players=tuple(players), seatings=tuple(seatings))
                _rewrite(db, played, moved)
                record = record.counting(played, -1).counting(moved)
        record = _without_empty_line(record, old, new)
        write_record(db, record)
        if record.real_cards and old not in record.player_ids:
            _move_half_entry(store, record.id, old, new.player)


def _rewrite(db: sqlite3.Connection, before: RoundRecord, after: RoundRecord) -> None:
    (rule_set,) = db.execute("SELECT rule_set FROM matches WHERE id = ?", (before.match,)).fetchone()
    tallies.take_off(db, before.id, rule_set, before.real_cards, credits_for(before))
    row = (json.dumps(after.players), json.dumps(after.seatings), after.id)
    db.execute("UPDATE rounds SET seats = ?, seatings = ? WHERE id = ?", row)
    tallies.add(db, after.id, rule_set, after.real_cards, credits_for(after))


def _without_empty_line(record: MatchRecord, old: int, new: Participant) -> MatchRecord:
    """Takes a player who has no rounds left out of a match, unless the two are seated side by side."""
    lineup = record.lineup
    if record.standings[record.player_ids.index(old)].rounds or {old, new.player} <= set(lineup.playing):
        return record
    if old in lineup.playing or new.player not in lineup.queue:
        return record.replacing(old, new)
    return replace(record.replacing(old, new), lineup=lineup.left_by(old))


def _move_half_entry(store: Store, match_id: int, old: int, new: int) -> None:
    match = load_match(store, match_id)
    if old in match.entry.players:
        entry = match.entry.for_players([player for player in match.entry.players if player != new])
        text = open_round_text(replace(match, entry=entry.renumbered(lambda player: new if player == old else player)))
        with store.transaction() as db:
            db.execute("UPDATE open_rounds SET round = ? WHERE match = ?", (text, match_id))
