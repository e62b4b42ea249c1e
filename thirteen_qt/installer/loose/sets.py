"""Sorts named pictures into sets of cards, by what their names share."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from thirteen_qt.core.cards import FACES, Card, Suit
from thirteen_qt.installer.loose import names
from thirteen_qt.installer.loose.card_set import RANK_ORDERS, Art, CardSet, Doubt, Run, runs_of
from thirteen_qt.installer.loose.names import Reading
from thirteen_qt.packs.file_names import IMAGES

FEWEST_CARDS = 20
"""Fewer names than this are no attempt at a deck."""
_MOST_IN_A_RUN, _MOST_SPARE = 64, 60


class _Named(NamedTuple):
    art: Art
    stem: str
    readings: list[Reading]


Claims = dict[Art, Reading]


def file_art(files: Iterable[Path], root: Path) -> list[Art]:
    return [Art(file, file.relative_to(root).as_posix()) for file in files if file.suffix.lower() in IMAGES]


def sets_in_files(pictures: Sequence[Art]) -> list[CardSet]:
    """Sorts files into sets, each named for its folder. An image's label must be its path within the download."""
    groups: dict[tuple[str, str], list[_Named]] = defaultdict(list)
    suit_folders = _suit_folders(pictures)
    for art in pictures:
        home, named = _read_path(art, suit_folders)
        groups[home, art.kind].append(named)
    found = []
    for (home, _), group in groups.items():
        beside = [named for (other, _), some in groups.items() if other == home for named in some]
        sets = _sets_in(group, beside) or _unnamed(group)
        found += [replace(one, name="/".join(filter(None, (home, one.name)))) for one in sets]
    if not any(len(one.faces) == len(FACES) for one in found):
        # The cards may lie in folders by another scheme, such as numbers and courts.
        everything = [named for group in groups.values() for named in group]
        whole = _sets_in(everything, everything) or ([] if found else _unnamed(everything))
        found = whole if _most_cards(whole) > _most_cards(found) else found
    distinct = {frozenset(one.faces.values()): one for one in reversed(found)}
    faces = {art for one in found for art in one.faces.values()}
    backs = [art for art in pictures if art not in faces and _is_back(art)]
    return [with_back(one, backs) for one in reversed(distinct.values())]


def sets_in_sheet(elements: Sequence[Art]) -> list[CardSet]:
    """Sorts an SVG's elements into sets.

    Only clear names count, since a drawing has thousands of ids such as `path12`.
    """
    group = [_Named(art, art.element, names.readings(art.element)) for art in elements]
    group = [one._replace(readings=[way for way in one.readings if way.doubt < 2]) for one in group]
    backs = [art for art in elements if names.is_back(art.element) and not re.search(r"\d", art.element[-1])]
    backs = backs or [art for art in elements if names.is_back(art.element)]
    jokers = tuple(art for art in elements if names.is_only_joker(art.element))[:_MOST_SPARE]
    return [with_back(replace(one, spare=jokers), backs) for one in _sets_in(group, group)]


def _is_back(art: Art) -> bool:
    """Says whether an image is a back, by its name or by that of a folder such as `backs`."""
    *folders, stem = _steps(art)
    in_backs = any(folder.lower() != "b" and names.is_back(folder) for folder in folders[-1:])
    return names.is_back(stem) or (in_backs and not names.is_joker(stem))


def shared_start(*sequences: Sequence[str]) -> int:
    """Counts the letters, or the steps of a path, that all of these begin with."""
    return len(list(takewhile(lambda items: len(set(items)) == 1, zip(*sequences, strict=False))))


def _most_cards(sets: Iterable[CardSet]) -> int:
    return max((len(one.faces) for one in sets), default=0)


def _steps(art: Art) -> tuple[str, ...]:
    return PurePosixPath(art.label).with_suffix("").parts


