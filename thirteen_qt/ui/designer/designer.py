"""Opens the card designer. Its panel is imported only then, so that a launch does not pay for it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from thirteen_qt.formats.names import name_in
from thirteen_qt.packs.manifest import Pack
from thirteen_qt.packs.parts import Part
from thirteen_qt.system.files import numbered_name
from thirteen_qt.text.language import current_language, tr
from thirteen_qt.ui.shell.addons import Addons
from thirteen_qt.ui.shell.collection import CardCollection
from thirteen_qt.ui.shell.window import Window

if TYPE_CHECKING:
    from thirteen_qt.ui.designer.panel import DesignerPanel

_LONGEST_NAME = 60


class Designer:
    def __init__(self, window: Window, collection: CardCollection, addons: Addons) -> None:
        self._window, self._collection, self._addons = window, collection, addons

    def open(self, showing: Part | None = None) -> None:
        self._open(showing).offer_draft()

    def take_photos(self, photos: Sequence[Path]) -> bool:
        """Starts a design from these photos. Returns False if the player is busy with another panel."""
        if panel := self._reach():
            panel.make_from(photos)
        return bool(panel)

    def offer(self, *packs: Pack) -> None:
        """Offers the first part of each kind that these packs bring: in the designer, or in a question over another
        panel.

        A gift is always a question, since whoever gets it may never have seen the designer.
        """
        from thirteen_qt.packs.offers import offer_of
        from thirteen_qt.ui.designer.offer import OfferPanel

        collection, gifts = self._collection, [pack for pack in packs if pack.mix]
        for gift in gifts:
            self._keep(gift, offer_of([gift], collection.catalogue, collection.price).wanted)
        offer = offer_of(gifts[-1:] or packs, collection.catalogue, collection.price)
        if not offer.wanted:
            return
        if gifts:
            title = tr("gift.title", name=_name_of(gifts[-1]))
            note = tr("gift.kept_with_layers" if gifts[-1].is_own else "gift.kept")
        elif panel := self._reach():
            panel.show_parts(*offer.wanted)
            return
        else:
            title = tr("importing.offer", name=_name_of(collection.catalogue.pack_of(offer.wanted[0])))
            note = tr("importing.offer_later")
        self._window.open(OfferPanel(title, note, offer, collection, partial(self._follow, offer.usable)))

    def _keep(self, gift: Pack, parts: Sequence[Part]) -> None:
        """Saves a gift's parts as a favourite, so that the whole mix is at hand once all of it is unlocked."""
        choice, kept = {part.kind: part.id for part in parts}, self._collection.favourites
        if choice and choice not in kept.values():
            self._collection.set_favourite(numbered_name(_name_of(gift), kept.__contains__), choice, lambda: None)

    def _follow(self, parts: Sequence[Part]) -> None:
        """Shows these parts in any open designer, which would otherwise put back what was in use before."""
        from thirteen_qt.ui.designer.panel import DesignerPanel

        for panel in self._window.panels:
            if isinstance(panel, DesignerPanel):
                panel.show_parts(*parts)

    def _open(self, showing: Part | None = None) -> "DesignerPanel":
        from thirteen_qt.ui.designer.panel import DesignerPanel

        self._addons.refresh()
        self._window.open(panel := DesignerPanel(self._window, self._collection, self._addons, showing))
        return panel

    def _reach(self) -> "DesignerPanel | None":
        """Returns the designer's panel, opening it if need be, or None while the player is busy with another panel."""
        from thirteen_qt.ui.designer.panel import DesignerPanel

        if not self._window.panels:
            self._open()
        top = self._window.panels[-1]
        return top if isinstance(top, DesignerPanel) else None


def _name_of(pack: Pack) -> str:
    return " ".join(name_in(pack.name, current_language()).split())[:_LONGEST_NAME]
