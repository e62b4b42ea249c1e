import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPen

from tests.photos import encoded, noise, pixels_of
from thirteen_qt.core.cards import FACES, Card
from thirteen_qt.packs.parts import Deck, Mix, Picture
from thirteen_qt.render.bleed import draw_with_bleed
from thirteen_qt.render.canvas import SMOOTH, blank, painting
from thirteen_qt.render.pending import finished

pytestmark = pytest.mark.usefixtures("qapp")
KH, BLEED = Card.parse("Kh"), 12


def bled(mix, side):
    return pixels_of(finished(lambda: draw_with_bleed(mix, side, 350, BLEED)))


def with_art(plugins, tmp_path, image, make):
    (file := tmp_path / "art.png").write_bytes(encoded(image, "PNG"))
    usual = plugins.catalogue.mix()
    return Mix(make(file), usual.suits, usual.numerals)


def round_the_card(pixels, depth=BLEED):
    outside = np.ones(pixels.shape[:2], bool)
    outside[depth:-depth, depth:-depth] = False
    return pixels[outside]


def test_no_built_in_card_has_a_seam_at_the_cut(plugins):
    for picture in plugins.catalogue.all(Picture):
        for side in (None, KH, Card.parse("Ts")):
            pixels = bled(plugins.catalogue.mix(picture.id), side)
            for turn in range(4):
                turned = np.rot90(pixels, turn)
                # Some art stops a hair short of the edge.
                assert min(abs(turned[BLEED + hair] - turned[BLEED - 1]).mean() for hair in (0, 2)) < 2, (
                    picture.id,
                    side,
                    turn,
                )


def test_a_plain_margin_goes_on_plain_with_no_second_frame_or_index(plugins):
    for side in (None, KH):
        assert abs(round_the_card(bled(plugins.catalogue.mix("builtin/cats"), side)) - (0xFD, 0xF0, 0xD6)).max() <= 2


@pytest.mark.parametrize("grain", [50, 200])
def test_a_photo_is_mirrored_and_the_index_on_it_is_not(plugins, tmp_path, grain):
    photo = noise().scaled(grain, grain).scaled(250, 350, mode=SMOOTH)
    mix = with_art(plugins, tmp_path, photo, lambda file: Picture(id="a/b", name={}, cards={KH: file}))
    pixels = bled(mix, KH)
    assert pixels[:BLEED, 100:250].std() > 20
    assert (pixels[:BLEED, 100:250] == pixels[BLEED : 2 * BLEED, 100:250][::-1]).all()
    assert (pixels[:120, :BLEED] == (0xFF, 0xFD, 0xF7)).all()


@pytest.mark.parametrize("corners", ["transparent", "white"])
def test_a_scanned_card_loses_its_round_corners_and_its_outline(plugins, tmp_path, corners):
    scan = blank(500, 700)
    scan.fill(QColor(corners))
    with painting(scan) as painter:
        painter.setBrush(QColor("navy"))
        painter.setPen(QPen(QColor("yellow"), 3))
        painter.drawRoundedRect(QRectF(1.5, 1.5, 497, 697), 30, 30)
    mix = with_art(
        plugins, tmp_path, scan, lambda file: Deck(id="a/b", name={}, back=file, cards=dict.fromkeys(FACES, file))
    )
    for side in (None, KH):
        assert abs(bled(mix, side) - (0, 0, 128)).max() <= 8


@pytest.mark.parametrize(("height", "bleed"), [(16, 1), (16, 4), (17, 0), (40, 9)])
def test_the_smallest_cards_take_a_bleed(plugins, tmp_path, height, bleed):
    mix = with_art(plugins, tmp_path, noise(), lambda file: Deck(id="a/b", name={}, back=file))
    image = finished(lambda: draw_with_bleed(mix, None, height, bleed))
    assert (image.width(), image.height()) == (round(height * 5 / 7) + 2 * bleed, height + 2 * bleed)
