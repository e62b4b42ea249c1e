"""A launch is quick because it imports little. Import anything new where it is first used, or add it to the list."""

import subprocess
import sys
from pathlib import Path

from tests.benchmarks.saves import make_save
from tests.samples import ROOT

ALLOWED = Path(__file__).with_name("launch_imports.txt")
SLOW_TO_IMPORT = {"asyncio", "concurrent", "multiprocessing", "socket", "ssl", "subprocess", "xml"}
UNTIL_THE_FIRST_FRAME = """
import os, sys
before = set(sys.modules)
from thirteen_qt.ui.table.view import TableView

def paint(view, event):
    print(type(view.scene().stage).__name__, *(sys.modules.keys() - before), flush=True)
    os._exit(0)

TableView.paintEvent = paint
from thirteen_qt.ui.app import run
run(language="en")
"""


def test_a_launch_imports_only_what_is_listed(home):
    make_save(home, 0)
    command = [sys.executable, "-c", UNTIL_THE_FIRST_FRAME]
    stage, *imported = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout.split()
    ours = {name.removeprefix("thirteen_qt.") for name in imported if name.startswith("thirteen_qt.")}
    qt = {name for name in imported if name.startswith("PySide6.Qt")}
    others = {name.partition(".")[0] for name in imported if not name.startswith(("thirteen_", "_", "PySide6", "shib"))}
    libraries = others - (sys.stdlib_module_names - SLOW_TO_IMPORT) - {"signature_bootstrap"}
    assert stage == "ArrangingStage"
    assert (ours | qt | libraries) - set(ALLOWED.read_text().split()) == set()
