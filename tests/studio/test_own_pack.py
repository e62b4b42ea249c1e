import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random

import pytest
from PySide6.QtGui import QImage

from tests.designs import ON_CATS, in_play, is_magenta, of_every_kind, pixels, plain, shown, unlike
from tests.photos import halves
from thirteen_qt.packs.manifest import load_pack
from thirteen_qt.studio import dealing, design_file
from thirteen_qt.studio.design import Face
from thirteen_qt.studio.layers import PhotoLayer, StampLayer
from thirteen_qt.studio.own_pack import DesignError, delete, load_design, save_design
from thirteen_qt.studio.photos import Photo

pytestmark = pytest.mark.usefixtures("qapp")
# Saved by the editor of the release that wrote format 1.
FORMAT_1 = Path(__file__).parent / "format-1"


@pytest.fixture
def saved(tmp_path):
    design_file.write_design(of_every_kind(), tmp_path / "pack" / "source")
    return tmp_path / "pack" / "source" / "design.json"


def test_a_deck_saved_on_another_thread_plays_as_it_was_shown_and_reopens(tmp_path):
    design = of_every_kind()
    with ThreadPoolExecutor(1) as pool:
        pack = pool.submit(save_design, design, tmp_path / "pack", "mine").result()
    assert [part.kind for part in pack.parts] == ["pictures", "suits", "backgrounds"]
    assert not pack.warnings
    for place in ("Ks", "Kh", "5c", "7c", "7h", "Qd", "Jc", "back"):
        assert unlike(in_play(pack, place, 700), shown(design, place, 700), by=80) < 0.002, place
    assert load_design(pack.folder) == design


def test_the_pack_holds_neither_the_base_nor_what_was_cropped_away(tmp_path):
    red_half = PhotoLayer(photo=Photo.of(halves()), focus=(0.2, 0.5), zoom=2, mask="oval")
    save_design(ON_CATS.with_face("Kh", Face((red_half,))), tmp_path, "mine")
    (file,) = tmp_path.glob("art-*")
    art = pixels(QImage(str(file)))
    assert (art[..., 3] > 0).mean() == pytest.approx(3.14 * 50**2 / 250 / 350, rel=0.05)
    assert art[..., 2].max() < 40


@pytest.mark.parametrize("failing", range(10))
def test_a_save_that_fails_at_any_write_leaves_a_pack_that_plays_and_reopens(tmp_path, monkeypatch, failing):
    old = dealing.with_photo(ON_CATS, "Ks", plain(), None)
    new = dealing.with_photo(old, "Ks", plain("#00ff00"))
    save_design(old, tmp_path / "pack", "mine")
    renames, rename = count(), Path.replace

    def until_the_disk_is_full(draft, path):
        if next(renames) == failing:
            raise OSError(28, "No space left on device")
        rename(draft, path)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(Path, "replace", until_the_disk_is_full)
        save_design(new, tmp_path / "pack", "mine")
    assert is_magenta(in_play(load_pack(tmp_path / "pack"), "Ks")).any()
    assert load_design(tmp_path / "pack") == old
    save_design(new, tmp_path / "pack", "mine")
    assert len(list((tmp_path / "pack").rglob("art-*"))) == 2


@pytest.mark.parametrize("name", ["framed", "plain"])
def test_a_format_1_picture_looks_the_same_and_can_be_edited(tmp_path, name):
    old, folder = load_pack(FORMAT_1 / name), shutil.copytree(FORMAT_1 / name, tmp_path / name)
    design = load_design(folder)
    edited = design.with_face("Qs", design.face("Qs").adding(StampLayer(colour="#ff00ff")))
    new = save_design(edited, folder, old.id)
    for place in ("back", "As", "Jd", "Kh", "7h", "8c"):
        before = in_play(old, place, 700)
        assert unlike(shown(design, place, 700), before) < 0.003, place
        assert unlike(in_play(new, place, 700), before) < 0.003, place
    assert load_design(folder) == edited


@pytest.mark.parametrize(
    ("old", "new", "cause", "told"),
    [
        ('"format": 2', '"format": 4, "moons": 1', "newer", "format 4 needs a newer Poker Thirteen"),
        ('"format": 2,', "", "damaged", "format: is missing"),
        ('"faces"', '"face"', "damaged", "faces: is missing"),
        ('"seven"', '"eleven"', "damaged", "eleven: is not a known field"),
        ('"cameo"', '"../cameo"', "damaged", "faces: Ks: template: must be one of"),
        ('"zoom": 1.5', '"zoom": NaN', "damaged", "zoom: must be a number"),
        ('"kind": "stamp"', '"kind": "film"', "damaged", "kind: must be one of"),
        ('"photo": "art-', '"photo": "gone-', "missing_photo", "is missing"),
        ("}]}}}", "", "damaged", "cut short"),
    ],
)
def test_a_file_that_cannot_be_opened_says_why(saved, old, new, cause, told):
    saved.write_text(saved.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(DesignError, match=told) as error:
        load_design(saved.parent.parent)
    assert error.value.cause == cause


def test_a_mangled_file_is_refused_or_paints(saved):
    chance, good, opened = Random(0), saved.read_text("utf-8"), 0
    for _ in range(80):
        table = json.loads(good)
        layer = chance.choice(table["faces"]["seven"]["layers"])
        field = chance.choice([*layer, "width", "height", "angle"])
        layer[field] = chance.choice([None, 0, 0, 1e5, 1e5, 1e-9, -1, "", "\ud800", [], [0, 0], {}, True])
        saved.write_text(json.dumps(table))
        try:
            design = load_design(saved.parent.parent)
        except DesignError:
            continue
        opened += not shown(design, "7h", 70).isNull()
    assert 10 < opened < 70


def test_any_name_can_be_saved(tmp_path):
    for name in ("", ' "art-\\ \ud800\n'):
        assert load_design(save_design(replace(ON_CATS, name=name), tmp_path, "mine").folder).name == name


def test_the_example_in_the_docs_opens(saved):
    page = (Path(__file__).parents[2] / "docs" / "designs.md").read_text("utf-8")
    saved.write_text(page.partition("```json")[2].partition("```")[0], "utf-8")
    assert load_design(saved.parent.parent).face("7h").layers[0].text == "Lucky"


@pytest.mark.parametrize("refusals", [3, 10**6])
def test_deleting_waits_for_an_open_file_and_says_so_if_it_stays(tmp_path, monkeypatch, refusals):
    pack = save_design(dealing.with_photo(ON_CATS, "Ks", plain(), "royal"), tmp_path / "pack", "mine")
    rename, tries = os.replace, count()

    def as_on_windows(source, target):
        if next(tries) < refusals:
            raise PermissionError
        rename(source, target)

    with monkeypatch.context() as patch, pytest.raises(PermissionError) if refusals > 3 else nullcontext():
        patch.setattr(os, "replace", as_on_windows)
        delete(pack)
    assert pack.folder.exists() == (refusals > 3)
