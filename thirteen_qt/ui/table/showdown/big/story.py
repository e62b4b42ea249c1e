"""Tells a big table's round: a ladder for each row, then any naturals, all the sweeps at once, and the horse."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF

from thirteen_qt.core.setting import Row, Setting
from thirteen_qt.match import highlights
from thirteen_qt.match.highlights import Feat
from thirteen_qt.match.ladder import Rung, ladder, row_winners, showpiece
from thirteen_qt.match.moods import mood_for
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import row_in_brief
from thirteen_qt.ui.table import effects
from thirteen_qt.ui.table.showdown import moments
from thirteen_qt.ui.table.showdown.big.crossfire import crossfire
from thirteen_qt.ui.table.showdown.big.ladder import Ladder
from thirteen_qt.ui.table.showdown.big.layout import RungColumns
from thirteen_qt.ui.table.showdown.big.scenery import RowBanner
from thirteen_qt.ui.table.showdown.crew import ROWS_Z, Crew, Script
from thirteen_qt.ui.table.showdown.home_run import home_run
from thirteen_qt.ui.table.stickers import CRIMSON, around

_DEAL, _TURNING, _LAST_TURN, _SORT, _READING, _CLEAR = 220, 420, 230, 420, 1150, 130
_LOTUS_PINK = "#a3246a"


def tell(crew: Crew, order: Sequence[int], you: int | None) -> Script:
    """`order` is that of the lanes before the first row, and `you` the seat whose lane is lit."""
    result, found = crew.result, highlights.moments(crew.result)
    cards = [item for hand in crew.cards for item in hand]
    crew.fade(cards, 0, _CLEAR)
    yield _CLEAR
    crew.hide_cards(cards)
    for seat in (moment.seat for moment in found if moment.feat is Feat.FOUL):
        yield from moments.foul(crew, seat)
        crew.hide_cards(cards)
    lanes = Ladder(crew, order, you)
    crew.fade_in(*lanes.rungs.values())
    for row in Row if highlights.turning_order(result, Row.FRONT) else ():
        yield from _compare(lanes, row)
    for seat in (moment.seat for moment in found if moment.feat is Feat.NATURAL):
        yield from moments.natural(crew, seat)
    crew.hide_cards(cards)
    yield from crossfire(lanes)
    yield from moments.horse(crew)
    crew.clear_scenery(duration=_CLEAR)
    for moment in found:
        if moment.feat in (Feat.HOME_RUN, Feat.MOON_SHOT):
            yield from home_run(crew, moment)
    yield _CLEAR


def _compare(lanes: Ladder, row: Row) -> Script:
    crew, kept = lanes.crew, len(lanes.crew.scenery)
    rungs, winners = ladder(crew.result, row), row_winners(crew.result, row)
    compared = [rung for rung in rungs if rung.place]
    turning = [seat for seat in lanes.order if any(rung.seat == seat for rung in compared)]
    banner = crew.pop(RowBanner(row), lanes.layout.banner, ROWS_Z)
    for seat, lane in lanes.rungs.items():
        if seat in turning:
            lanes.deal(seat, row, _DEAL)
        else:
            lane.change(note=_why_not_compared(crew, seat))
    yield _DEAL
    for count, seat in enumerate(turning):
        if count % 3 == 0:
            crew.table.sound("flip")
        crew.turn(seat, row, apart=10)
        crew.animator.after(_LAST_TURN * 0.7, partial(_name_row, lanes, seat, row))
        yield _TURNING / len(turning)
    yield _LAST_TURN
    lanes.sort([rung.seat for rung in rungs], _SORT, len(winners))
    yield _SORT
    names = tr("finale.and").join(map(crew.name, winners))
    banner.change(call=tr("ladder.on_top", names=names) if winners else tr("ladder.all_equal"))
    for count, rung in enumerate(compared):
        is_tied = sum(other.place == rung.place for other in compared) > 1
        crew.animator.after(20 * count, partial(_rank, lanes, rung, wins=rung.seat in winners, is_tied=is_tied))
    if rare := showpiece(crew.result, row):
        yield 200
        for item in crew.row(rare.seat, row):
            item.tuck(None)
        yield from moments.in_a_row(crew, rare)
        lanes.tuck(rare.seat, row)
    else:
        _cheer(lanes, winners, row)
    _show_paired_flushes(lanes, compared, row)
    lanes.show_points({rung.seat: rung.points for rung in compared})
    yield _READING
    cards = [item for seat in turning for item in crew.row(seat, row)]
    crew.clear_scenery(kept, _CLEAR)
    crew.fade(cards, 0, _CLEAR)
    yield _CLEAR
    crew.hide_cards(cards)
    lanes.blank()


def _why_not_compared(crew: Crew, seat: int) -> str:
    if highlights.natural_of(crew.result, seat):
        return tr("ladder.natural_waits")
    return tr("showdown.foul" if crew.result.has_fouled(seat) else "ladder.not_compared")


def _name_row(lanes: Ladder, seat: int, row: Row) -> None:
    result, play = lanes.crew.result, lanes.crew.result.plays[seat]
    assert isinstance(play, Setting)
    made = tr("showdown.foul") if result.has_fouled(seat) else row_in_brief(play.rows[row], result.rules.ranking)
    feat = highlights.feat_in_row(result, seat, row)
    lanes.rungs[seat].change(made=made, plate=_LOTUS_PINK if feat is Feat.PAIRED_FLUSH else CRIMSON if feat else "")


def _rank(lanes: Ladder, rung: Rung, *, wins: bool, is_tied: bool) -> None:
    place = f"={rung.place}" if is_tied else str(rung.place)
    lanes.rungs[rung.seat].change(place_text=place, wins=wins, mood=mood_for(rung.points))


def _cheer(lanes: Ladder, winners: Sequence[int], row: Row) -> None:
    """Sounds the row's points, and makes more of its winners if they earned a bonus."""
    crew = lanes.crew
    feats = [highlights.feat_in_row(crew.result, seat, row) for seat in crew.seats]
    crew.table.sound(next((feat for feat in (Feat.BONUS, Feat.PAIRED_FLUSH) if feat in feats), "points"))
    for seat in winners:
        room = RungColumns.of(lanes.frames[seat]).cards
        if feats[seat] is Feat.BONUS:
            crew.hop(crew.row(seat, row))
            effects.celebrate(crew.table, room.adjusted(-30, -30, 30, 20), _READING)
        elif crew.table.animation.sparkle:
            effects.sparkle(crew.table, room)


def _show_paired_flushes(lanes: Ladder, rungs: Sequence[Rung], row: Row) -> None:
    for rung in rungs:
        if highlights.feat_in_row(lanes.crew.result, rung.seat, row) is Feat.PAIRED_FLUSH:
            room = RungColumns.of(lanes.frames[rung.seat]).made
            moments.bloom(lanes.crew, rung.seat, row, around(QPointF(room.left() - 14, room.center().y()), 60))
