"""The built-in art, as the renderer draws it."""

import re
import wave
from dataclasses import fields, replace
from itertools import combinations, product
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtGui import QImage

from thirteen_qt.career.purse import prices
from thirteen_qt.core.cards import Card, parse_cards
from thirteen_qt.packs.outfit import ware_of
from thirteen_qt.packs.parts import KINDS, Animation, Mix, Numerals, Picture, Suits
from thirteen_qt.packs.sounds import SOUND_NAMES
from thirteen_qt.packs.svg import read_svg
from thirteen_qt.render import geometry
from thirteen_qt.render.art import CONTAIN, STRETCH, rasterise
from thirteen_qt.render.card import draw_sheet
from thirteen_qt.system.paths import RESOURCES

pytestmark = pytest.mark.usefixtures("qapp")
HEIGHT = 140
# Between them: every suit, every layer of a picture, and the widest numeral.
SAMPLE = parse_cards("Th Ts Ad Jc Qh Ks Jk")


def pixels(image):
    rgba = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.frombuffer(bytes(rgba.constBits()), np.uint8).reshape(rgba.height(), rgba.width(), 4).astype(float)


def within(card, box):
    left, top, right, bottom = (edge * len(card) / geometry.HEIGHT for edge in box.getCoords())
    return card[int(np.ceil(top)) : int(bottom), int(np.ceil(left)) : int(right), :3]


def luminance(rgb):
    linear = np.where(rgb <= 10.3, rgb / 3294.6, ((rgb / 255 + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722] + 0.05


def contrasts(rgb, paper):
    ratio = luminance(rgb) / luminance(paper)
    return np.maximum(ratio, 1 / ratio)


def test_the_counts_and_what_is_free(plugins):
    parts = {kind: plugins.catalogue.all(part_type) for kind, part_type in KINDS.items() if kind != "decks"}
    assert [len(found) for found in parts.values()] == [21, 14, 9, 8, 12, 16]
    free = {kind: [part for part in found if ware_of(part) not in prices()] for kind, found in parts.items()}
    assert [len(found) for found in free.values()] == [5, 4, 9, 2, 12, 16]
    assert len(prices()) == 16 + 10 + 6
    assert all(parts[kind][0] in free[kind] for kind in parts)
    assert any(suits.four_colour for suits in free["suits"])


@pytest.mark.parametrize("number", range(21))
def test_every_mix_of_a_picture_is_readable(plugins, number):
    catalogue = plugins.catalogue
    picture = catalogue.all(Picture)[number]
    bare = replace(
        picture, **{field.name: None for field in fields(picture) if isinstance(getattr(picture, field.name), Path)}
    )
    paper = np.array(list(bytes.fromhex(picture.paper[1:])), float)
    for suits, numerals in product(catalogue.all(Suits), catalogue.all(Numerals)):
        inks = {}
        for card in SAMPLE:
            which = (picture.id, suits.id, numerals.id, card)
            drawn = pixels(draw_sheet(Mix(picture, suits, numerals), card, HEIGHT))
            alone = pixels(draw_sheet(Mix(bare, suits, numerals), card, HEIGHT))
            for turn in (1, -1):
                zone, clear = (within(side[::turn, ::turn], geometry.INDEX_ZONE) for side in (drawn, alone))
                assert np.abs(zone - clear).max() <= 16, ("art touches the index", which)
            for box in (geometry.RANK_BOX, geometry.SUIT_BOX):
                assert (contrasts(within(drawn, box), paper) >= 4.5).mean() > 0.05, ("too faint", which)
            pip = within(drawn, geometry.SUIT_BOX)
            inks[card] = pip[contrasts(pip, paper) >= 3].mean(axis=0)
        assert np.abs(inks[SAMPLE[0]] - inks[SAMPLE[1]]).sum() > 90, ("red and black look alike", which)


def test_every_numeral_fits_its_cell_and_differs_from_the_others(plugins):
    for numerals in plugins.catalogue.all(Numerals):
        cells = np.split(pixels(rasterise(numerals.sheet, 13 * 104, 120, fit=STRETCH))[..., 3], 13, axis=1)
        assert all(cell.any() and not cell[:, [0, -1]].any() and not cell[[0, -1]].any() for cell in cells), numerals.id
        small = np.split(pixels(rasterise(numerals.sheet, 13 * 10, 12, fit=STRETCH))[..., 3], 13, axis=1)
        assert min(np.abs(one - other).sum() for one, other in combinations(small, 2)) > 4 * 255, numerals.id


def test_the_four_suits_differ_in_shape_at_12_pixels(plugins):
    for suits in plugins.catalogue.all(Suits):
        files = (suits.spades, suits.hearts, suits.diamonds, suits.clubs)
        shapes = [pixels(rasterise(file, 12, 12, fit=CONTAIN))[..., 3] for file in files]
        assert min(np.abs(one - other).sum() for one, other in combinations(shapes, 2)) > 8 * 255, suits.id


def test_no_picture_repeats_a_court_a_joker_or_a_back(plugins):
    mix = plugins.catalogue.mix()
    sides = [None, *map(Card.parse, ("Js", "Qs", "Ks", "Jk"))]
    drawn = [
        pixels(draw_sheet(replace(mix, picture=picture), side, 70))
        for picture in plugins.catalogue.all(Picture)
        for side in sides
    ]
    assert min(np.abs(one - other).mean() for one, other in combinations(drawn, 2)) > 8


def test_every_picture_has_a_joker_of_its_own(plugins):
    assert all(picture.joker == picture.king.with_name("joker.svg") for picture in plugins.catalogue.all(Picture))


def test_each_animation_deals_reveals_and_celebrates_in_its_own_way(plugins):
    styles = plugins.catalogue.all(Animation)
    assert (
        len({(style.origin, style.together, style.arc, style.spin, style.sway, style.easing) for style in styles}) == 8
    )
    assert len({style.reveal for style in styles}) == len({style.celebration for style in styles}) == 8


def test_every_svg_is_plain_vector_art_that_qt_draws_as_meant():
    for file in RESOURCES.rglob("*.svg"):
        assert not read_svg(file.read_bytes()).other_files
        assert not re.search(r"<(text|image|symbol|clipPath|filter)\b|rgba\(|hsl\(", file.read_text("utf-8")), file


def test_the_sounds_are_short():
    longest = {"home_run": 3, "natural": 3, "five_of_a_kind": 3, "moon_shot": 5}
    for name in SOUND_NAMES:
        with wave.open(str(RESOURCES / "sounds" / f"{name}.wav")) as sound:
            assert 0 < sound.getnframes() / sound.getframerate() <= longest.get(name, 2)
