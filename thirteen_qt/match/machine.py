"""Takes a match and a command, and gives the next state and what happened."""

from dataclasses import replace

from thirteen_qt.core.scoring import score_round
from thirteen_qt.match import commands, events, handing_in, real_cards
from thirteen_qt.match.commands import Command, HandCommand, Refusal, RefusedError, require
from thirteen_qt.match.events import Event
from thirteen_qt.match.hands import hand_after
from thirteen_qt.match.players import Kind
from thirteen_qt.match.records import Mode
from thirteen_qt.match.rounds import CardSource, RoundRecord, Seating
from thirteen_qt.match.seating import lined_up, reseated
from thirteen_qt.match.start import between_rounds
from thirteen_qt.match.state import Hand, Match, OpenRound, Phase

Transition = tuple[Match, list[Event]]


def step(match: Match, command: Command) -> Transition:
    """Returns the match after the command, and the events that it caused. Raises RefusedError."""
    after, happened = _carry_out(match, command)
    has_ended = after.phase is Phase.OVER and match.phase is not Phase.OVER
    return after, [*happened, events.MatchEnded()] if has_ended else happened


def _carry_out(match: Match, command: Command) -> Transition:
    match command:
        case commands.DealCards():
            return _deal(match, command)
        case commands.MoveCards() | commands.TakeHint():
            return replace(match, round=_round_after(match, command)), []
        case commands.Confirm():
            return _confirm(match, command)
        case commands.ScoreRound():
            return _score(match, command)
        case commands.GoOn(seat):
            return _go_on(match, seat)
        case commands.ChangeSeat():
            return _change_seat(match, command)
        case commands.ChangeLineup(lineup, arriving):
            return lined_up(match, lineup, arriving), [events.SeatsChanged()]
        case commands.End():
            return Match(match.record, Phase.OVER, entry=match.entry), []
        case commands.HandIn() | commands.TakeBack():
            return handing_in.step(match, command)
        case _:
            return real_cards.step(match, command)


def _deal(match: Match, command: commands.DealCards) -> Transition:
    record, hands = match.record, command.deal.hands
    require(match.phase is Phase.DEALING, Refusal.WRONG_PHASE)
    players = len(record.seated)
    require(len(hands) == players and record.rules.deck(players).could_deal(hands), Refusal.WRONG_CARDS)
    dealt = OpenRound(command.deal, (Hand(),) * len(hands), len(hands), record.banker_seat)
    return Match(record, Phase.SETTING, dealt), [events.CardsDealt()]


def _confirm(match: Match, command: commands.Confirm) -> Transition:
    seat = command.seat
    _check_seat(match, seat)
    if command.play == _confirmed_play(match, seat):
        return match, []
    dealt = _round_after(match, command)
    if match.record.mode is Mode.PRACTICE:
        hand = dealt.hands[seat]
        # The hand can be set again, and whoever has seen its review has had a hint.
        again = dealt.with_hand(seat, replace(hand, play=None, hinted=True))
        return replace(match, round=again), [events.HandTried(command.play, hand.hinted)]
    phase = Phase.SCORING if all(hand.play for hand in dealt.hands) else Phase.SETTING
    return replace(match, phase=phase, round=dealt), [events.HandConfirmed(seat)]


def _confirmed_play(match: Match, seat: int) -> object:
    """Returns what that seat has confirmed in the open round, or in the round whose result is on show."""
    if match.round:
        return match.round.hands[seat].play
    return match.last.plays[seat] if match.last and seat < len(match.last.plays) else None


def _round_after(match: Match, command: HandCommand) -> OpenRound:
    """Returns the open round once the command has changed its seat's hand."""
    seat = command.seat
    _check_seat(match, seat)
    if match.phase is not Phase.SETTING or match.round is None:
        raise RefusedError(Refusal.WRONG_PHASE)
    return match.round.with_hand(seat, hand_after(match.round.hands[seat], match.seat_view(seat), command))


def _score(match: Match, command: commands.ScoreRound) -> Transition:
    record, dealt = match.record, match.round
    if match.phase is not Phase.SCORING or dealt is None:
        raise RefusedError(Refusal.WRONG_PHASE)
    require(len(command.losses) == len(dealt.hands), Refusal.INCOMPLETE)
    result = score_round([hand.play for hand in dealt.hands if hand.play], record.rules, dealt.banker or 0)
    seatings = tuple(
        Seating(
            who=participant.who,
            loss=None if hand.stood_in else loss,
            hinted=hand.hinted,
            repeated=participant.kind is not Kind.BOT and participant.player in command.played_before,
            stood_in=hand.stood_in,
        )
        for participant, loss, hand in zip(record.seated, command.losses, dealt.hands, strict=True)
    )
    played = RoundRecord(
        match=record.id,
        number=record.played + 1,
        rules=record.rules,
        source=CardSource.NUMBERED if dealt.deal.secret is None else CardSource.SECRET,
        players=record.lineup.playing,
        seatings=seatings,
        totals=result.totals,
        finished=command.finished,
        plays=result.plays,
        payments=result.payments,
        banker=result.banker,
        deal=dealt.deal.number,
        chosen=dealt.deal.chosen,
    )
    return Match(record.after_round(played), Phase.RESULT, last=played), [events.RoundScored(played)]


def _go_on(match: Match, seat: int) -> Transition:
    _check_seat(match, seat)
    require(match.phase is Phase.RESULT, Refusal.WRONG_PHASE)
    seen = match.seen | {seat}
    if seen.issuperset(match.record.seats_of(Kind.PERSON, Kind.GUEST)):
        return between_rounds(match.record), []
    return replace(match, seen=seen), []


def _change_seat(match: Match, command: commands.ChangeSeat) -> Transition:
    seat, new, record = command.seat, command.to, match.record
    _check_seat(match, seat)
    old = record.seated[seat]
    if new.player == old.player:
        return replace(match, record=record.including(new)), [events.SeatsChanged()]
    can_change = record.mode is Mode.PLAY and not record.real_cards
    require(can_change and match.phase not in (Phase.SCORING, Phase.OVER), Refusal.WRONG_PHASE)
    require(not record.stop and new.player not in record.lineup.playing, Refusal.NO_SUCH_SEAT)
    return reseated(match, record.replacing(old.player, new)), [events.SeatsChanged()]


def _check_seat(match: Match, seat: int) -> None:
    require(0 <= seat < len(match.record.seated), Refusal.NO_SUCH_SEAT)
