"""A player's coins, and the parts of the built-in theme pack that they unlock."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from thirteen_qt.system.paths import RESOURCES, shipped_table


class Ware(NamedTuple):
    kind: str
    part: str


Prices = Mapping[Ware, int]


class CannotBuyError(ValueError):
    pass


def earnings(total: int, *, chosen: bool) -> int:
    """Returns what a round adds to the purse: nothing if the deal was chosen, since its hands may be known."""
    return 0 if chosen else max(0, total)


@dataclass(frozen=True)
class Purse:
    balance: int = 0
    bought: frozenset[Ware] = frozenset()

    def price_to_pay(self, ware: Ware, prices: Prices) -> int:
        """Returns the price, or 0 if the item is free or already bought."""
        return 0 if ware in self.bought else prices.get(ware, 0)

    def nearest_unlock(self, prices: Prices) -> Ware | None:
        return min((ware for ware in prices if ware not in self.bought), key=prices.__getitem__, default=None)

    def after_buying(self, ware: Ware, price: int) -> "Purse":
        if ware in self.bought:
            raise CannotBuyError(f"{ware.part} is already unlocked")
        if price > self.balance:
            raise CannotBuyError(f"{ware.part} costs {price}, and the purse holds {self.balance}")
        return Purse(self.balance - price, self.bought | {ware})


@cache
def prices() -> dict[Ware, int]:
    """Returns the prices in resources/prices.toml. Whatever is not listed there is free."""
    listed = shipped_table(RESOURCES / "prices.toml")
    return {Ware(kind, f"builtin/{part}"): price for kind, table in listed.items() for part, price in table.items()}
