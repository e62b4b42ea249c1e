"""Decides which files and modules go into the packaged app."""

import compileall
import importlib.metadata
import importlib.util
import json
import os
import re
import shutil
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

from release import elf, fonts
from release.common import ROOT, WORK, files_in, run

Entry = tuple[str, str, str]
"""PyInstaller describes a file by its name in the app, its source and its kind."""

_TOOLS = {"test", "idlelib", "lib2to3", "distutils", "ensurepip", "venv", "pydoc_data", "antigravity", "this"}
_NEED_TK = {"tkinter", "_tkinter", "turtle", "turtledemo"}
# Each would bring a library under the GPL, or one that only a terminal or a mainframe needs.
_NEED_LIBRARIES = {"readline", "_gdbm", "_dbm", "curses", "_curses", "_curses_panel", "nis", "crypt", "_crypt", "_uuid"}
# Only `platform` uses it, and does without. It aborts under Wine 8.
STANDARD_LEFT_OUT = _TOOLS | _NEED_TK | _NEED_LIBRARIES | {"_wmi"}
_OF_THE_BUILD = {"setuptools", "pkg_resources", "PIL", "fontTools", "numpy", "sitecustomize", "usercustomize"}
# msgspec would import typing_extensions at every launch, and does without.
LEFT_OUT = STANDARD_LEFT_OUT | _OF_THE_BUILD | {"PySide6.QtNetwork", "typing_extensions"}

_QT_MODULES = {"Core", "Gui", "Widgets", "Svg", "DBus", "XcbQpa", "WaylandClient"}
_QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland|windows|cocoa|offscreen)\.|imageformats/(lib)?q(gif|jpeg|macheif|svg|tiff|webp)\."
    r"|iconengines/|platforminputcontexts/lib(compose|ibus)|platformthemes/libqxdg"
    r"|wayland-decoration-client/|wayland-shell-integration/libxdg"
)
# Windows 10 has the C runtime, nothing is drawn with OpenGL, and chardet never reads how it was trained.
_UNUSED = re.compile(r"opengl32sw|api-ms-win-|ucrtbase|translations/(?!qtbase_zh_)|training_metadata|py\.typed$")
# Each would import its subject at every start. entry.py does the little of their work that the game needs.
_START_UP_HOOKS = {"pyi_rth_multiprocessing", "pyi_rth_inspect", "pyi_rth_pkgutil"}
if sys.platform != "darwin":
    _START_UP_HOOKS.add("pyi_rth_pyside6")


def modules() -> list[str]:
    """Lists every module of the game, and the standard library too, as a dropped-in bot may import any of it."""
    found = list(_modules_under("thirteen_qt", ROOT / "thirteen_qt"))
    for name in sorted(sys.stdlib_module_names - STANDARD_LEFT_OUT):
        if spec := importlib.util.find_spec(name):
            folders = spec.submodule_search_locations
            found += _modules_under(name, Path(folders[0])) if folders else [name]
    return found


def data_files() -> list[tuple[str, str]]:
    own = [*files_in(ROOT / "resources"), *files_in(ROOT / "plugins")]
    data = [(file, file.parent.relative_to(ROOT)) for file in own if "__pycache__" not in file.parts]
    data += [
        (_as_json(file), folder) for file, folder in data if file.suffix == ".toml" and "resources" in folder.parts
    ]
    support = _shiboken_support()
    data += [(file, "shiboken6" / file.parent.relative_to(support.parent)) for file in support.rglob("*.pyc")]
    # LICENSES.txt refers to it for the crates that are built into resvg.
    crates = (file for file in importlib.metadata.files("resvg-py") or () if file.name.endswith(".cyclonedx.json"))
    data += [(Path(str(file.locate())), Path()) for file in crates]
    if sys.platform == "linux":
        data += [(file, Path("resources/fonts")) for file in fonts.chinese_fonts()]
    return [(str(file), str(folder)) for file, folder in data]


def pruned(binaries: list[Entry], datas: list[Entry], scripts: list[Entry]) -> tuple[list[Entry], ...]:
    kept = [entry for entry in binaries + datas if is_wanted(entry[0]) and entry[2] != "SYMLINK"]
    if sys.platform == "linux":
        kept = elf.with_what_they_need(kept)
    names = [Path(name) for name, _, _ in kept]
    targets = {*names, *(folder for name in names for folder in name.parents)}
    links = [entry for entry in binaries + datas if entry[2] == "SYMLINK" and is_wanted(entry[0])]
    if sys.platform != "darwin":
        links = [link for link in links if Path(os.path.normpath(Path(link[0]).parent / link[1])) in targets]
    return (
        [entry for entry in kept if entry[2] != "DATA"],
        [entry for entry in kept if entry[2] == "DATA"] + links,
        [entry for entry in scripts if entry[0] not in _START_UP_HOOKS],
    )


def is_wanted(name: str) -> bool:
    name = name.replace("\\", "/")
    if re.match(r"PySide6/(Qt/)?plugins/", name):
        return bool(_QT_PLUGINS.search(name))
    if module := re.search(r"(?:^|/)(?:lib)?Qt6?([A-Z][A-Za-z]+)", name):
        return module[1] in _QT_MODULES
    return name.startswith("resources/") or not _UNUSED.search(name)


def _as_json(file: Path) -> Path:
    """Writes a JSON copy of a shipped TOML file, for `paths.shipped_table` to read."""
    copy = WORK / file.relative_to(ROOT).with_suffix(".json")
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_text(json.dumps(tomllib.loads(file.read_text(encoding="utf-8"))), encoding="utf-8")
    return copy


def _modules_under(package: str, folder: Path) -> Iterator[str]:
    for file in sorted(folder.rglob("*.py")):
        parts = file.relative_to(folder).with_suffix("").parts
        is_program = parts[-1] == "__main__" and package != "thirteen_qt"
        if not is_program and not {"test", "tests"} & set(parts):
            yield ".".join((package, *parts)).removesuffix(".__init__")


def _shiboken_support() -> Path:
    """Compiles PySide's support modules into a folder. Without that folder, PySide compiles them at every start."""
    run(sys.executable, "-c", "import PySide6.QtCore", env={**os.environ, "SBK_EMBED": "0"})
    spec = importlib.util.find_spec("shiboken6")
    assert spec and spec.origin
    folder = WORK / "files.dir"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.move(Path(spec.origin).with_name("files.dir"), folder)
    for stale in list(folder.rglob("__pycache__")):
        shutil.rmtree(stale)
    compileall.compile_dir(folder, quiet=1, legacy=True, stripdir=str(WORK))
    return folder
