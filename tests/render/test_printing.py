"""Measures the PDFs as poppler draws them, in millimetres."""

import re
import shutil
import subprocess
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QImage, QMatrix4x4, QVector3D

from tests.photos import pixels_of
from thirteen_qt.render import box_net as net
from thirteen_qt.render import export
from thirteen_qt.render.canvas import painting
from thirteen_qt.render.tuck_box import export_box, lettering

pytestmark = pytest.mark.usefixtures("qapp")
needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="poppler-utils is not installed")
DOTS = 10
"""To a millimetre."""


@pytest.fixture
def test_cards(monkeypatch):
    """Each is red in its top half and blue in the other, on a green bleed."""
    sheet = QImage(822, 1122, QImage.Format.Format_RGB32)
    sheet.fill(QColor("lime"))
    with painting(sheet) as painter:
        painter.fillRect(36, 36, 750, 525, QColor("red"))
        painter.fillRect(36, 561, 750, 525, QColor("blue"))
    monkeypatch.setattr(export, "draw_with_bleed", lambda *_: sheet)


def page(pdf, number):
    command = ["pdftoppm", "-r", str(25.4 * DOTS), "-f", str(number), "-l", str(number), pdf]
    return pixels_of(QImage.fromData(subprocess.run(command, capture_output=True, check=True).stdout))


def info(pdf):
    said = subprocess.run(["pdfinfo", "-box", pdf], capture_output=True, check=True, text=True)
    assert said.stderr == ""
    return {key: " ".join(value.split()) for key, value in re.findall(r"(.+?):(.*)", said.stdout)}


def of_colour(pixels, *colours):
    lit = (pixels > 127) @ np.array([4, 2, 1], np.uint8)
    return np.isin(lit, [(red > 0) * 4 + (green > 0) * 2 + (blue > 0) for red, green, blue in colours])


def spans(mask, axis):
    """Where it is true: across the page for axis 0, and down it for 1."""
    return np.flatnonzero(np.diff(mask.any(axis=axis), prepend=False, append=False)).reshape(-1, 2) / DOTS


RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)


@needs_poppler
@pytest.mark.parametrize(("paper", "rows", "pages", "last_rows"), [("a4", 4, 14, 3), ("letter", 3, 18, 3)])
def test_the_home_pdf(test_cards, plugins, tmp_path, paper, rows, pages, last_rows):
    list(export.export_pdf(plugins.catalogue.mix(), pdf := tmp_path / "deck.pdf", paper))
    assert info(pdf)["Pages"] == str(pages)
    faces, backs = page(pdf, 1), page(pdf, 2)
    across, down = (spans(of_colour(faces, RED, BLUE), axis) for axis in (0, 1))
    assert np.diff(across.ravel()) == pytest.approx([88.9, 5, 88.9], abs=0.25)
    assert np.diff(down.ravel()) == pytest.approx([63.5, 5] * (rows - 1) + [63.5], abs=0.25)

    (left, right), (top, bottom) = (spans(of_colour(faces, GREEN), axis)[0] for axis in (0, 1))
    assert (across[0, 0] - left, bottom - down[-1, 1]) == pytest.approx((2.5, 2.5), abs=0.25)
    inside = faces[round(top * DOTS) + 2 : round(bottom * DOTS) - 2, round(left * DOTS) + 2 : round(right * DOTS) - 2]
    assert not (inside.min(axis=2) > 200).any()

    marks = of_colour(faces, BLACK)
    for band in (marks[: round(top * DOTS)], marks[round(bottom * DOTS) :]):
        assert spans(band, 0).mean(axis=1) == pytest.approx(across.ravel(), abs=0.25)
    for band in (marks[:, : round(left * DOTS)], marks[:, round(right * DOTS) :]):
        assert spans(band, 1).mean(axis=1) == pytest.approx(down.ravel(), abs=0.25)
    margin = round(6.35 * DOTS)
    assert (faces < 250).sum() == (faces[margin:-margin, margin:-margin] < 250).sum()

    # Held to the light, each back's head is behind its face's.
    for axis in (0, 1):
        assert spans(of_colour(backs[:, ::-1], RED), axis) == pytest.approx(spans(of_colour(faces, RED), axis), abs=0.3)
    assert [len(spans(of_colour(page(pdf, number), RED), 1)) for number in (pages - 1, pages)] == [last_rows] * 2


