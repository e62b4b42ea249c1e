"""Opens every file that a pack names, to find those that could not be drawn."""

from functools import cache
from pathlib import Path

from thirteen_qt.core.validate import FieldErrors
from thirteen_qt.packs import svg
from thirteen_qt.packs.file_names import files_under
from thirteen_qt.packs.limits import MAX_UNPACKED_MEGABYTES
from thirteen_qt.packs.manifest import Pack, load_pack
from thirteen_qt.render.numerals import font_fault
from thirteen_qt.render.photo import MAX_MEGABYTES, PhotoError, check_image

CAUSES = {
    "missing": "cannot be read",
    "too_large": f"is over the limit of {MAX_MEGABYTES} MB or of 60 megapixels (260 for a JPEG); save it smaller",
    "heic": "is HEIC or AVIF; export it as JPEG or PNG",
    "not_a_photo": "is not an image; use SVG, PNG or JPEG",
    "damaged": "is damaged or cut short",
    "too_complex": f"is over {svg.MAX_BYTES >> 20} MB or {svg.MAX_ELEMENTS:,} elements, or refers to itself",
    "linked": "links to another file, which a pack may not read; embed the image",
}


def inspect_pack(folder: Path) -> Pack:
    """Raises FieldErrors with every fault, of the manifest and of the files alike."""
    if sum(file.stat().st_size for file in files_under(folder)) > MAX_UNPACKED_MEGABYTES << 20:
        raise FieldErrors([f"it is over {MAX_UNPACKED_MEGABYTES} MB, the limit"])
    return load_pack(folder, cache(_fault))


def _fault(field: str, file: Path) -> str | None:
    if field == "font":
        return font_fault(file)
    try:
        check_image(file)
    except PhotoError as error:
        return CAUSES[error.cause]
    return None
