"""Reads the decks of KDE's card games, Aisleriot and PySolFC."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtGui import QImage

from thirteen_qt.core.cards import ACE, FACES, JACK, JOKER, KING, QUEEN, Card, Suit
from thirteen_qt.formats.encoding import NotTextError, decode
from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.formats.names import Names
from thirteen_qt.installer.inspection import CAUSES
from thirteen_qt.installer.loose.best_joker import MOST_JOKERS, best_joker
from thirteen_qt.installer.loose.names import is_coloured, is_only_joker
from thirteen_qt.packs.file_names import child_named, listing, locate
from thirteen_qt.render.bitmaps import MAX_SIDE, PhotoError
from thirteen_qt.render.reading import Cell, read_image, read_shape, shape_ids
from thirteen_qt.system.steps import WAITING, Steps

SIDES: tuple[Card | None, ...] = (*FACES, None)
_KDE, _PYSOL = "index.desktop", "config.txt"
_SHEETS = (".svgz", ".svg")
_SIDE, _MAX_DESCRIPTION = 700, 1 << 18
_COURTS = {JACK: "jack", QUEEN: "queen", KING: "king"}
_AISLERIOT_LINES = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES)
_AISLERIOT_LAST_LINE = ("joker_black", "joker_red", "back")

DrawSide = Callable[[Card | None], Steps[QImage]]
"""Draws a face, the joker or the back. Where a deck has no joker, that is a null image."""


@dataclass(frozen=True)
class ForeignDeck:
    game: str
    name: Names
    path: Path
    open: Callable[[], Steps[DrawSide]]
    """Opens the deck and returns the function that draws each side. Both raise FieldErrors."""
    files: Callable[[], list[Path]]
    """Lists its description and its images. Call it only once the deck has opened."""


def recognise(path: Path) -> ForeignDeck | None:
    """Takes a deck's folder, or the file that describes it. Raises FieldErrors for a description that is wrong."""
    if path.is_file() and path.suffix.lower() in _SHEETS and not child_named(path.parent, _KDE):
        name = {"en": path.stem.replace("_", " ").title()}
        return ForeignDeck("Aisleriot", name, path, lambda: _open_sheet(path), lambda: [path])
    folder = path.parent if path.name.lower() in (_KDE, _PYSOL) or path.suffix.lower() in _SHEETS else path
    if description := child_named(folder, _KDE):
        return _kde(folder, _read(description))
    if description := child_named(folder, _PYSOL):
        return _pysol(folder, _read(description))
    return None


