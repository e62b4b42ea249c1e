"""Carries a card's art on past its edges, so that a cut that strays shows no white.

A plain margin goes on in its own colour. Anything else is mirrored, but only as deep as the first line that runs
along the edge, so that no second frame appears.
"""

import math
from operator import sub
from statistics import fmean, median_low

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QConicalGradient, QImage, QPainter, QPainterPath, QTransform

from thirteen_qt.core.cards import Card
from thirteen_qt.packs.parts import Deck, Mix
from thirteen_qt.render import geometry
from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.render.card import draw_art, draw_marks, draw_sheet

Row = list[bytes]
"""The RGB values of pixels sampled at even steps along an edge."""

_SAMPLES = 120
_LIKE, _UNLIKE = 10, 24
"""How far apart in one channel, out of 255, two pixels may be and look alike, and must be to look different."""
_PLAIN, _LINE = 0.96, 0.45
"""The share of a row's pixels that must be alike in a plain margin, and that must change together at a line."""
_HAIRLINE, _OUTLINE, _ROUNDEST = 1.5, 3, 30
"""The widest hairline, the widest outline and the largest corner radius, on a card 350 units tall."""


def draw_with_bleed(mix: Mix, card: Card | None, height: int, bleed: int) -> QImage:
    """Draws a card for printing: opaque, with square corners and `bleed` more pixels on each side."""
    scale, picture = height / geometry.HEIGHT, mix.picture
    art = blank(geometry.card_width(height), height)
    with painting(art) as painter:
        draw_art(painter, mix, card, height)
    ground = QImage(art.size(), QImage.Format.Format_RGB32)
    ground.fill(QColor(picture.paper))
    with painting(ground) as painter:
        painter.drawImage(0, 0, art)
        draw_marks(painter, mix, card, height, with_symbols=False)

    # A picture of a finished card has round corners, and often an outline. Neither belongs on an uncut sheet.
    is_whole = isinstance(picture, Deck) or (picture.deck and not picture.art_for(card))
    radius = _corner_radius(art, QColor(picture.paper))
    kept, outline = QPainterPath(), 0
    if is_whole or radius:
        radius = min(max(radius, geometry.CORNER_RADIUS * scale), _ROUNDEST * scale)
        outline = max(
            _outline_width(ground.transformed(QTransform().rotate(turn)), scale) for turn in (0, 90, 180, 270)
        )
        ground = ground.copy(ground.rect().adjusted(outline, outline, -outline, -outline))
        _square_corners(ground, radius)
    kept.addRoundedRect(QRectF(ground.rect()), radius, radius)

    for _ in range(4):
        ground = _grown_upwards(ground, bleed + outline, scale, is_trimmed=outline > 0).transformed(
            QTransform().rotate(90)
        )
    with painting(ground) as painter:
        painter.translate(bleed, bleed)
        painter.setClipPath(kept.translated(outline, outline))
        painter.drawImage(0, 0, draw_sheet(mix, card, height))
    return ground


def _grown_upwards(image: QImage, by: int, scale: float, *, is_trimmed: bool) -> QImage:
    grown = QImage(image.width(), image.height() + by, image.format())
    with QPainter(grown) as painter:
        painter.drawImage(0, by, image)
        if by:
            band = _band_to_mirror(image, by, scale, is_trimmed=is_trimmed)
            for top in range(by - band.height(), -band.height(), -band.height()):
                band = band.flipped(Qt.Orientation.Vertical)
                painter.drawImage(0, top, band)
    return grown


