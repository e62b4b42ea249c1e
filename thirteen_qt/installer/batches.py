"""Sorts files that were dropped together into groups, each of which is installed as one thing."""

from collections.abc import Sequence
from pathlib import Path

from thirteen_qt.installer.loose import names
from thirteen_qt.packs.file_names import IMAGES, folded, is_litter, is_prose, listing
from thirteen_qt.packs.manifest import MANIFEST_NAMES

_DESCRIPTIONS = (*MANIFEST_NAMES, "index.desktop", "config.txt")
_ONE_SUIT = 13


def batches(paths: Sequence[Path]) -> list[list[Path]]:
    """Groups the paths. Loose images and folders of suits make one deck, and a manifest stands for all beside it."""
    described = {path.parent: path for path in paths if folded(path.name) in _DESCRIPTIONS}
    rest = [path for path in dict.fromkeys(paths) if path.parent not in described]
    parts = [path for path in rest if _is_part_of_a_deck(path)]
    wanted = [path for path in rest if path not in parts and not (is_litter(path.name) or _is_read_me(path))]
    found = [*([path] for path in (*described.values(), *wanted)), *filter(None, [parts])]
    return found or [[path] for path in paths[:1]]


def deck_around(file: Path) -> Path:
    """Returns the folder of the deck that the file is one card of, or else the file itself.

    This lets a player choose a whole deck in a file dialog, which cannot choose a folder.
    """
    folder, suit = file.parent, names.suit_of_folder(file.parent.name)
    beside = [path for path in listing(folder) if path.suffix.lower() in IMAGES]
    cards = [path for path in beside if any(way.doubt < 2 for way in names.readings(path.stem, suit))]
    if file not in cards or len(cards) < _ONE_SUIT:
        return file
    return folder.parent if suit and len(cards) < 2 * _ONE_SUIT else folder


def _is_part_of_a_deck(path: Path) -> bool:
    if path.is_dir():
        is_extra = names.is_back(path.name) or names.is_joker(path.name)
        is_part = is_extra or names.suit_of_folder(path.name) or names.rank_of_folder(path.name)
        return bool(is_part) and not any(folded(child.name) in _DESCRIPTIONS for child in listing(path))
    # An .svgz file is a whole Aisleriot deck, unless it is named as one card.
    is_deck = path.suffix.lower() == ".svgz" and not any(way.doubt == 0 for way in names.readings(path.stem))
    return path.suffix.lower() in IMAGES and (not is_deck or names.is_back(path.stem))


def _is_read_me(path: Path) -> bool:
    return path.is_file() and is_prose(path.name)
