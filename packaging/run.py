"""Runs Poker Thirteen from a clone, installing what it needs first.

python3 packaging/run.py [ARGUMENTS]   the game, or any `thirteen` command
python3 packaging/run.py test          the tests but for the long ones; further arguments go to pytest
python3 packaging/run.py test --long   the long tests, which kill the game and feed it mangled input
python3 packaging/run.py lint          ruff, mypy and import-linter; Biome and TypeScript for the phone's page
"""

from __future__ import annotations

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / ("python.exe" if os.name == "nt" else "python"))

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"Poker Thirteen needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
sys.path.insert(0, str(ROOT))

from thirteen_qt.system import linux_needs  # noqa: E402

JAVASCRIPT = ROOT / "packaging" / "javascript"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_NODE = linux_needs.Need("node", "nodejs", "nodejs")
_NPM = linux_needs.Need("npm", "npm", "npm")
_CHROMIUM = linux_needs.Need("chromium", "chromium", "chromium")
_VENV_MODULE = linux_needs.Need("Python's venv module", f"python3.{sys.version_info[1]}-venv", "python")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def supply_system(platform: str | None, *also: linux_needs.Need) -> None:
    """Installs the libraries that Qt lacks for that platform, or prints the command that would install them.

    A platform of None means that Qt is not needed. `also` names further libraries, programs or files.
    """

    def required() -> list[linux_needs.Need]:
        no_venv = not Path(PYTHON).exists() and importlib.util.find_spec("ensurepip") is None
        absent = [need for need in also if not linux_needs.is_there(need)]
        libraries = [] if platform is None else linux_needs.missing_libraries(platform)
        return [*libraries, _VENV_MODULE, *absent] if no_venv else libraries + absent

    def wanted() -> list[linux_needs.Need]:
        if platform is not None and linux_needs.lacks_chinese_font():
            return [*required(), linux_needs.CHINESE_FONT]
        return required()

    if not (needs := wanted()):
        return
    install(needs)
    if required():
        sys.exit(linux_needs.advice(wanted()))
    if needs := wanted():
        say(f"{linux_needs.advice(needs)}\nUntil then, the game is in English.")


def install(needs: list[linux_needs.Need]) -> None:
    """Installs those system packages, if this is allowed to run a command as root."""
    if (as_root := way_to_root(needs)) is not None:
        say(f"Installing {', '.join(need.name for need in needs)} ...")
        for command in linux_needs.install_commands(needs):
            environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
            subprocess.run([*as_root, *command], env=environment, stdout=sys.stderr, check=False)


def way_to_root(needs: list[linux_needs.Need]) -> list[str] | None:
    """Returns what to put before a command to run it as root, or None if the user may not or does not agree."""
    if not linux_needs.install_commands(needs):
        return None
    if linux_needs.is_root():
        return []
    if not shutil.which("sudo"):
        return None
    if sys.stdin and sys.stdin.isatty():
        say(linux_needs.advice(needs))
        return ["sudo"] if input("Run it now? [Y/n] ").strip().lower() in ("", "y", "yes") else None
    without_password = subprocess.run(["sudo", "-n", "true"], capture_output=True, check=False).returncode == 0
    return ["sudo", "-n"] if without_password else None


def supply_python(extras: str) -> None:
    """Installs into .venv, and again only when pyproject.toml changes or the clone moves."""
    stamp = VENV / f"installed{extras}"
    state = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if Path(PYTHON).exists() and stamp.exists() and stamp.read_text() == state:
        return
    say("Installing the Python packages into .venv; this is needed once ...")
    has_pip = Path(PYTHON).exists() and not subprocess.call([PYTHON, "-c", "import pip"], stderr=subprocess.DEVNULL)
    steps = [] if has_pip else [[sys.executable, "-m", "venv", "--clear", str(VENV)]]
    steps.append([PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", f".{extras}"])
    for step in steps:
        if subprocess.call(step, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
            sys.exit("That failed; the lines above say why. Check the network connection, and run this again.")
    stamp.write_text(state)


def supply_javascript() -> str:
    """Installs the page's checkers, and again only when their lock file changes. Returns npm."""
    supply_system(None, _NODE, _NPM)
    npm, stamp = shutil.which("npm") or "npm", JAVASCRIPT / "node_modules" / "installed"
    state = hashlib.sha256((JAVASCRIPT / "package-lock.json").read_bytes()).hexdigest()
    if not stamp.exists() or stamp.read_text() != state:
        say("Installing the JavaScript checkers; this is needed once ...")
        if subprocess.call([npm, "ci", "--no-audit", "--no-fund"], cwd=JAVASCRIPT, stdout=sys.stderr):
            sys.exit("That failed; the lines above say why. Check the network connection, and run this again.")
        stamp.write_text(state)
    return npm


def test(arguments: list[str]) -> int:
    supply_system(os.environ.get("QT_QPA_PLATFORM", "offscreen"))
    # Without Node or a browser, the tests of the phone's page skip.
    wanted = {_NODE: shutil.which("node"), _CHROMIUM: any(map(shutil.which, BROWSERS))}
    if missing := [need for need, is_there in wanted.items() if not is_there]:
        install(missing)
    supply_python("[test]")
    chosen = ["-m", "long" if "--long" in arguments else "not long"]
    # Each worker collects every test and holds its own caches of art, so their number is capped.
    parallel = ["--numprocesses=logical", "--maxprocesses=8", "--dist=worksteal"]
    further = [argument for argument in arguments if argument != "--long"]
    # The tests start the game hundreds of times, and without bytecode each start would compile it anew.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    return subprocess.call([PYTHON, "-m", "pytest", *chosen, *parallel, *further], cwd=ROOT, env=environment)


def lint() -> int:
    npm = supply_javascript()
    supply_python("[test,lint]")
    checks = [
        [PYTHON, "-m", "ruff", "check", "."],
        [PYTHON, "-m", "ruff", "format", "--check", "."],
        [PYTHON, "-m", "mypy"],
        [str(SCRIPTS / "lint-imports")],
        *([npm, "run", "--silent", "--prefix", str(JAVASCRIPT), script] for script in ("lint", "types")),
    ]
    return int(any([subprocess.call(check, cwd=ROOT) for check in checks]))  # noqa: C419 - all must run


def play(arguments: list[str]) -> int:
    opens_window = not arguments or arguments[0].startswith(("--deal", "--lang", "--no-plugins"))
    supply_system(linux_needs.window_system() if opens_window else None)
    supply_python("")
    command = [PYTHON, "-m", "thirteen_qt", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        return test(arguments[1:])
    return lint() if arguments == ["lint"] else play(arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
