"""Keeps one person's purse, favourites and chosen cards in step with the save and the table."""

from collections.abc import Callable

from thirteen_qt.career.purse import Purse, prices
from thirteen_qt.match.players import FIRST_PERSON
from thirteen_qt.packs.outfit import Choice, Outfit, ware_of
from thirteen_qt.packs.parts import KINDS, Part, Picture
from thirteen_qt.ui.shell.preferences import outfit_key, outfit_of
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.table.scene import TableScene


class CardCollection:
    """The collection of the person whose cards are on the table.

    A change is saved first, and `then` is called after.
    """

    def __init__(self, table: TableScene, saving: Saving) -> None:
        self._table, self._saving = table, saving
        self.catalogue = table.catalogue
        self.owner = FIRST_PERSON
        self.choice: Choice = {}
        self._offered: Choice = {}
        self._lent: Choice = {}
        self.purse = Purse()
        self.favourites: dict[str, dict[str, str]] = {}

    def pass_to(self, person: int) -> None:
        """Makes that person the owner. Call `load` once the packs of their `choice` have been read."""
        self.owner, self.choice = person, outfit_of(person, self._saving.store.preferences())

    def lend(self, parts: Choice) -> None:
        """Shows these parts until others are lent or the owner applies a choice. They never enter `choice`."""
        if parts != self._offered:
            self._offered = self._lent = parts
            self.show()

    def price(self, part: Part) -> int:
        """Returns what the part costs to unlock, or 0 if the player owns it."""
        return self.purse.price_to_pay(ware_of(part), prices())

    def for_sale(self, part: Part) -> Part:
        """Returns what is bought to unlock the part: itself, or the last of its bases."""
        return self.catalogue.get(KINDS[part.kind], ware_of(part).part)

    def load(self) -> None:
        store = self._saving.store
        self.purse, self.favourites = store.purse(self.owner), store.favourites(self.owner)
        self.show()

    def show(self) -> None:
        outfit = Outfit.of({**self.choice, **self._lent}, self.catalogue)
        if outfit.pictures.root and self.price(outfit.pictures):
            # Its pack was given a locked base while it was in use.
            outfit = outfit.wearing(self.catalogue.get(Picture))
        self._table.show_outfit(outfit)
        ware = self.purse.nearest_unlock(prices())
        goal = self.catalogue.get(KINDS[ware.kind], ware.part) if ware else None
        price, balance = prices()[ware] if ware else 0, self.purse.balance
        self._table.purse.change(outfit=outfit, balance=balance, goal=goal, price=price, lit=0 < price <= balance)
        self._table.stirred.emit()

    def wear(self, choice: Choice) -> None:
        """Saves that choice of parts as the owner's, and shows it on the table."""

        def step() -> None:
            self._saving.store.set_preferences(**{outfit_key(self.owner): dict(choice)})
            self.choice, self._lent = choice, {}
            self.show()

        self._saving.attempt(step)

    def buy(self, part: Part, then: Callable[[], object]) -> None:
        def step() -> None:
            self.purse = self._saving.store.buy(self.owner, ware_of(part), self.price(part))
            self.show()
            then()

        self._saving.attempt(step)

    def set_favourite(self, name: str, choice: Choice | None, then: Callable[[], object]) -> None:
        """Saves a favourite under that name, or with None deletes it."""

        def step() -> None:
            self._saving.store.save_favourite(self.owner, name, choice)
            self.favourites = self._saving.store.favourites(self.owner)
            then()

        self._saving.attempt(step)