def installed_decks() -> list[ForeignDeck]:
    """Returns the playable decks that other games keep on this computer."""
    home = Path.home()
    shares = [os.environ.get("XDG_DATA_HOME") or str(home / ".local/share")]
    shares += (os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(os.pathsep)
    within = ("carddecks", "aisleriot/cards", "PySolFC", "pysolfc", "games/pysolfc")
    places = [Path(share, place) for share in shares for place in within] + [home / ".PySolFC/cardsets"]
    if roaming := os.environ.get("APPDATA"):
        places.append(Path(roaming, "PySolFC/cardsets"))
    found: dict[tuple[str, str], ForeignDeck] = {}
    for path in (path for place in places for path in listing(place)):
        try:
            deck = recognise(path)
        except FieldErrors:
            continue
        if deck:
            found.setdefault((deck.game, path.name), deck)
    return list(found.values())


def _read(file: Path) -> list[str]:
    try:
        if not _inside(file.parent, file.name, file.name).is_file() or file.stat().st_size > _MAX_DESCRIPTION:
            raise FieldErrors([f"{file.name}: is not a deck's description"])
        return [line.strip() for line in decode(file.read_bytes()).splitlines()]
    except (OSError, NotTextError) as error:
        raise FieldErrors([f"{file.name}: {error}"]) from error


def _inside(folder: Path, name: str, where: str) -> Path:
    try:
        return locate(folder, name)
    except ValueError as error:
        raise FieldErrors([f"{where}: {error}"]) from error


def _kde(folder: Path, lines: list[str]) -> ForeignDeck:
    keys = {key.strip(): value.strip(' \t"') for key, _, value in (line.partition("=") for line in reversed(lines))}
    if "[KDE Backdeck]" not in keys or not keys.get("SVG"):
        raise FieldErrors([f"{_KDE}: has no [KDE Backdeck] group with an SVG key"])
    translated = {language: name for language in ("zh_TW", "zh_CN") if (name := keys.get(f"Name[{language}]"))}
    sheet = _inside(folder, keys["SVG"], f"{_KDE}, SVG")
    names = {"en": keys.get("Name") or folder.name, **translated}
    return ForeignDeck("KDE", names, folder, lambda: _open_sheet(sheet), lambda: [locate(folder, _KDE), sheet])


def _number(card: Card) -> int:
    return 1 if card.rank == ACE else card.rank


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except PhotoError as error:
        raise FieldErrors([f"{name} {CAUSES[error.cause]}"]) from error


def _open_sheet(file: Path) -> Steps[DrawSide]:
    if not file.is_file():
        raise FieldErrors([f"{file.name}: is not a file"])
    with _naming(f"{file.name}:"):
        present = set((yield from shape_ids(file)))

    def ids(form: str) -> dict[Card | None, str]:
        named: dict[Card | None, str] = {
            card: form.format(rank=_COURTS.get(card.rank, _number(card)), suit=card.suit.name.lower()[:-1])
            for card in FACES
            if card.suit
        }
        return {**named, None: "back"}

    aisleriot = ids("{suit}_{rank}")
    names = max(aisleriot, ids("{rank}_{suit}"), key=lambda names: len(present & set(names.values())))
    missing = [name for name in names.values() if name not in present]
    if len(missing) > len(FACES) - 1:
        raise FieldErrors([f"{file.name}: is not a deck of KDE or Aisleriot: none of its shapes is named as a card"])
    if missing:
        raise FieldErrors([f"{file.name}: has no card {name}" for name in missing])

    cells = _aisleriot_cells(aisleriot) if names is aisleriot else {}
    # Aisleriot has fixed names for its jokers, and there a shape called only `joker` is a piece of both.
    jokers = [name for name in sorted(present) if is_only_joker(name) and (name in cells or not cells)]

    def read(name: str) -> Steps[QImage]:
        with _naming(f"{file.name}: the card {name}"):
            return (yield from read_shape(file, name, _SIDE, cells.get(name)))

    return _drawing(read, names, jokers)


def _aisleriot_cells(names: dict[Card | None, str]) -> dict[str, Cell]:
    """Returns each shape's cell in Aisleriot's 13 × 5 grid. Aisleriot shows only that, whatever the shape covers."""
    places = {names[card]: (_number(card) - 1, _AISLERIOT_LINES.index(card.suit)) for card in FACES}
    places |= {name: (column, 4) for column, name in enumerate(_AISLERIOT_LAST_LINE)}
    return {name: (column / 13, line / 5, 1 / 13, 1 / 5) for name, (column, line) in places.items()}


def _drawing(read: Callable[[str], Steps[QImage]], names: dict[Card | None, str], jokers: Sequence[str]) -> DrawSide:
    """Returns the function that draws each side by its name, and as the joker the best of those that can be read."""

    def draw(side: Card | None) -> Steps[QImage]:
        if side != JOKER:
            return (yield from read(names[side]))
        images = {}
        for name in sorted(jokers, key=is_coloured, reverse=True)[:MOST_JOKERS]:
            with suppress(FieldErrors):
                images[name] = yield from read(name)
        best = best_joker(images, (yield from read(names[FACES[0]]))) if images else None
        return images[best] if best else QImage()

    return draw


def _pysol(folder: Path, lines: list[str]) -> ForeignDeck:
    head = [field.strip() for field in (lines or [""])[0].split(";")]
    if head[0] != "PySolFC solitaire cardset" and head[0] != "PySol solitaire cardset":
        raise FieldErrors([f"{_PYSOL}, line 1: does not begin a PySolFC cardset"])
    if len(lines) < 6:
        raise FieldErrors([f"{_PYSOL}: is cut short; it has {len(lines)} of 6 lines"])
    # Below version 3 there is no more on the line, and every set is French GIFs.
    suffix, kind = head[2:4] if len(head) >= 4 else (".gif", "1")
    if kind != "1":
        raise FieldErrors([f"{_PYSOL}, line 1: type {kind} is not a deck of 52 French-suited cards, which is type 1"])

    def file_names() -> dict[Card | None, str]:
        names: dict[Card | None, str] = {card: f"{_number(card):02}{card.suit}{suffix}" for card in FACES}
        backs = [name for name in re.split(r"\s*;\s*", f"{lines[4]};{lines[5]}") if name]
        names[None] = next((name for name in backs if child_named(folder, name)), lines[4] or "the back")
        return names

    def jokers() -> list[str]:
        found = (child_named(folder, f"{number:02}z{suffix}") for number in (1, 2))
        return [file.name for file in found if file and file.is_file() and not file.is_symlink()]

    def files() -> list[Path]:
        return [_inside(folder, name, _PYSOL) for name in (_PYSOL, *file_names().values(), *jokers())]

    def open_files() -> Steps[DrawSide]:
        yield WAITING
        names = file_names()
        if missing := [name for name in names.values() if not child_named(folder, name)]:
            raise FieldErrors([f"{name}: is missing" for name in missing])

        def read(name: str) -> Steps[QImage]:
            with _naming(f"{name}:"):
                return (yield from read_image(_inside(folder, name, _PYSOL), MAX_SIDE))

        return _drawing(read, names, jokers())

    return ForeignDeck("PySolFC", {"en": lines[1].partition(";")[2].strip() or folder.name}, folder, open_files, files)
