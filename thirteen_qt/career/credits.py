"""Works out what a finished round or match gives its players: a line in their record, and coins."""

from collections import Counter
from typing import NamedTuple

from thirteen_qt.ai.accuracy import loss_scale
from thirteen_qt.career.album import feats_of
from thirteen_qt.career.coins import coins_under
from thirteen_qt.career.purse import earnings
from thirteen_qt.career.rating import as_rated
from thirteen_qt.career.tally import tally_round
from thirteen_qt.match.players import Kind, person_key
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.rounds import RoundRecord

FEWEST_ROUNDS_FOR_A_PRIZE = 5


class Credit(NamedTuple):
    who: str
    is_person: bool
    counts: Counter[str]
    points: int
    gave_up: float | None
    """The loss that decides whether it was a mistake: points per opponent, over the rules' `loss_scale`."""
    rated_loss: float | None
    """The loss as it counts toward the rating. Both are None for a hand that is not rated."""
    feats: tuple[str, ...]
    """The feats that the round adds to the player's album."""


def credits_for(played: RoundRecord) -> list[Credit]:
    """Lists what a round adds to the records. A deal that somebody at the table had played before adds nothing."""
    if any(seating.repeated for seating in played.seatings):
        return []
    return all_credits(played)


def all_credits(played: RoundRecord) -> list[Credit]:
    """Lists a credit for each person and bot who set their own hand. A guest has no record here."""
    rated = [one._replace(loss=as_rated(one.loss, played.rules)) for one in played.seatings]
    return [
        Credit(
            own.who,
            own.who == person_key(played.players[seat]),
            tally_round(played, seat, rated),
            played.totals[seat],
            own.rated_loss and own.rated_loss / loss_scale(played.rules, len(played.players)),
            rated[seat].rated_loss,
            feats_of(played, seat) if own.who == person_key(played.players[seat]) else (),
        )
        for seat, own in enumerate(played.seatings)
        if not own.who.startswith(Kind.GUEST) and not own.stood_in
    ]


def coins_won(played: RoundRecord) -> dict[int, int]:
    """Returns the coins that each person won, by their id. Real cards and a deal that was asked for earn none."""
    is_known = played.chosen or played.real_cards
    return {
        player: earnings(coins_under(played.rules, total, len(played.totals)), chosen=is_known)
        for player, seating, total in zip(played.players, played.seatings, played.totals, strict=True)
        if seating.who == person_key(player)
    }


def prize_for(rounds: int, players: int) -> int:
    """Returns the prize for winning a match.

    It gives an even player an eighth of a coin a round, so no length of match or size of table is a shortcut.
    """
    return rounds * players // 8 if rounds >= FEWEST_ROUNDS_FOR_A_PRIZE else 0


def prizes(record: MatchRecord, *, any_deal_chosen: bool) -> dict[int, int]:
    """Returns the coins, by person, for winning a match that was played to its last round. Equal leaders split them."""
    if record.real_cards or not record.is_complete or any_deal_chosen:
        return {}
    share = prize_for(record.played, len(record.seated)) // len(record.leaders)
    people = [score.player for score in record.standings if score.participant.kind is Kind.PERSON]
    return {person: share for person in people if share and person in record.leaders}
