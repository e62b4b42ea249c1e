"""A player's photos, as the studio keeps them: upright, without metadata, and encoded. Any thread may call these."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from thirteen_qt.packs.file_names import listing
from thirteen_qt.render.bitmaps import MAX_SIDE, bare_pixels, bitmap_size, encode, read_bitmap
from thirteen_qt.render.canvas import SMOOTH
from thirteen_qt.render.photo import read_photo
from thirteen_qt.studio.pixels import cached

MOST_PHOTOS = 54
_SMALL_SIDE, _LONGEST_NAME = 512, 20
_SUFFIXES = {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".heic", ".heif", ".svg"}
_NO_NAME = re.compile(
    r"\d{3}|^(img|image|dsc|pxl|photo|pic|picture|screenshot|scan|untitled|download|line_album|whatsapp"
    r"|圖片|图片|照片|相片|影像|截圖|截图|未命名|下載|下载)(?![a-z])",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Photo:
    """A photo, kept encoded since 54 phone photos would not fit in memory as pixels. Equal data makes equal photos."""

    data: bytes = field(repr=False)
    width: int
    height: int
    small: bytes = field(repr=False)
    """A copy that decodes at once, for small cards."""
    name: str = ""
    """The name of the person in the photo, if the file's name gave one."""

    @staticmethod
    def of(image: QImage, name: str = "") -> "Photo":
        # A QImage's text metadata would be written out with it.
        image = bare_pixels(image)
        return Photo(_encoded(image), image.width(), image.height(), _small(image), name)

    @staticmethod
    def drawn(image: QImage) -> "Photo":
        """Makes a photo, without loss, of an image that was painted in the editor."""
        return Photo(encode(image), image.width(), image.height(), _small(image))

    @staticmethod
    def stored(data: bytes) -> "Photo":
        """Makes a photo of bytes that the studio saved earlier. Raises PhotoError."""
        image = read_bitmap(data, _SMALL_SIDE)
        size = bitmap_size(data)
        return Photo(data, size.width(), size.height(), _encoded(image))

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()[:16]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Photo) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def pixels(self, longest: float = MAX_SIDE) -> QImage:
        """Decodes the photo at a size from `longest` to twice that, if it is that large.

        A painter blends only neighbouring pixels, so a larger image would come out coarse.
        """
        side = min(MAX_SIDE, max(self.width, self.height))
        while side >= 2 * max(longest, 16):
            side //= 2
        return cached((self.digest, side), lambda: read_bitmap(self.small if side <= _SMALL_SIDE else self.data, side))


def load_photo(path: Path) -> Photo:
    """Reads a photo from a file, and names it after the file if that is a person's name. Raises PhotoError."""
    return Photo.of(read_photo(path), name_from(path))


def name_from(path: Path) -> str:
    """Returns the person's name in a file's name, or "": `阿嬤 (2).jpg` has one, and `IMG_2041.jpg` does not."""
    name = re.sub(r"^\d{1,2}[\s._-]+|[\s_-]*\(?\d{1,2}\)?$", "", path.stem).replace("_", " ").strip()
    is_name = not _NO_NAME.search(path.stem) and any(map(str.isalpha, name)) and len(name) <= _LONGEST_NAME
    return unicodedata.normalize("NFC", name) if is_name and name.isprintable() else ""


def photo_files(paths: Iterable[Path]) -> list[Path]:
    """Returns the paths, with each folder replaced by the images in it, in the order of a file manager."""

    def in_order(file: Path) -> list[str]:
        return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", file.name.casefold())]

    def inside(folder: Path) -> list[Path]:
        shown = (file for file in listing(folder) if not file.name.startswith("."))
        return sorted((file for file in shown if file.suffix.lower() in _SUFFIXES and file.is_file()), key=in_order)

    return [file for path in paths for file in (inside(path) if path.is_dir() else [path])]


def _small(image: QImage) -> bytes:
    shrink = min(1, _SMALL_SIDE / max(image.width(), image.height()))
    return _encoded(image.scaled((image.size() * shrink).expandedTo(QSize(1, 1)), mode=SMOOTH))


def _encoded(image: QImage) -> bytes:
    return encode(image, "JPEG" if is_opaque(image) else "PNG")


def is_opaque(image: QImage) -> bool:
    alpha = image.convertToFormat(QImage.Format.Format_Alpha8)
    solid = QImage(alpha.size(), alpha.format())
    solid.fill(255)
    return alpha == solid
