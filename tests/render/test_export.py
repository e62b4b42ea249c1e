import json

import pytest
from PySide6.QtGui import QImage

from thirteen_qt.cli.main import main
from thirteen_qt.core.cards import FACES, Card
from thirteen_qt.render.card import card_image, draw_sheet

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
    assert {file.name for file in out.iterdir()} == {"back.png", *(f"{card}.png" for card in FACES)}
    drawn = card_image(plugins.catalogue.mix("builtin/opera", "builtin/gem"), Card.parse("Kh"), 140)
    assert QImage(str(out / "Kh.png")).convertToFormat(drawn.format()) == drawn


@pytest.mark.parametrize(
    ("option", "message"),
    [
        (["--picture", "nope"], '"nope"'),
        (["--deck", "nope"], '"nope"'),
        (["--height", "99999"], "--height"),
        (["--bleed", "-1"], "--bleed must be from 0 to 20"),
        (["--bleed", "nan"], "--bleed must be from 0 to 20"),
        ([], "cannot write"),
    ],
)
def test_render_refuses_bad_input(tmp_path, capsys, option, message):
    (tmp_path / "file").touch()
    assert main(["render", "--out", str(tmp_path / "file"), *option]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(("bleed", "more"), [("3", 6), ("0", 0)])
def test_a_bleed_is_added_to_the_height_and_squares_the_corners(tmp_path, plugins, bleed, more):
    assert main(["render", "--out", str(tmp_path / "out"), "--height", "175", "--bleed", bleed]) == 0
    image = QImage(str(tmp_path / "out" / "Kh.png"))
    assert (image.width(), image.height(), image.hasAlphaChannel()) == (125 + 2 * more, 175 + 2 * more, False)
    assert image.dotsPerMeterY() == round(175 / 0.0889)
    trimmed = draw_sheet(plugins.catalogue.mix(), Card.parse("Kh"), 175)
    assert image.copy(more, more, 125, 175) == trimmed.convertToFormat(image.format())
