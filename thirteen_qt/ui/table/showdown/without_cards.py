"""Celebrates a round that was entered by its order, with the showdown's props and faces in place of cards.

Each kind of highlight gets one short scene, however many players share in it.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from thirteen_qt.core.deal import MAX_PLAYERS
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.scoring import Payment
from thirteen_qt.match.highlights import Feat, Highlight
from thirteen_qt.match.moods import Mood
from thirteen_qt.match.players import Player
from thirteen_qt.match.round_summary import BigHand, summary_of
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.payments import bonus_call
from thirteen_qt.text.phrasing import natural_name
from thirteen_qt.text.round_news import cap_note, listed
from thirteen_qt.ui.table import effects
from thirteen_qt.ui.table.card_picture import CardPicture
from thirteen_qt.ui.table.items import Caption
from thirteen_qt.ui.table.scene import TableScene
from thirteen_qt.ui.table.showdown.crew import BACKDROP_Z, FADE, PROPS_Z, Crew, Script
from thirteen_qt.ui.table.showdown.home_run import home_run
from thirteen_qt.ui.table.showdown.layout import CENTRE
from thirteen_qt.ui.table.showdown.moments import HORSE_CARD, gallop_in, pour, unroll
from thirteen_qt.ui.table.showdown.scenery import DUSK, NAVY, PROUD, WATERY, Backdrop, Hero, Pellet, Sash
from thirteen_qt.ui.table.showdown.sweeps import PAINTS, SOUNDS
from thirteen_qt.ui.table.stickers import Lettering, Prop, around

_READING, _FLIGHT = 1500, 240
_MOST_CALLS, _MOST_NAMED = 3, 2


class CardlessCrew(Crew):
    """Knows a round's players itself, since nobody is seated on the scoreboard's table."""

    def __init__(self, table: TableScene, played: RoundRecord, players: Sequence[Player]) -> None:
        super().__init__(table, played.result, played.totals)
        self.played, self._players = played, players

    @property
    def names(self) -> list[str]:
        return list(map(player_name, self._players))

    def name(self, seat: int) -> str:
        return self.names[seat]

    def hero(self, seat: int, mood: Mood | None = Mood.PLEASED) -> Hero:
        return Hero(self.table, self._players[seat], mood)

    def pay(self, payments: Iterable[Payment]) -> None:
        """Shows nothing, since the scoreboard takes all the points at the end."""


def celebrate(crew: CardlessCrew) -> Script:
    for scene in _scenes(crew):
        yield from scene
        crew.clear_scenery(duration=FADE / 2)
        yield FADE / 2


def _scenes(crew: CardlessCrew) -> Iterator[Script]:
    """Yields the round's scenes in the order of the showdown."""
    summary = summary_of(crew.played)
    if summary.fouls:
        yield _fouls(crew, summary.fouls)
    if summary.big_hands:
        yield _big_hands(crew, summary.big_hands[:_MOST_CALLS])
    if summary.naturals:
        yield _naturals(crew, list(summary.naturals.items())[:_MOST_CALLS])
    if sweeps := {seat: losers for seat, losers in summary.sweeps.items() if seat not in summary.home_runs}:
        yield _sweeps(crew, sweeps)
    for seat in summary.home_runs:
        yield home_run(crew, Highlight(Feat.MOON_SHOT if len(crew.seats) == MAX_PLAYERS else Feat.HOME_RUN, seat))
    if summary.capped:
        yield _cap(crew, list(dict.fromkeys(paid.winner for paid in summary.capped)))
    if summary.horses:
        yield _horse(crew, summary.horses)


def _fouls(crew: CardlessCrew, seats: Sequence[int]) -> Script:
    middle = CENTRE + QPointF(-210, 60)
    crew.table.sound(Feat.FOUL)
    unroll(crew, Sash(WATERY), 330)
    _line_up(crew, seats, middle, 130, 330, Mood.DISMAYED)
    pot = crew.pop(Prop("teapot"), around(middle + QPointF(130, -130), 150))
    crew.pop(Lettering(tr("showdown.foul_call"), listed(crew.names, seats), NAVY), around(QPointF(220, 320), 400, 140))
    yield 240
    crew.animator.play(pot, 260, lambda progress: pot.pose(angle=-38 * progress), easing="back")
    yield 220
    pour(crew, pot, QRectF(-50, -40, 90, 40).translated(middle), 12)
    yield 1000


def _big_hands(crew: CardlessCrew, hands: Sequence[BigHand]) -> Script:
    crew.table.sound(Feat.BONUS)
    unroll(crew, Sash(PROUD), 110 + 120 * len(hands))
    notes = [tr("showdown.bonus_note", name=crew.name(one.seat), n=one.bonus) for one in hands]
    calls = [(one.seat, bonus_call(one.row, one.made), note) for one, note in zip(hands, notes, strict=True)]
    yield from _call_out(crew, calls)


