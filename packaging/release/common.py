"""Holds the names, paths and helpers that the steps of a build share."""

import os
import platform
import subprocess
import sys
from pathlib import Path
from typing import Any

from thirteen_qt import __version__

PACKAGING = Path(__file__).resolve().parent.parent
ROOT = PACKAGING.parent
WORK = ROOT / "build" / sys.platform

NAME, PACKAGE, PUBLISHER = "Poker Thirteen", "poker-thirteen", "The Poker Thirteen developers"
NAMES = {"en": NAME, "zh_TW": "撲克十三支", "zh_CN": "扑克十三支"}
COPYRIGHT = "© 2026 the Poker Thirteen developers. MIT licence."


class BuildError(Exception):
    pass


def say(message: str) -> None:
    print(f"== {message}", file=sys.stderr, flush=True)


def run(*command: str | Path, **options: Any) -> None:
    if status := subprocess.call(command, **options):
        raise BuildError(f"{Path(command[0]).name} exited with {status}")


def output_of(*command: str | Path, with_errors: bool = False, **options: Any) -> str:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False, **options)
    if done.returncode:
        raise BuildError(f"{' '.join(map(str, command[:3]))} exited with {done.returncode}:\n{done.stderr}")
    return str(done.stdout + done.stderr if with_errors else done.stdout)


def download_name(system: str, suffix: str, machine: str = "") -> str:
    return f"{PACKAGE}-{__version__}-{system}-{machine or platform.machine().lower()}{suffix}"


def homepage() -> str:
    """Returns the repository's address, which is known only when GitHub builds the app. It is empty otherwise."""
    server, repository = os.environ.get("GITHUB_SERVER_URL"), os.environ.get("GITHUB_REPOSITORY")
    return f"{server}/{repository}" if server and repository else ""


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())


def bytes_in(folder: Path) -> int:
    return sum(file.stat().st_size for file in files_in(folder))