def _suit_folders(pictures: Iterable[Art]) -> dict[tuple[str, ...], Suit]:
    """Finds the folders that hold one suit. `hearts` counts only beside another suit's, as it may be named for the
    game.
    """
    folders = {_steps(art)[:depth] for art in pictures for depth in range(1, len(_steps(art)))}
    suits = {folder: suit for folder in folders if (suit := names.suit_of_folder(folder[-1]))}
    beside: dict[tuple[str, ...], set[Suit]] = defaultdict(set)
    for folder, suit in suits.items():
        beside[folder[:-1]].add(suit)
    return {folder: suit for folder, suit in suits.items() if len(beside[folder[:-1]]) > 1}


def _read_path(art: Art, suit_folders: Mapping[tuple[str, ...], Suit]) -> tuple[str, _Named]:
    """Returns an image's set and its possible cards. A folder for a suit or a rank names the card, and not the set."""
    *folders, stem = steps = _steps(art)
    suits = [suit_folders.get(steps[: depth + 1]) for depth in range(len(folders))]
    ways = names.readings(stem, next(filter(None, reversed(suits)), None))
    if folders and (not ways or ways[0].doubt) and (rank := names.rank_of_folder(folders[-1])):
        ways = names.readings(stem, rank=rank)
    home = "/".join(folder for folder, suit in zip(folders, suits, strict=True) if not suit)
    return home, _Named(art, stem, ways)


def _sets_in(group: Sequence[_Named], beside: Sequence[_Named]) -> list[CardSet]:
    """Returns a set for each pattern of names that most of a deck shares, or else one of whatever is plainly named."""
    shared = _shared_patterns(group, mask_numbers=False) or _shared_patterns(group, mask_numbers=True)
    taken = {art for claims in shared.values() for art in claims}
    others = [one for one in beside if one.art not in taken]
    start = shared_start(*shared) if len(shared) > 1 else None
    sets = []
    for pattern, claims in (shared or {"": {}}).items():
        one = _completed(claims, others, {named.art for named in group})
        name = "" if start is None else re.sub(f"[{names.RANK_MARK}{names.SUIT_MARK}]", "", pattern[start:])
        if sum(named.art in one.faces.values() for named in group) >= FEWEST_CARDS:
            sets.append(replace(one, name=name))
    return sets


def _shared_patterns(group: Sequence[_Named], *, mask_numbers: bool) -> dict[str, Claims]:
    """Groups the images by the pattern of their names. `mask_numbers` hides a serial number, as in `14_2_of_hearts`."""
    by_pattern: dict[str, Claims] = defaultdict(dict)
    for named in group:
        for way in named.readings:
            pattern = re.sub(r"[0-9]+", "#", way.pattern) if mask_numbers else way.pattern
            by_pattern[pattern].setdefault(named.art, way)

    def cards(claims: Claims) -> int:
        return len({way[:2] for way in claims.values()})

    shared: dict[str, Claims] = {}
    taken: set[Art] = set()
    for pattern, claims in sorted(by_pattern.items(), key=lambda item: -cards(item[1])):
        free = {art: way for art, way in claims.items() if art not in taken}
        if cards(free) > len(FACES) // 2:
            shared[pattern] = free
            taken |= set(free)
    return shared


