"""Defines the tasks that the drawing process can be asked to do."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, QSizeF, Qt

from thirteen_qt.packs.svg import SvgError, looks_like_svg
from thirteen_qt.render.bitmaps import PhotoError, bitmap_size, contents, read_bitmap
from thirteen_qt.render.canvas import SMOOTH, is_blank
from thirteen_qt.render.fitting import STRIP, Fit, place, placed
from thirteen_qt.render.outside import shapes
from thirteen_qt.render.outside.answer import Answer
from thirteen_qt.render.outside.drawing import Drawing
from thirteen_qt.render.outside.layer_cache import version_of
from thirteen_qt.render.outside.looks import fit_bitmap, in_ink, is_busy_in_corner, is_flat
from thirteen_qt.render.outside.unsupported import unsupported_in

Art = Drawing | bytes
_TRIAL_PIXELS, _PROOF_PIXELS = 500 * 700, 250 * 350


def answer(task: str, source: str | bytes, details: dict[str, Any]) -> Answer:
    try:
        version = tuple(version_of(Path(source))) if isinstance(source, str) else ()
        return _TASKS[task](_open(source, version), **details)
    except (PhotoError, SvgError) as error:
        return Answer(facts={"cause": error.cause})
    except MemoryError:
        return Answer(facts={"cause": "crashed"})


@lru_cache(maxsize=1)
def _open(source: str | bytes, _version: object) -> Art:
    """A sheet is parsed once for all its cards."""
    data = contents(Path(source)) if isinstance(source, str) else source
    return Drawing(data) if looks_like_svg(data) else data


def _layer(art: Art, width: int, height: int, ink: str, fit: str) -> Answer:
    if isinstance(art, Drawing):
        target = place(art.size, width, height, Fit(fit))
        size = target.toRect().size()
        if (overhang := size.width() * size.height() / (width * height)) > STRIP:
            size *= (STRIP / overhang) ** 0.5
        image = placed(art.draw(size, ink), target, width, height)
        return Answer(in_ink(image, target.toRect(), ink) if fit == Fit.SUIT and not art.takes_ink else image)
    return Answer(fit_bitmap(art, width, height, ink, Fit(fit)))


def _whole(art: Art, longest: int) -> Answer:
    if isinstance(art, Drawing):
        return Answer(art.draw(art.size.scaled(longest, longest, Qt.AspectRatioMode.KeepAspectRatio).toSize()))
    return Answer(read_bitmap(art, longest))


def _examine(art: Art) -> Answer:
    """Draws it as large as a large card, and returns a small proof with all that its author may need to hear."""
    facts: dict[str, Any]
    if isinstance(art, Drawing):
        image = art.draw(_of_area(art.size, _TRIAL_PIXELS))
        facts = {"other_files": _few(art.svg.other_files), "missing_fonts": _few(art.missing_fonts())}
        facts["unsupported"] = unsupported_in(art.svg)
    else:
        size = bitmap_size(art)
        trial = _of_area(size.toSizeF(), _TRIAL_PIXELS)
        image = read_bitmap(art, max(trial.width(), trial.height()))
        facts = {"pixels": [size.width(), size.height()], "is_flat": is_flat(image)}
    facts |= {"is_blank": is_blank(image), "is_busy_in_corner": is_busy_in_corner(image)}
    facts["takes_ink"] = isinstance(art, Drawing) and art.takes_ink
    proof = _of_area(image.size().toSizeF(), _PROOF_PIXELS)
    return Answer(image.scaled(proof, mode=SMOOTH) if proof.width() < image.width() else image, facts)


def _few(names: Sequence[str]) -> list[str]:
    return [name[:80] for name in names[:3]]


def _ids(art: Art) -> Answer:
    return Answer(facts={"ids": shapes.ids_in(_sheet(art))})


def _shape(art: Art, name: str, longest: int, cell: list[float] | None) -> Answer:
    return Answer(shapes.draw_alone(_sheet(art), name, longest, cell))


def _sheet(art: Art) -> Drawing:
    if not isinstance(art, Drawing):
        raise PhotoError("damaged")
    return art


def _of_area(shape: QSizeF, pixels: int) -> QSize:
    scale = (pixels / (shape.width() * shape.height())) ** 0.5
    return (shape * min(scale, 8192 / max(shape.width(), shape.height()))).toSize().expandedTo(QSize(1, 1))


_TASKS: dict[str, Callable[..., Answer]] = {
    "layer": _layer,
    "whole": _whole,
    "examine": _examine,
    "ids": _ids,
    "shape": _shape,
}
