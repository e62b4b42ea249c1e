"""Puts any round on the table, and watches its showdown to the verdict."""

from dataclasses import dataclass, field, replace

from thirteen_qt.core.scoring import score_round
from thirteen_qt.core.setting import parse_play
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.ui.table.showdown import showdown_for
from thirteen_qt.ui.table.stickers import Lettering, Ribbon

_STEP = 25


@dataclass
class Seen:
    lasted: int = 0
    calls: list = field(default_factory=list)
    sounds: list = field(default_factory=list)
    turned: list = field(default_factory=list)
    """For each card as it shows its face: its seat, its place in the hand, and its height."""


def show_round(table, hands, rules):
    matches = table.game.matches
    matches.start(matches.setup.plan_for(preset("classic"), [1], matches.setup.last_bots[: len(hands) - 1], 10), 7)
    table.keys("A", "Return")
    table.table.settle()
    show_instead(table.table, hands, rules)
    # The keys go to the controller's stage.
    table.game.presenter._controller.stage = table.stage


def show_instead(scene, hands, rules):
    """In place of the showdown that is on the table."""
    result = score_round(list(map(parse_play, hands)), rules)
    known = {name: getattr(result, name) for name in ("rules", "plays", "payments", "totals", "banker")}
    played = replace(scene.stage.played, **known)
    scene.seat_players([seat.player for seat in scene.seats], result.banker)
    scene.conceal()
    scene.play(showdown_for(len(hands))(scene, played, result.totals, "showdown.next_round", coached=False))


def watch(table):
    seen, scene, called = Seen(), table.table, []
    hands = table.stage.crew.cards
    up = {item for hand in hands for item in hand if item.card}
    scene.sounded.connect(seen.sounds.append)
    while not table.stage.is_over:
        called += [item for item in scene.items() if isinstance(item, Lettering | Ribbon) and item not in called]
        before, up = up, {item for hand in hands for item in hand if item.card}
        for seat, hand in enumerate(hands):
            seen.turned += [(seat, hand.index(item), item.destination.height) for item in hand if item in up - before]
        scene.animator.advance(_STEP)
        seen.lasted += _STEP
    scene.animator.finish()
    seen.calls = [(item.text, item.note) for item in called]
    return seen


def show_again_and_skip(table, time):
    """Starts the same showdown again, and skips it after that many milliseconds."""
    scene, stage = table.table, table.stage
    scene.conceal()
    scene.play(type(stage)(scene, stage.played, stage.result.totals, "showdown.next_round", coached=False))
    for _ in range(time // 50):
        scene.animator.advance(50)
    scene.settle()
