"""Takes a match and a command, and gives the next state and what happened."""

from dataclasses import replace

from thirteen_qt.core.scoring import check_play, score_round
from thirteen_qt.core.setting import IllegalError
from thirteen_qt.match import commands, evening, events
from thirteen_qt.match.commands import Command, Refusal, RefusedError, require
from thirteen_qt.match.events import Event
from thirteen_qt.match.opening import between_rounds
from thirteen_qt.match.players import Kind
from thirteen_qt.match.records import Mode, RoundRecord, Seating
from thirteen_qt.match.state import Hand, Match, OpenRound, Phase

Step = tuple[Match, list[Event]]


def step(match: Match, command: Command) -> Step:
    """Raises RefusedError."""
    after, happened = _carry_out(match, command)
    has_ended = after.phase is Phase.OVER and match.phase is not Phase.OVER
    return after, [*happened, events.MatchEnded()] if has_ended else happened


def _carry_out(match: Match, command: Command) -> Step:
    match command:
        case commands.DealCards():
            return _deal(match, command)
        case commands.MoveCards(seat, draft):
            dealt = _unplayed(match, seat)
            require(sorted(draft.order) == sorted(dealt.deal.hands[seat]), Refusal.WRONG_CARDS)
            return replace(match, round=dealt.with_hand(seat, draft=draft)), []
        case commands.TakeHint(seat):
            return replace(match, round=_unplayed(match, seat).with_hand(seat, hinted=True)), []
        case commands.Confirm():
            return _confirm(match, command)
        case commands.ScoreRound():
            return _score(match, command)
        case commands.GoOn(seat):
            return _go_on(match, seat)
        case commands.ChangeSeat():
            return _change_seat(match, command)
        case commands.End():
            return Match(match.record, Phase.OVER, lineup=match.lineup, entry=match.entry), []
        case _:
            return evening.step(match, command)


def _deal(match: Match, command: commands.DealCards) -> Step:
    record, hands = match.record, command.deal.hands
    require(match.phase is Phase.DEALING, Refusal.WRONG_PHASE)
    require(len(hands) == record.plan.players and command.deal.is_fair, Refusal.WRONG_CARDS)
    dealt = OpenRound.of(command.deal, record)
    return Match(record, Phase.SETTING, dealt), [events.CardsDealt(record.played + 1)]


def _confirm(match: Match, command: commands.Confirm) -> Step:
    seat, play, plan = command.seat, command.play, match.record.plan
    _check_seat(match, seat)
    if play == (match.round.hands[seat].play if match.round else None) or _was_scored(match, command):
        return match, []
    dealt = _unplayed(match, seat)
    require(sorted(play.cards) == sorted(dealt.deal.hands[seat]), Refusal.WRONG_CARDS)
    try:
        check_play(play, plan.rules)
    except IllegalError as error:
        raise RefusedError(Refusal.ILLEGAL) from error
    if plan.mode is Mode.PRACTICE:
        # Whoever has seen the review has had a hint.
        return replace(match, round=dealt.with_hand(seat, hinted=True)), [
            events.HandTried(play, dealt.hands[seat].hinted)
        ]
    dealt = dealt.with_hand(seat, play=play, stood_in=command.stood_in)
    phase = Phase.SCORING if all(hand.play for hand in dealt.hands) else Phase.SETTING
    return replace(match, phase=phase, round=dealt), [events.HandConfirmed(seat)]


def _was_scored(match: Match, command: commands.Confirm) -> bool:
    return match.last is not None and match.last.plays[command.seat : command.seat + 1] == (command.play,)


def _score(match: Match, command: commands.ScoreRound) -> Step:
    record, dealt, plan = match.record, match.round, match.record.plan
    if match.phase is not Phase.SCORING or dealt is None:
        raise RefusedError(Refusal.WRONG_PHASE)
    require(len(command.losses) == plan.players, Refusal.INCOMPLETE)
    result = score_round([hand.play for hand in dealt.hands if hand.play], plan.rules, dealt.banker or 0)
    seatings = tuple(
        Seating(
            who=seat.who,
            loss=None if hand.stood_in else loss,
            hinted=hand.hinted,
            repeated=seat.kind is not Kind.BOT and seat.player in command.played_before,
            stood_in=hand.stood_in,
        )
        for seat, loss, hand in zip(plan.seats, command.losses, dealt.hands, strict=True)
    )
    played = RoundRecord(
        *(record.id, record.played + 1, plan.rules, plan.player_ids, seatings, result.totals, command.finished),
        plays=result.plays,
        payments=result.payments,
        banker=result.banker,
        deal=dealt.deal.number,
        chosen=dealt.deal.chosen,
        secret_deal=dealt.deal.secret is not None,
    )
    return Match(record.counting(played), Phase.RESULT, last=played), [events.RoundScored(played)]


def _go_on(match: Match, seat: int) -> Step:
    _check_seat(match, seat)
    require(match.phase is Phase.RESULT, Refusal.WRONG_PHASE)
    seen = match.seen | {seat}
    if seen.issuperset(match.record.plan.seats_of(Kind.PERSON, Kind.GUEST)):
        return between_rounds(match.record, match.lineup), []
    return replace(match, seen=seen), []


def _change_seat(match: Match, command: commands.ChangeSeat) -> Step:
    seat, plan, dealt = command.seat, match.record.plan, match.round
    _check_seat(match, seat)
    is_same_player = command.to.player == plan.seats[seat].player
    require(
        is_same_player or (plan.mode is Mode.DEALT and match.phase not in (Phase.SCORING, Phase.OVER)),
        Refusal.WRONG_PHASE,
    )
    require(is_same_player or not plan.stop, Refusal.NO_SUCH_SEAT)
    require(is_same_player or command.to.player not in plan.player_ids, Refusal.NO_SUCH_SEAT)
    if dealt and not is_same_player and not command.is_same_human:
        if command.to.kind is Kind.BOT:
            dealt = dealt.with_hand(seat, **vars(Hand()))
        elif dealt.hands[seat].play:
            dealt = dealt.with_hand(seat, stood_in=True)
    seats = (*plan.seats[:seat], command.to, *plan.seats[seat + 1 :])
    record = replace(match.record, plan=replace(plan, seats=seats))
    return replace(match, record=record, round=dealt), [events.SeatsChanged()]


def _check_seat(match: Match, seat: int) -> None:
    require(0 <= seat < match.record.plan.players, Refusal.NO_SUCH_SEAT)


def _unplayed(match: Match, seat: int) -> OpenRound:
    """The open round, if that seat is still setting its hand."""
    _check_seat(match, seat)
    if match.phase is not Phase.SETTING or match.round is None:
        raise RefusedError(Refusal.WRONG_PHASE)
    require(match.round.hands[seat].play is None, Refusal.ALREADY_PLAYED)
    return match.round
