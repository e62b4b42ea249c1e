"""Writes a mix out as PNGs or as a PDF. Each export yields after every card, and raises OSError or ArtError."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPen

from thirteen_qt.core.cards import FACES, JOKER, Card, told_apart
from thirteen_qt.packs.parts import Mix
from thirteen_qt.render.bitmaps import encode
from thirteen_qt.render.bleed import draw_with_bleed
from thirteen_qt.render.card import draw_card
from thirteen_qt.render.geometry import CARD_MM, PRINT_HEIGHT
from thirteen_qt.render.pdf import BLEED, BLEED_PIXELS, PRINTER_MARGIN, Pdf, centred, writing_pdf
from thirteen_qt.render.pending import until_drawn
from thirteen_qt.render.tuck_box import Lettering, export_box
from thirteen_qt.system.files import write_whole
from thirteen_qt.system.steps import Steps

_FACES = sorted(FACES, key=lambda card: (card.suit, card.rank), reverse=True)
SIDES: list[Card | None] = [*_FACES, None]
SIDES_WITH_JOKER: list[Card | None] = [*_FACES, JOKER, None]
PRINTED: list[Card | None] = [*_FACES, *told_apart([JOKER, JOKER]), None]
"""A printed deck has two jokers, as a bought one does."""

# These are in millimetres. Cards lie on their sides at home: three upright ones leave no room for gutters and marks.
_LYING = CARD_MM.transposed()
_GUTTER, _MARK_GAP, _MARK, _MARK_LINE = 5, 3, 4, 0.15


def png_name(side: Card | None) -> str:
    return f"{side.marked if side else 'back'}.png"


def export_pngs(
    mix: Mix, folder: Path, height: int, bleed: float | None = None, *, with_joker: bool = False
) -> Steps[None]:
    """Writes a PNG for each face and for the back.

    With a `bleed`, in millimetres, the corners are square. `height` excludes the bleed.
    """
    folder.mkdir(parents=True, exist_ok=True)
    draw = draw_card if bleed is None else partial(draw_with_bleed, bleed=round(bleed * height / CARD_MM.height()))
    for side in SIDES_WITH_JOKER if with_joker else SIDES:
        _write_png((yield from until_drawn(partial(draw, mix, side, height))), folder / png_name(side), height)
        yield None


def export_for_shop(mix: Mix, folder: Path, name: Lettering, paper: str = "a4") -> Steps[None]:
    """Writes what a print shop needs: a PDF with one card to a page, the same as PNGs, and the box."""
    (folder / "png").mkdir(parents=True, exist_ok=True)
    with writing_pdf(folder / "cards.pdf", CARD_MM + QSizeF(BLEED, BLEED) * 2, trim=CARD_MM) as pdf:
        for side in PRINTED:
            if side != PRINTED[0]:
                pdf.writer.newPage()
            sheet = yield from _sheet(mix, side)
            pdf.draw_card(sheet, BLEED)
            _write_png(sheet, folder / "png" / png_name(side), PRINT_HEIGHT)
            yield None
    yield from export_box(mix, folder / "box.pdf", name, paper, for_a_shop=True)


def export_pdf(mix: Mix, path: Path, paper: str = "a4") -> Steps[None]:
    """Writes a PDF to print on both sides, flipped on the long edge. Each page of faces is followed by its backs."""
    back, faces = (yield from _sheet(mix, None)), PRINTED[:-1]
    yield None
    with writing_pdf(path, paper) as pdf:
        places = _places(pdf.page)
        for first in range(0, len(faces), len(places)):
            batch = dict(zip(faces[first:], places, strict=False))
            if first:
                pdf.writer.newPage()
            _draw_crop_marks(pdf, places[: len(batch)])
            for face, place in batch.items():
                _lay(pdf, (yield from _sheet(mix, face)), place.center(), 90)
                yield None
            pdf.writer.newPage()
            for place in batch.values():
                # The back is turned the other way, so that its head is behind the face's.
                _lay(pdf, back, QPointF(-place.center().x(), place.center().y()), -90)


def _sheet(mix: Mix, side: Card | None) -> Steps[QImage]:
    if side and side.copy_number > 1:
        # Other games rank the red joker over the black one. Only the ink differs, so a photo keeps its colours.
        mix = replace(mix, picture=replace(mix.picture, red=mix.picture.black))
    return until_drawn(partial(draw_with_bleed, mix, side and side.face, PRINT_HEIGHT, BLEED_PIXELS))


def _write_png(image: QImage, path: Path, card_height: int) -> None:
    """Writes a PNG whose resolution makes "actual size" that of a poker card."""
    dots = round(1000 * card_height / CARD_MM.height())
    image.setDotsPerMeterX(dots)
    image.setDotsPerMeterY(dots)
    write_whole(path, encode(image))


def _places(page: QRectF) -> list[QRectF]:
    """Returns as many card places as leave room for the marks. They are centred, so that a page's two sides line up."""
    pitch, edge = _LYING + QSizeF(_GUTTER, _GUTTER), 2 * (PRINTER_MARGIN + _MARK_GAP + _MARK) - _GUTTER
    across, down = int((page.width() - edge) / pitch.width()), int((page.height() - edge) / pitch.height())
    return [
        centred(_LYING).translated((column - (across - 1) / 2) * pitch.width(), (row - (down - 1) / 2) * pitch.height())
        for row in range(down)
        for column in range(across)
    ]


def _lay(pdf: Pdf, sheet: QImage, centre: QPointF, turn: int) -> None:
    pdf.painter.save()
    pdf.painter.translate(centre)
    pdf.painter.rotate(turn)
    pdf.draw_card(sheet, _GUTTER / 2)
    pdf.painter.restore()


def _draw_crop_marks(pdf: Pdf, cards: list[QRectF]) -> None:
    """Draws a mark at each end of each cut, clear of the bleed."""
    xs = sorted({x for card in cards for x in (card.left(), card.right())})
    ys = sorted({y for card in cards for y in (card.top(), card.bottom())})
    pdf.painter.setPen(QPen(QColor("black"), _MARK_LINE))
    for end, outward in ((0, -1), (-1, 1)):
        near, far = outward * _MARK_GAP, outward * (_MARK_GAP + _MARK)
        pdf.painter.drawLines([QLineF(x, ys[end] + near, x, ys[end] + far) for x in xs])
        pdf.painter.drawLines([QLineF(xs[end] + near, y, xs[end] + far, y) for y in ys])