def _band_to_mirror(image: QImage, most: int, scale: float, *, is_trimmed: bool) -> QImage:
    """Returns the strip along the top that is mirrored into the bleed. A hairline at the very edge is no frame."""
    step, hair, most = math.ceil(scale), 0 if is_trimmed else round(_HAIRLINE * scale), min(most, image.height() // 2)
    edge, inside = _row(image, 0), _row(image, hair)
    if _is_plain(edge) and _is_plain(inside):
        starts_late = not _are_alike(edge, inside) and _are_alike(inside, _row(image, 2 * hair))
        return image.copy(0, hair if starts_late else 0, image.width(), 1)
    rows = {y: _row(image, y) for y in range(hair, most + step)}
    changes = {y: _share_apart(rows[y], rows[y + step], _UNLIKE) for y in range(hair, most)}
    # In a photo of leaves or gravel, every row differs from the next.
    usual = median_low(changes.values() or [0])
    depth = next((y for y, share in changes.items() if share > usual + _LINE), most)
    return image.copy(0, 0, image.width(), max(1, depth))


def _outline_width(image: QImage, scale: float) -> int:
    """Returns the width of a thin line of one colour along the top, with its soft edge, or 0 if there is none."""
    step = max(1, round(scale / 2))
    depths = range(step, math.ceil(_OUTLINE * scale) + 1)
    return max((y for y in depths if _share_apart(_row(image, y - step), _row(image, y), _LIKE) > _PLAIN), default=0)


def _row(image: QImage, y: int) -> Row:
    """Samples one row of pixels, leaving out a tenth at each end, where the corners are."""
    margin = image.width() // 10
    strip = image.copy(margin, y, image.width() - 2 * margin, 1).scaled(_SAMPLES, 1)
    strip = strip.convertToFormat(QImage.Format.Format_RGB888)
    pixels = bytes(strip.constBits())
    return [pixels[3 * x : 3 * x + 3] for x in range(_SAMPLES)]


def _share_apart(one: Row, other: Row, levels: int) -> float:
    return fmean(max(map(abs, map(sub, *pixels))) > levels for pixels in zip(one, other, strict=False))


def _is_plain(row: Row) -> bool:
    """Returns whether the row is one colour, or a smooth gradient."""
    return _are_alike(row, row[1:])


def _are_alike(one: Row, other: Row) -> bool:
    return _share_apart(one, other, _LIKE) <= 1 - _PLAIN


def _corner_radius(art: QImage, paper: QColor) -> float:
    """Returns the corner radius of art that reaches the card's edges but has transparent corners, or else 0."""
    inset = art.height() // geometry.HEIGHT
    middles = [art.pixelColor(art.width() // 2, inset), art.pixelColor(inset, art.height() // 2)]
    if any(colour.alpha() < 250 for colour in middles) or not _share_apart(
        [*map(_rgb, middles)], [_rgb(paper)] * 2, _LIKE
    ):
        return 0
    clear = next((step for step in range(art.width() // 4) if art.pixelColor(step, step).alpha() > 128), 0)
    return clear / (1 - math.sqrt(0.5))


def _rgb(colour: QColor) -> bytes:
    return bytes((colour.red(), colour.green(), colour.blue()))


def _square_corners(image: QImage, radius: float) -> None:
    """Fills each corner with the margin's colour, or else with those of its arc, drawn outwards."""
    source, corners = image.copy(), QPainterPath()
    corners.addRect(QRectF(image.rect()))
    corners.addRoundedRect(QRectF(image.rect()), radius, radius)
    # An index or an ornament may touch the arc of a plain margin.
    edges = _row(image, 0) + _row(image.transformed(QTransform().rotate(90)), 0)
    margin = median_low(edges)
    has_margin = _are_alike(edges, [margin] * len(edges))
    right, bottom = image.width() - radius, image.height() - radius
    with QPainter(image) as painter:
        for quarter, (x, y) in enumerate(((right, radius), (radius, radius), (radius, bottom), (right, bottom))):
            fan, reach = QConicalGradient(x, y, 90 * quarter), max(0, 0.97 * radius - 1.5)
            on_arc = (
                QLineF.fromPolar(reach, 90 * quarter + degrees).translated(x, y).p2() for degrees in range(0, 91, 3)
            )
            arc = [_rgb(source.pixelColor(point.toPoint())) for point in on_arc]
            for place in range(len(arc)):
                colour = margin if has_margin else median_low(arc[max(0, place - 7) : place + 8])
                fan.setColorAt(3 * place / 360, QColor(*colour))
            fan.setColorAt(1, fan.stops()[0][1])
            painter.setClipRect(QRectF(x - radius, y - radius, 2 * radius, 2 * radius))
            painter.fillPath(corners, fan)
