"""Animates the highlights of a showdown. The rarer one is, the longer it lasts and the more of the table it takes."""

import math
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from thirteen_qt.core.scoring import Reason
from thirteen_qt.core.setting import Row, Setting, find_foul
from thirteen_qt.match import highlights
from thirteen_qt.match.highlights import Feat
from thirteen_qt.match.moods import Mood, mood_for
from thirteen_qt.text.fouls import foul_note
from thirteen_qt.text.language import tr
from thirteen_qt.text.payments import bonus_call, natural_note
from thirteen_qt.text.phrasing import natural_name, row_in_brief
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table import effects
from thirteen_qt.ui.table.cloth import SEATS_Z
from thirteen_qt.ui.table.items import Caption
from thirteen_qt.ui.table.layout import PLACES, Pose
from thirteen_qt.ui.table.showdown.crew import BACKDROP_Z, FADE, FEATURED_Z, PROPS_Z, ROWS_Z, Crew, Script
from thirteen_qt.ui.table.showdown.layout import CENTRE, LARGE_CARD, in_line
from thirteen_qt.ui.table.showdown.scenery import JADE, PROUD, WATERY, Backdrop, Hero, Points, Sash
from thirteen_qt.ui.table.stickers import Lettering, Prop, around

_NAVY, _PINE = "#101a4a", "#06302e"


def bonus(crew: Crew, seat: int, row: Row) -> Script:
    cards = crew.story.row(seat, row)
    crew.table.sound(Feat.BONUS)
    crew.hop(crew.row(seat, row))
    effects.call_out(crew.table, *_bonus_words(crew, seat, row), QPointF(cards.center().x(), cards.bottom() - 12), 1100)
    effects.celebrate(crew.table, cards.adjusted(-30, -50, 30, 20), 1100)
    yield 1050


def rare_bonus(crew: Crew, seat: int, row: Row) -> Script:
    kept, middle = len(crew.scenery), CENTRE + QPointF(0, 66)
    crew.table.sound(Feat.RARE)
    _unroll(crew, Sash(PROUD), 330)
    crew.move(seat, partial(in_line, middle, step=104), 300, FEATURED_Z, row)
    crew.pop(Lettering(*_bonus_words(crew, seat, row)), around(CENTRE - QPointF(0, 82), 680, 116))
    crew.pop(Hero(crew.table, seat), around(middle - QPointF(52 * row.size + 70, 0), 100))
    yield 340
    crew.hop(crew.row(seat, row))
    effects.celebrate(crew.table, around(CENTRE, 760, 330), 1400)
    yield 1400
    crew.clear_scenery(kept)
    crew.move(seat, partial(crew.story.compared, seat), 260, FEATURED_Z, row)
    yield 260
    crew.move(seat, partial(crew.story.compared, seat), 0, ROWS_Z, row)


