"""What one person owns, has put by and is wearing, kept in step with the save file and the table."""

from collections.abc import Callable

from thirteen_qt.career.purse import Purse, prices
from thirteen_qt.match.players import FIRST_PERSON
from thirteen_qt.packs.outfit import Choice, Outfit, ware_of
from thirteen_qt.packs.parts import KINDS, Part, Picture
from thirteen_qt.ui.shell.preferences import outfit_key, outfit_of
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.table.scene import TableScene


class CardCollection:
    """Each change is saved first; `then` is called once it is."""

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
        """Call `load` once the packs of `choice` are read."""
        self.owner, self.choice = person, outfit_of(person, self._saving.store.preferences())

    def lend(self, parts: Choice) -> None:
        """They are only shown, until others are lent or the owner applies a choice. They never enter `choice`."""
        if parts != self._offered:
            self._offered = self._lent = parts
            self.show()

    def price(self, part: Part) -> int:
        """0 once it is the player's."""
        return self.purse.price_to_pay(ware_of(part), prices())

    def for_sale(self, part: Part) -> Part:
        """What is bought to unlock it: itself, or the last of its bases."""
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
        self._table.dress(outfit)
        ware = self.purse.nearest_unlock(prices())
        goal = self.catalogue.get(KINDS[ware.kind], ware.part) if ware else None
        price, balance = prices()[ware] if ware else 0, self.purse.balance
        self._table.purse.change(outfit=outfit, balance=balance, goal=goal, price=price, lit=0 < price <= balance)
        self._table.stirred.emit()

    def wear(self, choice: Choice) -> None:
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
        """None forgets it."""

        def step() -> None:
            self._saving.store.save_favourite(self.owner, name, choice)
            self.favourites = self._saving.store.favourites(self.owner)
            then()

        self._saving.attempt(step)
