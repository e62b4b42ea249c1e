"""The editor's state: the design with its undo history, the place being worked on, and the tool in hand."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QPointF, Signal
from PySide6.QtGui import QImage

from thirteen_qt.core.cards import ACE, JACK, KING, QUEEN, Card
from thirteen_qt.core.undo import History
from thirteen_qt.packs.parts import Mix
from thirteen_qt.render.cache import MEGABYTE, ImageCache
from thirteen_qt.render.card import draw_card
from thirteen_qt.studio.design import Artwork, Design, Drawing, Photo, clear_canvas
from thirteen_qt.studio.paint import Brush

_UNDO_STEPS = 200
_RANK_PLACES = {ACE: "ace", JACK: "jack", QUEEN: "queen", KING: "king"}
_SHOWN_ON = {"image": "Ks", "ace": "As", "jack": "Jd", "queen": "Qh", "king": "Ks"}
_SHARED_OUT = ("jack", "queen", "king", "ace", "back")
MOST_PHOTOS_AT_ONCE = len(_SHARED_OUT)


class EditorState(QObject):
    changed = Signal()

    def __init__(self, design: Design, mix: Mix) -> None:
        super().__init__()
        self.design, self._mix = design, mix
        self.place = next(iter(design.art), "image")
        self.tool = "move" if self.artwork.photo else "brush"
        self.brush = Brush()
        self.history: History[tuple[Design, str]] = History(_UNDO_STEPS)
        self._gesture: Hashable = None
        self.pen: QPointF | None = None
        """Where the keys have put the pen, on the card."""
        self._painted = ImageCache(16 * MEGABYTE)

    @property
    def side(self) -> Card | None:
        """The card that the place is shown on."""
        return None if self.place == "back" else Card.parse(_SHOWN_ON.get(self.place, self.place))

    @property
    def artwork(self) -> Artwork:
        """A place with none of its own starts from what it shows now."""
        rank = _RANK_PLACES.get(self.side.rank, "") if self.side and self.place != "image" else ""
        art = self.design.art
        return art.get(self.place) or art.get(rank) or art.get("image") or Artwork()

    def change(self, design: Design, gesture: Hashable = None) -> None:
        """Changes in a row with the same `gesture`, such as one drag, are undone as one."""
        if design == self.design:
            return
        if gesture is None or gesture != self._gesture:
            self.history.leave((self.design, self.place))
        self.design, self._gesture = design, gesture
        self.changed.emit()

    def change_art(self, gesture: Hashable = None, **fields: object) -> None:
        artwork = replace(self.artwork, **fields)  # type: ignore[arg-type]
        self.change(self.design.with_art(self.place, artwork), gesture and (gesture, self.place))

    def add_photos(self, photos: Sequence[Photo]) -> None:
        """One goes to the place in hand. Several go to the jack, queen, king, ace and back, the free ones first."""
        free_first = sorted(_SHARED_OUT, key=lambda place: place in self.design.art)
        places = [self.place] if len(photos) == 1 else free_first[: len(photos)]
        design = self.design
        for place, photo in zip(places, photos, strict=True):
            design = design.with_art(place, Artwork(photo, drawing=design.art.get(place, Artwork()).drawing))
        self.place, self.tool = places[0], "move"
        self.change(design)

    def remove_photo(self) -> None:
        # A blank drawing keeps the place from falling back to the whole deck's photo.
        blank = Drawing.of(clear_canvas()) if self.place != "image" and "image" in self.design.art else None
        self.change_art(photo=None, drawing=self.artwork.drawing or blank)

    def reset_place(self) -> None:
        self.change(self.design.with_art(self.place, Artwork()))

    def undo(self) -> None:
        self._travel(self.history.undo)

    def redo(self) -> None:
        self._travel(self.history.redo)

    def draw_side(self, side: Card | None, height: int) -> QImage:
        """As it will be once saved."""
        wanted = {str(side), _RANK_PLACES.get(side.rank) if side else "back", "image"}
        art = {place: self._paint(art, height) for place, art in self.design.art.items() if place in wanted}
        return self._card(self.design, side, height, art)

    def draw_place(self, height: int, drawing: QImage | None = None) -> QImage:
        artwork, paper = self.artwork, self.design.paper
        painted = self._paint(artwork, height) if drawing is None else artwork.paint(paper, height, drawing)
        return self._card(replace(self.design, art={self.place: artwork}), self.side, height, {self.place: painted})

    def _paint(self, artwork: Artwork, height: int) -> QImage:
        paper = self.design.paper
        return self._painted.get((artwork, paper, height), lambda: artwork.paint(paper, height))

    def _card(self, design: Design, side: Card | None, height: int, art: dict[str, QImage]) -> QImage:
        mix = replace(self._mix, picture=design.unsaved_picture())
        return draw_card(mix, side, height, {Path(place): image for place, image in art.items()})

    def _travel(self, step: Callable[[tuple[Design, str]], tuple[Design, str]]) -> None:
        (self.design, self.place), self._gesture = step((self.design, self.place)), None
        self.changed.emit()
