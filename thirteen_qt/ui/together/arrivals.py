"""Tells the host of a guest who has come and has no seat, and asks about one who has typed somebody else's name."""

from functools import partial

from thirteen_qt.net.protocol.seats import Role
from thirteen_qt.text.isolation import isolated
from thirteen_qt.text.language import tr
from thirteen_qt.ui.together.hosting import HostedTable


class Arrivals:
    def __init__(self, hosting: HostedTable) -> None:
        self._hosting = hosting
        self._tokens = {member.token for member in hosting.table.plan.humans}
        self._asked: set[tuple[int, int]] = set()

    def follow(self, *, is_list_on_show: bool) -> None:
        """Speaks of whatever is new at the table. An open list of its people speaks for itself."""
        hosting, roll = self._hosting, self._hosting.table.roll
        new = {one.player: one.token for one in roll.plan.humans if roll.is_here(one) and one.token not in self._tokens}
        self._tokens.update(new.values())
        for who in roll.people:
            is_news = who.id in new and who.id not in roll.claims and who.kind is Role.GUEST
            if is_news and who.seat is None and not is_list_on_show:
                has_room = len(roll.plan.humans) <= roll.plan.lineup.seats
                words = "together.has_joined" if has_room else "together.has_joined_turns"
                hosting.services.window.toast.say(tr(words, name=isolated(who.name)))
        for guest, claim in roll.claims.items() - self._asked:
            self._asked.add((guest, claim))
            answer = partial(hosting.table.answer_claim, guest)
            hosting.ask_if_same(guest, claim, partial(answer, is_same=True), partial(answer, is_same=False))