def _naturals(crew: CardlessCrew, naturals: Sequence[tuple[int, Natural]]) -> Script:
    crew.table.sound(Feat.NATURAL)
    crew.fade_in(crew.put(Backdrop(is_ballpark=False), crew.table.sceneRect(), BACKDROP_Z))
    crew.pop(Lettering(tr("showdown.natural_call"), ""), around(QPointF(0, 200 - 60 * len(naturals)), 400, 84))
    worth = dict(crew.played.rules.naturals)
    notes = [tr("showdown.natural_worth", name=crew.name(seat), n=worth[made]) for seat, made in naturals]
    yield 300
    yield from _call_out(crew, [(seat, natural_name(made), notes[n]) for n, (seat, made) in enumerate(naturals)])


def _call_out(crew: CardlessCrew, calls: Sequence[tuple[int, str, str]]) -> Script:
    """Shows each seat's face beside its call and its note, one under the other."""
    height = 150 if len(calls) == 1 else 112
    for place, (seat, call, note) in enumerate(calls):
        y = CENTRE.y() + 122 * (place - (len(calls) - 1) / 2)
        crew.pop(crew.hero(seat), around(QPointF(-300, y), height - 6), delay=160 * place)
        crew.pop(Lettering(call, note), around(QPointF(90, y), 610, height), delay=160 * place)
    effects.celebrate(crew.table, around(CENTRE, 820, 360), _READING)
    yield _READING + 300 * (len(calls) - 1)


def _sweeps(crew: CardlessCrew, sweeps: dict[int, list[int]]) -> Script:
    """Gives each sweeper a line, in which their gun paints the faces of those whom they swept."""
    count, step = sum(map(len, sweeps.values())), min(150, 400 / len(sweeps))
    side, top = min(0.74 * step, 560 / max(map(len, sweeps.values())) - 10), CENTRE.y() + 46 - step * len(sweeps) / 2
    crew.table.sound(SOUNDS[min(count, len(SOUNDS)) - 1])
    unroll(crew, Sash(DUSK), step * len(sweeps) + 150)
    call = tr("showdown.sweep_call") if count == 1 else tr("ladder.sweeps_call", n=count)
    crew.pop(Lettering(call, ""), around(QPointF(0, top - 56), 420, 84))
    for line, (seat, losers) in enumerate(sweeps.items()):
        y = top + step * (line + 0.42)
        _named_face(crew, seat, QPointF(-340, y), side, Mood.PLEASED)
        gun = crew.pop(Prop("popgun"), around(QPointF(-220, y), 1.25 * side), PROPS_Z + 2)
        muzzle = gun.frame.center() + QPointF(0.55 * side, 0)
        for shot, loser in enumerate(losers):
            target = QPointF(140 + min(150, 560 / len(losers)) * (shot - (len(losers) - 1) / 2), y)
            face, fired = _named_face(crew, loser, target, side, None), 300 + 400 * shot / len(losers)
            crew.animator.after(fired, partial(crew.throw, Pellet(PAINTS[seat]), 22, muzzle, target, _FLIGHT, 30))
            splat = around(target + QPointF(-0.34 * side, -0.24 * side), 0.8 * side)
            crew.pop(Prop("splat", PAINTS[seat]), splat, PROPS_Z + 1, delay=fired + _FLIGHT)
            crew.animator.after(fired + _FLIGHT, partial(face.change, mood=Mood.DISMAYED))
    yield 500 + _READING


def _cap(crew: CardlessCrew, seats: Sequence[int]) -> Script:
    crew.table.sound("points")
    unroll(crew, Sash(WATERY), 300)
    _line_up(crew, seats, CENTRE - QPointF(0, 76), 96, 700, Mood.PLEASED)
    in_brief = tr("news.cap_in_brief", n=crew.played.rules.cap, count=len(seats))
    note = cap_note(crew.played, crew.names) if len(seats) <= _MOST_NAMED else in_brief
    crew.pop(Lettering(tr("news.cap_call"), note, NAVY), around(CENTRE + QPointF(0, 56), 860, 130))
    yield 300 + _READING


def _horse(crew: CardlessCrew, holders: Sequence[int]) -> Script:
    crew.pop(CardPicture(crew.table.art, crew.played.rules.horse), HORSE_CARD.rect, PROPS_Z - 1)
    yield from gallop_in(crew, holders)
    yield 300


def _named_face(crew: CardlessCrew, seat: int, centre: QPointF, side: float, mood: Mood | None) -> Hero:
    name = Caption(max(12, round(side / 6)), bold=True)
    name.change(text=crew.name(seat))
    crew.fade_in(crew.put(name, around(centre + QPointF(0, 0.64 * side), 1.2 * side + 8, 0.24 * side), PROPS_Z))
    return crew.pop(crew.hero(seat, mood), around(centre, side))


def _line_up(crew: CardlessCrew, seats: Sequence[int], middle: QPointF, side: float, width: float, mood: Mood) -> None:
    step = min(side + 8, width / len(seats))
    for place, seat in enumerate(seats):
        crew.pop(crew.hero(seat, mood), around(middle + QPointF(step * (place - (len(seats) - 1) / 2), 0), side))
