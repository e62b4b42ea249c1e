"""Reads and writes `design.json`, with the photos that lie beside it. See docs/designs.md."""

import json
from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any

from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.formats.fields import Checker, Format, Table
from thirteen_qt.render.bitmaps import PhotoError, contents
from thirteen_qt.render.geometry import HEIGHT, WIDTH
from thirteen_qt.studio.design import Design, Face
from thirteen_qt.studio.design_fields import (
    LAYER_KINDS,
    ArtworkFields,
    DesignFields,
    FaceFields,
    Format1Fields,
    LayerKind,
    above_zero,
)
from thirteen_qt.studio.layers import Layer, PhotoLayer
from thirteen_qt.studio.photos import Photo
from thirteen_qt.studio.places import JOKER_CARD, PLACES, WHOLE_DECK
from thirteen_qt.system.files import write_whole

FORMAT = 3
NAME = "design.json"
_MAX_MEGABYTES = 32


class DesignError(Exception):
    """Raised for a design that cannot be read. `cause` is "damaged", "newer" or "missing_photo", and the text says
    where.
    """

    def __init__(self, cause: str, detail: str) -> None:
        super().__init__(f"{NAME}: {detail}")
        self.cause = cause


def write_design(design: Design, folder: Path) -> set[Path]:
    """Writes the design and returns its photos' files. Those are named by content and go first, so a failure spoils
    nothing.
    """
    folder.mkdir(parents=True, exist_ok=True)
    photos = {layer.photo for face in design.faces.values() for layer in face.layers if isinstance(layer, PhotoLayer)}
    files = {keep_image(photo.data, photo.digest, folder) for photo in photos}
    faces = {
        place: {**_changed(face), "layers": [_layer_table(layer) for layer in face.layers]}
        for place, face in design.faces.items()
    }
    # Format 3 only adds the joker's place, so an older game can still open a design that leaves it alone.
    table = {"format": FORMAT if JOKER_CARD in faces else 2, **_changed(design), "faces": faces}
    # A lone surrogate can be typed or pasted, and only an escape can hold it.
    write_whole(folder / NAME, json.dumps(table, ensure_ascii=False).encode(errors="backslashreplace"))
    return files


def keep_image(data: bytes, digest: str, folder: Path) -> Path:
    file = folder / _file_name(data, digest)
    if not (file.is_file() and file.stat().st_size == len(data)):
        write_whole(file, data)
    return file


def read_design(folder: Path) -> Design:
    """Reads the design in a folder, of any format. Raises DesignError."""
    try:
        if (folder / NAME).stat().st_size > _MAX_MEGABYTES << 20:
            raise ValueError(f"is over the limit of {_MAX_MEGABYTES} MB")
        table = json.loads((folder / NAME).read_bytes())
        if not isinstance(table, dict) or "format" not in table:
            raise ValueError("format: is missing")
        version = _checked({"format": table.pop("format")}, {"format": Format})["format"]
        if version > FORMAT:
            raise DesignError("newer", f"format {version} needs a newer Poker Thirteen; this one reads up to {FORMAT}")
        reader = _Reader(folder)
        return reader.design_of_format_1(table) if version == 1 else reader.design(table)
    except OSError as error:
        raise DesignError("damaged", error.strerror or str(error)) from error
    except json.JSONDecodeError as error:
        raise DesignError("damaged", f"is cut short or is not JSON: {error}") from error
    except (ValueError, RecursionError) as error:
        raise DesignError("damaged", str(error)) from error


def _file_name(data: bytes, digest: str) -> str:
    return f"art-{digest}.{'png' if data[1:4] == b'PNG' else 'jpg'}"


def _changed(value: Design | Face | Layer) -> dict[str, Any]:
    """Returns the fields that differ from their defaults."""
    return {one.name: getattr(value, one.name) for one in fields(value) if getattr(value, one.name) != one.default}


def _layer_table(layer: Layer) -> dict[str, Any]:
    kind = next(kind for kind, (layer_type, _) in LAYER_KINDS.items() if isinstance(layer, layer_type))
    table = {"kind": kind, **_changed(layer)}
    if isinstance(layer, PhotoLayer):
        table["photo"] = _file_name(layer.photo.data, layer.photo.digest)
    return table


class _Reader:
    """Makes a design from the table of its file. Each method raises FieldErrors at the first table that is wrong."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._photo = cache(self._read_photo)

    def design(self, table: Table) -> Design:
        design = _checked(table, DesignFields)
        places = _checked(design.pop("faces"), dict.fromkeys(PLACES, Table), "faces")
        return Design(**design, faces={place: self._face(face, f"faces: {place}") for place, face in places.items()})

    def design_of_format_1(self, table: Table) -> Design:
        design = _checked(table, Format1Fields)
        places = _checked(design.pop("art"), dict.fromkeys(PLACES, Table), "art")
        return Design(**design, faces={place: self._artwork(art, place) for place, art in places.items()})

    def _face(self, table: Table, where: str) -> Face:
        face = _checked(table, FaceFields, where)
        layers = [self._layer(layer, f"{where}: layer {n}") for n, layer in enumerate(face.pop("layers", ()), start=1)]
        return Face(**face, layers=tuple(layers))

    def _layer(self, table: Table, where: str) -> Layer:
        kind = _checked({"kind": table.pop("kind", None)}, {"kind": LayerKind}, where)["kind"]
        layer_type, shape = LAYER_KINDS[kind]
        layer = _checked(table, shape, where)
        if "photo" in layer:
            layer["photo"] = self._photo(layer["photo"])
        return layer_type(**layer)

    def _artwork(self, table: Table, place: str) -> Face:
        """Reads a face of format 1, which had one photo, placed on the card and then cropped, under one drawing."""
        art, face = _checked(table, ArtworkFields, f"art: {place}"), Face(keeps_base=False, pips=place == WHOLE_DECK)
        if art["photo"]:
            placed = {name: art[name] for name in ("x", "y", "zoom", "angle")}
            mask = "oval" if art["oval"] else "rectangle"
            whole = PhotoLayer(**placed, photo=self._photo(art["photo"]), width=WIDTH, height=HEIGHT, mask=mask)
            left, top, width, height = art["crop"]
            crop = Layer(
                x=left + width / 2, y=top + height / 2, width=above_zero(abs(width)), height=above_zero(abs(height))
            )
            face = face.adding(whole.cropped(crop))
        if art["drawing"]:
            drawing = self._photo(art["drawing"])
            face = face.adding(PhotoLayer(photo=drawing, width=WIDTH, height=HEIGHT, is_drawing=True))
        return face

    def _read_photo(self, name: str) -> Photo:
        file = self._folder / name.strip().replace("\\", "/").rpartition("/")[2]
        try:
            if file.is_symlink():
                raise PhotoError("missing")
            return Photo.stored(contents(file))
        except PhotoError as error:
            fault = "is missing" if error.cause == "missing" else "cannot be read"
            raise DesignError("missing_photo", f"{file.name} {fault}") from error


def _checked(table: Table, shape: type | Mapping[str, Any], where: str = "") -> Table:
    check = Checker()
    good = check.table(table, shape)
    if check.faults:
        raise FieldErrors([f"{where}: {fault}" if where else fault for fault in check.faults[:3]])
    return good
