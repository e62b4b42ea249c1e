"""Animates a home run in a ballpark at night. Over seven opponents, the ball flies on to the rabbit in the moon."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF

from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.core.scoring import Reason
from thirteen_qt.match.highlights import Feat, Highlight
from thirteen_qt.match.moods import Mood
from thirteen_qt.text.language import tr
from thirteen_qt.ui.table import effects
from thirteen_qt.ui.table.showdown.crew import BACKDROP_Z, FADE, PROPS_Z, Crew, Script
from thirteen_qt.ui.table.showdown.scenery import NAVY, Backdrop, Hero, Points
from thirteen_qt.ui.table.stickers import Lettering, Prop, around

_BATTER, _HIT, _MOUND = QPointF(-300, 470), QPointF(-110, 400), QPointF(0, 400)
_MOON, _MOON_SIDE = QPointF(0, 118), 240
_GLOVE = _MOON + QPointF(-0.19, -0.11) * _MOON_SIDE


def home_run(crew: Crew, moment: Highlight) -> Script:
    seat, is_moon_shot = moment.seat, moment.feat is Feat.MOON_SHOT
    crew.table.sound(moment.feat)
    crew.fade_in(crew.put(Backdrop(is_ballpark=True), crew.table.sceneRect(), BACKDROP_Z))
    bat = crew.put(Prop("bat"), around(_BATTER + QPointF(50, 10), 380), PROPS_Z)
    hero = crew.pop(crew.hero(seat), around(_BATTER, 140))
    others = [other for other in crew.seats if other != seat]
    step = min(130, 480 / (len(others) - 1))
    spots = (QPointF(step * (place - (len(others) - 1) / 2), 548) for place in range(len(others)))
    fielders = [crew.pop(crew.hero(one, None), around(spot, 64)) for one, spot in zip(others, spots, strict=True)]
    crew.animator.play(bat, 300, lambda progress: bat.pose(angle=-20 - 35 * progress))
    crew.throw(Prop("baseball"), 56, QPointF(480, 330), _HIT, 420, 20)
    yield 320
    crew.animator.play(bat, 240, lambda progress: bat.pose(angle=-55 + 190 * progress))
    yield 100
    crew.fade((item for hand in crew.cards for item in hand), 0, 0)
    ball = crew.put(Prop("baseball"), around(_HIT, 90), PROPS_Z)
    yield from _to_the_moon(crew, ball, fielders) if is_moon_shot else _over_the_fence(crew, ball, fielders)
    crew.fade([bat], 0)
    crew.animator.play(hero, 380, lambda progress: hero.pose(_BATTER + (_MOUND - _BATTER) * progress))
    phrase = "moment.home_run_note" if len(crew.seats) > USUAL_PLAYERS else "showdown.home_run_note"
    note = tr(phrase, name=crew.name(seat), n=len(others))
    if is_moon_shot:
        crew.pop(Lettering(tr("moment.moon_shot_call"), note, NAVY), around(QPointF(0, 268), 820, 126))
    else:
        crew.pop(Lettering(tr("showdown.home_run_call"), note, NAVY), around(QPointF(0, 205), 660, 190))
    crew.pay(paid for paid in crew.result.payments if paid.reason is Reason.HOME_RUN)
    for x in (-280, 280):
        if is_moon_shot:
            effects.celebrate(crew.table, around(QPointF(x, 150), 330, 300), 2200, way="fireworks")
        else:
            effects.celebrate(crew.table, around(QPointF(x, 400), 340, 280), 2200, way="fountain")
    yield 400
    crew.pop(Points(total := crew.gains[seat]), Points.room(total, QPointF(0, 474)))
    yield 1800
    crew.fade((item for hand in crew.cards for item in hand), 1, 0)
    crew.clear_scenery()
    yield FADE


def _over_the_fence(crew: Crew, ball: Prop, fielders: Sequence[Hero]) -> Script:
    def fly(progress: float) -> None:
        ball.pose(_HIT + QPointF(470 * progress, -350 * math.sin(1.75 * progress)), 1 - 0.8 * progress, 900 * progress)

    crew.animator.play(ball, 800, fly)
    yield 520
    crew.fade([ball], 0)
    for fielder in fielders:
        fielder.change(mood=Mood.DISMAYED)


def _to_the_moon(crew: Crew, ball: Prop, fielders: Sequence[Hero]) -> Script:
    """Has each fielder jump for the ball in vain, as it loops up into the rabbit's glove."""

    def fly(progress: float) -> None:
        loop = QPointF(430 * math.sin(math.pi * progress), -90 * math.sin(math.pi * progress**2))
        ball.pose(_HIT + (_GLOVE - _HIT) * progress + loop, 1 - 0.68 * progress, 1080 * progress)

    def jump(fielder: Hero, home: QPointF, progress: float) -> None:
        fielder.pose(home - QPointF(0, 360 * progress * (1 - progress)))
        fielder.change(mood=Mood.DISMAYED if progress > 0.5 else None)

    moon = crew.put(Prop("moon"), around(_MOON, _MOON_SIDE), PROPS_Z - 1)
    crew.fade_in(moon)
    crew.animator.play(ball, 1200, fly, easing="linear")
    for order, fielder in enumerate(fielders):
        leap = partial(jump, fielder, fielder.frame.center())
        crew.animator.play(fielder, 420, leap, delay=80 * order, easing="linear")
    yield 1200
    effects.sparkle(crew.table, around(_GLOVE, 90))
