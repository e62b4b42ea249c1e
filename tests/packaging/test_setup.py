import os
import runpy
import shutil
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

import run
from tests.samples import ROOT
from thirteen_qt.cli.main import main
from thirteen_qt.system import linux_needs

linux_only = pytest.mark.skipif(not linux_needs.is_linux(), reason="only Linux can lack Qt's libraries")


def test_the_wheel_plays_outside_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "十三支 game"
    zipfile.ZipFile(wheel).extractall(site)
    assert {path.name for path in site.iterdir() if path.suffix != ".dist-info"} == {"thirteen_qt"}
    page = site / "thirteen_qt" / "bundled" / "resources" / "phone"
    assert (page / "index.html").exists() and (page / "styles" / "base.css").exists()
    shutil.copy(ROOT / "tests" / "ui" / "driver.py", site)
    code = (
        "from PySide6.QtWidgets import QApplication; application = QApplication([]);"
        "from driver import Driver; from thirteen_qt.plugin_host.plugins import Plugins;"
        "from thirteen_qt.system import paths;"
        "table = Driver(Plugins(), 1); table.keys('A', 'Return', 'Return'); table.window.grab();"
        "print(table.match.record.played, paths.RESOURCES.parent.name)"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=site, capture_output=True, text=True)
    assert done.stdout == "1 bundled\n", done.stderr


@pytest.fixture
def bare_system(monkeypatch):
    """Debian without two libraries, for a user with no sudo."""
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(linux_needs, "_loads", lambda name: "icccm" not in name and "keysyms" not in name)
    monkeypatch.setattr(linux_needs, "lacks_chinese_font", lambda: True)
    monkeypatch.setattr(linux_needs, "is_root", lambda: False)
    monkeypatch.setattr(shutil, "which", lambda name: name == "apt-get")
    return "sudo apt-get update && sudo apt-get install -y libxcb-icccm4 libxcb-keysyms1 fonts-noto-cjk"


@linux_only
def test_missing_libraries_give_the_exact_line(bare_system, capsys):
    assert main([]) == 1
    assert bare_system in capsys.readouterr().err
    with pytest.raises(SystemExit, match=bare_system):
        runpy.run_path(str(ROOT / "packaging" / "run.py"))["supply_system"]("xcb")


@pytest.mark.parametrize(
    ("programs", "installs"),
    [
        ({"apt-get"}, ["nodejs", "chromium"]),
        ({"apt-get", "node"}, ["chromium"]),
        ({"apt-get", "chromium"}, ["nodejs"]),
        ({"apt-get", "chromium", "node"}, []),
        (set(), []),
    ],
)
def test_the_test_command_installs_node_and_chromium_where_it_can_and_else_goes_on(monkeypatch, programs, installs):
    commands = []
    monkeypatch.setattr(shutil, "which", programs.__contains__)
    monkeypatch.setattr(linux_needs, "is_root", lambda: True)
    monkeypatch.setattr(subprocess, "run", lambda command, **_: commands.append(command))
    monkeypatch.setattr(subprocess, "call", lambda command, **_: commands.append(command))
    for supplied in ("supply_system", "supply_python"):
        monkeypatch.setattr(run, supplied, lambda _: None)
    run.test([])
    assert [name for command in commands if command[:2] == ["apt-get", "install"] for name in command[3:]] == installs
    assert commands[-1][1:3] == ["-m", "pytest"]


@pytest.mark.parametrize(("flags", "chosen"), [([], "not long"), (["--long"], "long")])
def test_the_two_test_commands_share_the_tests_between_them_and_pass_on_the_rest(monkeypatch, flags, chosen):
    commands = []
    monkeypatch.setattr(subprocess, "call", lambda command, **_: commands.append(command))
    for supplied in ("supply_system", "supply_python", "install"):
        monkeypatch.setattr(run, supplied, lambda _: None)
    run.main(["test", *flags, "tests/store"])
    (command,) = commands
    assert (command[3:5], command[-1], "--long" in command) == (["-m", chosen], "tests/store", False)


@linux_only
@pytest.mark.parametrize("platform", [None, "no-such-platform"])
def test_no_display_is_a_message_and_not_an_abort(platform):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    environment |= {"QT_QPA_PLATFORM": platform} if platform else {}
    done = subprocess.run([sys.executable, "-m", "thirteen_qt"], env=environment, capture_output=True, text=True)
    assert done.returncode == 1
    assert "no display" in done.stderr
