"""Animates a round's sweeps as one volley. Each has a larger gun, a larger call and a higher sound than the last."""

import math
from collections.abc import Generator, Mapping, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import QPointF

from thirteen_qt.core.scoring import Reason
from thirteen_qt.core.setting import Row
from thirteen_qt.match import highlights
from thirteen_qt.match.moods import Mood
from thirteen_qt.text.language import tr
from thirteen_qt.ui.table import effects
from thirteen_qt.ui.table.showdown.crew import FADE, PROPS_Z, Crew, Script
from thirteen_qt.ui.table.showdown.layout import CENTRE
from thirteen_qt.ui.table.showdown.scenery import Hero, Pellet
from thirteen_qt.ui.table.stickers import Lettering, Prop, around

Splats = Mapping[tuple[int, int], Sequence[Prop]]
"""The marks of each sweep, by its winner and loser."""
PAINTS = ("#ff4f9a", "#3aa8ff", "#ffc531", "#4fdc7a", "#b47cff", "#ff8a3c", "#3fe0d8", "#f4f0e6")
"""The colour of each seat's paint."""
SOUNDS = ("sweep", "second_sweep", "third_sweep")
_CALLS = ("sweep_call", "double_sweep_call", "triple_sweep_call")
_AIM, _BETWEEN_SHOTS, _FLIGHT, _HANDOVER, _LAST_LOOK = 150, 80, 240, 180, 480
_FACE = 80


def volley(crew: Crew, sweeps: Sequence[highlights.Highlight], splats: Splats) -> Script:
    fired = 0
    for seat, own in groupby(sweeps, lambda sweep: sweep.seat):
        losers = [sweep.loser for sweep in own if sweep.loser is not None]
        yield from _spree(crew, seat, losers, splats, fired)
        fired += len(losers)
        yield _HANDOVER if fired < len(sweeps) else _LAST_LOOK
        crew.clear_scenery(duration=FADE / 2 if fired == len(sweeps) else 0)
    if sweeps:
        yield FADE / 2


def _spree(crew: Crew, seat: int, losers: Sequence[int], splats: Splats, earlier: int) -> Script:
    """Animates one seat's sweeps. The gun swings from loser to loser, and their faces line up beside the winner's."""
    gun, faces = None, [crew.pop(Hero(crew.table, seat), around(_in_line_up(0, 2), _FACE), PROPS_Z - 1)]
    crew.table.reactions.show(seat, Mood.PLEASED)
    for count, loser in enumerate(losers):
        heat = min(earlier + count, len(SOUNDS) - 1)
        crew.table.sound(SOUNDS[heat])
        words = tr(f"showdown.{'another_sweep_call' if earlier and not count else _CALLS[count]}")
        others = tr("how.comma").join(map(crew.name, losers[: count + 1]))
        call = Lettering(words, tr("showdown.sweep_note", name=crew.name(seat), others=others))
        height = 100 + 14 * heat
        crew.pop(call, around(CENTRE + QPointF(0, 10 - height / 2), 330 + 45 * heat, height), PROPS_Z + 3)
        faces.append(crew.pop(Hero(crew.table, loser, None), around(_in_line_up(count + 1, count + 2), _FACE)))
        for place, face in enumerate(faces[:-1] if count else ()):
            crew.slide(face, _in_line_up(place, len(faces)), _AIM)
        gun = yield from _shoot(crew, seat, loser, splats[seat, loser], heat, gun)
        faces[-1].change(mood=Mood.DISMAYED)
        crew.table.reactions.show(loser, Mood.DISMAYED)
        crew.pay(paid for paid in highlights.duel(crew.result, seat, loser) if paid.reason is Reason.SWEEP)
        if count + 1 < len(losers):
            call.hide()


def _in_line_up(place: int, count: int) -> QPointF:
    return CENTRE + QPointF((_FACE + 6) * (place - (count - 1) / 2) + (7 if place else -7), 62)


def _shoot(
    crew: Crew, seat: int, loser: int, splats: Sequence[Prop], heat: int, last_gun: Prop | None
) -> Generator[float, None, Prop]:
    """Has a toy gun shoot a ball of paint at each of the loser's rows, and returns the gun."""
    start, target = (crew.rest.card(one, Row.MIDDLE, 2).rect.center() for one in (seat, loser))
    way = (target - start) / math.dist((start.x(), start.y()), (target.x(), target.y()))
    is_leftward, size = way.x() < 0, 1 + 0.22 * heat
    angle = math.degrees(math.atan2(way.y(), way.x())) - (180 if is_leftward else 0)
    gun = crew.put(Prop("popgun", mirrored=is_leftward), around(start, 136 * size), PROPS_Z + 2)
    first_zoom, first_angle = (0.8, last_gun.rotation()) if last_gun else (0.0, angle)
    if last_gun:
        last_gun.hide()

    def aim(progress: float) -> None:
        gun.pose(zoom=first_zoom + (1 - first_zoom) * progress, angle=first_angle + (angle - first_angle) * progress)

    aim(0)
    crew.animator.play(gun, _AIM, aim, easing="back")
    yield _AIM
    for splat in splats:
        crew.animator.play(gun, _BETWEEN_SHOTS, lambda t: gun.pose(start - way * 16 * size * (1 - t), angle=angle))
        path = start + way * 64 * size, splat.frame.center()
        for side, late in ((10, 40), (16, 20), (24, 0)):
            crew.animator.after(late, partial(crew.throw, Pellet(PAINTS[seat]), side * size, *path, _FLIGHT, 34))
        crew.animator.play(splat, 200, partial(_land, splat, 1 + heat / 2), delay=_FLIGHT, easing="back")
        yield _BETWEEN_SHOTS
    yield _FLIGHT - _BETWEEN_SHOTS
    if heat == len(SOUNDS) - 1:
        effects.celebrate(crew.table, around(target, 300, 240), _LAST_LOOK, way="burst")
    return gun


def _land(splat: Prop, splash: float, progress: float) -> None:
    splat.show()
    splat.pose(zoom=1 + splash * (1 - progress))
