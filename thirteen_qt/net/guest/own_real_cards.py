"""Keeps what a guest has done with their real cards in the open round, until the host's state shows it."""

from dataclasses import dataclass, field, replace

from thirteen_qt.match import commands
from thirteen_qt.match.half_entry import HalfEntry
from thirteen_qt.match.handed_in import HandedIn
from thirteen_qt.match.handing_in import OwnHand
from thirteen_qt.match.view import View
from thirteen_qt.net.protocol.host_messages import HostState
from thirteen_qt.net.protocol.messages import Json

OwnCommand = commands.KeepEntry | commands.HandIn | commands.TakeBack


@dataclass(frozen=True)
class OwnRealCards:
    draft: HalfEntry = field(default_factory=HalfEntry)
    unconfirmed: commands.HandIn | commands.TakeBack | None = None

    def after(self, command: OwnCommand) -> "OwnRealCards":
        if isinstance(command, commands.KeepEntry):
            return replace(self, draft=command.entry)
        return replace(self, unconfirmed=command)

    def following(self, state: HostState) -> "OwnRealCards":
        """Forgets a command that the host has carried out."""
        play = self.unconfirmed.play if isinstance(self.unconfirmed, commands.HandIn) else None
        return replace(self, unconfirmed=None) if play == state.entered else self

    def messages(self, state: HostState) -> list[Json]:
        if isinstance(self.unconfirmed, commands.HandIn):
            return [{"type": "enter", "round": state.round, "play": str(self.unconfirmed.play)}]
        return [{"type": "take_back", "round": state.round}] if self.unconfirmed else []

    def shown_in(self, view: View, seat: int | None) -> View:
        """Adds the draft to a view. A hand counts as in only once the host has it."""
        waited_for = {seat} if self.unconfirmed else set()
        return replace(view, entry=self.draft, ready=view.ready - waited_for, clashing=view.clashing - waited_for)

    def hands(self, state: HostState, view: View) -> list[OwnHand]:
        if self.unconfirmed or state.entered is None or state.seat is None:
            return []
        return [OwnHand(state.seat, HandedIn(view.players[state.seat], state.entered, None), state.clashes)]
