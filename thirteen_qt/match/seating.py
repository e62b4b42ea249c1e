"""Changes who sits where in a match. Points stay with whoever won them."""

from collections.abc import Sequence
from dataclasses import replace

from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS
from thirteen_qt.match.commands import Refusal, require
from thirteen_qt.match.lineup import Lineup
from thirteen_qt.match.players import Kind, Participant
from thirteen_qt.match.records import MatchRecord, Mode
from thirteen_qt.match.state import Hand, Match, Phase


def lined_up(match: Match, lineup: Lineup, arriving: Sequence[Participant] = ()) -> Match:
    """Returns the match with that lineup, and with those who arrive in its standings. Raises RefusedError."""
    record = match.record
    require(record.mode is Mode.PLAY and match.phase not in (Phase.SCORING, Phase.OVER), Refusal.WRONG_PHASE)
    require(not record.stop, Refusal.NO_SUCH_SEAT)
    for participant in arriving:
        record = record.including(participant)
    known = set(record.player_ids).intersection(lineup.seat_order)
    require(len(known.intersection(lineup.queue)) == len(lineup.queue), Refusal.NO_SUCH_SEAT)
    require(len(lineup.playing) >= MIN_PLAYERS, Refusal.TOO_FEW)
    require(max(lineup.size, lineup.seats) <= MAX_PLAYERS, Refusal.TOO_MANY)
    require(lineup.size <= lineup.seats or not lineup.rotates, Refusal.TOO_MANY)
    record = replace(record, lineup=lineup)
    if record.real_cards:
        # This computer's people stay on the scoreboard, marked as having left.
        return replace(match, record=record.without_passers_by(keeping=Kind.PERSON))
    return reseated(match, record.without_passers_by())


def reseated(match: Match, record: MatchRecord) -> Match:
    """Gives a dealt match a record with other players in its seats. Each of them sets the seat's open hand anew."""
    before, after, dealt = match.record.lineup.playing, record.lineup.playing, match.round
    require(len(before) == len(after) or match.phase is Phase.DEALING, Refusal.WRONG_PHASE)
    if dealt:
        # Whoever moved to another seat would know two hands.
        require(all(old == new or new not in before for old, new in zip(before, after, strict=True)), Refusal.ILLEGAL)
        hands = (hand if old == new else Hand() for hand, old, new in zip(dealt.hands, before, after, strict=True))
        dealt = replace(dealt, hands=tuple(hands))
    return replace(match, record=record, round=dealt)
