"""Tells cards apart by their pips where their names do not: the number gives the rank, and the shape the suit."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import filterfalse, permutations
from statistics import median_low
from typing import NamedTuple

from PySide6.QtGui import QImage

from thirteen_qt.core.cards import ACE, JACK, Suit
from thirteen_qt.installer.loose.card_set import RANK_ORDERS, Art, CardSet, Doubt, Run
from thirteen_qt.installer.loose.finding_jokers import is_named_joker
from thirteen_qt.installer.loose.pictures import Pictures
from thirteen_qt.installer.loose.pixels import Mask, area, bounds, channels, on_white, solid_part, spans, unlike
from thirteen_qt.render.canvas import SMOOTH
from thirteen_qt.system.paths import RESOURCES
from thirteen_qt.system.steps import Steps

Shape = bytes
_WIDTH, _HEIGHT, _SHAPE_SIDE = 150, 210, 24
_LEAST_COUNTED, _LEAST_LIKENESS, _CLEAR_LEAD = 6, 0.7, 0.08
"""These are the least cards of a suit whose pips must count right, the least likeness of a pip to its suit, and the
least lead of the best order of suits over the next.
"""


class _Look(NamedTuple):
    pips: int = 0
    shape: Shape | None = None
    """This is the shape of the top pip, which stands upright."""
    is_red: bool = False
    ink: float = 0
    """This is the share of the card that is not white."""


def settle(cards: CardSet, pictures: Pictures) -> Steps[CardSet]:
    """Puts the cards in their likeliest order, and keeps only the doubts that the pips do not settle."""
    looks = {}
    for done, art in enumerate(cards.pictures):
        yield done / len(cards.pictures)
        proof = yield from pictures.try_proof(art)
        looks[art] = _look(proof) if proof else _Look()
    run, counted, is_counted = _ranks(cards.runs, looks)
    doubts = cards.doubts - {Doubt.RANKS} if is_counted else cards.doubts
    if Doubt.SUITS in doubts:
        lines = [[looks[art] for art in some or line] for some, line in zip(counted, run.lines, strict=True)]
        suits, is_sure = _suits(lines, (yield from _models(pictures)))
        run, doubts = replace(run, suits=suits), doubts - {Doubt.SUITS} if is_sure and all(counted) else doubts
    laid = replace(cards.running(run), doubts=doubts)
    inkiest = max(filterfalse(is_named_joker, laid.spare), key=lambda art: looks[art].ink, default=None)
    is_back = not laid.back and inkiest and looks[inkiest].ink > 0.6
    return laid.placing(inkiest, None) if is_back else laid


def _ranks(runs: Sequence[Run], looks: Mapping[Art, _Look]) -> tuple[Run, list[list[Art]], bool]:
    """Returns the likeliest run of ranks, the pictures of each line that agree with it, and whether they are enough."""
    ways = [replace(run, ranks=ranks) for run in runs for ranks in RANK_ORDERS]
    counted = {way: [_counted(line, way.ranks, looks) for line in way.lines] for way in ways}
    best = max(ways, key=lambda way: sum(map(len, counted[way])))
    if sum(map(len, counted[best])) < 2 * _LEAST_COUNTED:
        # So few may agree by chance.
        best = max(ways, key=lambda way: _courts_stand_out(way, looks))
    # Pips cannot tell which of four courts to leave out.
    has_rival = any(way != best and counted[way] == counted[best] for way in ways)
    return best, counted[best], min(map(len, counted[best])) >= _LEAST_COUNTED and not has_rival


def _counted(line: Sequence[Art], ranks: str, looks: Mapping[Art, _Look]) -> list[Art]:
    """Lists the pictures that have as many pips as their place in the line says."""
    wanted = (1 if rank == ACE else rank if rank < JACK else -1 for rank in RANK_ORDERS[ranks])
    return [art for art, pips in zip(line, wanted, strict=True) if looks[art].pips == pips]


def _courts_stand_out(run: Run, looks: Mapping[Art, _Look]) -> float:
    """Scores how well the ink grows from the two to the courts. It is rounded, so that a near tie keeps the usual
    order.
    """
    weights = {card: min(card.rank, JACK) - 7.5 if card.rank != ACE else 0 for card in run.faces}
    mean = sum(weights.values()) / len(weights)
    return round(sum((weights[card] - mean) * looks[art].ink for card, art in run.faces.items()), 0)


def _models(pictures: Pictures) -> Steps[dict[Suit, Shape]]:
    models = {}
    for suit in Suit:
        file = RESOURCES / "art" / "suits" / "classic" / f"{suit.name.lower()}.svg"
        models[suit] = _shape(solid_part((yield from pictures.read(Art(file, file.name), 192))))
    return models


def _suits(lines: Sequence[Sequence[_Look]], models: Mapping[Suit, Shape]) -> tuple[tuple[Suit, ...], bool]:
    """Works out the suit of each line of cards, and says whether that is certain."""

    def likeness(line: Sequence[_Look], suit: Suit) -> float:
        if not (shapes := [look.shape for look in line if look.shape is not None]):
            return 0
        usual = [sum(values) / len(shapes) for values in zip(*shapes, strict=True)]
        return sum(map(min, usual, models[suit])) / sum(map(max, usual, models[suit]))

    alike = [{suit: likeness(line, suit) for suit in Suit} for line in lines]
    is_red = [2 * sum(look.is_red for look in line) > len(line) for line in lines]

    def merit(suits: Sequence[Suit]) -> float:
        return sum(alike[at][suit] + (0.3 if is_red[at] == suit.is_red else 0) for at, suit in enumerate(suits))

    best, second, *_ = sorted(permutations(Run.suits), key=merit, reverse=True)
    is_like = all(alike[at][suit] > _LEAST_LIKENESS for at, suit in enumerate(best))
    return best, is_like and merit(best) - merit(second) > _CLEAR_LEAD


def _look(card: QImage) -> _Look:
    planes = channels(on_white(card.scaled(_WIDTH, _HEIGHT, mode=SMOOTH)))[:3]
    ink = area(unlike(planes, [255] * 3, 40, _WIDTH)) / len(planes[0])
    paper = [median_low(plane[::17]) for plane in planes]
    blots = [blot for blot in _blots(unlike(planes, paper, 90, _WIDTH)) if _could_be_a_pip(blot)]
    if not blots:
        return _Look(ink=ink)
    sizes = [sum(end - start for _, start, end in blot) for blot in blots]
    pips = [blot for blot, size in zip(blots, sizes, strict=True) if size > 0.6 * max(sizes)]
    top, alone = min(pips, key=min), [bytearray(_WIDTH) for _ in range(_HEIGHT)]
    for line, start, end in top:
        alone[line][start:end] = b"\1" * (end - start)
    middles = [line * _WIDTH + (start + end) // 2 for line, start, end in top]
    red, green, blue = (median_low(plane[at] for at in middles) for plane in planes)
    return _Look(len(pips), _shape(list(map(bytes, alone))), red > 50 + max(green, blue), ink)


Blot = list[tuple[int, int, int]]
"""A blot is a connected patch of ink. It lists its stretches, each as a line, a start and an end."""


def _blots(ink: Mask) -> list[Blot]:
    blots: dict[int, Blot] = {}
    owner: dict[tuple[int, int, int], int] = {}
    above: Blot = []
    for number, line in enumerate(ink):
        here = [(number, *span) for span in spans(line)]
        for stretch in here:
            touched = {owner[other] for other in above if other[1] < stretch[2] and stretch[1] < other[2]}
            key = max(touched, key=lambda key: len(blots[key]), default=len(owner))
            joining = [stretch, *(piece for other in touched - {key} for piece in blots.pop(other))]
            blots.setdefault(key, []).extend(joining)
            owner.update(dict.fromkeys(joining, key))
        above = here
    return list(blots.values())


def _could_be_a_pip(blot: Blot) -> bool:
    """Says whether a blot could be a pip, and is not the border or the index in a corner."""
    lines, starts, ends = zip(*blot, strict=True)
    width, height = max(ends) - min(starts), max(lines) - min(lines) + 1
    is_solid = sum(ends) - sum(starts) > 0.3 * width * height
    is_inward = abs((min(starts) + max(ends)) / 2 / _WIDTH - 0.5) < 0.33
    return bool(is_solid and is_inward and 0.4 < width / height < 1.8)


def _shape(mask: Mask) -> Shape:
    """Samples a mask's shape, stretched to a small square."""
    box, shares = bounds(mask), [(step + 0.5) / _SHAPE_SIDE for step in range(_SHAPE_SIDE)]
    lines = (mask[box.top() + int(share * box.height())] for share in shares)
    return bytes(line[box.left() + int(share * box.width())] for line in lines for share in shares)
