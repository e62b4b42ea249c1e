"""What the game offers to put on the table when packs have been added."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.packs.manifest import Pack
from thirteen_qt.packs.parts import KINDS, WORN_KINDS, Part


@dataclass(frozen=True)
class Offer:
    wanted: tuple[Part, ...]
    """The parts that the packs suggest, at most one of each kind."""
    usable: tuple[Part, ...]
    """The parts to use now. A locked one is left out, or replaced by the next choice that a gift pack names."""

    @property
    def locked(self) -> list[Part]:
        return [part for part in self.wanted if part not in self.usable]


def offer_of(packs: Sequence[Pack], catalogue: Catalogue, is_locked: Callable[[Part], object]) -> Offer:
    """Offers the parts that a gift pack names, or else a pack's first of each kind. A later pack wins."""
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
