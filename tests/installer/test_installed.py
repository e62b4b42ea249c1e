import json
import shutil

import pytest

from tests.sample_packs import MANIFEST, files, write_folder, write_zip
from thirteen_qt.cli.main import main
from thirteen_qt.installer import checking
from thirteen_qt.installer.installed import InstalledPacks
from thirteen_qt.packs.parts import Picture
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.plugin_host.sources import Switches
from thirteen_qt.system.paths import plugins_folder

pytestmark = pytest.mark.usefixtures("qapp")


def new_installed(**switches):
    return InstalledPacks(Plugins().catalogue, Switches(**switches))


def version(number, pack_id="lantern"):
    return files(MANIFEST.replace('id = "lantern"', f'id = "{pack_id}"\nversion = "{number}"'))


def in_use(installed, part="lantern/koi"):
    return installed.catalogue.pack_of(installed.catalogue.get(Picture, part))


def test_a_broken_pack_stops_no_other():
    write_zip(plugins_folder() / "good.zip", files())
    write_folder(plugins_folder() / "bad", files("format = "))
    installed = new_installed()
    installed.scan()
    assert [(entry.source.name, bool(entry.faults)) for entry in installed.entries] == [
        ("bad", True),
        ("good.zip", False),
    ]
    assert in_use(installed).id == "lantern"


def test_of_two_with_one_id_the_higher_version_is_used_unless_it_is_off():
    write_folder(plugins_folder() / "a", version("1.9"))
    write_zip(plugins_folder() / "b.zip", version("1.10"))
    installed = new_installed()
    installed.scan()
    assert (in_use(installed).version, [entry.yields_to for entry in installed.entries]) == ("1.10", ["b.zip", ""])
    installed.switches.off.add("b.zip")
    assert installed.scan()
    assert in_use(installed).version == "1.9"
    assert not installed.scan()


def test_a_launch_reads_only_the_packs_in_use(monkeypatch):
    for number in range(5):
        write_zip(plugins_folder() / f"{number}.zip", version(1, f"p{number}"))
    new_installed().scan()
    read, pack_from = [], checking.pack_from
    monkeypatch.setattr(checking, "pack_from", lambda *given: read.append(given) or pack_from(*given))
    installed = new_installed()
    installed.load_for(["builtin/cats", "p3/koi"])
    assert (len(read), in_use(installed, "p3/koi").id) == (1, "p3")


def test_a_pack_that_was_checked_comes_back_whole_without_its_manifest_being_read(monkeypatch):
    more = 'kign = 1\nbase = "cats"\ncards = { "K♥" = "KOI.png" }\npips = { Kh = [[1, 2, 3]] }\nface = false\n'
    write_zip(plugins_folder() / "a.zip", files(MANIFEST + more))
    first, later = new_installed(), new_installed()
    first.scan()
    monkeypatch.delattr("thirteen_qt.formats.typed_toml.parse_toml")
    later.load_for(["lantern/koi"])
    checked, recalled = in_use(first), in_use(later)
    assert list(map(vars, recalled.parts)) == list(map(vars, checked.parts))
    assert (recalled.warnings, recalled.unknown_fields) == (checked.warnings, checked.unknown_fields)
    assert recalled.warnings and recalled.unknown_fields


@pytest.mark.parametrize("manifest", ["absent", None, {"id": "lantern", "name": "L", "pictures": {"koi": {"x": 1}}}])
def test_a_note_of_an_earlier_release_or_a_damaged_one_is_made_anew(home, manifest):
    write_zip(plugins_folder() / "a.zip", files())
    new_installed().scan()
    notes = json.loads((home / "cache" / "packs.json").read_text())
    for note in notes.values():
        note["manifest"] = manifest
        if manifest == "absent":
            del note["manifest"], note["files"], note["unknown_fields"]
    (home / "cache" / "packs.json").write_text(json.dumps(notes))
    installed = new_installed()
    installed.load_for(["lantern/koi"])
    assert in_use(installed).parts[0].image.is_file()


def test_an_image_that_went_from_the_cache_is_unpacked_again(home):
    write_zip(plugins_folder() / "a.zip", files())
    new_installed().scan()
    next((home / "cache" / "packs").rglob("koi.png")).unlink()
    installed = new_installed()
    installed.load_for(["lantern/koi"])
    assert in_use(installed).parts[0].image.is_file()


@pytest.mark.parametrize("damage", ["gone", "[1]", '{"a": 1}', "{"])
def test_the_cache_can_be_lost(home, damage):
    write_zip(plugins_folder() / "a.zip", files())
    new_installed().scan()
    shutil.rmtree(home / "cache" / "packs")
    if damage != "gone":
        (home / "cache" / "packs.json").write_text(damage)
    installed = new_installed()
    installed.load_for(["lantern/koi"])
    assert in_use(installed).parts[0].image.is_file()


def test_with_no_plugins_no_pack_is_even_opened(home):
    write_zip(plugins_folder() / "a.zip", files())
    installed = new_installed(none=True)
    installed.load_for(["lantern/koi"])
    assert (installed.catalogue.pack_ids, (home / "cache" / "packs").exists()) == ({"builtin"}, False)


def test_new_check_add_list_and_render(tmp_path, capsys):
    folder = tmp_path / "我的 Theme"
    assert [main(["pack", verb, str(folder)]) for verb in ("new", "check", "add", "new")] == [0, 0, 0, 2]
    capsys.readouterr()
    shutil.rmtree(folder)
    assert main(["list", "--json"]) == 0
    assert {"id": "我的-theme/glow", "name": "Lantern glow"} in json.loads(capsys.readouterr().out)["pictures"]
    assert main(["render", "--out", str(tmp_path / "out"), "--picture", "我的-theme/glow", "--height", "40"]) == 0


def test_an_update_replaces_the_old_pack_keeps_it_and_copies_no_code(tmp_path, home, capsys):
    write_zip(plugins_folder() / "old.zip", version(1))
    assert main(["pack", "add", str(write_zip(tmp_path / "new.zip", {**version(2), "run.py": b""}))]) == 0
    assert capsys.readouterr().out.startswith("Updated")
    assert sorted(path.name for path in plugins_folder().rglob("*")) == ["koi.png", "lantern", "pack.toml"]
    assert (home / "removed" / "old.zip").is_file()


def test_a_bad_update_changes_nothing(tmp_path, capsys):
    write_folder(plugins_folder() / "lantern", version(1))
    assert main(["pack", "add", str(write_zip(tmp_path / "new.zip", {**version(2), "koi.png": b"?"}))]) == 2
    assert "pictures.koi.image: koi.png is not an image" in capsys.readouterr().err
    assert [path.name for path in plugins_folder().iterdir()] == ["lantern"]
    assert b'"1"' in (plugins_folder() / "lantern" / "pack.toml").read_bytes()


def test_a_copy_never_replaces_a_picture_that_can_still_be_edited(tmp_path):
    write_folder(plugins_folder() / "own", {**files(), "source/design.json": b"{}"})
    assert main(["pack", "add", str(write_zip(tmp_path / "copy.zip", files()))]) == 2
    assert (plugins_folder() / "own" / "source").is_dir()
