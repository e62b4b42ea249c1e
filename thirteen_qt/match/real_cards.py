"""Carries out the commands of a match with real cards."""

from dataclasses import replace

from thirteen_qt.match import commands, events
from thirteen_qt.match.commands import RealCardsCommand, Refusal, RefusedError, require
from thirteen_qt.match.entries import AnyEntry, entry_text, score_entry
from thirteen_qt.match.events import Event
from thirteen_qt.match.lineup import MAX_PEOPLE
from thirteen_qt.match.players import Kind, Participant
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.rounds import CardSource, RoundRecord, Seating
from thirteen_qt.match.seating import lined_up
from thirteen_qt.match.start import between_rounds
from thirteen_qt.match.state import Match, Phase


def step(match: Match, command: RealCardsCommand) -> tuple[Match, list[Event]]:
    """Returns the match after the command, and the events that it caused. Raises RefusedError."""
    record = match.record
    require(record.real_cards, Refusal.WRONG_PHASE)
    match command:
        case commands.KeepEntry(entry):
            require(match.phase is Phase.ENTERING, Refusal.WRONG_PHASE)
            # The entry comes from a view, which holds none of the hands that were handed in.
            return replace(match, entry=entry.with_hands(match.entry.handed_in)), []
        case commands.EnterRound(entry, finished):
            require(match.phase is Phase.ENTERING, Refusal.WRONG_PHASE)
            played = _scored(_blank_round(record, finished), entry)
            after = between_rounds(record.after_round(played))
            # Cards are shown as a showdown. Any other round only changes the scoreboard.
            if played.plays:
                after = replace(after, phase=Phase.RESULT, last=played)
            return after, [events.RoundScored(played)]
        case commands.CorrectRound(before, entry, banker, players):
            _check_round(record, before)
            keeps_banker = banker is None or before.banker is None
            played = before if keeps_banker else replace(before, banker=banker)
            played = _scored(_played_by(record, played, players or before.players), entry)
            record = record.counting(before, -1).counting(played)
            return _amended(match, record, played), [events.RoundCorrected(before, played)]
        case commands.DeleteRound(played):
            _check_round(record, played)
            if played.number == record.played:
                banker = None if played.banker is None else played.players[played.banker]
                record = replace(record, lineup=record.lineup.before_a_round(played.players, banker))
            return _amended(match, record.counting(played, -1)), [events.RoundDeleted(played)]
        case commands.Arrive(person):
            return _arrive(match, person), [events.SeatsChanged()]
        case commands.Reopen():
            if match.phase is not Phase.OVER:
                return match, []
            return replace(match, phase=Phase.ENTERING), [events.MatchReopened()]
        case commands.RestoreMatch():
            return _restore(match, command)


def _blank_round(record: MatchRecord, finished: str) -> RoundRecord:
    return RoundRecord(
        match=record.id,
        number=record.played + 1,
        rules=record.rules,
        source=CardSource.ENTERED,
        players=record.lineup.playing,
        seatings=tuple(Seating(participant.who) for participant in record.seated),
        totals=(),
        finished=finished,
        banker=record.banker_seat,
    )


def _played_by(record: MatchRecord, played: RoundRecord, players: tuple[int, ...]) -> RoundRecord:
    """Returns the round with those players in its seats."""
    if players == played.players:
        return played
    who = {score.player: score.participant.who for score in record.standings}
    require(len(who.keys() & set(players)) == len(players) == len(played.players), Refusal.NO_SUCH_SEAT)
    return replace(played, players=players, seatings=tuple(Seating(who[player]) for player in players))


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
    is_ours = played.match == record.id and played.real_cards and set(played.players) <= set(record.player_ids)
    require(is_ours and 1 <= played.number <= record.played, Refusal.NO_SUCH_ROUND)


def _amended(match: Match, record: MatchRecord, corrected: RoundRecord | None = None) -> Match:
    """Gives the match its changed record. A showdown stays on show only if its own round was corrected."""
    if match.last and corrected and corrected.number == match.last.number and corrected.plays:
        return replace(match, record=record, last=corrected)
    if match.phase is Phase.OVER:
        return replace(match, record=record)
    return replace(between_rounds(record), entry=match.entry)


def _restore(match: Match, command: commands.RestoreMatch) -> tuple[Match, list[Event]]:
    """Takes the match to another of its states. What is half entered of the next round stays as it is."""
    target, record = command.state, command.state.record
    require(record.id == match.record.id, Refusal.NO_SUCH_ROUND)
    # A person may have chosen another bot since then, and undo leaves that choice alone.
    for score in match.record.standings:
        if score.player in record.player_ids:
            record = record.including(score.participant)
    happened: list[Event] = [*command.changes]
    if record.lineup != match.record.lineup:
        happened.append(events.SeatsChanged())
    if target.phase is Phase.OVER:
        return Match(record, Phase.OVER, entry=match.entry), happened
    if match.phase is Phase.OVER:
        happened.append(events.MatchReopened())
        match = replace(match, phase=Phase.ENTERING)
    corrected = next((one.after for one in command.changes if isinstance(one, events.RoundCorrected)), None)
    return _amended(match, record, corrected), happened


def _arrive(match: Match, person: Participant) -> Match:
    """Adds a person to the match. Somebody who comes back has their seat and points again."""
    require(person.kind is Kind.PERSON, Refusal.NO_SUCH_SEAT)
    record = match.record.including(person)
    require(len(record.standings) <= MAX_PEOPLE, Refusal.TOO_MANY)
    return lined_up(replace(match, record=record), record.lineup.joined_by(person.player))
