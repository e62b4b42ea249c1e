"""Carries out the commands of an evening with real cards."""

from dataclasses import replace

from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS
from thirteen_qt.match import commands, events
from thirteen_qt.match.commands import EveningCommand, Refusal, RefusedError, require
from thirteen_qt.match.entries import AnyEntry, entry_text, score_entry
from thirteen_qt.match.events import Event
from thirteen_qt.match.lineup import MAX_PEOPLE, Lineup
from thirteen_qt.match.opening import between_rounds
from thirteen_qt.match.players import Kind, Participant
from thirteen_qt.match.records import MatchRecord, RoundRecord, Seating
from thirteen_qt.match.state import Match, Phase


def step(match: Match, command: EveningCommand) -> tuple[Match, list[Event]]:
    record, lineup = match.record, match.lineup
    if lineup is None:
        raise RefusedError(Refusal.WRONG_PHASE)
    match command:
        case commands.KeepEntry(entry):
            require(match.phase is Phase.ENTERING, Refusal.WRONG_PHASE)
            return replace(match, entry=entry), []
        case commands.EnterRound(entry, finished):
            require(match.phase is Phase.ENTERING, Refusal.WRONG_PHASE)
            played = _scored(_blank_round(record, lineup, finished), entry)
            after = between_rounds(record.counting(played), lineup.after_a_round())
            # Cards are shown as a showdown. Any other round only changes the scoreboard.
            return replace(after, phase=Phase.RESULT, last=played) if played.plays else after, [
                events.RoundScored(played)
            ]
        case commands.CorrectRound(before, entry, banker):
            _check_round(record, before)
            played = _scored(
                before if banker is None or before.banker is None else replace(before, banker=banker), entry
            )
            return _amended(match, record.counting(before, -1).counting(played), played), [
                events.RoundCorrected(before, played)
            ]
        case commands.DeleteRound(played):
            _check_round(record, played)
            if played.number == record.played:
                match = replace(match, lineup=_lineup_before(played, record, lineup))
            return _amended(match, record.counting(played, -1)), [events.RoundDeleted(played)]
        case commands.Arrive(person):
            return _arrive(match, lineup, person), [events.SeatsChanged()]
        case commands.ChangeLineup(changed):
            return _lined_up(match, changed), [events.SeatsChanged()]
        case commands.Reopen():
            if match.phase is not Phase.OVER:
                return match, []
            return replace(match, phase=Phase.ENTERING), [events.MatchReopened()]
        case commands.RestoreEvening():
            return _restore(match, command)


def _blank_round(record: MatchRecord, lineup: Lineup, finished: str) -> RoundRecord:
    rules, seats = record.plan.rules, [record.plan.seats[seat] for seat in lineup.playing]
    players, seatings = tuple(seat.player for seat in seats), tuple(Seating(seat.who) for seat in seats)
    banker = lineup.playing.index(lineup.banker) if rules.banker else None
    return RoundRecord(record.id, record.played + 1, rules, players, seatings, (), finished, banker=banker)


def _scored(blank: RoundRecord, entry: AnyEntry) -> RoundRecord:
    try:
        scored = score_entry(entry, blank.rules, blank.banker or 0)
    except ValueError as error:
        raise RefusedError(Refusal.ILLEGAL) from error
    if scored is None or len(scored.totals) != len(blank.players):
        raise RefusedError(Refusal.INCOMPLETE)
    text = "" if scored.plays else entry_text(entry)
    return replace(blank, totals=scored.totals, payments=scored.payments, plays=scored.plays, entry=text)


def _check_round(record: MatchRecord, played: RoundRecord) -> None:
    is_ours = played.match == record.id and set(played.players) <= set(record.plan.player_ids)
    require(is_ours and 1 <= played.number <= record.played, Refusal.NO_SUCH_ROUND)


def _amended(match: Match, record: MatchRecord, corrected: RoundRecord | None = None) -> Match:
    """Gives the match its changed record. A showdown stays on show only if its own round was corrected."""
    if match.last and corrected and corrected.number == match.last.number and corrected.plays:
        return replace(match, record=record, last=corrected)
    if match.phase is Phase.OVER:
        return replace(match, record=record)
    return replace(between_rounds(record, match.lineup), entry=match.entry)


def _restore(match: Match, command: commands.RestoreEvening) -> tuple[Match, list[Event]]:
    """Takes the evening to another of its states. What is half entered of the next round stays as it is."""
    target, seats = command.state, match.record.plan.seats
    require(target.record.id == match.record.id, Refusal.NO_SUCH_ROUND)
    # A person may have chosen another bot since, which is no act of the evening.
    plan = target.record.plan
    record = replace(target.record, plan=replace(plan, seats=seats[: plan.players] + plan.seats[len(seats) :]))
    happened: list[Event] = [*command.changes]
    if target.lineup != match.lineup:
        happened.append(events.SeatsChanged())
    if target.phase is Phase.OVER:
        return Match(record, Phase.OVER, lineup=target.lineup, entry=match.entry), happened
    if match.phase is Phase.OVER:
        happened.append(events.MatchReopened())
        match = replace(match, phase=Phase.ENTERING)
    corrected = next((one.after for one in command.changes if isinstance(one, events.RoundCorrected)), None)
    return _amended(replace(match, lineup=target.lineup), record, corrected), happened


def _arrive(match: Match, lineup: Lineup, person: Participant) -> Match:
    """Adds a person to the evening. Somebody who comes back has their seat and points again."""
    record, plan = match.record, match.record.plan
    require(person.kind is Kind.PERSON, Refusal.NO_SUCH_SEAT)
    if person.player not in plan.player_ids:
        require(plan.players < MAX_PEOPLE, Refusal.TOO_MANY)
        record = replace(record, plan=replace(plan, seats=(*plan.seats, person)), totals=(*record.totals, 0))
    seat = record.plan.player_ids.index(person.player)
    return _lined_up(replace(match, record=record), lineup.joined_by(seat))


def _lined_up(match: Match, lineup: Lineup) -> Match:
    require(match.phase is not Phase.OVER, Refusal.WRONG_PHASE)
    seats = set(range(match.record.plan.players))
    require(len(seats.intersection(lineup.queue)) == len(lineup.queue), Refusal.NO_SUCH_SEAT)
    require(min(lineup.size, len(lineup.queue)) >= MIN_PLAYERS, Refusal.TOO_FEW)
    require(lineup.size <= MAX_PLAYERS, Refusal.TOO_MANY)
    return replace(match, lineup=lineup)


def _lineup_before(played: RoundRecord, record: MatchRecord, lineup: Lineup) -> Lineup:
    """Gives the players and the banker of a deleted last round their turn again."""
    seats = [record.plan.player_ids.index(player) for player in played.players]
    return lineup.before_a_round(seats, None if played.banker is None else seats[played.banker])
