"""Turns what a player gives (a pack, another game's deck, or loose card images) into a folder with a manifest."""

import errno
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.installer.converting import convert
from thirteen_qt.installer.inspection import inspect_pack
from thirteen_qt.installer.loose.building import build, own_id, plain_id
from thirteen_qt.installer.loose.card_set import CardSet
from thirteen_qt.installer.loose.finding import Download, find_cards
from thirteen_qt.installer.other_games import ForeignDeck, recognise
from thirteen_qt.packs.archive import ARCHIVES, bare_name, is_archive, unpack
from thirteen_qt.packs.catalogue import BUILT_IN
from thirteen_qt.packs.file_names import IMAGES, child_named, files_under, folded, listing
from thirteen_qt.packs.folder import WRAPPERS, pack_folders_in
from thirteen_qt.packs.manifest import MANIFEST, MANIFEST_NAMES, Pack, manifest_in
from thirteen_qt.packs.used_files import notices, remember_card_files
from thirteen_qt.system.paths import plugins_folder
from thirteen_qt.system.steps import Steps, as_part, on_a_thread

_FULL = (errno.ENOSPC, errno.EDQUOT)


class DiskFault(FieldErrors):
    """What was given may be sound, but the game could not write it."""

    def __init__(self, error: OSError) -> None:
        is_full = error.errno in _FULL
        self.error = OSError(errno.ENOSPC, error.strerror) if is_full else error
        advice = "the disk is full; free some space and try again"
        super().__init__([advice if is_full else f"{plugins_folder()} cannot be written ({error.strerror})"])


@contextmanager
def as_fault() -> Iterator[None]:
    """Turns an OSError in the block into FieldErrors, in words for the player."""
    try:
        yield
    except OSError as error:
        path = Path(error.filename) if isinstance(error.filename, str | Path) else None
        is_ours = path and plugins_folder() in (path, path.parent) and error.errno in (errno.EACCES, errno.EROFS)
        if is_ours or error.errno in _FULL:
            raise DiskFault(error) from error
        raise FieldErrors([f"{f'{path.name}: ' if path else ''}{error.strerror or error}"]) from error


def checked(source: Path, scratch: Path, *, is_installed: bool = False) -> Steps[Pack]:
    """Turns `source` into a checked pack with no questions. Raises FieldErrors with all that is wrong."""
    staging = Staging([source], scratch, is_installed=is_installed)
    yield from staging.look()
    return (yield from staging.pack())


