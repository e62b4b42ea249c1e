import subprocess
import sys

import pytest

from tests.sample_packs import files, write_folder
from thirteen_qt.installer.scratch import clear_leftovers, saving_own_picture
from thirteen_qt.system.paths import plugins_folder

INSTALLING = """
import sys
from thirteen_qt.installer.scratch import scratch_folder
with scratch_folder() as folder:
    (folder / "half").write_text("x")
    print(flush=True)
    sys.stdin.read()
"""
OWN = "own-0123456789"


def left():
    return sorted(path.relative_to(plugins_folder()).as_posix() for path in plugins_folder().rglob("*"))


def test_an_install_is_spared_while_it_runs_and_cleared_once_it_is_killed(home):
    with subprocess.Popen([sys.executable, "-c", INSTALLING], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        before = left()
        clear_leftovers()
        assert (left(), len(before)) == (before, 3)
        other.kill()
    clear_leftovers()
    assert left() == []


def test_what_the_last_release_left_is_cleared_and_packs_stay(home):
    write_folder(plugins_folder(), {".installing-ab_1/copy/a.png": b"", "broken/a.png": b""})
    clear_leftovers()
    assert left() == ["broken", "broken/a.png"]


def test_a_first_save_that_was_cut_off_is_set_aside(home):
    folder = write_folder(plugins_folder() / OWN, {"source/art-1.png": b"a drawing"})
    with saving_own_picture(folder):
        clear_leftovers()
    assert folder.is_dir()
    clear_leftovers()
    assert (left(), (home / "removed" / OWN / "source/art-1.png").read_bytes()) == ([], b"a drawing")


def test_a_later_save_that_was_cut_off_leaves_the_picture(home):
    write_folder(plugins_folder() / OWN, files() | {".pack.toml.part": b"for"})
    clear_leftovers()
    assert left() == [OWN, f"{OWN}/koi.png", f"{OWN}/pack.toml"]


@pytest.mark.usefixtures("home")
def test_no_plugins_folder_is_made_for_it():
    clear_leftovers()
    assert not plugins_folder().exists()


@pytest.mark.usefixtures("home")
def test_the_first_save_of_all_is_not_taken_for_a_leftover():
    assert not plugins_folder().exists()
    folder = plugins_folder() / OWN
    with saving_own_picture(folder):
        folder.mkdir(parents=True)
        clear_leftovers()
        assert folder.is_dir()
