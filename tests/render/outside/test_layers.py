import base64
import os
import struct
import zlib
from dataclasses import replace
from functools import partial

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QColorSpace, QImage

from tests.photos import encoded, halves, hue, share_unlike, turned_by_the_phone
from tests.sample_packs import SLOW_SVG, svg
from thirteen_qt.core.cards import FACES, Card, Suit
from thirteen_qt.packs import limits
from thirteen_qt.packs.parts import Deck, Suits
from thirteen_qt.render import art
from thirteen_qt.render.art import CONTAIN, forget_files, layer, rasterise
from thirteen_qt.render.bitmaps import read_bitmap
from thirteen_qt.render.canvas import blank, is_blank, painting
from thirteen_qt.render.card import card_image, draw_card, suit_image
from thirteen_qt.render.outside import layer_cache
from thirteen_qt.render.outside.drawing import Drawing
from thirteen_qt.render.outside.drawing_queue import Question, for_reading
from thirteen_qt.render.pending import ArtError, finished, watching
from thirteen_qt.render.reading import examine, read_image
from thirteen_qt.system.paths import RESOURCES, cache_folder
from thirteen_qt.system.steps import run_through

pytestmark = pytest.mark.usefixtures("qapp")
DISC = '<circle cx="125" cy="175" r="100" {}/>'
ALL_OVER = '<rect width="250" height="350" fill="{}"/>'


