import os
import subprocess
import sys

import pytest

from tests.samples import ROOT
from thirteen_qt.system import linux_needs

OPEN_A_FOLDER = """
from pathlib import Path
from thirteen_qt.system import processes
from thirteen_qt.ui import app
from thirteen_qt.ui.widgets.file_dialogs import show_folder

application = app.start_qt()
processes.set_for_the_game("QT_PLUGIN_PATH", "")
processes.set_for_the_game("QT_IM_MODULE", "again")
show_folder(Path("/some where"))
"""


@pytest.mark.skipif(not linux_needs.is_linux(), reason="only Linux has xdg-open")
def test_the_file_manager_gets_none_of_the_games_settings(tmp_path):
    opener = tmp_path / "xdg-open"
    opener.write_text('#!/bin/sh\necho "$1"; env\n')
    opener.chmod(0o755)
    theirs = {"QT_QPA_PLATFORM": "offscreen", "QT_IM_MODULE": "fcitx", "QT_PLUGIN_PATH": "/theirs"}
    environment = {"PATH": f"{tmp_path}:{os.defpath}", "THIRTEEN_HOME": str(tmp_path), **theirs}
    done = subprocess.run([sys.executable, "-c", OPEN_A_FOLDER], cwd=ROOT, env=environment, capture_output=True)
    folder, *lines = done.stdout.decode().splitlines()
    seen = dict(line.split("=", 1) for line in lines if line.startswith(("QT_", "IBUS_", "THIRTEEN_T")))
    assert (folder, seen) == ("/some where", theirs)


@pytest.mark.parametrize(
    ("environment", "theme"),
    [
        ({"DBUS_SESSION_BUS_ADDRESS": "unix:path=/bus"}, "xdgdesktopportal"),
        ({"DBUS_SESSION_BUS_ADDRESS": "unix:path=/bus", "QT_QPA_PLATFORMTHEME": "gtk3"}, "gtk3"),
        ({}, None),
    ],
)
def test_a_linux_desktop_is_asked_for_its_file_dialog(environment, theme):
    assert linux_needs.qt_settings(environment).get("QT_QPA_PLATFORMTHEME") == theme
