"""A PDF that is painted in millimetres."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter

from thirteen_qt.render.geometry import CARD_MM, PRINT_HEIGHT
from thirteen_qt.system.files import write_whole

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
PRINTER_MARGIN = 6.4
"""Home printers leave up to a quarter of an inch blank."""
BLEED, BLEED_PIXELS = 3, 36
"""The bleed in millimetres, and in pixels: rounded up to give the 822 × 1,122 that print shops ask for."""
_DPI, _POINT = 1200, 25.4 / 72


class Pdf(NamedTuple):
    writer: QPdfWriter
    painter: QPainter
    page: QRectF

    def draw_card(self, sheet: QImage, bleed: float) -> None:
        """Draws a card centred on the origin, with `bleed` mm of its bleed. Without any, it is PRINT_HEIGHT tall."""
        pixel = CARD_MM.height() / PRINT_HEIGHT
        shown = centred(CARD_MM).adjusted(-bleed, -bleed, bleed, bleed)
        self.painter.save()
        self.painter.setClipRect(shown)
        self.painter.drawImage(centred(sheet.size().toSizeF() * pixel), sheet)
        self.painter.restore()


def centred(size: QSizeF) -> QRectF:
    return QRectF(-size.width() / 2, -size.height() / 2, size.width(), size.height())


@contextmanager
def writing_pdf(path: Path, paper: str | QSizeF, *, trim: QSizeF | None = None) -> Iterator[Pdf]:
    """Opens a PDF with the origin in the middle of the page, and writes it if the block succeeds. Raises OSError."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    if isinstance(paper, str):
        writer.setPageSize(QPageSize(PAPERS[paper]))
    else:
        writer.setPageSize(QPageSize(paper, QPageSize.Unit.Millimeter, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(_DPI)
    writer.setCreator("Poker Thirteen")
    size = writer.pageLayout().fullRectPoints().size().toSizeF() * _POINT
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.scale(_DPI / 25.4, _DPI / 25.4)
        painter.translate(size.width() / 2, size.height() / 2)
        yield Pdf(writer, painter, centred(size))
    data = bytes(buffer.data().data())
    write_whole(path, _with_trim_box(data, size / _POINT, trim / _POINT) if trim else data)


def _with_trim_box(pdf: bytes, page: QSizeF, trim: QSizeF) -> bytes:
    """Sets the PDF's trim box, which tells a print shop where to cut. Qt always makes it the whole page.

    The new text is as long as the old, since a PDF finds its objects by their offsets.
    """
    x, y = (page.width() - trim.width()) / 2, (page.height() - trim.height()) / 2
    whole = f"[0 0 {page.width():g} {page.height():g}]"
    boxes = f"/MediaBox{whole}/BleedBox{whole}/TrimBox[{x:g} {y:g} {x + trim.width():g} {y + trim.height():g}]".encode()
    return re.sub(
        rb"/MediaBox \[[\d. ]+\]\n/TrimBox \[[\d. ]+\]",
        lambda old: boxes.ljust(len(old[0])) if len(boxes) <= len(old[0]) else old[0],
        pdf,
    )
