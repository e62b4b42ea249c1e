import os
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from tests.studio.exports import ERRORS, describes, ends_badly, never_ends
from tests.studio.test_gift import installed, own_picture, shop_pack
from thirteen_qt.core.cards import Card
from thirteen_qt.packs.outfit import Outfit
from thirteen_qt.packs.parts import Deck
from thirteen_qt.render.export import export_pngs
from thirteen_qt.studio.export_process import CutShort, export_in_child
from thirteen_qt.studio.gift import gift_of
from thirteen_qt.studio.gift_file import write_gift
from thirteen_qt.system.child_process import ChildError


@pytest.fixture
def out(tmp_path):
    (folder := tmp_path / "出 口").mkdir()
    return folder


def test_the_export_appears_only_at_the_end(plugins, out):
    steps = export_in_child(partial(export_pngs, plugins.catalogue.mix(), height=35), out / "cards")
    assert [(out / "cards").exists() for step in steps if step is None] == [False] * 53
    assert (list(out.iterdir()), len(list(out.glob("cards/*")))) == ([out / "cards"], 53)


@pytest.mark.parametrize("error", [*ERRORS, None])
def test_a_failure_is_raised_and_leaves_the_old_file(out, error):
    (out / "deck.pdf").write_text("old")
    expected = {"memory": CutShort(), None: CutShort(), "fault": None}.get(error, ERRORS.get(error))
    with pytest.raises(type(expected) if expected else ChildError) as caught:
        list(export_in_child(partial(ends_badly, error), out / "deck.pdf"))
    assert caught.value.args == expected.args if expected else "in ends_badly" in str(caught.value)
    assert [file.read_text() for file in out.iterdir()] == ["old"]


def test_cancelling_leaves_nothing(out):
    steps = export_in_child(partial(never_ends), out / "deck.pdf")
    next(step for step in steps if step is None)
    assert list(out.rglob("deck.pdf"))
    next(steps)
    steps.close()
    assert list(out.iterdir()) == []


@pytest.mark.parametrize("is_deck", [False, True])
def test_the_child_gets_every_field_of_a_mix(plugins, out, is_deck):
    king, file = Card.parse("Kh"), Path("照片.png" if sys.platform == "win32" else os.fsdecode(b"\xff.png"))
    deck = Deck(id="t/d", name={"zh_TW": "牌"}, cards={king: file}, index=True, ace_pip=9.5)
    fields = {"decorations": {None: (file,), king: (file, file)}, "pips": {king: ((1.0, 2.0, 3.5),)}, "ace_pip": 9.5}
    mix = plugins.catalogue.mix()
    picture = replace(mix.picture, deck=deck, given=frozenset({"back"}), court_pip=(1.0, 2.0, 3.0), **fields)
    mix = replace(mix, picture=deck if is_deck else picture)
    list(export_in_child(partial(describes, mix), out / "mix"))
    assert (out / "mix").read_text() == ascii(mix)


@pytest.mark.parametrize("is_own", [False, True])
def test_a_gift_is_the_same_from_the_child(qapp, tmp_path, out, is_own):
    shop_pack()
    choice = {"pictures": own_picture(tmp_path) if is_own else "shop/scan", "animations": "shop/slow"}
    catalogue = installed()
    gift = gift_of(Outfit.of(choice, catalogue), catalogue, with_layers=is_own)
    list(write_gift(gift, out / "here.zip"))
    list(export_in_child(partial(write_gift, gift), out / "there.zip"))
    assert (out / "there.zip").read_bytes() == (out / "here.zip").read_bytes()
