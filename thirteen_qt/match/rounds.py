"""A finished round, as it is saved."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import Payment, Result
from thirteen_qt.core.setting import Play


class CardSource(StrEnum):
    """Says where the cards of a round came from."""

    NUMBERED = auto()
    """The game dealt them from a number, which deals them again."""
    SECRET = auto()
    """A hosted table dealt them from a secret, which is not kept."""
    ENTERED = auto()
    """They were real cards, and somebody entered the round."""


class Seating(NamedTuple):
    """Holds what a round records of one seat besides its cards."""

    who: str
    """The key of the statistics that the hand counts towards. See `Participant.who`."""
    loss: float | None = None
    """The expected points that the play gave up against each opponent. It is None if nobody judged it."""
    hinted: bool = False
    repeated: bool = False
    """That person had played the deal before, and so could have seen the answer."""
    stood_in: bool = False
    """A stand-in set the hand. Its points count in the match, and nobody is rated or ranked by it."""
    was: str = ""
    """The key of the guest who played the hand, if it has since been given to one of this computer's people."""

    @property
    def had_help(self) -> bool:
        """Says whether the player took a hint, or a stand-in set the hand."""
        return self.hinted or self.stood_in

    @property
    def rated_loss(self) -> float | None:
        """The loss, if the hand was the player's own unaided work."""
        return None if self.had_help or self.repeated else self.loss


@dataclass(frozen=True, kw_only=True)
class RoundRecord:
    """A finished round. It keeps its own players, rules, cards and payments, so that no later change can rewrite it."""

    match: int
    number: int
    rules: Rules
    source: CardSource
    players: tuple[int, ...]
    """The id of whoever sat in each seat."""
    seatings: tuple[Seating, ...]
    totals: tuple[int, ...]
    """This is what each seat won or lost."""
    finished: str
    """The time in UTC, in ISO 8601."""
    plays: tuple[Play, ...] = ()
    """This is what each seat played. It is empty for a round that was entered without its cards."""
    payments: tuple[Payment, ...] = ()
    """This is who paid whom, and why. It is empty if only the totals were entered."""
    banker: int | None = None
    deal: int | None = None
    """The number of a numbered deal."""
    chosen: bool = False
    """The player asked for the deal by its number, and so may have known the other hands."""
    entry: str = ""
    """This is how a round with no cards was entered, as `entries.entry_text` prints it."""
    id: int = field(default=0, compare=False)
    """The round's id in the save. It is 0 until the round is read from there."""

    @property
    def real_cards(self) -> bool:
        return self.source is CardSource.ENTERED

    @cached_property
    def result(self) -> Result:
        """The hands and their payments, for a round that has its cards."""
        return Result(self.rules, self.plays, self.payments, self.banker)
