"""Makes the state that a match, a practice hand or a replay starts in."""

from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS, SeatView
from thirteen_qt.match.commands import Refusal, require
from thirteen_qt.match.lineup import MAX_PEOPLE, Lineup
from thirteen_qt.match.players import Participant
from thirteen_qt.match.records import MatchPlan, MatchRecord, Mode, Score
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.match.state import Deal, Hand, Match, OpenRound, Phase


def new_match(plan: MatchPlan, match_id: int = 0, started: str = "") -> Match:
    """Raises RefusedError if the plan has too few players or too many."""
    players = [participant.player for participant in plan.participants]
    require(len(set(players)) == len(players) >= MIN_PLAYERS, Refusal.TOO_FEW)
    require(len(players) <= (MAX_PEOPLE if plan.real_cards else MAX_PLAYERS), Refusal.TOO_MANY)
    lineup = Lineup.of(players, plan.seats if plan.real_cards else None)
    if not plan.real_cards:
        # A banker wins more, so the same seat must not have the bank first in every short match.
        lineup = lineup.with_banker(players[max(0, match_id - 1) % len(players)])
    record = MatchRecord(
        id=match_id,
        rules=plan.rules,
        rounds=plan.rounds,
        standings=tuple(map(Score, plan.participants)),
        lineup=lineup,
        real_cards=plan.real_cards,
        stop=plan.stop,
        evening=plan.evening,
        started=started,
    )
    return between_rounds(record)


def between_rounds(record: MatchRecord) -> Match:
    """Returns the match as it waits for its next round, or as over if it has had its last."""
    if record.is_complete:
        return Match(record, Phase.OVER)
    return Match(record, Phase.ENTERING if record.real_cards else Phase.DEALING)


def practice(person: Participant, hand: SeatView) -> Match:
    """Returns a match in which one person sets that hand, as often as they like."""
    record = MatchRecord(
        rules=hand.rules, rounds=1, standings=(Score(person),), lineup=Lineup.of([person.player]), mode=Mode.PRACTICE
    )
    banker = 0 if hand.is_banker else None
    return Match(record, Phase.SETTING, OpenRound(Deal((hand.hand,)), (Hand(),), hand.players, banker))


def replay(played: RoundRecord, participants: tuple[Participant, ...]) -> Match:
    """Returns a match that shows that round's result. `participants` are by seat."""
    standings = tuple(
        Score(Participant(participant.kind, player, participant.bot), points, rounds=1)
        for participant, player, points in zip(participants, played.players, played.totals, strict=True)
    )
    record = MatchRecord(
        rules=played.rules,
        rounds=played.number,
        standings=standings,
        lineup=Lineup.of(played.players),
        played=played.number,
        mode=Mode.REPLAY,
    )
    return Match(record, Phase.RESULT, last=played)
