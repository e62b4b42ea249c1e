"""Looks up the evening that a new match of real cards would join, and its guests who may now sit down at it."""

from collections.abc import Sequence
from contextlib import suppress

from thirteen_qt.formats.typed_names import look_alike
from thirteen_qt.match.ledger import Ledger
from thirteen_qt.match.players import Kind, Player
from thirteen_qt.store.evenings import going_evening, is_at_the_table, is_played_together, ledger_of
from thirteen_qt.store.guest_rounds import Gift, SatTogetherError, check_gift
from thirteen_qt.text.names import plain_name
from thirteen_qt.ui.shell.services import Services


class Tonight:
    """Any method may raise StoreError."""

    def __init__(self, services: Services) -> None:
        store, roster = services.saving.store, services.saving.roster
        self._store, going = store, going_evening(store)
        self.ledger = ledger_of(store, going.id) if going else Ledger((), 0)
        self.evening = going if self.ledger.played else None
        """The evening that is going, if a round has been played in it."""
        self.can_end = self.evening is not None and not is_played_together(store, self.evening.id)
        self._guests = [
            roster[score.player]
            for score in self.ledger.standings
            if score.rounds and score.participant.kind is Kind.GUEST and not is_at_the_table(store, score.player, None)
        ]

    def guests_unlike(self, people: Sequence[Player]) -> list[Player]:
        """Returns the guests whose names none of those people has."""
        return [guest for guest in self._guests if guest.name and _namesake(guest, people) is None]

    def likely_gifts(self, people: Sequence[Player]) -> list[Gift]:
        """Pairs each guest with a namesake among those people, unless the two have sat in one round."""
        gifts: dict[int, Gift] = {}
        for guest in self._guests:
            if self.evening and (person := _namesake(guest, people)):
                with suppress(SatTogetherError):
                    check_gift(self._store, gift := Gift(guest.id, person.id, self.evening.id))
                    gifts.setdefault(person.id, gift)
        return list(gifts.values())


def _namesake(guest: Player, people: Sequence[Player]) -> Player | None:
    return next((person for person in people if look_alike(plain_name(person), plain_name(guest))), None)
