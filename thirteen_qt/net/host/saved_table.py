"""The part of a hosted table that is saved beside its match: its secret, its options and its list of people."""

import json
from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Struct, convert, to_builtins

from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS, USUAL_PLAYERS
from thirteen_qt.formats.fields import Text, between
from thirteen_qt.match.lineup import Lineup
from thirteen_qt.match.records import MAX_ROUNDS
from thirteen_qt.net.host.seating_plan import Member, SavedId
from thirteen_qt.net.protocol.limits import CLOCKS
from thirteen_qt.net.protocol.messages import Json
from thirteen_qt.net.protocol.seats import Options, new_secret
from thirteen_qt.store.rows import read_rules, rules_text


def lobby_lineup(seated: list[int]) -> Lineup:
    return Lineup(tuple(seated), tuple(seated), len(seated), rotates=False, seats=len(seated))


_OPEN_SEATS = lobby_lineup([-1 - seat for seat in range(USUAL_PLAYERS)])


@dataclass(frozen=True)
class SavedTable:
    options: Options
    members: tuple[Member, ...] = ()
    lineup: Lineup | None = _OPEN_SEATS
    """Who sits where between matches. It is None while that is the lineup of the table's match."""
    secret: str = field(default_factory=new_secret, repr=False)
    old_secrets: tuple[str, ...] = field(default=(), repr=False)
    """Earlier secrets, which let in only those who have a token."""
    match: int = 0
    """The id of the table's match. It is 0 in the lobby."""
    port: int | None = None

    def accepts(self, secret: str) -> bool:
        """Says whether that is the table's secret, or an earlier one, which those who have joined may still have."""
        return secret in (self.secret, *self.old_secrets)

    def as_text(self) -> str:
        options = {**vars(self.options), "rules": rules_text(self.options.rules)}
        return json.dumps(to_builtins({**vars(self), "options": options}))

    @staticmethod
    def read(stored: Json) -> "SavedTable":
        """Reads the JSON that `as_text` wrote. Raises MangledError, or any of NONSENSE."""
        saved = convert(stored, _StoredTable, strict=False)
        chosen, lineup = saved.options, saved.lineup
        if not (_is_sound(lineup) if lineup else saved.match):
            raise ValueError("the table has no seats")
        rules = read_rules(chosen.rules)
        options = Options(rules, chosen.rounds, chosen.hints, chosen.clock, chosen.starts_when_full, chosen.real_cards)
        return SavedTable(options, saved.members, lineup, saved.secret, saved.old_secrets, saved.match, saved.port)


def _is_sound(lineup: Lineup) -> bool:
    has_no_repeats = all(len(set(order)) == len(order) for order in (lineup.queue, lineup.seat_order))
    fits = (
        MIN_PLAYERS <= len(lineup.playing) == lineup.size <= MAX_PLAYERS and MIN_PLAYERS <= lineup.seats <= MAX_PLAYERS
    )
    return has_no_repeats and fits and set(lineup.queue) <= set(lineup.seat_order)


class _StoredOptions(Struct):
    rules: str
    rounds: Annotated[int, between(0, MAX_ROUNDS)] | None
    hints: bool
    clock: Annotated[int, between(*CLOCKS)] | None
    starts_when_full: bool
    real_cards: bool = False


class _StoredTable(Struct):
    options: _StoredOptions
    members: tuple[Member, ...]
    lineup: Lineup | None
    secret: Text
    old_secrets: tuple[Text, ...]
    match: SavedId
    port: Annotated[int, between(0, 65535)] | None
