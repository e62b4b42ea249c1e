"""Animates the highlights of a showdown. The rarer one is, the longer it lasts and the more of the table it takes."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from thirteen_qt.core.scoring import Reason
from thirteen_qt.core.setting import Row, Setting, find_foul
from thirteen_qt.core.strength import Category, pairs_in_flush
from thirteen_qt.match import highlights
from thirteen_qt.match.highlights import Feat, Highlight
from thirteen_qt.match.moods import Mood, mood_for
from thirteen_qt.text.fouls import foul_note
from thirteen_qt.text.language import tr
from thirteen_qt.text.payments import bonus_call, natural_note
from thirteen_qt.text.phrasing import natural_name, row_in_brief
from thirteen_qt.text.round_news import horse_note
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table import effects
from thirteen_qt.ui.table.card_item import CardItem
from thirteen_qt.ui.table.cloth import SEATS_Z
from thirteen_qt.ui.table.items import Caption
from thirteen_qt.ui.table.layout import PLACES, Pose
from thirteen_qt.ui.table.showdown.crew import BACKDROP_Z, FADE, FEATURED_Z, PROPS_Z, Crew, Script
from thirteen_qt.ui.table.showdown.layout import CENTRE, LARGE_CARD, in_line
from thirteen_qt.ui.table.showdown.scenery import DUSK, JADE, NAVY, PROUD, WATERY, Backdrop, Hero, Sash
from thirteen_qt.ui.table.stickers import Lettering, Prop, around

_PINE = "#06302e"
_LANTERN = 164
HORSE_CARD = Pose(CENTRE.x() - 346, CENTRE.y(), LARGE_CARD)


def in_a_row(crew: Crew, moment: Highlight) -> Script:
    """Animates what one seat made in one row, starting from where its cards lie and leaving them there."""
    assert moment.row is not None
    shows = {
        Feat.PAIRED_FLUSH: _paired_flush,
        Feat.BONUS: _bonus,
        Feat.RARE: _rare,
        Feat.FIVE_OF_A_KIND: _five_of_a_kind,
    }
    crew.table.sound(moment.feat)
    yield from shows[moment.feat](crew, moment.seat, moment.row)


def bloom(crew: Crew, seat: int, row: Row, frame: QRectF) -> None:
    """Has twin lotuses open beside a paired flush, and its twin cards hop."""
    cards = crew.row(seat, row)
    ranks = [item.stands_for.rank for item in cards if item.stands_for]
    crew.hop([item for item, rank in zip(cards, ranks, strict=True) if ranks.count(rank) > 1])
    crew.pop(Prop("lotus"), frame)


def _paired_flush(crew: Crew, seat: int, row: Row) -> Script:
    cards, pairs = crew.story.row(seat, row), pairs_in_flush(highlights.row_rank(crew.result, seat, row)[0])
    call = tr("moment.paired_flush_call" if pairs == 1 else "moment.two_pair_flush_call")
    bloom(crew, seat, row, around(QPointF(cards.center().x() - 164, cards.bottom() - 22), 96))
    _call_under(crew, cards, call, tr("moment.paired_flush_note", name=crew.name(seat)), 900)
    yield 750


def _bonus(crew: Crew, seat: int, row: Row) -> Script:
    cards = crew.story.row(seat, row)
    crew.hop(crew.row(seat, row))
    _call_under(crew, cards, *_bonus_words(crew, seat, row), 1100)
    effects.celebrate(crew.table, cards.adjusted(-30, -50, 30, 20), 1100)
    yield 1050


def _rare(crew: Crew, seat: int, row: Row) -> Script:
    kept, middle, homes = len(crew.scenery), CENTRE + QPointF(0, 66), _homes(crew.row(seat, row))
    unroll(crew, Sash(PROUD), 330)
    crew.move(seat, partial(in_line, middle, step=104), 300, FEATURED_Z, row)
    crew.pop(Lettering(*_bonus_words(crew, seat, row)), around(CENTRE - QPointF(0, 82), 680, 116))
    crew.pop(Hero(crew.table, seat), around(middle - QPointF(52 * row.size + 70, 0), 100))
    yield 340
    crew.hop(crew.row(seat, row))
    effects.celebrate(crew.table, around(CENTRE, 760, 330), 1400)
    yield 1400
    crew.clear_scenery(kept)
    yield from _put_back(homes, 260)


def _five_of_a_kind(crew: Crew, seat: int, row: Row) -> Script:
    """Lowers five lanterns, one after another, and hangs a card from each."""
    kept, homes, top = len(crew.scenery), _homes(crew.row(seat, row)), CENTRE.y() - 232
    unroll(crew, Sash(DUSK), 470)
    for place, item in enumerate(homes):
        hook, late = QPointF(146 * (place - 2), top), 130 * place
        item.setZValue(FEATURED_Z + place)
        item.move(Pose(hook.x(), top + _LANTERN + LARGE_CARD / 2 - 2, LARGE_CARD), 320, delay=late)
        crew.animator.after(150 + late, partial(_light, crew, hook))
    yield 820
    points = crew.result.rules.bonus(row, Category.FIVE_OF_A_KIND)
    note = tr("moment.five_bonus_note" if points else "moment.five_note", name=crew.name(seat), n=points)
    crew.pop(Lettering(tr("moment.five_call"), note, NAVY), around(QPointF(60, top + 380), 590, 136))
    crew.pop(Hero(crew.table, seat), around(QPointF(-306, top + 380), 108))
    effects.celebrate(crew.table, around(CENTRE, 860, 440), 1300)
    yield 1300
    crew.clear_scenery(kept)
    yield from _put_back(homes, 260)


def _light(crew: Crew, hook: QPointF) -> None:
    """Has a lantern grow from its hook, and swing until it hangs still."""
    lantern = crew.put(Prop("lantern"), around(hook + QPointF(0, _LANTERN / 2), _LANTERN), FEATURED_Z - 1)

    def swing(progress: float) -> None:
        zoom, angle = min(1, 0.3 + 4 * progress), 16 * math.sin(3 * math.pi * progress) * (1 - progress)
        down = QPointF(-math.sin(math.radians(angle)), math.cos(math.radians(angle)))
        lantern.pose(hook + down * zoom * _LANTERN / 2, zoom, angle)

    swing(0)
    crew.animator.play(lantern, 700, swing, easing="linear")


def foul(crew: Crew, seat: int) -> Script:
    """Has a teapot pour water over the hand, since the Chinese for a foul is "pouring water".

    The hand is left face down, and faded out.
    """
    play, cards, middle = crew.result.plays[seat], crew.cards[seat], CENTRE + QPointF(-230, 40)
    fault = find_foul(play.rows, crew.result.rules.ranking) if isinstance(play, Setting) else None
    assert fault and isinstance(play, Setting)
    crew.table.sound(Feat.FOUL)
    crew.show_cards(cards)
    unroll(crew, Sash(WATERY), 456)
    crew.move(seat, lambda row, place: in_line(middle + QPointF(0, 56 * (row - 1)), row, place, 52), 280, FEATURED_Z)
    pot = crew.pop(Prop("teapot"), around(middle + QPointF(140, -186), 150))
    yield 280
    crew.turn(seat)
    crew.animator.play(pot, 260, lambda progress: pot.pose(angle=-38 * progress), easing="back")
    note = foul_note(fault, crew.name(seat))
    crew.pop(Lettering(tr("showdown.foul_call"), note, NAVY), around(CENTRE + QPointF(200, 70), 450, 130))
    crew.pop(Hero(crew.table, seat, Mood.DISMAYED), around(CENTRE + QPointF(200, -60), 110))
    for row in (fault.stronger, fault.weaker):
        label = Caption(15)
        label.change(text=row_in_brief(play.rows[row], crew.result.rules.ranking), tone="foul")
        crew.fade_in(crew.put(label, around(middle + QPointF(196, 56 * row - 90), 170, 30), PROPS_Z))
    yield 220
    pour(crew, pot, QRectF(-140, -20, 200, 80).translated(middle), 16)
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


def natural(crew: Crew, seat: int) -> Script:
    def fanned(row: Row, place: int) -> Pose:
        x = 54 * (PLACES.index((row, place)) - 6)
        return Pose(x, 400 + x * x / 2200, LARGE_CARD, x / 19)

    held, cards = highlights.natural_of(crew.result, seat), crew.cards[seat]
    assert held
    lasts = 1500 if held[0] in highlights.COMMON_NATURALS else 3000
    kept = len(crew.scenery)
    crew.table.sound(Feat.NATURAL)
    crew.show_cards(cards)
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
    crew.clear_scenery(kept)
    crew.fade(cards, 0)
    yield FADE / 2


def horse(crew: Crew) -> Script:
    """Has the horse gallop in, and holds its card up beside it."""
    holders = crew.result.horses
    if not any(paid.reason is Reason.HORSE for paid in crew.result.payments):
        return
    kept, face = len(crew.scenery), crew.result.rules.horse
    assert face
    card = crew.cards[holders[0]][crew.faces[holders[0]].index(face)]
    homes, was_shown = _homes([card]), card.isVisible()
    # The scores that it doubles stay in sight.
    crew.put_seats_at(FEATURED_Z)
    crew.show_cards([card])
    card.lay(face)
    card.ring(look.HORSE)
    card.setZValue(FEATURED_Z)
    card.move(HORSE_CARD, 600)
    yield from gallop_in(crew, holders)
    crew.clear_scenery(kept)
    if not was_shown:
        crew.fade([card], 0)
    yield from _put_back(homes, FADE)
    crew.put_seats_at(SEATS_Z)


def gallop_in(crew: Crew, holders: Sequence[int]) -> Script:
    """Has a horse gallop in with those who hold the horse card on its back."""
    payments = [paid for paid in crew.result.payments if paid.reason is Reason.HORSE]
    stop, run_up = CENTRE + QPointF(-150, 8), crew.table.sceneRect().width() / 2
    crew.table.sound("horse")
    unroll(crew, Sash(JADE), 250)
    steed = crew.put(Prop("horse"), around(stop, 250), PROPS_Z)
    riders = [crew.put(crew.hero(seat, None), around(stop, 72), PROPS_Z + 1) for seat in holders]

    def gallop(progress: float) -> None:
        stride = math.sin(3 * math.pi * progress)
        at = stop - QPointF(run_up * (1 - progress) ** 1.6, 20 * abs(stride))
        steed.pose(at, angle=-7 * math.sin(6 * math.pi * progress))
        for place, rider in enumerate(riders):
            rider.pose(at + QPointF(-14 - 54 * place, -52 + 8 * place - 12 * abs(stride)))

    gallop(0)
    crew.animator.play(steed, 600, gallop, easing="linear")
    yield 200
    note = horse_note(list(map(crew.name, holders)))
    crew.pop(Lettering(tr("showdown.horse_call"), note, _PINE), around(CENTRE + QPointF(190, 0), 400, 124))
    yield 400
    crew.pop(Lettering("×2", ""), around(QPointF(stop.x() - 166, CENTRE.y() + 62), 84, 64))
    for seat, rider in zip(holders, riders, strict=True):
        rider.change(mood=mood_for(highlights.net(payments, seat)))
    crew.pay(payments)
    yield 700


def _homes(cards: Sequence[CardItem]) -> dict[CardItem, tuple[Pose, float]]:
    """Notes where those cards lie, and how deep."""
    return {item: (item.destination, item.zValue()) for item in cards}


def _put_back(homes: Mapping[CardItem, tuple[Pose, float]], duration: float) -> Script:
    for item, (pose, _) in homes.items():
        item.move(pose, duration)
    yield duration
    for item, (_, depth) in homes.items():
        item.setZValue(depth)


def _call_under(crew: Crew, cards: QRectF, call: str, note: str, duration: float) -> None:
    effects.call_out(crew.table, call, note, QPointF(cards.center().x(), cards.bottom() - 12), duration)


def _bonus_words(crew: Crew, seat: int, row: Row) -> tuple[str, str]:
    made = highlights.made_in(crew.result, seat, row)
    assert made is not None
    return bonus_call(row, made), tr("showdown.bonus_note", name=crew.name(seat), n=crew.result.rules.bonus(row, made))


def pour(crew: Crew, pot: Prop, onto: QRectF, drops: int) -> None:
    """Sprinkles that area with drops from a tilted teapot."""
    spout = pot.mapToScene(QPointF(9, 57))
    for drop in range(drops):
        landing = onto.topRight() + QPointF(-onto.width() * (drop * 0.618 % 1), onto.height() * (drop % 3) / 2)
        crew.animator.after(45 * drop, partial(crew.throw, Prop("drop"), 26, spout, landing, 420, 45))


def unroll(crew: Crew, sash: Sash, height: float) -> None:
    """Draws a sash across the table from the left."""
    room = crew.table.sceneRect()
    crew.put(sash, QRectF(room.left() - room.width(), CENTRE.y() - height / 2, room.width(), height), BACKDROP_Z)
    crew.animator.play(sash, 220, lambda progress: sash.setX(room.left() - room.width() * (1 - progress)))