def foul(crew: Crew, seat: int) -> Script:
    """Has a teapot pour water over the hand, since the Chinese for a foul is "pouring water"."""
    play, cards, middle = crew.result.plays[seat], crew.cards[seat], CENTRE + QPointF(-230, 40)
    fault = find_foul(play.rows, crew.result.rules.ranking) if isinstance(play, Setting) else None
    assert fault and isinstance(play, Setting)
    crew.table.sound(Feat.FOUL)
    _unroll(crew, Sash(WATERY), 456)
    crew.move(seat, lambda row, place: in_line(middle + QPointF(0, 56 * (row - 1)), row, place, 52), 280, FEATURED_Z)
    pot = crew.pop(Prop("teapot"), around(middle + QPointF(140, -186), 150))
    yield 280
    crew.turn(seat)
    crew.animator.play(pot, 260, lambda progress: pot.pose(angle=-38 * progress), easing="back")
    note = foul_note(fault, crew.name(seat))
    crew.pop(Lettering(tr("showdown.foul_call"), note, _NAVY), around(CENTRE + QPointF(200, 70), 450, 130))
    crew.pop(Hero(crew.table, seat, Mood.DISMAYED), around(CENTRE + QPointF(200, -60), 110))
    for row in (fault.stronger, fault.weaker):
        label = Caption(15)
        label.change(text=row_in_brief(play.rows[row], crew.result.rules.ranking), tone="foul")
        crew.fade_in(crew.put(label, around(middle + QPointF(196, 56 * row - 90), 170, 30), PROPS_Z))
    yield 220
    spout = pot.mapToScene(QPointF(9, 57))
    for drop in range(16):
        landing = middle + QPointF(60 - 200 * (drop * 0.618 % 1), 40 * (drop % 3) - 20)
        crew.animator.after(45 * drop, partial(crew.throw, Prop("drop"), 26, spout, landing, 420, 45))
    yield 400
    for order, (item, (row, _)) in enumerate(zip(cards, PLACES, strict=True)):
        if row in (fault.stronger, fault.weaker):
            item.move(item.destination.raised(-5 - 5 * (order % 3))._replace(angle=(-7, 5, -3, 8)[order % 4]), 320)
    crew.pay(paid for paid in crew.result.payments if paid.reason is Reason.FOUL and paid.loser == seat)
    yield 1200
    crew.clear_scenery()
    crew.fade(cards, 0)
    yield FADE
    for item in cards:
        item.lay(None)
    crew.move(seat, partial(crew.story.waiting, seat), 0)
    crew.fade(cards, seat in highlights.turning_order(crew.result, Row.FRONT))


def natural(crew: Crew, seat: int) -> Script:
    def fanned(row: Row, place: int) -> Pose:
        x = 54 * (PLACES.index((row, place)) - 6)
        return Pose(x, 400 + x * x / 2200, LARGE_CARD, x / 19)

    held, cards = highlights.natural_of(crew.result, seat), crew.cards[seat]
    assert held
    lasts = 1500 if held[0] in highlights.COMMON_NATURALS else 3000
    crew.table.sound(Feat.NATURAL)
    crew.fade_in(crew.put(Backdrop(is_ballpark=False), crew.table.sceneRect(), BACKDROP_Z))
    crew.move(seat, fanned, 340, FEATURED_Z)
    crew.pop(Hero(crew.table, seat), around(QPointF(0, 100), 110))
    promise = crew.pop(Lettering(tr("showdown.natural_call"), ""), around(QPointF(0, 225), 400, 84))
    yield 350
    crew.turn(seat, apart=48)
    yield 800
    promise.hide()
    payments = [paid for paid in crew.result.payments if paid.reason is Reason.NATURAL and paid.winner == seat]
    note = natural_note(crew.result, seat, crew.name(seat))
    crew.pop(Lettering(natural_name(held[0]), note), around(QPointF(0, 238), 760, 140))
    crew.pay(payments)
    effects.celebrate(crew.table, around(QPointF(0, 260), 860, 460), lasts)
    yield lasts
    crew.clear_scenery()
    crew.fade(cards, 0)
    yield FADE / 2


