"""Makes the host's drop-down lists that choose who has a seat, and which person a guest plays as."""

from PySide6.QtWidgets import QComboBox

from thirteen_qt.net.host.table import Table
from thirteen_qt.net.protocol.seats import Role
from thirteen_qt.plugin_host.bots import unfit_bots
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import bot_choices, player_name
from thirteen_qt.ui.together.hosting import HostedTable
from thirteen_qt.ui.together.live_panel import LivePanel

_Occupant = int | str | None
"""A choice in the list: a person's id, a bot's id, or None for an open seat."""


def free_people(panel: LivePanel, table: Table, seat: int | None = None) -> dict[int, str]:
    """Returns the names, by id, of this computer's people who have no other seat."""
    taken = {state.person for state in table.people if seat is None or state.seat != seat}
    people = panel.online.services.saving.roster.people
    return {person.id: player_name(person) for person in people if person.id not in taken}


def occupant_field(panel: LivePanel, hosting: HostedTable, seat: int) -> QComboBox:
    """Makes the list of who can have a seat. It is not for a guest's seat, where one arrow key would send them away."""

    def choose(occupant: _Occupant) -> None:
        if occupant is None:
            online.attempt(hosting.controls.remove, seat)
        elif isinstance(occupant, str):
            online.attempt(hosting.controls.seat_bot, seat, occupant)
        else:
            online.attempt(hosting.controls.seat, occupant, seat)
        panel.rebuild_soon()

    online, table, state = panel.online, hosting.table, hosting.table.seats[seat]
    bots, deck = online.services.addons.plugins.all_bots(wait=False), table.options.rules.deck(len(table.seats))
    current = {Role.HOST: state.person, Role.BOT: state.bot}.get(state.kind)
    options: dict[_Occupant, str] = {None: tr("together.waiting_for_a_guest")}
    options |= {key: tr("together.here", name=name) for key, name in free_people(panel, table, seat).items()}
    options |= {key: tr("match.computer", name=name) for key, name in bot_choices(bots, deck).items()}
    options.setdefault(current, state.name)
    box = panel.drop_down(f"sitter:{seat}", options, current, choose, barred=unfit_bots(bots, deck))
    box.setAccessibleName(tr("match.seat", n=seat + 1))
    return box


def tie_field(panel: LivePanel, hosting: HostedTable, seat: int) -> QComboBox:
    """Makes the list that counts a guest as one of this computer's people."""

    def choose(person: int | None) -> None:
        panel.online.attempt(hosting.controls.identify, state.id, person)
        panel.rebuild_soon()

    table, state = hosting.table, hosting.table.seats[seat]
    options: dict[int | None, str] = {None: tr("together.just_a_guest")}
    options |= {key: tr("together.plays_as", name=name) for key, name in free_people(panel, table, seat).items()}
    options.setdefault(state.person, state.name)
    box = panel.drop_down(f"tie:{seat}", options, state.person, choose)
    box.setAccessibleName(f"{state.name}: {tr('together.record')}")
    box.setToolTip(tr("together.tie_note"))
    return box
