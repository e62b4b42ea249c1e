"""A picture while it is being made. Every change gives a new value, which is all that undo needs."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainterPath, QTransform

from thirteen_qt.core.cards import DECK, Card
from thirteen_qt.packs.parts import Picture
from thirteen_qt.render import geometry
from thirteen_qt.render.bitmaps import encode, read_bitmap
from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.render.colour import contrast, readable
from thirteen_qt.render.geometry import PRINT_HEIGHT, card_width

RANK_PLACES = ("image", "back", "ace", "jack", "queen", "king")
"""Named as in a manifest, where `image` is the whole deck."""
PLACES = (*RANK_PLACES, *map(str, DECK))
"""Where art can go: also any single card, by its text."""
_INK_PAIRS = [
    (Picture.black, Picture.red),
    ("#f7f4ea", "#ff8a94"),
    ("#ffffff", "#ffff00"),
    ("#000000", "#8f0010"),
    ("#0000a0", "#800000"),
]
_INKS_APART, _NEARLY_READABLE = 140, 3.6
MIN_ZOOM, MAX_ZOOM = 0.2, 8.0
WHOLE_CARD = (0.0, 0.0, float(geometry.WIDTH), float(geometry.HEIGHT))


@dataclass(frozen=True, eq=False)
class Photo:
    """Kept encoded: 58 phone photos would not fit in memory as pixels."""

    data: bytes

    @staticmethod
    def of(image: QImage) -> "Photo":
        alpha = image.convertToFormat(QImage.Format.Format_Alpha8)
        solid = QImage(alpha.size(), alpha.format())
        solid.fill(255)
        return Photo(encode(image, "JPEG" if alpha == solid else "PNG"))

    @property
    def image(self) -> QImage:
        return _decoded(self)


@dataclass(frozen=True, eq=False)
class Drawing:
    """What was painted by hand, at print size. Packed, since undo keeps one for each stroke."""

    packed: bytes

    @staticmethod
    def of(image: QImage) -> "Drawing":
        assert (image.size(), image.format()) == (clear_canvas().size(), clear_canvas().format())
        return Drawing(zlib.compress(image.constBits(), 1))

    @property
    def image(self) -> QImage:
        return _unpacked(self)

    @cached_property
    def png(self) -> bytes:
        return encode(self.image)


@dataclass(frozen=True)
class Artwork:
    """Lengths are in card units."""

    photo: Photo | None = None
    x: float = geometry.WIDTH / 2
    y: float = geometry.HEIGHT / 2
    zoom: float = 1
    """At 1 the photo just covers the card."""
    angle: float = 0
    crop: tuple[float, float, float, float] = WHOLE_CARD
    oval: bool = False
    drawing: Drawing | None = None

    def enlarged(self, part: QRectF) -> "Artwork":
        """With that part of the card grown to fill it."""
        factor = min(max(geometry.WIDTH / part.width(), geometry.HEIGHT / part.height()), MAX_ZOOM / self.zoom)
        x = geometry.WIDTH / 2 + (self.x - part.center().x()) * factor
        y = geometry.HEIGHT / 2 + (self.y - part.center().y()) * factor
        return replace(self, x=x, y=y, zoom=min(MAX_ZOOM, self.zoom * factor))

    def paint(self, paper: str, height: int, drawing: QImage | None = None) -> QImage:
        """`drawing` stands in for its own, while a stroke is under way."""
        sheet = blank(card_width(height), height)
        sheet.fill(QColor(paper))
        with painting(sheet) as painter:
            if self.photo:
                scale, window = height / geometry.HEIGHT, QPainterPath()
                (window.addEllipse if self.oval else window.addRect)(QRectF(*self.crop))
                painter.fillPath(
                    QTransform.fromScale(scale, scale).map(window), QBrush(self._placed(self.photo, height))
                )
            if drawing is None and self.drawing:
                drawing = self.drawing.image
            if drawing is not None:
                painter.drawImage(0, 0, drawing.scaled(sheet.size(), mode=Qt.TransformationMode.SmoothTransformation))
        return sheet

    def _placed(self, photo: Photo, height: int) -> QImage:
        source, scale = photo.image, height / geometry.HEIGHT
        cover = max(geometry.WIDTH / source.width(), geometry.HEIGHT / source.height())
        factor = cover * self.zoom * scale
        # A painter only blends neighbouring pixels, so a photo is first halved until that is enough.
        halvings = max(0, int(1 / factor).bit_length() - 1)
        placed = blank(card_width(height), height)
        with painting(placed) as painter:
            painter.translate(self.x * scale, self.y * scale)
            painter.rotate(self.angle)
            width, tall = source.width() * factor, source.height() * factor
            painter.drawImage(QRectF(-width / 2, -tall / 2, width, tall), _halved(photo, halvings))
        return placed


@dataclass(frozen=True)
class Design:
    name: str = ""
    paper: str = Picture.paper
    frame: str | None = "#c9a24a"
    black: str = Picture.black
    red: str = Picture.red
    art: Mapping[str, Artwork] = field(default_factory=dict)
    """By place."""

    def with_art(self, place: str, artwork: Artwork) -> "Design":
        """An artwork with nothing in it leaves its place to the whole deck's."""
        others = {other: art for other, art in self.art.items() if other != place}
        return replace(self, art={**others, place: artwork} if artwork.photo or artwork.drawing else others)

    def on_paper(self, paper: str) -> "Design":
        """Keeps the inks if both can be read and told apart on it, and else takes a pair that can."""

        def merit(inks: tuple[str, str]) -> tuple[int, bool]:
            black, red = (bytes.fromhex(readable(ink, paper)[1:]) for ink in inks)
            apart = sum(abs(one - other) for one, other in zip(black, red, strict=True))
            return min(apart, _INKS_APART), all(
                contrast(QColor(ink), QColor(paper)) >= _NEARLY_READABLE for ink in inks
            )

        black, red = max([(self.black, self.red), *_INK_PAIRS], key=merit)
        return replace(self, paper=paper, black=black, red=red)

    def manifest_fields(self, files: Mapping[str, str]) -> dict[str, object]:
        """The picture's table in `pack.toml`, given each place's file."""
        return {
            **{place: file for place, file in files.items() if place in RANK_PLACES},
            "cards": {place: file for place, file in files.items() if place not in RANK_PLACES},
            **{name: colour for name in ("paper", "frame", "black", "red") if (colour := getattr(self, name))},
            "clear_corners": True,
            **({"ace_pip": 0} if "ace" in files else {}),
        }

    def unsaved_picture(self) -> Picture:
        """Each place's path is the place's name; see `render.card.Unsaved`."""
        table = self.manifest_fields({place: place for place in self.art})
        table |= {place: Path(place) for place in RANK_PLACES if place in self.art}
        table["cards"] = {Card.parse(place): Path(place) for place in self.art if place not in RANK_PLACES}
        return Picture(id="unsaved/picture", name={"en": self.name}, **table)  # type: ignore[arg-type]


def clear_canvas() -> QImage:
    return blank(card_width(PRINT_HEIGHT), PRINT_HEIGHT)


def forget_pixels() -> None:
    for cache in (_decoded, _halved, _unpacked):
        cache.cache_clear()


@lru_cache(maxsize=3)
def _decoded(photo: Photo) -> QImage:
    return read_bitmap(photo.data)


@lru_cache(maxsize=6)
def _halved(photo: Photo, times: int) -> QImage:
    return photo.image.scaledToWidth(max(1, photo.image.width() >> times), Qt.TransformationMode.SmoothTransformation)


@lru_cache(maxsize=3)
def _unpacked(drawing: Drawing) -> QImage:
    image = clear_canvas()
    image.bits()[:] = zlib.decompress(drawing.packed)  # type: ignore[index]
    return image
