import numpy as np
import pytest

from tests.designs import pixels, unlike
from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.studio.brushes import paint_layer
from thirteen_qt.studio.layers import TextLayer
from thirteen_qt.studio.lettering import BANNERS, TYPEFACES

pytestmark = pytest.mark.usefixtures("qapp")
TEXTS = ["阿嬤", "j", "Wolfeschlegelsteinhausenbergerdorff", "新年快樂，萬事如意 from all of us " * 5, "Ỹ\ng", "Amy ❤️"]


def drawn(**fields):
    image = blank(250, 350)
    with painting(image) as painter:
        paint_layer(painter, TextLayer(**fields), "#000000")
    return image


def inked_size(image):
    rows, columns = np.nonzero(pixels(image)[..., 3] > 40)
    return 2 * abs(columns + 0.5 - 125).max(), 2 * abs(rows + 0.5 - 175).max()


@pytest.mark.parametrize("typeface", TYPEFACES)
@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_text_stays_in_its_box_and_uses_it(text, typeface):
    for width, height, outline in ((140, 30, None), (40, 200, "#ffffff")):
        across, down = inked_size(drawn(text=text, typeface=typeface, width=width, height=height, outline=outline))
        assert across <= width + 2
        assert down <= height + 2
        assert across > 0.6 * width or down > 0.6 * height


@pytest.mark.parametrize("banner", BANNERS)
def test_a_banner_fills_the_box_and_text_shows_on_it(banner):
    named = drawn(text="Amy", banner=banner, width=140, height=40)
    assert inked_size(named) == pytest.approx((140, 40), abs=3)
    assert unlike(named, drawn(banner=banner, width=140, height=40)) > 0.002


def test_the_end_of_a_long_name_shows():
    assert drawn(text="Grandmother Rosamund the Great") != drawn(text="Grandmother Rosamund the Greek")


def test_chinese_runs_down_a_tall_box():
    assert inked_size(drawn(text="陳美玲", width=50, height=170))[1] > 130
