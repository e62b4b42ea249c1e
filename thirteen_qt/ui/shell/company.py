"""What it takes to show a match that other devices play too."""

from typing import Protocol

from thirteen_qt.runner.runner import Runner
from thirteen_qt.store.hosted_tables import is_hosting, visited_link
from thirteen_qt.store.store import Store
from thirteen_qt.ui.table.stage import Stage


def has_a_table(store: Store) -> bool:
    """To go back to, hosted or joined. Asking imports nothing of the network."""
    return is_hosting(store) or visited_link(store) is not None


class Company(Protocol):
    @property
    def runner(self) -> Runner | None: ...

    @property
    def seats_here(self) -> tuple[int, ...]:
        """Those that are played at this screen. With none, it is the shared table."""

    @property
    def is_screen_shared(self) -> bool:
        """Whether players on other devices can see this screen."""

    @property
    def allows_hints(self) -> bool: ...

    @property
    def is_host(self) -> bool: ...

    @property
    def note(self) -> str:
        """Shown in place of the rules' name, if it is not empty."""

    def waiting_stage(self) -> Stage:
        """For when this screen has no hand to set and no result to show."""

    def go_on(self) -> None:
        """From a result."""

    def play_again(self) -> None: ...

    def decorate(self) -> None:
        """The table has been brought up to the match."""

    def withdraw(self) -> None:
        """Something else has the table."""

    def open_seat(self, place: int) -> None:
        """The player clicked that seat, counted from the nearest."""
