"""Runs the built app as a player would, and checks its size."""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from release import contents
from release.common import PACKAGING, ROOT, BuildError, bytes_in, output_of, say
from thirteen_qt import __version__
from thirteen_qt.system import linux_needs

MOST_UNPACKED, MOST_DOWNLOAD = 150 * 10**6, 60 * 10**6
_HAND = "As Ad Kc Qh Jd 9s 9c 7h 6d 5s 4c 3h 2d"
_ROUND = "阿明: Qc Qd Qh | 9c 9d 9h 2s 2d | 3s 4s 5s 6s 7s\nBo: Ac Kd 8c | Jc Jd 7c 7d 3c | Ts Js Qs Ks Ah\n"
_LINKED = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 7"><image href="other.png"/></svg>'
_BOT = """
import asyncio, csv, decimal, hashlib, json, lzma, multiprocessing, sqlite3, statistics, xml.dom.minidom, zoneinfo
from thirteen_qt.plugin_api import Bot, hookimpl, ranked_options

def arrange(view, rng):
    (place,) = sqlite3.connect(":memory:").execute("SELECT -1").fetchone()
    return ranked_options(view)[place].setting

@hookimpl
def thirteen_bots():
    return [Bot(id="worst", name="Worst", arrange=arrange)]
"""


def check_unpacked(app: Path) -> None:
    _check_size(app.name, bytes_in(app), MOST_UNPACKED)


def check_program(program: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        _use(program, Path(scratch) / "十三支 game")


def _use(program: Path, home: Path) -> None:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    environment["THIRTEEN_HOME"] = str(home)
    # A build machine has no desktop to keep awake, which the game would log.
    environment["WAKEPY_FAKE_SUCCESS"] = "1"
    if linux_needs.is_linux() and not linux_needs.window_system():
        environment["QT_QPA_PLATFORM"] = "offscreen"
    (home / "plugins").mkdir(parents=True)
    (home / "plugins" / "worst.py").write_text(_BOT, encoding="utf-8")
    shutil.copytree(ROOT / "plugins" / "examples" / "lantern", home / "plugins" / "lantern")

    def thirteen(*words: str | Path, given: str = "", with_errors: bool = False) -> str:
        return output_of(program, *words, with_errors=with_errors, input=given, env=environment, cwd=home, timeout=300)

    say("Running the commands")
    _expect("--version", __version__ in thirteen("--version"))
    scored = json.loads(thirteen("score", "--json", given=_ROUND))
    _expect("score", (scored["names"], scored["totals"]) == (["阿明", "Bo"], [9, -9]))
    listed = {entry["id"] for entries in json.loads(thirteen("list", "--json")).values() for entry in entries}
    _expect("a dropped-in pack and bot", {"lantern/glow", "worst", "builtin/koi"} <= listed)
    _expect(
        "the bot's own answer", thirteen("arrange", "--bot", "worst", given=_HAND) != thirteen("arrange", given=_HAND)
    )
    standings = json.loads(thirteen("arena", "master", "worst", "--deals", "20", "--json"))["bots"]
    _expect("the arena", standings[0]["points"] > 0 and not standings[1]["faults"])
    thirteen("render", "--out", "cards", "--height", "70", "--picture", "lantern/glow")
    _expect("render", len(list((home / "cards").iterdir())) == 53)
    loose = shutil.make_archive(str(home / "loose"), "xztar", home / "cards")
    _expect("loose cards", thirteen("pack", "add", loose).startswith("Added loose"))
    thirteen("pack", "new", "mine")
    _expect("pack check", thirteen("pack", "check", "mine").startswith("No errors"))
    (home / "mine" / "linked.svg").write_text(_LINKED, encoding="utf-8")
    with (home / "mine" / "pack.toml").open("a", encoding="utf-8") as manifest:
        manifest.write('\n[pictures.linked]\nback = "linked.svg"\n')
    said = thirteen("pack", "check", "mine", with_errors=True)
    _expect("a pack's warnings", "linked.svg: links to another file" in said)
    _expect("the libraries", thirteen("script", PACKAGING / "release" / "libraries.py").strip() == "loaded")

    say("Playing a round in the window")
    standard = sorted(sys.stdlib_module_names & set(contents.modules()))
    played = thirteen("script", PACKAGING / "release" / "inside.py", *standard).splitlines()[-1]
    first, big = (json.loads(line)["totals"] for line in thirteen("history", "--json").splitlines())
    _expect("history", first == json.loads(played) and len(big) == 8)
    thirteen("backup", "kept.zip")
    _expect("restore", thirteen("restore", "kept.zip").startswith("Restored 2 "))
    say("Hosting a round on loopback")
    _expect("a hosted round", thirteen("script", PACKAGING / "release" / "hosted.py").splitlines()[-1] == "played")
    _expect("a run with no errors", not (home / "logs" / "errors.log").exists())

    say("Opening a save from an earlier release, and the tour")
    environment["THIRTEEN_HOME"] = str(home / "last")
    thirteen("script", PACKAGING / "release" / "last_save.py")
    _expect("an old save with no errors", not (home / "last" / "logs" / "errors.log").exists())


def check_downloads(downloads: Sequence[Path]) -> None:
    for download in downloads:
        _check_size(download.name, download.stat().st_size, MOST_DOWNLOAD)


def _check_size(name: str, size: int, most: int) -> None:
    say(f"{name}: {size / 10**6:.1f} MB")
    _expect(f"the limit of {most // 10**6} MB for {name}", size <= most)


def _expect(what: str, holds: bool) -> None:
    if not holds:
        raise BuildError(f"the check of {what} did not pass")
