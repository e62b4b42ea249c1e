"""What merely lies in a pack's folder is neither installed nor backed up, and is not lost either."""

import io
import shutil
import sys
import tarfile
import zipfile

import pytest

from tests.photos import encoded, halves
from tests.sample_cards import loose
from tests.sample_packs import MANIFEST, files, pysol, write_folder, write_zip
from thirteen_qt.cli.main import main
from thirteen_qt.packs.manifest import load_pack
from thirteen_qt.studio import dealing, own_pack
from thirteen_qt.studio.design import Design
from thirteen_qt.studio.photos import Photo
from thirteen_qt.system.paths import plugins_folder

PRIVATE = dict.fromkeys(
    (
        "IMG_2041.jpg",
        "art/阿嬤.png",
        "holiday/README.txt",
        "diary.txt",
        "tax.pdf",
        "licence.jpg",
        "driving licence.pdf",
        "source/art-1.jpg",
    ),
    b"private",
)
NOTICES = dict.fromkeys(
    ("LICENSE", "Read me.txt", "README.zh-TW.md", "授權.txt", "art/OFL.txt", "LICENSES/MIT.txt"), b"x"
)


@pytest.fixture
def used(qapp, store):
    store.close()
    manifest = f'{MANIFEST}back = "art/back.png"\n'
    return files(manifest) | {"art/back.png": files()["koi.png"]} | NOTICES


def names_in(folder):
    return {file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()}


def backed_up(tmp_path):
    assert main(["backup", str(tmp_path / "b.zip")]) == 0
    with zipfile.ZipFile(tmp_path / "b.zip") as archive:
        packs = [name for name in archive.namelist() if name.startswith("plugins/")]
        return {name.removeprefix("plugins/"): archive.read(name) for name in packs}


def restore(tmp_path):
    assert main(["restore", str(tmp_path / "b.zip")]) == 0


def inside(folder, contents):
    return {f"{folder}/{name}": data for name, data in contents.items()}


@pytest.mark.parametrize("write", [write_folder, write_zip])
def test_only_what_a_pack_uses_is_installed_with_its_licence_and_read_me(used, tmp_path, write):
    assert main(["pack", "add", str(write(tmp_path / "download", used | PRIVATE))]) == 0
    assert names_in(plugins_folder() / "lantern") == set(used)


@pytest.mark.parametrize("folder", ["lantern", "download/v2/lantern"])
def test_a_backup_takes_only_that_much_of_a_folder(used, tmp_path, folder):
    write_folder(plugins_folder() / folder, used | PRIVATE | {".git/config": b"private"})
    assert backed_up(tmp_path) == inside(folder, used)


def test_a_backup_takes_only_that_much_of_an_archive(used, tmp_path):
    write_zip(plugins_folder() / "a.zip", inside("v2", used | PRIVATE))
    with tarfile.open(plugins_folder() / "b.tar.gz", "w:gz") as archive:
        archive.add(write_folder(tmp_path / "b", used | PRIVATE), "v2")
    clean = write_zip(plugins_folder() / "c.zip", used).read_bytes()
    found = backed_up(tmp_path)
    assert set(zipfile.ZipFile(io.BytesIO(found["a.zip"])).namelist()) == set(inside("v2", used))
    with tarfile.open(fileobj=io.BytesIO(found["b.tar.gz"]), mode="r:gz") as archive:
        assert set(archive.getnames()) == set(inside("v2", used))
    assert found["c.zip"] == clean


@pytest.mark.parametrize("deck", [loose, pysol])
def test_loose_cards_and_other_games_decks_are_installed_with_their_licence(qapp, tmp_path, deck):
    download = write_folder(tmp_path / "deck", deck() | {"COPYING": b"x", "diary.txt": b"private"})
    assert main(["pack", "add", str(download)]) == 0
    (folder,) = plugins_folder().iterdir()
    assert {name for name in names_in(folder) if not name.startswith("cards/")} == {"pack.toml", "COPYING"}


@pytest.mark.parametrize(
    ("deck", "write", "name"),
    [(loose, write_folder, "cards"), (loose, write_zip, "cards.zip"), (pysol, write_folder, "cards")],
)
def test_a_backup_takes_only_the_cards_of_a_deck_with_no_manifest(used, tmp_path, deck, write, name):
    cards = deck() | {"LICENSE": b"x"}
    write(plugins_folder() / name, cards | {"IMG_2041.png": files()["koi.png"], "diary.txt": b"private"})
    assert main(["list"]) == 0
    found = backed_up(tmp_path)
    names = zipfile.ZipFile(io.BytesIO(found[name])).namelist() if name in found else [one[6:] for one in found]
    assert set(names) == set(cards)


def test_a_restore_keeps_the_files_that_no_backup_takes(used, tmp_path, home):
    write_folder(plugins_folder() / "lantern", used | PRIVATE)
    write_folder(plugins_folder() / "plain", used)
    backed_up(tmp_path)
    restore(tmp_path)
    (kept,) = filter(lambda path: path.suffix != ".zip", (home / "replaced").iterdir())
    assert (names_in(kept), names_in(plugins_folder() / "lantern")) == ({*used, *PRIVATE}, set(used))


@pytest.mark.parametrize("manifest", ["id = ", MANIFEST.replace("koi.png", "carp.png"), "format = 99"])
def test_a_broken_pack_loses_no_file_through_a_backup_and_a_restore(used, tmp_path, manifest):
    folder = write_folder(plugins_folder() / "lantern", used | files(manifest))
    backed_up(tmp_path)
    shutil.rmtree(folder)
    restore(tmp_path)
    assert names_in(folder) == set(used)


def test_a_file_that_a_misspelt_field_names_is_kept(used, tmp_path):
    misspelt = used | files(f'{MANIFEST}bakc = "art/back.png"\n')
    write_folder(plugins_folder() / "lantern", misspelt | PRIVATE)
    assert backed_up(tmp_path) == inside("lantern", misspelt)


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege on Windows")
def test_a_link_out_of_a_broken_pack_is_not_followed(used, tmp_path):
    folder = write_folder(plugins_folder() / "lantern", {"pack.toml": b"id ="})
    (folder / "photo.jpg").symlink_to(write_folder(tmp_path, PRIVATE) / "IMG_2041.jpg")
    assert list(backed_up(tmp_path)) == ["lantern/pack.toml"]


def test_a_players_own_deck_can_be_edited_after_a_restore_and_has_no_photo_that_was_removed(used, tmp_path):
    design = dealing.with_photo(Design(), "Ks", Photo.of(halves()), None)
    folder = own_pack.save_design(design, own_pack.new_folder(), "mine").folder
    saved = names_in(folder)
    write_folder(folder, {"source/art-0123456789abcdef.jpg": encoded(halves(), "JPEG"), "art-1.png": b"private"})
    backed_up(tmp_path)
    shutil.rmtree(folder)
    restore(tmp_path)
    assert (names_in(folder), load_pack(folder).is_own, own_pack.load_design(folder)) == (saved, True, design)
    (folder / "source" / "design.json").write_text("{")
    assert set(backed_up(tmp_path)) == set(inside(folder.name, dict.fromkeys(saved)))
