"""Reads any image from outside in the drawing process. Each job may raise PhotoError, and closing it cancels it."""

import hashlib
from pathlib import Path
from typing import Any

from PySide6.QtGui import QImage

from thirteen_qt.render.bitmaps import PhotoError, contents
from thirteen_qt.render.outside.answer import Answer
from thirteen_qt.render.outside.drawing_queue import Ask, Question, for_reading
from thirteen_qt.render.outside.layer_cache import LayerCache, version_of
from thirteen_qt.system.steps import Steps

Cell = tuple[float, float, float, float]
"""A cell is given by its left, top, width and height, as shares of the page."""


def read_image(source: Path | bytes, longest: int = 700) -> Steps[QImage]:
    """Reads an image upright and in sRGB.

    An SVG's longer side becomes `longest`; a bitmap is only ever shrunk to that.
    """
    return (yield from for_reading.in_steps(Question("whole", source, {"longest": longest}, longest**2))).image


def shape_ids(sheet: Path) -> Steps[tuple[str, ...]]:
    """Lists the ids of all elements in an SVG that `read_shape` can draw, in the order of the file."""
    return tuple((yield from for_reading.in_steps(Question("ids", sheet))).facts["ids"])


def read_shape(sheet: Path, name: str, longest: int = 700, cell: Cell | None = None) -> Steps[QImage]:
    """Draws one element alone, cropped to what it draws, or to `cell` if it fills most of that."""
    details = {"name": name, "longest": longest, "cell": cell}
    return (yield from for_reading.in_steps(Question("shape", sheet, details, longest**2))).image


def examine(file: Path) -> Steps[dict[str, Any]]:
    """Draws an image to find its faults, once for all copies of the file. The findings are cached for `layers`."""
    store = LayerCache()
    if "digest" in (known := store.findings(file)):
        return known

    def work(ask: Ask) -> Answer:
        noted = {"version": version_of(file)}
        digest = hashlib.sha256(contents(file)).hexdigest()
        if not (found := store.read("facts", digest)):
            try:
                found = ask(Question("examine", file))
            except PhotoError as error:
                if error.cause not in ("no_process", "cancelled"):
                    store.write(Answer(facts={**noted, "cause": error.cause}), "findings", str(file))
                raise
            store.write(Answer(found.image), "proof", digest)
            store.write(Answer(facts=found.facts), "facts", digest)
        store.write(Answer(facts={**noted, **found.facts, "digest": digest}), "findings", str(file))
        return found

    return (yield from for_reading.in_steps(work)).facts
