"""Counts the votes with which guests keep a table going. It knows who may cast one, and when it carries."""

from collections.abc import Collection, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from thirteen_qt.match.state import Phase
from thirteen_qt.net.protocol.seats import Presence, Role, SeatState


class Vote(StrEnum):
    STAND_IN = auto()
    """A bot sets that seat's hand, or the table goes on without waiting for it."""
    FREE = auto()
    """The next guest to join may take that seat."""
    SAME = auto()
    """That guest is the one whose name they typed, on another phone."""


class Motion(NamedTuple):
    vote: Vote
    about: int
    """The seat that the vote is about, or for SAME the guest's id."""


Motions = dict[Motion, set[int]]
"""Each motion that can be voted on now, with the ids of those who may vote on it."""


def open_motions(seats: Sequence[SeatState], onlookers: set[int], phase: str, *, can_free: bool) -> Motions:
    """Returns the motions about seats. The connected `onlookers` vote only while no guest with a seat can."""
    here = [one for one in seats if one.kind is Role.GUEST and one.presence is Presence.HERE]
    motions = {}
    for seat, one in enumerate(seats):
        if one.slow:
            # Only those who are ready count, or two slow players would shield each other.
            motions[Motion(Vote.STAND_IN, seat)] = {voter.id for voter in here if voter.ready} if here else onlookers
        # While hands are being set, a guest could free a seat and look at its cards from another tab.
        if can_free and phase != Phase.SETTING and one.kind is Role.GUEST and one not in here and not one.free:
            motions[Motion(Vote.FREE, seat)] = {voter.id for voter in here} or onlookers
    return motions


def claim_motions(claimants: Collection[int], voters: set[int], phase: str) -> Motions:
    """Returns the motions about guests who have typed another's name. Like FREE, they wait for the result."""
    if phase == Phase.SETTING:
        return {}
    return {Motion(Vote.SAME, claimant): voters.difference(claimants) for claimant in claimants}


class Votes:
    """The votes that have been cast and have not carried yet."""

    def __init__(self) -> None:
        self._voters: Motions = {}

    def __bool__(self) -> bool:
        return bool(self._voters)

    def cast(self, motion: Motion, voter: int) -> None:
        self._voters.setdefault(motion, set()).add(voter)

    def has_voted(self, motion: Motion, voter: int) -> bool:
        return voter in self._voters.get(motion, ())

    def voters_about(self, seat: int) -> set[int]:
        return {voter for vote in (Vote.STAND_IN, Vote.FREE) for voter in self._voters.get(Motion(vote, seat), ())}

    def take_carried(self, motions: Motions) -> Motion | None:
        """Returns a motion that all of its voters are for, and forgets its votes and those of motions that closed."""
        self._voters = {motion: voters for motion, voters in self._voters.items() if motion in motions}
        for motion, voters in self._voters.items():
            if motions[motion] and voters >= motions[motion]:
                del self._voters[motion]
                return motion
        return None

    def drop_about(self, seat: int) -> None:
        for vote in (Vote.STAND_IN, Vote.FREE):
            self._voters.pop(Motion(vote, seat), None)
