"""Writes LICENSES.txt: the game's licence, and that of everything that comes with it."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from PySide6 import QtCore
from PySide6 import __version__ as pyside_version

from release.common import NAME, PACKAGING, ROOT, WORK, BuildError

TEXTS = PACKAGING / "licences"


def write(files: Sequence[tuple[str, str, str]], modules: Iterable[tuple[str, str, str]]) -> Path:
    """Writes LICENSES.txt from PyInstaller's lists of the app's files and modules, and returns its path."""
    packages = {name.partition(".")[0] for name, _, _ in modules} - {
        "thirteen_qt",
        *sys.stdlib_module_names,
    }
    foreign = [name for name, _, kind in files if kind in ("BINARY", "EXTENSION") or name.endswith(".otf")]
    used = components_for([*foreign, *(name for name in packages if not name.startswith("_sysconfigdata"))])
    sections = {NAME: (ROOT / "LICENSE").read_text(encoding="utf-8")}
    sections["What comes with it"] = "\n\n".join(map(entry_of, used))
    for name in dict.fromkeys(name for component in used for name in component["licences"]):
        sections[f"Licence: {name}"] = _licence_file(name).read_text(encoding="utf-8")
    sections |= _debian_notices(source for _, source, kind in files if kind == "BINARY")
    path = WORK / "LICENSES.txt"
    text = "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{body.strip()}\n" for title, body in sections.items())
    path.write_text(text, encoding="utf-8")
    return path


def components_for(names: Iterable[str]) -> list[dict[str, Any]]:
    components = tomllib.loads((TEXTS / "components.toml").read_text(encoding="utf-8"))["component"]
    names = [name.replace("\\", "/") for name in names]

    def covers(component: dict[str, Any], name: str) -> bool:
        return "covers" in component and bool(re.search(component["covers"], name))

    if unknown := [name for name in names if not any(covers(component, name) for component in components)]:
        raise BuildError(f"packaging/licences/components.toml does not cover {', '.join(unknown)}")
    return [
        component
        for component in components
        if component.get("always", "covers" not in component) or any(covers(component, name) for name in names)
    ]


def entry_of(component: dict[str, Any]) -> str:
    licences = f"Licence: {', '.join(component['licences'])}" if component["licences"] else ""
    lines = (component["name"], f"Copyright: {component['copyright']}", licences, component.get("note", ""))
    qt = QtCore.qVersion()
    versions = {"qt": qt, "qt_series": qt.rpartition(".")[0], "pyside": pyside_version}
    text = "\n    ".join(" ".join(line.split()) for line in lines if line)
    return text.format(python=platform.python_version(), **versions)


def _licence_file(name: str) -> Path:
    if name != "Python":
        return TEXTS / f"{name}.txt"
    folders = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    if found := [file for folder in folders for file in folder.glob("LICENSE*.txt")]:
        return found[0]
    raise BuildError(f"this Python has no LICENSE.txt in {folders[0]}")


def _debian_notices(libraries: Iterable[str]) -> dict[str, str]:
    """Returns Debian's copyright notices, by title, for the libraries that were taken from the system."""
    if not shutil.which("dpkg-query"):
        return {}
    patterns = [f"*/{Path(library).name}" for library in libraries if library.startswith(("/lib", "/usr/lib"))]
    owners = subprocess.run(["dpkg-query", "-S", *patterns], capture_output=True, text=True, check=False).stdout
    notices: dict[str, str] = {}
    for package in sorted(set(re.findall(r"^([\w.+-]+):", owners, re.MULTILINE))):
        if (file := Path("/usr/share/doc", package, "copyright")).exists():
            notices.setdefault(file.read_text(encoding="utf-8", errors="replace"), f"Notice: {package}")
    return {title: text for text, title in notices.items()}
