import re
import shutil
import struct
import subprocess
import tomllib
from configparser import ConfigParser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PySide6 import QtCore

from release import checks, contents, elf, fonts, icu, licences, linux, macos
from release.common import BuildError
from tests.samples import ROOT
from thirteen_qt import APP_ID, __version__
from thirteen_qt.packs.manifest import load_pack, load_shipped_pack
from thirteen_qt.system import linux_needs
from thirteen_qt.text.language import LANGUAGES, phrases


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("PySide6/Qt/plugins/imageformats/libqtiff.so", True),
        ("PySide6\\plugins\\platforms\\qwindows.dll", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/plugins/imageformats/libqmacheif.dylib", True),
        ("PySide6/Qt/plugins/platformthemes/libqxdgdesktopportal.so", True),
        ("PySide6/Qt/lib/QtSvg.framework/Versions/A/QtSvg", True),
        ("PySide6/Qt/translations/qtbase_zh_TW.qm", True),
        ("resources/translations/zh_TW.toml", True),
        ("resources\\translations\\en.json", True),
        ("chardet/models/models.bin", True),
        ("chardet/models/training_metadata.yaml", False),
        ("PySide6/Qt/translations/qtbase_de.qm", False),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/Qt/lib/libQt6Network.so.6", False),
        ("PySide6/Qt/lib/QtNetwork.framework/Versions/A/QtNetwork", False),
        ("PySide6\\opengl32sw.dll", False),
    ],
)
def test_what_the_app_keeps(name, wanted):
    assert contents.is_wanted(name) is wanted


def test_the_app_has_the_standard_library_and_the_modules_that_are_only_run():
    modules = set(contents.modules())
    assert {
        "json.decoder",
        "sqlite3",
        "xml.dom.minidom",
        "thirteen_qt.plugin_host.worker",
        "thirteen_qt.system.child_main",
        "thirteen_qt.__main__",
    } <= modules
    assert not {"tkinter", "readline", "unittest.test"} & modules


def test_a_library_with_no_licence_stops_the_build():
    used = licences.components_for(["PySide6/Qt/lib/libQt6Core.so.6", "libssl.so.3"])
    assert {"LGPL-3.0", "GPL-3.0", "Apache-2.0"} <= {name for component in used for name in component["licences"]}
    assert "libffi" not in {component["name"] for component in used}
    with pytest.raises(BuildError, match="libreadline"):
        licences.components_for(["libreadline.so.8"])


def test_each_library_that_the_game_needs_is_pinned_and_has_a_licence():
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    names = {re.match(r"[\w-]+", need)[0] for need in needs} | {"jeepney"}
    pins = (ROOT / "packaging" / "requirements.txt").read_text(encoding="utf-8")
    assert names <= set(re.findall(r"^([\w-]+)==", pins, re.MULTILINE))
    used = licences.components_for(name.replace("-", "_") for name in names)
    assert {"chardet", "msgspec", "psutil", "wakepy", "Jeepney"} <= {component["name"] for component in used}


def test_the_licences_name_the_version_of_qt_and_its_source():
    text = "".join(map(licences.entry_of, licences.components_for(["libQt6Core.so.6", "libpython3.so"])))
    assert f"Qt {QtCore.qVersion()};" in text
    assert f"/{QtCore.qVersion()}/submodules/" in text
    assert "{" not in text


@pytest.mark.skipif(not (shutil.which("patchelf") and shutil.which("objdump")), reason="needs the build's tools")
@pytest.mark.parametrize(("found", "left"), [("/home/me/lib", ""), ("/home/me/lib:$ORIGIN/../lib", "$ORIGIN/../lib")])
def test_no_library_is_looked_for_in_a_folder_of_the_build_machine(tmp_path, found, left):
    program = Path(shutil.copy(shutil.which("true"), tmp_path))
    subprocess.run(["patchelf", "--set-rpath", found, program], check=True)
    elf.forget_the_build_machine(program)
    assert subprocess.check_output(["patchelf", "--print-rpath", program], text=True).strip() == left


