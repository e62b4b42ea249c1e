"""Works out what one guest may know and do while a round of real cards is entered."""

from thirteen_qt.match import handing_in
from thirteen_qt.match.state import Phase
from thirteen_qt.net.host.roll_call import RollCall
from thirteen_qt.net.protocol.messages import encode
from thirteen_qt.net.protocol.seats import Presence, Role


def may_enter(roll: RollCall, guest: int) -> list[int]:
    """Lists the players whose cards that guest may enter, or take back.

    Those are the guest's own, any that they have entered, and any that the table would otherwise wait for in vain.
    """
    hands = handing_in.hands_by_seat(roll.match) if roll.match else {}
    players = []
    for seat, one in enumerate(roll.seats):
        is_theirs = one.id == guest or (seat in hands and hands[seat].by == guest)
        has_no_phone = one.kind is not Role.GUEST or one.presence is not Presence.HERE
        if is_theirs or (not one.ready and (has_no_phone or roll.waiting.is_long)):
            players.append(one.id)
    return players


def for_one_guest(roll: RollCall, guest: int) -> str:
    """Encodes the `entering` key of a guest's `state`. Of any other hand it tells only a card that clashes."""
    if roll.match is None or roll.view is None or roll.phase != Phase.ENTERING:
        return encode({})
    seated = roll.plan.seated
    hands = [
        {
            "id": own.hand.player,
            "play": str(own.hand.play),
            "clashes": [
                {"card": str(card), "players": [seated[seat] for seat in seats]} for card, seats in own.clashes
            ],
        }
        for own in handing_in.hands_known_to(roll.match, guest)
    ]
    return encode(
        {"entering": {"hands": hands, "clashing": sorted(roll.view.clashing), "may_enter": may_enter(roll, guest)}}
    )
