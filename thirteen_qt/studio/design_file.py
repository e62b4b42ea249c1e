"""Reads and writes `design.json`, with the photos that lie beside it. See docs/designs.md."""

import json
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, replace
from functools import cache
from pathlib import Path
from typing import Any

from thirteen_qt.core import validate as check
from thirteen_qt.core.validate import FieldErrors, Reader
from thirteen_qt.packs.manifest import colour
from thirteen_qt.render.bitmaps import PhotoError, contents
from thirteen_qt.render.geometry import HEIGHT, WIDTH
from thirteen_qt.studio import layers
from thirteen_qt.studio.design import Design, Face
from thirteen_qt.studio.layers import Layer, PhotoLayer, ShapeLayer, StampLayer, StrokeLayer, TextLayer
from thirteen_qt.studio.lettering import BANNERS, TYPEFACES
from thirteen_qt.studio.photos import Photo
from thirteen_qt.studio.places import PLACES, WHOLE_DECK
from thirteen_qt.studio.templates import templates
from thirteen_qt.system.files import write_whole

FORMAT = 2
NAME = "design.json"
_MAX_MEGABYTES, _MOST_LAYERS, _MOST_POINTS = 32, 5000, 100_000
_KINDS: dict[str, type[Layer]] = {
    "photo": PhotoLayer,
    "text": TextLayer,
    "stamp": StampLayer,
    "shape": ShapeLayer,
    "stroke": StrokeLayer,
}
_FAR = 100_000
_ANYWHERE, _POSITIVE = check.number(-_FAR, _FAR), check.number(1 / _FAR, _FAR)


class DesignError(Exception):
    """`cause` is "damaged", "newer" or "missing_photo". The text says where."""

    def __init__(self, cause: str, detail: str) -> None:
        super().__init__(f"{NAME}: {detail}")
        self.cause = cause


def write_design(design: Design, folder: Path) -> set[Path]:
    """Returns the photos' files. They are named by their content and written first, so a failure spoils nothing."""
    folder.mkdir(parents=True, exist_ok=True)
    photos = {layer.photo for face in design.faces.values() for layer in face.layers if isinstance(layer, PhotoLayer)}
    files = {keep_image(photo.data, photo.digest, folder) for photo in photos}
    faces = {
        place: {**_changed(face), "layers": [_layer_table(layer) for layer in face.layers]}
        for place, face in design.faces.items()
    }
    table = {"format": FORMAT, **_changed(design), "faces": faces}
    # A lone surrogate can be typed or pasted, and only an escape can hold it.
    write_whole(folder / NAME, json.dumps(table, ensure_ascii=False).encode(errors="backslashreplace"))
    return files


def keep_image(data: bytes, digest: str, folder: Path) -> Path:
    file = folder / _file_name(data, digest)
    if not (file.is_file() and file.stat().st_size == len(data)):
        write_whole(file, data)
    return file


def read_design(folder: Path) -> Design:
    """Of either format. Raises DesignError."""
    try:
        if (folder / NAME).stat().st_size > _MAX_MEGABYTES << 20:
            raise ValueError(f"is over the limit of {_MAX_MEGABYTES} MB")
        table = json.loads((folder / NAME).read_bytes())
        if not isinstance(table, dict) or "format" not in table:
            raise ValueError("format: is missing")
        version = _table({"format": table.pop("format")}, {"format": check.whole(1, 9999)})["format"]
        if version > FORMAT:
            raise DesignError("newer", f"format {version} needs a newer Poker Thirteen; this one reads up to {FORMAT}")
        return _Reader(folder).design(table, version)
    except OSError as error:
        raise DesignError("damaged", error.strerror or str(error)) from error
    except json.JSONDecodeError as error:
        raise DesignError("damaged", f"is cut short or is not JSON: {error}") from error
    except (ValueError, RecursionError) as error:
        raise DesignError("damaged", str(error)) from error


def _file_name(data: bytes, digest: str) -> str:
    return f"art-{digest}.{'png' if data[1:4] == b'PNG' else 'jpg'}"


def _changed(value: Design | Face | Layer) -> dict[str, Any]:
    """The fields that are not as they start."""
    return {one.name: getattr(value, one.name) for one in fields(value) if getattr(value, one.name) != one.default}


def _layer_table(layer: Layer) -> dict[str, Any]:
    table = {"kind": next(kind for kind, made in _KINDS.items() if isinstance(layer, made)), **_changed(layer)}
    if isinstance(layer, PhotoLayer):
        table["photo"] = _file_name(layer.photo.data, layer.photo.digest)
    return table


