"""The part of a hosted table that is saved beside its match: its secret, its options and who holds each seat."""

import json
import secrets
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from typing import Annotated, Any

from msgspec import Meta, Struct, convert

from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS, USUAL_PLAYERS
from thirteen_qt.formats.fields import Text, between
from thirteen_qt.match.records import MAX_ROUNDS
from thirteen_qt.net.protocol.limits import CLOCKS
from thirteen_qt.net.protocol.seats import Options, Role, new_secret
from thirteen_qt.store.rows import read_rules, rules_text

_SavedId = Annotated[int, between(0, 2**62)]


@dataclass(frozen=True)
class Occupant:
    """Whoever holds one seat. The default is an open seat."""

    role: Role = Role.OPEN
    name: str = ""
    """The name that a guest typed."""
    avatar: str = ""
    token: Annotated[str, Meta(pattern=r"\A[ -~]*\Z")] = field(default="", repr=False)
    person: _SavedId | None = None
    """The id of the person who plays at the host's screen, or whom a guest is tied to."""
    player: _SavedId = 0
    """The id in the save of a bot, or of a guest who is tied to nobody. A guest gets one with the first match."""
    has_left: bool = False
    is_free: bool = False
    """The next to join takes the seat. Until then its token still holds it."""
    has_own_screen: bool = False
    """The person at the host's screen has said that nobody else can see it."""
    earlier_person: _SavedId | None = None
    """The person whom this guest was tied to before the last change."""
    persons_own_ids: tuple[_SavedId, ...] = ()
    """The ids under which `person` or `earlier_person` had played in the match before this guest was tied to them."""

    @property
    def is_empty(self) -> bool:
        return self.role is Role.OPEN or self.has_left

    @property
    def is_this_computers(self) -> bool:
        """Says whether the name and the face are those of a player in the save, and not what a guest sent."""
        return self.person is not None or self.role is Role.BOT

    @property
    def is_filling_in(self) -> bool:
        """Says whether this is a bot that keeps an empty seat until a guest comes."""
        return self.role is Role.BOT and self.is_free

    @property
    def player_id(self) -> int:
        return self.person or self.player

    def has_played_as(self, player: int) -> bool:
        """Says whether that id is one that this same guest had before being tied to a person, or untied."""
        return player in (self.player, self.earlier_person)


@dataclass(frozen=True)
class SavedTable:
    options: Options
    occupants: tuple[Occupant, ...] = (Occupant(),) * USUAL_PLAYERS
    secret: str = field(default_factory=new_secret, repr=False)
    old_secrets: tuple[str, ...] = field(default=(), repr=False)
    """Earlier secrets, which let in only those who have a token."""
    match: int = 0
    """The id of the table's match. It is 0 in the lobby."""
    port: int | None = None

    @property
    def human_seats(self) -> tuple[int, ...]:
        """The seats that no bot holds, including the open ones."""
        return self.seats_of(Role.OPEN, Role.GUEST, Role.HOST)

    @property
    def empty_seats(self) -> list[int]:
        return [seat for seat, occupant in enumerate(self.occupants) if occupant.is_empty]

    @property
    def is_screen_shared(self) -> bool:
        """Says whether others can see the host's screen.

        That is so unless its one player has said that it is theirs.
        """
        here = [self.occupants[seat] for seat in self.seats_of(Role.HOST)]
        return not (len(here) == 1 and here[0].has_own_screen)

    def accepts(self, secret: str) -> bool:
        """Says whether that is the table's secret, or an earlier one, which those who are seated may still have."""
        return secret in (self.secret, *self.old_secrets)

    def seats_of(self, *roles: Role) -> tuple[int, ...]:
        return tuple(seat for seat, occupant in enumerate(self.occupants) if occupant.role in roles)

    def seat_of(self, token: str) -> int | None:
        guests = self.seats_of(Role.GUEST)
        return next((seat for seat in guests if secrets.compare_digest(self.occupants[seat].token, token)), None)

    def seating(self, seat: int, occupant: Occupant) -> "SavedTable":
        """Returns the table with that occupant in that seat."""
        return replace(self, occupants=(*self.occupants[:seat], occupant, *self.occupants[seat + 1 :]))

    def changing(self, seat: int, **changes: Any) -> "SavedTable":
        """Returns the table with those fields of the seat's occupant changed."""
        return self.seating(seat, replace(self.occupants[seat], **changes))

    def opening(self, must_go: Callable[[Occupant], bool]) -> "SavedTable":
        """Opens the seats of those who must go, and of the bots that only keep a seat for a guest."""
        occupants = (Occupant() if must_go(one) or one.is_filling_in else one for one in self.occupants)
        return replace(self, occupants=tuple(occupants))

    def as_text(self) -> str:
        options = {**vars(self.options), "rules": rules_text(self.options.rules)}
        stored = {**vars(self), "options": options}
        # Saves have always called the occupants by this key.
        stored["sitters"] = list(map(asdict, stored.pop("occupants")))
        return json.dumps(stored)

    @staticmethod
    def parse(text: str) -> "SavedTable":
        """Reads what `as_text` wrote. Raises MangledError, or any of NONSENSE."""
        saved = convert(json.loads(text), _StoredTable, strict=False)
        chosen = saved.options
        options = Options(read_rules(chosen.rules), chosen.rounds, chosen.hints, chosen.clock, chosen.starts_when_full)
        return SavedTable(options, saved.sitters, saved.secret, saved.old_secrets, saved.match, saved.port)


class _StoredOptions(Struct):
    rules: str
    rounds: Annotated[int, between(0, MAX_ROUNDS)] | None
    hints: bool
    clock: Annotated[int, between(*CLOCKS)] | None
    starts_when_full: bool


class _StoredTable(Struct):
    options: _StoredOptions
    sitters: Annotated[tuple[Occupant, ...], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    secret: Text
    old_secrets: tuple[Text, ...]
    match: _SavedId
    port: Annotated[int, between(0, 65535)] | None
