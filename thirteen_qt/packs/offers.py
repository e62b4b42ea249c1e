"""What the game offers to put on the table when packs have been added."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.packs.manifest import Pack
from thirteen_qt.packs.parts import KINDS, WORN_KINDS, Part


@dataclass(frozen=True)
class Offer:
    wanted: tuple[Part, ...]
    """At most one of each kind."""
    usable: tuple[Part, ...]
    """The same, but a locked one is left out, or gives way to the next that a gift names."""

    @property
    def locked(self) -> list[Part]:
        return [part for part in self.wanted if part not in self.usable]


def offer_of(packs: Sequence[Pack], catalogue: Catalogue, is_locked: Callable[[Part], object]) -> Offer:
    """A gift's mix; or else the first part of each kind, with a later pack's before an earlier one's."""
    ids = {part.kind: [part.id] for pack in packs for part in reversed(pack.parts)}
    ids |= {kind: list(named) for pack in packs for kind, named in pack.mix.items()}
    wanted, usable = [], []
    for kind in WORN_KINDS:
        known = {part.id: part for part in catalogue.all(KINDS[kind])}
        # A newer game may have parts that this one lacks.
        parts = [known[part_id] for part_id in ids.get(kind, ()) if part_id in known]
        wanted += parts[:1]
        usable += [part for part in parts if not is_locked(part)][:1]
    return Offer(tuple(wanted), tuple(usable))