class _Reader:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._photo = cache(self._read_photo)
        self._layer_fields: dict[str, Reader[Any]] = {
            **dict.fromkeys(("x", "y", "angle", "tilt"), _ANYWHERE),
            **dict.fromkeys(("width", "height", "zoom", "thickness"), _size),
            **dict.fromkeys(("twin", "is_drawing", "is_name", "filled", "erases"), check.flag),
            **dict.fromkeys(("colour", "banner_colour"), _colour_or_ink),
            "opacity": check.number(0, 1),
            "photo": lambda name: self._photo(check.text(name)),
            "focus": _numbers(2),
            "mask": check.one_of(*layers.MASKS),
            "text": _string,
            "typeface": check.one_of(*TYPEFACES),
            "outline": _optional(_colour_or_ink),
            "banner": _optional(check.one_of(*BANNERS)),
            "stamp": check.one_of(*(file.stem for file in layers.stamps())),
            "shape": check.one_of(*layers.SHAPES),
            "points": lambda points: _each(_numbers(2), _MOST_POINTS)(points) or StrokeLayer.points,
        }

    def design(self, table: dict[str, Any], version: int) -> Design:
        shared = {"name": _string, "frame": _optional(colour), **dict.fromkeys(("paper", "black", "red"), colour)}
        if version == 1:
            read = _table(table, {**shared, "art": _by_place(self._artwork)}, "art")
            faces = {place: replace(face, pips=place == WHOLE_DECK) for place, face in read.pop("art").items()}
            return Design(**read, faces=faces)
        own = {"base": _optional(check.text), "table_colour": colour, "faces": _by_place(self._face)}
        return Design(**_table(table, {**shared, **own}, "faces"))

    def _face(self, table: Any) -> Face:
        readers = {
            "layers": _each(self._layer, _MOST_LAYERS),
            "template": _optional(check.one_of(*templates())),
            **dict.fromkeys(("keeps_base", "pips"), check.flag),
        }
        return Face(**_table(table, readers))

    def _layer(self, table: Any) -> Layer:
        if not isinstance(table, dict):
            raise ValueError("must be a table")
        made = _KINDS[_table({"kind": table.get("kind")}, {"kind": check.one_of(*_KINDS)})["kind"]]
        readers = {one.name: self._layer_fields[one.name] for one in fields(made)}
        required = [one.name for one in fields(made) if one.default is MISSING]
        read = _table(table, {**readers, "kind": check.anything}, *required)
        del read["kind"]
        return made(**read)

    def _artwork(self, table: Any) -> Face:
        """Format 1 had one photo, placed on the card and then cropped, under one drawing."""
        readers = {
            **dict.fromkeys(("x", "y", "angle"), _ANYWHERE),
            **dict.fromkeys(("photo", "drawing"), _optional(self._layer_fields["photo"])),
            "zoom": _POSITIVE,
            "crop": _numbers(4),
            "oval": check.flag,
        }
        art, face = _table(table, readers, *readers), Face(keeps_base=False)
        if art["photo"]:
            placed = {name: art[name] for name in ("photo", "x", "y", "zoom", "angle")}
            whole = PhotoLayer(**placed, width=WIDTH, height=HEIGHT, mask="oval" if art["oval"] else "rectangle")
            left, top, width, height = art["crop"]
            crop = Layer(x=left + width / 2, y=top + height / 2, width=_size(abs(width)), height=_size(abs(height)))
            face = face.adding(whole.cropped(crop))
        if art["drawing"]:
            face = face.adding(PhotoLayer(photo=art["drawing"], width=WIDTH, height=HEIGHT, is_drawing=True))
        return face

    def _read_photo(self, name: str) -> Photo:
        file = self._folder / name.replace("\\", "/").rpartition("/")[2]
        try:
            if file.is_symlink():
                raise PhotoError("missing")
            return Photo.stored(contents(file))
        except PhotoError as error:
            fault = "is missing" if error.cause == "missing" else "cannot be read"
            raise DesignError("missing_photo", f"{file.name} {fault}") from error


def _table(table: Any, readers: Mapping[str, Reader[Any]], *required: str) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise ValueError("must be a table")
    faults: list[str] = []
    read = check.read_table(table, readers, faults, required=required)
    if faults:
        raise FieldErrors(faults[:3])
    return read


def _by_place(read: Reader[Face]) -> Reader[dict[str, Face]]:
    return lambda table: _table(table, dict.fromkeys(PLACES, read))


def _optional(read: Reader[Any]) -> Reader[Any]:
    return lambda value: None if value is None else read(value)


def _each(read: Reader[Any], most: int) -> Reader[tuple[Any, ...]]:
    def read_all(values: Any) -> tuple[Any, ...]:
        if not isinstance(values, list) or len(values) > most:
            raise ValueError(f"must be a list of up to {most:,}")
        return tuple(map(read, values))

    return read_all


def _numbers(count: int) -> Callable[[Any], tuple[float, ...]]:
    def read(values: Any) -> tuple[float, ...]:
        if not isinstance(values, list) or len(values) != count:
            raise ValueError(f"must be a list of {count} numbers")
        return tuple(map(_ANYWHERE, values))

    return read


def _size(value: Any) -> float:
    """A drag can end where it began."""
    return max(0.001, check.number(0, _FAR)(value))


def _string(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError("must be text in quotes")
    return value


def _colour_or_ink(value: Any) -> str:
    return layers.INK if value == layers.INK else colour(value)
