"""Finds every set of cards in a download, and puts the best first."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from thirteen_qt.core.cards import FACES
from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.installer.inspection import CAUSES
from thirteen_qt.installer.loose import names
from thirteen_qt.installer.loose.card_set import OWN_BACK, Art, CardSet, Doubt, Run, runs_of
from thirteen_qt.installer.loose.finding_jokers import is_named_joker, with_left_over_joker, with_named_joker
from thirteen_qt.installer.loose.grid import SEARCH_SIDE, find_grid
from thirteen_qt.installer.loose.pictures import Pictures
from thirteen_qt.installer.loose.pips import settle
from thirteen_qt.installer.loose.sets import file_art, sets_in_files, sets_in_sheet, with_back
from thirteen_qt.render.bitmaps import PhotoError
from thirteen_qt.render.reading import read_image, shape_ids
from thirteen_qt.system.steps import Steps

_MOST_SHEETS, _MOST_SETS, _MOST_UNNAMED, _LONGEST_NAME = 8, 40, 4, 40


@dataclass(frozen=True)
class Download:
    name: str
    sets: list[CardSet]
    """The sets that were found, best first."""
    pictures: Pictures


def find_cards(files: Sequence[Path], root: Path, name: str) -> Steps[Download | None]:
    """Finds the sets among the files, which are all under `root`.

    Raises FieldErrors if the only image cannot be read.
    """
    art, pictures = file_art(files, root), Pictures()
    sets = sets_in_files(art)
    backs = [one for one in art if names.is_back(one.file.stem)]
    may_be_grid = all(one.missing for one in sets)
    for sheet in _possible_sheets(art, sets):
        try:
            found = yield from _sets_on(sheet, may_be_grid=may_be_grid)
        except PhotoError as error:
            if len(art) == 1:
                raise FieldErrors([f"{sheet.label}: {CAUSES[error.cause]}"]) from None
        else:
            sets += [one if one.back else with_back(one, backs) for one in found]
    sets = sorted(sets, key=_merit)[:_MOST_SETS]
    unnamed = [place for place, one in enumerate(sets) if one.doubts][:_MOST_UNNAMED]
    for place in unnamed:
        sets[place] = yield from settle(sets[place], pictures)
    jokers = list(filter(is_named_joker, art))
    for place, one in enumerate(sets):
        on_its_sheet = [spare for spare in one.spare if spare.element and is_named_joker(spare)]
        sets[place] = yield from with_named_joker(one, sets, [*jokers, *on_its_sheet], pictures)
    for place in unnamed:
        if not sets[place].joker:
            sets[place] = yield from with_left_over_joker(sets[place], pictures)
    sets = sorted((one if one.back else replace(one, back=OWN_BACK) for one in sets), key=_merit)
    return Download(_title(name), sets, pictures) if sets else None


def _possible_sheets(art: Sequence[Art], sets: Sequence[CardSet]) -> list[Art]:
    """Returns the largest files that are no card. A sheet that lies among a whole set's files only repeats that set."""
    cards = {one.file for cards in sets for one in cards.faces.values()}
    homes = {one.file.parent for cards in sets if not cards.missing for one in cards.faces.values()}
    others = [one for one in art if one.file not in cards and one.file.parent not in homes]
    return sorted(others, key=lambda one: -one.file.stat().st_size)[:_MOST_SHEETS]


def _sets_on(sheet: Art, *, may_be_grid: bool) -> Steps[list[CardSet]]:
    """Finds the sets on one sheet, by its elements' names or else as a grid. Raises PhotoError."""
    if sheet.kind == "SVG":
        ids = yield from shape_ids(sheet.file)
        if named := sets_in_sheet([Art(sheet.file, f"{sheet.label} #{name}", name) for name in ids]):
            return [replace(one, name=f"{sheet.label} {one.name}".strip()) for one in named]
    if not may_be_grid:
        return []
    lines = [
        [
            cell and Art(sheet.file, f"{sheet.label} ({down}, {across})", cell=cell)
            for across, cell in enumerate(line, 1)
        ]
        for down, line in enumerate(find_grid((yield from read_image(sheet.file, SEARCH_SIDE))), 1)
    ]
    cells = [art for line in lines for art in line if art]
    if not cells:
        return []
    runs = [*_straight_runs(lines), *_straight_runs(list(zip(*lines, strict=True))), *runs_of(cells)]
    unread = CardSet(sheet.label, {}, spare=tuple(cells), doubts=frozenset(Doubt), runs=tuple(dict.fromkeys(runs)))
    return [unread.running(runs[0])]


def _straight_runs(lines: Sequence[Sequence[Art | None]]) -> list[Run]:
    """Returns each block of four lines of thirteen that has no empty cell."""
    blocks = (
        tuple(tuple(filter(None, line[left : left + 13])) for line in lines[top : top + 4])
        for top in range(len(lines) - 3)
        for left in range(len(lines[0]) - 12)
    )
    return [Run(block) for block in blocks if sum(map(len, block)) == len(FACES)]


def _merit(cards: CardSet) -> tuple[object, ...]:
    """Returns a sort key. A whole set that needs no question comes first, then a drawn one, then the most detailed."""
    face, size = next(iter(cards.faces.values())), 0
    is_drawing = face.kind == "SVG" and not face.cell
    with suppress(OSError):
        size = 0 if is_drawing else sum(file.stat().st_size for file in {art.file for art in cards.faces.values()})
    nearness = cards.name.count("/"), len(cards.name), cards.name
    return len(cards.missing), not cards.is_settled, not is_drawing, bool(face.element), -size, nearness


def _title(name: str) -> str:
    """Returns a download's name without what GitHub and a browser add to it."""
    bare = re.sub(r"(-(master|main|gh-pages))?( ?\(\d+\))?$", "", name)
    return "".join(filter(str.isprintable, bare)).strip()[:_LONGEST_NAME].strip() or "Cards"
