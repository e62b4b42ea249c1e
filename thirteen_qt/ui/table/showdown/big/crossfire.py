"""Animates all the sweeps of a big table at once. Each leaves a splat, with the sweeper's face, on a lane."""

import math
from functools import partial

from PySide6.QtCore import QPointF

from thirteen_qt.match.ladder import SweepTally, sweep_tallies
from thirteen_qt.match.moods import mood_for
from thirteen_qt.text.language import tr
from thirteen_qt.text.payments import sweep_counts
from thirteen_qt.ui.table.showdown.big.ladder import Ladder
from thirteen_qt.ui.table.showdown.big.layout import RungColumns
from thirteen_qt.ui.table.showdown.crew import TAGS_Z, Crew, Script
from thirteen_qt.ui.table.showdown.scenery import Hero, Pellet
from thirteen_qt.ui.table.showdown.sweeps import PAINTS, SOUNDS
from thirteen_qt.ui.table.stickers import CRIMSON, Lettering, Prop, around

_LINE_UP, _FIRING, _FLIGHT, _READING = 300, 420, 240, 900
_GUN, _SPLAT = 86, 76


def crossfire(lanes: Ladder) -> Script:
    crew, tallies = lanes.crew, sweep_tallies(lanes.crew.result)
    sweepers = [tally for tally in tallies if tally.swept]
    if not sweepers:
        return
    lanes.sort([tally.seat for tally in tallies], _LINE_UP)
    involved = [tally for tally in tallies if tally.swept or tally.swept_by]
    crew.fade((lanes.rungs[tally.seat] for tally in tallies if tally not in involved), 0.45)
    count = sum(len(tally.swept) for tally in sweepers)
    crew.pop(Lettering(tr("ladder.sweeps_call", n=count), ""), lanes.layout.banner.adjusted(0, -3, 0, 5), TAGS_Z)
    yield _LINE_UP
    crew.table.sound(SOUNDS[min(count, len(SOUNDS)) - 1])
    room = RungColumns.of(lanes.frames[0]).cards
    step = min(_SPLAT + 6, (room.width() - _GUN - 10) / len(sweepers))
    for column, tally in enumerate(sweepers):
        x = room.right() - step * (len(sweepers) - column - 0.5)
        _fire(lanes, tally, room.left() + _GUN / 2 - 10, x)
    yield _FIRING + _FLIGHT
    for order, tally in enumerate(involved):
        words = " · ".join(words for words, _ in sweep_counts(tally))
        plate = CRIMSON if tally.swept else ""
        told = partial(lanes.rungs[tally.seat].change, made=words, plate=plate, mood=mood_for(tally.points))
        crew.animator.after(20 * order, told)
    lanes.show_points({tally.seat: tally.points for tally in involved})
    yield _READING


def _fire(lanes: Ladder, tally: SweepTally, gun_x: float, target_x: float) -> None:
    """Has one player's gun swing from loser to loser. However many they are, it takes the same time."""
    crew, home = lanes.crew, QPointF(gun_x, lanes.frames[tally.seat].center().y())
    gun = crew.pop(Prop("popgun"), around(home, _GUN), TAGS_Z + 2)
    for shot, loser in enumerate(sorted(tally.swept, key=lanes.order.index)):
        target = QPointF(target_x, lanes.frames[loser].center().y())
        fired = 120 + (_FIRING - 120) * (shot + 0.5) / len(tally.swept)
        crew.animator.after(fired, partial(_shoot, crew, gun, home, target, PAINTS[tally.seat]))
        crew.pop(Prop("splat", PAINTS[tally.seat]), around(target, _SPLAT), TAGS_Z, delay=fired + _FLIGHT)
        crew.pop(Hero(crew.table, tally.seat), around(target, 38), TAGS_Z + 1, delay=fired + _FLIGHT)
    crew.animator.after(_FIRING + _FLIGHT, partial(_lower, crew, gun, home))


def _lower(crew: Crew, gun: Prop, home: QPointF) -> None:
    aimed = gun.rotation()
    crew.animator.play((gun, "pop"), 200, lambda progress: gun.pose(home, angle=aimed * (1 - progress)))


def _shoot(crew: Crew, gun: Prop, home: QPointF, target: QPointF, paint: str) -> None:
    way = (target - home) / math.dist((home.x(), home.y()), (target.x(), target.y()))
    angle = math.degrees(math.atan2(way.y(), way.x()))
    crew.animator.play((gun, "pop"), 140, lambda progress: gun.pose(home - way * 12 * (1 - progress), angle=angle))
    for side, late in ((12, 25), (22, 0)):
        crew.animator.after(late, partial(crew.throw, Pellet(paint), side, home + way * _GUN / 2, target, _FLIGHT, 20))
