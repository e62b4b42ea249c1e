"""Saves a design as an ordinary pack, with what is needed to reopen it in its `source` folder."""

import hashlib
import secrets
import shutil
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any

import tomli_w
from PySide6.QtGui import QColor, QImage

from thirteen_qt.packs.folder import SCRATCH_PREFIX
from thirteen_qt.packs.manifest import MANIFEST, OWN_DESIGN, Pack, format_for, load_pack
from thirteen_qt.packs.parts import Picture
from thirteen_qt.render.bitmaps import encode
from thirteen_qt.render.canvas import painting
from thirteen_qt.render.frame import draw_frame
from thirteen_qt.render.geometry import PRINT_HEIGHT
from thirteen_qt.studio.design import Design
from thirteen_qt.studio.design_file import DesignError as DesignError
from thirteen_qt.studio.design_file import keep_image, read_design, write_design
from thirteen_qt.studio.layers import PhotoLayer
from thirteen_qt.studio.paint import SYMBOL_SIDE
from thirteen_qt.studio.photos import is_opaque
from thirteen_qt.studio.pixels import forget_pixels
from thirteen_qt.studio.places import SIDES, SUITS, TABLE
from thirteen_qt.studio.sheet import Sheet
from thirteen_qt.system.files import write_whole
from thirteen_qt.system.paths import RESOURCES, plugins_folder
from thirteen_qt.system.swap import Change, swap

_SOURCE = Path(OWN_DESIGN).parent
_TABLE_HEIGHT = 1400


def new_folder() -> Path:
    """Names a new pack's folder at random, so that a player's words are never a path and no two ids are alike."""
    return plugins_folder() / f"own-{secrets.token_hex(5)}"


def save_design(
    design: Design, folder: Path, pack_id: str, progress: Callable[[int, int], object] = lambda done, total: None
) -> Pack:
    """Writes the design as a pack in `folder`. A failure or a kill leaves the old pack and its layers, or the new.

    Any thread may call it, and `progress` may raise to stop it. Raises OSError.
    """
    scratch = folder.with_name(f"{SCRATCH_PREFIX}{folder.name}")
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    try:
        _write_pack(design, scratch, pack_id, progress)
        swap(_changes(folder, scratch) if folder.exists() else [Change(folder, scratch)])
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    return load_pack(folder)


def _write_pack(design: Design, folder: Path, pack_id: str, progress: Callable[[int, int], object]) -> None:
    name = design.name.encode(errors="replace").decode().strip() or pack_id
    try:
        parts = _Baker(design, folder, progress).parts()
    finally:
        forget_pixels()
    named = {kind: {key: {"name": name, **part} for key, part in tables.items()} for kind, tables in parts.items()}
    write_design(design, folder / _SOURCE)
    table = {"format": format_for(parts["pictures"]), "id": pack_id, "name": name, **named}
    write_whole(folder / MANIFEST, tomli_w.dumps(table).encode())


def _changes(folder: Path, new_folder: Path) -> list[Change]:
    """Returns the changes that turn a saved pack into a new one. Files that the player put there stay.

    Images are named by their content, so those that are the same stay too, and need not be drawn again.
    """
    old, new = _image_sizes(folder), _image_sizes(new_folder)
    written = [*(name for name, size in new.items() if old.get(name) != size), Path(OWN_DESIGN), Path(MANIFEST)]
    unused = [Change(folder / name) for name in old if name not in new]
    return [*(Change(folder / name, new_folder / name) for name in written), *unused]


def _image_sizes(folder: Path) -> dict[Path, int]:
    files = (*folder.glob("art-*"), *(folder / _SOURCE).glob("art-*"))
    return {file.relative_to(folder): file.lstat().st_size for file in sorted(files)}


def load_design(folder: Path) -> Design:
    """Reads the pack's layers and every photo, so a window calls it on another thread. Raises DesignError."""
    return read_design(folder / _SOURCE)


def delete(pack: Pack, archive: Path | None = None) -> None:
    """Deletes the pack, and the archive that it was unpacked from if there is one. Raises OSError."""
    swap([Change(path) for path in (archive, pack.folder) if path])


class _Baker:
    """Flattens the layers into the pack's images, which hold nothing that a crop or a frame hides."""

    def __init__(self, design: Design, folder: Path, progress: Callable[[int, int], object]) -> None:
        self._design, self._folder, self._progress = design, folder, progress

    def parts(self) -> dict[str, dict[str, dict[str, Any]]]:
        design, parts = self._design, {"pictures": {"picture": self._picture()}}
        if any(design.face(suit).layers for suit in SUITS):
            parts["suits"] = {"suits": {suit: self._symbol(suit) for suit in SUITS}}
        if design.face(TABLE).layers or design.table_colour != Design.table_colour:
            parts["backgrounds"] = {"background": self._background()}
        return parts

    def _picture(self) -> dict[str, Any]:
        design = self._design
        sheets = [Sheet(design, place, PRINT_HEIGHT) for place in SIDES if design.source_of(place)]
        files: dict[Hashable, str] = {}
        decorations = {}
        for done, sheet in enumerate(sheets):
            self._progress(done, len(sheets))
            if sheet.face.layers or sheet.face.is_covering:
                if sheet.look not in files:
                    files[sheet.look] = self._card(sheet)
                decorations[sheet.place] = files[sheet.look]
        self._progress(len(sheets), len(sheets))
        table = {
            **{name: getattr(design, name) for name in ("base", "paper", "frame", "black", "red")},
            "decorations": decorations,
            "pips": {sheet.place: sheet.pips for sheet in sheets if sheet.side and sheet.pips is not None},
        }
        # A base's frame is kept unless the manifest says that there is none.
        return {**({"frame": False} if design.base else {}), **{name: value for name, value in table.items() if value}}

    def _card(self, sheet: Sheet) -> str:
        image = sheet.image()
        framed = Picture(id="", name={}, paper=self._design.paper, frame=self._design.frame)
        with painting(image) as painter:
            draw_frame(painter, framed, PRINT_HEIGHT)
        return self._keep(image, sheet)

    def _symbol(self, suit: str) -> str:
        if self._design.face(suit).layers:
            return self._store(encode(Sheet(self._design, suit, SYMBOL_SIDE).image()))
        plain = self._folder / f"art-{suit}.svg"
        write_whole(plain, (RESOURCES / "art" / "suits" / "classic" / f"{suit}.svg").read_bytes())
        return plain.name

    def _background(self) -> dict[str, Any]:
        sheet, colour = Sheet(self._design, TABLE, _TABLE_HEIGHT), self._design.table_colour
        if not sheet.face.layers:
            return {"colour": colour}
        image = sheet.blank()
        image.fill(QColor(colour))
        with painting(image) as painter:
            painter.drawImage(0, 0, sheet.image())
        return {"colour": colour, "image": self._keep(image, sheet)}

    def _keep(self, image: QImage, sheet: Sheet) -> str:
        has_photo = any(isinstance(layer, PhotoLayer) and not layer.is_drawing for layer in sheet.face.layers)
        return self._store(encode(image, "JPEG" if has_photo and is_opaque(image) else "PNG"))

    def _store(self, data: bytes) -> str:
        return keep_image(data, hashlib.sha256(data).hexdigest()[:16], self._folder).name
