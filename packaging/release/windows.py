"""The Windows programs and their installer."""

import os
import re
import shutil
import sys
from pathlib import Path
from typing import Any

from release.common import COPYRIGHT, NAME, PACKAGING, PUBLISHER, WORK, BuildError, bytes_in, download_name, run, say
from thirteen_qt import APP_ID, __version__

_CONSOLE = WORK / "thirteen.com"
_SIDEBAR = "installer.bmp"
_US_ENGLISH, _UNICODE = 0x409, 1200


def version_details() -> Any:
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, re.findall(r"\d+", __version__)[:3]), 0)
    fields = {
        "CompanyName": PUBLISHER,
        "FileDescription": NAME,
        "FileVersion": __version__,
        "InternalName": "thirteen",
        "LegalCopyright": COPYRIGHT,
        "OriginalFilename": "thirteen.exe",
        "ProductName": NAME,
        "ProductVersion": __version__,
    }
    table = info.StringTable(f"{_US_ENGLISH:04X}{_UNICODE:04X}", [info.StringStruct(*pair) for pair in fields.items()])
    languages = info.VarFileInfo([info.VarStruct("Translation", [_US_ENGLISH, _UNICODE])])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), languages])


def keep_console_program(built: str) -> None:
    """Keeps the console build as thirteen.com, which a terminal prefers to thirteen.exe, and waits for."""
    shutil.copy(built, _CONSOLE)


def finish(out: Path) -> tuple[Path, Path]:
    """Returns the app's folder, and the program in it."""
    from release import icons

    app = out / "thirteen"
    for file in (_CONSOLE, app / "_internal" / "LICENSES.txt"):
        shutil.copy(file, app)
    shutil.copy(icons.ico(), app / "_internal")
    icons.sidebar(out / _SIDEBAR)
    return app, app / "thirteen.exe"


def pack(out: Path) -> list[Path]:
    say("Packing the installer")
    installed = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    if not (makensis := shutil.which("makensis") or shutil.which("makensis", path=installed)):
        raise BuildError("the installer needs NSIS; install it, or pass --no-installer")
    app, installer = out / "thirteen", out / download_name("windows", "-setup.exe", "x64")
    values = {
        "APP": app,
        "OUT": installer,
        "ICON": app / "_internal" / "thirteen.ico",
        "SIDEBAR": app.parent / _SIDEBAR,
        "SLASH": os.sep,
        "VERSION": __version__,
        "APP_ID": APP_ID,
        "PUBLISHER": PUBLISHER,
        "COPYRIGHT": COPYRIGHT,
        "KILOBYTES": bytes_in(app) // 1024,
        # NSIS for Windows makes only 32-bit installers, and Wine without 32-bit libraries runs only 64-bit ones.
        "TARGET": "x86-unicode" if sys.platform == "win32" else "amd64-unicode",
    }
    defines = [f"-D{name}={value}" for name, value in values.items()]
    script = PACKAGING / "windows" / "installer.nsi"
    run(makensis, "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, script, env={**os.environ, "LC_ALL": "C.UTF-8"})
    return [installer]
