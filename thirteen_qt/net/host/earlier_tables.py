"""Reads a table that an earlier release saved, which had an occupant for each seat in place of a list of people."""

from dataclasses import asdict

from msgspec import Struct, convert, to_builtins

from thirteen_qt.net.host.saved_table import lobby_lineup
from thirteen_qt.net.host.seating_plan import Ascii, Member, SavedId
from thirteen_qt.net.protocol.messages import Json
from thirteen_qt.net.protocol.seats import Role
from thirteen_qt.store.hosted_tables import new_guest
from thirteen_qt.store.store import Store


class _Occupant(Struct):
    role: Role
    name: str
    avatar: str
    token: Ascii
    person: SavedId | None
    player: SavedId
    has_left: bool
    is_free: bool
    has_own_screen: bool = False


def brought_up_to_date(store: Store, stored: Json) -> Json:
    """Returns the table's JSON as it is written today. Raises StoreError, or any of NONSENSE."""
    if "sitters" not in stored:
        return stored
    members, seated = [], []
    for seat, one in enumerate(convert(stored["sitters"], list[_Occupant], strict=False)):
        # A guest used to get an id only with the first match.
        own = one.player or (new_guest(store, one.name, one.avatar).id if one.role is Role.GUEST else 0)
        seated.append(one.person or own or -1 - seat)
        if one.role is not Role.OPEN:
            member = Member(
                player=seated[-1],
                role=one.role,
                token=one.token,
                guest=own if one.role is Role.GUEST else 0,
                takes_turns=one.role is Role.HOST,
                has_left=one.has_left,
                gives_way=one.is_free,
                has_own_screen=one.has_own_screen,
            )
            members.append(asdict(member))
    return {**stored, "members": members, "lineup": to_builtins(lobby_lineup(seated))}
