"""Draws every image that a pack names, to find those that cannot be drawn and those that will disappoint."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.packs import limits
from thirteen_qt.packs.file_names import files_under
from thirteen_qt.packs.limits import MAX_UNPACKED_MEGABYTES
from thirteen_qt.packs.manifest import Pack, load_pack
from thirteen_qt.packs.parts import Deck, Part, Picture
from thirteen_qt.render.bitmaps import PhotoError
from thirteen_qt.render.numerals import font_fault
from thirteen_qt.render.reading import examine
from thirteen_qt.system.steps import Steps, call_on_thread

CAUSES = {
    "missing": "cannot be read",
    "too_large": (
        f"is over the limit of {limits.MAX_IMAGE_MEGABYTES} MB or of 60 megapixels (260 for a JPEG); save it smaller"
    ),
    "heic": "is HEIC or AVIF, which this computer cannot read; export it as JPEG or PNG",
    "not_a_photo": "is not an image; use SVG, PNG or JPEG",
    "damaged": "is damaged or cut short",
    "too_complex": (
        f"is over {limits.MAX_SVG_MEGABYTES} MB or {limits.MAX_SVG_ELEMENTS:,} elements, or refers to itself"
    ),
    "empty": "draws nothing",
    "undrawable": "is an SVG that cannot be drawn; check its width, height and viewBox, or export it as PNG",
    "too_slow": f"takes over {limits.MAX_DRAWING_SECONDS} seconds to draw; use fewer filters, or export it as PNG",
    "crashed": f"stops the drawing process, or needs over {limits.MAX_DRAWING_MEGABYTES:,} MB; export it as PNG",
    "no_process": "could not be drawn, as the drawing process did not start; try again",
}
_FOUND_BY_DRAWING = ("undrawable", "too_slow", "crashed")
_MOST_WARNINGS = 60
_CARD = (250, 350)
_SHARP = {"particle": (64, 64), "sheet": (676, 60), "avatars": (96, 96), "suits": (96, 96), "backgrounds": (960, 600)}
"""Gives the width or height that a bitmap needs to look sharp, by field or by kind. A card's art needs `_CARD`."""
_UNDER_THE_INDEX = ("face", "number", "ace", "jack", "queen", "king", "joker")

Findings = Mapping[str, Any]


def inspect_pack(folder: Path, *, is_installed: bool = False) -> Steps[Pack]:
    """Loads a pack and draws its images. It raises FieldErrors with every fault of the manifest and of the files.

    A pack that `is_installed` still loads when an image fails only as it is drawn, and goes without that image.
    """
    found: dict[Path, Findings] = {file: {} for file in (yield from call_on_thread(partial(_images_in, folder)))}
    for done, file in enumerate(found, start=1):
        try:
            found[file] = yield from examine(file)
        except PhotoError as error:
            if error.cause == "no_process":
                raise OSError(f"{file.name} {CAUSES[error.cause]}") from error
            found[file] = {"cause": error.cause}
            if error.cause == "too_slow" and not is_installed:
                # Each of the others might take as long.
                break
        yield done / len(found)

    def fault(field: str, file: Path) -> str | None:
        if field == "font":
            return font_fault(file)
        cause = found.get(file, {}).get("cause", "")
        return None if is_installed and cause in _FOUND_BY_DRAWING else CAUSES.get(cause)

    pack = yield from call_on_thread(partial(load_pack, folder, cache(fault)))
    return replace(pack, warnings=(*pack.warnings, *(yield from call_on_thread(partial(_warnings, pack, found)))))


def _images_in(folder: Path) -> list[Path]:
    """Lists the images that the manifest names, even if it has faults, so that all faults can be reported at once."""
    if sum(file.stat().st_size for file in files_under(folder)) > MAX_UNPACKED_MEGABYTES << 20:
        raise FieldErrors([f"it is over {MAX_UNPACKED_MEGABYTES} MB, the limit"])
    images: list[Path] = []
    with suppress(FieldErrors):
        load_pack(folder, lambda field, file: None if field == "font" else images.append(file))
    return images


def _warnings(pack: Pack, found: Mapping[Path, Findings]) -> list[str]:
    """Lists the warnings about a pack's images. One that is true of several files is given once, with their names."""
    files_by_text: dict[str, dict[str, None]] = {}
    for part in pack.parts:
        for field, file in part.files():
            for text in _remarks(part, field, found.get(file, {})):
                files_by_text.setdefault(text, {})[file.relative_to(pack.folder).as_posix()] = None
    lines = []
    for text, files in files_by_text.items():
        names = list(files)
        lines.append(f"{', '.join(names[:5])}{f' and {len(names) - 5} more' if names[5:] else ''}: {text}")
    if len(lines) > _MOST_WARNINGS:
        return [*lines[:_MOST_WARNINGS], f"and {len(lines) - _MOST_WARNINGS:,} more"]
    return lines


def _remarks(part: Part, field: str, found: Findings) -> Iterator[str]:
    if cause := found.get("cause"):
        yield f"is left out, as it {CAUSES[cause]}"
    if found.get("is_blank"):
        yield CAUSES["empty"]
    for other in found.get("other_files", ()):
        yield f"links to another file, {other}, which is not read; embed it"
    for font in found.get("missing_fonts", ()):
        yield f'uses the font "{font}", which this computer lacks; turn the text into paths'
    for feature in found.get("unsupported", ()):
        yield f"uses {feature}, which may be drawn wrongly; look at it in the game, or export it as PNG"
    if found.get("is_busy_in_corner") and field in _UNDER_THE_INDEX and not _clears_corners(part):
        yield "has art under the corner index; keep the corners plain, or set clear_corners = true"
    width, height = _SHARP.get(field) or _SHARP.get(part.kind, _CARD)
    if (pixels := found.get("pixels")) and pixels[0] < width and pixels[1] < height and not found["is_flat"]:
        yield f"is too small to look sharp; use at least {width} × {height} pixels"


def _clears_corners(part: Part) -> bool:
    return not isinstance(part, Picture) or isinstance(part, Deck) or part.clear_corners or bool(part.frame)