def test_icu_keeps_what_all_languages_share_and_the_games_own():
    kept = ["coll/root.res", "coll/ucadata.icu", "coll/zh.res", "likelySubtags.res", "nfkc.nrm", "zh_Hant.res"]
    names = [f"icudt73l/{name}" for name in sorted([*kept, "coll/de.res", "curr/zh.res", "fr_CA.res", "ibm-37.cnv"])]
    start = 4 + 8 * len(names)
    places = [struct.pack("<II", start + 32 * n, start + 32 * (len(names) + n)) for n in range(len(names))]
    padded = b"".join(name.encode().ljust(32, b"\0") for name in names)
    package = struct.pack("<H14xI", 16, len(names)) + b"".join(places) + padded + padded.upper()
    left = icu.items_of(icu.smaller_package(package))
    assert left == {f"icudt73l/{name}": f"icudt73l/{name}".upper().encode().ljust(32, b"\0") for name in kept}


def test_a_busy_disk_image_is_tried_again_but_not_for_ever(monkeypatch):
    statuses = [1, 1, 0]
    monkeypatch.setattr(macos.time, "sleep", lambda _: None)
    monkeypatch.setattr(subprocess, "call", lambda _: statuses.pop(0) if statuses else 1)
    macos._hdiutil("create")
    assert not statuses
    with pytest.raises(BuildError, match="hdiutil verify"):
        macos._hdiutil("verify")


def test_a_download_over_the_limit_stops_the_build(tmp_path):
    with (tmp_path / "large").open("wb") as file:
        file.truncate(checks.MOST_DOWNLOAD + 1)
    with pytest.raises(BuildError, match="60 MB"):
        checks.check_downloads([tmp_path / "large"])


def test_the_shipped_font_is_cut_to_every_phrase_and_to_usual_names():
    needed = "".join(phrase for language in LANGUAGES for phrase in phrases(language).values()) + "陳怡君張雅婷刘伟←−"
    assert set(map(ord, needed)) <= set(fonts.characters(["big5", "gb2312"]))


def test_the_menu_entry_and_the_appstream_data_name_each_other(tmp_path):
    linux.desktop_files(tmp_path)
    data = ElementTree.parse(tmp_path / "metainfo" / f"{APP_ID}.metainfo.xml")
    entry = tmp_path / "applications" / data.findtext("launchable")
    menu = ConfigParser()
    menu.read(entry, encoding="utf-8")
    assert (menu["Desktop Entry"]["Icon"], data.find("releases/release").get("version")) == (APP_ID, __version__)
    if shutil.which("desktop-file-validate"):
        assert subprocess.run(["desktop-file-validate", entry], capture_output=True).stdout == b""


def test_the_quick_reading_of_the_built_in_pack_equals_the_careful_one():
    quick, careful = (load(ROOT / "resources" / "art") for load in (load_shipped_pack, load_pack))
    assert list(map(vars, quick.parts)) == list(map(vars, careful.parts))


def test_a_release_is_built_with_everything_that_the_game_needs():
    def names(text):
        return set(re.findall(r'^ *"?([A-Za-z][\w-]+)[>=]=', text, re.MULTILINE))

    needed = names((ROOT / "pyproject.toml").read_text(encoding="utf-8").partition("[project.optional")[0])
    assert "pluggy" in needed
    assert needed <= names((ROOT / "packaging" / "requirements.txt").read_text())


@pytest.mark.parametrize(
    ("environment", "settings"),
    [
        ({"QT_IM_MODULE": "fcitx"}, {"QT_IM_MODULE": "ibus", "IBUS_USE_PORTAL": "1"}),
        ({"XMODIFIERS": "@im=fcitx"}, {"QT_IM_MODULE": "ibus", "IBUS_USE_PORTAL": "1"}),
        ({"XMODIFIERS": "@im=ibus"}, {"QT_IM_MODULE": "ibus"}),
        ({"XMODIFIERS": "@im=fcitx", "WAYLAND_DISPLAY": "wayland-0"}, {}),
        ({}, {}),
    ],
)
def test_input_methods(environment, settings):
    assert linux_needs.input_method_settings(environment) == settings
