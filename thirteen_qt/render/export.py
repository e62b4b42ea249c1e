"""Writes a mix out as PNGs or as a PDF. Each export yields after every card, so that its caller can show progress."""

from functools import partial
from itertools import product
from pathlib import Path

from PySide6.QtCore import QBuffer, QLineF, QMarginsF, QRectF
from PySide6.QtGui import QColor, QImage, QPageSize, QPainter, QPdfWriter, QPen

from thirteen_qt.core.cards import DECK, Card
from thirteen_qt.packs.parts import Mix
from thirteen_qt.render.bitmaps import encode
from thirteen_qt.render.card import draw_card, draw_sheet
from thirteen_qt.render.geometry import PRINT_HEIGHT, card_width
from thirteen_qt.render.pending import until_drawn
from thirteen_qt.system.files import write_whole
from thirteen_qt.system.steps import Steps

SIDES: list[Card | None] = [*sorted(DECK, key=lambda card: (card.suit, card.rank), reverse=True), None]
PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}

# A poker card is 2.5 × 3.5 inches.
_DPI, _WIDTH = 300, card_width(PRINT_HEIGHT)
_CARD_METRES = 0.0889
_ACROSS = _DOWN = 3
_BLEED, _MARK_GAP, _MARK = 18, 24, 48


def png_name(side: Card | None) -> str:
    return f"{side or 'back'}.png"


def export_pngs(mix: Mix, folder: Path, height: int) -> Steps[None]:
    """Raises OSError or ArtError."""
    folder.mkdir(parents=True, exist_ok=True)
    for side in SIDES:
        image = yield from until_drawn(partial(draw_card, mix, side, height))
        # So that "actual size" is that of a poker card.
        image.setDotsPerMeterX(round(height / _CARD_METRES))
        image.setDotsPerMeterY(round(height / _CARD_METRES))
        write_whole(folder / png_name(side), encode(image))
        yield None


def export_pdf(mix: Mix, path: Path, paper: str = "a4") -> Steps[None]:
    """Nine faces to a page, each followed by its page of backs, to print on both sides and flip on the long edge.

    The file appears only at the end. Raises OSError or ArtError.
    """
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(PAPERS[paper]))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(_DPI)
    writer.setCreator("Poker Thirteen")
    # Centred, so that the page's two sides lie on each other.
    block = QRectF(0, 0, _ACROSS * _WIDTH, _DOWN * PRINT_HEIGHT)
    page = writer.pageLayout().fullRectPoints()
    block.moveCenter(QRectF(0, 0, page.width() * _DPI / 72, page.height() * _DPI / 72).center())

    def place(number: int, *, mirrored: bool) -> QRectF:
        line, column = divmod(number, _ACROSS)
        column = _ACROSS - 1 - column if mirrored else column
        return QRectF(block.left() + column * _WIDTH, block.top() + line * PRINT_HEIGHT, _WIDTH, PRINT_HEIGHT)

    back, faces = (yield from _opaque(mix, None)), SIDES[:-1]
    yield None
    with QPainter(writer) as painter:
        for first in range(0, len(faces), _ACROSS * _DOWN):
            batch = faces[first : first + _ACROSS * _DOWN]
            if first:
                writer.newPage()
            _prepare_page(painter, block, [place(n, mirrored=False) for n in range(len(batch))], mix.picture.paper)
            for number, face in enumerate(batch):
                painter.drawImage(place(number, mirrored=False), (yield from _opaque(mix, face)))
                yield None
            writer.newPage()
            places = [place(number, mirrored=True) for number in range(len(batch))]
            _prepare_page(painter, block, places, back.pixelColor(4, PRINT_HEIGHT // 2).name())
            for rect in places:
                painter.drawImage(rect, back)
    write_whole(path, bytes(buffer.data().data()))


def _opaque(mix: Mix, side: Card | None) -> Steps[QImage]:
    sheet = yield from until_drawn(partial(draw_sheet, mix, side, PRINT_HEIGHT))
    return sheet.convertToFormat(QImage.Format.Format_RGB32)


def _prepare_page(painter: QPainter, block: QRectF, cards: list[QRectF], edge: str) -> None:
    """A bleed round the cards, so that a cut that strays shows no white, and a mark at each end of each cut."""
    for card in cards:
        painter.fillRect(card.adjusted(-_BLEED, -_BLEED, _BLEED, _BLEED), QColor(edge))
    painter.setPen(QPen(QColor("black"), 1.5))
    for cut, (outward, y) in product(range(_ACROSS + 1), ((-1, block.top()), (1, block.bottom()))):
        x = block.left() + cut * _WIDTH
        painter.drawLine(QLineF(x, y + outward * _MARK_GAP, x, y + outward * (_MARK_GAP + _MARK)))
    for cut, (outward, x) in product(range(_DOWN + 1), ((-1, block.left()), (1, block.right()))):
        y = block.top() + cut * PRINT_HEIGHT
        painter.drawLine(QLineF(x + outward * _MARK_GAP, y, x + outward * (_MARK_GAP + _MARK), y))