def _completed(claims: Claims, others: Sequence[_Named], own_kind: set[Art]) -> CardSet:
    """Makes a set from one pattern's images. Cards that it lacks come from the other files, the plainest name first."""
    plain = {one.art: one.readings[0] for one in others if one.readings and one.readings[0].doubt < 2}
    ranks, is_settled = names.counting(way.rank for way in (claims or plain).values())
    bids: dict[Card, list[tuple[tuple[int, ...], Art]]] = defaultdict(list)
    usual = Counter(word for way in (claims or plain).values() for word in way.words)
    for art, way in (plain | claims).items():
        if way.rank in ranks:
            # Among `AS`, `2D` and `KD`, `AD` beats `aceDiamonds`; and `10D` beats `TD`.
            oddness = -sum(usual[word] for word in way.words), way.rank == "T"
            weakness = (art not in claims, art not in own_kind, way.doubt, len(way.pattern), *oddness)
            bids[Card(ranks[way.rank], way.suit)].append((weakness, art))
    best = {
        card: tuple(art for weakness, art in offers if weakness == min(offer[0] for offer in offers))
        for card, offers in bids.items()
    }
    faces = {card: best[card][0] for card in FACES if card in best}
    unused = dict.fromkeys([*claims, *(one.art for one in others if one.art in own_kind)])
    spare = [art for art in unused if art not in faces.values()][:_MOST_SPARE]
    one = CardSet("", faces, spare=tuple(spare), rivals={card: arts for card, arts in best.items() if len(arts) > 1})
    return one if is_settled or one.missing else _with_unsure_ranks(one, claims or plain)


def _with_unsure_ranks(one: CardSet, claims: Claims) -> CardSet:
    suits = tuple(Suit)
    lines = tuple(tuple(one.faces[Card(rank, suit)] for rank in RANK_ORDERS["A-K"]) for suit in suits)
    runs = [Run(lines, suits)]
    fourteenth = {way.suit: art for art, way in claims.items() if way.rank == "14"}
    if len(fourteenth) == len(suits):
        no_knight = tuple((*line[:11], line[12], fourteenth[suit]) for suit, line in zip(suits, lines, strict=True))
        runs.append(Run(no_knight, suits))
    return replace(one, runs=tuple(runs), doubts=frozenset({Doubt.RANKS}))


def _unnamed(group: Sequence[_Named]) -> list[CardSet]:
    """Makes sets of files such as `1.png` to `52.png`, `3_12.png` or `IMG_0412.jpg`, which have only their order to go
    by.
    """
    faces = [one for one in group if not names.is_back(one.stem) and not names.is_joker(one.stem)]
    alike: dict[str, list[Art]] = defaultdict(list)
    for one in faces:
        alike[re.sub(r"[0-9]+", "#", one.stem)].append(one.art)
    sets = []
    numbered = [some for some in alike.values() if len(FACES) <= len(some) <= _MOST_IN_A_RUN]
    for some in numbered or [[one.art for one in faces]]:
        if len(FACES) <= len(some) <= _MOST_IN_A_RUN:
            runs = runs_of(sorted(some, key=_in_number_order))
            every = CardSet("", {}, spare=tuple(one.art for one in group)[: _MOST_IN_A_RUN + _MOST_SPARE])
            sets.append(replace(every, runs=tuple(runs), doubts=frozenset(Doubt)).running(runs[0]))
    return sets


def _in_number_order(art: Art) -> list[tuple[int, str]]:
    pieces = re.findall(r"([0-9]{1,18})|([^0-9]+)", art.label.casefold())
    return [(int(digits or -1), letters) for digits, letters in pieces]


def with_back(one: CardSet, backs: Sequence[Art]) -> CardSet:
    """Gives the set a back: the one in the nearest folder, and of those the most plainly named."""
    face = next(iter(one.faces.values()))

    def remoteness(art: Art) -> tuple[int, bool, bool, int, bool, str]:
        shared = shared_start(_steps(art)[:-1], _steps(face)[:-1])
        name, is_enlarged = re.subn(r"@\dx", "", _steps(art)[-1])
        return -shared, not names.is_back(name), art.kind != face.kind, len(name), not is_enlarged, art.label

    offered = sorted((art for art in backs if art not in one.faces.values()), key=remoteness)[:_MOST_SPARE]
    # Those further off belong to other sets.
    offered = [art for art in offered if remoteness(art)[0] == remoteness(offered[0])[0]]
    spare = dict.fromkeys([*offered[1:], *(art for art in one.spare if art not in offered)])
    return replace(one, back=next(iter(offered), None), spare=tuple(spare))
