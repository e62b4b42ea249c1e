"""Makes the host's drop-down lists that say who has a seat, who a guest is, and who else plays at this screen."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QComboBox

from thirteen_qt.net.protocol.seats import Presence, Role, SeatState
from thirteen_qt.plugin_host.bots import unfit_bots
from thirteen_qt.text.isolation import isolated
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import bot_choices, player_name
from thirteen_qt.ui.together.hosting import HostedTable
from thirteen_qt.ui.together.live_panel import LivePanel

_Choice = int | str | None
"""A player's id, a bot's id or NEW_PERSON, or None for nobody."""
_NEW_PERSON = "new"


def free_people(hosting: HostedTable) -> dict[int, str]:
    """Returns the names, by id, of this computer's people who are not at the table."""
    here = {member.player for member in hosting.table.plan.humans}
    return {one.id: player_name(one) for one in hosting.services.saving.roster.people if one.id not in here}


def occupant_field(panel: LivePanel, hosting: HostedTable, seat: int) -> QComboBox:
    """Makes the list of who can have a seat: somebody at the table, one of this computer's people, or a bot."""

    def choose(choice: _Choice) -> None:
        step: Callable[[], object] = partial(controls.remove, seat)
        if isinstance(choice, str):
            step = partial(controls.seat_bot, seat, choice)
        elif choice is not None:
            step = partial(controls.seat, choice, seat)
        is_swap = isinstance(choice, int) and choice in table.plan.seated
        must_go = choice is None or not (is_swap or (member and member.takes_turns))
        if member and member.is_human and must_go and (member.role is Role.GUEST or table.is_playing):
            hosting.ask_to_send_away(state, step)
        elif member and member.is_human and table.phase == "setting":
            hosting.ask_to_replace(state, step)
        else:
            hosting.attempt(step)
        panel.rebuild_soon()

    table, controls = hosting.table, hosting.controls
    state, member = table.seats[seat], table.plan.occupants[seat]
    current: _Choice = None if member is None else state.bot or state.id
    options: dict[_Choice, str] = {None: tr("together.waiting_for_a_guest")}
    for one in table.people:
        may_move = one.presence is not Presence.LEFT and (one.seat is None or not table.is_playing)
        if one.kind is not Role.BOT and (may_move or one.id == state.id):
            options[one.id] = _labelled(one)
    options |= {key: tr("together.here", name=name) for key, name in free_people(hosting).items() if key != current}
    bots, deck = hosting.services.addons.plugins.all_bots(wait=False), table.options.rules.deck(len(table.seats))
    if not table.roll.has_real_cards:
        options |= {key: tr("match.computer", name=name) for key, name in bot_choices(bots, deck).items()}
    options.setdefault(current, state.name)
    box = panel.drop_down(f"sitter:{seat}", options, current, choose, barred=unfit_bots(bots, deck))
    box.setAccessibleName(tr("match.seat", n=seat + 1))
    return box


def identity_field(panel: LivePanel, hosting: HostedTable, guest: SeatState, place: int) -> QComboBox:
    """Makes the list that says who a guest is: only a guest, one of this computer's people, or somebody from before."""

    def make_person() -> None:
        hosting.controls.make_person(guest.id)
        hosting.services.window.toast.say(tr("together.now_a_person", name=isolated(guest.name)))

    def choose(who: _Choice) -> None:
        if isinstance(who, str):
            hosting.attempt(make_person)
        elif who is not None and table.plan.member(who):
            hosting.ask_if_same(guest.id, who, partial(hosting.controls.identify, guest.id, who), None)
        else:
            hosting.attempt(hosting.controls.identify, guest.id, who)
        panel.rebuild_soon()

    table, member = hosting.table, hosting.table.plan.member(guest.id)
    current = None if member is None or member.guest == guest.id else guest.id
    busy = {one.id for one in table.people if one.kind is Role.GUEST and one.presence is Presence.HERE} | {guest.id}
    options: dict[_Choice, str] = {None: tr("together.just_a_guest")}
    for other in map(table.store.identity_of, table.identities.others(table.plan)):
        if other.kind is not Role.BOT and (other.id == current or other.id not in busy):
            options[other.id] = tr("together.plays_as", name=isolated(other.name))
    if guest.person is None:
        options[_NEW_PERSON] = tr("together.new_person")
    box = panel.drop_down(f"tie:{place}", options, current, choose)
    box.setAccessibleName(f"{guest.name}: {tr('together.record')}")
    box.setToolTip(tr("together.tie_note"))
    return box


def newcomer_field(panel: LivePanel, hosting: HostedTable, add_person: Callable[[], object]) -> QComboBox:
    """Makes the list that brings one more of this computer's people to the table. `add_person` asks for a new one."""

    def choose(who: _Choice) -> None:
        if isinstance(who, int):
            hosting.attempt(hosting.controls.add_person, who)
        else:
            add_person()
        panel.rebuild_soon()

    options: dict[_Choice, str] = {None: tr("together.add_here")}
    options |= {key: tr("together.here", name=name) for key, name in free_people(hosting).items()}
    box = panel.drop_down("newcomer", options | {_NEW_PERSON: tr("together.somebody_new")}, None, choose)
    box.setAccessibleName(tr("together.add_here"))
    box.setEnabled(not hosting.table.plan.is_full)
    return box


def _labelled(who: SeatState) -> str:
    return tr("together.here", name=isolated(who.name)) if who.kind is Role.HOST else isolated(who.name)
