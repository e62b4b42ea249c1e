"""Saves what this copy of the game needs of its seat at another's table: the token, the open hand and the rounds."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from thirteen_qt.ai.advice import loss_to_record
from thirteen_qt.core.scoring import Result
from thirteen_qt.match.events import RoundScored
from thirteen_qt.match.lineup import Lineup
from thirteen_qt.match.players import Kind, Participant, Player
from thirteen_qt.match.records import MatchPlan, MatchRecord, Score
from thirteen_qt.match.rounds import CardSource, RoundRecord, Seating
from thirteen_qt.match.state import Match, Phase
from thirteen_qt.net.protocol.host_messages import HelpGiven, HostState, NonsenseError
from thirteen_qt.net.protocol.links import Link, parse_link
from thirteen_qt.net.protocol.messages import NONSENSE
from thirteen_qt.store.hosted_tables import JOINED_SEAT, guest_player, is_together, start_together
from thirteen_qt.store.matches import SavedMatches, end_match
from thirteen_qt.store.rows import now
from thirteen_qt.store.store import Store


@dataclass(frozen=True)
class Notes:
    """Holds what the save remembers of the seat, so that a relaunch comes back to it."""

    link: str = ""
    token: str = field(default="", repr=False)
    has_left: bool = False
    host_match: int = 0
    match: int = 0
    """The id in this save of the host's match."""
    recorded: int = 0
    """The host's number of the last round that is in the record, or was somebody else's."""
    dealt: int = 0
    """The number of the round that the draft, the play and the hint belong to."""
    draft: str = ""
    play: str = ""
    hinted: bool = False


