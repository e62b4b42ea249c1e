"""Paints one face of a design at one size.

From the bottom up, it paints the ground, the photos in a template's window, the template's front, and the loose layers.
"""

from collections.abc import Hashable, Sequence
from functools import cached_property

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from thirteen_qt.core.cards import JACK, JOKER, Suit
from thirteen_qt.packs.parts import Pip
from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.render.card import FAINT, number_pips
from thirteen_qt.render.colour import readable
from thirteen_qt.render.frame import corner_plate
from thirteen_qt.studio.brushes import paint_layer
from thirteen_qt.studio.design import Design
from thirteen_qt.studio.layers import Layer, is_in_window
from thirteen_qt.studio.places import NUMBERS, WHOLE_DECK, is_on_cards, side_of, size_of
from thirteen_qt.studio.templates import JOKER_COSTUME, role_of, templates

_Mode = QPainter.CompositionMode
_HALF_TURN = Qt.Orientation.Horizontal | Qt.Orientation.Vertical


class Sheet:
    """Paints one face. It holds nothing of the base picture, so any thread may use it."""

    def __init__(self, design: Design, place: str, height: int) -> None:
        self.design, self.place, self.side, self.face = design, place, side_of(place), design.face(place)
        self.units = size_of(place)
        self.scale = height / self.units.height()
        self.size = QSize(max(1, round(self.units.width() * self.scale)), height)
        self._suit = (self.side.suit or Suit.HEARTS) if self.side else None
        """This suit gives the card its colours. A joker has those of hearts."""
        is_red = self._suit.is_red if self._suit else place in ("hearts", "diamonds")
        self.ink = readable(design.red if is_red else design.black, design.paper)
        self.template = templates()[self.face.template] if self.face.template and is_on_cards(place) else None
        is_for_all = design.source_of(place) == WHOLE_DECK
        is_number = self.side is not None and self.side.rank < JACK
        self.is_faint = is_for_all and is_number and self.face.is_covering and not self.template
        self.has_portrait = any(map(is_in_window, self.face.layers))
        self.role = role_of(self.side, has_photo=self.has_portrait)
        self._is_backdrop = is_for_all and self.face.is_covering

    @property
    def look(self) -> Hashable:
        """Returns a key that is equal for two sheets of one design if their images are the same."""
        frame = (self.role, self.side and self.side.suit) if self.template else None
        return self.face, frame, self.ink, self.is_faint, self.side is None

    @property
    def pips(self) -> tuple[Pip, ...] | None:
        """Gives the card's pips, or None to leave them to the base picture."""
        if self.side is None or not self.face.pips:
            return ()
        if self.template and self.role != NUMBERS:
            return self.template.pips(self.side.rank, has_photo=self.has_portrait)
        if self.side.rank < JACK and self.face.is_covering:
            return tuple(number_pips(self.side.rank, is_framed=bool(self.design.frame)))
        return () if self._is_backdrop else None

    def is_behind_window(self, layer: Layer) -> bool:
        return self.template is not None and is_in_window(layer)

    def layers_of(self, *, in_window: bool) -> list[Layer]:
        return [layer for layer in self.face.layers if self.is_behind_window(layer) == in_window]

    def blank(self) -> QImage:
        return blank(self.size.width(), self.size.height())

    def image(self) -> QImage:
        """Paints the whole face, leaving it transparent where the base picture shows."""
        image = self.blank()
        with painting(image) as painter:
            self.paint_ground(painter)
            self.paint_group(painter, self.layers_of(in_window=True), in_window=True)
            self.paint_front(painter)
            self.paint_group(painter, self.layers_of(in_window=False), in_window=False)
        return image

    def paint_ground(self, painter: QPainter) -> None:
        if self.face.is_covering and is_on_cards(self.place):
            painter.fillRect(QRect(0, 0, *self.size.toTuple()), QColor(self.design.paper))
        groups = ("behind", "window") if self.has_portrait else ("behind", "window", "empty")
        self._paint_template(painter, *groups)

    @property
    def has_banner(self) -> bool:
        """Says whether the template's banner is drawn, which it is only while a name lies on it."""
        name, place = self.face.name_layer, self.template and self.template.layouts[self.role].name
        return bool(name and place and name.text.strip() and place.hit(QPointF(name.x, name.y)))

    def paint_front(self, painter: QPainter) -> None:
        groups = ("front", "banner") if self.has_banner else ("front",)
        self._paint_template(painter, *groups)

    def paint_group(self, painter: QPainter, layers: Sequence[Layer], *, in_window: bool) -> None:
        if not layers:
            return
        image = self.blank()
        with painting(image) as own:
            self.paint_layers(own, layers)
            self.trim(own, in_window=in_window)
        painter.setOpacity(FAINT if self.is_faint else 1)
        painter.drawImage(0, 0, image)
        painter.setOpacity(1)

    def paint_layers(self, painter: QPainter, layers: Sequence[Layer]) -> None:
        for layer in layers:
            is_framed = self.is_behind_window(layer)
            for is_turned in (False, True)[: 2 if (self._is_two_headed if is_framed else layer.twin) else 1]:
                painter.save()
                painter.setTransform(self._to_pixels(is_turned), combine=True)
                if self.template and is_framed:
                    painter.setClipRect(self.template.window(self.role).adjusted(-2, -2, 2, 2))
                paint_layer(painter, layer, self.ink)
                painter.restore()

    def trim(self, painter: QPainter, *, in_window: bool) -> None:
        """Rubs out what is outside the window, or in the way of the index."""
        painter.save()
        if in_window:
            painter.setCompositionMode(_Mode.CompositionMode_DestinationIn)
            painter.drawImage(0, 0, self._window)
        elif self.side:
            painter.setCompositionMode(_Mode.CompositionMode_DestinationOut)
            for is_turned in (False, True):
                painter.fillPath(self._to_pixels(is_turned).map(corner_plate()), QColor("black"))
        painter.restore()

    def is_window_at(self, point: QPointF) -> bool:
        pixel = (point * self.scale).toPoint()
        return self._window.valid(pixel) and self._window.pixelColor(pixel).alpha() > 0

    @property
    def _is_two_headed(self) -> bool:
        return self.template is not None and self.template.layouts[self.role].is_two_headed

    @cached_property
    def _window(self) -> QImage:
        assert self.template
        window = self.template.image(self.role, ("window",), None, self.size.height())
        if not self._is_two_headed:
            return window
        both = window.flipped(_HALF_TURN)
        with painting(both) as painter:
            painter.drawImage(0, 0, window)
        return both

    def _to_pixels(self, is_turned: bool) -> QTransform:
        turn = QTransform().translate(*self.size.toTuple()).rotate(180) if is_turned else QTransform()
        return turn.scale(self.scale, self.scale)

    def _paint_template(self, painter: QPainter, *groups: str) -> None:
        if self.template:
            painter.drawImage(0, 0, self.template.image(self.role, groups, self._suit, self.size.height()))
            if self.side == JOKER:
                painter.drawImage(0, 0, self.template.image(JOKER_COSTUME, groups, None, self.size.height()))
