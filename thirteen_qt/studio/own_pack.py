"""Saves a design as an ordinary pack, with what is needed to reopen it in its `source` folder."""

import hashlib
import secrets
import shutil
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli_w
from PySide6.QtGui import QColor, QImage

from thirteen_qt.packs import manifest
from thirteen_qt.packs.manifest import MANIFEST, OWN_DESIGN, Pack, load_pack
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

_SOURCE = Path(OWN_DESIGN).parent
_TABLE_HEIGHT = 1400
_DELETE_TRIES, _DELETE_PAUSE = 25, 0.02


def new_folder() -> Path:
    """Named at random, so that a player's words are never a path and no two friends' packs share an id."""
    return plugins_folder() / f"own-{secrets.token_hex(5)}"


def save_design(
    design: Design, folder: Path, pack_id: str, progress: Callable[[int, int], object] = lambda done, total: None
) -> Pack:
    """Images are named by their content and the manifest is replaced last, so a failed save leaves the old pack.

    Any thread may call it, and `progress` may raise to stop it. Raises OSError.
    """
    folder.mkdir(parents=True, exist_ok=True)
    name = design.name.encode(errors="replace").decode().strip() or pack_id
    try:
        parts = _Baker(design, folder, progress).parts()
    finally:
        forget_pixels()
    named = {kind: {key: {"name": name, **part} for key, part in tables.items()} for kind, tables in parts.items()}
    written = tomli_w.dumps({"format": manifest.NEWEST_FORMAT, "id": pack_id, "name": name, **named})
    photos = write_design(design, folder / _SOURCE)
    write_whole(folder / MANIFEST, written.encode())
    stale = {file for file in folder.glob("art-*") if f'"{file.name}"' not in written}
    for file in stale | {*(folder / _SOURCE).glob("art-*")} - photos:
        # The pack is saved, and the next save tries again.
        with suppress(OSError):
            file.unlink()
    return load_pack(folder)


def load_design(folder: Path) -> Design:
    """It reads every photo, so a window calls it on another thread. Raises DesignError."""
    return read_design(folder / _SOURCE)


def delete(pack: Pack) -> None:
    """Raises OSError."""
    (pack.folder / MANIFEST).unlink(missing_ok=True)
    # Windows keeps a file that is open, as one is for a moment while its card is drawn.
    for _ in range(_DELETE_TRIES):
        shutil.rmtree(pack.folder, ignore_errors=True)
        if not pack.folder.exists():
            return
        time.sleep(_DELETE_PAUSE)
    shutil.rmtree(pack.folder)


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
