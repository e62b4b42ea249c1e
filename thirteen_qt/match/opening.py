"""The state that a match starts in, or is taken up in."""

from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS, SeatView
from thirteen_qt.match.commands import Refusal, require
from thirteen_qt.match.lineup import MAX_PEOPLE, Lineup
from thirteen_qt.match.players import Participant
from thirteen_qt.match.records import MatchPlan, MatchRecord, Mode, RoundRecord
from thirteen_qt.match.state import Deal, Hand, Match, OpenRound, Phase


def new_match(plan: MatchPlan, match_id: int = 0, started: str = "") -> Match:
    require(len(set(plan.player_ids)) == plan.players >= MIN_PLAYERS, Refusal.TOO_FEW)
    require(plan.players <= (MAX_PEOPLE if plan.real_cards else MAX_PLAYERS), Refusal.TOO_MANY)
    lineup = Lineup(tuple(range(plan.players))) if plan.real_cards else None
    return between_rounds(MatchRecord(match_id, plan, 0, (0,) * plan.players, started), lineup)


def between_rounds(record: MatchRecord, lineup: Lineup | None) -> Match:
    phase = Phase.OVER if record.is_complete else Phase.ENTERING if record.plan.real_cards else Phase.DEALING
    return Match(record, phase, lineup=lineup)


def practice(person: Participant, hand: SeatView) -> Match:
    record = MatchRecord(0, MatchPlan(hand.rules, (person,), 1, Mode.PRACTICE), 0, (0,))
    banker = 0 if hand.is_banker else None
    return Match(record, Phase.SETTING, OpenRound(Deal((hand.hand,)), (Hand(),), hand.players, banker))


def replay(played: RoundRecord, seats: tuple[Participant, ...]) -> Match:
    plan = MatchPlan(played.rules, seats, played.number, Mode.REPLAY)
    return Match(MatchRecord(0, plan, played.number, played.totals), Phase.RESULT, last=played)