class Staging:
    """Turns what a player gave into a pack: call `look`, and then `pack`. Each raises FieldErrors."""

    def __init__(self, sources: Sequence[Path], scratch: Path, *, is_installed: bool = False) -> None:
        """Several sources are the pieces of one deck.

        `is_installed` says that they already lie in the plugins folder.
        """
        self.sources, self.scratch, self._is_installed = sources, scratch, is_installed
        self._found: Path | Download | None = None
        self._folder: Path | None = None
        """The one folder that was given, or that an archive was unpacked to."""

    def look(self) -> Steps[Download | None]:
        """Returns the cards that it found, unless a manifest or another game says which is which."""
        with as_fault():
            self._found = yield from on_a_thread(self._find())
        return self._found if isinstance(self._found, Download) else None

    def pack(self, cards: CardSet | None = None, name: str = "") -> Steps[Pack]:
        """Returns the checked pack. Without `cards` it takes the best set of loose images, if that is beyond doubt."""
        assert self._found
        with as_fault():
            if isinstance(self._found, Download):
                folder = yield from as_part(on_a_thread(self._build(self._found, cards, name)), 0, 0.4)
                pack = yield from as_part(inspect_pack(folder, is_installed=self._is_installed), 0.4, 1)
            else:
                pack = yield from inspect_pack(self._found, is_installed=self._is_installed)
        if pack.id == BUILT_IN:
            raise FieldErrors([f'{MANIFEST}: id: "{BUILT_IN}" belongs to the game\'s own art; choose another'])
        return pack

    def _build(self, download: Download, cards: CardSet | None, name: str) -> Steps[Path]:
        if not cards and (faults := download.sets[0].faults()):
            raise FieldErrors(faults)
        cards, folder = cards or download.sets[0], self.scratch / ".built"
        # Images that stay in the plugins folder may be edited, and the player's choice must outlast that.
        pack_id = plain_id(download.name) if self._is_installed else own_id(download.name, cards)
        yield from build(cards, download.pictures, name or download.name, pack_id, folder)
        # Where no name tells which card is which, the others of the row are needed to count to it.
        arts = cards.pictures if cards.runs else [*cards.faces.values(), *filter(None, [cards.back, cards.joker])]
        self._note_sources([art.file for art in arts], folder)
        return folder

    def _note_sources(self, sources: Iterable[Path], pack_folder: Path) -> None:
        """Gives a pack that the game made the licence and read-me of its sources, and tells backups which they are."""
        if not self._folder:
            return
        files = {file.absolute() for file in sources if file.absolute().is_relative_to(self._folder)}
        if self._is_installed:
            remember_card_files(self._folder, files)
        # Of two with one name, the one that lies nearer to the images is copied last, and stays.
        for file in sorted(notices(self._folder, files), key=lambda file: len(file.parts)):
            shutil.copyfile(file, pack_folder / file.name)

    def _find(self) -> Steps[Path | Download]:
        if absent := [source for source in self.sources if not source.exists()]:
            which = f"{absent[0].name}: " if len(self.sources) > 1 else ""
            raise FieldErrors([f"{which}there is no such file or folder"])
        if len(self.sources) > 1:
            files = [file for source in self.sources for file in _files_of(source)]
            return (yield from _loose(files, _folder_of(files).name))
        source = self.sources[0]
        if source.is_file() and folded(source.name) in MANIFEST_NAMES:
            return source.parent
        name = source.resolve().name if source.is_dir() else bare_name(source)
        for depth in range(2):
            # Some sites wrap an archive in another.
            if archive := _only_archive(source):
                source = self.scratch / str(depth) / bare_name(archive).strip(". ").ljust(1, "_")
                yield from unpack(archive, source)
        self._folder = source.absolute() if source.is_dir() else None
        described = self._described(source)
        if isinstance(described, ForeignDeck):
            return (yield from self._converted(described, name))
        return described or (yield from _loose(_files_of(source), name))

    def _described(self, source: Path) -> Path | ForeignDeck | None:
        packs = pack_folders_in(source)
        if len(packs) > 1:
            names = ", ".join(pack.name for pack in packs)
            raise FieldErrors([f"it holds several packs ({names}); add each on its own"])
        if packs:
            return packs[0]
        level = [source]
        for _ in range(WRAPPERS):
            if len(level) == 1 and self._may_be_foreign(level[0]) and (deck := recognise(level[0])):
                return deck
            children = [child for folder in level for child in listing(folder) if not child.is_symlink()]
            level = [child for child in children if child.is_dir()][:50] or [c for c in children if c.suffix == ".svgz"]
        return None

    def _may_be_foreign(self, path: Path) -> bool:
        """Says whether this may be another game's deck. The name is not enough: any download may have an .svg or
        config.txt.
        """
        if path.suffix.lower() == ".svg" and path.is_file():
            return self._is_installed or "aisleriot" in path.parts or bool(child_named(path.parent, "index.desktop"))
        if (config := child_named(path, "config.txt")) and config.is_file() and not child_named(path, "index.desktop"):
            with config.open("rb") as stream:
                return b"PySol" in stream.read(64).replace(b"\0", b"")
        return True

    def _converted(self, deck: ForeignDeck, name: str) -> Steps[Path | Download]:
        try:
            yield from convert(deck, self.scratch / ".converted")
        except FieldErrors:
            # A sheet on its own may name its cards in some other way.
            download = (yield from find_cards([deck.path], deck.path.parent, name)) if deck.path.is_file() else None
            if not download or download.sets[0].missing:
                raise
            return download
        self._note_sources(deck.files(), self.scratch / ".converted")
        return self.scratch / ".converted"


def _only_archive(source: Path) -> Path | None:
    if source.is_file():
        return source if is_archive(source) else None
    children = listing(source)
    archives = [child for child in children if child.name.lower().endswith(ARCHIVES) and child.is_file()]
    has_more = manifest_in(source) or any(child.is_dir() or child.suffix.lower() in IMAGES for child in children)
    return archives[0] if len(archives) == 1 and not has_more and not archives[0].is_symlink() else None


def _files_of(source: Path) -> list[Path]:
    return list(files_under(source.absolute())) if source.is_dir() else [source.absolute()]


def _folder_of(files: Sequence[Path]) -> Path:
    try:
        return Path(os.path.commonpath([file.parent for file in files])) if files else Path()
    except ValueError:
        raise FieldErrors(["they are on different drives; put them in one folder"]) from None


def _loose(files: Sequence[Path], name: str) -> Steps[Download]:
    images = [file for file in files if file.suffix.lower() in IMAGES]
    if download := (yield from find_cards(images, _folder_of(images), name)):
        return download
    found = {0: "there are no images of cards either", 1: "its image is no sheet of 52 cards"}.get(
        len(images), f"its {len(images):,} images are not 52 cards, nor is one of them a sheet of cards"
    )
    raise FieldErrors([f"{MANIFEST}: is missing, and {found}"])
