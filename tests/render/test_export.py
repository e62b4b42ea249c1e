import json
import re
import zlib

import pytest
from PySide6.QtGui import QImage

from thirteen_qt.cli.main import main
from thirteen_qt.core.cards import DECK, Card
from thirteen_qt.render.card import card_image
from thirteen_qt.render.export import export_pdf

pytestmark = pytest.mark.usefixtures("qapp")


def test_list(capsys):
    assert main(["list", "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)
    assert list(listed) == [
        "pictures",
        "suits",
        "numerals",
        "animations",
        "backgrounds",
        "avatars",
        "decks",
        "bots",
        "rules",
        "characters",
        "stops",
    ]
    assert listed["stops"][0] == {"id": "taipei", "name": "Taipei"}
    assert listed["pictures"][0] == {"id": "builtin/classic", "name": "Classic"}
    assert {"id": "builtin/koi", "name": "Koi pond", "price": 10} in listed["pictures"]
    assert main(["list"]) == 0
    assert "builtin/koi" in capsys.readouterr().out


def test_render_writes_what_the_table_draws_locked_or_not(tmp_path, plugins):
    out = tmp_path / "牌 面"
    assert main(["render", "--out", str(out), "--picture", "builtin/opera", "--suits", "gem", "--height", "140"]) == 0
    assert {file.name for file in out.iterdir()} == {"back.png", *(f"{card}.png" for card in DECK)}
    drawn = card_image(plugins.catalogue.mix("builtin/opera", "builtin/gem"), Card.parse("Kh"), 140)
    assert QImage(str(out / "Kh.png")).convertToFormat(drawn.format()) == drawn


@pytest.mark.parametrize(
    ("option", "message"),
    [
        (["--picture", "nope"], '"nope"'),
        (["--deck", "nope"], '"nope"'),
        (["--height", "99999"], "--height"),
        ([], "cannot write"),
    ],
)
def test_render_refuses_bad_input(tmp_path, capsys, option, message):
    (tmp_path / "file").touch()
    assert main(["render", "--out", str(tmp_path / "file"), *option]) == 2
    assert message in capsys.readouterr().err


def cards_on_pages(pdf):
    """The centre and size of each image, in points from the page's centre."""
    width, height = map(float, re.search(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf).groups())
    for packed in re.findall(rb"/Filter /FlateDecode\s*>>\s*stream\n(.*?)endstream", pdf, re.DOTALL):
        page = zlib.decompress(packed).decode("latin-1")
        if placed := re.findall(r"([-\d. ]+) cm\s+([-\d. ]+) cm\s+/Im\d+ +Do", page):
            unit, _, _, _, _, top = map(float, re.search(r"([-\d. ]+) cm", page)[1].split())
            cards = []
            for outer, inner in placed:
                (a, _, _, d, x, y), (w, _, _, h, _, _) = (map(float, numbers.split()) for numbers in (outer, inner))
                size = (a * w * unit, abs(d * h) * unit)
                cards.append((x * unit + size[0] / 2 - width / 2, top - y * unit - size[1] / 2 - height / 2, *size))
            yield cards


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_pdf_has_poker_sized_cards_whose_backs_line_up(tmp_path, plugins, paper):
    list(export_pdf(plugins.catalogue.mix(), tmp_path / "deck.pdf", paper))
    pages = list(cards_on_pages((tmp_path / "deck.pdf").read_bytes()))
    assert [len(page) for page in pages] == [9] * 10 + [7, 7]
    for faces, backs in zip(pages[::2], pages[1::2], strict=True):
        for (x, y, width, height), back in zip(faces, backs, strict=True):
            assert (width, height) == pytest.approx((2.5 * 72, 3.5 * 72), abs=0.05)
            assert back == pytest.approx((-x, y, width, height), abs=0.3)
