"""Reads and caches the pictures of a download, whether each is a file or a piece of a sheet."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage

from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.installer.inspection import CAUSES
from thirteen_qt.installer.loose.card_set import Art
from thirteen_qt.installer.loose.pixels import without_margin
from thirteen_qt.render.bitmaps import PhotoError
from thirteen_qt.render.canvas import SMOOTH, is_blank
from thirteen_qt.render.reading import read_image, read_shape
from thirteen_qt.system.steps import Steps

_PROOF_SIDE, _SHEET_SIDE, _DRAWN_SHEET_SIDE = 420, 6144, 5200
_MOST_KEPT = 130


class Pictures:
    def __init__(self) -> None:
        self.proofs: dict[Art, QImage] = {}
        """These are the small previews that have been read so far."""
        self.faults: dict[Art, str] = {}
        self.with_margin: set[Art] = set()
        """In these pictures the card lies on a larger, transparent page."""
        self._sheet: tuple[Path, QImage] | None = None

    def proof(self, art: Art) -> Steps[QImage]:
        """Returns a small preview of the picture, from the cache if it is there. It may raise FieldErrors."""
        if art in self.faults:
            raise FieldErrors([self.faults[art]])
        if art not in self.proofs:
            self.proofs[art] = yield from self.read(art, _PROOF_SIDE)
        # The one just used moves to the end, so that the set on show is never dropped from the cache.
        self.proofs[art] = self.proofs.pop(art)
        if len(self.proofs) > _MOST_KEPT:
            del self.proofs[next(iter(self.proofs))]
        return self.proofs[art]

    def forget(self, art: Art) -> None:
        """Drops what is cached about a picture whose file may have changed."""
        self.proofs.pop(art, None)
        self.faults.pop(art, None)

    def try_proof(self, art: Art) -> Steps[QImage | None]:
        with suppress(FieldErrors):
            return (yield from self.proof(art))
        return None

    def read(self, art: Art, longest: int) -> Steps[QImage]:
        """Reads one card's picture and trims its margin. It raises FieldErrors if that is unreadable or blank."""
        try:
            whole = yield from self._whole(art, longest)
        except PhotoError as error:
            self.faults[art] = f"{art.label}: {CAUSES[error.cause]}"
            raise FieldErrors([self.faults[art]]) from None
        if is_blank(whole):
            self.faults[art] = f"{art.label}: comes out blank"
            raise FieldErrors([self.faults[art]])
        card = without_margin(whole)
        if card.size() != whole.size():
            self.with_margin.add(art)
        return card

    def sheet(self, file: Path) -> Steps[QImage]:
        """Reads a sheet of many cards, and caches the last one read. It may raise PhotoError."""
        if not self._sheet or self._sheet[0] != file:
            side = _DRAWN_SHEET_SIDE if Art(file, "").kind == "SVG" else _SHEET_SIDE
            self._sheet = file, (yield from read_image(file, side))
        return self._sheet[1]

    def _whole(self, art: Art, longest: int) -> Steps[QImage]:
        if art.element:
            return (yield from read_shape(art.file, art.element, longest))
        if not art.cell:
            return (yield from read_image(art.file, longest))
        sheet = yield from self.sheet(art.file)
        left, top, width, height = art.cell
        across, down = sheet.width(), sheet.height()
        piece = sheet.copy(QRectF(left * across, top * down, width * across, height * down).toRect())
        is_larger = max(piece.width(), piece.height()) > longest
        return piece.scaled(longest, longest, Qt.AspectRatioMode.KeepAspectRatio, SMOOTH) if is_larger else piece
