from contextlib import nullcontext
from dataclasses import replace

import pytest
from PySide6.QtGui import QColor, QImage

from thirteen_qt.core.cards import FACES, Card
from thirteen_qt.packs.parts import Picture
from thirteen_qt.render import geometry
from thirteen_qt.render.cache import ImageCache
from thirteen_qt.render.canvas import blank, bytes_of, painting
from thirteen_qt.render.card import card_image
from thirteen_qt.render.colour import contrast, readable
from thirteen_qt.render.pending import ArtError, finished

pytestmark = pytest.mark.usefixtures("qapp")


def index_of(mix, card):
    return card_image(mix, card, geometry.HEIGHT).copy(geometry.INDEX_ZONE.toRect().adjusted(2, 2, 0, 0))


def test_every_corner_differs_from_every_other_even_in_grey(plugins):
    corners = [card_image(plugins.catalogue.mix(), card, 70).copy(0, 0, 12, 24) for card in (*FACES, None)]
    shapes = {bytes_of(corner, QImage.Format.Format_Grayscale8) for corner in corners}
    assert len(shapes) == 53


def test_a_number_card_has_that_many_pips():
    assert {rank: len(set(pips)) for rank, pips in geometry.PIPS.items()} == {rank: rank for rank in range(2, 11)}


@pytest.mark.parametrize("paper", ["#ffffff", "#101020", "#777777", "#c01a2b"])
@pytest.mark.parametrize("ink", ["#c01a2b", "#1b1d26", "#ffff00"])
def test_any_ink_is_made_readable_on_any_paper(ink, paper):
    assert contrast(QColor(readable(ink, paper)), QColor(paper)) >= 4.5


def test_contrast_is_that_of_wcag():
    assert round(contrast(QColor("#767676"), QColor("white")), 2) == 4.54


@pytest.mark.parametrize("content", ["photo", "cut short"])
def test_the_index_is_the_same_on_any_image(plugins, tmp_path, content):
    file = tmp_path / "koi.png"
    photo = blank(300, 200)
    photo.fill(QColor("black"))
    photo.save(str(file))
    if content == "cut short":
        file.write_bytes(file.read_bytes()[:40])
    bare = replace(plugins.catalogue.mix(), picture=Picture(id="t/bare", name={}))
    pictured = replace(bare, picture=Picture(id="t/koi", name={}, image=file))
    king = Card.parse("Ks")
    with pytest.raises(ArtError) if content == "cut short" else nullcontext():
        finished(lambda: card_image(pictured, king, 350))
    assert index_of(pictured, king) == index_of(bare, king)
    assert (card_image(pictured, king, 350).pixelColor(200, 60) == QColor("black")) == (content == "photo")


def test_the_cache_keeps_to_its_cap_and_drops_the_least_used():
    cache, made = ImageCache(3 * 400), []
    for key in "abcadab":
        cache.get(key, lambda key=key: made.append(key) or blank(10, 10))
    assert ("".join(made), cache.size) == ("abcdb", 1200)


def test_the_cache_keeps_the_pixels_but_not_the_image_that_holds_a_paint_engine():
    painted = blank(10, 10)
    painted.setDevicePixelRatio(2)
    with painting(painted) as painter:
        painter.fillRect(0, 0, 2, 3, "red")
    kept = ImageCache(400).get("key", lambda: painted)
    assert (kept, kept.devicePixelRatio()) == (painted, 2)
    assert kept.cacheKey() != painted.cacheKey()
