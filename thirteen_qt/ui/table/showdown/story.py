"""Plays the showdown's animation in order, and compares the rows."""

from collections.abc import Mapping
from functools import partial
from itertools import permutations

from PySide6.QtCore import QPointF

from thirteen_qt.core.setting import Row, Setting
from thirteen_qt.match import highlights
from thirteen_qt.match.highlights import Feat
from thirteen_qt.match.moods import mood_for
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import row_in_brief
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table import effects
from thirteen_qt.ui.table.items import Caption
from thirteen_qt.ui.table.showdown import moments, sweeps
from thirteen_qt.ui.table.showdown.crew import FADE, ROWS_Z, TAGS_Z, Crew, Script
from thirteen_qt.ui.table.showdown.home_run import home_run
from thirteen_qt.ui.table.showdown.layout import CENTRE
from thirteen_qt.ui.table.showdown.scenery import Points, RowMedal, RowTag, Shade
from thirteen_qt.ui.table.stickers import around

_TURN_DOWN, _GATHER, _BRING, _TURNING, _PAYING, _SPREAD = 150, 200, 240, 820, 620, 300


def tell(crew: Crew, splats: sweeps.Splats) -> Script:
    result, found = crew.result, highlights.moments(crew.result)

    def of(feat: Feat) -> list[highlights.Highlight]:
        return [moment for moment in found if moment.feat is feat]

    yield from _gather(crew)
    for moment in of(Feat.FOUL):
        yield from moments.foul(crew, moment.seat)
        crew.move(moment.seat, partial(crew.story.waiting, moment.seat), 0)
        crew.fade(crew.cards[moment.seat], moment.seat in highlights.turning_order(result, Row.FRONT))
    for moment in of(Feat.NATURAL):
        _promise_natural(crew, moment.seat)
    for row in Row if highlights.turning_order(result, Row.FRONT) else ():
        yield from _compare(crew, row, [moment for moment in found if moment.row is row])
    crew.clear_scenery()
    for moment in of(Feat.NATURAL):
        yield from moments.natural(crew, moment.seat)
    yield from _spread(crew)
    yield from sweeps.volley(crew, of(Feat.SWEEP), splats)
    yield from moments.horse(crew)
    for moment in of(Feat.HOME_RUN):
        yield from home_run(crew, moment)


def _gather(crew: Crew) -> Script:
    crew.pay(())
    for seat in crew.seats:
        crew.table.move_seat(seat, crew.story.seat(seat), _TURN_DOWN + _GATHER)
    if face_up := [item for hand in crew.cards for item in hand if item.card]:
        for item in face_up:
            item.turn_down(_TURN_DOWN)
        yield _TURN_DOWN
    for seat in crew.seats:
        crew.move(seat, partial(crew.story.waiting, seat), _GATHER)
    yield _GATHER


def _promise_natural(crew: Crew, seat: int) -> None:
    """Labels a natural's cards, to say why they stay face down for now."""
    note = Caption(15, look.GOLD_LIGHT)
    note.change(text=tr("showdown.natural_call"), tone="notice")
    crew.fade_in(crew.put(note, around(crew.story.waiting(seat, Row.MIDDLE, 2).rect.center(), 130, 28), TAGS_Z))


def _compare(crew: Crew, row: Row, bonuses: list[highlights.Highlight]) -> Script:
    result, layout, kept = crew.result, crew.story, len(crew.scenery)
    order, tags = highlights.turning_order(result, row), dict[int, RowTag]()
    crew.pop(RowMedal(row), around(CENTRE, 104), TAGS_Z)
    for seat in order:
        crew.move(seat, partial(layout.compared, seat), _BRING, ROWS_Z, row)
        foot = QPointF(layout.row(seat, row).center().x(), layout.row(seat, row).bottom() - 4)
        tags[seat] = crew.put(RowTag(crew.table, seat), around(foot, 220, 32), TAGS_Z)
    crew.fade_in(*tags.values())
    yield _BRING
    leaders, shades = list[int](), dict[int, Shade]()
    for seat in order:
        crew.table.sound("flip")
        crew.turn(seat, row)
        yield 0.8 * _TURNING / len(order)
        play, is_foul = result.plays[seat], result.has_fouled(seat)
        assert isinstance(play, Setting)
        tags[seat].change(made=tr("showdown.foul") if is_foul else row_in_brief(play.rows[row], result.rules.ranking))
        while leaders and highlights.row_rank(result, leaders[0], row) < highlights.row_rank(result, seat, row):
            beaten = leaders.pop(0)
            shades[beaten] = _shade(crew, beaten, row)
            tags[beaten].change(leads=False)
        leaders.append(seat)
        # The first to turn has beaten nobody yet.
        tags[seat].change(leads=seat != order[0] and not is_foul)
        yield 0.2 * _TURNING / len(order)
    # Under a bank the crown is for all who win their duel, and in a tie of all it is nobody's.
    for seat in order:
        tags[seat].change(leads=highlights.leads_row(result, seat, row))
        for item in crew.row(seat, row) if tags[seat].leads else ():
            item.ring(look.GOLD)
    crew.fade((shade for seat, shade in shades.items() if tags[seat].leads), 0)
    if crew.table.animation.sparkle:
        effects.sparkle(crew.table, layout.compared(order[-1], row, row.size // 2).rect)
    for moment in bonuses:
        yield from moments.in_a_row(crew, moment)
    _pay(crew, row, tags)
    yield _PAYING
    crew.clear_scenery(kept, 0.7 * FADE)
    crew.fade((item for seat in order for item in crew.row(seat, row)), 0, 0.7 * FADE)


def _shade(crew: Crew, seat: int, row: Row) -> Shade:
    shade = Shade([item.destination.rect for item in crew.row(seat, row)])
    crew.fade_in(crew.put(shade, shade.frame, TAGS_Z - 1))
    return shade


def _pay(crew: Crew, row: Row, tags: Mapping[int, RowTag]) -> None:
    result = crew.result
    spots = {seat: crew.story.row(seat, row).center() + QPointF(0, 12) for seat in tags}
    crew.table.sound("points")
    crew.pay(paid for paid in result.payments if paid.row is row)
    for seat, spot in spots.items():
        points = result.in_row(seat, row)
        tags[seat].change(mood=mood_for(points))
        crew.pop(Points(points), Points.room(points, spot))
    for winner, loser in permutations(tags, 2):
        if (points := highlights.net(result.between(winner, loser, row), winner)) > 0:
            effects.fly_points(crew.table, points, spots[loser], spots[winner], 0.8 * _PAYING)


def _spread(crew: Crew) -> Script:
    """Lays all the hands out face up, each opening out from the left of its place."""
    yield 0.5 * FADE
    layout = crew.rest
    for seat in crew.seats:
        crew.table.move_seat(seat, layout.seat(seat), _SPREAD)
        for item, face in zip(crew.cards[seat], crew.faces[seat], strict=True):
            item.lay(face)
            item.ring()
        crew.move(seat, lambda row, _, seat=seat: layout.card(seat, row, 0), 0)  # type: ignore[misc]
        crew.move(seat, partial(layout.card, seat), _SPREAD)
        crew.fade_in(*crew.cards[seat])
    yield _SPREAD
