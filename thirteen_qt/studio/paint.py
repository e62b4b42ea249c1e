"""Shows a design as it will be once saved. Everywhere here, `mix.picture` is the design's base picture."""

from dataclasses import replace
from itertools import product
from typing import Any

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from thirteen_qt.core.cards import Card
from thirteen_qt.packs.bases import derived
from thirteen_qt.packs.parts import Mix, Picture
from thirteen_qt.render import card
from thirteen_qt.render.canvas import blank, painting, tinted
from thirteen_qt.render.geometry import HEIGHT, PRINT_HEIGHT
from thirteen_qt.render.outside.looks import one_colour_shape
from thirteen_qt.studio.design import Design
from thirteen_qt.studio.flood import patch_at
from thirteen_qt.studio.layers import INK, Layer, PhotoLayer, StrokeLayer
from thirteen_qt.studio.photos import Photo
from thirteen_qt.studio.pixels import cached
from thirteen_qt.studio.pixels import forget_pixels as forget_pixels
from thirteen_qt.studio.places import TABLE, is_on_cards, place_of
from thirteen_qt.studio.sheet import Sheet

SYMBOL_SIDE = 400
_BLANK_PAPER = Picture(id="studio/blank", name={"en": ""})


def draw_side(design: Design, side: Card | None, height: int, mix: Mix) -> QImage:
    """Draws one side of a card as it looks in play, with round corners. A `side` of None is the back."""
    sheet = draw_place(design, place_of(side), height, mix)
    image = blank(sheet.width(), sheet.height())
    with painting(image) as painter:
        card.cut_out(painter, sheet)
    return image


def draw_place(design: Design, place: str, height: int, mix: Mix) -> QImage:
    """Draws one place of the design, with square corners."""
    sheet = Sheet(design, place, height)
    image = _base(sheet, mix)
    with painting(image) as painter:
        if design.source_of(place):
            painter.drawImage(0, 0, sheet.image())
        _paint_marks(painter, sheet, mix)
    return image


def draw_sheet(design: Design, side: Card | None, height: int, mix: Mix, bleed: int = 0) -> QImage:
    """Draws a side with `bleed` more pixels on each edge.

    Layers and photos run on into them, and the rest is mirrored.
    """
    trimmed = draw_place(design, place_of(side), height, mix)
    sheet, width = Sheet(design, place_of(side), height), trimmed.width()
    image = blank(width + 2 * bleed, height + 2 * bleed)
    with painting(image) as painter:
        painter.translate(bleed, bleed)
        for across, down in product((-1, 0, 1), repeat=2):
            mirror = QTransform.fromScale(-1 if across else 1, -1 if down else 1)
            painter.drawImage(across * width, down * height, trimmed.transformed(mirror))
        if bleed and not (design.frame or sheet.is_faint):
            beyond = blank(image.width(), image.height())
            with painting(beyond) as own:
                own.translate(bleed, bleed)
                layers = sheet.layers_of(in_window=False)
                sheet.paint_layers(own, [_run_on(layer, sheet, bleed / sheet.scale) for layer in layers])
                sheet.trim(own, in_window=False)
            painter.drawImage(-bleed, -bleed, beyond)
            painter.drawImage(0, 0, trimmed)
    return image


def layer_at(design: Design, place: str, point: QPointF, reach: float = 0) -> int | None:
    """Returns the index of the topmost layer that shows at that point."""
    sheet = Sheet(design, place, HEIGHT)
    from_the_top = reversed(list(enumerate(sheet.face.layers)))
    for index, layer in sorted(from_the_top, key=lambda entry: sheet.is_behind_window(entry[1])):
        if sheet.is_window_at(point) if sheet.is_behind_window(layer) else layer.hit(point, reach):
            return index
    return None


def filled(design: Design, place: str, point: QPointF, colour: str, mix: Mix) -> PhotoLayer | None:
    """Makes a layer that paints over the patch of one colour round `point`."""
    sheet = Sheet(design, place, PRINT_HEIGHT)
    seen = draw_place(design, place, PRINT_HEIGHT, mix)
    found = patch_at(seen, (point * sheet.scale).toPoint(), sheet.ink if colour == INK else colour)
    if found is None:
        return None
    patch, span = found
    box = QRectF(span.topLeft().toPointF() / sheet.scale, span.size().toSizeF() / sheet.scale)
    x, y = box.center().x(), box.center().y()
    return PhotoLayer(photo=Photo.drawn(patch), x=x, y=y, width=box.width(), height=box.height(), is_drawing=True)


