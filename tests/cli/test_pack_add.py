import errno
import shutil
from pathlib import Path

import pytest

from tests.sample_cards import flat_grid, in_lines, loose, misplaced
from tests.sample_packs import MANIFEST, files, write_folder, write_zip
from thirteen_qt.cli.main import main
from thirteen_qt.packs.manifest import load_pack
from thirteen_qt.system.paths import plugins_folder


@pytest.fixture
def add(qapp, capfd):
    def add(*arguments):
        return main(["pack", "add", *map(str, arguments)]), "".join(capfd.readouterr())

    return add


def installed():
    (folder,) = plugins_folder().iterdir()
    return load_pack(folder)


def test_it_says_which_set_it_took_and_takes_another(add, tmp_path):
    source = write_zip(tmp_path / "two.zip", loose("a/{r}{s}.png", None) | loose("b/{r}{s}.png", None))
    status, said = add(source, "--set", 2)
    assert (status, "Took set 2 of 2, b (PNG)" in said, installed().name["en"]) == (0, True, "two")
    status, said = add(source)
    assert (status, "Took set 1 of 2, a (PNG)" in said, "It has no back" in said) == (0, True, True)
    status, said = add(source, "--set", 3)
    assert (status, "there is no set 3" in said) == (2, True)


def test_files_given_one_by_one_are_one_deck_and_a_missing_card_is_named(add, tmp_path):
    paths = sorted(write_folder(tmp_path / "cats", loose()).iterdir())
    status, said = add(*paths[1:])
    assert (status, "no image is named as Tc" in said, list(plugins_folder().iterdir())) == (2, True, [])
    assert (add(*paths)[0], installed().name["en"]) == (0, "cats")


def test_the_order_of_a_grid_can_be_given(add, tmp_path):
    source = write_folder(tmp_path, {"a.png": flat_grid([*in_lines("hcds", "2-A"), [None]])}) / "a.png"
    for options, fault in (([], "is ambiguous"), (["--suits", "hhds"], "once"), (["--ranks", "1-9"], "one of")):
        status, said = add(source, *options)
        assert (status, fault in said) == (2, True)
    assert add(source, "--suits", "HCDS", "--ranks", "2-a")[0] == 0
    assert misplaced(installed().parts[0]) == []


@pytest.mark.parametrize(("owner", "name"), [(Path, "mkdir"), (shutil, "copyfile"), (Path, "replace")])
def test_a_full_disk_is_named_and_the_earlier_version_stays(add, tmp_path, monkeypatch, owner, name):
    def fail(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    add(write_zip(tmp_path / "a.zip", files()))
    newer = write_zip(tmp_path / "b.zip", files(MANIFEST.replace("name =", "version = 2\nname =")))
    monkeypatch.setattr(owner, name, fail)
    status, said = add(newer)
    assert (status, said.count("the disk is full"), installed().version) == (2, 1, "")
