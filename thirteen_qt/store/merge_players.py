"""Works out which players of two saves are the same, since each save gives out its own ids."""

from collections.abc import Callable, Collection, Mapping

from thirteen_qt.formats.typed_names import name_key
from thirteen_qt.match.players import Kind, Player


def pair_players(
    theirs: Mapping[int, Player],
    ours: Mapping[int, Player],
    ancestors: Mapping[int, Player],
    shared_seats: Collection[tuple[int, int]],
) -> dict[int, int]:
    """Maps each of their ids to that of the same player among ours, or else to one that is free.

    `ancestors` are their players as they were when the saves parted. `shared_seats` pairs their id with ours for
    each seat of the rounds that both saves hold.
    """
    # The surest sign comes first.
    signs: tuple[Callable[[Player, Player], bool], ...] = (
        lambda their, our: their.id == our.id and _identity(their) == _identity(our),
        lambda their, our: _identity(their) == _identity(our),
        lambda their, our: (their.id, our.id) in shared_seats,
        lambda their, our: their.id in ancestors and _identity(ancestors[their.id]) == _identity(our),
        lambda their, our: their.id == our.id and their.id in ancestors,
        lambda their, our: their.id == our.id and their.is_person and not (their.name and our.name),
    )
    ids: dict[int, int] = {}
    unpaired = dict(ours)
    for is_same in signs:
        for their in [player for player in theirs.values() if player.id not in ids]:
            if our := next((one for one in unpaired.values() if one.kind is their.kind and is_same(their, one)), None):
                ids[their.id] = unpaired.pop(our.id).id
    for key in theirs.keys() - ids.keys():
        ids[key] = max([*theirs, *ours, *ids.values()]) + 1 if key in ours else key
    return ids


def _identity(player: Player) -> object:
    """Returns what identifies a player across saves: an opponent's bot, whatever its name, or anybody else's name."""
    return (player.bot, player.twin) if player.kind is Kind.BOT else name_key(player.name or "")
