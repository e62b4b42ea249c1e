"""Saves a design as an ordinary pack, with what is needed to reopen it in its `source` folder."""

import hashlib
import json
import secrets
import shutil
import zipfile
from pathlib import Path
from typing import Any

import tomli_w

from thirteen_qt.core import validate as check
from thirteen_qt.packs import manifest
from thirteen_qt.packs.manifest import MANIFEST, OWN_DESIGN, Pack, load_pack
from thirteen_qt.render.bitmaps import PhotoError, encode, read_bitmap
from thirteen_qt.render.frame import as_shown
from thirteen_qt.render.geometry import PRINT_HEIGHT
from thirteen_qt.studio.design import MAX_ZOOM, MIN_ZOOM, PLACES, Artwork, Design, Drawing, Photo, clear_canvas
from thirteen_qt.system.files import replacing, write_whole
from thirteen_qt.system.paths import plugins_folder

DESIGN_FORMAT = 1
_SOURCE = "source"
_PNG = b"\x89PNG"
_ANYWHERE = check.number(-10_000, 10_000)


class DesignError(Exception):
    """The `source` folder is damaged, or from a newer version."""


def new_folder() -> Path:
    """Named at random, so that a player's words are never a path and no two friends' packs share an id."""
    return plugins_folder() / f"own-{secrets.token_hex(5)}"


def save_design(design: Design, folder: Path, pack_id: str) -> Pack:
    """Images are named by their content and the manifest is replaced last, so a failed save leaves the old pack.

    Raises OSError.
    """
    (folder / _SOURCE).mkdir(parents=True, exist_ok=True)
    kept: set[Path] = set()

    def keep(data: bytes, within: str) -> str:
        name = f"{within}{hashlib.sha256(data).hexdigest()[:16]}.{'png' if data.startswith(_PNG) else 'jpg'}"
        kept.add(folder / name)
        if not (folder / name).exists():
            write_whole(folder / name, data)
        return name

    files, sources = {}, {}
    for place, art in design.art.items():
        # What a card hides is painted out, since these files go to friends.
        on_back = place == "back" or (place == "image" and "back" not in design.art)
        shown = as_shown(design.unsaved_picture(), art.paint(design.paper, PRINT_HEIGHT), on_faces=not on_back)
        files[place] = keep(encode(shown, "JPEG" if art.photo else "PNG"), "art-")
        sources[place] = {
            **{name: getattr(art, name) for name in ("x", "y", "zoom", "angle", "crop", "oval")},
            "photo": art.photo and keep(art.photo.data, f"{_SOURCE}/art-"),
            "drawing": art.drawing and keep(art.drawing.png, f"{_SOURCE}/art-"),
        }
    described = {name: getattr(design, name) for name in ("name", "paper", "frame", "black", "red")}
    write_whole(
        folder / OWN_DESIGN, json.dumps({"format": DESIGN_FORMAT, **described, "art": sources}, indent=1).encode()
    )
    picture = {"name": design.name, **design.manifest_fields(files)}
    table = {"format": manifest.FORMAT, "id": pack_id, "name": design.name, "pictures": {"picture": picture}}
    write_whole(folder / MANIFEST, tomli_w.dumps(table).encode())
    for stale in {*folder.glob("art-*"), *folder.glob(f"{_SOURCE}/art-*")} - kept:
        stale.unlink()
    return load_pack(folder)


def load_design(folder: Path) -> Design:
    try:
        saved = json.loads((folder / OWN_DESIGN).read_bytes())
        check.file_format(DESIGN_FORMAT)(saved["format"])
        return Design(
            name=check.text(saved["name"]),
            frame=saved["frame"] and manifest.colour(saved["frame"]),
            art={check.one_of(*PLACES)(place): _artwork(art, folder) for place, art in saved["art"].items()},
            **{name: manifest.colour(saved[name]) for name in ("paper", "black", "red")},
        )
    except (OSError, ValueError, LookupError, TypeError, AttributeError, PhotoError) as error:
        raise DesignError(str(error)) from error


def export_zip(pack: Pack, path: Path) -> None:
    """Only what shows on the cards: the uncropped photos in `source` stay at home. Raises OSError."""
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        for member in [pack.folder / MANIFEST, *sorted(pack.folder.glob("art-*"))]:
            archive.writestr(zipfile.ZipInfo(member.name), member.read_bytes(), zipfile.ZIP_DEFLATED)


def delete(pack: Pack) -> None:
    """Raises OSError."""
    (pack.folder / MANIFEST).unlink(missing_ok=True)
    shutil.rmtree(pack.folder, ignore_errors=True)


def _artwork(saved: dict[str, Any], folder: Path) -> Artwork:
    def read(name: str) -> bytes:
        return (folder / _SOURCE / Path(name).name).read_bytes()

    photo = Photo(read(saved["photo"])) if saved["photo"] else None
    if photo:
        read_bitmap(photo.data)
    drawing = read_bitmap(read(saved["drawing"])).scaled(clear_canvas().size()) if saved["drawing"] else None
    left, top, width, height = map(_ANYWHERE, saved["crop"])
    return Artwork(
        photo=photo,
        x=_ANYWHERE(saved["x"]),
        y=_ANYWHERE(saved["y"]),
        zoom=check.number(MIN_ZOOM, MAX_ZOOM)(saved["zoom"]),
        angle=_ANYWHERE(saved["angle"]),
        crop=(left, top, width, height),
        oval=check.flag(saved["oval"]),
        drawing=None if drawing is None else Drawing.of(drawing),
    )
