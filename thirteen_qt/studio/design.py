"""A deck design while it is being edited. Every change returns a new value, which is all that undo needs."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from PySide6.QtGui import QColor

from thirteen_qt.packs.parts import Background, Picture
from thirteen_qt.render.colour import contrast, readable
from thirteen_qt.studio.layers import Layer, PhotoLayer, TextLayer, is_in_window
from thirteen_qt.studio.places import chain

_INK_PAIRS = [
    (Picture.black, Picture.red),
    ("#f7f4ea", "#ff8a94"),
    ("#ffffff", "#ffff00"),
    ("#000000", "#8f0010"),
    ("#0000a0", "#800000"),
]
_INKS_APART, _NEARLY_READABLE = 140, 3.6
_COPY_SHIFT = 10


@dataclass(frozen=True)
class Face:
    """What a player has put on one place of the deck, such as one card, a whole rank or the back."""

    layers: tuple[Layer, ...] = ()
    """The layers, from the bottom up."""
    template: str | None = None
    keeps_base: bool = True
    """Whether the base picture's art shows under it. Under a template it never does."""
    pips: bool = True

    @property
    def is_covering(self) -> bool:
        return bool(self.template) or not self.keeps_base

    @property
    def photo(self) -> PhotoLayer | None:
        """The portrait: the photo in the template's window, or else the lowest photo."""
        photos = [layer for layer in self.layers if isinstance(layer, PhotoLayer) and not layer.is_drawing]
        return next(iter(sorted(photos, key=lambda layer: not is_in_window(layer))), None)

    @property
    def name_layer(self) -> TextLayer | None:
        return next((layer for layer in self.layers if isinstance(layer, TextLayer) and layer.is_name), None)

    @property
    def name(self) -> str:
        return self.name_layer.text if self.name_layer else ""

    @property
    def is_too_small(self) -> bool:
        return any(isinstance(layer, PhotoLayer) and layer.is_too_small for layer in self.layers)

    def adding(self, layer: Layer) -> "Face":
        return replace(self, layers=(*self.layers, layer))

    def replacing(self, index: int, layer: Layer) -> "Face":
        return replace(self, layers=(*self.layers[:index], layer, *self.layers[index + 1 :]))

    def without(self, index: int) -> "Face":
        return replace(self, layers=self.layers[:index] + self.layers[index + 1 :])

    def reordered(self, index: int, to: int) -> "Face":
        others, to = self.without(index).layers, max(0, to)
        return replace(self, layers=(*others[:to], self.layers[index], *others[to:]))

    def duplicated(self, index: int) -> "Face":
        copy = self.layers[index].moved(_COPY_SHIFT, _COPY_SHIFT)
        if isinstance(copy, TextLayer):
            copy = replace(copy, is_name=False)
        return self.adding(copy).reordered(len(self.layers), index + 1)


@dataclass(frozen=True)
class Design:
    name: str = ""
    base: str | None = None
    """The id of the picture that gives whatever is not changed. Without one the paper is blank."""
    paper: str = Picture.paper
    frame: str | None = None
    black: str = Picture.black
    red: str = Picture.red
    table_colour: str = Background.colour
    faces: Mapping[str, Face] = field(default_factory=dict)
    """The faces that the player has made, by the name of their place (see `places.py`)."""

    @staticmethod
    def starting_from(picture: Picture | None, name: str = "") -> "Design":
        return Design(name).on_base(picture)

    def on_base(self, picture: Picture | None) -> "Design":
        """Returns the design based on that picture, with the paper, frame and inks that its art was drawn for."""
        if picture is None:
            return replace(self, base=None)
        colours = {name: getattr(picture, name) for name in ("paper", "frame", "black", "red")}
        return replace(self, base=picture.id, **colours)

    def source_of(self, place: str) -> str | None:
        """Returns the place whose face shows at `place`: itself, or a wider one such as its rank, or None."""
        return next((source for source in chain(place) if source in self.faces), None)

    def face(self, place: str) -> Face:
        source = self.source_of(place)
        return self.faces[source] if source else Face()

    def with_face(self, place: str, face: Face | None) -> "Design":
        """Returns the design with that face at the place. None clears it, so that a wider place's face shows."""
        rest = replace(self, faces={other: kept for other, kept in self.faces.items() if other != place})
        if face is None or face == rest.face(place) == Face():
            return rest
        return replace(self, faces={**self.faces, place: face})

    def on_paper(self, paper: str) -> "Design":
        """Changes the paper colour, and the inks too if another pair is easier to read and tell apart on it."""

        def merit(inks: tuple[str, str]) -> tuple[int, bool]:
            black, red = (bytes.fromhex(readable(ink, paper)[1:]) for ink in inks)
            apart = sum(abs(one - other) for one, other in zip(black, red, strict=True))
            return min(apart, _INKS_APART), all(
                contrast(QColor(ink), QColor(paper)) >= _NEARLY_READABLE for ink in inks
            )

        black, red = max([(self.black, self.red), *_INK_PAIRS], key=merit)
        return replace(self, paper=paper, black=black, red=red)
