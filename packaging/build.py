"""Builds the app for this system, plays a round in it, and packs it for download. See docs/packaging.md."""

import argparse
import hashlib
import os
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"The build needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from release import checks, linux, macos, windows
from release.common import PACKAGING, ROOT, WORK, BuildError, run, say
from run import supply_system
from thirteen_qt.system import linux_needs


def build_python() -> Path:
    """Returns the Python of a venv made for the build, so that no other installed package gets into the app."""
    venv, requirements = WORK / "venv", PACKAGING / "requirements.txt"
    python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp, state = venv / "installed", hashlib.sha256(requirements.read_bytes() + os.fsencode(sys.prefix)).hexdigest()
    if not (python.exists() and stamp.exists() and stamp.read_text() == state):
        say(f"Installing the build's packages into {venv}")
        run(sys.executable, "-m", "venv", "--clear", venv)
        run(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", requirements)
        stamp.write_text(state)
    return python


def freeze(out: Path) -> None:
    say("Freezing the app")
    places = ("--distpath", out, "--workpath", WORK / "pyinstaller")
    run(sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *places, PACKAGING / "thirteen.spec")


def build(out: Path, *, pack: bool) -> list[Path]:
    freeze(out)
    platform = {"win32": windows, "darwin": macos}.get(sys.platform, linux)
    app, program = platform.finish(out)
    checks.check_unpacked(app)
    checks.check_program(program)
    downloads: list[Path] = platform.pack(out) if pack else []
    return downloads


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="default: dist")
    parser.add_argument("--here", action="store_true", help="use this Python, which has requirements.txt installed")
    parser.add_argument("--no-installer", action="store_true", help="stop at the checked folder")
    parser.add_argument("--windows-installer", action="store_true", help="only pack a Windows app that is in --out")
    parser.add_argument("--check", type=Path, metavar="PROGRAM", help="only check an app that is installed")
    arguments = parser.parse_args()
    out = arguments.out.resolve()
    if arguments.check:
        checks.check_program(arguments.check.absolute())
    elif arguments.windows_installer:
        checks.check_downloads(windows.pack(out))
    elif arguments.here:
        checks.check_downloads(build(out, pack=not arguments.no_installer))
    else:
        supply_system("xcb", *(linux.BUILD_NEEDS if linux_needs.is_linux() else ()))
        sys.exit(subprocess.call([build_python(), __file__, "--here", *sys.argv[1:]]))


if __name__ == "__main__":
    try:
        main()
    except BuildError as error:
        sys.exit(f"The build failed: {error}")
