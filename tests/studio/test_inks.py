import pytest
from PySide6.QtGui import QColor

from thirteen_qt.render.colour import readable
from thirteen_qt.studio.design import Design


@pytest.mark.parametrize("paper", ["#d8342f", "#101a40", "#808080", "#f7cf3c", "#2f9e5b", "#2676d2"])
def test_red_and_black_stay_apart_on_any_paper(qapp, paper):
    design = Design().on_paper(paper)
    black, red = (QColor(readable(ink, paper)).getRgb() for ink in (design.black, design.red))
    assert sum(abs(one - other) for one, other in zip(black, red, strict=True)) > 80
