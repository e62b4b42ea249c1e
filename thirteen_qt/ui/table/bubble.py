"""A speech bubble beside a seat or a face, in whatever room there is."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Box

_FLAGS = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
_TEXT, _SMALLEST_TEXT = 14, 12
_WIDTHS = (240, 190, 150, 116)
_ACROSS, _DOWN, _TAIL = 11, 6, 9


class Bubble(Box):
    """A speech bubble. It is a child item of its speaker, so that the two are hidden together."""

    bleed = _TAIL + 3

    def __init__(self, speaker: Box) -> None:
        super().__init__()
        self.setParentItem(speaker)
        self._speaker = speaker
        self.text = self.told = ""
        self._size, self._seat = _TEXT, QRectF()

    @property
    def frame(self) -> QRectF:
        return self.rect.translated(self.pos() + self._seat.topLeft())

    @property
    def spoken(self) -> str:
        return self.told

    def find_room(self, table: QRectF, taken: Sequence[QRectF]) -> None:
        """Places the bubble on the table, clear of the `taken` rectangles, or hides it if there is no room."""
        self._seat = seat = self._speaker.frame
        for size in range(round(_TEXT * look.text_scale()), _SMALLEST_TEXT - 1, -1):
            metrics = QFontMetricsF(look.font(size, bold=True))
            for width in _WIDTHS:
                words = metrics.boundingRect(QRectF(0, 0, width, 0), _FLAGS, self.text).size()
                for frame in _spots(seat, words + QSizeF(2 * _ACROSS + 1, 2 * _DOWN)):
                    if table.contains(frame) and not any(map(frame.adjusted(-2, -2, 2, 2).intersects, taken)):
                        self._size = size
                        self.place(frame.translated(-seat.topLeft()))
                        self.redraw()
                        self.show()
                        return
        self.hide()

    def draw(self, painter: QPainter) -> None:
        body, tail = QPainterPath(), QPainterPath()
        body.addRoundedRect(self.rect, 13, 13)
        tail.addPolygon(self._tail())
        painter.setBrush(QColor(look.CREAM))
        painter.setPen(QPen(QColor(look.GOLD_DEEP), 1.2))
        painter.drawPath(body.united(tail))
        painter.setFont(look.font(self._size, bold=True))
        painter.setPen(QColor(look.INK))
        painter.drawText(self.rect.adjusted(_ACROSS, 0, -_ACROSS, 0), _FLAGS, self.text)

    def _tail(self) -> QPolygonF:
        rect, seat = self.rect, self._seat.translated(-self.frame.topLeft())
        if seat.top() > rect.bottom() or seat.bottom() < rect.top():
            x = max(20, min(rect.right() - 20, seat.left() + seat.height() / 2))
            y, way = (rect.bottom(), 1) if seat.top() > 0 else (0, -1)
            return QPolygonF([QPointF(x - 6, y - way), QPointF(x, y + way * _TAIL), QPointF(x + 8, y - way)])
        y = max(13, min(rect.bottom() - 13, seat.center().y()))
        x, way = (rect.right(), 1) if seat.left() > 0 else (0, -1)
        return QPolygonF([QPointF(x - 6 * way, y - 8), QPointF(x + way * _TAIL, y), QPointF(x - 6 * way, y + 8)])


def _spots(seat: QRectF, size: QSizeF) -> Iterator[QRectF]:
    """Yields the places round the seat where a bubble of that size could go, those nearest to the face first."""
    gap, width, height = _TAIL + 1, size.width(), size.height()
    above, below = seat.top() - gap - height, seat.bottom() + gap
    levels = (seat.center().y() - height / 2, seat.bottom() - height, seat.top())
    corners = [
        *((x, y) for x in (seat.left(), seat.right() - width) for y in (above, below)),
        *((x, y) for x in (seat.left() - gap - width, seat.right() + gap) for y in levels),
        *((seat.left() + seat.height() - width, y) for y in (above, below)),
    ]
    return (QRectF(x, y, width, height) for x, y in corners)
