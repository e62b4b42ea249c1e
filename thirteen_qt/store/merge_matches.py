"""Adds the rounds and matches of one save to another, by the same steps that save them when they are played."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from thirteen_qt.match import events
from thirteen_qt.match.players import Kind
from thirteen_qt.match.records import MatchPlan, MatchRecord, Score
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.match.state import Match, Phase
from thirteen_qt.store import fingerprints
from thirteen_qt.store.errors import parsing
from thirteen_qt.store.fingerprints import SavedRound
from thirteen_qt.store.hosted_tables import is_together, start_together
from thirteen_qt.store.matches import SavedMatches, end_match, load_match, start_match, write_record
from thirteen_qt.store.merge_evenings import EveningMerger
from thirteen_qt.store.open_round import open_round_text
from thirteen_qt.store.store import Store
from thirteen_qt.system.steps import Steps


class MatchMerger:
    """Merges within the target's transaction. Any method may raise StoreError.

    New rounds go on the end of their match. If both saves went on from the same round, the source's rounds become a
    match of their own, so that the target's keeps its totals.
    """

    def __init__(self, source: Store, target: Store, evenings: EveningMerger) -> None:
        self._source, self._target, self._evenings = source, target, evenings
        self._ids: Mapping[int, int] = {}
        self._theirs: dict[int, list[SavedRound]] = defaultdict(list)
        self._ours: dict[int, list[SavedRound]] = defaultdict(list)
        self._twins: dict[int, SavedRound] = {}
        """For the id of a round in the source, the same round in the target."""
        self._new: set[int] = set()
        """The ids of the source's rounds that the target lacks."""
        unpaired: dict[str, list[SavedRound]] = defaultdict(list)
        for saved in fingerprints.saved_rounds(target):
            self._ours[saved.match].append(saved)
            unpaired[saved.fingerprint].append(saved)
        unwanted = fingerprints.removed_rounds(target)
        for saved in fingerprints.saved_rounds(source):
            self._theirs[saved.match].append(saved)
            if unpaired[saved.fingerprint]:
                self._twins[saved.id] = unpaired[saved.fingerprint].pop(0)
            elif unwanted[saved.fingerprint]:
                unwanted[saved.fingerprint] -= 1
            else:
                self._new.add(saved.id)
        removed = fingerprints.removed_rounds(source) - fingerprints.removed_rounds(target)
        self._removed = {saved.id for key, count in removed.items() for saved in unpaired[key][:count]}
        """The ids of the target's rounds that were deleted or corrected in the source."""

    @property
    def has_new_rounds(self) -> bool:
        return bool(self._new)

    def shared_seats(self) -> set[tuple[int, int]]:
        """Pairs a player's id in the source with the id in the target, for each seat of the rounds that both hold."""
        query = "SELECT id, seats FROM rounds"
        with self._source.transaction() as source, self._target.transaction() as target, parsing():
            theirs, ours = dict(source.execute(query)), dict(target.execute(query))
            tables = {(theirs[key], ours[twin.id]) for key, twin in self._twins.items()}
            return {pair for their, our in tables for pair in zip(json.loads(their), json.loads(our), strict=False)}

    def merge(self, ids: Mapping[int, int]) -> Steps[None]:
        """Merges every match. `ids` maps the source's players to the target's, which must all be saved by now."""
        self._ids = ids
        removed = fingerprints.removed_rounds(self._source) | fingerprints.removed_rounds(self._target)
        ours = {record.id: record for record in self._target.matches("")}
        beginnings = {key: _beginning(record) for key, record in ours.items()}
        records = self._source.matches("ORDER BY matches.id")
        in_both = {record.id for record in records if beginnings.get(record.id) == _beginning(record)}
        # A match that both hold under one id is not also another that began in the same second.
        by_start = {beginning: key for key, beginning in beginnings.items() if key not in in_both}
        still_open = {record.id for record in self._target.open_matches()}
        to_merge = []
        for record in records:
            rounds = self._theirs[record.id]
            shared = [self._twins[saved.id] for saved in rounds if saved.id in self._twins]
            own = by_start.get(_beginning(record))
            if shared:
                own = shared[-1].match
            elif record.id in in_both:
                own = record.id
            if own in ours:
                self._evenings.pair(record.evening, ours[own].evening)
            has_removals = own is not None and any(saved.id in self._removed for saved in self._ours[own])
            if has_removals or own in still_open or any(saved.id in self._new for saved in rounds):
                to_merge.append((record, own, {saved.id for saved in shared}))
        for record, own, shared_ids in to_merge:
            yield from self._merge_match(record, own, shared_ids)
        fingerprints.set_removed_rounds(self._target, removed)

    def _merge_match(self, record: MatchRecord, own: int | None, shared: set[int]) -> Steps[None]:
        seated = record.standings if record.real_cards else map(Score, record.seated)
        participants = tuple(replace(score.participant, player=self._id(score.player)) for score in seated)
        plan = MatchPlan(record.rules, participants, record.rounds, record.real_cards, record.stop)
        new = [self._renumbered(played) for played in self._source.rounds(record.id) if played.id in self._new]
        if own is not None:
            new = self._amend(own, new)
            kept = [saved for saved in self._ours[own] if saved.id not in self._removed]
            has_moved_on = bool(kept) and kept[-1].id not in shared
            if has_moved_on or not _has_room(self._target.match(own), plan, len(new)):
                own = None
        if own is None and not new:
            return
        if own is None:
            own = self._start(record, plan, len(new))
        for played in new:
            self._append(own, played)
            yield None
        if new or sorted(self._target.match(own).totals) == sorted(record.totals):
            self._copy_state(record, own, has_grown=bool(new))

    def _amend(self, match_id: int, new: Sequence[RoundRecord]) -> list[RoundRecord]:
        """Repeats the source's corrections and deletions. Returns the new rounds that are not corrections."""
        left = list(new)
        for saved in reversed([saved for saved in self._ours[match_id] if saved.id in self._removed]):
            match, wrong = load_match(self._target, match_id), self._target.round(match_id, saved.number)
            assert wrong
            record, seated = match.record.counting(wrong, -1), set(match.record.player_ids)
            event: events.Event = events.RoundDeleted(wrong)
            if right := next(
                (one for one in left if one.finished == wrong.finished and seated >= {*one.players}), None
            ):
                left.remove(right)
                right = replace(right, match=match_id, number=wrong.number)
                record, event = record.counting(right), events.RoundCorrected(wrong, right)
            SavedMatches(self._target).save(match, replace(match, record=record), [event])
        return left

    def _start(self, record: MatchRecord, plan: MatchPlan, count: int) -> int:
        """Starts a match for the last `count` rounds of the source's. A part of a match wins no stars."""
        if count < record.played:
            plan = replace(plan, stop=None, rounds=plan.rounds and plan.rounds - record.played + count)
        start = start_together if is_together(self._source, record.id) else start_match
        match_id = start(self._target, replace(plan, evening=self._evenings.id_in_target(record.evening))).record.id
        with self._target.transaction() as db:
            db.execute("UPDATE matches SET started = ? WHERE id = ?", (record.started, match_id))
        return match_id

    def _append(self, match_id: int, played: RoundRecord) -> None:
        before = self._target.match(match_id)
        played = replace(played, match=match_id, number=before.played + 1)
        after = before.counting(played)
        scored = [events.RoundScored(played)]
        SavedMatches(self._target).save(Match(before, Phase.SCORING), Match(after, Phase.RESULT), scored)

    def _copy_state(self, record: MatchRecord, match_id: int, *, has_grown: bool) -> None:
        """Leaves the target's match ended, or at the open round, as the source's is."""
        with self._source.transaction() as source, self._target.transaction() as db:
            ended, open_round = source.execute(
                "SELECT ended, round FROM matches LEFT JOIN open_rounds ON match = id WHERE id = ?", [record.id]
            ).fetchone()
            if has_grown:
                merged = self._target.match(match_id)
                for score in record.standings:
                    merged = merged.including(replace(score.participant, player=self._id(score.player)))
                write_record(db, replace(merged, lineup=record.lineup.renumbered(self._id)))
            if ended:
                # Only a whole match pays its winner.
                if self._target.match(match_id).played == record.played:
                    end_match(self._target, match_id)
                db.execute("UPDATE matches SET ended = ? WHERE id = ?", (ended, match_id))
            elif has_grown and open_round and not is_together(self._source, record.id):
                if record.real_cards:
                    match = load_match(self._source, record.id)
                    open_round = open_round_text(replace(match, entry=match.entry.renumbered(self._id))) or open_round
                db.execute("INSERT OR REPLACE INTO open_rounds VALUES (?, ?)", (match_id, open_round))

    def _renumbered(self, played: RoundRecord) -> RoundRecord:
        """Returns the round with its players under their ids in the target."""
        seatings = tuple(one._replace(who=self._key(one.who), was=self._key(one.was)) for one in played.seatings)
        return replace(played, id=0, players=tuple(map(self._id, played.players)), seatings=seatings)

    def _key(self, who: str) -> str:
        kind, _, key = who.partition(":")
        return f"{kind}:{self._id(int(key))}" if kind != Kind.BOT and key.isdecimal() else who

    def _id(self, player: int) -> int:
        return self._ids.get(player, player)


def _beginning(record: MatchRecord) -> object:
    """Identifies a match of which the two saves share no round."""
    return record.started, record.rules.id, record.real_cards


def _has_room(own: MatchRecord, plan: MatchPlan, count: int) -> bool:
    """Says whether `count` more rounds that were played by `plan` fit on the end of a match."""
    if plan.real_cards:
        return set(own.player_ids) <= {participant.player for participant in plan.participants}
    return len(own.seated) == len(plan.participants) and (own.rounds is None or own.played + count <= own.rounds)
