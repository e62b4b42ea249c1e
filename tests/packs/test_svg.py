import base64
import gzip

import pytest

from tests.photos import encoded, halves, hue
from thirteen_qt.render.art import rasterise
from thirteen_qt.render.bitmaps import PhotoError
from thirteen_qt.render.pending import finished
from thirteen_qt.render.photo import read_photo

pytestmark = pytest.mark.usefixtures("qapp")
BLUE = '<rect width="10" height="10" fill="blue"/>'


def svg(body, head=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'{head}<svg {spaces} viewBox="0 0 10 10">{body}</svg>'


@pytest.mark.parametrize(
    "data",
    [
        svg(BLUE).encode(),
        svg(BLUE, '<?xml version="1.0" encoding="UTF-16"?>').encode("utf-16"),
        gzip.compress(svg(BLUE).encode()),
        svg(BLUE.replace("blue", "&c;"), '<!DOCTYPE svg [<!ENTITY c "blue">]>').encode(),
        svg(f'<defs><g id="a">{BLUE}</g></defs><use xlink:href="#a"/>').encode(),
    ],
)
def test_an_svg_as_editors_save_it(data):
    assert hue(read_photo(data), 0.5, 0.5) == "blue"


@pytest.mark.parametrize("name", ["art.svg", "art.png"])
def test_an_svg_reads_no_other_file(tmp_path, name):
    (tmp_path / "private.png").write_bytes(encoded(halves(), "PNG"))
    linked = svg(f'{BLUE}<image width="10" height="10" xlink:href="{tmp_path / "private.png"}"/>').encode()
    (tmp_path / name).write_bytes(linked)
    assert hue(read_photo(linked), 0.2, 0.5) == "blue"
    assert hue(finished(lambda: rasterise(tmp_path / name, 20, 20)), 0.2, 0.5) == "blue"


def test_an_embedded_photo_is_kept():
    photo = base64.b64encode(encoded(halves(), "PNG")).decode()
    image = read_photo(svg(f'<image width="10" height="10" xlink:href="data:image/png;base64,{photo}"/>').encode())
    assert hue(image, 0.2, 0.5) == "red"


def _multiplied():
    use = '<use xlink:href="#g%d"/>'
    levels = "".join(f'<g id="g{n + 1}">{use % n * 10}</g>' for n in range(8))
    return svg(f'<g id="g0">{BLUE}</g>{levels}')


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (_multiplied(), "too_complex"),
        (svg('<g id="a"><use xlink:href="#a"/></g>'), "too_complex"),
        (svg("<g>" * 5000 + "</g>" * 5000), "too_complex"),
        (svg("&b;", '<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>'), "too_complex"),
        (svg(BLUE)[:-9], "damaged"),
    ],
    ids=range(5),
)
def test_an_svg_that_cannot_be_drawn_says_why(text, cause):
    with pytest.raises(PhotoError) as caught:
        read_photo(text.encode())
    assert caught.value.cause == cause


@pytest.mark.parametrize(
    "body",
    [
        '<symbol id="s" viewBox="0 0 1 2"><rect width="1" height="2" fill="red"/></symbol>'
        '<use xlink:href="#s" width="5" height="10"/>',
        '<clipPath id="c"><rect width="5" height="10"/></clipPath>'
        '<rect width="10" height="10" fill="red" clip-path="url(#c)"/>',
    ],
    ids=["symbol", "clipPath"],
)
def test_what_qt_draws_wrongly_is_drawn_rightly(body):
    image = read_photo(svg(BLUE + body).encode())
    assert [hue(image, across, 0.9) for across in (0.4, 0.6)] == ["red", "blue"]