@needs_poppler
def test_the_files_for_a_shop(test_cards, plugins, tmp_path):
    list(export.export_for_shop(plugins.catalogue.mix(), shop := tmp_path / "shop", lettering("Lin", QFont())))
    about = info(shop / "cards.pdf")
    assert (about["Pages"], about["BleedBox"]) == ("55", "0.00 0.00 197.00 269.00")
    assert about["TrimBox"] == "8.50 8.50 188.50 260.50"
    card = page(shop / "cards.pdf", 55)
    assert spans(of_colour(card, RED, BLUE), 0)[0] == pytest.approx([3, 66.5], abs=0.2)
    assert spans(of_colour(card, RED, BLUE), 1)[0] == pytest.approx([3, 91.9], abs=0.2)
    assert not (card[:-1, :-1].min(axis=2) > 200).any()
    assert {QImage(str(file)).size().toTuple() for file in (shop / "png").iterdir()} == {(822, 1122)}
    assert (len(list((shop / "png").iterdir())), info(shop / "box.pdf")["Pages"]) == (55, "2")


@needs_poppler
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_box_is_printed_at_its_size_and_inside_the_margins(plugins, tmp_path, paper):
    name = lettering("A name that is far too long for a box, " * 9, QFont())
    list(export_box(plugins.catalogue.mix(), pdf := tmp_path / "box.pdf", name, paper, for_a_shop=True))
    art, lines = ((page(pdf, number) < 250).any(axis=2) for number in (1, 2))
    for axis, size in enumerate(net.outline().boundingRect().size().toTuple()):
        (start, end), (first_cut, last_cut) = spans(art, axis)[0], spans(lines, axis)[0]
        assert (last_cut - first_cut, first_cut - start, end - last_cut) == pytest.approx((size, 3, 3), abs=0.5)
        assert 6.35 < start < end < art.shape[1 - axis] / DOTS - 6.35


def test_the_box_folds_shut_round_a_deck():
    """Folds the flat shape along its lines, and looks at where each piece ends up."""
    outline, placed = net.outline(), []

    def fold(piece, moved):
        placed.append((piece, moved))
        for line in list(unfolded):
            middle, across = line.center(), line.normalVector().unitVector()
            step = QPointF(across.dx(), across.dy())
            sides = [side for side in (1, -1) if piece.contains(middle - step * side * 0.1)]
            if len(sides) == 1 and line in unfolded:
                unfolded.remove(line)
                step *= sides[0]
                ray = (QLineF(middle, middle + step * length) for length in np.arange(0.1, 99, 0.01))
                ends = (one.p2() for one in ray if not outline.contains(one.p2()) or on_a_fold(one.p2()))
                far, hinge = next(ends) - middle, QMatrix4x4(moved)
                hinge.translate(middle.x(), middle.y())
                hinge.rotate(90, -step.y(), step.x(), 0)
                hinge.translate(-middle.x(), -middle.y())
                fold(QRectF(line.p1(), line.p2() + far).normalized(), hinge)

    def on_a_fold(point):
        return any(QRectF(one.p1(), one.p2()).adjusted(-0.01, -0.01, 0.01, 0.01).contains(point) for one in unfolded)

    unfolded = net.folds()
    fold(net.BACK, QMatrix4x4())
    assert unfolded == []
    boxes = []
    for piece, moved in placed:
        corners = np.array([moved.map(QVector3D(point)).toTuple() for point in (piece.topLeft(), piece.bottomRight())])
        boxes.append(np.sort(corners, axis=0).round(1))
    low, high = np.min(boxes, axis=(0, 1)), np.max(boxes, axis=(0, 1))
    room = high - low - (63.5, 88.9, 54 * 0.33)
    assert ((room > 1) & (room < 2)).all()

    # Six walls cover the six sides. The glue tab, two tucks and four flaps each lie flat against one.
    def side_of(box):
        (axis,) = np.flatnonzero(box[1] - box[0] < 0.15)
        assert min(abs(box[0, axis] - low[axis]), abs(box[0, axis] - high[axis])) < 0.15
        return axis, bool(abs(box[0, axis] - low[axis]) < 0.15)

    walls = [box for box in boxes if (abs(box[1] - box[0] - (high - low)) < 0.15).sum() == 2]
    assert (len(boxes), len(walls), len(set(map(side_of, walls)))) == (13, 6, 6)
    assert set(map(side_of, boxes)) == set(map(side_of, walls))
    assert not any(
        one.adjusted(0.1, 0.1, -0.1, -0.1).intersects(other) for (one, _), (other, _) in combinations(placed, 2)
    )