def home_run(crew: Crew, seat: int) -> Script:
    batter, hit = QPointF(-300, 470), QPointF(-110, 400)
    crew.table.sound(Feat.HOME_RUN)
    crew.fade_in(crew.put(Backdrop(is_ballpark=True), crew.table.sceneRect(), BACKDROP_Z))
    bat = crew.put(Prop("bat"), around(batter + QPointF(50, 10), 380), PROPS_Z)
    hero = crew.pop(Hero(crew.table, seat), around(batter, 140))
    others = [other for other in crew.seats if other != seat]
    spots = (QPointF(130 * (place - (len(others) - 1) / 2), 548) for place in range(len(others)))
    fielders = [
        crew.pop(Hero(crew.table, one, None), around(spot, 64)) for one, spot in zip(others, spots, strict=True)
    ]
    crew.animator.play(bat, 300, lambda progress: bat.pose(angle=-20 - 35 * progress))
    crew.throw(Prop("baseball"), 56, QPointF(480, 330), hit, 420, 20)
    yield 320
    crew.animator.play(bat, 240, lambda progress: bat.pose(angle=-55 + 190 * progress))
    yield 100
    crew.fade((item for hand in crew.cards for item in hand), 0, 0)
    ball = crew.put(Prop("baseball"), around(hit, 90), PROPS_Z)

    def fly(progress: float) -> None:
        ball.pose(hit + QPointF(470 * progress, -350 * math.sin(1.75 * progress)), 1 - 0.8 * progress, 900 * progress)

    crew.animator.play(ball, 800, fly)
    yield 520
    crew.fade((bat, ball), 0)
    for fielder in fielders:
        fielder.change(mood=Mood.DISMAYED)
    crew.animator.play(hero, 380, lambda progress: hero.pose(batter + (QPointF(0, 400) - batter) * progress))
    note = tr("showdown.home_run_note", name=crew.name(seat))
    crew.pop(Lettering(tr("showdown.home_run_call"), note, _NAVY), around(QPointF(0, 205), 660, 190))
    crew.pay(paid for paid in crew.result.payments if paid.reason is Reason.HOME_RUN)
    for x in (-280, 280):
        effects.celebrate(crew.table, around(QPointF(x, 400), 340, 280), 2200, way="fountain")
    yield 400
    crew.pop(Points(total := crew.result.totals[seat]), Points.room(total, QPointF(0, 474)))
    yield 1800
    crew.fade((item for hand in crew.cards for item in hand), 1, 0)
    crew.clear_scenery()
    yield FADE


def horse(crew: Crew, seat: int) -> Script:
    """Has a horse gallop in with the horse card's holder on its back, and holds the card up beside it."""
    card = next(item for item in crew.cards[seat] if item.card == crew.result.rules.horse)
    home, depth = card.destination, card.zValue()
    payments = [paid for paid in crew.result.payments if paid.reason is Reason.HORSE]
    stop, run_up = CENTRE + QPointF(-150, 8), crew.table.sceneRect().width() / 2
    crew.table.sound("horse")
    _unroll(crew, Sash(JADE), 250)
    # The scores that it doubles stay in sight.
    crew.put_seats_at(FEATURED_Z)
    steed = crew.put(Prop("horse"), around(stop, 250), PROPS_Z)
    rider = crew.put(Hero(crew.table, seat, None), around(stop, 72), PROPS_Z + 1)

    def gallop(progress: float) -> None:
        stride = math.sin(3 * math.pi * progress)
        at = stop - QPointF(run_up * (1 - progress) ** 1.6, 20 * abs(stride))
        steed.pose(at, angle=-7 * math.sin(6 * math.pi * progress))
        rider.pose(at + QPointF(-14, -52 - 12 * abs(stride)))

    gallop(0)
    crew.animator.play(steed, 600, gallop, easing="linear")
    card.ring(look.HORSE)
    card.setZValue(FEATURED_Z)
    card.move(Pose(stop.x() - 196, CENTRE.y(), LARGE_CARD), 600)
    yield 200
    words = tr("showdown.horse_call"), tr("showdown.horse_note", name=crew.name(seat))
    crew.pop(Lettering(*words, _PINE), around(CENTRE + QPointF(190, 0), 400, 124))
    yield 400
    crew.pop(Lettering("×2", ""), around(QPointF(stop.x() - 166, CENTRE.y() + 62), 84, 64))
    rider.change(mood=mood_for(highlights.net(payments, seat)))
    crew.pay(payments)
    yield 700
    crew.clear_scenery()
    card.move(home, FADE)
    yield FADE
    card.setZValue(depth)
    crew.put_seats_at(SEATS_Z)


def _bonus_words(crew: Crew, seat: int, row: Row) -> tuple[str, str]:
    made = highlights.made_in(crew.result, seat, row)
    assert made is not None
    return bonus_call(row, made), tr("showdown.bonus_note", name=crew.name(seat), n=crew.result.rules.bonus(row, made))


def _unroll(crew: Crew, sash: Sash, height: float) -> None:
    room = crew.table.sceneRect()
    crew.put(sash, QRectF(room.left() - room.width(), CENTRE.y() - height / 2, room.width(), height), BACKDROP_Z)
    crew.animator.play(sash, 220, lambda progress: sash.setX(room.left() - room.width() * (1 - progress)))
