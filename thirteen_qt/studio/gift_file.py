"""Writes a gift as a zip, in which each image is only the pixels that show."""

import hashlib
import zipfile
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import tomli_w
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QTransform

from thirteen_qt.packs import limits
from thirteen_qt.packs.manifest import MANIFEST
from thirteen_qt.packs.svg import SvgError, local_name, looks_like_svg, read_svg
from thirteen_qt.render import geometry
from thirteen_qt.render.art import layer
from thirteen_qt.render.bitmaps import MAX_SIDE, PhotoError, contents, encode, is_heif
from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.render.fitting import Fit, place
from thirteen_qt.render.pending import ArtError, until_drawn
from thirteen_qt.render.reading import read_image
from thirteen_qt.studio.gift import Carried, Gift
from thirteen_qt.system.steps import Steps

_BACKGROUND_SIDE = 3840


class GiftTooLarge(Exception):
    """Raised for a gift so large that a friend's game would refuse it."""


def files_of(gift: Gift) -> list[Carried]:
    """Lists the files that the gift carries. `write_gift` yields once for each."""
    return list(dict.fromkeys(_carried_in([gift.manifest, gift.by_name])))


def write_gift(gift: Gift, path: Path) -> Steps[None]:
    """Writes the zip. Its files are named by their content, and have no dates. Raises OSError, ArtError or
    GiftTooLarge.
    """
    names: dict[Carried, str] = {}
    with zipfile.ZipFile(path, "w") as archive:

        def write(name: str, data: bytes) -> None:
            if name not in archive.namelist():
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)

        listed = set(_carried_in(gift.manifest))
        for carried in files_of(gift):
            data, suffix = yield from _stripped(carried)
            for name in (name for name, file in gift.by_name.items() if file == carried):
                write(name if Path(name).suffix else name + suffix, data)
            if carried in listed:
                names[carried] = f"art-{hashlib.sha256(data).hexdigest()[:16]}{suffix}"
                write(names[carried], data)
            yield None
        for name, file in gift.by_name.items():
            if isinstance(file, bytes):
                write(name, file)
        write(MANIFEST, tomli_w.dumps(with_files_replaced(gift.manifest, names)).encode())
    if path.stat().st_size > limits.MAX_ZIP_MEGABYTES << 20:
        raise GiftTooLarge


def _carried_in(value: Any) -> Iterator[Carried]:
    if isinstance(value, Carried):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _carried_in(inner)


def with_files_replaced(value: Any, replacements: Mapping[Carried, object]) -> Any:
    """Returns a copy of a gift's manifest, or of a part of it, with something else in the place of each file."""
    if isinstance(value, dict):
        return {key: with_files_replaced(inner, replacements) for key, inner in value.items()}
    if isinstance(value, list):
        return [with_files_replaced(inner, replacements) for inner in value]
    return replacements[value] if isinstance(value, Carried) else value


def _stripped(carried: Carried) -> Steps[tuple[bytes, str]]:
    """Returns a file's contents with only the pixels that show, and the suffix for them."""
    if carried.under:
        return encode((yield from until_drawn(partial(_merged, carried)))), ".png"
    try:
        data = contents(carried.source)
        if carried.is_bare:
            return data, carried.source.suffix.lower()
        is_drawing = looks_like_svg(data)
        # An SVG with a photo in it is turned into pixels, or it would bring the whole photo.
        if is_drawing and not any(local_name(one) in ("image", "feImage") for one in read_svg(data).root.iter()):
            return data, ".svg"
        image = yield from read_image(carried.source, MAX_SIDE if carried.fit or is_drawing else _BACKGROUND_SIDE)
    except (PhotoError, SvgError) as error:
        raise ArtError(carried.source, error.cause) from error
    shown = _on_a_card(image, carried.fit) if carried.fit else image
    is_photo = data.startswith(b"\xff\xd8") or (is_heif(data) and _is_opaque(shown))
    return (encode(shown, "JPEG"), ".jpg") if is_photo else (encode(shown), ".png")


def _merged(pile: Carried) -> QImage:
    image = blank(geometry.card_width(geometry.PRINT_HEIGHT), geometry.PRINT_HEIGHT)
    with painting(image) as painter:
        for file in (*pile.under, pile.source):
            painter.drawImage(0, 0, layer(file, image.width(), image.height(), pile.ink))
    return image


def _on_a_card(image: QImage, fit: Fit) -> QImage:
    target = place(image.size().toSizeF(), geometry.WIDTH, geometry.HEIGHT, fit)
    to_pixels = QTransform.fromScale(image.width() / target.width(), image.height() / target.height())
    card = to_pixels.mapRect(QRectF(-target.x(), -target.y(), geometry.WIDTH, geometry.HEIGHT))
    shown = card.toRect() & image.rect()
    return image if shown.isEmpty() else image.copy(shown)


def _is_opaque(image: QImage) -> bool:
    return image.convertToFormat(QImage.Format.Format_RGB32).convertToFormat(image.format()) == image