class Lifted:
    """Paints a place again and again while one layer changes. All that is under and over it is painted only once."""

    def __init__(self, design: Design, place: str, index: int, height: int, mix: Mix) -> None:
        """An `index` past the last layer is that of a new one."""
        self._sheet = sheet = Sheet(design, place, height)
        layers = sheet.face.layers
        self._in_window = in_window = index < len(layers) and sheet.is_behind_window(layers[index])
        lower, upper = (
            [layer for layer in part if sheet.is_behind_window(layer) == in_window]
            for part in (layers[:index], layers[index + 1 :])
        )
        # An eraser works on what is under it, so it cannot be painted ahead.
        self._live = upper if any(isinstance(layer, StrokeLayer) and layer.erases for layer in upper) else []
        self._under, self._lower, self._over = _base(sheet, mix), sheet.blank(), sheet.blank()
        with painting(self._under) as painter:
            sheet.paint_ground(painter)
            if not in_window:
                sheet.paint_group(painter, sheet.layers_of(in_window=True), in_window=True)
                sheet.paint_front(painter)
        with painting(self._lower) as painter:
            sheet.paint_layers(painter, lower)
        with painting(self._over) as painter:
            sheet.paint_group(painter, [] if self._live else upper, in_window=in_window)
            if in_window:
                sheet.paint_front(painter)
                sheet.paint_group(painter, sheet.layers_of(in_window=False), in_window=False)
            _paint_marks(painter, sheet, mix)

    def paint(self, painter: QPainter, layer: Layer | None = None) -> None:
        """Paints the place with that layer in it, at the painter's origin and in pixels."""
        area = self._under.rect()
        if painter.hasClipping():
            area &= painter.clipBoundingRect().toAlignedRect()
        if area.isEmpty():
            return
        group = self._lower.copy(area)
        with painting(group) as own:
            own.translate(-area.topLeft())
            self._sheet.paint_layers(own, [layer, *self._live] if layer else self._live)
            self._sheet.trim(own, in_window=self._in_window)
        painter.drawImage(area, self._under, area)
        painter.save()
        painter.setOpacity(card.FAINT if self._sheet.is_faint else 1)
        painter.drawImage(area, group, QRect(0, 0, area.width(), area.height()))
        painter.restore()
        painter.drawImage(area, self._over, area)


def _base(sheet: Sheet, mix: Mix) -> QImage:
    image, design = sheet.blank(), sheet.design
    image.fill(QColor(design.table_colour if sheet.place == TABLE else design.paper))
    if is_on_cards(sheet.place) and not sheet.face.is_covering:
        with painting(image) as painter:
            card.draw_art(painter, _mix_of(sheet, mix), sheet.side, image.height())
    return image


def _paint_marks(painter: QPainter, sheet: Sheet, mix: Mix) -> None:
    if is_on_cards(sheet.place):
        mix = _mix_of(sheet, mix)
        card.draw_marks(painter, mix, sheet.side, sheet.size.height(), _symbol(sheet, mix))


def _mix_of(sheet: Sheet, mix: Mix) -> Mix:
    """Returns the mix with the picture that the saved pack will give, less the face's own art."""
    design, side, pips = sheet.design, sheet.side, sheet.pips
    given: dict[str, Any] = {name: getattr(design, name) for name in ("paper", "frame", "black", "red")}
    if side and design.source_of(sheet.place):
        given |= {"decorations": {side: ()}, "pips": {} if pips is None else {side: pips}}
    base = mix.picture if design.base else _BLANK_PAPER
    return replace(mix, picture=derived(base, id=_BLANK_PAPER.id, name=_BLANK_PAPER.name, **given))


def _symbol(sheet: Sheet, mix: Mix) -> QImage | None:
    """Draws the design's own suit symbol, if it has one. One of a single colour takes the ink, as a pack's does."""
    if (
        sheet.side is None
        or sheet.side.suit is None
        or (place := sheet.side.suit.name.lower()) not in sheet.design.faces
    ):
        return None
    ink = card.suit_ink(mix, sheet.side.suit)

    def draw() -> QImage:
        symbol = Sheet(sheet.design, place, SYMBOL_SIDE).image()
        return tinted(shape, ink) if (shape := one_colour_shape(symbol)) else symbol

    return cached((sheet.design.faces[place], place, ink), draw) if sheet.design.faces[place].layers else None


def _run_on(layer: Layer, sheet: Sheet, bleed: float) -> Layer:
    """Extends a photo that fills the card into the bleed, so that it shows more of itself."""
    card_box = QRectF(QPointF(), sheet.units).adjusted(0.1, 0.1, -0.1, -0.1)
    if isinstance(layer, PhotoLayer) and not layer.is_drawing and layer.bounds.contains(card_box):
        return layer.cropped(replace(layer, width=layer.width + 2 * bleed, height=layer.height + 2 * bleed))
    return layer
