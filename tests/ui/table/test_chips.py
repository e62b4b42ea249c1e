"""The notes beside a hand at a big table."""

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.showdown.big.chips import SLATE, Chip, draw_chips


@pytest.mark.parametrize("words", ["Horse", "Only the bank's duels pay, and no others do"])
@pytest.mark.parametrize("fill", ["", "#116633"])
def test_a_note_of_any_length_has_its_plate_so_that_it_reads_on_a_golden_lane(qapp, words, fill):
    image = QImage(200, 60, QImage.Format.Format_RGB32)
    image.fill(QColor(look.GOLD))
    with QPainter(image) as painter:
        draw_chips(painter, QRectF(image.rect()), [Chip(words, fill)])
    assert image.pixelColor(12, 30) == QColor(fill or SLATE)
