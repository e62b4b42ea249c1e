"""Saves what this copy of the game needs of its seat at another's table: the token, the open hand and the rounds."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from itertools import takewhile
from typing import Any
from urllib.parse import urlsplit

from thirteen_qt.ai.advice import loss_to_record
from thirteen_qt.core.scoring import Result
from thirteen_qt.match.events import RoundDeleted, RoundScored
from thirteen_qt.match.lineup import Lineup
from thirteen_qt.match.players import Kind, Participant, Player
from thirteen_qt.match.records import MatchPlan, MatchRecord, Score
from thirteen_qt.match.rounds import CardSource, RoundRecord, Seating
from thirteen_qt.match.state import Match, Phase
from thirteen_qt.net.protocol.host_messages import CardlessResult, HelpGiven, HostState, NonsenseError
from thirteen_qt.net.protocol.links import Link, parse_link
from thirteen_qt.net.protocol.messages import NONSENSE
from thirteen_qt.net.protocol.seats import new_secret
from thirteen_qt.store.evenings import end_evening, going_evening, join_evening
from thirteen_qt.store.hosted_tables import JOINED_SEAT, guest_player, is_together, start_together
from thirteen_qt.store.matches import SavedMatches, end_match, write_record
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
    """The host's number of the last round that is in the record, or that the host would not tell."""
    versions: str = ""
    """With real cards, the host's version of each round that is in the record, with spaces between them."""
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
            # Earlier releases saved no versions.
            stored = {"versions": "", **store.preferences()[JOINED_SEAT]}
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

    def device_key(self) -> str:
        """Returns the key by which the host knows this computer again. No two hosts are sent the same."""
        if not (secret := self._store.preferences().get("device_secret")):
            self._store.set_preferences(device_secret=(secret := new_secret()))
        host = urlsplit(parse_link(self.notes.link).address).hostname
        return hashlib.sha256(f"{secret} {host}".encode()).hexdigest()

    def match_of(self, state: HostState) -> MatchRecord:
        """Returns the host's match as this computer shows it."""
        participants = self._participants(state)
        saved = self._store.match(self.notes.match).standings if self.notes.match else ()
        former_ids = {score.player: score.former_ids for score in saved}
        standings = tuple(
            Score(participant, line.points, line.rounds, former_ids.get(participant.player, ()))
            for participant, line in zip(participants, state.standings, strict=True)
        )
        return MatchRecord(
            id=self.notes.match,
            rules=state.options.rules,
            rounds=state.options.rounds,
            standings=standings,
            lineup=Lineup.of([participants[line].player for line in state.seated]),
            played=state.finished,
            real_cards=state.options.real_cards,
        )

    def follow(self, state: HostState) -> None:
        """Starts a match in the save for each of the host's, and ends the one before."""
        notes, options = replace(self.notes, token=state.token, has_left=False), state.options
        if state.match == notes.host_match:
            kept = self._store.match(notes.match) if notes.match else options
            if (kept.rules, kept.real_cards) != (options.rules, options.real_cards):
                raise NonsenseError("the host has changed the match")
            self.note(**asdict(notes))
            return
        seated = tuple(self._participants(state)[line] for line in state.seated) if state.match else ()
        with self._store.transaction():
            own = 0
            if seated:
                evening = join_evening(self._store, JOINED_SEAT)
                plan = MatchPlan(
                    options.rules, seated, options.rounds, options.real_cards, seats=len(seated), evening=evening
                )
                own = start_together(self._store, plan).record.id
            recorded = 0 if state.recalls_any_round else state.round - 1
            self._write(notes := Notes(notes.link, notes.token, host_match=state.match, match=own, recorded=recorded))
        self.notes = self._saved = notes

    def drop_changed_rounds(self, state: HostState) -> None:
        """Takes out the first round of real cards that the host has corrected or deleted, and all that came after it.

        They are then asked for again, like any that were missed.
        """
        known = self.notes.versions.split()
        same = list(takewhile(lambda pair: pair[0] == pair[1], zip(known, state.versions, strict=False)))
        if len(same) == len(known):
            return
        notes = replace(self.notes, recorded=len(same), versions=" ".join(known[: len(same)]))
        with self._store.transaction():
            for played in reversed(list(self._store.rounds(notes.match, after=len(same)))):
                before = self._store.match(notes.match)
                after = Match(before.counting(played, -1), Phase.ENTERING)
                SavedMatches(self._store).save(Match(before, Phase.ENTERING), after, [RoundDeleted(played)])
            self._write(notes)
        self.notes = self._saved = notes

    def follow_names(self, state: HostState) -> None:
        """Keeps one total for a guest whom the host has since counted as somebody else.

        The host then no longer lists their name, and lists their points and rounds under another.
        """
        record = before = self._store.match(self.notes.match)
        listed = dict(zip(self._participants(state), state.standings, strict=True))
        ids = {one.player for one in listed}
        for old in [score for score in record.standings if score.rounds and score.player not in ids]:
            for new, line in listed.items():
                own = next((score for score in record.standings if score.player == new.player), Score(new))
                if (line.points - own.points, line.rounds - own.rounds) == (old.points, old.rounds):
                    record = record.replacing(old.player, new, is_same_human=True)
                    break
        if record != before and len(record.lineup.playing) == len(before.lineup.playing):
            with self._store.transaction() as db:
                write_record(db, record)

    def as_round(
        self,
        state: HostState,
        number: int,
        result: Result | CardlessResult,
        help_given: HelpGiven,
        played_by: Sequence[int],
    ) -> RoundRecord:
        """Makes a round of this save from the host's result. It is not yet judged."""
        record = self.match_of(state)
        seated = [record.standings[line].participant for line in played_by]
        hinted = help_given.hinted or (self.notes.hinted and self.notes.dealt == number)
        seatings = tuple(
            Seating(seat.who, hinted=hinted and line == state.me, stood_in=place in help_given.stood_in)
            for place, (seat, line) in enumerate(zip(seated, played_by, strict=True))
        )
        return RoundRecord(
            match=record.id,
            number=number,
            rules=record.rules,
            source=CardSource.ENTERED if record.real_cards else CardSource.SECRET,
            players=tuple(one.player for one in seated),
            seatings=seatings,
            totals=result.totals,
            finished=now(),
            plays=result.plays,
            payments=result.payments,
            banker=result.banker,
            entry=result.entry if isinstance(result, CardlessResult) else "",
        )

    def enter(self, state: HostState, played: RoundRecord) -> None:
        """Saves a round with its coins, and with the note that keeps it from being entered twice."""
        seatings, own_id = list(played.seatings), self._person.id
        is_judged = own_id in played.players and not played.real_cards
        if is_judged and not seatings[seat := played.players.index(own_id)].stood_in:
            loss = loss_to_record(played.plays[seat], played.rules, len(seatings), seat == played.banker)
            seatings[seat] = seatings[seat]._replace(loss=loss)
        notes = replace(self.notes, recorded=played.number, versions=" ".join(state.versions[: played.number]))
        listed = self._participants(state)
        with self._store.transaction():
            before = after = self._store.match(notes.match)
            for participant in listed:
                after = after.including(participant) if participant.player in played.players else after
            # This is the host's number, unless an older host has kept the rounds before it to itself.
            own = replace(played, number=before.played + 1, seatings=tuple(seatings))
            after = replace(after.counting(own), lineup=Lineup.of(own.players)).without_passers_by()
            SavedMatches(self._store).save(Match(before, Phase.SCORING), Match(after, Phase.RESULT), [RoundScored(own)])
            self._write(notes)
        self.notes = self._saved = notes

    def end(self) -> None:
        """Ends the match in this save, which pays the winner of a whole match once."""
        end_match(self._store, self.notes.match)

    def end_evening(self) -> None:
        if evening := going_evening(self._store, JOINED_SEAT):
            end_evening(self._store, evening.id)

    def _participants(self, state: HostState) -> tuple[Participant, ...]:
        """Returns a participant for each line of the standings. The others go into this save as guests, by name."""
        who = (state.me, [(line.name, line.avatar) for line in state.standings])
        if who != self._known[0]:
            found: list[Participant] = []
            with self._store.transaction():
                for index, line in enumerate(state.standings):
                    if index == state.me:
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
