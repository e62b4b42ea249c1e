import os
import shutil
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
START_A_PORTAL = """
import os
from PySide6 import QtCore, QtDBus
from thirteen_qt.system.linux_needs import qt_settings

application = QtCore.QCoreApplication()
print(qt_settings(os.environ).get("QT_QPA_PLATFORMTHEME"))
QtDBus.QDBusConnection.sessionBus().registerService("org.freedesktop.portal.Desktop")
print(qt_settings(os.environ).get("QT_QPA_PLATFORMTHEME"))
print(qt_settings({**os.environ, "QT_QPA_PLATFORMTHEME": "gtk3"}).get("QT_QPA_PLATFORMTHEME"))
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


@pytest.mark.skipif(not (linux_needs.is_linux() and shutil.which("dbus-run-session")), reason="needs D-Bus")
def test_the_desktops_file_dialog_is_chosen_only_while_its_portal_runs():
    command = ["dbus-run-session", "--", sys.executable, "-c", START_A_PORTAL]
    environment = {name: value for name, value in os.environ.items() if name != "QT_QPA_PLATFORMTHEME"}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.stdout.split() == ["None", "xdgdesktopportal", "gtk3"]