class GuestRecord:
    """The saved side of one seat at another's table. Any method may raise StoreError, and has then changed nothing."""

    def __init__(self, store: Store, link: Link, person: Player) -> None:
        self._store, self._person = store, person
        self._known: tuple[object, tuple[Participant, ...]] = (None, ())
        self._saved, is_same_table = Notes(), False
        with suppress(*NONSENSE):
            stored = store.preferences()[JOINED_SEAT]
            saved = Notes(**{key: type(usual)(stored[key]) for key, usual in asdict(Notes()).items()})
            if not saved.match or is_together(store, saved.match):
                # A host's address can change while its table stays.
                self._saved, is_same_table = saved, parse_link(saved.link).secret == link.secret
        self.notes = replace(self._saved if is_same_table else Notes(), link=str(link))

    def note(self, **changes: Any) -> None:
        """Changes those fields of the notes, and saves them."""
        if (notes := replace(self.notes, **changes)) != self._saved:
            with self._store.transaction():
                self._write(notes)
            self.notes = self._saved = notes

    def forget(self) -> None:
        """Forgets a seat that is gone. A link that never led to one leaves the notes of an earlier table alone."""
        if self.notes.token:
            self.note(**asdict(Notes()))

    def match_of(self, state: HostState) -> MatchRecord:
        """Returns the host's match as this computer shows it."""
        participants = self._participants(state)
        seated = [one.player for one in participants[: len(state.seats)]]
        saved = self._saved_match_with(seated, state)
        former_ids = {score.player: score.former_ids for score in saved.standings}
        standings = tuple(
            Score(participant, line.points, line.rounds, former_ids.get(participant.player, ()))
            for participant, line in zip(participants, state.standings, strict=True)
        )
        return MatchRecord(
            id=self.notes.match,
            rules=state.options.rules,
            rounds=state.options.rounds,
            standings=standings,
            lineup=Lineup.of(seated),
            played=state.finished,
        )

    def follow(self, state: HostState) -> None:
        """Starts a match in the save for each of the host's, and ends the one before."""
        notes = replace(self.notes, token=state.token, has_left=False)
        if state.match == notes.host_match:
            saved = self._store.match(notes.match) if notes.match else None
            if saved and (saved.rules, len(saved.seated)) != (state.options.rules, len(state.seats)):
                raise NonsenseError("the host has changed the match")
            self.note(**asdict(notes))
            return
        options = state.options
        seated = self._participants(state)[: len(state.seats)] if state.match else ()
        plan = MatchPlan(options.rules, seated, options.rounds) if state.match else None
        with self._store.transaction():
            own = start_together(self._store, plan).record.id if plan else 0
            notes = Notes(notes.link, notes.token, host_match=state.match, match=own, recorded=state.round - 1)
            self._write(notes)
        self.notes = self._saved = notes

    def as_round(
        self, state: HostState, number: int, result: Result, help_given: HelpGiven, played_by: Sequence[int]
    ) -> RoundRecord:
        """Makes a round of this save from the host's result. It is not yet judged."""
        record = self.match_of(state)
        seated = [record.standings[line].participant for line in played_by]
        hinted = help_given.hinted or (self.notes.hinted and self.notes.dealt == number)
        seatings = tuple(
            Seating(seat.who, hinted=hinted and place == state.seat, stood_in=place in help_given.stood_in)
            for place, seat in enumerate(seated)
        )
        return RoundRecord(
            match=record.id,
            number=number,
            rules=record.rules,
            source=CardSource.SECRET,
            players=tuple(one.player for one in seated),
            seatings=seatings,
            totals=result.totals,
            finished=now(),
            plays=result.plays,
            payments=result.payments,
            banker=result.banker,
        )

    def enter(self, state: HostState, played: RoundRecord) -> None:
        """Saves a round with its coins, and with the note that keeps it from being entered twice."""
        seat, seatings = state.seat, list(played.seatings)
        if not seatings[seat].stood_in:
            loss = loss_to_record(played.plays[seat], played.rules, len(seatings), seat == played.banker)
            seatings[seat] = seatings[seat]._replace(loss=loss)
        notes = replace(self.notes, recorded=played.number)
        with self._store.transaction():
            before = self._store.match(notes.match)
            # This save numbers the round itself, since somebody who took over a seat has not played the earlier ones.
            own = replace(played, number=before.played + 1, seatings=tuple(seatings))
            after = replace(self._saved_match_with(own.players, state).counting(own), lineup=Lineup.of(own.players))
            SavedMatches(self._store).save(Match(before, Phase.SCORING), Match(after, Phase.RESULT), [RoundScored(own)])
            self._write(notes)
        self.notes = self._saved = notes

    def end(self) -> None:
        """Ends the match in this save, which pays the winner of a whole match once."""
        end_match(self._store, self.notes.match)

    def _saved_match_with(self, seated: Sequence[int], state: HostState) -> MatchRecord:
        """Returns the match as this save has it, with those players in its standings.

        The host lists everybody who has played. So a name that it has dropped is that of a guest whom it has tied to
        a person, and the new name in that seat keeps the points.
        """
        listed = {one.player: one for one in self._participants(state)}
        record = self._store.match(self.notes.match)
        for old, new in zip(record.lineup.playing, seated, strict=True):
            if state.sent_order and old not in listed:
                record = record.replacing(old, listed[new], is_same_human=True)
            else:
                record = record.including(listed[new])
        return record

    def _participants(self, state: HostState) -> tuple[Participant, ...]:
        """Returns a participant for each line of the standings. The others go into this save as guests, by name."""
        who = (state.seat, [(line.name, line.avatar) for line in state.standings])
        if who != self._known[0]:
            found: list[Participant] = []
            with self._store.transaction():
                for line in state.standings:
                    if line.seat == state.seat:
                        found.append(self._person.participant)
                    else:
                        guest = guest_player(self._store, line.name or None, line.avatar, [one.player for one in found])
                        found.append(Participant(Kind.GUEST, guest))
            self._known = (who, tuple(found))
        return self._known[1]

    def _write(self, notes: Notes) -> None:
        if self._saved.match not in (0, notes.match):
            end_match(self._store, self._saved.match)
        self._store.set_preferences(**{JOINED_SEAT: asdict(notes) if notes.token else None})