@pytest.fixture
def saved(tmp_path):
    def saved(data, name="art.svg"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return saved


def drawn(file, *how):
    return finished(partial(layer, file, *how or (50, 70)))


def embedded(data, kind):
    link = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return svg(f'<image width="250" height="350" preserveAspectRatio="none" href="{link}"/>')


@pytest.mark.parametrize(
    "body",
    [
        '<style type="text/less">.a { fill: blue }</style>' + ALL_OVER.format("blue"),
        DISC.format('fill="hsl(240, 100%, 50%)"'),
        DISC.format('fill="#0000ffff"'),
        "<style>:root { --ink: blue } circle { fill: var(--ink) }</style>" + DISC.format(""),
        "<style>svg > circle { fill: blue }</style>" + DISC.format(""),
        f'<svg x="-125" overflow="visible"><g transform="translate(125)">{DISC.format("")}</g></svg>'.replace(
            "<g ", '<g fill="blue" '
        ),
        '<switch><g systemLanguage="en" fill="blue">' + DISC.format("") + "</g></switch>",
        '<g xmlns:x="urn:a&amp;b" x:label="one" fill="blue">' + DISC.format("") + "</g>",
    ],
    ids=range(8),
)
def test_an_svg_is_drawn_as_a_browser_does_and_never_by_qt(saved, monkeypatch, body):
    monkeypatch.setattr(art, "QSvgRenderer", None)
    assert hue(drawn(saved(svg(body))), 0.5, 0.5) == "blue"


@pytest.mark.parametrize(
    ("written", "kind"),
    [
        ('font-family="Nonesuch"', "sans-serif"),
        ('font-family="system-ui"', "sans-serif"),
        ("style=\"font-family: 'Nonesuch Sans Serif' \"", "sans-serif"),
        ('style="font: 90px Nonesuch"', "sans-serif"),
        ('class="named"', "sans-serif"),
        ('font-family="Nonesuch Times"', "serif"),
        ('font-family="Nonesuch Mono"', "monospace"),
        ('font-family="Nonesuch, serif"', "serif"),
    ],
)
def test_a_missing_font_gives_way_to_one_of_its_kind(written, kind):
    def text(attributes):
        body = f'<style>.named {{ font-family: Nonesuch }}</style><text y="99" font-size="90" {attributes}>Kg1</text>'
        return Drawing(svg(body)).draw(QSize(125, 175))

    assert not is_blank(text(written))
    assert text(written) == text(f'font-family="{kind}"')


def test_qt_and_resvg_draw_the_built_in_art_alike():
    def unlike(file):
        drawing = Drawing(file.read_bytes())
        size = (drawing.size * (20_000 / drawing.size.width() / drawing.size.height()) ** 0.5).toSize()
        return share_unlike(drawing.draw(size, "#c01a2b"), rasterise(file, *size.toTuple(), "#c01a2b", art.STRETCH))

    assert {file.name: share for file in RESOURCES.rglob("*.svg") if (share := unlike(file)) > 0.005} == {}


def test_each_ink_and_size_is_drawn_anew_and_sharp(saved):
    file = saved(svg('<rect width="125" height="350" fill="currentColor"/>'))
    for ink, height in (("#ff0000", 70), ("#0000ff", 70), ("#0000ff", 2100)):
        image, middle = drawn(file, height * 10 // 14, height, ink), height * 5 // 14
        assert (image.pixelColor(middle - 1, 9).name(), image.pixelColor(middle, 9).alpha()) == (ink, 0)


def test_a_stand_in_shows_at_once_and_no_cache_keeps_it(saved, plugins):
    file = saved(svg('<rect width="125" height="350" fill="blue"/>'))
    run_through(examine(file))
    mix = replace(plugins.catalogue.mix(), picture=Deck(id="t/d", name={}, back=file))
    with watching() as gaps:
        rough = card_image(mix, None, 1400)
    sharp = finished(partial(card_image, mix, None, 1400))
    assert (len(gaps.awaited), hue(rough, 0.3, 0.5)) == (1, "blue")
    assert sharp.pixelColor(499, 700) == QColor("blue") != rough.pixelColor(499, 700)


def test_pixels_come_from_the_disk_until_they_are_damaged_or_the_file_changes(saved):
    def anew():
        forget_files()
        with watching() as gaps:
            layer(file, 50, 70)
        return hue(drawn(file), 0.5, 0.5), bool(gaps)

    file = saved(svg(ALL_OVER.format("red")))
    assert [anew(), anew()] == [("red", True), ("red", False)]
    saved(svg(ALL_OVER.format("blue")))
    assert [anew(), anew()] == [("blue", True), ("blue", False)]
    for kept in (cache_folder() / "art").iterdir():
        kept.write_bytes(kept.read_bytes()[:-9000] + bytes(9000))
    assert anew()[0] == "blue"


def test_the_disk_keeps_to_its_cap_and_drops_the_least_used(monkeypatch):
    monkeypatch.setattr(layer_cache, "CAP", 400_000)
    kept = layer_cache.LayerCache()
    for number in range(30):
        kept.write(layer_cache.Answer(blank(100, 100)), number)
        for file in (cache_folder() / "art").iterdir():
            os.utime(file, (0, file.stat().st_mtime - 10))
        assert kept.read(0)
        assert sum(file.stat().st_size for file in (cache_folder() / "art").iterdir()) <= layer_cache.CAP
    assert (kept.read(1), bool(kept.read(29))) == (None, True)


def test_art_is_drawn_with_no_cache_to_write_to(saved, home):
    home.mkdir()
    cache_folder().write_text("in the way")
    assert hue(drawn(saved(svg(ALL_OVER.format("red"))), 2600, 2600), 0.5, 0.5) == "red"


def _black_disc(ground):
    image = QImage(120, 120, QImage.Format.Format_ARGB32)
    image.fill(QColor(ground))
    with painting(image) as painter:
        painter.setBrush(QColor("black"))
        painter.drawEllipse(20, 20, 80, 80)
    return image


@pytest.mark.parametrize(
    ("make", "colour"),
    [
        (lambda: svg(DISC.format("")), "red"),
        (lambda: encoded(_black_disc("transparent"), "PNG"), "red"),
        (lambda: encoded(_black_disc("white")), "red"),
        (lambda: svg(DISC.format('fill="blue" stroke="yellow" stroke-width="30"')), "blue"),
    ],
    ids=["svg", "png", "scan", "two colours"],
)
def test_a_suit_of_one_colour_is_tinted(saved, plugins, make, colour):
    files = dict.fromkeys(("spades", "hearts", "diamonds", "clubs"), saved(make()))
    mix = replace(plugins.catalogue.mix(), suits=Suits(id="t/s", name={}, **files))
    pip = finished(partial(suit_image, mix, Suit.HEARTS, 48, "#ff0000"))
    assert (hue(pip, 0.5, 0.5), pip.pixelColor(1, 1).alpha() < 9) == (colour, True)


@pytest.mark.parametrize("wrap", [bytes, partial(embedded, kind="jpeg")], ids=["alone", "in an SVG"])
def test_a_photo_is_turned_and_its_profile_minded(saved, wrap):
    turned = drawn(saved(wrap(turned_by_the_phone(encoded(halves())))))
    assert (hue(turned, 0.5, 0.2), hue(turned, 0.5, 0.8)) == ("red", "blue")
    wide = halves()
    wide.fill(QColor(230, 60, 40))
    wide.setColorSpace(QColorSpace(QColorSpace.NamedColorSpace.DisplayP3))
    colour = drawn(saved(wrap(encoded(wide)), "wide.jpg")).pixelColor(20, 20)
    assert colour.getRgb()[:3] == pytest.approx((250, 34, 18), abs=5)


def test_a_16_bit_png_with_a_clear_colour():
    def chunk(kind, body):
        return len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4)

    white, blue = b"\xff" * 6, bytes(4) + b"\xff\xff"
    head, pixels = struct.pack(">2I5B", 4, 1, 16, 2, 0, 0, 0), zlib.compress(b"\0" + 2 * white + 2 * blue)
    chunks = map(chunk, (b"IHDR", b"tRNS", b"IDAT", b"IEND"), (head, white, pixels, b""))
    image = read_bitmap(b"\x89PNG\r\n\x1a\n" + b"".join(chunks))
    assert (image.pixelColor(0, 0).alpha(), image.pixelColor(3, 0)) == (0, QColor("blue"))


def test_an_embedded_svg_reads_no_other_file(saved):
    private = saved(encoded(halves(), "PNG"), "private.png")
    inner = svg(f'<image width="250" height="350" href="{private}"/>')
    assert is_blank(drawn(saved(embedded(inner, "svg+xml"))))


def test_a_deck_that_overruns_is_named_and_its_cards_can_still_be_read(saved, plugins, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DRAWING_SECONDS", 0.2)
    file, king = saved(SLOW_SVG), Card.parse("Kh")
    mix = replace(plugins.catalogue.mix(), picture=Deck(id="t/d", name={}, cards=dict.fromkeys(FACES, file)))
    with pytest.raises(ArtError) as caught:
        finished(partial(draw_card, mix, king, 350))
    assert (caught.value.file, caught.value.cause) == (file, "too_slow")
    assert hue(draw_card(mix, king, 350), 0.5, 0.5) == "red"


def test_the_process_that_was_killed_is_replaced(saved):
    future = for_reading.start(lambda ask: ask(Question("no such task", b"<svg/>")))
    assert future.exception().cause == "crashed"
    assert hue(run_through(read_image(svg(ALL_OVER.format("red")))), 0.5, 0.5) == "red"


def test_cancelling_ends_the_drawing(monkeypatch):
    monkeypatch.setattr(limits, "MAX_DRAWING_SECONDS", 600)
    slow = for_reading.start(lambda ask: ask(Question("whole", SLOW_SVG, {"longest": 700})))
    while not slow.running():
        pass
    for_reading.cancel(slow)
    assert slow.exception(timeout=60).cause in ("cancelled", "no_process")
    assert hue(run_through(read_image(svg(ALL_OVER.format("red")), 9)), 0.5, 0.5) == "red"


def test_a_long_thin_image_is_not_drawn_whole(saved):
    file = saved(svg('<rect width="90000" height="1" fill="red"/>', "0 0 90000 1"))
    assert hue(drawn(file, 500, 700), 0.5, 0.5) == "red"
    assert drawn(file, 50, 70, "#000000", CONTAIN).size().toTuple() == (50, 70)
