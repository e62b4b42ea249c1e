"""Who sits at a hosted table and how it plays: the part of it that is saved beside its match."""

import json
import secrets
from dataclasses import asdict, dataclass, field, replace
from typing import Annotated, Any

from msgspec import Meta, Struct, convert

from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS
from thirteen_qt.core.fields import Text, between
from thirteen_qt.match.records import MAX_ROUNDS
from thirteen_qt.net.protocol.limits import CLOCKS
from thirteen_qt.net.protocol.seats import Options, Role, new_secret
from thirteen_qt.store.rows import read_rules, rules_text

_SavedId = Annotated[int, between(0, 2**62)]


@dataclass(frozen=True)
class Occupant:
    role: Role = Role.OPEN
    name: str = ""
    """As a guest typed it."""
    avatar: str = ""
    token: Annotated[str, Meta(pattern=r"\A[ -~]*\Z")] = field(default="", repr=False)
    person: _SavedId | None = None
    """Who plays at the host's screen, or whom a guest is tied to."""
    player: _SavedId = 0
    """The id in the save of a bot, or of a guest who is tied to nobody. A guest gets one with the first match."""
    has_left: bool = False
    is_free: bool = False
    """The next to join takes the seat. Until then its token still holds it."""
    has_own_screen: bool = False
    """The person at the host's screen has said that nobody else can see it."""

    @property
    def is_filling_in(self) -> bool:
        """Whether this is a bot that keeps an empty seat until a guest comes."""
        return self.role is Role.BOT and self.is_free

    @property
    def player_id(self) -> int:
        return self.person or self.player


@dataclass(frozen=True)
class SavedTable:
    options: Options
    sitters: tuple[Occupant, ...] = (Occupant(),) * MAX_PLAYERS
    secret: str = field(default_factory=new_secret, repr=False)
    old_secrets: tuple[str, ...] = field(default=(), repr=False)
    """They let in only those who have a token."""
    match: int = 0
    """Its id; 0 in the lobby."""
    port: int | None = None

    def seats_of(self, *roles: Role) -> tuple[int, ...]:
        return tuple(seat for seat, sitter in enumerate(self.sitters) if sitter.role in roles)

    def seat_of(self, token: str) -> int | None:
        guests = self.seats_of(Role.GUEST)
        return next((seat for seat in guests if secrets.compare_digest(self.sitters[seat].token, token)), None)

    def seating(self, seat: int, sitter: Occupant) -> "SavedTable":
        return replace(self, sitters=(*self.sitters[:seat], sitter, *self.sitters[seat + 1 :]))

    def changing(self, seat: int, **changes: Any) -> "SavedTable":
        return self.seating(seat, replace(self.sitters[seat], **changes))

    def as_text(self) -> str:
        options = {**vars(self.options), "rules": rules_text(self.options.rules)}
        return json.dumps({**vars(self), "options": options, "sitters": list(map(asdict, self.sitters))})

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
